"""Screens kept as text: the characters, then a letter for each cell's ink, then what each means.

After a deliberate change of looks: UPDATE_SNAPSHOTS=1 python -m pytest, and read the diff.
"""

import os
import string
from pathlib import Path

from pyte.screens import Char

_FOLDER = Path(__file__).parent.parent / "snapshots"
_LETTERS = "." + string.ascii_letters + string.digits


def check_snapshot(name, player):
    """Assert that the player's screen is the one kept under `name`."""
    rows = [[cell[1:] for cell in row] for row in player.cells]
    letters = dict(zip(dict.fromkeys(ink for row in rows for ink in row), _LETTERS, strict=False))
    lines = [line.rstrip() for line in player.screen.split("\n")]
    lines += ["", *("".join(letters[ink] for ink in row) for row in rows), ""]
    for ink, letter in letters.items():
        effects = [effect for effect, on in zip(Char._fields[1:], ink, strict=True) if on is True]
        lines.append(" ".join([letter, ink[0], "on", ink[1], *effects]))
    path = _FOLDER / f"{name}.txt"
    text = "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
