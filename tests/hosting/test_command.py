"""`flowertui serve` and its flags."""

import os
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
    assert (address, folder.path, keys) == (([LOOPBACK], 2222), home / "host", None)
    assert limits == Limits(solvers=cores())


@pytest.mark.slow
def test_it_listens_where_it_is_told_to(serve):
    server = serve("--host", "127.0.0.2")
    socket.create_connection(("127.0.0.2", server.port)).close()
    assert f"ssh -p {server.port} 127.0.0.2" in server.greeting


def test_logging_in_may_take_as_long_as_under_openssh():
    assert Limits().login_seconds == 120


@pytest.mark.slow
def test_it_listens_on_several_addresses_at_one_port(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on loopback")
    server = serve("--host", LOOPBACK, "--host", "[::1]", "--host", "::1")
    for host in (LOOPBACK, "::1"):
        with socket.create_connection((host, server.port)) as link:
            assert link.recv(100).startswith(b"SSH-2.0-flowertui")


def after(script):
    """The command that runs `script`, and then the game in the same process."""
    start = "import sys; from flowertui.cli import main; sys.exit(main())"
    return [sys.executable, "-P", "-c", f"{script}\n{start}"]


NO_ACCOUNT = "import pwd; pwd.getpwuid = {}.__getitem__"


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    [
        NO_ACCOUNT,
        "import os; os.mkdir({here!r}); os.chdir({here!r}); os.rmdir({here!r})",
        pytest.param(
            "import os; os.mkdir({here!r}); os.chdir({here!r}); os.chmod({here!r}, 0)",
            marks=pytest.mark.skipif(os.geteuid() == 0, reason="root can enter any folder"),
        ),
    ],
    ids=["no home or passwd entry", "in a deleted folder", "in a closed folder"],
)
async def test_it_starts_wherever_its_account_finds_itself(serve, home, key, script):
    server = serve(command=after(script.replace("{here!r}", repr(str(home / "here")))))
    assert "Hint: " in await server.plain(key, "deal 2", "hint")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["serve --port 0", "--hosted --plain", "--plain"])
def test_with_no_home_it_asks_for_a_folder(home, arguments):
    command = [*after(NO_ACCOUNT), *arguments.split()]
    done = subprocess.run(
        command, env={}, cwd=home, input="", capture_output=True, text=True, timeout=90
    )
    assert done.stderr == "flowertui: this account has no home folder; set FLOWERTUI_HOME\n"
    assert not list(home.iterdir())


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


@pytest.mark.parametrize(
    ("mark", "pip", "advice"),
    [
        ("pyvenv.cfg", "pip", "'/my venv/python' -m pip install"),
        ("pyvenv.cfg", None, "uv pip install --python '/my venv/python'"),
        ("uv-receipt.toml", None, "uv tool install --force"),
        ("pipx_metadata.json", "pip", "pipx install --force"),
    ],
)
def test_without_the_extra_the_advice_suits_the_installer(
    monkeypatch, capsys, home, mark, pip, advice
):
    (home / mark).touch()
    monkeypatch.setattr("flowertui.cli.serve.find_spec", lambda name: name == pip)
    monkeypatch.setattr(sys, "prefix", str(home))
    monkeypatch.setattr(sys, "executable", "/my venv/python")
    assert main(["serve"]) == 2
    assert capsys.readouterr().err.endswith(f"run: {advice} '.[serve]'\n")


def test_on_macos_it_says_that_it_needs_linux(served, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert main(["serve"]) == 2
    assert "serve needs Linux" in capsys.readouterr().err
    assert not served
