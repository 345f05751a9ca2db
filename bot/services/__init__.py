"""The casino: tables, bank, league and settings. Knows nothing of Discord."""
