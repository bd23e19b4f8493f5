"""Which key does what: each is a Binding with an id, and `[keys]` is a keymap over those."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from textual.binding import Binding

from flowertui.layouts.navigation import Direction
from flowertui.model import InputError, Suit
from flowertui.model.errors import quote
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Area, Place
from flowertui.session.commands import COMMANDS
from flowertui.terminal.events import key_name

PILES = {
    **{f"bed{n + 1}": Place(Area.BED, n) for n in range(BED_COUNT)},
    **{f"slot{n + 1}": Place(Area.BOUQUET, n) for n in range(BOUQUET_SLOTS)},
    **{suit.name.lower(): Place(Area.FOUNDATION, suit) for suit in Suit},
}
_DEFAULTS: dict[str, tuple[str, ...]] = {
    **{pile: (key,) for pile, key in zip(PILES, "123456wertyiopasdgjklz7890", strict=True)},
    **{direction.value: (direction.value,) for direction in Direction},
    "foundation": ("f",),
    "bouquet": ("b",),
    "select": ("space", "enter"),
    "cancel": ("backspace",),
    "scroll-up": ("pageup",),
    "scroll-down": ("pagedown",),
    **{name: (command.key,) if command.key else () for name, command in COMMANDS.items()},
}
# These always work, so that no keymap can trap the player.
_FIXED = {"escape": "cancel", "ctrl+c": "quit", "ctrl+z": "suspend"}
_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
_NAMED = (*_LABELS, "space", "enter", "backspace", "tab", "delete", "home", "end")


def binding(name: str, action: str) -> Binding:
    return Binding(_in_textual(name, _DEFAULTS[name]), action, id=name)


def _in_textual(name: str, keys: tuple[str, ...]) -> str:
    """A Binding must have a key, so one that has none gets a key that no keyboard has."""
    return ",".join(map(key_name, keys)) or f"no_{name}"


TABLE_BINDINGS = (
    *(binding(pile, f"pile({pile!r})") for pile in PILES),
    *(binding(way.value, f"cursor({way.value!r})") for way in Direction),
    *(binding(target, f"send({target!r})") for target in ("foundation", "bouquet")),
    *(binding(name, f"command({name!r})") for name in COMMANDS),
    binding("select", "select"),
    binding("cancel", "cancel"),
    Binding("escape", "cancel"),
    binding("scroll-up", "scroll_table(-6)"),
    binding("scroll-down", "scroll_table(6)"),
)


class Keymap:
    def __init__(self, overrides: Mapping[str, object]) -> None:
        self.problems: list[str] = []
        chosen = {}
        for action, value in overrides.items():
            try:
                chosen[action] = _keys(action, value)
            except InputError as error:
                self.problems.append(f"config.toml, [keys]: {error}")
        # Giving one action its default back can clash with another choice, so go round again.
        while clash := _clash(_DEFAULTS | chosen):
            key, *actions = clash
            loser = next(action for action in reversed(chosen) if action in actions)
            del chosen[loser]
            self.problems.append(
                f"config.toml, [keys]: conflict: {quote(key)} is both {' and '.join(actions)};"
                f" {loser} keeps its default"
            )
        self._keys = _DEFAULTS | chosen
        self.changes = {name: _in_textual(name, keys) for name, keys in chosen.items()}
        owners = {key: name for name, keys in self._keys.items() for key in keys} | _FIXED
        self._actions = {key_name(key): name for key, name in owners.items()}

    def action(self, key: str) -> str | None:
        """The id of the binding that has `key`, which is named as Textual names it."""
        return self._actions.get(key)

    def label(self, action: str) -> str:
        """The action's first key as help shows it; empty if it has none."""
        key = next(iter(self._keys[action]), "")
        return key if len(key) == 1 else _LABELS.get(key, key.title())

    def how(self, action: str) -> str:
        """Its key, or else what to type at the prompt."""
        return self.label(action) or f"{self.label('prompt')}{action}"

    def run_of(self, area: Area) -> str:
        """The keys of a row of piles, such as `1-6`."""
        keys = [self.label(name) for name, place in PILES.items() if place.area is area]
        return (
            f"{keys[0]}-{keys[-1]}"
            if "".join(keys) in "0123456789" and all(keys)
            else "".join(keys)
        )


def _keys(action: str, value: object) -> tuple[str, ...]:
    if action not in _DEFAULTS:
        close = get_close_matches(action, _DEFAULTS, 3, cutoff=0)
        raise InputError(f"there is no action {quote(action)}; the nearest are {', '.join(close)}")
    words = [str(word) for word in (value if isinstance(value, list) else [value])]
    keys = tuple(dict.fromkeys(word if len(word) == 1 else word.lower() for word in words if word))
    for key in keys:
        if key in _FIXED:
            raise InputError(f"conflict: {action} cannot have {key}, which is always {_FIXED[key]}")
        # Ctrl+H, I, J and M arrive as Backspace, Tab and Enter.
        single = len(key) == 1 and key.isprintable() and key != " "
        if action in PILES and not single:
            raise InputError(f"{action} cannot be {quote(key)}; a pile's key is one character")
        if not (single or key in _NAMED or re.fullmatch(r"ctrl\+[a-gkln-y]", key)):
            raise InputError(
                f"{action} cannot be {quote(key)}; choose one character, ctrl+LETTER,"
                f" or from {', '.join(_NAMED)}"
            )
    return keys


def _clash(keys: Mapping[str, tuple[str, ...]]) -> tuple[str, str, str] | None:
    owners: dict[str, str] = {}
    for action, its_keys in keys.items():
        for key in its_keys:
            if owners.setdefault(key, action) != action:
                return key, owners[key], action
    return None
