"""A solver process: answers the requests on its standard input, the most urgent first."""

import os
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import IO

from flowertui.model import InputError
from flowertui.solver.process import wire
from flowertui.solver.request import Priority, Request
from flowertui.solver.result import Result, Verdict
from flowertui.solver.search.plan import Plan
from flowertui.solver.search.turns import Interrupted
from flowertui.solver.solving import Solver
from flowertui.solver.tuning.options import read_plan

_Answerer = Callable[[Request, Callable[[], bool]], Result]


class _Inbox:
    """The requests still unanswered. A thread keeps it up to date while a search runs."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._requests: dict[int, Request] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._listen, args=(pipe,), daemon=True).start()

    def most_urgent(self) -> tuple[int, Request]:
        with self._changed:
            self._changed.wait_for(lambda: self._requests)
            return max(self._requests.items(), key=lambda item: item[1].priority)

    def is_overtaken(self, ticket: int) -> bool:
        with self._changed:
            return ticket not in self._requests or self.most_urgent()[0] != ticket

    def put(self, ticket: int, request: Request | None) -> None:
        with self._changed:
            if request:
                self._requests[ticket] = request
                self._changed.notify()
            else:
                self._requests.pop(ticket, None)

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            while True:
                self.put(*wire.receive(pipe))
        finally:
            os._exit(0)  # the parent has gone, so nobody wants the search under way


def main() -> None:
    answer = _answerer(wire.receive(sys.stdin.buffer))
    inbox = _Inbox(sys.stdin.buffer)
    while True:
        ticket, request = inbox.most_urgent()
        try:
            result = answer(request, partial(inbox.is_overtaken, ticket))
        except Interrupted:
            continue  # unless it was withdrawn, its turn comes again
        inbox.put(ticket, None)
        sys.stdout.buffer.write(wire.encode((ticket, result)))
        sys.stdout.buffer.flush()


def _answerer(setup: Plan | tuple[tuple[str, ...], os.PathLike[str] | None]) -> _Answerer:
    """A pool sends a finished plan; the game sends the player's arguments and presets folder."""
    if isinstance(setup, Plan):
        return Solver(setup)._answer
    try:
        plan = read_plan(*setup)
    except InputError as error:
        refusal = Result(verdict=Verdict.UNKNOWN, reason=f"bad solver settings: {error}")
        return lambda request, interrupted: refusal
    solver = Solver(plan)

    def answer(request: Request, interrupted: Callable[[], bool]) -> Result:
        if request.priority is Priority.ASKED:
            request = replace(request, limit=plan.limit(request.limit))
        elif plan.megabytes:
            request = replace(request, limit=replace(request.limit, megabytes=plan.megabytes))
        return solver._answer(request, interrupted)

    return answer
