"""This module reads the puzzles for Venus and Moon, in which the player must find a best move.

They come from a table that ships with the game, so no change to the solver can alter one. Players
share their IDs, so rows are only ever added. `scripts/make_puzzles.py` adds them.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flowertui.learning.puzzles import level_of
from flowertui.learning.states import Line
from flowertui.model import MOON, VENUS, InputError, Move, Position, Rules, parse_deal, parse_move
from flowertui.model.errors import quote
from flowertui.model.notation import canonical
from flowertui.model.rules import RULE_SETS

PUZZLE_RULES = (VENUS, MOON)
TABLE_FILE = Path(__file__).with_name("best_move_puzzles.tsv")
_ID = re.compile(
    rf"[# ]*(?P<rules>{'|'.join(rules.id for rules in PUZZLE_RULES)})[-_# ]*(?P<number>.*)"
)
_NUMBER = re.compile(r"[0-9]{1,18}|[0-9]{1,3}([,._'’ ])[0-9]{3}")


@dataclass(frozen=True, slots=True)
class BestMovePuzzle:
    """A position from a real deal in which few moves are best, and the obvious one is not."""

    id: str  # such as "venus-617"
    level: int
    position: Position
    rules: Rules
    origin: str  # such as "Cut from deal 617"
    obvious: Move  # what a hasty player would do
    best: Line  # every move that wastes nothing; the first empty bed stands for them all
    moves_to_win: int  # the length of the shortest win


def best_move_puzzle(rules: Rules, number: int) -> BestMovePuzzle:
    """Return the puzzle with this number. Raises InputError if there is none."""
    if not 1 <= number <= last_number(rules):
        raise _no_such_puzzle(rules, f"{rules.id}-{number}")
    puzzle_id = f"{rules.id}-{number}"
    deal, opening, obvious, best, moves_to_win = _rows(rules)[puzzle_id]
    return BestMovePuzzle(
        id=puzzle_id,
        level=level_of(number),
        position=rules.play(parse_deal(deal).position, map(parse_move, opening.split())),
        rules=rules,
        origin=f"Cut from deal {deal}",
        obvious=parse_move(obvious),
        best=tuple(map(parse_move, best.split())),
        moves_to_win=int(moves_to_win),
    )


def last_number(rules: Rules) -> int:
    """Return the highest number that has a puzzle under `rules`, or 0 if they have none."""
    return len(_rows(rules))


def parse_best_move_id(text: str) -> tuple[Rules, int] | None:
    """Read an ID such as `venus-617` or `Moon #12`. Return None if it names neither rule set.

    Raises InputError if it names one, but none of its puzzles.
    """
    match = _ID.fullmatch(canonical(text).lower())
    if not match:
        return None
    rules = RULE_SETS[match["rules"]]
    if _NUMBER.fullmatch(match["number"]):
        number = int(re.sub(r"\D", "", match["number"]))
        if 1 <= number <= last_number(rules):
            return rules, number
    raise _no_such_puzzle(rules, text.strip())


def _no_such_puzzle(rules: Rules, text: str) -> InputError:
    if last := last_number(rules):
        return InputError(f"{quote(text)} is not a puzzle; give {rules.id}-1 to {rules.id}-{last}")
    return InputError(f"there are no best-move puzzles under {rules.short_name} rules")


@cache
def _rows(rules: Rules) -> dict[str, list[str]]:
    """Return the table's cells for a rule set, by puzzle ID."""
    rows = (line.split("\t") for line in TABLE_FILE.read_text("ascii").splitlines())
    return {name: cells for name, *cells in rows if name.startswith(f"{rules.id}-")}
