"""Parses a set of card faces from TOML. `docs/looks.md` describes the format."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from rich.cells import get_character_cell_size

from flowertui.model.errors import InputError, quote
from flowertui.model.notation import RANKS
from flowertui.model.toml import parse_toml

SHIPPED_FACES = Path(__file__).with_name("faces")
Drawing = tuple[str, ...]
_DEFAULT_COLOURS = {"paper": "#ffffff", "edge": "#949494", "red": "#d70000", "black": "#121212"}
_KEYS = (*_DEFAULT_COLOURS, "pip", "border", "tints", "art", "palette", "pictures")
_FIXED_PIXELS = ". @%"  # the paper (twice), the suit's ink and the flower's colour


@dataclass(frozen=True, eq=False)
class Face:
    """A set of card faces: its colours, its pip, and the drawings for each rank.

    A drawing in `art` has a character for each cell. One in `pictures` or `border` has a character
    for each pixel, and a cell holds two pixels, one over the other.
    """

    paper: str
    edge: str
    red: str
    black: str
    pip: str  # empty if number cards show their name instead of pips
    tints: Mapping[str, str]  # the colour of particular characters in the drawings
    art: Mapping[int, tuple[Drawing, ...]]
    palette: Mapping[str, str]  # the colour of each character in the pictures and the border
    pictures: Mapping[int, tuple[Drawing, ...]]
    border: tuple[Drawing, ...]  # repeated along the foot of a card that has no picture


def largest(drawings: Iterable[Drawing], width: int, height: int) -> Drawing | None:
    """Return the largest of `drawings` that fits, if any does."""
    fitting = (d for d in drawings if len(d) <= height and len(d[0]) <= width)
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
    palette = _palette(data)
    pictures = _drawings_by_rank(data, "pictures")
    border = _drawings(data.get("border", []), "border")
    for drawings in (*pictures.values(), border):
        for pixel in "".join(row for drawing in drawings for row in drawing):
            if pixel not in palette and pixel not in _FIXED_PIXELS:
                raise InputError(f"the pixel {quote(pixel)} has no colour in [palette]")
    art = _drawings_by_rank(data, "art")
    return Face(paper, edge, red, black, pip, tints, art, palette, pictures, border)


def _palette(data: Mapping[str, object]) -> dict[str, str]:
    palette = {}
    for pixel, colour in _table(data, "palette").items():
        if len(pixel) != 1 or pixel in _FIXED_PIXELS:
            raise InputError(f"{quote(pixel)} in [palette] must be one character, and not . @ or %")
        palette[pixel] = _colour(colour, f"palette.{_one_cell_text(pixel, 'palette')}")
    return palette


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


def _drawings_by_rank(data: Mapping[str, object], key: str) -> dict[int, tuple[Drawing, ...]]:
    found = {}
    for rank, drawings in _table(data, key).items():
        if rank.upper() not in RANKS:
            raise InputError(f"{quote(rank)} in [{key}] is not a rank; use A, 2 to 10, J, Q or K")
        found[RANKS[rank.upper()]] = _drawings(drawings, f"{key}.{rank}")
    return found


def _drawings(drawings: object, key: str) -> tuple[Drawing, ...]:
    found = []
    for drawing in drawings if isinstance(drawings, list) else [drawings]:
        if not isinstance(drawing, str) or not drawing.strip():
            raise InputError(f"{key} must be a list of drawings, each in quotes")
        rows = [_one_cell_text(row, key) for row in drawing.strip("\n").split("\n")]
        found.append(tuple(row.ljust(max(map(len, rows))) for row in rows))
    return tuple(found)
