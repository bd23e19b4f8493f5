"""Which key does what. Each action is a Binding with an id, which `[keys]` can give other keys."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from textual import events
from textual.binding import Binding

from flowertui.layouts.navigation import Direction
from flowertui.model import InputError, Suit
from flowertui.model.errors import quote
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Area, Place
from flowertui.screens.keyboards import possible_keys
from flowertui.session.commands import COMMANDS
from flowertui.terminal.textual_events import key_name

PILES = {
    **{f"bed{n + 1}": Place(Area.BED, n) for n in range(BED_COUNT)},
    **{f"slot{n + 1}": Place(Area.BOUQUET, n) for n in range(BOUQUET_SLOTS)},
    **{suit.name.lower(): Place(Area.FOUNDATION, suit) for suit in Suit},
}
# The bouquet's keys on each keyboard: the letters that no command has, in the order that they lie.
SLOT_KEYS = {
    "qwerty": "wertyiopasdgjklz",
    "azerty": "azertyiopsdgjklw",
    "qwertz": "wertziopasdgjkly",
    "dvorak": "pygrlaoeidtsjkwz",
    "colemak": "wpgjlyarstdeiozk",
}
_Keys = dict[str, tuple[str, ...]]
_ACTIONS: _Keys = {
    **{direction.value: (direction.value,) for direction in Direction},
    "foundation": ("f",),
    "bouquet": ("b",),
    "select": ("space", "enter"),
    "cancel": ("backspace",),
    "scroll-up": ("pageup",),
    "scroll-down": ("pagedown",),
    **{name: (command.key,) if command.key else () for name, command in COMMANDS.items()},
}


def _defaults(keyboard: str) -> _Keys:
    piles = zip(PILES, f"123456{SLOT_KEYS[keyboard]}7890", strict=True)
    return {pile: (key,) for pile, key in piles} | _ACTIONS


_DEFAULTS = _defaults("qwerty")
# These always work, so that no keymap can trap the player.
_FIXED = {"escape": "cancel", "ctrl+c": "quit", "ctrl+z": "suspend"}
_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
_NAMED = (*_LABELS, "space", "enter", "backspace", "tab", "delete", "home", "end")


def binding(name: str, action: str) -> Binding:
    """A Binding that runs `action`, on the default keys of the action called `name`."""
    return Binding(_textual_keys(name, _DEFAULTS[name]), action, id=name)


def _textual_keys(name: str, keys: tuple[str, ...]) -> str:
    """The keys as Textual writes them. A Binding needs a key, so none becomes an impossible one."""
    return ",".join(map(key_name, keys)) or f"no_{name}"


PLAY_BINDINGS = (
    *(binding(pile, f"pile({pile!r})") for pile in PILES),
    *(binding(way.value, f"cursor({way.value!r})") for way in Direction),
    *(binding(target, f"send({target!r})") for target in ("foundation", "bouquet")),
    *(binding(name, f"command({name!r})") for name in COMMANDS),
    binding("select", "select"),
    binding("cancel", "cancel"),
    Binding("escape", "cancel"),
    binding("scroll-up", "unfold(-1)"),
    binding("scroll-down", "unfold(1)"),
)


class Keymap:
    """A keymap is the default keys of one keyboard, with the player's `[keys]` laid over them.

    `changes` is the same as Textual takes it, and `problems` has a line for each entry refused.
    """

    def __init__(self, overrides: Mapping[str, object], keyboard: str = "qwerty") -> None:
        self.problems: list[str] = []
        chosen: _Keys = {}
        for action, value in overrides.items():
            try:
                chosen[action] = _keys(action, value, chosen)
            except InputError as error:
                self.problems.append(f"config.toml, [keys]: {error}")
        self._keys = _defaults(keyboard) | chosen
        self._yield_taken_keys(chosen)
        changed = (name for name in self._keys if self._keys[name] != _DEFAULTS[name])
        self.changes = {name: _textual_keys(name, self._keys[name]) for name in changed}
        owners = {key: name for name, keys in self._keys.items() for key in keys} | _FIXED
        self._actions = {key_name(key): name for key, name in owners.items()}

    def _yield_taken_keys(self, chosen: _Keys) -> None:
        """Move each action whose default key has been taken to its capital, if that is free."""
        taken = {key for keys in chosen.values() for key in keys}
        in_use = {key for keys in self._keys.values() for key in keys}
        for action, keys in self._keys.items():
            if action not in chosen and (lost := taken.intersection(keys)):
                capitals = [key.upper() for key in lost if len(key) == 1]
                kept = [key for key in keys if key not in lost]
                self._keys[action] = (*kept, *(key for key in capitals if key not in in_use))

    def translate(self, event: events.Key) -> events.Key:
        """The key that was meant: an unbound character stands for its small letter or place."""
        for character in possible_keys(event.character or "") if event.is_printable else ():
            if key_name(character) in self._actions:
                meant = events.Key(key_name(character), character)
                meant.time = event.time
                return meant
        return event

    def action(self, key: str) -> str | None:
        """The id of the binding that has `key`, which is named as Textual names it."""
        return self._actions.get(key)

    def keys_of(self, action: str) -> tuple[str, ...]:
        return self._keys[action]

    def label(self, action: str) -> str:
        """The action's first key as help shows it; empty if it has none."""
        key = next(iter(self.keys_of(action)), "")
        return key if len(key) == 1 else _LABELS.get(key, key.title())

    def how(self, line: str) -> str:
        """How to give a command, with any arguments: its key, or what to type at the prompt."""
        key = self.label(line) if line in self._keys else ""
        return key or f"{self.label('prompt')}{line}"

    def keys_of_row(self, area: Area) -> str:
        """The keys of a row of piles, in short, such as `1-6`."""
        keys = [self.label(name) for name, place in PILES.items() if place.area is area]
        return (
            f"{keys[0]}-{keys[-1]}"
            if "".join(keys) in "0123456789" and all(keys)
            else "".join(keys)
        )


def _keys(action: str, value: object, earlier: _Keys) -> tuple[str, ...]:
    """The keys that `value` gives to `action`. Raises InputError if it cannot have them."""
    if action not in _DEFAULTS:
        close = get_close_matches(action, _DEFAULTS, 3, cutoff=0)
        raise InputError(f"there is no action {quote(action)}; the nearest are {', '.join(close)}")
    words = [str(word) for word in (value if isinstance(value, list) else [value])]
    keys = tuple(dict.fromkeys(word if len(word) == 1 else word.lower() for word in words if word))
    for key in keys:
        if key in _FIXED:
            raise InputError(f"conflict: {action} cannot have {key}, which is always {_FIXED[key]}")
        if owner := next((name for name in earlier if key in earlier[name]), None):
            raise InputError(f"conflict: {quote(key)} is both {owner} and {action}; {owner} has it")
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
