"""Hints, and the proof of the deal."""

from bot.game.chips import CHIP, chips
from bot.game.state import Move
from bot.odds.question import Answer
from bot.services.odds import Situation
from bot.services.shoes import Proof, Sealed
from bot.ui import hands, text
from bot.ui.hands import Faces
from bot.ui.parts import RULE, Colour, Message, lines, panel

_MEANINGS = {
    Move.HIT: "Take another card.",
    Move.STAND: "Keep your hand.",
    Move.DOUBLE: "Double your stake and take one last card.",
    Move.SPLIT: "Make two hands of your pair, with a stake on each.",
    Move.SURRENDER: "Give up the hand and keep half your bet.",
    Move.INSURE: "Put half your bet on the dealer having blackjack.",
    Move.EVEN_MONEY: "Take a sure win of your bet now.",
    Move.DECLINE: "Play on without the side bet.",
}


def hint(situation: Situation, answer: Answer, faces: Faces) -> Message:
    question = situation.question
    # Of equal moves, the one that risks no more chips comes first.
    ranked = sorted(answer.values.items(), key=lambda mv: (-round(mv[1], 9), mv[0] is Move.INSURE))
    best, best_value = ranked[0]
    hand = f"{hands.cards(question.hand, faces)} {hands.total(question.hand)}"
    exact = answer.exact and situation.one_shoe
    return panel(
        Colour.TURN,
        lines(f"## Best move: {hands.LABELS[best]}", _MEANINGS[best]),
        lines(
            f"With {hand} against {faces[question.up]}, "
            f"your bet of {chips(situation.bet)} will on average:",
            *(f"- **{hands.LABELS[m]}**: {_expected(v * situation.bet)}" for m, v in ranked),
        ),
        lines(
            "-# Every move loses here in the long run; this one loses least."
            if best_value < 0
            else "",
            f"-# {'Worked out' if exact else 'The shoe is nearly out, so this is estimated'} from "
            "the cards that the table has shown. Any one hand can go either way.",
        ),
    )


def proof(shown: Proof) -> Message:
    about = (
        "Each shoe's order is fixed by a secret seed. Its commitment (the table's seal) is here "
        "before any card is dealt, and the seed is shown once the shoe is retired."
    )
    return panel(
        Colour.FELT,
        lines("## Check the deal", f"-# {about}"),
        _sealed("In use", shown.current) if shown.current else "",
        _sealed("Next", shown.next),
        RULE,
        _retired(shown),
    )


def _expected(amount: float) -> str:
    size = f"{abs(amount) / CHIP:,.2f}"
    return "break even" if size == "0.00" else f"{'win' if amount > 0 else 'lose'} {size}"


def _sealed(which: str, shoe: Sealed) -> str:
    salt = "" if shoe.salt is None else f"Salt `{shoe.salt}`"
    return lines(f"**{which}: shoe {shoe.id}**", f"Commitment `{shoe.commitment}`", salt)


def _retired(shown: Proof) -> str:
    shoe = shown.retired
    if shoe is None:
        return "No shoe has been retired at this table yet."
    numbers = ", ".join(str(record.id) for record in shown.rounds)
    opening = next((r for r in shown.rounds if (r.shoes[0], r.position) == (shoe.id, 0)), None)
    return lines(
        f"**Retired: shoe {shoe.id}** · {text.counted(shoe.decks, 'deck')}",
        f"Commitment `{shoe.commitment.hex()}`",
        f"Seed `{shoe.seed.hex()}`" if shoe.seed else "Its seed stayed with the earlier host.",
        "" if shoe.salt is None else f"Salt `{shoe.salt}`",
        f"Rounds dealt: {numbers or 'none on record'}",
        f"First cards: `{' '.join(opening.cards[:12])}`" if opening else "",
        "-# Number the cards from 0 (deck by deck, S H D C, A to K) and sort them by "
        '`HMAC-SHA256(seed, "salt:number")`. `/history` gives the shoe of each of your rounds.',
    )
