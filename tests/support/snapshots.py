"""Screens kept as text: the characters, then a letter for each cell's ink, then what each means.

After a deliberate change of looks: UPDATE_SNAPSHOTS=1 python -m pytest, and read the diff.
"""

import os
import string
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "snapshots"
_LETTERS = "." + string.ascii_letters + string.digits


def check_snapshot(name, canvas):
    inks = dict.fromkeys(ink for row in canvas.rows for _, ink in row)
    letters = dict(zip(inks, _LETTERS, strict=False))
    lines = [line.rstrip() for line in canvas.text.split("\n")]
    lines += ["", *("".join(letters[ink] for _, ink in row) for row in canvas.rows), ""]
    for ink, letter in letters.items():
        effects = [effect for effect, on in ink._asdict().items() if on is True]
        lines.append(" ".join([letter, str(ink.fore), "on", str(ink.back), *effects]))
    path, text = _FOLDER / f"{name}.txt", "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
