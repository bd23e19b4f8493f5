"""This solver client runs the real search in the test's process, bounded by states alone."""

import asyncio
from dataclasses import replace

from flowertui.solver import Limit
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.request import Priority, Question


class InlineSolver:
    """A SolverClient that records its requests. While `gate` is clear, it holds its answers."""

    def __init__(self, states=100_000):
        self.states, self.requests = states, []
        self.gate = asyncio.Event()
        self.gate.set()

    @property
    def searches(self):
        """How many searches for a win there were, apart from the idle one that follows a win."""
        awaited = [request for request in self.requests if request.priority is not Priority.IDLE]
        return [request.question for request in awaited].count(Question.VERDICT)

    async def solve(self, request):
        self.requests.append(request)
        await self.gate.wait()
        return self.answer(request)

    def answer(self, request):
        limit = Limit(states=min(self.states, request.limit.states or self.states))
        # The default effort on a line can take the interpreter seconds.
        config = SolverConfig(beam=100 if request.rules.allows_bridges else 11)
        known_line = request.known_line if request.shortest else ()
        return answer(replace(request, limit=limit, known_line=known_line), config)

    async def close(self):
        pass
