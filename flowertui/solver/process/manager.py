"""This module manages a worker process from the parent's side.

It uses only threads and pipes, which every system has.
"""

import logging
import os
import pickle
import sys
import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import TIMEOUT_MAX

from flowertui.solver.config import SolverConfig
from flowertui.solver.request import Question, Request
from flowertui.solver.result import Result, unknown
from flowertui.solver.verify import or_known_line

START_SECONDS = 5.0  # for a process to start
GRACE_SECONDS = 2.0  # for it to answer, once its time is up or it is told to stop
GRADING_SECONDS = 60.0  # for the part of grading that is bounded by states, and not by the limit
_NICENESS = 10
_AUTOGROUP_RETRY_SECONDS = 0.1
# The child must run this very copy of the package, installed or not.
_START = """\
import sys
if sys.argv[1] not in sys.path:
    sys.path.insert(0, sys.argv[1])
from flowertui.solver.process.worker import main
main()
"""
_log = logging.getLogger(__name__)


class Worker:
    """A worker is a queue of requests, with a process that solves the most urgent one first.

    Every request gets an answer, even if the process fails. The process starts when it is first
    needed, and again after it dies or stops answering.
    """

    def __init__(self, config: SolverConfig, *, nice: bool = False) -> None:
        self._config, self._nice = config, nice
        self._requests: dict[Future[Result], Request] = {}
        self._replies: list[Result | None] = []
        self._changed = threading.Condition()
        self._process: Popen[bytes] | None = None
        self._server: threading.Thread | None = None

    def submit(self, request: Request) -> Future[Result]:
        """Queue `request`, and return its future result. Cancelling that stops the search."""
        answer = Future[Result]()
        answer.add_done_callback(self._forget)
        with self._changed:
            self._requests[answer] = request
            self._changed.notify()
            if not self._server:
                self._server = threading.Thread(target=self._serve, daemon=True)
                self._server.start()
        return answer

    def close(self) -> None:
        """End the process, and answer each waiting request as unknown."""
        with self._changed:
            unanswered, self._requests, server = self._requests, {}, self._server
            self._kill()
        for answer in unanswered:
            resolve(answer, unknown("the solver was closed"))
        if server:
            server.join()

    def _forget(self, answer: Future[Result]) -> None:
        with self._changed:
            self._requests.pop(answer, None)
            self._changed.notify()

    def _most_urgent(self) -> Future[Result] | None:
        return max(self._requests, key=lambda each: self._requests[each].priority, default=None)

    def _serve(self) -> None:
        while True:
            with self._changed:
                if not (answer := self._most_urgent()):
                    self._server = None
                    return
                request = self._requests[answer]
                result = self._start() or self._ask(answer, request)
                is_wanted = answer in self._requests
            if result and is_wanted:
                resolve(answer, or_known_line(request, result))

    def _start(self) -> Result | None:
        """Start the process unless it is running. Return an unknown result if that fails."""
        if self._process and self._process.poll() is None:
            return None
        # -P, because the current folder may hold a random.py of the player's.
        command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3])]
        try:
            # In a session of its own, the child has no terminal and gets none of its signals.
            child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)
        except OSError as error:
            return unknown(f"the solver's process could not start: {error.strerror or error}")
        self._process, self._replies = child, []
        threading.Thread(target=self._listen, args=(child, self._replies), daemon=True).start()
        failure = self._reply(START_SECONDS + self._config.jobs / 2)  # they all start at once
        # The priority is lowered only now, or on a busy machine the start might take too long.
        if self._nice and not failure and hasattr(os, "setpriority"):
            with suppress(OSError):
                niceness = min(os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS, 19)
                os.setpriority(os.PRIO_PROCESS, child.pid, niceness)
                threading.Thread(target=_nice_session, args=(child, niceness), daemon=True).start()
        return failure

    def _ask(self, answer: Future[Result], request: Request) -> Result | None:
        """The result, or None if the request gave way to another or was withdrawn."""
        _send(self._process, request)
        extra = GRADING_SECONDS if request.question is Question.GRADE else 0
        seconds = request.limit.seconds and min(request.limit.seconds + extra, TIMEOUT_MAX)
        self._changed.wait_for(lambda: self._replies or self._most_urgent() is not answer, seconds)
        if self._most_urgent() is not answer:
            _send(self._process, None)
        return self._reply(GRACE_SECONDS)

    def _reply(self, seconds: float) -> Result | None:
        if self._changed.wait_for(lambda: self._replies, seconds):
            return self._replies.pop(0)
        self._kill()
        return unknown("the solver's process stopped answering")

    def _listen(self, process: Popen[bytes], replies: list[Result | None]) -> None:
        """Collect the replies of `process`. When it ends, add one that says how."""
        assert process.stdin and process.stdout and process.stderr
        _send(process, self._config)
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._add_reply(replies, pickle.load(process.stdout))
        with suppress(OSError):
            process.stdin.close()  # which ends the process, if it has only garbled a reply
        with process:
            errors = process.stderr.read()
        how = "was killed" if process.wait() < 0 else f"ended with status {process.returncode}"
        if errors and process.returncode > 0:
            how = "crashed"
            _log.error("The solver's process crashed:\n%s", errors.decode(errors="replace"))
        self._add_reply(replies, unknown(f"the solver's process {how}"))

    def _add_reply(self, replies: list[Result | None], reply: Result | None) -> None:
        with self._changed:
            replies.append(reply)
            self._changed.notify()

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def resolve(answer: Future[Result], result: Result) -> None:
    """Give `answer` its result, unless it is already done."""
    with suppress(InvalidStateError):  # it was cancelled, or another worker was quicker
        answer.set_result(result)


def _nice_session(process: Popen[bytes], niceness: int) -> None:
    """Lower the priority of a process's session, since Linux may schedule sessions first.

    Linux allows all ordinary accounts together one such change in 0.1 s, so this may have to wait.
    """
    with suppress(OSError):
        while process.returncode is None:
            try:
                Path(f"/proc/{process.pid}/autogroup").write_text(str(niceness))
                return
            except BlockingIOError:
                time.sleep(_AUTOGROUP_RETRY_SECONDS)


def _send(process: Popen[bytes] | None, message: SolverConfig | Request | None) -> None:
    if process and process.stdin:
        with suppress(OSError, ValueError):  # the listener finds out that it has died
            process.stdin.write(pickle.dumps(message))
            process.stdin.flush()
