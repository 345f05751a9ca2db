"""A seeded simulation of the real bot among many players, admins, faults and crashes.

One seed gives one run. `run.simulate` is the way in; `model` says what must hold.
"""
