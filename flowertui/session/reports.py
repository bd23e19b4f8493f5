"""Games, rules and statistics in words."""

from collections.abc import Sequence
from datetime import date

from flowertui.model import Rules
from flowertui.model.moves import BOUQUET_SLOTS
from flowertui.model.rules import RULE_SETS, Build
from flowertui.model.words import counted
from flowertui.session.clock import minutes, stopwatch
from flowertui.session.statistics import Tally, daily_streaks, tallies
from flowertui.storage.record import Record

_BAR = 20
_HEADINGS = ("Played", "Won alone", "Helped", "Streak", "Best", "Fastest", "Fewest moves")


def rules_in_words(rules: Rules) -> str:
    order = "from ace to king" if rules.ordered_foundations else "in any order"
    build = f"Beds build down {rules.build.value}, and an empty bed takes any card."
    bouquet = {
        0: "Nothing goes into the bouquet.",
        BOUQUET_SLOTS: f"The bouquet takes any card while it holds under {BOUQUET_SLOTS}.",
    }
    return " ".join(
        (
            f"Send every card home to its suit's foundation, {order}.",
            "The top card of a bed and any card of the bouquet can move.",
            "Any card may lie on any other." if rules.build is Build.ANY_CARD else build,
            bouquet.get(rules.bouquet_room, "The bouquet takes any card, always."),
            "A foundation's top card can come back." if rules.take_back else "Home is for good.",
        )
    )


def game_in_words(record: Record) -> tuple[str, str]:
    """Which game it is, and how far it got."""
    progress = ("won in " if record.finished else "") + counted(record.moves, "move")
    which = f"{record.title}, {RULE_SETS[record.rules].short_name}"
    return which, f"{progress}, {minutes(record.seconds)}, {record.day}"


def result_line(record: Record, played: Sequence[Record]) -> str:
    """One line of plain ASCII, to paste to a friend."""
    rules = RULE_SETS[record.played_rules or record.rules].short_name
    game = f"daily {record.day}" if record.is_daily else record.title.lower()
    parts = [f"not won yet, {counted(record.moves, 'move')} in"]
    if record.won_moves is not None:
        parts = [f"won in {counted(record.won_moves, 'move')}", stopwatch(record.won_seconds or 0)]
        parts.append("with help" if record.helped else "no help")
        if record.is_daily:
            parts.append(f"streak {daily_streaks(played, date.fromisoformat(record.day))[0]}")
    return (
        f"flowertui {game} ({'mixed rules' if record.rules_changed else rules}): {', '.join(parts)}"
    )


def statistics_lines(played: Sequence[Record], today: date) -> list[str]:
    """Headings start at the margin, and everything else is indented."""
    named = {RULE_SETS[rules].short_name: tally for rules, tally in tallies(played).items()}
    lines = [_row("Rules", _HEADINGS), *(_row(f" {n}", _figures(t)) for n, t in named.items())]
    if bars := [f" {name:<9} {_bar(tally)}" for name, tally in named.items() if tally.played]:
        lines += ["", "Winnable deals won (█ alone, ▒ with help)", *bars]
    if apart := [f" {name:<9} {text}" for name, tally in named.items() if (text := _apart(tally))]:
        lines += ["", "Counted apart", *apart]
    streak, longest = daily_streaks(played, today)
    lines += ["", "Daily deal", f" Streak {counted(streak, 'day')}, longest {longest}"]
    todays = [r for r in played if r.is_daily and r.is_won and r.day == today.isoformat()]
    return lines + [f" {result_line(record, played)}" for record in todays[:1]]


def _row(name: str, figures: Sequence[object]) -> str:
    columns = zip(figures, _HEADINGS, strict=True)
    return f"{name:<9}" + "".join(f"{figure:>{max(4, len(top)) + 2}}" for figure, top in columns)


def _figures(tally: Tally) -> tuple[object, ...]:
    time = "-" if tally.best_seconds is None else stopwatch(tally.best_seconds)
    counts = tally.played, tally.won, tally.won_with_help, tally.streak, tally.best_streak
    return *counts, time, tally.fewest_moves or "-"


def _bar(tally: Tally) -> str:
    winnable = tally.played - tally.lost_from_start
    wins = tally.won + tally.won_with_help
    alone, in_all = (round(_BAR * count / max(1, winnable)) for count in (tally.won, wins))
    bar = ("█" * alone).ljust(in_all, "▒").ljust(_BAR, "░")
    hopeless = (
        f", {tally.lost_from_start} more lost from the start" if tally.lost_from_start else ""
    )
    return f"{bar} {wins} of {winnable}{hopeless}"


def _apart(tally: Tally) -> str:
    kinds = {"easy deals": tally.easy, "rules changed": tally.rules_changed}
    return "; ".join(f"{kind}: {n.won} won of {n.played}" for kind, n in kinds.items() if n.played)
