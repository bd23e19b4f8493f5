"""This module looks for the line that sends the most cards home, in a deal that cannot be won."""

from flowertui.model import Move, Position, Rules
from flowertui.solver.config import Method, ScanConfig
from flowertui.solver.kernel.packing import PackedPosition, unpack_move
from flowertui.solver.search.budget import SLICE_STATES, Budget
from flowertui.solver.search.stage import Stage

# One more card home outweighs all else, so the best state seen has the most.
_GREEDY = ScanConfig("greedy", Method.BEST_FIRST, weights=(("home", -300),))


def most_home(position: Position, rules: Rules, budget: Budget) -> tuple[Move, ...]:
    """The best line found within `budget`. Another line may send more cards home."""
    stage = Stage.exact(PackedPosition.of(position, rules), budget)
    scan = stage.scan(_GREEDY)
    while scan.win < 0 and stage.store.open and not budget.stop_reason(stage.bytes_needed):
        stage.run(scan, SLICE_STATES)
    line = tuple(map(unpack_move, stage.replay(max(scan.win, scan.best)).moves))
    return line + rules.home_moves(rules.play(position, line))
