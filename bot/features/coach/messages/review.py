"""`/review`, and the coach's part of `/stats`."""

from collections import Counter
from collections.abc import Mapping

from bot.chat.buttons import PAGE, Button, On
from bot.chat.parts import RULE, Colour, Message, lines, panel, phone_rows
from bot.core import text
from bot.features.coach.messages.by_count import rule_at
from bot.features.coach.messages.challenge import streak
from bot.features.coach.messages.positions import on_one_line
from bot.features.coach.messages.practice import SMALL_EDGE, START_PRACTICE
from bot.features.coach.odds import as_played
from bot.features.coach.reasons import ByCount
from bot.features.coach.review import GradedDecision, Report, Review, Reviewed, Split
from bot.features.coach.sitting import Mode
from bot.features.table import cards
from bot.features.table.cards import Faces, dotted
from bot.game.state import Mark, Move
from bot.odds.skill.grades import Grade
from bot.odds.skill.strategy import Strategy
from bot.words import _, chips, net, ngettext, number, percent

MISTAKES_A_PAGE = 5

REVIEW_PAGE = Button("review", (PAGE,), on=On.PRIVATE)


def draw(
    review: Review,
    page: int,
    faces: Faces,
    strategy: Strategy | None = None,
    reasons: Mapping[Grade, ByCount] | None = None,
) -> Message:
    """`strategy` is what `/chart` shows. Only a review with a mistake in it needs one.

    `reasons` has the mistakes at which the count overturned the chart.
    """
    title = f"## {_('Review')}"
    if not review.rounds:
        return panel(Colour.GREY, title, _("No rounds here yet. `/bet` deals the first."))
    costliest = review.costliest
    page = max(1, min(page, -(-len(costliest) // MISTAKES_A_PAGE)))
    on_page = costliest[(page - 1) * MISTAKES_A_PAGE : page * MISTAKES_A_PAGE]
    counts = [(reasons or {}).get(decision.grade) for _round, decision in on_page]
    shown = [
        _mistake(*found, faces, strategy, reason)
        for found, reason in zip(on_page, counts, strict=True)
    ]
    unlucky = sum(round_.played_well and round_.net < 0 for round_ in review.rounds)
    summary = lines(
        f"### {_last(len(review.rounds))}",
        _accuracy(review),
        _left_out(review.left_out),
        _("Played well and lost: {count}", count=number(unlucky)) if unlucky else "",
        "" if costliest else _("No decision cost you anything."),
    )
    pages = REVIEW_PAGE.pager(page, page * MISTAKES_A_PAGE < len(costliest))
    drills = [START_PRACTICE.draw()]
    if any(decision.counts for _round, decision in costliest):
        drills.append(START_PRACTICE.draw(Mode.MISTAKES, label=_("Replay mistakes")))
    return panel(
        Colour.TURN,
        lines(title, _latest(review.rounds[0])),
        summary,
        *(part for mistake in shown for part in (RULE, mistake)),
        "-# " + _("A cost is what a move gives up on average, given the cards shown at the time.")
        if shown
        else "",
        f"-# {_(SMALL_EDGE)}" if any(counts) else "",
        pages,
        *phone_rows(drills),
    )


def in_stats(report: Report) -> str:
    review, split, days = report
    old = sum(not round_.marked for round_ in review.rounds)
    left_out = ngettext(
        "{count} older round is left out: its timeouts were not recorded.",
        "{count} older rounds are left out: their timeouts were not recorded.",
        old,
    )
    marked = len(review.rounds) - old
    return lines(
        streak(days),
        f"### {_last(marked)}" if marked else "",
        _accuracy(review),
        _left_out(Review([round_ for round_ in review.rounds if round_.marked]).left_out),
        _split(split) if split else "",
        f"-# {left_out}" if old else "",
    )


def _last(rounds: int) -> str:
    return ngettext("Last {count} round", "Last {count} rounds", rounds)


def _accuracy(review: Review) -> str:
    best, counted = review.accuracy
    if not counted:
        return ""
    # Rounded down, so that 100% means no mistake.
    share = percent(best * 100 // counted / 100)
    return _(
        "**Accuracy: {share}** ({best} of {counted} decisions)",
        share=share,
        best=number(best),
        counted=number(counted),
    )


def _left_out(decisions: list[GradedDecision]) -> str:
    reasons = Counter(_unmade(decision) or _in_doubt(decision) for decision in decisions)
    listed = dotted(*(f"{reason} ({number(count)})" for reason, count in reasons.items()))
    return "-# " + _("Left out of accuracy: {decisions}", decisions=listed) if decisions else ""


def _unmade(decision: GradedDecision) -> str:
    """Why the decision was not the player's own, if it was not."""
    if decision.mark.absent:
        return _("timed out") if decision.mark.timed_out else _("the table was closed")
    return _("after a hint") if decision.mark.hinted else ""


def _in_doubt(decision: GradedDecision) -> str:
    return _("in an older round") if decision.mark is Mark.UNKNOWN else _("only an estimate")


def _split(split: Split) -> str:
    parts = (
        (_("House edge"), split.edge),
        (_("Mistakes"), split.mistakes),
        (_("Luck"), split.luck),
    )
    return lines(
        text.labelled(_("Result"), net(split.net)),
        *(f"- {text.labelled(label, net(amount))}" for label, amount in parts),
    )


def _latest(round_: Reviewed) -> str:
    if round_.played_well and round_.net < 0:
        said = "🍀 " + _("You played it well and lost. That was the cards, not you.")
    elif round_.played_well:
        said = "✅ " + _("You played it well.")
    elif round_.cost and round_.net > 0:
        said = _("You won, but your play cost {amount} on average.", amount=chips(round_.cost))
    elif round_.cost:
        said = _("Your play cost {amount} on average.", amount=chips(round_.cost))
    else:
        said = ""
    return lines(f"**{_round(round_)}**", said)


def _round(round_: Reviewed) -> str:
    return dotted(_("Round {number}", number=number(round_.id)), net(round_.net))


def _mistake(
    round_: Reviewed,
    decision: GradedDecision,
    faces: Faces,
    strategy: Strategy | None,
    reason: ByCount | None,
) -> str:
    grade = decision.grade
    note = _against_the_chart(round_, decision, strategy, reason) if strategy else ""
    cost = _("Cost: {amount}", amount=("" if grade.exact else "≈") + chips(decision.cost))
    return lines(
        dotted(f"**{cost}**", on_one_line(grade.hand, grade.up, faces)),
        _("Your move: {move}", move=cards.label(grade.made)),
        _("Best move: {move}", move=f"**{cards.label(grade.best)}**"),
        rule_at(reason.rule, reason.true) if reason else "",
        f"-# {dotted(_round(round_), _unmade(decision) if reason else _circumstance(decision))}",
        note and f"-# {note}",
    )


def _against_the_chart(
    round_: Reviewed, decision: GradedDecision, strategy: Strategy, reason: ByCount | None
) -> str:
    grade = decision.grade
    charted = strategy.charted(grade.hand, grade.up, grade.moves)
    if charted is grade.best:
        return ""
    move = cards.label(charted)
    if as_played(round_.rules) != strategy.rules:
        return _("The chart says {move}, but this round had other rules.", move=move)
    if reason:
        return _("The chart says {move}, but the count had changed that.", move=move)
    return _(
        "The chart says {move}, which is right for most such hands. "
        "The exact cards, in your hand and already dealt, made this one an exception.",
        move=move,
    )


def _circumstance(decision: GradedDecision) -> str:
    grade = decision.grade
    if unmade := _unmade(decision):
        return unmade
    if decision.mark is Mark.UNKNOWN:
        staked = grade.best in (Move.DOUBLE, Move.SPLIT, Move.INSURE)
        if staked or grade.made in (Move.STAND, Move.DECLINE):
            return _("not counted: this older round did not record timeouts or a want of chips")
    if grade.usually_best:
        return _("right off a fresh shoe, but not after the cards already dealt")
    return ""
