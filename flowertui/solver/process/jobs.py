"""These functions use several workers at once, to race on one position or to share out many."""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import replace

from flowertui.solver.process.manager import Worker, resolve
from flowertui.solver.request import Request
from flowertui.solver.result import Result, Verdict

# Hands a request to one worker, or to several that race on it.
Submit = Callable[[Request], Future[Result]]
# Results wait for those before them. This bounds how many can pile up behind one hard deal.
_MOST_WAITING = 10_000
# The longest that Ctrl+C is kept waiting.
_POLL_SECONDS = 0.02


def race(workers: Sequence[Worker], request: Request) -> Future[Result]:
    """Give `request` to every worker. The first proof wins, and the rest stop.

    If the request is for the shortest line, a win ends the race only once it is proven shortest.
    """
    started = time.monotonic()
    winner = Future[Result]()
    entries = [worker.submit(request) for worker in workers]

    def on_entry_done(_: Future[Result]) -> None:
        results = [entry.result() for entry in entries if entry.done() and not entry.cancelled()]
        proofs = [result for result in results if result.verdict is not Verdict.UNKNOWN]
        best = _pooled(proofs) if proofs else None
        is_settled = best and (not request.shortest or best.length == best.at_least)
        if is_settled or len(results) == len(entries):
            best = best or ([result for result in results if result.guess] or results)[0]
            resolve(winner, replace(best, seconds=time.monotonic() - started))

    for entry in entries:
        entry.add_done_callback(on_entry_done)
    winner.add_done_callback(lambda _: [entry.cancel() for entry in entries])
    return winner


def _pooled(proofs: Sequence[Result]) -> Result:
    """The proof with the shortest line, and with the highest lower bound of them all."""
    best = min(proofs, key=lambda proof: proof.length or 0)
    return replace(best, at_least=max(proofs, key=lambda proof: proof.at_least or 0).at_least)


def answer_in_order(jobs: Sequence[Submit], requests: Iterable[Request]) -> Iterator[Result]:
    """Give each request to whichever job is free, and yield the results in the order asked."""
    unasked = iter(requests)
    answers = deque[Future[Result]]()
    busy: dict[Submit, Future[Result]] = {}
    try:
        while True:
            with _ctrl_c_deferred():
                busy = {job: answer for job, answer in busy.items() if not answer.done()}
                for job in jobs:
                    is_free = job not in busy and len(answers) < _MOST_WAITING
                    if is_free and (request := next(unasked, None)):
                        busy[job] = job(request)
                        answers.append(busy[job])
                if not answers:
                    return
                if not answers[0].done():
                    wait(busy.values(), _POLL_SECONDS, FIRST_COMPLETED)
                    continue
                result = answers.popleft().result()
            yield result
    finally:
        for answer in answers:  # after Ctrl+C, nobody is waiting for these
            answer.cancel()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Hold back Ctrl+C until the block ends.

    A KeyboardInterrupt inside it could leave a lock held, or a thread half started.
    """
    handler, pressed = signal.getsignal(signal.SIGINT), list[int]()
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(signal.SIGINT, None)
