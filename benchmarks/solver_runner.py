"""benchmarks/solver.py runs this program in each contender's Python. It reads and writes JSON.

It uses only public names, so that an earlier release can run it too.
"""

import json
import re
import sys
import time
from pathlib import Path

from flowertui.model import parse_board, parse_rules
from flowertui.solver import configure


def peak_bytes() -> int:
    """Not from getrusage(), whose peak starts at that of the parent process."""
    return 1024 * int(re.search("VmHWM:(.*)kB", Path("/proc/self/status").read_text())[1])


def main() -> None:
    # The solver's clock becomes processor time, so that other work on the machine matters less.
    time.monotonic = time.process_time
    task = json.load(sys.stdin)
    solver, rules = configure(task["arguments"]), parse_rules(task["rules"])
    for board in task["boards"]:
        result = solver.solve(parse_board(board), rules)
        record = {
            "verdict": result.verdict.value,
            "moves": [str(move) for move in result.moves],
            "at_least": getattr(result, "at_least", None),
            "states": result.states,
            "seconds": result.seconds,
            "peak": peak_bytes(),
        }
        print(json.dumps(record))


if __name__ == "__main__":
    main()
