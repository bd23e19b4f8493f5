"""This module formats the results of `solve`, as JSON or as text."""

import json
import textwrap
import time
from collections import Counter

from flowertui.cli.solve.subjects import Subject
from flowertui.model import Rules, format_board
from flowertui.model.errors import printable
from flowertui.model.wording import plural
from flowertui.solver.result import Result, Verdict, rating_in


def as_json(name: str, rules: Rules, result: Result, *, with_grade: bool) -> str:
    record: dict[str, object] = {
        "deal": name,
        "rules": rules.id,
        "verdict": result.verdict.value,
        "moves": [str(move) for move in result.moves],
        "states": result.states,
        "seconds": round(result.seconds, 4),
    }
    if result.verdict is Verdict.WINNABLE:
        record |= {"length": result.length, "at_least": result.at_least}
    if with_grade:
        rating = rating_in(result)
        record |= {"grade": rating and rating.grade.value, "par": rating and rating.par}
    return json.dumps(record | ({"reason": result.reason} if result.reason else {}))


def as_text(subject: Subject, rules: Rules, result: Result) -> str:
    """The verdict, then the line unless the deal is one of a range, then a file's board."""
    effort = f"{plural(result.states, 'state', grouped=True)}, {result.seconds:.2f} s"
    lines = [f"{printable(subject.title)}, {rules.short_name} rules: {_verdict(result)} ({effort})"]
    if not subject.is_in_range:
        lines += textwrap.wrap(" ".join(map(str, result.moves)), 80, break_on_hyphens=False)
    if not subject.deal.id:
        lines += ["", "The board as it was read:", format_board(subject.deal.position)]
    return "\n".join(lines)


def _verdict(result: Result) -> str:
    if result.length is None:
        return "lost" if result.verdict is Verdict.LOST else f"unknown, {result.reason}"
    words = f"winnable in {plural(result.length, 'move', grouped=True)}"
    is_shortest = result.at_least == result.length
    if is_shortest:
        words += ", the fewest possible"
    if rating := rating_in(result):
        words += f", {rating.grade.value}, par {rating.par}"
    if not is_shortest:
        words += f"; no win takes fewer than {result.at_least:,}"
    if automatic := result.length - len(result.moves):
        words += f"; autoplay makes {automatic:,} of the moves"
    return words


class Summary:
    """A summary counts the verdicts of one run. Its `str` is the line that ends the run."""

    def __init__(self, asked: int) -> None:
        self._asked = asked
        self._verdicts = Counter[Verdict]()
        self._started = time.monotonic()

    def add(self, result: Result) -> None:
        self._verdicts[result.verdict] += 1

    def __str__(self) -> str:
        done = self._verdicts.total()
        part = f"{done:,} of " if done < self._asked else ""
        counts = ", ".join(f"{self._verdicts[verdict]:,} {verdict.value}" for verdict in Verdict)
        seconds = time.monotonic() - self._started
        return f"{part}{plural(self._asked, 'deal', grouped=True)} in {seconds:.1f} s: {counts}"
