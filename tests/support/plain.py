"""Plain mode in this process, with a list of lines in place of each pipe."""

from contextlib import chdir
from unittest.mock import patch

from flowertui.model import parse_rules
from flowertui.plain import interface_style, play, repl
from flowertui.terminal.capabilities import Capabilities
from tests.support.sessions import CachingSolver, as_deal, new_session


class _Streams:
    """This stands in for both standard input and standard output."""

    is_terminal = False

    def __init__(self, typed):
        self.printed = []
        self._lines = iter(typed.splitlines())

    async def line(self):
        return next(self._lines, None)

    def write(self, text):
        self.printed.append(text)

    async def drain(self):
        pass


async def transcript(home, typed, deal="2", rules=None, *, charset="unicode"):
    """Type the text at a new game in plain mode, run in `home`, and return all that it printed."""
    session = new_session(home, CachingSolver(), style_for=interface_style)
    streams = _Streams(typed)
    try:
        await session.begin(as_deal(deal), rules and parse_rules(rules), new=True)
        stand_ins = {"StdinReader": lambda hung_up: streams, "StdoutWriter": lambda: streams}
        with chdir(home), patch.multiple(repl, **stand_ins):
            assert await play(session, Capabilities(charset=charset), as_deal(deal)) == 0
    finally:
        await session.close()
    return "".join(streams.printed)
