"""Reads beds that are written side by side, each from its bottom card down the page."""

import re
from itertools import pairwise
from typing import NamedTuple

from flowertui.model.boards.parsed import ParsedBoard
from flowertui.model.boards.tokens import WORD, is_gap
from flowertui.model.cards import Card
from flowertui.model.errors import InputError
from flowertui.model.moves import BED_COUNT

_NOUN = r"(?:(?:flower ?)?bed|pile|column|col|stack|tableau)s?"
_NAME = re.compile(
    rf"[\[(<*#]{{0,4}}(?P<noun>{_NOUN}[ _#-]*|[bcpt])?"
    r"(?P<name>\d|[a-f]|[iv]{1,3})(?!\w)[\])>*:.]*",
    re.IGNORECASE,
)
_CAPTION = re.compile(rf"\W*(?:{_NOUN}|garden|row)\W+", re.IGNORECASE)
_NUMBERINGS = [list("123456"), list("012345"), list("abcdef"), ["i", "ii", "iii", "iv", "v", "vi"]]
_DELIMITERS = "|;,"


class Row(NamedTuple):
    """A line of the file. `where` locates it for a message: "on line 7"."""

    text: str
    where: str


class Heading(NamedTuple):
    """The line above the columns. `spans` is empty if it does not show where they are."""

    text: str = ""
    spans: tuple[tuple[int, int], ...] = ()
    beds: tuple[int, ...] = tuple(range(BED_COUNT))  # which bed each column is
    names_beds: bool = False  # rather than numbers that could also count the cards of a row
    is_from_zero: bool = False  # as a data frame numbers its columns, whatever they hold


def parse_heading(line: str) -> Heading | None:
    """Return the heading in `line`, or None if it is not one.

    A heading is `1 2 3 4 5 6`: bare, in brackets, as `Bed 1`, in cells, or by letters.
    """
    caption = _CAPTION.match(line)
    for start in (0, caption.end()) if caption else (0,):
        found = list(_NAME.finditer(line, start))
        names = [match["name"].lower() for match in found]
        if sorted(names) in _NUMBERINGS and not re.search(r"\w", _NAME.sub("", line[start:])):
            return Heading(
                line,
                tuple(match.span() for match in found),
                tuple(map(sorted(names).index, names)),
                all(match["noun"] for match in found),
                "0" in names,
            )
    return None


def resembles_heading(line: str) -> bool:
    """Return whether `line` has a cell or a digit for each bed, as in `Beet 1, Beet 2, ...`."""
    if re.search(r"card ?1\b", line, re.IGNORECASE):  # these number the cards of beds in rows
        return False
    cells = [cell for cell in re.split(r"[,;|]|\s\s", line) if re.search(r"\w", cell)]
    return max(len(cells), len(re.findall(r"(?<!\d)\d(?!\d)", line))) >= BED_COUNT


def read_columns(board: ParsedBoard, heading: Heading, rows: list[Row]) -> None:
    """Add to `board` the six beds that stand in columns under `heading`."""
    if heading.is_from_zero and not heading.names_beds:
        raise InputError(
            "under the numbers 0 to 5 the beds could be rows or columns;"
            " number columns from 1, or put a colon before each bed"
        )
    beds: list[list[Card]] = [[] for _ in range(BED_COUNT)]
    extents = _extents(heading, rows)
    for depth, row in enumerate(rows):
        for column, word in _assign_columns(row, heading, extents):
            if is_gap(word):
                continue
            bed = beds[heading.beds[column]]
            if len(bed) < depth:
                raise _uneven_error(row, f"{word} hangs under a gap")
            bed.append(board.card(word, row.where))
    board.beds += beds


def _assign_columns(
    row: Row, heading: Heading, extents: list[tuple[int, int]]
) -> list[tuple[int, str]]:
    """Return each word of a row, with the number of its column."""
    words = list(WORD.finditer(row.text))
    if len(words) > BED_COUNT:
        raise InputError(f"there are {len(words)} columns {row.where}, and a garden has six beds")
    delimiter = next((d for d in _DELIMITERS if d in heading.text), None)
    # Six cards need not be one to a bed, if the row has a cell that is not a bed's.
    has_cells = delimiter and row.text.count(delimiter) == heading.text.count(delimiter)
    if len(words) == BED_COUNT and not has_cells:
        return [(column, word[0]) for column, word in enumerate(words)]
    if delimiter:
        columns = _by_cell(row, words, heading, delimiter)
    else:
        columns = _by_alignment(words, extents)
    if len(set(columns)) != len(words):
        raise _uneven_error(row, "it is not clear which beds the cards are in")
    return [(column, word[0]) for column, word in zip(columns, words, strict=True)]


def _by_cell(row: Row, words: list[re.Match[str]], heading: Heading, delimiter: str) -> list[int]:
    cells = [heading.text.count(delimiter, 0, start) for start, _ in heading.spans]
    if row.text.count(delimiter) < cells[-1]:  # the empty cells were left out
        return []
    found = (row.text.count(delimiter, 0, word.start()) for word in words)
    return [cells.index(cell) for cell in found if cell in cells]


def _by_alignment(words: list[re.Match[str]], extents: list[tuple[int, int]]) -> list[int]:
    under = [
        [n for n, (left, right) in enumerate(extents) if word.start() < right and left < word.end()]
        for word in words
    ]
    return [columns[0] for columns in under if len(columns) == 1]


def _extents(heading: Heading, rows: list[Row]) -> list[tuple[int, int]]:
    """Return each column's span over the heading and the full rows, or [] unless they line up."""
    lines = [heading.spans, *([word.span() for word in WORD.finditer(row.text)] for row in rows)]
    full = [line for line in lines if len(line) == BED_COUNT]
    extents = [
        (min(left for left, _ in spans), max(right for _, right in spans))
        for spans in zip(*full, strict=True)
    ]
    # A chat or a web page squeezes every gap to one space, and then a short row slides left.
    samples = [heading.text, *(row.text for row in rows)] if heading.spans else [rows[0].text]
    is_spaced = any("  " in line.rstrip() for line in samples)
    is_aligned = all(left[1] < right[0] for left, right in pairwise(extents))
    return extents if is_spaced and is_aligned else []


def _uneven_error(row: Row, problem: str) -> InputError:
    return InputError(
        f"the columns are uneven, and {row.where} {problem}; write - where a bed has no card"
    )
