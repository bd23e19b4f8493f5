"""The command `flowertui stats`, which prints the statistics of the saved games."""

import asyncio
import json
import sys
from contextlib import closing
from datetime import date

from flowertui.arguments import Parser
from flowertui.model.errors import printable
from flowertui.results.backfill import backfill_verdicts
from flowertui.results.report import statistics_lines
from flowertui.results.statistics import tallies
from flowertui.solver.client import ProcessClient
from flowertui.storage.games import GameStore
from flowertui.terminal.capabilities import detect, login_environment
from flowertui.terminal.charset import Charset


def run(arguments: list[str]) -> int:
    parser = Parser("stats", "Show your statistics for each rule set.")
    parser.add_argument("--json", action="store_true", help="one JSON object, keyed by rule set")
    options = parser.parse_args(arguments)
    with closing(GameStore()) as store:
        store.listen(_warn)
        for notice in store.notices:
            _warn(notice)
        if store.error:
            _warn(f"Not saving: {store.error}")
        asyncio.run(_backfill(store))
        played = store.played()
        lost = store.days.lost()
    if options.json:
        print(json.dumps({rules: tally.as_json() for rules, tally in tallies(played).items()}))
    else:
        report = "\n".join(statistics_lines(played, date.today(), lost))
        print(Charset(detect(login_environment()).charset).convert(report))
    return 0


def _warn(notice: str) -> None:
    print(f"flowertui: {printable(notice)}", file=sys.stderr)


async def _backfill(store: GameStore) -> None:
    client = ProcessClient()
    try:
        await backfill_verdicts(store, client, today=date.today())
    finally:
        await client.close()
