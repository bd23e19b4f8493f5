"""`flowertui serve` and its flags."""

import socket
import subprocess
import sys
from dataclasses import fields

import pytest

from flowertui.cli import main
from flowertui.hosting.limits import Limits, cores
from tests.support.servers import LOOPBACK
from tests.support.terminal import FLOWERTUI
from tests.test_docs import page


@pytest.fixture
def served(monkeypatch):
    """What the server would have been started with. Nothing listens."""
    calls = []
    monkeypatch.setattr(
        "flowertui.hosting.server.server.serve", lambda *arguments: calls.append(arguments)
    )
    return calls


def test_the_defaults_are_loopback_and_no_more_solvers_than_cores(served, home):
    assert main(["serve", "--solvers", "9999"]) == 0
    ((address, folder, keys, limits),) = served
    assert (address, folder.path, keys) == ((LOOPBACK, 2222), home / "host", None)
    assert limits == Limits(solvers=cores())


@pytest.mark.slow
def test_it_listens_where_it_is_told_to(serve):
    server = serve("--host", "127.0.0.2")
    socket.create_connection(("127.0.0.2", server.port)).close()
    assert f"ssh -p {server.port} 127.0.0.2" in server.greeting


@pytest.mark.parametrize(
    "arguments",
    [
        ["--host", ""],
        ["--authorized-keys", ""],
        ["--port", "70000"],
        ["--port", "x"],
        ["--players", "0"],
        ["--players", "1.5"],
        ["--idle-minutes", "nan"],
        ["--solver-seconds", "inf"],
    ],
)
def test_a_wrong_flag_gets_one_line(served, capsys, arguments):
    assert main(["serve", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert arguments[0] in line
    assert not served


@pytest.mark.slow
def test_what_keeps_it_from_starting_gets_one_line(server, home):
    (home / "empty").write_text("# nobody yet\n")
    (home / "bad").mkdir()
    (home / "bad" / "host_key").write_text("not a key")
    for arguments, cause in (
        (["--port", str(server.port)], "Address already in use"),
        (["--folder", server.folder], "another flowertui serve is using"),
        (["--folder", home / "bad"], "host_key: Invalid private key"),
        (["--authorized-keys", home / "none"], "none: No such file"),
        (["--authorized-keys", home / "empty"], "empty: it holds no public key"),
    ):
        command = [*FLOWERTUI, "serve", "--port", "0", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=90)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        assert cause in done.stderr
    assert (home / "bad" / "host_key").read_text() == "not a key"


def test_the_manual_has_every_limit_and_its_default():
    for limit in fields(Limits):
        default = "the cores" if limit.name == "solvers" else limit.default
        assert f"| `--{limit.name.replace('_', '-')}` | {default} |" in page("hosting")


def test_without_the_extra_the_command_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    assert main(["serve"]) == 2
    assert "pip install '.[serve]'" in capsys.readouterr().err
