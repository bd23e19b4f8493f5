"""Which commands have a row in the menu, and the search that finds any command."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from flowertui.session.commands import COMMANDS, Command


class Group(NamedTuple):
    """A group is a row of the menu that opens a list of commands."""

    title: str
    summary: str
    commands: tuple[str, ...]


MENU: tuple[str | Group, ...] = (
    "game",
    "calendar",
    "hint",
    "undo",
    Group(
        "Play",
        "restart, find, recent",
        ("restart", "redo", "collect", "sweep", "find", "pause", "rules", "recent"),
    ),
    Group("Dealer", "review, rescue, demo", ("review", "nudge", "plan", "rescue", "demo", "grade")),
    Group("Learn", "lessons, puzzles", ("learn", "puzzle", "practice")),
    "stats",
    "send",
    "settings",
    "help",
    "quit",
)

# These say nothing about which command is meant, unless they are all that has been typed.
_FILLERS = {"a", "an", "the", "my", "me", "i", "it", "is", "this", "to", "of", "for", "do", "how"}
_FILLERS |= {"change", "set", "show", "turn", "make", "on", "off", "enable", "disable"}
_US_SPELLINGS = {
    "colour": "color",
    "practise": "practice",
    "analyse": "analyze",
    "customise": "customize",
}
_LIKENESS_OF_A_TYPO = 0.8


def search(text: str) -> list[Command]:
    """The commands that have the most of the words in `text`, best first.

    A word may be unfinished. If nothing is found, the words are taken for typing mistakes.
    """
    sought = _words(text)
    return _ranked(sought) or _ranked([_corrected(word) for word in sought])


def _ranked(sought: list[str]) -> list[Command]:
    telling = _without_fillers(sought)
    counts = {
        name: _count_found(telling, [word for phrase in phrases for word in phrase])
        for name, phrases in _phrases().items()
    }
    most = max(counts.values())
    found = [name for name, count in counts.items() if count == most > 0]
    found.sort(key=lambda name: _distance(sought, _phrases()[name]))
    return [COMMANDS[name] for name in found]


def _distance(sought: list[str], phrases: list[list[str]]) -> tuple[int, ...]:
    """How far a command's nearest phrase is from what was typed. Earlier phrases weigh more."""
    telling = _without_fillers(sought)
    return min(
        (
            sorted(sought) != sorted(phrase),
            -_count_found(telling, phrase),
            len(_without_fillers(phrase)) > len(telling),
            number,
        )
        for number, phrase in enumerate(phrases)
    )


def _count_found(sought: list[str], words: list[str]) -> int:
    """How many of the sought words start one of `words`, or are its plural."""
    return sum(any(f"{word}s".startswith(start) for word in words) for start in sought)


def _without_fillers(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLERS] or words


def _corrected(word: str) -> str:
    known = {each for phrases in _phrases().values() for phrase in phrases for each in phrase}
    return next(iter(get_close_matches(word, known, 1, _LIKENESS_OF_A_TYPO)), word)


@cache
def _phrases() -> dict[str, list[list[str]]]:
    """Each command's name, title and search words, in British and then in US spelling."""
    phrases = {}
    for name, command in COMMANDS.items():
        british = [name, command.title, *command.words.split(",")]
        phrases[name] = [_words(text) for each in british for text in (each, _in_us_spelling(each))]
    del phrases["menu"]  # whoever is searching has it open
    return phrases


def _in_us_spelling(text: str) -> str:
    text = text.lower()
    for british, american in _US_SPELLINGS.items():
        text = text.replace(british, american)
    return text


def _words(text: str) -> list[str]:
    return re.findall(
        r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    )
