"""Reads a board in text: ours, Freecell Solver's, plain mode's, Solvitaire's, or typed by hand."""

import re

from flowertui.model.boards.columns import (
    Heading,
    Row,
    parse_heading,
    read_columns,
    resembles_heading,
)
from flowertui.model.boards.lines import Line, Section, parse_line, section_named
from flowertui.model.boards.parsed import ParsedBoard
from flowertui.model.boards.sheet import rows_of
from flowertui.model.boards.tokens import WORD, is_gap
from flowertui.model.cards import DECK, Card, Suit
from flowertui.model.errors import InputError, quote
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS
from flowertui.model.notation import RANK_NAMES, SUITS, canonical, card_named
from flowertui.model.rules import MASTER

_SOLVITAIRE_COLUMNS = re.compile(r"\s*--- Tableau Piles -{5,}\s*")
_FOUR_WIDE_CELLS = re.compile(r"Freecells:((?:  (?:\w\w|  ))*)")
_HEIGHTS = RANK_NAMES | {"0": 0}


def read_text_board(text: str) -> ParsedBoard:
    reader = _Reader(is_masters=MASTER.name in text)
    for row in rows_of(text):
        reader.read(row)
    return reader.finish()


class _Reader:
    """A parser that is given the lines one by one, and decides at the end how the beds lie."""

    def __init__(self, *, is_masters: bool) -> None:
        self._board = ParsedBoard()
        self._is_masters = is_masters
        self._heading: Heading | None = None
        self._garden: list[Line] = []
        self._bouquet: list[Line] = []
        # Lines with no label under a bouquet that comes first: more of it, or the first beds.
        self._undecided: list[Line] = []
        self._undecided_label: Line | None = None
        self._after_blanks: set[str] = set()  # where each line is that follows a blank one
        self._label: Line | None = None  # the latest line that has one
        self._last_section: Section | None = None  # of the latest cards, until a lone label
        self._remarks: list[Row] = []  # since the latest cards or label
        self._is_after_blank = False

    def read(self, row: Row) -> None:
        text = row.text.partition("#")[0]
        is_table = bool(self._heading) or self._section is not Section.GARDEN
        if _SOLVITAIRE_COLUMNS.fullmatch(text):
            self._begin_columns(Heading(), row.where)
        elif heading := parse_heading(row.text):
            self._begin_columns(heading, row.where)
        elif section := section_named(row.text):
            self._begin_section(Line("", row.where, [], section))
        elif line := parse_line(text, row.where, is_table=is_table) or self._heights(text, row):
            self._add(line)
        elif all(is_gap(word) or not re.search(r"\w", word) for word in WORD.findall(text)):
            self._is_after_blank = True
            return
        else:
            self._remarks.append(row)
            return
        self._remarks, self._is_after_blank = [], False

    def finish(self) -> ParsedBoard:
        self._settle_undecided()
        self._read_bouquet()
        board, heading, garden = self._board, self._heading, self._garden
        if heading and garden and not _are_beds(garden, heading):
            read_columns(board, heading, [Row(line.without_label, line.where) for line in garden])
            self._check_columns_hold_no_bouquet()
            return board
        numbers = [line.bed_number for line in garden if line.bed_number is not None]
        beds = _beds(garden, board)
        if len(set(numbers)) == len(beds):
            beds = [bed for _, bed in sorted(zip(numbers, beds, strict=False))]
        board.beds += beds
        return board

    # Which section each line is in

    @property
    def _section(self) -> Section:
        return (self._label and self._label.section) or Section.GARDEN

    def _begin_columns(self, heading: Heading, where: str) -> None:
        if self._garden and not self._heading and not any(line.label for line in self._garden):
            raise InputError(
                f"the beds' numbers {where} come after cards; put them above the columns"
            )
        if not self._garden:
            self._heading = heading
        self._begin_section(Line("", where, [], Section.GARDEN))

    def _begin_section(self, label: Line) -> None:
        self._label, self._last_section = label, None
        if label.section is Section.BOUQUET:
            self._bouquet.append(label)

    def _heights(self, text: str, row: Row) -> Line | None:
        """Return a line such as `H-5 C-0`, if it stands under the foundations' label."""
        words = WORD.findall(text)
        is_heights = self._section is Section.HOME and words and all(map(_height, words))
        return Line(text, row.where, words) if is_heights else None

    def _add(self, line: Line) -> None:
        for remark in self._remarks:
            self._check_remark(remark, line)
        if self._is_after_blank:
            self._after_blanks.add(line.where)
        if line.section:
            self._label = line
        elif self._section is Section.HOME and not self._garden and not self._fits_home(line):
            self._label = None
        self._last_section = self._section
        if self._section is Section.HOME:
            self._read_foundations(line)
        elif self._section is Section.GARDEN:
            self._garden.append(line)
        elif line.section or self._garden or self._undecided_are_closed:
            self._bouquet.append(line)
        else:
            self._undecided.append(line)
            self._undecided_label = self._label

    @property
    def _undecided_are_closed(self) -> bool:
        """Whether another label has come since the undecided lines, which must then be the beds."""
        return bool(self._undecided) and self._label is not self._undecided_label

    def _check_remark(self, remark: Row, below: Line) -> None:
        """Refuse a line that was not understood, if it could say what the cards below it are."""
        words = quote(remark.text.strip(' ,;|"'))
        found = f"{words} {remark.where}"
        is_numbered = below.bed_number is not None and not below.label.endswith(":")
        could_be_a_row = not below.section or (is_numbered and not below.names_a_bed)
        is_first = not self._heading and not self._garden
        if is_first and could_be_a_row and resembles_heading(remark.text):
            raise InputError(
                f"{found} is not a heading that can be read;"
                " head the columns Bed 1 to Bed 6, or put # before it"
            )
        if below.section:
            is_among_cards = below.section is self._last_section
        else:
            is_among_cards = bool(self._label or self._garden)
        if is_among_cards:
            raise InputError(
                f"{found} is among the cards, but is neither cards nor a label such as 'Bouquet';"
                " correct it, or put # before it"
            )

    def _fits_home(self, line: Line) -> bool:
        """Return whether a line under the foundations' label gives them, and is not a bed."""
        entries = [word for word in line.words if not is_gap(word)]
        if all(map(_height, entries)):
            return True
        suits = [*self._board.heights, *(card.suit for card in map(card_named, entries) if card)]
        is_under_label = self._label and not self._label.words and not self._is_after_blank
        return bool(is_under_label) and len(suits) == len(set(suits))

    def _settle_undecided(self) -> None:
        """Give the beds as many of the undecided lines as they lack, and the bouquet the rest."""
        lines = self._undecided
        if not lines:
            return
        labels = [line for line in self._garden if line.section]
        if self._heading:
            split = len(lines) if self._garden else 0
        elif labels and all(line.bed_number is not None for line in labels):
            split = len(lines)
        else:
            split = self._end_of_bouquet(len(lines) + len(self._garden) - BED_COUNT)
        self._bouquet += lines[:split]
        self._garden[:0] = lines[split:]

    def _end_of_bouquet(self, spare: int) -> int:
        """Return how many undecided lines are the bouquet's, given how many the beds can spare."""
        lines = self._undecided
        if spare >= len(lines):
            return len(lines)
        held = sum(len(line.words) for line in self._bouquet)
        breaks = [n for n, line in enumerate(lines) if n and line.where in self._after_blanks]
        if len(breaks) == 1 and (not held or breaks == [spare]):
            return breaks[0]
        if spare <= 0 or held >= BOUQUET_SLOTS:
            return 0
        if held + sum(len(line.words) for line in lines[:spare]) != BOUQUET_SLOTS:
            raise InputError(
                f"it is not clear whether the cards {lines[0].where} are the bouquet's or a bed;"
                " put a colon before each bed"
            )
        return spare

    def _check_columns_hold_no_bouquet(self) -> None:
        """Refuse columns that seem to run on into a bouquet that has no label."""
        if self._bouquet:
            return
        breaks = [line.where in self._after_blanks for line in self._garden[1:]]
        if sum(map(len, self._board.beds)) == len(DECK) or (any(breaks) and not all(breaks)):
            raise InputError(
                "no line is labelled as the bouquet; write Bouquet: before its cards,"
                " or by itself if it is empty"
            )

    # The cards

    def _read_bouquet(self) -> None:
        slots = self._board.slots
        for line in self._bouquet:
            words = line.words
            if cells := _FOUR_WIDE_CELLS.fullmatch(line.text.rstrip()):
                words = [cell.strip() or "-" for cell in re.findall("....", cells[1])]
            if not line.section and len(slots) >= BOUQUET_SLOTS:
                raise InputError(
                    f"the cards {line.where} follow a full bouquet;"
                    " put a colon before a bed, or Bouquet: before more of the bouquet"
                )
            slots += [None if is_gap(w) else self._board.card(w, line.where) for w in words]

    def _read_foundations(self, line: Line) -> None:
        for word in line.words:
            if is_gap(word) or word.upper() in Suit.__members__:
                continue
            if top := card_named(word):
                suit, height = top.suit, top.rank
                self._board.has_unordered_foundations = self._is_masters
            elif found := _height(word):
                suit, height = found
            else:
                raise InputError(
                    f"{quote(word)} {line.where} is not a foundation; write H-5 or H-0"
                )
            if self._board.heights.setdefault(suit, height) != height:
                raise InputError(
                    f"the foundation of {suit.name.lower()} is given twice {line.where}"
                )


def _height(word: str) -> tuple[Suit, int] | None:
    """Return the suit and the height that a word such as `H-5` gives, or None."""
    letter, _, rank = canonical(word).partition("-")
    return (SUITS[letter], _HEIGHTS[rank]) if letter in SUITS and rank in _HEIGHTS else None


def _beds(garden: list[Line], board: ParsedBoard) -> list[list[Card]]:
    """Return a bed for each line. The cards of one such as `Bed 1` may stand below its label."""
    beds: list[list[Card]] = []
    is_below_label = False
    for line in garden:
        cards = [board.card(word, line.where) for word in line.words if not is_gap(word)]
        if is_below_label and not line.section:
            beds[-1] += cards
        else:
            beds.append(cards)
            is_below_label = line.names_a_bed and not line.words
    return beds


def _are_beds(garden: list[Line], heading: Heading) -> bool:
    """Return whether the lines under a heading are beds, whose cards it merely numbers."""
    labelled = [line for line in garden if line.label]
    if not labelled:
        return False
    if any(line.names_a_bed or line.bed_number is None for line in labelled):
        return True
    if heading.names_beds:
        return False
    if all(line.label.endswith(":") for line in labelled) or not heading.spans:
        return True
    raise InputError(
        "both the rows and the columns are numbered; write 'Bed' before the numbers of the beds"
    )
