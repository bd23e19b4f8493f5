"""Every command, as data. The menu, the prompt, the keymap, help and plain mode all read this."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from flowertui.dealer.activity import Activity
from flowertui.dealer.hint import Strength
from flowertui.model import InputError, parse_deal, parse_rules
from flowertui.model.game import Game
from flowertui.results.calendar import month_lines, parse_month
from flowertui.results.streaks import parse_day
from flowertui.session.export import EXPORTS, export_to_file
from flowertui.session.find import whereabouts
from flowertui.session.session import Session
from flowertui.storage.settings import SETTINGS


class Command(NamedTuple):
    name: str
    title: str
    key: str | None = None
    run: Callable[[Session, str], object] | None = None  # None if each interface has its own way
    argument: str = ""  # as help shows it
    choices: Callable[[Session], Iterable[str]] = lambda _: ()
    applies: Callable[[Session], bool] = lambda _: True
    setting: str | None = None
    screen_only: bool = False


class Ways(NamedTuple):
    """The commands that an interface carries out its own way."""

    always: Mapping[str, Callable[[str], object]]
    bare: Mapping[str, Callable[[], object]]  # only when they come with no argument


def run_command(session: Session, ways: Ways, name: str, argument: str = "") -> None:
    """Carries out a command, or says why not."""
    try:
        if name in ways.always:
            ways.always[name](argument)
        elif name in ways.bare and not argument:
            ways.bare[name]()
        elif argument and not (name in COMMANDS and COMMANDS[name].argument):
            raise InputError(f"{name} takes nothing after it")
        elif run := COMMANDS[name].run:
            run(session, argument)
        else:
            raise InputError(f"{name} needs the full screen")
    except InputError as error:
        session.messages.say(str(error))


def _in_play(session: Session) -> bool:
    return not session.game.position.is_won


def _can_collect(session: Session) -> bool:
    return bool(session.game.rules.safe_moves(session.game.position))


def _can_sweep(session: Session) -> bool:
    return bool(session.game.rules.home_moves(session.game.position))


def _has_steps(session: Session) -> bool:
    return bool(session.game.history.steps)


def _has_others(session: Session) -> bool:
    return any(session.other_games())


def _sending_home(send: Callable[[Game], None]) -> Callable[[Session, str], None]:
    def run(session: Session, _: str) -> None:
        if not session.game.position.is_won:
            send(session.game)
        elif remark := session.remark:  # one key too many must not talk over the win
            session.messages.say(remark)

    return run


def _ask(strength: Strength) -> Callable[[Session, str], None]:
    return lambda session, _: session.dealer.ask(strength)


def _deal(session: Session, name: str) -> None:
    if not name:
        raise InputError("say which deal: a number, easy-NUMBER or daily")
    session.start(parse_deal(name, session.today()))


def _daily(session: Session, day: str) -> None:
    session.start_daily(parse_day(day, session.today()))


def _calendar(session: Session, month: str) -> None:
    day, store, today = parse_month(month, session.today()), session.store, session.today()
    session.daily.solve_missed_days()
    session.when_results_are_known(
        lambda: session.messages.say("\n".join(month_lines(day, store, today)))
    )


def _grade(session: Session, _: str) -> None:
    session.activity.run(Activity.GRADING, session.grader.tell)


def _rules(session: Session, name: str) -> None:
    session.game.change_rules(parse_rules(name))


def _default(session: Session, name: str) -> None:
    rules = parse_rules(name) if name else session.game.rules
    session.preferences.change("rules", rules.id)
    session.messages.say(f"New deals will be played under {rules.short_name} rules")


def _export(session: Session, argument: str) -> None:
    session.messages.say(f"Saved as {export_to_file(session.game, argument)}")


def _find(session: Session, text: str) -> None:
    session.messages.say(whereabouts(session.game, text))


def _setting(name: str) -> Command:
    """The command that sets a setting, or with no argument moves it on to its next value."""
    info = SETTINGS[name]
    return Command(
        info.command,
        info.title,
        info.key,
        partial(_set, name),
        "[VALUE]",
        partial(_values, name),
        setting=name,
        screen_only=info.screen_only,
    )


def _values(name: str, session: Session) -> list[str]:
    return (
        session.faces.names() if name == "faces" else list(SETTINGS[name].choices or ("on", "off"))
    )


def _set(name: str, session: Session, value: str) -> None:
    if not value:
        values, now = _values(name, session), session.settings.shown(name)
        value = values[(values.index(now) + 1) % len(values) if now in values else 0]
    if name == "faces":
        session.faces.load(value)
    was_helped = session.autosave.record.helped
    session.preferences.change(name, value)
    has_cost = session.autosave.record.helped and not was_helped
    cost = ". This game now counts as helped" if has_cost else ""
    session.messages.say(f"{SETTINGS[name].title}: {session.settings.shown(name)}{cost}")


def _rule_names(_: Session) -> Iterable[str]:
    return SETTINGS["rules"].choices


def _lesson_names(_: Session) -> Iterable[str]:
    from flowertui.learning.lessons import LESSONS  # laying them out would delay the start

    return (lesson.name for lesson in LESSONS)


def _grades(_: Session) -> Iterable[str]:
    return SETTINGS["difficulty"].choices


def _exports(_: Session) -> Iterable[str]:
    return EXPORTS


_GAME = (
    Command("undo", "Undo", "u", lambda s, _: s.undo(), applies=lambda s: s.can_undo),
    Command("redo", "Redo", "U", lambda s, _: s.game.redo(), applies=lambda s: s.game.can_redo),
    Command(
        "collect", "Collect safe cards", "c", _sending_home(Game.collect), applies=_can_collect
    ),
    Command(
        "sweep", "Send home all that can go", "x", _sending_home(Game.sweep), applies=_can_sweep
    ),
    _setting("sort"),
    Command("find", "Find a card", "/", _find, "[CARD]", applies=_in_play),
    Command("rules", "Change the rules", None, _rules, "[RULES]", _rule_names),
    Command("default", "Make these rules the default", None, _default, "[RULES]", _rule_names),
    Command("pause", "Pause", applies=_in_play, screen_only=True),
    Command("prompt", "Type a move or command", ":", screen_only=True),
)
_DEALS = (
    Command("new", "New deal", "n", Session.start_random, "[GRADE]", _grades),
    Command("easy", "New easy deal", "E", lambda s, _: s.start_easy()),
    Command("daily", "Daily deal", None, _daily, "[DAY]", lambda _: ("yesterday",)),
    Command("calendar", "Calendar of daily deals", None, _calendar, "[MONTH]"),
    Command("deal", "Deal by number", None, _deal, "ID", lambda _: ("daily", "easy-")),
    Command("restart", "Restart this deal", None, lambda s, _: s.restart(), applies=_has_steps),
    Command("recent", "Recent games", None, Session.reopen_recent, "[NUMBER]", applies=_has_others),
    _setting("winnable_only"),
    _setting("difficulty"),
)
_DEALER = (
    Command("hint", "Hint", "h", lambda s, _: s.dealer.ask_hint(), applies=_in_play),
    Command("nudge", "Nudge: just the aim", ".", _ask(Strength.NUDGE), applies=_in_play),
    Command("plan", "Plan: the next few moves", None, _ask(Strength.PLAN), applies=_in_play),
    Command("rescue", "Rescue a lost game", "R", lambda s, _: s.dealer.rescue(), applies=_in_play),
    Command("demo", "Demo: watch the Dealer", None, lambda s, _: s.dealer.demo(), applies=_in_play),
    Command("grade", "Grade and par of this deal", None, _grade),
    Command("review", "Review this game", applies=_has_steps),
    Command("learn", "Lessons", argument="[LESSON]", choices=_lesson_names),
    Command("puzzle", "Puzzles", argument="[NUMBER]"),
    _setting("live_verdict"),
)
_RESULTS = (
    Command("stats", "Statistics"),
    Command("share", "Share the result", applies=_has_steps),
    Command("board", "The day's board", applies=lambda s: s.is_hosted),
    Command(
        "name",
        "Your name on the board",
        None,
        lambda s, name: s.ranking.choose_name(name),
        "[NAME]",
        applies=lambda s: s.is_hosted,
    ),
    Command("export", "Export", None, _export, "[FORMAT] [FILE]", _exports),
    Command("copy", "Copy to the clipboard", argument="[FORMAT]", choices=_exports),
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
    _setting("faces"),
    _setting("four_colours"),
    _setting("flower"),
    _setting("animation"),
    _setting("terminal_cursor"),
    _setting("words"),
    Command("redraw", "Window cleaner", "ctrl+l", screen_only=True),
)
# The menu's groups, and the commands that stand outside them.
GROUPS = {
    "Game": _GAME,
    "Deals": _DEALS,
    "Dealer": _DEALER,
    "Results": _RESULTS,
    "Settings": _SETTINGS,
}
_APART = (
    Command("help", "Help", "?"),
    Command("quit", "Quit", "q"),
    Command("menu", "Menu", "m", screen_only=True),
)
COMMANDS = {command.name: command for group in (*GROUPS.values(), _APART) for command in group}
