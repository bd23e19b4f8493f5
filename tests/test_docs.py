"""The manual keeps up with the code."""

import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

import flowertui.model
import flowertui.solver
from flowertui.model import parse_board
from flowertui.screens.keymap import Keymap
from flowertui.session.commands import COMMANDS
from flowertui.storage.settings import Settings
from flowertui.widgets.art.face import parse_face

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"\n\n```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_every_command_setting_and_public_name_is_documented():
    assert [name for name in COMMANDS if f"`{name}" not in page("keys")] == []
    assert [
        f.name for f in fields(Settings) if not re.search(rf"`\[?{f.name}", page("files"))
    ] == []
    public = [*flowertui.__all__, *flowertui.model.__all__, *flowertui.solver.__all__]
    assert [name for name in public if f"`{name}" not in page("api")] == []


@pytest.mark.slow
def test_the_python_examples_work(capsys):
    for program in re.findall(r"```python\n(.*?)```", page("api"), re.DOTALL):
        exec(program)
    assert capsys.readouterr().out.startswith("lost\n")


def test_the_example_files_work():
    assert len(parse_face(example("looks", "toml")).art[13]) == 2
    assert len(parse_board(example("files", "")).beds[0]) == 5
    assert Keymap(tomllib.loads(example("keys", "toml"))["keys"]).problems == []


def test_every_link_leads_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), (path.name, link)
