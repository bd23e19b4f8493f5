"""This module describes a rule set, a saved game or a result in a sentence or a few."""

from collections.abc import Collection, Sequence
from datetime import date

from flowertui.model.moves import BOUQUET_SLOTS
from flowertui.model.rules import RULE_SETS, Build, Rules
from flowertui.model.wording import minutes, plural, stopwatch
from flowertui.results.streaks import daily_streaks
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record


def rules_in_words(rules: Rules) -> str:
    """Explain a rule set in one paragraph."""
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
    """Return two phrases for a list of saved games: which game it is, and how far it got."""
    progress = ("won in " if record.finished else "") + plural(record.moves, "move")
    which = f"{record.title}, {RULE_SETS[record.rules].short_name}"
    return which, f"{progress}, {minutes(record.seconds)}, {record.day}"


def rules_played(record: Record) -> str:
    """Name the rules that a game counts under: `Venus`, or `mixed rules` if they changed."""
    rules = RULE_SETS[record.played_rules or record.rules]
    return "mixed rules" if record.rules_changed else rules.short_name


def result_line(record: Record, played: Sequence[Record], lost: Collection[date] = ()) -> str:
    """Return a game's result as one line of ASCII, to paste to a friend.

    `played` and `lost`, the days that could not be won, give a daily deal's streak.
    """
    game = f"daily {record.day}" if record.is_daily else record.title.lower()
    parts = [f"not won yet, {plural(record.moves, 'move')} in"]
    if record.won_moves is not None:
        parts = [f"won in {plural(record.won_moves, 'move')}", stopwatch(record.won_seconds or 0)]
        parts.append("with help" if record.helped else "no help")
        if record.is_daily:
            parts.append(f"streak {daily_streaks(played, date.fromisoformat(record.day), lost)[0]}")
        if (rating := record.rating) and not record.rules_changed:
            parts += [f"par {rating.par}", rating.grade.value]
        if (waste := record.waste) and waste.is_perfect and not record.helped:
            parts.append("perfect")
    return f"flowertui {game} ({rules_played(record)}): {', '.join(parts)}"


def share_line(record: Record, store: GameStore) -> str:
    """Return `result_line` for a game, with its rating and streak looked up in `store`.

    A daily deal that has been dealt again, and not touched, gives the win before it.
    """
    if record.is_daily and not record.steps:
        wins = [each for each in store.played_of([record.deal or ""]) if each.is_won]
        record = wins[0] if wins else record
    return result_line(store.with_findings(record), store.daily_wins(), store.days.lost())
