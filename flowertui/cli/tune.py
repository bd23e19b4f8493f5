"""`flowertui tune` measures scans on many deals, and writes their best order as a preset."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from flowertui import __version__
from flowertui.arguments import Parser
from flowertui.cli.solve.deals import DealRange, parse_range
from flowertui.cli.solve.progress import Advance, progress
from flowertui.model import InputError, Rules, parse_deal, parse_rules
from flowertui.model.errors import printable, quote
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import plural
from flowertui.solver import Limit, Verdict
from flowertui.solver.answer import schedule_for
from flowertui.solver.api import answer_all
from flowertui.solver.config import ScanConfig, Schedule, SolverConfig
from flowertui.solver.request import Request
from flowertui.solver.tuning.argument_files import PRESET_NAME, SUFFIX, expand
from flowertui.solver.tuning.journal import Journal
from flowertui.solver.tuning.options import add_options, config_from, scan_arguments, whole_number
from flowertui.solver.tuning.prelude import StatesNeeded, build_schedule, decided, preset_text
from flowertui.storage.files import file_errors
from flowertui.storage.paths import presets_folder
from flowertui.storage.writing import replace_text

_STATES = 20_000
_MOST_DEALS = 100_000
_DESCRIPTION = f"""\
Measure how many states each scan needs on each deal, and write a preset whose
prelude decides the most deals soonest. With no --scan or -l, it tries the scans
of the shipped preset for the rules. --states is {_STATES} unless given.
If interrupted, the same command carries on."""
_EXAMPLE = """\
example:
  flowertui tune mine --rules original --deals 1001-1200 --jobs 2
  flowertui solve 617 --rules original -l mine"""


@dataclass(frozen=True)
class _Experiment:
    """An experiment runs each scan alone on each deal, unless the journal has the answer."""

    config: SolverConfig
    rules: Rules
    deals: DealRange
    limit: Limit
    journal: Journal

    def run(self, scans: tuple[ScanConfig, ...]) -> dict[ScanConfig, StatesNeeded]:
        total = len(scans) * len(self.deals)
        done = total - sum(len(self._missing(scan)) for scan in scans)
        if done:
            _say(f"Resuming: {done:,} of {plural(total, 'measurement', grouped=True)} done")
        needs = {}
        with progress("Tuning", total, done) as advance:
            for number, scan in enumerate(scans, 1):
                needs[scan] = self._measure(scan, advance)
                tally = f"{len(needs[scan]):,} of {plural(len(self.deals), 'deal', grouped=True)}"
                _say(f"Scan {number} of {len(scans)}, {scan.name}, decides {tally}")
        return needs

    def _measure(self, scan: ScanConfig, advance: Advance) -> StatesNeeded:
        missing, conditions = self._missing(scan), self._conditions(scan)
        requests = (Request(parse_deal(deal).position, self.rules, self.limit) for deal in missing)
        alone = replace(self.config, schedule=Schedule((scan,)))
        with closing(answer_all(alone, requests, racing=False)) as results:
            for deal, result in zip(missing, results, strict=True):
                if not result.states:  # no search ran, so this says nothing about the scan
                    raise OSError(f"{result.reason}; the same command carries on")
                states = None if result.verdict is Verdict.UNKNOWN else result.states
                with file_errors(self.journal.path):
                    self.journal.record(conditions, deal, states)
                advance(None)
        measured = self.journal.measured(conditions)
        return {deal: states for deal in self.deals.ids() if (states := measured[deal])}

    def _missing(self, scan: ScanConfig) -> list[str]:
        measured = self.journal.measured(self._conditions(scan))
        return [deal for deal in self.deals.ids() if deal not in measured]

    def _conditions(self, scan: ScanConfig) -> str:
        """Everything but the deal that a measurement depends on, as the journal's key."""
        setting = (
            __version__,
            self.rules.id,
            self.limit,
            self.config.single_cards,
            self.config.beam,
        )
        return f"{setting} {scan_arguments(scan)}"


def run(arguments: list[str]) -> int:
    options = _parse(expand(arguments, presets_folder()))
    config = config_from(options)
    rules = parse_rules(options.rules)
    deals = parse_range(options.deals)
    _check_tunable(config, rules, deals)
    preset = _destination(options)
    budget = config.states or _STATES
    journal_path = preset.with_name(f"{preset.name}.journal")
    scans = schedule_for(config, rules).scans
    with file_errors(journal_path):
        journal_path.parent.mkdir(parents=True, exist_ok=True)
        journal = Journal(journal_path, len(scans) * len(deals))
    without_beam = replace(config, beam=0)
    experiment = _Experiment(
        without_beam, rules, deals, config.limit(Limit(states=budget)), journal
    )
    try:
        needs = experiment.run(scans)
    except KeyboardInterrupt:
        _say("Interrupted. The same command carries on from here.")
        raise

    schedule = build_schedule(needs, options.step, budget)
    within = plural(budget, "state", grouped=True)
    if not schedule.scans:
        journal_path.unlink()
        raise InputError(f"no scan decided any deal within {within}; raise --states")
    outcome = (
        f"Within {within} the prelude decides {decided(schedule, needs):,} of "
        f"{plural(len(deals), 'deal', grouped=True)}, "
        f"and the best single scan {max(map(len, needs.values())):,}."
    )
    text = preset_text(schedule, [f"Tuned for {rules.short_name} rules on deals {deals}", outcome])
    with file_errors(preset):
        replace_text(preset, f"{text}--single-cards\n" if config.single_cards else text)
        journal_path.unlink()
    print(outcome, printable(f"Wrote {preset}"), sep="\n")
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser("tune", _DESCRIPTION, _EXAMPLE)
    *others, last = (rules.id for rules in RULE_SETS.values() if not rules.is_always_winnable)
    tunable = f"{', '.join(others)} or {last}"
    parser.usage = "%(prog)s [OPTION ...] [NAME]"
    add = parser.add_argument
    add("title", nargs="?", default="tuned", metavar="NAME", help="of the preset; default: tuned")
    add("--deals", default="1001-1200", metavar="A-B", help="to train on; default: 1001-1200")
    add("--rules", default="venus", metavar="R", help=f"{tunable}; default: venus")
    add("--output", metavar="FILE", help="write here, rather than among your presets")
    add("--force", action="store_true", help="replace the preset if it exists")
    add = add_options(parser).add_argument
    add(
        "--step",
        type=whole_number(1),
        default=500,
        metavar="N",
        help="smallest quota; default: 500",
    )
    return parser.parse_args(arguments)


def _check_tunable(config: SolverConfig, rules: Rules, deals: DealRange) -> None:
    if rules.is_always_winnable:
        raise InputError(f"{rules.name} needs no search, so there is nothing to tune")
    if config.seconds:
        raise InputError("tune counts states, so that its runs repeat; use --states, not --time")
    if len(deals) > _MOST_DEALS:
        raise InputError(f"tune takes {_MOST_DEALS:,} deals at most")


def _destination(options: Namespace) -> Path:
    if not PRESET_NAME.fullmatch(options.title):
        raise InputError(f"{quote(options.title)} cannot name a preset; use letters, digits and -")
    path = Path(options.output or presets_folder() / f"{options.title}{SUFFIX}")
    with file_errors(path):
        if path.exists() and not path.is_file():
            raise InputError("this is not a file")
        if path.exists() and not options.force:
            raise InputError("this preset exists; choose another name, or add --force")
    return path


def _say(message: str) -> None:
    print(message, file=sys.stderr)
