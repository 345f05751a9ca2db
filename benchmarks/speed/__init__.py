"""The bot's speed, as its own process over the loopback gateway, with durability on.

Run as `python -m benchmarks.speed [MEASURE ...] [--scale 0.1]`, on Linux. Exits non-zero if a
target is missed. The stand-in for Discord runs on the same machine, so give it a core of its own.
"""
