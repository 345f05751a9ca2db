"""How a check fails."""


class Broken(AssertionError):
    """The bot did something that it must never do."""
