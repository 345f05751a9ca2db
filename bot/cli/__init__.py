"""The command line and the demo. It builds everything, and owns signals and logging."""
