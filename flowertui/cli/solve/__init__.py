"""`flowertui solve` decides deals and boards, and prints the winning lines."""

import sys
from argparse import Namespace
from contextlib import closing
from itertools import tee

from flowertui.arguments import Parser
from flowertui.cli.solve.deals import parse_range
from flowertui.cli.solve.progress import progress
from flowertui.cli.solve.report import Summary, as_json, as_text
from flowertui.cli.solve.subjects import Source, count_subjects, read_deal, read_words, subjects
from flowertui.model import InputError, parse_rules
from flowertui.model.errors import printable, quote
from flowertui.model.rules import MASTER, RULE_SETS
from flowertui.solver import Limit
from flowertui.solver.api import answer_all
from flowertui.solver.kernel import is_compiled
from flowertui.solver.request import Question, Request
from flowertui.solver.tuning.argument_files import SHIPPED, describe, expand, find_presets
from flowertui.solver.tuning.options import add_options, config_from
from flowertui.storage.paths import presets_folder

_EXAMPLES = """\
examples:
  flowertui solve 617 --shortest
  flowertui solve daily easy-5 board.txt
  flowertui solve 1-200 --rules original --time 2 --jobs 2 --json
  flowertui solve 1-20 --grade
  flowertui deal 617 | flowertui solve - --rules moon"""
_INTERPRETED = (
    "flowertui: the solver is not compiled, so it is slow. To cure that, install a C compiler and "
    "Python's headers, then install flowertui again, with pip's --no-cache-dir and without -e."
)


def run(arguments: list[str]) -> int:
    options = _parse(expand(arguments, presets_folder()))
    if options.list_presets:
        _list_presets()
    else:
        _solve(options)
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser("solve", "Decide whether deals can be won, and show how.", _EXAMPLES)
    parser.usage = "%(prog)s [OPTION ...] [WHAT ...]"
    add = parser.add_argument
    what = "a deal, a range of deals, a board's file, or - for standard input"
    add("words", nargs="*", metavar="WHAT", help=what)
    add("--deal", metavar="ID", help="a number, easy-NUMBER or daily")
    add("--deals", metavar="A-B", help="a range, such as 1-200 or easy-1-200")
    add("--rules", default="venus", metavar="R", help=f"{', '.join(RULE_SETS)}; default: venus")
    add("--json", action="store_true", help="print one line of JSON for each deal")
    add("--grade", action="store_true", help="add each win's grade and par, and show par's line")
    add = add_options(parser).add_argument
    add("--list-presets", action="store_true", help="list the presets for -l")
    add("--race", action="store_true", help="race the jobs on each deal, even of a range")
    # Only parse_intermixed_args lets files and flags mix, but it does not understand "--".
    parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
    return parse(arguments)


def _list_presets() -> None:
    presets = find_presets(presets_folder())
    width = max(map(len, presets))
    for name, path in presets.items():
        owner = "shipped" if path.parent == SHIPPED else "yours"
        print(printable(f"{name:{width}}  {owner:7}  {describe(path)}".rstrip()))


def _solve(options: Namespace) -> None:
    config, rules = config_from(options), parse_rules(options.rules)
    sources = _sources(options)
    count = count_subjects(sources)
    to_ask, to_report = tee(subjects(sources))
    limit = config.limit(Limit())
    question = Question.GRADE if options.grade else Question.VERDICT
    requests = (
        Request(
            subject.deal.position,
            rules,
            limit,
            autoplay=config.autoplay,
            known_line=subject.deal.line,
            question=question,
            shortest=config.shortest,
        )
        for subject in to_ask
    )
    results = answer_all(config, requests, racing=options.race or count == 1)
    if not is_compiled() and sys.stderr and sys.stderr.isatty():
        print(_INTERPRETED, file=sys.stderr)
    # Master's Garden is documented to have none, and scripts expect it to say nothing.
    if options.grade and not rules.has_grades and rules is not MASTER:
        print(f"flowertui: {rules.name} has no grades and no par", file=sys.stderr)
    summary = Summary(count)
    try:
        with closing(results), progress("Solving", count) as advance:
            for subject, result in zip(to_report, results, strict=True):
                summary.add(result)
                if options.json:
                    advance(as_json(subject.name, rules, result, with_grade=options.grade))
                else:
                    advance(as_text(subject, rules, result))
    except KeyboardInterrupt:
        print(summary, file=sys.stderr)
        raise
    if count > 1:
        print(summary, file=sys.stderr)


def _sources(options: Namespace) -> list[Source]:
    if [options.deal, options.deals, options.words or None].count(None) != 2:
        # A stray word in a preset arrives here too, so name it.
        stray = f"; {quote(options.words[0])} was taken as a FILE or deal" if options.words else ""
        raise InputError(
            "say what to solve in one way: with words such as 617, 1-200, FILE or -, "
            f"with --deal ID, or with --deals A-B{stray}"
        )
    if options.words:
        return read_words(options.words)
    return [read_deal(options.deal) if options.deals is None else parse_range(options.deals)]
