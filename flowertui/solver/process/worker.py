"""A solver process. Pickles travel on its standard input and output.

It reads a plan and replies None, for ready. Then it reads one request at a time and replies with
the result, or with None if a None arrives first to withdraw the request.
"""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue

from flowertui.solver.answer import answer
from flowertui.solver.request import Request
from flowertui.solver.search.budget import Interrupted


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends this
    config = pickle.load(sys.stdin.buffer)
    requests, withdrawn = SimpleQueue[Request](), threading.Event()
    threading.Thread(target=_listen, args=(requests, withdrawn), daemon=True).start()
    reply = None
    while True:
        sys.stdout.buffer.write(pickle.dumps(reply))
        sys.stdout.buffer.flush()
        try:
            reply = answer(requests.get(), config, withdrawn.is_set)
        except Interrupted:
            reply = None


def _listen(requests: SimpleQueue[Request], withdrawn: threading.Event) -> None:
    try:
        while True:
            if request := pickle.load(sys.stdin.buffer):
                withdrawn.clear()
                requests.put(request)
            else:
                withdrawn.set()
    finally:
        os._exit(0)  # the parent has gone, so nobody wants the search under way
