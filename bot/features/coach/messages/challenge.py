"""The daily challenge: a position, the answers at the end, and the line to share."""

from bot.chat.buttons import COUNT, NUMBER, Button, On, among
from bot.chat.parts import RULE, Colour, Message, Style, lines, panel, plain, row
from bot.core import text
from bot.core.durations import DAY
from bot.features.coach.challenge import NEXT_READY, SECONDS, Asking, Finished, Progress, TimedOut
from bot.features.coach.messages.positions import (
    count_on_show,
    how_to_count,
    move_buttons,
    on_one_line,
    on_the_felt,
    why,
)
from bot.features.coach.messages.practice import START_PRACTICE
from bot.features.coach.store import TimedAnswer
from bot.features.table import cards
from bot.features.table.cards import Faces, dotted
from bot.game.state import Move
from bot.odds.skill.positions import FULL_MARKS, POSITIONS, Position
from bot.words import N_, _, ngettext, number

# The day, the step, the move, and when the position was drawn, in milliseconds.
ANSWER = Button("answer", (COUNT, COUNT, among(Move), NUMBER), on=On.PRIVATE)
# Each of these names the day.
NEXT_POSITION = Button("challenge", (COUNT,), on=On.PRIVATE, label=N_("Next"), style=Style.GREEN)
SHARE = Button("share", (COUNT,), on=On.PRIVATE)


def draw(progress: Progress, faces: Faces) -> Message:
    match progress:
        case Asking():
            return _asking(progress, faces)
        case TimedOut():
            return _timed_out(progress)
        case Finished():
            return _finished(progress, faces)


def shared(done: Finished, name: str, user: int) -> Message:
    """It gives away no position."""
    title = (
        f"**{text.name(name, user)}** · `/challenge` {text.when(done.day * DAY + DAY // 2, 'd')}"
    )
    flame = f" 🔥{number(done.streak)}" if done.streak > 1 else ""
    return plain(f"{_squares(done)} **{_score(done)}**{flame} {title}")


def streak(days: int) -> str:
    said = ngettext("Challenge streak: {count} day", "Challenge streak: {count} days", days)
    return f"🔥 {said}" if days else ""


def _asking(asking: Asking, faces: Faces) -> Message:
    day, step, drawn = asking.day, asking.step, round(asking.shown_at * 1000)
    about = ""
    if asking.replaces:
        about = _("The bot could not take answers for a while, so here is another position.")
    elif not step:
        about = _(
            "Pick the best move, in {time} each. Answers come at the end.",
            time=text.seconds(SECONDS),
        )
    elif asking.after_timeout:
        about = "⌛ " + _("Time ran out on the one before.")
    return panel(
        Colour.TURN,
        lines(_title(step), about and f"-# {about}"),
        count_on_show(asking.seen, faces) if asking.seen else "",
        on_the_felt(asking.hand, asking.up, faces),
        f"-# {how_to_count()}" if asking.seen else "",
        f"-# {_('Time runs out {when}.', when=text.when(asking.deadline))}",
        *move_buttons(asking.moves, lambda move: ANSWER.id(day, step, move, drawn)),
    )


def _timed_out(waiting: TimedOut) -> Message:
    ends = text.when((waiting.day + 1) * DAY)
    return panel(
        Colour.GREY,
        _title(waiting.step),
        _("The bot could not take answers for a while. You lose nothing, and get another position.")
        if waiting.owed
        else "⌛ " + _("Time ran out on the one before."),
        "-# " + _("The day ends {when}. Whatever is unanswered then scores 0.", when=ends),
        row(NEXT_POSITION.draw(waiting.day)),
    )


def _finished(done: Finished, faces: Faces) -> Message:
    standing = ""
    if done.place:
        standing = _("**#{rank}** on this season's skill board", rank=number(done.place.rank))
    label, style = (_("Shared"), Style.GREY) if done.shared else (_("Share"), Style.GREEN)
    share = SHARE.draw(done.day, label=label, style=style, enabled=not done.shared)
    return panel(
        Colour.GOLD,
        lines(f"## {_('Daily challenge')} · {_score(done)}", streak(done.streak), standing),
        RULE,
        lines(*(_answer(position, made, faces) for position, made in done.answers)),
        f"-# {text.tell(NEXT_READY(when=text.when((done.day + 1) * DAY)))}",
        row(share, START_PRACTICE.draw()),
    )


def _title(step: int) -> str:
    return f"**{_('Daily challenge')}** · {number(step + 1)}/{number(POSITIONS)}"


def _score(done: Finished) -> str:
    return f"{number(done.score)}/{number(POSITIONS * FULL_MARKS)}"


def _answer(position: Position, made: TimedAnswer, faces: Faces) -> str:
    line = f"{_square(position, made)} {on_one_line(position.hand, position.up, faces)}"
    best, points = f"**{cards.label(position.best)}**", position.points(made.move)
    reason = why(position) and f"-# {why(position)}"
    if made.move and points == FULL_MARKS:
        return lines(dotted(line, f"**{cards.label(made.move)}**"), reason)
    yours = _("Your move: {move}", move=cards.label(made.move)) if made.move else _("timed out")
    return lines(dotted(line, best), reason, f"-# {dotted(yours, f'{points}/{FULL_MARKS}')}")


def _squares(done: Finished) -> str:
    return "".join(_square(position, made) for position, made in done.answers)


def _square(position: Position, made: TimedAnswer) -> str:
    points = position.points(made.move)
    if made.move is None:
        return "⬛"
    return "🟩" if points == FULL_MARKS else "🟨" if points else "🟥"
