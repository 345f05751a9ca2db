"""Blackjack for Discord."""
