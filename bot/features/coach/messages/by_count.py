"""`/chart`'s page of the true counts at which a move changes, and an index in words."""

from bot.chat.buttons import PAGE, Button, On
from bot.chat.parts import Message, Part, lines, row
from bot.core import text
from bot.core.settings import Settings
from bot.features.coach.messages import chart
from bot.features.coach.messages.positions import count_rule, rank, signed
from bot.features.coach.messages.practice import SMALL_EDGE, START_PRACTICE, TAGS
from bot.features.coach.sitting import Mode
from bot.features.table import cards
from bot.odds.skill.hilo import TAUGHT, Index, Indices
from bot.odds.skill.strategy import Section
from bot.words import _, number

COUNT_PAGE = Button("indices", (PAGE,), on=On.ITS_OWN)


def working() -> Message:
    said = _("Working out the counts for these rules. This takes a few seconds.")
    return chart.written(f"⏳ {said}")


def busy(*buttons: Part) -> Message:
    """In place of `working`, which would otherwise stay for ever."""
    return chart.written(_("The odds calculator is busy. Ask again in a moment."), row(*buttons))


def draw(settings: Settings, indices: Indices, page: int) -> Message:
    """The first page has all that drills and the challenge ask about."""
    title = f"## {_('By the count')} · {text.game_name(settings.preset, settings.rules)}"
    if not indices.ranked:
        return chart.written(title, never_matters(), row(*chart.main_forms()))
    page = min(page, -(-len(indices.ranked) // TAUGHT))
    listed = indices.ranked[(page - 1) * TAUGHT : page * TAUGHT]
    true = _(
        "Estimate the decks left to the nearest half. The true count is the running count divided "
        "by that, rounded down: +2.9 is +2, and -0.5 is -1."
    )
    shuffled = _("These rules shuffle every round, so count only the cards on the table.")
    return chart.written(
        lines(
            title, _("At these true counts the best move changes. The most valuable come first.")
        ),
        lines(*map(_line, listed)),
        lines(
            f"-# {_(TAGS)}",
            f"-# {true}",
            "" if settings.rules.penetration else f"-# {shuffled}",
            f"-# {_(SMALL_EDGE)}",
        ),
        COUNT_PAGE.pager(page, page * TAUGHT < len(indices.ranked)),
        row(*chart.main_forms(), START_PRACTICE.draw(Mode.DEVIATIONS)),
    )


def never_matters() -> str:
    return _("Under these rules the count hardly ever changes a move. Follow the chart.")


def rule_at(index: Index, true: int) -> str:
    return count_rule(true, index.move(true), index.at)


def _line(index: Index) -> str:
    move, at = cards.label(index.departure), signed(index.at)
    if index.rising:
        rule = _("{move} from {count}", move=move, count=at)
    else:
        rule = _("{move} below {count}", move=move, count=at)
    if index.unless:
        rule = _("{rule}, if {move} is not allowed", rule=rule, move=cards.label(index.unless))
    if index.spot is None:
        return text.labelled(_("Dealer's ace"), rule)
    section, total, up = index.spot
    # Without the word "hard", a line fits a phone.
    hand = number(total) if section is Section.HARD else chart.hand_name(section, total, total)
    return text.labelled(_("{hand} against {up}", hand=hand, up=rank(up)), rule)
