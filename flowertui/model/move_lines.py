"""Finds the moves in a typed line, which may be a numbered list or a sentence of the game's own.

A line is an optional caption that ends in a colon, then moves, then an optional remark:

    Plan to free the A♦: (1) 9♥ to bed 1, (2) 10♦ to the bouquet, and 3 more moves
"""

import re
from typing import NamedTuple

from flowertui.model.errors import InputError
from flowertui.model.moves import Move, Target
from flowertui.model.notation import (
    CARD_PATTERN,
    MOVE_PATTERN,
    RANK_NAMES,
    TARGET_PATTERN,
    canonical,
    matched_card,
    matched_move,
    not_a_move,
)

# What may stand before a move: punctuation, a joining word, the review's tick or cross in ASCII,
# a step's number such as `3.` or `3/68`, and a verb.
_LEAD = (
    r"\W*(?:AND )?(?:THEN )?(?:(?:[VX] *|MOVE |STEP )?\d+(?:/\d+)?\W+)??"
    r"(?:(?:MOVE|PLAY|PUT|SEND) )?"
)
_MORE = r"(?: AND (?P<more_home>\d{1,2}) MORE HOME| \+(?P<more_moves>\d{1,3})\b)?"
_NEXT_MOVE = re.compile(_LEAD + MOVE_PATTERN + _MORE)
_NEXT_CARD = re.compile(rf"{_LEAD}{CARD_PATTERN}(?![A-Z])")
_ANOTHER_TARGET = re.compile(rf"(?:,| OR) {TARGET_PATTERN}(?:,| OR |\W*$)")
_REMARK = re.compile(r": .*|[,.;] (?P<first_word>[A-Z]+) .*")
_PART_OF_A_MOVE = re.compile(rf"(?:\bTO |\w[-→>]){TARGET_PATTERN}")


class TypedMove(NamedTuple):
    """A move as it was typed. `more_home` counts the cards said to go home in the same step."""

    move: Move
    more_home: int = 0


def moves_in(line: str) -> list[TypedMove]:
    """Return the moves in `line`, or none if it is not meant as moves.

    Raises InputError if any is mistyped, so that a line is never played with a move left out.
    """
    text = canonical(line.partition("#")[0])
    if not _NEXT_CARD.match(text) and not _NEXT_MOVE.match(text):
        caption, _, text = text.partition(":")
        if _PART_OF_A_MOVE.search(caption) or not _NEXT_MOVE.match(text):
            return []
    matches: list[re.Match[str]] = []
    end = 0
    while match := _NEXT_MOVE.match(text, end):
        matches.append(match)
        end = match.end()
    if not matches:
        raise not_a_move(line)
    _check_ending(matches[-1], text[end:])
    return list(map(_typed_move, matches))


def _check_ending(last: re.Match[str], ending: str) -> None:
    """Raise InputError unless what follows the last move is punctuation or a remark on it."""
    if _ANOTHER_TARGET.match(ending):
        move = matched_move(last)
        raise InputError(f"Choose one place for the {matched_card(last).label}, as in {move}")
    if re.search(r"\w", ending) and not (last["in_words"] and _is_remark(ending)):
        raise not_a_move(ending.lstrip(" ,;."))


def _is_remark(ending: str) -> bool:
    """Tell a remark, such as a hint's reason, from one more move that has a slip in it."""
    remark = _REMARK.fullmatch(ending)
    if not remark:
        return False
    if not remark["first_word"]:
        return True
    begins_a_card = remark["first_word"] in RANK_NAMES or _NEXT_CARD.match(ending)
    return not begins_a_card and not _PART_OF_A_MOVE.search(ending)


def _typed_move(match: re.Match[str]) -> TypedMove:
    move = matched_move(match)
    # The review's `+2` also counts the moves of a run, which never starts by going home.
    more = match["more_home"] or (move.to is Target.FOUNDATION and match["more_moves"])
    return TypedMove(move, int(more or 0))
