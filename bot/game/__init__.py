"""Cards, shoes, rules and rounds. Pure: no I/O, clock or randomness."""
