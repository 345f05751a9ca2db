"""`/verify`: a plain verdict, and behind a button the way to reach it for oneself."""

from collections.abc import Sequence

from bot.chat.parts import RULE, Colour, Message, Part, lines, panel, row
from bot.core import text
from bot.features.table.buttons import RECIPE
from bot.features.table.messages import rules
from bot.features.table.proof import Checked
from bot.features.table.rounds import RetiredShoe
from bot.features.table.shoes import Proof, Sealed
from bot.words import _, listed, ngettext

# Starts the verdict on a shoe or a tournament that fails its check.
FAILED = "❌"
MOST_ROUNDS_NAMED = 100


def verdict(
    proof: Proof,
    checked: Checked | None,
    asked_for: int | None,
    tournament: str = "",
    tournament_asked_for: int | None = None,
    cards_left: int | None = None,
    report: str = "",
) -> Message:
    """`report` says whom to tell of a failure."""
    failed = checked is not None and (bool(checked.wrong) or not checked.seal_matches)
    failed = failed or _failed(tournament)
    in_use = None if asked_for else proof.current
    late = [shoe.id for shoe in (proof.retired, in_use) if shoe and shoe.late]
    left = ""
    if in_use and cards_left is not None:
        left = f"-# {ngettext('{count} card left', '{count} cards left', cards_left)}"
    about = _(
        "A shoe is the stack of cards that a table deals from. Its seal is a fingerprint of their "
        "order, so any change would show."
    )
    return panel(
        Colour.RED if failed else Colour.FELT,
        _opening(proof, checked, failed=failed, late=bool(late)),
        report if failed else "",
        tournament,
        _result(proof.retired, checked) if proof.retired else "",
        "" if asked_for else lines(_still_sealed(proof), left),
        *map(_not_in_time, late),
        f"-# {about}",
        _check_it_yourself(asked_for, tournament_asked_for),
    )


def _opening(proof: Proof, checked: Checked | None, *, failed: bool, late: bool) -> str:
    """One sentence, which claims no more than was checked."""
    if failed:
        said = _("This check failed.")
    elif late:
        said = _(
            "A shuffle here was locked in only after its first bet, though before any card was "
            "dealt."
        )
    elif checked and checked.rounds:
        said = _(
            "The shuffle was locked in before anyone bet, and the cards were dealt in that order."
        )
    elif proof.retired:
        said = _("There is too little on record to check these cards.")
    else:
        said = _(
            "The shuffle is locked in before anyone bets, and can be checked after the reshuffle."
        )
    return f"**{said}**"


def _failed(tournament: str) -> bool:
    return tournament.startswith(FAILED)


def of_tournament(said: str, number: int, report: str) -> Message:
    if _failed(said):
        return panel(Colour.RED, said, report, _check_it_yourself(None, number))
    return panel(Colour.FELT, said, _check_it_yourself(None, number))


def _check_it_yourself(shoe: int | None, tournament: int | None) -> Part:
    return row(RECIPE.draw(shoe or 0, *filter(None, [tournament])))


def recipe(proof: Proof | None, tournament: str = "") -> Message:
    how = _(
        "The seal is the SHA-256 of the seed, and a table shows its start. Number the cards "
        "from 0 (deck by deck, `S H D C`, `A` to `K`) and sort them by {formula}. `/history` "
        "gives the shoe of each of your rounds.",
        formula='`HMAC-SHA256(seed, "salt:number")`',
    )
    title = lines(f"## {_('Check it yourself')}", f"-# {how}")
    if proof is None:
        return panel(Colour.GREY, title, tournament)
    current = proof.current
    return panel(
        Colour.GREY,
        title,
        _retired(proof, proof.retired) if proof.retired else "",
        RULE,
        _sealed(_("In use: shoe {shoe}", shoe=current.id), current) if current else "",
        _sealed(_("Next: shoe {shoe}", shoe=proof.next.id), proof.next),
        *(lines(line, f"`{commitment}`") for line, commitment in _first_shoes(proof)),
        _later_spares(proof.spares[1:]),
        tournament,
    )


def _later_spares(commitments: Sequence[str]) -> str:
    title = _("The tables after that one will start under these, in order:")
    return lines(title, *(f"-# `{each}`" for each in commitments)) if commitments else ""


def _not_in_time(shoe: int) -> str:
    return "⚠️ " + _(
        "Shoe {shoe} was not sealed in time: its seed was drawn after its first bet. Its seal "
        "shows only that its order did not change from then on.",
        shoe=shoe,
    )


def _result(shoe: RetiredShoe, checked: Checked | None) -> str:
    if checked is None:
        return _(
            "Shoe {shoe} cannot be checked: its seed stayed with the earlier host.", shoe=shoe.id
        )
    named = {"shoe": shoe.id}
    if not checked.seal_matches:
        return f"{FAILED} " + _("**Shoe {shoe} does not match its seal.**", **named)
    if checked.wrong:
        return f"{FAILED} " + _(
            "**Shoe {shoe} matches its seal, but these rounds did not follow it:** {rounds}.",
            rounds=listed([str(round_id) for round_id in checked.wrong[:MOST_ROUNDS_NAMED]]),
            **named,
        )
    if not checked.rounds:
        return _("Shoe {shoe} matches its seal. None of its rounds is still on record.", **named)
    tick = "" if shoe.late else "✅ "
    if not checked.whole:
        return tick + ngettext(
            "**Shoe {shoe} matches its seal**, and the {count} round on record followed it.",
            "**Shoe {shoe} matches its seal**, and the {count} rounds on record followed it.",
            checked.rounds,
            **named,
        )
    return tick + ngettext(
        "**Shoe {shoe} matches its seal**, and its {count} round followed it.",
        "**Shoe {shoe} matches its seal**, and all {count} rounds followed it.",
        checked.rounds,
        **named,
    )


def _still_sealed(proof: Proof) -> str:
    if proof.current:
        return "🔒 " + _(
            "Shoe {shoe} is sealed and in use. It can be checked at the next reshuffle.",
            shoe=proof.current.id,
        )
    return "🔒 " + _(
        "Shoe {shoe} is sealed and comes next. It can be checked once it has been played.",
        shoe=proof.next.id,
    )


def _first_shoes(proof: Proof) -> list[tuple[str, str]]:
    """A line and a seal for each table that has not been laid out or dealt at yet."""
    said = []
    if own := proof.own_first:
        line = _("Your own table here will start under this seal:")
        said.append((line, own.commitment))
    for spare in proof.spares[:1]:
        line = _("The next new table will start under this seal:")
        said.append((line, spare))
    return said


def _value(label: str, value: object) -> str:
    return "" if value is None else text.labelled(label, f"`{value}`")


def _sealed(title: str, shoe: Sealed) -> str:
    return lines(f"### {title}", _value(_("Seal"), shoe.commitment), _value(_("Salt"), shoe.salt))


def _retired(proof: Proof, shoe: RetiredShoe) -> str:
    ids = [str(record.id) for record in proof.rounds]
    if len(ids) > MOST_ROUNDS_NAMED:
        ids[MOST_ROUNDS_NAMED - 1 : -1] = ["…"]
    opening = next((r for r in proof.rounds if (r.shoes[0], r.position) == (shoe.id, 0)), None)
    return lines(
        f"### {_('Retired: shoe {shoe}', shoe=shoe.id)} · {rules.decks(shoe.decks)}",
        _value(_("Seal"), shoe.commitment.hex()),
        _value(_("Seed"), shoe.seed.hex() if shoe.seed else None),
        _value(_("Salt"), shoe.salt),
        _value(_("First cards"), " ".join(opening.cards[:12]) if opening else None),
        text.labelled(_("Rounds"), " ".join(ids)) if ids else "",
    )
