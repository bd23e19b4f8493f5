"""Reads a board in Solvitaire's JSON."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate

from flowertui.model.boards.parsed import ParsedBoard
from flowertui.model.errors import InputError, quote
from flowertui.model.notation import card_named

_MAX_DEPTH = 8
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|([][{}])')


def read_json(text: str) -> ParsedBoard:
    document = _load(text)
    if not isinstance(document, dict):
        raise InputError('the JSON must be an object with "tableau piles" and "reserve"')
    parts = {re.sub(r"[\W_]", "", key.lower()): value for key, value in document.items()}
    beds = parts.get("tableaupiles")
    if not isinstance(beds, list) or not all(isinstance(bed, list) for bed in beds):
        raise InputError('the JSON needs "tableau piles": a list of six lists of cards')
    board = ParsedBoard()
    for number, bed in enumerate(beds, 1):
        where = f"in bed {number}"
        board.beds.append([board.card(word, where) for word in _words(bed, where) if word])
    where = "in the reserve"
    for word in _words(parts.get("reserve"), where):
        board.slots.append(board.card(word, where) if word else None)
    for word in filter(None, _words(parts.get("foundations"), "in the foundations")):
        card = card_named(word)
        if card is None:
            raise InputError(f"{quote(word)} in the foundations is not a card")
        board.heights[card.suit] = max(card.rank, board.heights.get(card.suit, 0))
    return board


def _load(text: str) -> object:
    # Mend trailing commas and curly quotes. No character moves, so an error's column stays true.
    text = re.sub(r",(?=\s*[]}])", " ", re.sub("[“”]", '"', text))
    brackets = filter(None, _STRING_OR_BRACKET.findall(text))
    if max(accumulate(1 if b in "[{" else -1 for b in brackets), default=0) > _MAX_DEPTH:
        raise InputError("the JSON is nested too deeply to be a board")
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InputError(f"the JSON ends early, at {where}") from None
        raise InputError(f"the JSON is malformed at {where}: {error.msg}") from None


def _words(value: object, where: str) -> Iterator[str]:
    """Yield the strings of a flat or once-nested list, with an empty one for each empty place."""
    for item in value if isinstance(value, list) else [value]:
        for word in (item or [""]) if isinstance(item, list) else [item]:
            if not isinstance(word, str | None):
                raise InputError(f"something {where} is not a card")
            yield (word or "").strip()
