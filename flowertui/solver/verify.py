"""These functions work on lines under the model's own rules, without the search kernel.

Every winning line is replayed here before it leaves the solver.
"""

from collections.abc import Iterable
from dataclasses import replace

from flowertui.model import InputError, Move, Position, Rules, Target
from flowertui.model.moves import Area
from flowertui.solver.request import Request
from flowertui.solver.result import Result, Verdict


def checked(request: Request, result: Result) -> Result:
    """`result` with its length, and with its line fitted to autoplay if the request asks for that.

    Raises AssertionError if the line does not win or the guess is illegal, which is a bug.
    """
    position, rules = request.position, request.rules
    if result.guess and not rules.allows(position, result.guess):
        raise AssertionError(f"the solver guessed {result.guess}, which is not legal")
    if result.verdict is not Verdict.WINNABLE:
        return result
    if not wins(position, rules, result.moves):
        raise AssertionError("the solver found a line that does not win")
    moves, length = result.moves, len(result.moves)
    if request.autoplay:
        steps = _autoplay_steps(position, rules, moves)
        moves, length = tuple(step[0] for step in steps), sum(map(len, steps))
    at_least = result.at_least or cards_out(position)
    if at_least > length:
        raise AssertionError(f"the solver ruled out a win in {length} moves, and then found one")
    return replace(result, moves=moves, length=length, at_least=at_least)


def cards_out(position: Position) -> int:
    """The number of cards that are not home. Each needs a move."""
    return len(position.bouquet) + sum(map(len, position.beds))


def with_known_line(request: Request, result: Result) -> Result:
    """`result`, or in place of an unknown verdict the request's known line, if that wins."""
    line = tuple(request.known_line)
    if result.verdict is Verdict.UNKNOWN and line and wins(request.position, request.rules, line):
        return replace(result, verdict=Verdict.WINNABLE, moves=line, reason=None, guess=None)
    return result


def or_known_line(request: Request, result: Result) -> Result:
    """As `with_known_line`, for a result that is otherwise ready for whoever asked."""
    win = with_known_line(request, result)
    return result if win is result else checked(request, win)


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
    """The moves of a winning `line` that the player must make when safe autoplay is on."""
    return tuple(step[0] for step in _autoplay_steps(position, rules, line))


def with_safe_cards_first(
    position: Position, rules: Rules, line: Iterable[Move]
) -> tuple[Move, ...]:
    """A win no longer than `line` that begins with the position's `safe_moves`."""
    return tuple(move for step in _autoplay_steps(position, rules, line) for move in step)


def _autoplay_steps(
    position: Position, rules: Rules, line: Iterable[Move]
) -> list[tuple[Move, ...]]:
    """Each of the player's moves in a winning `line`, followed by those that autoplay adds.

    Autoplay may send a card home sooner than the line does. Every later move of that card is then
    dropped. The card was safe, so no other move needs it.
    """
    steps = []
    # Autoplay only ever follows a move, so safe cards that are waiting need one to set them off.
    for move in (*rules.safe_moves(position)[:1], *line):
        if position.find(move.card).area is Area.FOUNDATION and (
            move.to is Target.FOUNDATION or rules.is_safe(position, move.card)
        ):
            continue
        steps.append((move, *rules.automatic_moves(position, move)))
        position = rules.play(position, steps[-1])
    assert position.is_won
    return steps
