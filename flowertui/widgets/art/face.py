"""Parses a set of card faces from TOML. `docs/looks.md` describes the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rich.cells import get_character_cell_size

from flowertui.model.errors import InputError, quote
from flowertui.model.notation import RANKS
from flowertui.model.toml import parse_toml

SHIPPED_FACES = Path(__file__).with_name("faces")
Drawing = tuple[str, ...]
_DEFAULT_COLOURS = {"paper": "#ffffff", "edge": "#949494", "red": "#d70000", "black": "#121212"}
_KEYS = (*_DEFAULT_COLOURS, "pip", "tints", "art")


@dataclass(frozen=True, eq=False)
class Face:
    """A set of card faces: its colours, its pip, and the drawings for each rank."""

    paper: str
    edge: str
    red: str
    black: str
    pip: str  # empty if number cards show their name instead of pips
    tints: Mapping[str, str]  # the colour of particular characters in the drawings
    art: Mapping[int, tuple[Drawing, ...]]

    def drawing(self, rank: int, width: int, height: int) -> Drawing | None:
        """Return the largest drawing of `rank` that fits, if any does."""
        fitting = (d for d in self.art.get(rank, ()) if len(d) <= height and len(d[0]) <= width)
        return max(fitting, key=lambda drawing: len(drawing) * len(drawing[0]), default=None)


def parse_face(text: str) -> Face:
    """Return the faces in a file's text. Raises InputError with the cause."""
    data = parse_toml(text)
    for key in data:
        if key not in _KEYS:
            raise InputError(f"{quote(key)} is not part of a face; use {', '.join(_KEYS)}")
    paper, edge, red, black = (
        _colour(data.get(key, default), key) for key, default in _DEFAULT_COLOURS.items()
    )
    pip = _one_cell_text(data.get("pip", "@"), "pip")
    if len(pip) > 1:
        raise InputError("pip must be one character, or empty")
    tints = {
        character: _colour(colour, "each key of tints")
        for colour, characters in _table(data, "tints").items()
        for character in _one_cell_text(characters, "tints")
    }
    art = dict(_drawings(rank, drawings) for rank, drawings in _table(data, "art").items())
    return Face(paper, edge, red, black, pip, tints, art)


def _colour(value: object, key: str) -> str:
    if not isinstance(value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise InputError(f'{key} must be a colour such as "#af0000"')
    return value.lower()


def _table(data: Mapping[str, object], key: str) -> Mapping[str, object]:
    table = data.get(key, {})
    if not isinstance(table, dict):
        raise InputError(f"{key} must be a table, headed [{key}]")
    for name in table:
        if name in _KEYS:
            raise InputError(f"the line that sets {name} belongs above [{key}]")
    return table


def _one_cell_text(text: object, key: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{key} must be text in quotes")
    for character in text:
        if not character.isprintable() or get_character_cell_size(character) != 1:
            raise InputError(f"{key} holds U+{ord(character):04X}, which is not one cell wide")
    return text


def _drawings(rank: str, drawings: object) -> tuple[int, tuple[Drawing, ...]]:
    if rank.upper() not in RANKS:
        raise InputError(f"{quote(rank)} in [art] is not a rank; use A, 2 to 10, J, Q or K")
    found = []
    for drawing in drawings if isinstance(drawings, list) else [drawings]:
        if not isinstance(drawing, str) or not drawing.strip():
            raise InputError(f"art.{rank} must be a list of drawings, each in quotes")
        rows = [_one_cell_text(row, f"art.{rank}") for row in drawing.strip("\n").split("\n")]
        found.append(tuple(row.ljust(max(map(len, rows))) for row in rows))
    return RANKS[rank.upper()], tuple(found)
