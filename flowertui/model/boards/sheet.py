"""Rewrites a board from a spreadsheet as lines that the text reader knows."""

import csv
import re
from collections.abc import Iterator

from flowertui.model.boards.columns import Row, parse_heading
from flowertui.model.boards.lines import Section, section_named
from flowertui.model.boards.tokens import abbreviate_cards, clean
from flowertui.model.errors import InputError, quote
from flowertui.model.moves import BED_COUNT
from flowertui.model.notation import card_named

_DELIMITERS = "\t,;|"
_SIDE_LABELS = {Section.BOUQUET: "Bouquet:", Section.HOME: "Foundations:"}
# By the number of its cell, what each column beside the beds holds. None is a column of notes.
_Sides = dict[int, Section | None]


def rows_of(text: str) -> list[Row]:
    """Return the cleaned lines, with any column that is not a bed moved to lines of its own."""
    lines = text.split("\n")
    # A spreadsheet gives every row the same number of tabs. Typed tabs only line the cards up.
    tab_counts = {line.count("\t") for line in lines} - {0}
    if len(tab_counts) == 1 and min(tab_counts) >= BED_COUNT - 1:
        lines = [line.replace("\t", ";") for line in lines]
    rows = [Row(line, f"on line {number}") for number, line in enumerate(lines, 1)]
    for index, row in enumerate(rows):
        for delimiter in _DELIMITERS:
            if sides := _side_columns(row.text, delimiter):
                return _cleaned([*rows[:index], *_lift_sides(rows[index:], delimiter, sides)])
    return _cleaned(rows)


def _cleaned(rows: list[Row]) -> list[Row]:
    return [Row(_abbreviate_cells(clean(row.text)), row.where) for row in rows]


def _abbreviate_cells(line: str) -> str:
    """Replace each cell that is a card in words with its notation. Prose is left as it is."""

    def abbreviate(cell: re.Match[str]) -> str:
        short = abbreviate_cards(cell[0])
        return cell[0] if " " in short.strip() else short

    return re.sub(r'[^,;|"]+', abbreviate, line) if re.search("[,;|]", line) else line


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter), [])


def _side_columns(line: str, delimiter: str) -> _Sides:
    """Return the columns that are not beds, or none if `line` is not a heading."""
    if line.count(delimiter) < BED_COUNT:
        return {}
    cells = list(map(clean, _cells(line, delimiter)))
    sides: _Sides = {}
    numbered = 0
    for index, cell in enumerate(cells):
        # A title that is merged over several columns is saved in the first of them.
        section = section_named(cell) if cell.strip() else sides.get(index - 1)
        is_a_word = "".join(cell.split()).isalpha()
        if section in _SIDE_LABELS:
            sides[index] = section
        elif numbered >= BED_COUNT and is_a_word:
            sides[index] = None
        elif cell.strip():
            numbered += 1
    beds = ";".join(cell for index, cell in enumerate(cells) if index not in sides)
    return sides if sides and parse_heading(beds) else {}


def _lift_sides(table: list[Row], delimiter: str, sides: _Sides) -> Iterator[Row]:
    """Yield a table without its side columns, and then those. Its first row is the heading."""
    heading = table[0]
    lifted: list[Row] = []
    has_ended = False
    for row in table:
        cells = _cells(row.text, delimiter)
        first = next((clean(cell) for cell in cells if cell.strip()), "")
        if row is not heading and section_named(first.partition(":")[0]):
            # Another part begins, whose cards may run on under the side columns.
            has_ended = True
            sides = {index: None for index, section in sides.items() if not section}
        kept = []
        for index, cell in enumerate(cells):
            if section := sides.get(index):
                cards = "" if row is heading else cell.strip()
                lifted.append(Row(f"{_SIDE_LABELS[section]} {cards}", row.where))
            elif index not in sides or (has_ended and card_named(cell)):
                kept.append(cell)
            elif card_named(cell):
                title = quote(_cells(heading.text, delimiter)[index])
                raise InputError(
                    f"{quote(cell)} {row.where} is under {title}, which is not a bed or Bouquet"
                )
        yield Row(";".join(kept), row.where)
    yield from lifted
