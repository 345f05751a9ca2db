"""Everything that players see, and its delivery to Discord."""
