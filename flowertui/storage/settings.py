"""The settings. Each field holds one setting's default, choices, command and wording."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from flowertui.model.bouquet_order import Order
from flowertui.model.errors import InputError, quote
from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS

FLOWERS = {
    "rose": "#ff87af",
    "poppy": "#ff5f5f",
    "marigold": "#ffaf00",
    "buttercup": "#ffff5f",
    "hellebore": "#afff87",
    "daisy": "#ffffff",
    "fuchsia": "#ff5fff",
    "lavender": "#d7afff",
    "violet": "#af87ff",
    "cornflower": "#5fafff",
    "forget-me-not": "#87ffff",
    "peony": "#ffd7d7",
}
_LAYOUTS = {"96l": "foundations left", "77": "foundations right", "87": "foundations on top"}
_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
LOOKS, NEW_GAMES, PLAY, ACCESS = HEADINGS = ("Looks", "New games", "Play", "Accessibility")


class SettingInfo(NamedTuple):
    """The facts about one setting, from which its command and its row in Settings are made."""

    command: str = ""
    title: str = ""
    heading: str = ""  # none if only `config.toml` can change it
    about: str = ""  # what it does, in a line
    words: str = ""  # what a player may search for, as phrases between commas
    choices: Iterable[str] = ()  # none for a switch, or for free text
    key: str | None = None
    screen_only: bool = False
    is_previewed: bool = False  # its values are tried on the table before one is kept
    is_colour: bool = False  # any `#rrggbb` will do, besides the choices
    meanings: Mapping[str, str] = {}  # of the choices that are only IDs

    def in_words(self, value: str) -> str:
        """The value, and what it means if it is only an ID."""
        return f"{value}, {self.meanings[value]}" if value in self.meanings else value


def _setting(default: object, *facts: Any, **named_facts: Any) -> Any:
    return field(default=default, metadata={"info": SettingInfo(*facts, **named_facts)})


def _look(default: object, command: str, title: str, **facts: Any) -> Any:
    facts = {"screen_only": True, "is_previewed": True} | facts
    return _setting(default, command, title, LOOKS, **facts)


@dataclass(frozen=True)
class Settings:
    """The settings are the player's choices. A field's name is its key in `config.toml`."""

    layout: str = _look(
        "96l",
        "layout",
        "Layout",
        about="Where the foundations and the bouquet lie.",
        words="foundations left right top, arrangement, position, left handed",
        choices=_LAYOUTS,
        meanings=_LAYOUTS,
    )
    table: str = _look(
        "dark",
        "table",
        "Table",
        about="The felt, or your terminal's own colours.",
        words="theme, colours, dark, light, dark mode, light mode, background, colour scheme,"
        " felt, skin, appearance, looks, night, bright",
        choices=("dark", "light", "terminal"),
    )
    faces: str = _look(
        "classic",
        "faces",
        "Card faces",
        about="How cards are drawn. Large is the clearest.",
        words="deck, card style, card design, large print, big cards, bigger, high contrast,"
        " font size, text size, zoom, low vision, classic, floral",
    )
    four_colours: bool = _look(
        False,
        "four-colours",
        "Four-colour suits",
        about="Gives each suit a colour of its own.",
        words="colour blind, colourblind, colour blindness, suit colours, 4 colour deck",
    )
    flower: str = _look(
        FLOWERS["rose"],
        "flower",
        "Flower colour",
        about="The colour of the card backs, the empty beds and the accents.",
        words="card backs, accent colour, highlight, pink, hex",
        choices=FLOWERS,
        is_colour=True,
    )
    sort: str = _look(
        "dealt",
        "sort",
        "Sort the bouquet",
        about="Sorting gives the bouquet's cards new keys.",
        words="order, arrange, sort hand, sort reserve, sort cards",
        choices=[order.value for order in Order],
        screen_only=False,
    )
    animation: str = _look(
        "auto",
        "animation",
        "Animation",
        about="How much moves on the screen. Auto is light over SSH, and else full.",
        words="reduce motion, effects, speed, slow, lag, flicker",
        choices=("auto", "full", "light", "off"),
        is_previewed=False,
    )
    rules: str = _setting(
        "venus",
        "default",
        "Default rules",
        NEW_GAMES,
        about="The rules of each new deal. The game on the table keeps its own.",
        words="default variant",
        choices=RULE_SETS,
    )
    difficulty: str = _setting(
        "any",
        "difficulty",
        "Grade of new deals",
        NEW_GAMES,
        about="How hard new deals are, from gentle to fierce.",
        words="level, harder, easier, challenge, expert",
        choices=("any", *GRADES),
    )
    winnable_only: bool = _setting(
        False,
        "winnable",
        "Winnable deals only",
        NEW_GAMES,
        about="Deals only what the Dealer has proved can be won.",
        words="solvable, guaranteed, unwinnable, impossible",
    )
    laughing_flowers: bool = _setting(
        True,
        "laughing",
        "Laughing Flowers (face up)",
        PLAY,
        about="Shows every card. When it is off, covered cards lie face down.",
        words="face down cards, face up, facedown, faceup, hidden cards, hide cards, reveal, flip",
    )
    autoplay: bool = _setting(
        False,
        "autoplay",
        "Safe autoplay",
        PLAY,
        about="After each move, sends home the cards that no other card needs.",
        words="auto, auto play, automatic, auto move, auto collect",
    )
    obvious_move: bool = _setting(
        True,
        "obvious",
        "Same key twice moves",
        PLAY,
        about="A card's key pressed twice makes its obvious move.",
        words="double click, double tap, quick move, smart move",
        screen_only=True,
    )
    mark_needed: bool = _setting(
        False,
        "needed",
        "Mark next cards",
        PLAY,
        about="Marks the cards that the foundations need next.",
        words="highlight next cards, highlight playable",
        key="*",
        screen_only=True,
    )
    live_verdict: bool = _setting(
        False,
        "verdict",
        "Live verdict",
        PLAY,
        about="Says after each move whether you can still win. It counts as help.",
        words="can I still win, still winnable, warn, dead end",
        key="v",
    )
    clock: bool = _setting(
        True,
        "clock",
        "Show the clock",
        PLAY,
        about="Shows the time played. A hidden clock still runs.",
        words="timer, time, hide clock, hide timer, stopwatch",
        screen_only=True,
    )
    terminal_cursor: bool = _setting(
        False,
        "terminal-cursor",
        "Terminal's own cursor",
        ACCESS,
        about="Keeps the cursor on the focus, for braille displays and magnifiers.",
        words="accessibility, a11y, braille, magnifier",
        screen_only=True,
    )
    words: bool = _setting(
        False,
        "words",
        "Cards in words (plain mode)",
        ACCESS,
        about="Spells cards out for a screen reader, in flowertui --plain.",
        words="screen reader, speech, blind, text mode, accessibility",
    )
    keyboard: str = _setting(
        "qwerty",
        "keyboard",
        "Keyboard",
        ACCESS,
        about="Lays the bouquet's keys along the rows of your keyboard.",
        words="keyboard layout, french, german",
        choices=("qwerty", "azerty", "qwertz", "dvorak", "colemak"),
        screen_only=True,
    )
    solver: str = ""
    keys: Mapping[str, object] = field(default_factory=dict)  # the keymap checks these

    def changed(self, name: str, value: object) -> "Settings":
        """A copy with one setting changed. A wrong value raises InputError, naming the choices."""
        if name not in SETTINGS:
            raise InputError(f"there is no setting {quote(name)}; there are {', '.join(SETTINGS)}")
        checked, wanted = _check(SETTINGS[name], type(getattr(self, name)), value)
        if checked is None:
            raise InputError(f"{name} cannot be {quote(str(value))}; choose {wanted}")
        return replace(self, **{name: checked})

    def shown(self, name: str) -> str:
        """The setting's value, as the player would type it."""
        value = getattr(self, name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return next((flower for flower, code in FLOWERS.items() if code == value), str(value))


SETTINGS: dict[str, SettingInfo] = {
    setting.name: setting.metadata.get("info", SettingInfo()) for setting in fields(Settings)
}


class SettingChanged(NamedTuple):
    """The player has changed one setting. `settings` holds them all, as they are now."""

    name: str
    settings: Settings


def _check(info: SettingInfo, kind: type, value: object) -> tuple[Any, str]:
    """The value in its proper form, or None if it is wrong; and words for what would be right."""
    word = unicodedata.normalize("NFKC", str(value)).strip().lower()
    choices = f"from {', '.join(info.choices)}"
    if kind is bool:
        return _SWITCH_WORDS.get(word), "true or false"
    if info.is_colour:
        code = word if re.fullmatch("#[0-9a-f]{6}", word) else FLOWERS.get(word)
        return code, f'"#rrggbb" or {choices}'
    if info.choices:
        return (word if word in info.choices else None), choices
    return (value if isinstance(value, kind) else None), "text" if kind is str else "a table"
