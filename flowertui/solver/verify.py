"""These functions work on lines under the model's own rules, without the search kernel.

Every winning line is replayed here before it leaves the solver.
"""

from collections.abc import Iterable
from dataclasses import replace

from flowertui.model import MASTER, InputError, Move, Position, Rules, Target
from flowertui.model.moves import Area
from flowertui.solver.request import Request
from flowertui.solver.result import Result, Verdict

# The win where foundations take cards in any order.
straight_home = MASTER.home_moves


def checked(request: Request, result: Result) -> Result:
    """`result`, with its line fitted to autoplay if the request asks for that.

    Raises AssertionError if the line does not win or the guess is illegal, which is a bug.
    """
    position, rules = request.position, request.rules
    if result.guess and not rules.allows(position, result.guess):
        raise AssertionError(f"the solver guessed {result.guess}, which is not legal")
    if result.verdict is not Verdict.WINNABLE:
        return result
    if not wins(position, rules, result.moves):
        raise AssertionError("the solver found a line that does not win")
    if request.autoplay:
        return replace(result, moves=for_autoplay(position, rules, result.moves))
    return result


def or_known_line(request: Request, result: Result) -> Result:
    """`result`, or in place of an unknown verdict the request's known line, if that wins."""
    line = tuple(request.known_line)
    if result.verdict is Verdict.UNKNOWN and line and wins(request.position, request.rules, line):
        win = replace(result, verdict=Verdict.WINNABLE, moves=line, reason=None, guess=None)
        return checked(request, win)
    return result


def wins(position: Position, rules: Rules, line: Iterable[Move]) -> bool:
    try:
        return rules.play(position, line).is_won
    except InputError:
        return False


def win_without_search(position: Position, rules: Rules) -> tuple[Move, ...]:
    """A winning line under rules that are always winnable.

    Every card that can go home goes. If that is not all of them, any card may lie on any other,
    so the lowest card left is uncovered by moving what covers it to the next bed.
    """
    line = rules.home_moves(position)
    while not (now := rules.play(position, line)).is_won:
        source = now.find(min(card for bed in now.beds for card in bed)).number
        move = Move(now.beds[source][-1], Target((source + 1) % len(now.beds)))
        line += (move, *rules.home_moves(now.after(move)))
    return line


def for_autoplay(position: Position, rules: Rules, line: Iterable[Move]) -> tuple[Move, ...]:
    """The moves of a winning `line` that the player must make when safe autoplay is on.

    Autoplay may send a card home sooner than the line does. Every later move of that card is then
    dropped. The card was safe, so no other move needs it.
    """
    explicit = []
    # Autoplay only ever follows a move, so safe cards that are waiting need one to set them off.
    for move in (*rules.safe_moves(position)[:1], *line):
        if position.find(move.card).area is Area.FOUNDATION and (
            move.to is Target.FOUNDATION or rules.is_safe(position, move.card)
        ):
            continue
        explicit.append(move)
        position = rules.play(position, (move, *rules.automatic_moves(position, move)))
    assert position.is_won
    return tuple(explicit)
