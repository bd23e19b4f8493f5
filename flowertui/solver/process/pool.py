"""Hard threads: worker processes that share out many positions, or race on one."""

import selectors
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from flowertui.solver.lines import or_known_line
from flowertui.solver.process import wire
from flowertui.solver.request import Request
from flowertui.solver.result import Result, Verdict
from flowertui.solver.search.plan import Plan
from flowertui.solver.search.turns import Interrupted

_POLL_SECONDS = 0.02
# Results wait for those before them. This bounds how many can pile up behind one hard deal.
_MOST_WAITING = 10_000


class _Worker:
    """A process with one request at a time. It starts when first needed, and again if it dies."""

    def __init__(self, plan: Plan) -> None:
        self.ticket: int | None = None
        self._plan = plan
        self._process: subprocess.Popen[bytes] | None = None

    def fileno(self) -> int:
        assert self._process and self._process.stdout
        return self._process.stdout.fileno()

    def ask(self, ticket: int, request: Request) -> Result | None:
        """Hand over a request. Returns a result only if the process could not start."""
        if not self._process or self._process.poll() is not None:
            self.close()
            try:
                self._start()
            except OSError as error:
                return wire.not_started(error)
        self.ticket = ticket
        self._send((ticket, request))
        return None

    def hear(self) -> Result | None:
        """Read one message: the answer, or None if it was to a request since withdrawn."""
        assert self._process and self._process.stdout
        try:
            ticket, result = wire.receive(self._process.stdout)
        except EOFError:
            ticket, result = self.ticket, wire.died(self._process.wait())
        if ticket != self.ticket:
            return None
        self.ticket = None
        assert isinstance(result, Result)
        return result

    def withdraw(self) -> None:
        if self.ticket is not None:
            self._send((self.ticket, None))
            self.ticket = None

    def close(self) -> None:
        process, self._process, self.ticket = self._process, None, None
        if process:
            with process:
                process.kill()

    def _start(self) -> None:
        # Unbuffered, so that no message can hide from the selector. In a process group of its
        # own, so that Ctrl+C reaches only the parent, which then ends the workers.
        self._process = subprocess.Popen(
            wire.worker_command(),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._send(self._plan)

    def _send(self, message: object) -> None:
        assert self._process and self._process.stdin
        with suppress(BrokenPipeError):  # `hear` finds out that it has died
            data = wire.encode(message)
            while data:
                data = data[self._process.stdin.write(data) :]


class Pool:
    """One worker for each plan."""

    def __init__(self, plans: Iterable[Plan]) -> None:
        self._workers = [_Worker(plan) for plan in plans]
        self._tickets = count()

    def spread(self, requests: Iterable[Request]) -> Iterator[Result]:
        """Give each request to whichever worker is free. Results come in the order asked."""
        unasked, asked, results = iter(requests), dict[int, Request](), dict[int, Result]()
        try:
            while True:
                for worker in self._workers:
                    is_free = worker.ticket is None and len(asked) < _MOST_WAITING
                    if is_free and (request := next(unasked, None)):
                        asked[ticket := next(self._tickets)] = request
                        if failure := worker.ask(ticket, request):
                            results[ticket] = failure
                if not asked:
                    return
                if (first := next(iter(asked))) in results:
                    yield or_known_line(asked.pop(first), results.pop(first))
                else:
                    results.update(self._answers(None))
        finally:
            self._withdraw()

    def race(self, request: Request, interrupted: Callable[[], bool]) -> Result:
        """Give `request` to every worker. The first proof wins, and the rest stop."""
        started, ticket = time.monotonic(), next(self._tickets)
        try:
            results = [result for w in self._workers if (result := w.ask(ticket, request))]
            while len(results) < len(self._workers) and not _proofs(results):
                if interrupted():
                    raise Interrupted
                results += (result for _, result in self._answers(_POLL_SECONDS))
        finally:
            self._withdraw()
        best = (_proofs(results) or sorted(results, key=lambda result: not result.guess))[0]
        return replace(or_known_line(request, best), seconds=time.monotonic() - started)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def _answers(self, timeout: float | None) -> Iterator[tuple[int, Result]]:
        busy = [worker for worker in self._workers if worker.ticket is not None]
        if not busy:
            return
        with selectors.DefaultSelector() as selector:
            for worker in busy:
                selector.register(worker, selectors.EVENT_READ, (worker, worker.ticket))
            ready = [key.data for key, _ in selector.select(timeout)]
        for worker, ticket in ready:
            if result := worker.hear():
                yield ticket, result

    def _withdraw(self) -> None:
        for worker in self._workers:
            worker.withdraw()


def _proofs(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.verdict is not Verdict.UNKNOWN]
