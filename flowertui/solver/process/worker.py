"""The main program of a solver process. Pickles travel on its standard input and output.

It reads a SolverConfig and replies None, which means ready. Then it reads one request at a time.
It replies with the result, or with None if a None arrives first to withdraw the request.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from flowertui.solver.answer import answer
from flowertui.solver.request import Request
from flowertui.solver.search.budget import Interrupted


@contextmanager
def _ending_the_process() -> Iterator[None]:
    """Print the exception that ends either thread, for the parent to log, and exit at once.

    A normal exit would abort while the other thread is reading, which looks like being killed.
    """
    try:
        yield
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


@_ending_the_process()
def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends this
    config = pickle.load(sys.stdin.buffer)
    requests, withdrawn = SimpleQueue[Request](), threading.Event()
    threading.Thread(target=_read_requests, args=(requests, withdrawn), daemon=True).start()
    reply = None
    while True:
        sys.stdout.buffer.write(pickle.dumps(reply))
        sys.stdout.buffer.flush()
        try:
            reply = answer(requests.get(), config, withdrawn.is_set)
        except Interrupted:
            reply = None


@_ending_the_process()
def _read_requests(requests: SimpleQueue[Request], withdrawn: threading.Event) -> None:
    """Read until the pipe closes. The parent has then gone, and nobody wants the search."""
    while True:
        if request := pickle.load(sys.stdin.buffer):
            withdrawn.clear()
            requests.put(request)
        else:
            withdrawn.set()
