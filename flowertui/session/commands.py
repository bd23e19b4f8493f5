"""Every command, as data. The menu, the prompt, the keymap, help and plain mode all read this."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flowertui.model import InputError, parse_deal, parse_rules
from flowertui.session.export import EXPORTS, export_to_file
from flowertui.session.finding import whereabouts
from flowertui.session.session import Session
from flowertui.storage.faces import face_names, load_face
from flowertui.storage.settings import CHOICES, FLOWERS


class Command(NamedTuple):
    name: str
    title: str
    key: str | None = None
    run: Callable[[Session, str], object] | None = None  # None if each interface has its own way
    argument: str = ""  # as help shows it
    choices: Callable[[], Iterable[str]] = tuple
    applies: Callable[[Session], bool] = lambda _: True
    setting: str | None = None
    screen_only: bool = False


def _in_play(session: Session) -> bool:
    return not session.game.position.is_won


def _can_collect(session: Session) -> bool:
    return bool(session.game.rules.safe_moves(session.game.position))


def _has_steps(session: Session) -> bool:
    return bool(session.game.history.steps)


def _has_others(session: Session) -> bool:
    return any(session.other_games())


def _deal(session: Session, name: str) -> None:
    if not name:
        raise InputError("say which deal: a number, easy-NUMBER or daily")
    session.start(parse_deal(name, session.today()))


def _rules(session: Session, name: str) -> None:
    session.game.change_rules(parse_rules(name))


def _default(session: Session, name: str) -> None:
    rules = parse_rules(name) if name else session.game.rules
    session.change("rules", rules.id)
    session.voice.say(f"New deals will be played under {rules.short_name} rules")


def _export(session: Session, argument: str) -> None:
    session.voice.say(f"Saved as {export_to_file(session.game, argument)}")


def _find(session: Session, text: str) -> None:
    session.voice.say(whereabouts(session.game, text))


def _option(
    name: str,
    title: str,
    setting: str,
    key: str | None = None,
    *,
    choices: Callable[[], Iterable[str]] | None = None,
    screen_only: bool = False,
) -> Command:
    """A command that sets one setting, or with no argument moves it on to its next value."""
    values = choices or (lambda: CHOICES.get(setting, ("on", "off")))

    def run(session: Session, value: str) -> None:
        if not value:
            ring, now = list(values()), shown_value(session, setting)
            value = ring[(ring.index(now) + 1) % len(ring) if now in ring else 0]
        if setting == "faces":
            load_face(value)
        was_helped = session.autosave.record.helped
        session.change(setting, value)
        price = ". This game now counts as helped" * (session.autosave.record.helped > was_helped)
        session.voice.say(f"{title}: {shown_value(session, setting)}{price}")

    return Command(
        name, title, key, run, "[VALUE]", values, setting=setting, screen_only=screen_only
    )


def shown_value(session: Session, setting: str) -> str:
    value = getattr(session.settings, setting)
    if isinstance(value, bool):
        return "on" if value else "off"
    return next((name for name, code in FLOWERS.items() if code == value), str(value))


def _rule_names() -> Iterable[str]:
    return CHOICES["rules"]


# In the order of the menu.
_ALL = (
    Command("hint", "Hint", "h", lambda s, _: s.dealer.ask_hint(), applies=_in_play),
    Command("undo", "Undo", "u", lambda s, _: s.undo(), applies=lambda s: s.can_undo),
    Command("redo", "Redo", "U", lambda s, _: s.game.redo(), applies=lambda s: s.game.can_redo),
    Command(
        "collect", "Collect safe cards", "c", lambda s, _: s.game.collect(), applies=_can_collect
    ),
    Command("find", "Find a card", "/", _find, "[CARD]", applies=_in_play),
    Command("rescue", "Rescue a lost game", "R", lambda s, _: s.dealer.rescue(), applies=_in_play),
    Command("demo", "Demo: watch the Dealer", None, lambda s, _: s.dealer.demo(), applies=_in_play),
    Command("review", "Review this game", applies=_has_steps),
    Command("new", "New deal", "n", lambda s, _: s.start_random()),
    Command("easy", "New easy deal", "E", lambda s, _: s.start_easy()),
    Command("daily", "Daily deal", None, lambda s, _: s.start_daily()),
    Command("deal", "Deal by number", None, _deal, "ID", lambda: ("daily", "easy-")),
    Command("restart", "Restart this deal", None, lambda s, _: s.restart(), applies=_has_steps),
    Command("recent", "Recent games", None, Session.reopen_recent, "[NUMBER]", applies=_has_others),
    Command("stats", "Statistics"),
    Command("share", "Share the result", applies=_has_steps),
    Command("export", "Export to a file", None, _export, "[FORMAT] [FILE]", lambda: EXPORTS),
    Command("copy", "Copy to the clipboard", argument="[FORMAT]", choices=lambda: EXPORTS),
    Command("rules", "Change the rules", None, _rules, "[RULES]", _rule_names),
    Command("default", "Make these rules the default", None, _default, "[RULES]", _rule_names),
    _option("verdict", "Live verdict", "live_verdict", "v"),
    _option("laughing", "Laughing Flowers (face up)", "laughing_flowers"),
    _option("autoplay", "Safe autoplay", "autoplay"),
    _option("winnable", "Winnable deals only", "winnable_only"),
    _option("needed", "Mark next cards", "mark_needed", "*", screen_only=True),
    _option("layout", "Layout", "layout", screen_only=True),
    _option("table", "Table", "table", screen_only=True),
    _option("faces", "Card faces", "faces", choices=face_names, screen_only=True),
    _option("four-colours", "Four-colour suits", "four_colours", screen_only=True),
    _option("flower", "Flower colour", "flower", choices=lambda: FLOWERS, screen_only=True),
    _option("animation", "Animation", "animation", screen_only=True),
    Command("prompt", "Type a move or command", ":", screen_only=True),
    Command("redraw", "Window cleaner", "ctrl+l", screen_only=True),
    Command("help", "Help", "?"),
    Command("quit", "Quit", "q"),
    Command("menu", "Menu", "m", screen_only=True),
)
COMMANDS = {command.name: command for command in _ALL}
