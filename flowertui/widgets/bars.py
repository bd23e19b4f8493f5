"""The status line above the table, and the footer below it."""

import textwrap
from collections.abc import Sequence

from rich.cells import chop_cells

from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.canvas import Canvas, Row, cells

KeyHelp = tuple[str, str]  # a key, and what it does


def paint_status(canvas: Canvas, look: Look, facts: Sequence[str], flags: Sequence[str]) -> None:
    """`facts` go on the left, the deal first; `flags` go on the right."""
    right = cells(("".join(f"  {flag}" for flag in flags) + " ", look.accent))
    for gap, lead in (("  ·  ", f" {FLOWER} "), ("  ", " "), (" ", "")):
        rest = (span for fact in facts[1:] for span in ((gap, look.faint), (fact, look.text)))
        left = cells((lead, look.accent), (facts[0], look.strong(look.text)), *rest)
        if len(left) + len(right) <= canvas.width:
            break
    _bar(canvas, 0, look, left)
    canvas.paste(canvas.width - len(right), 0, [right])


def paint_keys(canvas: Canvas, y: int, look: Look, keys: Sequence[KeyHelp]) -> None:
    """As many as fit; the last is always among them."""
    *entries, last = (
        cells((f" {key}", look.accent), (f" {does} ", look.text)) for key, does in keys
    )
    row: Row = []
    for entry in entries:
        if len(row) + len(entry) + len(last) <= canvas.width:
            row += entry
    _bar(canvas, y, look, row + last)


def paint_message(canvas: Canvas, y: int, look: Look, message: str) -> None:
    """A long message grows upwards from row `y`."""
    lines = [line for part in message.split("\n") for line in wrap(part, canvas.width - 2)]
    for number, line in enumerate(reversed(lines[: canvas.height // 2])):
        _bar(canvas, y - number, look, cells((f" {line}", look.strong(look.text))))


def wrap(text: str, width: int) -> list[str]:
    lines = textwrap.wrap(text, width, break_on_hyphens=False) or [""]
    # textwrap counts characters, and some take two cells.
    return [part for line in lines for part in chop_cells(line, width) or [""]]


def _bar(canvas: Canvas, y: int, look: Look, row: Row) -> None:
    canvas.fill(canvas.area._replace(y=y, height=1), look.text)
    canvas.paste(0, y, [row])
