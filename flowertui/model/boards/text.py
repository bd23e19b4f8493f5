"""Reads a board in text: ours, Freecell Solver's, plain mode's, Solvitaire's, or typed by hand."""

import re
from enum import Enum, auto
from typing import NamedTuple

from flowertui.model.boards.columns import Heading, Row, parse_heading, read_columns
from flowertui.model.boards.parsed import ParsedBoard
from flowertui.model.boards.tokens import (
    BOARD_RANKS,
    WORD,
    abbreviate_cards,
    board_card,
    clean,
    is_gap,
)
from flowertui.model.cards import Suit
from flowertui.model.errors import InputError, quote
from flowertui.model.notation import SUITS, canonical
from flowertui.model.rules import MASTER

_SECTIONS = r"(?P<home>foundations?|founds?)|(?P<bouquet>free ?cells?|fc|bouquet|reserve)"
_LABEL = re.compile(
    rf"""[\s"']*(?:(?:{_SECTIONS})\s*:"""
    r"|(?P<noun>bed\s*)?(?P<number>\d{1,2})\s*(?:[:.)]|(?=\s)|$)|:)",
    re.IGNORECASE,
)
# A remark may well begin like these, so they count only if nothing but cards follows.
_LOOSE_LABEL = re.compile(
    rf"""[\s"'|]*(?:{_SECTIONS}|(?P<noun>(?:bed|pile|column|stack)\s*)?[\[(]?(?P<number>[1-6])[\])]?)"""
    r"""(?::|(?=[\s,;|"]))""",
    re.IGNORECASE,
)
_BANNER = re.compile(
    r"\s*--- (?:(?P<home>Foundations)|(?P<bouquet>Reserve)|Tableau Piles) -{5,}\s*"
)
_FOUR_WIDE_CELLS = re.compile(r"Freecells:((?:  (?:\w\w|  ))*)")
_FACE_DOWN = re.compile(r"\?\?|face down")
_HEIGHTS = BOARD_RANKS | {"0": 0}


class _Section(Enum):
    HOME = auto()
    BOUQUET = auto()
    GARDEN = auto()


class _GardenLine(NamedTuple):
    """A line of the garden, which is either a bed or a row across the columns."""

    row: Row
    words: list[str]
    label: re.Match[str] | None


def read_text_board(text: str) -> ParsedBoard:
    reader = _Reader(is_masters=MASTER.name in text)
    for number, line in enumerate(text.split("\n"), 1):
        reader.read(clean(line), f"on line {number}")
    return reader.finish()


class _Reader:
    """A parser that is given the lines one by one, and decides at the end how the beds lie."""

    def __init__(self, *, is_masters: bool) -> None:
        self._board = ParsedBoard()
        self._is_masters = is_masters
        self._section = _Section.GARDEN  # where a line with no label belongs
        self._heading: Heading | None = None
        self._garden: list[_GardenLine] = []

    def read(self, line: str, where: str) -> None:
        banner = _BANNER.fullmatch(line)
        if banner and banner.lastgroup:
            self._section = _Section[banner.lastgroup.upper()]
        elif heading := Heading() if banner else parse_heading(line):
            self._begin_columns(heading, where)
        else:
            self._read_cards(line.partition("#")[0], where)

    def finish(self) -> ParsedBoard:
        board, heading, garden = self._board, self._heading, self._garden
        if heading and garden and not _are_beds(garden, heading):
            read_columns(board, heading, [line.row for line in garden])
            return board
        for row, words, _ in garden:
            board.beds.append([board.card(word, row.where) for word in words if not is_gap(word)])
        numbers = [int(label["number"]) for *_, label in garden if label and label["number"]]
        if len(set(numbers)) == len(garden):
            board.beds = [bed for _, bed in sorted(zip(numbers, board.beds, strict=False))]
        return board

    def _begin_columns(self, heading: Heading, where: str) -> None:
        if self._garden and not self._heading and not any(line.label for line in self._garden):
            raise InputError(
                f"the beds' numbers {where} come after cards; put them above the columns"
            )
        if not self._garden:
            self._heading = heading
        self._section = _Section.GARDEN

    def _read_cards(self, line: str, where: str) -> None:
        label = _LABEL.match(line) or _loose_label(line)
        rest = line[label.end() :] if label else line
        if label and label[0].endswith(":"):
            if _FACE_DOWN.search(rest):
                raise InputError(f"cards {where} are face down; show the table after 'laughing on'")
            rest = abbreviate_cards(rest)
        words = WORD.findall(rest)
        is_table = bool(self._heading) or self._section is not _Section.GARDEN
        if label and (label["home"] or label["bouquet"]):
            section = _Section.HOME if label["home"] else _Section.BOUQUET
            # What follows the columns and a label is more of that part, not one more row.
            is_row = self._heading and self._garden and not self._garden[-1].label
            self._section = section if is_row else _Section.GARDEN
        elif not _holds_cards(words, label[0] if label else "", is_table=is_table):
            return
        else:
            section = _Section.GARDEN if label else self._section
        if section is _Section.HOME:
            self._read_foundations(words, where)
        elif section is _Section.BOUQUET:
            self._read_bouquet(line, words, where)
        else:
            self._garden.append(_GardenLine(Row(_blank_label(line, label), where), words, label))

    def _read_bouquet(self, line: str, words: list[str], where: str) -> None:
        if cells := _FOUR_WIDE_CELLS.fullmatch(line.rstrip()):
            words = [cell.strip() or "-" for cell in re.findall("....", cells[1])]
        self._board.slots += [None if is_gap(w) else self._board.card(w, where) for w in words]

    def _read_foundations(self, words: list[str], where: str) -> None:
        for word in words:
            if is_gap(word) or word.upper() in Suit.__members__:
                continue
            if top := board_card(word):
                suit, height = top.suit, top.rank
                self._board.has_unordered_foundations = self._is_masters
            else:
                suit, height = _height(word, where)
            if self._board.heights.setdefault(suit, height) != height:
                raise InputError(f"the foundation of {suit.name.lower()} is given twice {where}")


def _loose_label(line: str) -> re.Match[str] | None:
    label = _LOOSE_LABEL.match(line)
    if not label:
        return None
    words = [word for word in WORD.findall(line, label.end()) if not is_gap(word)]
    are_cards = all(board_card(word) or (label["home"] and word[1:2] == "-") for word in words)
    return label if words and are_cards else None


def _height(word: str, where: str) -> tuple[Suit, int]:
    letter, _, rank = canonical(word).partition("-")
    if letter not in SUITS or rank not in _HEIGHTS:
        raise InputError(f"{quote(word)} {where} is not a foundation; write H-5 or H-0")
    return SUITS[letter], _HEIGHTS[rank]


def _holds_cards(words: list[str], label: str, *, is_table: bool) -> bool:
    """Tell a line of cards, perhaps with a typing slip in it, from a title or a remark."""
    if label.endswith(":"):
        return True
    filled = [word for word in words if not is_gap(word)]
    cards = [word for word in filled if board_card(word)]
    if len(cards) < len(filled):  # in a remark, 1h and 12s are times
        cards = [word for word in cards if not re.fullmatch(r"1[1-3]?[hsd]", word)]
    return bool(cards) and 2 * len(cards) >= len(filled if is_table else words)


def _blank_label(line: str, label: re.Match[str] | None) -> str:
    """Replace a line's label with spaces, so that its cards stay in their columns."""
    return " " * label.end() + line[label.end() :] if label else line


def _are_beds(garden: list[_GardenLine], heading: Heading) -> bool:
    """Return whether the lines under a heading are beds, whose cards it merely numbers."""
    labels = [line.label for line in garden if line.label]
    if not labels:
        return False
    if any(label["noun"] or not label["number"] for label in labels):
        return True
    if heading.names_beds:
        return False
    if all(label[0].endswith(":") for label in labels) or not heading.spans:
        return True
    raise InputError(
        "both the rows and the columns are numbered; write 'Bed' before the numbers of the beds"
    )
