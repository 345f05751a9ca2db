"""The published shuffle, written again with none of the bot's code."""

import hmac


def rebuilt(seed, salt, decks):
    numbered = [rank + suit for _ in range(decks) for suit in "SHDC" for rank in "A23456789TJQK"]
    keys = [hmac.digest(seed, f"{salt}:{n}".encode(), "sha256") for n in range(len(numbered))]
    return [card for _, card in sorted(zip(keys, numbered, strict=True))]
