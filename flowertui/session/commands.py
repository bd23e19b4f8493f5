"""Every command, as a row. The menu, the prompt, the keymap, help and plain mode all read these."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from flowertui.dealer.activity import Activity
from flowertui.dealer.dealer import Dealer
from flowertui.dealer.hint import Strength
from flowertui.model import InputError, Rules, parse_deal, parse_rules
from flowertui.model.code_text import is_code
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

NOW_HELPED = "This game now counts as helped"


class Command(NamedTuple):
    """A command's row holds all its facts. Its name is what the player types."""

    name: str
    title: str
    key: str | None = None  # by default; `[keys]` can change it
    run: Callable[[Session, str], object] | None = None  # None if each interface has its own way
    argument: str = ""  # as help shows it; empty if the command takes none
    choices: Callable[[Session], Iterable[str]] = lambda _: ()  # what the prompt completes
    applies: Callable[[Session], bool] = lambda _: True  # the menu dims it while this is false
    why_absent: Callable[[Session], str] = lambda _: ""  # a line, if it can never work here
    value: Callable[[Session], str] = lambda _: ""  # what the menu shows beside it
    about: str = ""  # what plain mode's help says, where the title is not enough
    words: str = ""  # what a player may search for, as phrases between commas
    setting: str = ""  # the one that it changes; the menu opens Settings at that row
    screen_only: bool = False  # plain mode's help leaves it out
    keeps_hint: bool = False  # its key leaves the hint on show, or the search for one running


# What the commands do


def start_review(session: Session) -> "Review":
    """A review of a shared game, or else of that on the table. Before a win, it is help."""
    from flowertui.dealer.review.review import Review  # the first screen does not need it

    if visit := session.shared.visit:  # opening it was help already
        return Review(session.analyser, session.pricer, visit.game, lambda: None, session.tasks)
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
        raise InputError("say which deal: a number, easy-NUMBER, daily or a game code")
    opener_of(session, name)()


def opener_of(session: Session, text: str, rules: Rules | None = None) -> Callable[[], None]:
    """The function that opens a deal ID under `rules`, or a game code. Raises InputError."""
    if is_code(text):
        from flowertui.model.game_code import parse_code  # the first screen does not need it

        return partial(session.shared.open, parse_code(text))
    return partial(session.switcher.start_named, parse_deal(text, session.today()), rules)


def _daily(session: Session, day: str) -> None:
    session.switcher.start_daily(parse_day(day, session.today()))


def _calendar(session: Session, month: str) -> None:
    today = session.today()
    day = parse_month(month, today)
    session.daily.solve_missed_days()
    when_results_are_known(
        session, lambda: session.messages.say("\n".join(month_lines(day, session.store, today)))
    )


def _watch(session: Session, text: str) -> None:
    from flowertui.session.board_wins import watch  # the first screen does not need it

    watch(session, text)


def _default(session: Session, name: str) -> None:
    session.switcher.make_default(parse_rules(name) if name else session.game.rules)


def _export(session: Session, argument: str) -> None:
    session.messages.say(f"Saved as {export_to_file(session.game, argument)}")


def _find(session: Session, text: str) -> None:
    session.messages.say(whereabouts(session.game, text))


def _set(setting: str, session: Session, value: str) -> None:
    value = value or _after(session.settings.shown(setting), values_of(setting, session))
    cost = f". {NOW_HELPED}" if change_setting(setting, session, value) else ""
    shown = SETTINGS[setting].in_words(session.settings.shown(setting))
    session.messages.say(f"{SETTINGS[setting].title}: {shown}{cost}")


def change_setting(setting: str, session: Session, value: str) -> bool:
    """Change a setting, and return whether that has made the game a helped one."""
    if setting == "faces":
        session.faces.load(value)  # a file that is wrong is refused before it becomes the setting
    was_helped = session.autosave.record.helped
    session.preferences.change(setting, value)
    return bool(session.autosave.record.helped) and not was_helped


def values_of(setting: str, session: Session) -> list[str]:
    """The values on offer for a setting, as the player would type them."""
    if setting == "faces":
        return session.faces.names()
    return list(SETTINGS[setting].choices or ("on", "off"))


def _after(value: str, values: list[str]) -> str:
    """The value that follows in the ring; the first, if `value` is not in it."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


# When they apply


def _in_play(session: Session) -> bool:
    return not session.game.position.is_won


def _has_steps(session: Session) -> bool:
    return bool(session.game.history.steps)


def _needs_host(session: Session) -> str:
    return "" if session.is_hosted else "Only a hosted game has a leaderboard"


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
        partial(values_of, name),
        value=lambda s: info.in_words(s.settings.shown(name)),
        words=", ".join((info.words, *info.choices)),
        about=info.about,
        setting=name,
        screen_only=info.screen_only,
    )


def _dealer(
    name: str, title: str, key: str | None, ask: Callable[[Dealer], object], **facts: Any
) -> Command:
    """A command that asks the Dealer for help with the game in play."""
    return Command(name, title, key, lambda s, _: ask(s.dealer), applies=_in_play, **facts)


_PLAYING = (
    Command(
        "undo",
        "Undo",
        "u",
        lambda s, _: s.switcher.undo(),
        applies=lambda s: s.switcher.can_undo,
        words="go back, take back, oops, revert, undo move",
    ),
    Command(
        "redo",
        "Redo",
        "U",
        lambda s, _: s.game.redo(),
        applies=lambda s: s.game.can_redo,
        words="go forward",
    ),
    Command(
        "collect",
        "Collect safe cards",
        "c",
        partial(_send_home, Game.collect),
        applies=lambda s: bool(s.game.rules.safe_moves(s.game.position)),
        words="finish, auto finish, autocomplete, auto complete",
    ),
    Command(
        "sweep",
        "Send home all that can go",
        "x",
        partial(_send_home, Game.sweep),
        applies=lambda s: bool(s.game.rules.home_moves(s.game.position)),
        words="all to foundations",
    ),
    Command(
        "find", "Find a card", "/", _find, "[CARD]", applies=_in_play, words="search, locate, where"
    ),
    Command(
        "rules",
        "Change the rules",
        run=lambda s, name: s.game.change_rules(parse_rules(name)),
        argument="[RULES]",
        choices=lambda _: RULE_SETS,
        value=lambda s: s.game.rules.short_name,
        words=", ".join((*RULE_SETS, "variant, game mode")),
    ),
    Command(
        "pause", "Pause", applies=_in_play, words="break, stop clock, stop timer", screen_only=True
    ),
    Command(
        "prompt", "Type a move or command", ":", words="command line, console", screen_only=True
    ),
)
_DEALS = (
    Command(
        "game",
        "New game",
        value=lambda _: "rules, grade, number",
        words="play, start, give up, resign, abandon, forfeit, surrender, another game",
        screen_only=True,
    ),
    Command(
        "new",
        "New deal",
        "n",
        lambda s, grade: s.switcher.start_random(grade),
        "[GRADE]",
        partial(values_of, "difficulty"),
        words="shuffle, random, redeal, next deal, skip",
    ),
    Command(
        "easy",
        "New easy deal",
        "E",
        lambda s, _: s.switcher.start_easy(),
        words="easy game, simple",
    ),
    Command(
        "daily",
        "Daily deal",
        None,
        _daily,
        "[DAY]",
        lambda _: ("yesterday",),
        words="today's deal, deal of the day",
    ),
    Command(
        "calendar",
        "Daily",
        None,
        _calendar,
        "[MONTH]",
        about="Calendar of daily deals",
        value=lambda s: "today, streak, board" if s.is_hosted else "today, streak",
        words="streak, today, daily challenge, yesterday, month, past days",
    ),
    Command(
        "deal",
        "Deal by number",
        None,
        _deal,
        "ID",
        lambda _: ("daily", "easy-"),
        words="seed, game number, id, select game, choose deal",
    ),
    Command(
        "restart",
        "Restart this deal",
        run=lambda s, _: s.switcher.restart(),
        applies=_has_steps,
        words="start over, start again, try again, retry, reset, restart game",
    ),
    Command(
        "recent",
        "Recent games",
        run=lambda s, number: s.switcher.reopen_recent(number),
        argument="[NUMBER]",
        applies=lambda s: any(s.switcher.other_games()),
        words="history, load game, resume, continue, saved games, open, previous game, unfinished",
    ),
)
_DEALER = (
    _dealer(
        "hint",
        "Hint",
        "h",
        Dealer.ask_hint,
        keeps_hint=True,
        words="stuck, tip, suggest, best move, next move, advice, cheat",
    ),
    _dealer(
        "nudge",
        "Nudge: just the aim",
        ".",
        lambda d: d.ask(Strength.NUDGE),
        keeps_hint=True,
        words="clue, small hint, goal",
    ),
    _dealer(
        "plan",
        "Plan: the next few moves",
        None,
        lambda d: d.ask(Strength.PLAN),
        keeps_hint=True,
        words="strategy, look ahead",
    ),
    _dealer("rescue", "Rescue a lost game", "R", Dealer.rescue, words="rewind, no moves, recover"),
    _dealer(
        "demo",
        "Demo: watch the Dealer",
        None,
        Dealer.demo,
        words="solve, solution, solver, answer, computer, bot",
    ),
    Command(
        "grade",
        "Grade and par of this deal",
        run=lambda s, _: s.activity.run(Activity.GRADING, s.grader.tell),
        words="rating, how hard is this deal",
    ),
    Command(
        "review",
        "Review this game",
        applies=_has_steps,
        words="replay, analyse, analysis, mistakes, blunders, move history, what went wrong",
    ),
    Command(
        "learn",
        "Lessons",
        argument="[LESSON]",
        words="tutorial, teach, beginner, course, introduction, guide, getting started",
    ),
    Command("puzzle", "Puzzles", argument="[ID]", words="problems, exercises, quiz, endgame"),
    Command("practice", "Practise your mistakes", words="training, drill"),
)
_RESULTS = (
    Command(
        "stats",
        "Statistics",
        words="score, high scores, records, wins, win rate, results, best time, progress",
    ),
    Command("send", "Share", words="friend, post", screen_only=True),
    Command("share", "Share the result", applies=_has_steps, words="brag"),
    Command(
        "board",
        "The day's board",
        argument="[DAY|MONTH]",
        choices=lambda _: ("yesterday", "month"),
        about="The board of a day, or the standings of a month",
        why_absent=_needs_host,
        words="leaderboard, leader board, ranking, scoreboard, standings, multiplayer, online",
    ),
    Command(
        "name",
        "Your name on the board",
        run=lambda s, name: s.ranking.choose_name(name),
        argument="[NAME]",
        why_absent=_needs_host,
        words="nickname, username, rename, profile",
    ),
    Command(
        "watch",
        "Open a win from the board",
        run=_watch,
        argument="NAME [DAY] [RULES]",
        why_absent=_needs_host,
        words="friend's win, spectate",
    ),
    Command(
        "show-wins",
        "Let others open your wins",
        run=lambda s, answer: s.ranking.choose_sharing(answer),
        argument="[on|off]",
        choices=lambda _: ("on", "off"),
        why_absent=_needs_host,
        words="privacy, private, consent",
    ),
    Command(
        "export",
        "Export",
        None,
        _export,
        "[FORMAT] [FILE]",
        lambda _: EXPORTS,
        words="save to file, save as, download, print, move list",
    ),
    Command(
        "copy",
        "Copy to the clipboard",
        argument="[FORMAT]",
        choices=lambda _: EXPORTS,
        words="paste",
    ),
)
_BY_COMMAND = {info.command: _setting(name) for name, info in SETTINGS.items() if info.command}
_SETTINGS = _BY_COMMAND | {
    "default": _BY_COMMAND["default"]._replace(run=_default, argument="[RULES]")
}
_PROGRAM = (
    Command(
        "settings",
        "Settings",
        argument="[SETTING]",
        choices=lambda _: _SETTINGS,
        words="options, preferences, configure, configuration, customise, setup",
        screen_only=True,
    ),
    Command(
        "redraw",
        "Window cleaner",
        "ctrl+l",
        words="refresh, repaint, garbled screen, glitch",
        screen_only=True,
    ),
    Command(
        "help",
        "Help",
        "?",
        words="how to play, keys, controls, mouse, shortcuts, keyboard shortcuts, key bindings,"
        " how do I play, hotkeys, instructions, manual, drag, click, touch, about",
    ),
    Command(
        "quit",
        "Quit",
        "q",
        value=lambda s: "saves the game" if s.autosave.is_saving else "",
        words="exit, save game, save, leave, close",
    ),
    Command("menu", "Menu", "m", screen_only=True),
)
COMMANDS = {
    command.name: command
    for command in (*_PLAYING, *_DEALS, *_DEALER, *_RESULTS, *_SETTINGS.values(), *_PROGRAM)
}
