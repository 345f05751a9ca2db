"""Hands a day, as a picture in the style of a player's winnings."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.core.durations import DAY
from bot.features.bank import chart
from bot.features.bank.chart import BOTTOM, HEIGHT, LABEL, MARGIN, MUTED, RIGHT, WIDTH
from bot.features.overview.service import WEEK
from bot.game.chips import CHIP

_TOP, _GAP, _EARLIER = 36, 5, 110


def draw_hands(since: int, hands: Sequence[int]) -> bytes:
    """A PNG with a bar for each day from `since`. The last week's are green."""
    # The axis is made for chips, so a hand counts as one. Spanning five gives it whole steps.
    ticks = chart.axis_ticks(0, max(*hands, 5) * CHIP)
    labels, font = [chart.axis_label(tick) for tick in ticks], chart.font(LABEL)
    left = MARGIN + 12 + round(max(map(font.getlength, labels)))

    def height(value: int) -> int:
        return BOTTOM - round(value * (BOTTOM - _TOP) / ticks[-1])

    image = Image.new("L", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)
    for tick, label in zip(ticks, labels, strict=True):
        y = height(tick)
        draw.line((left, y, RIGHT, y), chart.GRID if tick else chart.ZERO, 2)
        draw.text((left - 12, y), label, MUTED, font, "rm")
    across = (RIGHT - left) / len(hands)
    for day, count in enumerate(hands):
        if count:
            x, top = left + day * across, min(height(count * CHIP), BOTTOM - 3)
            ink = chart.GAIN if day >= len(hands) - WEEK else _EARLIER
            draw.rectangle((x + _GAP, top, x + across - _GAP, BOTTOM - 1), ink)
    first, last = chart.end_labels(since, since + (len(hands) - 1) * DAY)
    draw.text((left, HEIGHT - MARGIN), first, MUTED, font, "ls")
    draw.text((RIGHT, HEIGHT - MARGIN), last, MUTED, font, "rs")
    return chart.as_png(image)
