"""Exact expected values and the house edge. Pure: no I/O, clock or randomness."""
