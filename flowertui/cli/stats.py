"""`flowertui stats`: what the saved games add up to."""

import asyncio
import json
import sys
from contextlib import closing, suppress
from datetime import date

from flowertui.cli.parser import Parser
from flowertui.model.errors import printable
from flowertui.session.reports import statistics_lines
from flowertui.session.statistics import check_starts, tallies
from flowertui.solver.process.client import ProcessClient
from flowertui.storage.games import GameStore
from flowertui.terminal.abilities import detect, login_environment
from flowertui.widgets.art.charset import Charset

_CHECKING_SECONDS = 8  # games not reached in this time are checked by the next run


def run(arguments: list[str]) -> int:
    parser = Parser("stats", "Show your statistics for each rule set.")
    parser.add_argument("--json", action="store_true", help="one JSON object, keyed by rule set")
    options = parser.parse_args(arguments)
    with closing(GameStore()) as store:
        if store.notice:
            print(f"flowertui: {printable(store.notice)}", file=sys.stderr)
        asyncio.run(_check(store))
        played = store.played()
    if options.json:
        print(json.dumps({rules: tally.as_json() for rules, tally in tallies(played).items()}))
    else:
        report = "\n".join(statistics_lines(played, date.today()))
        print(Charset(detect(login_environment()).charset).convert(report))
    return 0


async def _check(store: GameStore) -> None:
    client = ProcessClient()
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(check_starts(store, client), _CHECKING_SECONDS)
    finally:
        await client.close()
