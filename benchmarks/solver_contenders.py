"""The solvers that benchmarks/solver.py compares, each behind the same call."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import flowertui
from flowertui.model import Position, Rules, format_board

RUNNER = Path(__file__).with_name("solver_runner.py")
SOLVITAIRE_RULES = {
    "tableau piles": {"count": 6},
    "reserve": {"size": 16},
    "foundations": {"removable": False},
}

Record = dict[str, Any]


@dataclass(frozen=True)
class Flowertui:
    """One build of our solver: the copy in `folder`, or else the one installed for `python`."""

    name: str
    python: str | Path = sys.executable
    folder: Path | None = None

    def solve(self, positions: Sequence[Position], rules: Rules, arguments: str) -> list[Record]:
        boards = [format_board(position) for position in positions]
        task = {"arguments": arguments.split(), "rules": rules.id, "boards": boards}
        output = self.run(RUNNER.read_text(), json.dumps(task))
        return [json.loads(line) for line in output.splitlines()]

    def run(self, program: str, text: str = "") -> str:
        command = [self.python, *([] if self.folder else ["-I"]), "-c", program]
        return subprocess.check_output(command, input=text, text=True, cwd=self.folder)


def without_compiled_files(folder: Path) -> Flowertui:
    compiled = shutil.ignore_patterns("*.so")
    shutil.copytree(Path(flowertui.__file__).parent, folder / "flowertui", ignore=compiled)
    return Flowertui("interpreted", folder=folder)


def solvitaire(binary: Path, position: Position, seconds: int) -> Record:
    """Its exact mode under Original rules, ended by the system after so much processor time."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    with tempfile.TemporaryDirectory() as folder:
        rules, board = Path(folder, "rules.json"), Path(folder, "board.json")
        rules.write_text(json.dumps(SOLVITAIRE_RULES))
        board.write_text(format_board(position, "solvitaire"))
        command = [binary.absolute(), "--custom-rules", rules, "--classify", board]
        done = subprocess.run(command, capture_output=True, preexec_fn=limit)
    if done.returncode < 0:
        return {"verdict": "unknown"}
    done.check_returncode()
    return {"verdict": {b"solved": "winnable", b"unsolvable": "lost"}[done.stdout.split()[-1]]}
