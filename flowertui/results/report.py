"""This module writes the statistics as lines of text. Every line but a heading is indented."""

import sys
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date

from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import plural, stopwatch
from flowertui.results.statistics import GradeTally, Tally, tallies
from flowertui.results.streaks import streak_in_words
from flowertui.results.summaries import result_line
from flowertui.results.trend import PERFECT_SIGN, chart, trend_in_words
from flowertui.storage.record import Record

_BAR_WIDTH = 20
_RULES_HEADINGS = (
    "Rules",
    "Played",
    "Won alone",
    "Helped",
    "Streak",
    "Best",
    "Fastest",
    "Fewest moves",
)
_GRADE_HEADINGS = ("By grade", "Played", "Won alone", "Helped", "Moves over par")


def statistics_lines(
    played: Sequence[Record], today: date, lost: Collection[date] = (), width: int = sys.maxsize
) -> list[str]:
    """Return the whole report, wrapped to `width`. `lost` holds the days that could not be won."""
    named = {RULE_SETS[rules].short_name: tally for rules, tally in tallies(played).items()}
    graded = {
        f"{name}, {grade}": _grade_row(figures)
        for name, tally in named.items()
        for grade, figures in tally.grades.items()
        if figures.played
    }
    todays_wins = [r for r in played if r.is_daily and r.is_won and r.day == today.isoformat()]
    lists = {
        "Winnable deals won (█ alone, ▒ with help)": [
            f"{name:<9} {_bar(tally)}" for name, tally in named.items() if tally.played
        ],
        "Counted apart": [
            f"{name:<9} {text}" for name, tally in named.items() if (text := _counted_apart(tally))
        ],
        "Daily deal": [
            streak_in_words(played, today, lost),
            *(result_line(record, played, lost) for record in todays_wins[:1]),
        ],
    }
    blocks = [
        *_tables(
            _RULES_HEADINGS, {name: _rules_row(tally) for name, tally in named.items()}, width
        ),
        *(
            _waste_block(name, tally, width)
            for name, tally in named.items()
            if tally.waste.proven or tally.waste.unproven
        ),
        *(_list_block(heading, items, width) for heading, items in lists.items() if items),
        *_tables(_GRADE_HEADINGS, graded, width),
    ]
    return [line for block in blocks for line in ("", *block)][1:]


def _list_block(heading: str, items: Sequence[str], width: int) -> list[str]:
    wrapper = textwrap.TextWrapper(width, " ", "   ", break_on_hyphens=False)
    return [*textwrap.wrap(heading, width), *(line for i in items for line in wrapper.wrap(i))]


def _waste_block(rules_name: str, tally: Tally, width: int) -> list[str]:
    """Return a rule set's count of perfect games, with the chart and the trend of its waste."""
    proven, unproven, recent = tally.waste
    wins = plural(proven + unproven, "win")
    count = f"{plural(tally.perfect, 'perfect game')} in {wins} alone"
    if unproven:
        count += f"; {unproven} not proven"
    lines = _list_block(f"{rules_name}: moves over perfect", [count], width)
    if recent:
        lines += [f" {line}" for line in chart(recent, width - 1)]
        legend = f"Last {plural(len(recent), 'win')}, oldest first"
        if 0 in recent:
            legend += f"; {PERFECT_SIGN} perfect"
        for text in (legend, trend_in_words(recent)):
            lines += textwrap.wrap(text, width, initial_indent=" ", subsequent_indent=" ")
    return lines


def _tables(
    headings: Sequence[str], rows: Mapping[str, Sequence[object]], width: int
) -> Iterator[list[str]]:
    """Yield a table, split by columns into as many as `width` needs. Each has the rows' names."""
    if not rows:
        return
    names = [headings[0], *(f" {name}" for name in rows)]
    lines = names = [name.ljust(max(map(len, names))) for name in names]
    for cells in zip(headings[1:], *rows.values(), strict=True):
        room = len(cells[0]) + 2
        if len(lines[0]) + room > width and lines is not names:
            yield lines
            lines = names
        lines = [f"{line}{cell:>{room}}" for line, cell in zip(lines, cells, strict=True)]
    yield lines


def _rules_row(tally: Tally) -> tuple[object, ...]:
    time = "-" if tally.best_seconds is None else stopwatch(tally.best_seconds)
    counts = tally.played, tally.won, tally.won_with_help, tally.streak, tally.best_streak
    return *counts, time, tally.fewest_moves or "-"


def _grade_row(figures: GradeTally) -> tuple[object, ...]:
    over = "-" if figures.over_par is None else f"{figures.over_par:+.1f}"
    return figures.played, figures.won, figures.won_with_help, over


def _bar(tally: Tally) -> str:
    """Draw the wins without and with help, as shares of the deals that could be won."""
    winnable = tally.played - tally.lost_from_start
    wins = tally.won + tally.won_with_help
    alone, in_all = (round(_BAR_WIDTH * count / max(1, winnable)) for count in (tally.won, wins))
    bar = ("█" * alone).ljust(in_all, "▒").ljust(_BAR_WIDTH, "░")
    hopeless = (
        f", {tally.lost_from_start} more lost from the start" if tally.lost_from_start else ""
    )
    return f"{bar} {wins} of {winnable}{hopeless}"


def _counted_apart(tally: Tally) -> str:
    kinds = {"easy deals": tally.easy, "rules changed": tally.rules_changed}
    return "; ".join(f"{kind}: {n.won} won of {n.played}" for kind, n in kinds.items() if n.played)
