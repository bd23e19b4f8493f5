"""Every command, as a row. The menu, the prompt, the keymap, help and plain mode all read these."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from flowertui.dealer.activity import Activity
from flowertui.dealer.dealer import Dealer
from flowertui.dealer.hint import Strength
from flowertui.model import InputError, parse_deal, parse_rules
from flowertui.model.game import Game
from flowertui.model.rules import RULE_SETS
from flowertui.results.calendar import month_lines, parse_month
from flowertui.results.streaks import parse_day
from flowertui.session.export import EXPORTS, export_to_file
from flowertui.session.find import whereabouts
from flowertui.session.session import Session
from flowertui.storage.settings import SETTINGS

if TYPE_CHECKING:
    from flowertui.dealer.review.review import Review


class Command(NamedTuple):
    """A command's row holds all its facts. Its name is what the player types."""

    name: str
    title: str
    key: str | None = None  # by default; `[keys]` can change it
    run: Callable[[Session, str], object] | None = None  # None if each interface has its own way
    argument: str = ""  # as help shows it; empty if the command takes none
    choices: Callable[[Session], Iterable[str]] = lambda _: ()  # what the prompt completes
    applies: Callable[[Session], bool] = lambda _: True  # the menu dims it while this is false
    value: Callable[[Session], str] = lambda _: ""  # what the menu shows beside it
    screen_only: bool = False  # plain mode's help leaves it out
    in_menu: bool = True
    keeps_menu_open: bool = False
    keeps_hint: bool = False  # its key leaves the hint on show, or the search for one running


class Group(NamedTuple):
    """A group is one submenu of the menu."""

    summary: str
    commands: tuple[Command, ...]


# What the commands do


def start_review(session: Session) -> "Review":
    """A review of the game on the table. It counts as help unless it looks back on a win."""
    from flowertui.dealer.review.review import Review  # the first screen does not need it

    if not session.game.history.steps:
        raise InputError("There are no moves to review yet")
    record, history = session.autosave.record, session.game.history
    moved_under = {rules.id for rules in history.rules_moved_under(len(history.steps))}
    # A win under one rule set must not open the verdicts under another for nothing.
    if not (record.is_won and moved_under == {record.played_rules}):
        session.autosave.mark_helped()
    mark_helped = session.autosave.mark_helped
    return Review(session.analyser, session.pricer, session.game, mark_helped, session.tasks)


def when_results_are_known(session: Session, act: Callable[[], object]) -> None:
    """Call `act` as soon as a win's grade and waste, and the verdicts on a streak, are in."""
    daily = session.daily
    tasks = (session.grader.task, session.waste_meter.task, daily.task, daily.missed_days_task)

    async def wait_and_act() -> None:
        for task in tasks:
            await task.wait()
        act()

    if any(task.is_running for task in tasks):
        session.activity.run(Activity.GRADING, wait_and_act)
    else:
        act()


def _send_home(send: Callable[[Game], None], session: Session, _: str) -> None:
    if not session.game.position.is_won:
        send(session.game)
    elif remark := session.commentary.remark:  # one key too many must not talk over the win
        session.messages.say(remark)


def _deal(session: Session, name: str) -> None:
    if not name:
        raise InputError("say which deal: a number, easy-NUMBER or daily")
    session.switcher.start_named(parse_deal(name, session.today()))


def _daily(session: Session, day: str) -> None:
    session.switcher.start_daily(parse_day(day, session.today()))


def _calendar(session: Session, month: str) -> None:
    today = session.today()
    day = parse_month(month, today)
    session.daily.solve_missed_days()
    when_results_are_known(
        session, lambda: session.messages.say("\n".join(month_lines(day, session.store, today)))
    )


def _default(session: Session, name: str) -> None:
    rules = parse_rules(name) if name else session.game.rules
    session.preferences.change("rules", rules.id)
    session.messages.say(f"New deals will be played under {rules.short_name} rules")


def _export(session: Session, argument: str) -> None:
    session.messages.say(f"Saved as {export_to_file(session.game, argument)}")


def _find(session: Session, text: str) -> None:
    session.messages.say(whereabouts(session.game, text))


def _set_faces(session: Session, name: str) -> None:
    name = name or _after(session.settings.faces, session.faces.names())
    session.faces.load(name)  # a file that is wrong is refused before it becomes the setting
    _set("faces", session, name)


def _set(setting: str, session: Session, value: str) -> None:
    value = value or _after(session.settings.shown(setting), _values_of(setting))
    was_helped = session.autosave.record.helped
    session.preferences.change(setting, value)
    has_cost = session.autosave.record.helped and not was_helped
    cost = ". This game now counts as helped" if has_cost else ""
    session.messages.say(f"{SETTINGS[setting].title}: {session.settings.shown(setting)}{cost}")


def _values_of(setting: str) -> list[str]:
    return list(SETTINGS[setting].choices or ("on", "off"))


def _after(value: str, values: list[str]) -> str:
    """The value that follows in the ring; the first, if `value` is not in it."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


# When they apply


def _in_play(session: Session) -> bool:
    return not session.game.position.is_won


def _has_steps(session: Session) -> bool:
    return bool(session.game.history.steps)


# The rows


def _setting(name: str) -> Command:
    """The command that sets a setting, or with no argument moves it on to its next value."""
    info = SETTINGS[name]
    return Command(
        info.command,
        info.title,
        info.key,
        partial(_set, name),
        "[VALUE]",
        lambda _: _values_of(name),
        value=lambda s: s.settings.shown(name),
        screen_only=info.screen_only,
        keeps_menu_open=not info.is_colour,  # a colour has a dialog of its own
    )


def _dealer(
    name: str,
    title: str,
    key: str | None,
    ask: Callable[[Dealer], object],
    *,
    keeps_hint: bool = False,
) -> Command:
    """A command that asks the Dealer for help with the game in play."""
    return Command(
        name, title, key, lambda s, _: ask(s.dealer), applies=_in_play, keeps_hint=keeps_hint
    )


_GAME = (
    Command(
        "undo", "Undo", "u", lambda s, _: s.switcher.undo(), applies=lambda s: s.switcher.can_undo
    ),
    Command("redo", "Redo", "U", lambda s, _: s.game.redo(), applies=lambda s: s.game.can_redo),
    Command(
        "collect",
        "Collect safe cards",
        "c",
        partial(_send_home, Game.collect),
        applies=lambda s: bool(s.game.rules.safe_moves(s.game.position)),
    ),
    Command(
        "sweep",
        "Send home all that can go",
        "x",
        partial(_send_home, Game.sweep),
        applies=lambda s: bool(s.game.rules.home_moves(s.game.position)),
    ),
    _setting("sort"),
    Command("find", "Find a card", "/", _find, "[CARD]", applies=_in_play),
    Command(
        "rules",
        "Change the rules",
        run=lambda s, name: s.game.change_rules(parse_rules(name)),
        argument="[RULES]",
        choices=lambda _: RULE_SETS,
        value=lambda s: s.game.rules.short_name,
    ),
    Command(
        "default", "Make these rules the default", None, _default, "[RULES]", lambda _: RULE_SETS
    ),
    Command("pause", "Pause", applies=_in_play, screen_only=True),
    Command("prompt", "Type a move or command", ":", screen_only=True),
)
_DEALS = (
    Command("game", "New game", screen_only=True),
    Command(
        "new",
        "New deal",
        "n",
        lambda s, grade: s.switcher.start_random(grade),
        "[GRADE]",
        lambda _: _values_of("difficulty"),
    ),
    Command("easy", "New easy deal", "E", lambda s, _: s.switcher.start_easy()),
    Command("daily", "Daily deal", None, _daily, "[DAY]", lambda _: ("yesterday",)),
    Command("calendar", "Daily", None, _calendar, "[MONTH]"),
    Command("deal", "Deal by number", None, _deal, "ID", lambda _: ("daily", "easy-")),
    Command(
        "restart", "Restart this deal", run=lambda s, _: s.switcher.restart(), applies=_has_steps
    ),
    Command(
        "recent",
        "Recent games",
        run=lambda s, number: s.switcher.reopen_recent(number),
        argument="[NUMBER]",
        applies=lambda s: any(s.switcher.other_games()),
    ),
    _setting("winnable_only"),
    _setting("difficulty"),
)
_DEALER = (
    _dealer("hint", "Hint", "h", Dealer.ask_hint, keeps_hint=True),
    _dealer("nudge", "Nudge: just the aim", ".", lambda d: d.ask(Strength.NUDGE), keeps_hint=True),
    _dealer(
        "plan", "Plan: the next few moves", None, lambda d: d.ask(Strength.PLAN), keeps_hint=True
    ),
    _dealer("rescue", "Rescue a lost game", "R", Dealer.rescue),
    _dealer("demo", "Demo: watch the Dealer", None, Dealer.demo),
    Command(
        "grade",
        "Grade and par of this deal",
        run=lambda s, _: s.activity.run(Activity.GRADING, s.grader.tell),
    ),
    Command("review", "Review this game", applies=_has_steps),
    Command("learn", "Lessons", argument="[LESSON]"),
    Command("puzzle", "Puzzles", argument="[ID]"),
    Command("practice", "Practise your mistakes"),
    _setting("live_verdict"),
)
_RESULTS = (
    Command("stats", "Statistics"),
    Command("send", "Share", screen_only=True),
    Command("share", "Share the result", applies=_has_steps),
    Command("board", "The day's board", applies=lambda s: s.is_hosted),
    Command(
        "name",
        "Your name on the board",
        run=lambda s, name: s.ranking.choose_name(name),
        argument="[NAME]",
        applies=lambda s: s.is_hosted,
    ),
    Command("export", "Export", None, _export, "[FORMAT] [FILE]", lambda _: EXPORTS),
    Command("copy", "Copy to the clipboard", argument="[FORMAT]", choices=lambda _: EXPORTS),
)
_SETTINGS = (
    _setting("laughing_flowers"),
    _setting("autoplay"),
    _setting("mark_needed"),
    _setting("obvious_move"),
    _setting("keyboard"),
    _setting("clock"),
    _setting("layout"),
    _setting("table"),
    _setting("faces")._replace(run=_set_faces, choices=lambda s: s.faces.names()),
    _setting("four_colours"),
    _setting("flower"),
    _setting("animation"),
    _setting("terminal_cursor"),
    _setting("words")._replace(in_menu=False),
    Command("redraw", "Window cleaner", "ctrl+l", screen_only=True),
)
GROUPS = {
    "Game": Group("undo, find, rules", _GAME),
    "Deals": Group("new, daily, recent", _DEALS),
    "Dealer": Group("hint, review, lessons", _DEALER),
    "Results": Group("statistics, export", _RESULTS),
    "Settings": Group("layout, faces, colours", _SETTINGS),
}
UNGROUPED = (
    Command("help", "Help", "?"),
    Command("quit", "Quit", "q"),
    Command("menu", "Menu", "m", screen_only=True, in_menu=False),
)
COMMANDS = {
    command.name: command
    for commands in (*(group.commands for group in GROUPS.values()), UNGROUPED)
    for command in commands
}
