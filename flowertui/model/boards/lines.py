"""Tells what one line of a board is: a label, cards, both, or a remark."""

import re
from enum import Enum, auto
from typing import NamedTuple

from flowertui.model.boards.tokens import WORD, abbreviate_cards, is_gap
from flowertui.model.errors import InputError
from flowertui.model.notation import card_named

_SECTIONS = (
    r"(?:the\s+)?(?:(?P<home>foundations?|founds?)|(?P<bouquet>free ?cells?|fc|bouquet|reserve))"
    r"(?:\s+cards)?(?:\s*\(\d+(?: cards)?\))?"
)
_BED_NOUN = r"(?:bed|pile|column|stack)"
_LABEL = re.compile(
    rf"""[\s"']*(?:(?:{_SECTIONS})\s*:"""
    r"|(?P<noun>bed\s*)?(?P<number>\d{1,2})\s*(?:[:.)]|(?=\s)|$)|:)",
    re.IGNORECASE,
)
# A remark may well begin like these, so they count only if nothing but cards follows.
_LOOSE_LABEL = re.compile(
    rf"""[\s"'|,;]*(?:{_SECTIONS}|(?P<noun>{_BED_NOUN}\s*)?[\[(]?(?P<number>[1-6])[\])]?)"""
    r"""(?::|(?=[\s,;|"]|$))""",
    re.IGNORECASE,
)
_LONE_LABEL = re.compile(
    rf"\W*+(?:{_SECTIONS}|(?:the\s+)?(?P<garden>garden|beds|tableau(?: piles)?|piles|columns))\W*",
    re.IGNORECASE,
)
_FACE_DOWN = re.compile(r"\?\?|face down")


class Section(Enum):
    """One of the three parts of a board."""

    HOME = auto()
    BOUQUET = auto()
    GARDEN = auto()


class Line(NamedTuple):
    """A line of cards, or a label that may have none after it."""

    text: str
    where: str  # for a message: "on line 7"
    words: list[str]  # those after the label
    section: Section | None = None  # None if it has no label
    label: str = ""
    bed_number: int | None = None
    names_a_bed: bool = False  # as `Bed 1` does; a bare number could also count the rows

    @property
    def without_label(self) -> str:
        """The text with spaces in place of its label, so that the cards stay in their columns."""
        return " " * len(self.label) + self.text[len(self.label) :]


def section_named(text: str) -> Section | None:
    """Return the section whose name is all that `text` says, as in `## Bouquet` or `Beds:,,,`."""
    name = _LONE_LABEL.fullmatch(text)
    return Section[name.lastgroup.upper()] if name and name.lastgroup else None


def parse_line(text: str, where: str, *, is_table: bool) -> Line | None:
    """Return the line, or None if it is blank or a remark. In a table, gaps count as cards do."""
    label = _LABEL.match(text) or _loose_label(text)
    if not label:
        words = WORD.findall(text)
        return Line(text, where, words) if _holds_cards(words, is_table=is_table) else None
    rest, has_colon = text[label.end() :], label[0].endswith(":")
    if has_colon:
        if _FACE_DOWN.search(rest):
            raise InputError(f"cards {where} are face down; show the table after 'laughing on'")
        rest = abbreviate_cards(rest)
    words = WORD.findall(rest)
    if label["home"] or label["bouquet"]:
        section = Section.HOME if label["home"] else Section.BOUQUET
        return Line(text, where, words, section, label[0])
    # A number alone is a title, unless it stands in a spreadsheet's cell or before a gap.
    is_empty_bed = all(map(is_gap, words)) and bool(label["noun"] or rest.strip())
    if not (has_colon or is_empty_bed or _holds_cards(words, is_table=is_table)):
        return None
    number = int(label["number"]) if label["number"] else None
    return Line(text, where, words, Section.GARDEN, label[0], number, bool(label["noun"]))


def _loose_label(text: str) -> re.Match[str] | None:
    label = _LOOSE_LABEL.match(text)
    if not label:
        return None
    words = [word for word in WORD.findall(text, label.end()) if not is_gap(word)]
    are_cards = all(card_named(word) or (label["home"] and word[1:2] == "-") for word in words)
    return label if are_cards else None


def _holds_cards(words: list[str], *, is_table: bool) -> bool:
    """Tell a line of cards, perhaps with a typing slip in it, from a title or a remark."""
    filled = [word for word in words if not is_gap(word)]
    cards = [word for word in filled if card_named(word)]
    if len(cards) < len(filled):  # in a remark, 1h and 12s are times
        cards = [word for word in cards if not re.fullmatch(r"1[1-3]?[hsd]", word)]
    return bool(cards) and 2 * len(cards) >= len(filled if is_table else words)
