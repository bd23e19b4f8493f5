"""This module finds the shortest wins that a host's leaderboard lacks, and shares them there."""

from collections.abc import AsyncIterator, Iterable
from datetime import date
from typing import TYPE_CHECKING

from flowertui.model import parse_deal
from flowertui.model.deals import daily_id
from flowertui.model.waste import ShortestWin
from flowertui.results.standings import day_tables
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.result import Limit
from flowertui.solver.verify import cards_out

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard

# The seconds are few enough that plain mode, which waits, gets at least one day's figure each time.
_LIMIT = Limit(states=1_000_000, seconds=4)


async def measure_days(
    board: "Leaderboard", client: SolverClient, days: Iterable[date]
) -> AsyncIterator[date]:
    """Search each table of those days that nobody has searched, and yield its day afterwards."""
    for day in days:
        for table in day_tables(board, day):
            # The board is asked again each time, since other players may be searching too.
            if table.is_proven or board.is_measured(day, table.rules.id):
                continue
            position = parse_deal(daily_id(day)).position
            request = Request(position, table.rules, _LIMIT, Priority.IDLE, shortest=True)
            result = await client.solve(request)
            known, cards = table.shortest.known, cards_out(position)
            shortest = ShortestWin(min(known, result.length or known), result.at_least or cards)
            # A proof may need no states. With neither, the solver never ran.
            if result.states or shortest.at_least > cards or shortest.known == cards:
                board.add_shortest_win(day, table.rules.id, shortest)
                yield day
