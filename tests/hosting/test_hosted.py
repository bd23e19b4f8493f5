"""`flowertui --hosted` by itself, and as OpenSSH's ForceCommand."""

import base64
import getpass
import hashlib
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import flowertui
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.player.login import logged_in_player
from flowertui.session.commands import COMMANDS
from flowertui.storage.leaderboard import Leaderboard
from tests.end_to_end.test_ssh import SSHD
from tests.support.servers import LOOPBACK, needs_ssh, new_key
from tests.support.terminal import FLOWERTUI
from tests.test_docs import page

pytestmark = pytest.mark.slow

# A game with commands such as someone might add one day, who had not thought of hosting.
CARELESS = """
import os, socket, sqlite3, subprocess, sys
from pathlib import Path
from flowertui.cli import main
from flowertui.session.commands import COMMANDS, Command
from flowertui.storage.files import file_errors

def add(name, act):
    def run(session, text):
        with file_errors(text):
            act(text)
        session.messages.say(f"{name} worked")
    COMMANDS[name] = Command(name, name, run=run, argument="FILE")

add("read", lambda name: Path(name).read_text())
add("write", lambda name: Path(name).write_text("planted"))
add("list", os.listdir)
add("mkdir", os.mkdir)
add("remove", os.remove)
add("move", lambda name: os.rename(name, Path(os.environ["FLOWERTUI_HOME"], "config.toml")))
add("database", sqlite3.connect)
add("run", lambda name: subprocess.run(["touch", name]))
add("system", lambda name: os.system(f"touch {name}"))
add("call", lambda name: socket.socket(socket.AF_UNIX).connect(name))
add("crash", lambda _: 1 / 0)
sys.exit(main(sys.argv[1:]))
"""


def hosted(home, *lines, command=FLOWERTUI, arguments=(), **environment):
    return subprocess.run(
        [*command, "--hosted", "--plain", *arguments],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        cwd=home,
        env={"FLOWERTUI_HOME": str(home), **environment},
    )


@pytest.mark.parametrize(("name", "heart"), [("UTF-8", "A♥"), ("C.UTF-8", "A♥"), ("C", "AH")])
def test_the_clients_locale_counts_under_the_access_guard(home, name, heart):
    assert heart in hosted(home, "deal 2", LC_CTYPE=name).stdout


def test_a_careless_command_cannot_reach_the_hosts_files(home):
    own, secret = home / "player", home / "secret"
    own.mkdir()
    secret.write_text("secret")
    (own / "unsaved.txt").symlink_to(secret)
    lines = [f"{name} {secret}" for name in ("read", "write", "remove", "move")]
    lines += [f"{name} {home}/new" for name in ("write", "mkdir", "database", "run", "system")]
    lines += ["write config.toml", "write games.sqlite3", "write x", "mkdir faces", "list .."]
    lines += ["read unsaved.txt", "read ../secret", f"call {home}/socket"]
    done = hosted(own, *lines, command=[sys.executable, "-c", CARELESS])
    assert "worked" not in done.stdout
    assert done.stdout.count("a hosted game may not do that") == len(lines)
    assert secret.read_text() == "secret"
    assert {path.name for path in home.iterdir()} == {"player", "secret"}


def test_the_games_own_code_can_be_read_but_nothing_beside_it(home):
    package = Path(flowertui.__file__).parent
    careless = [sys.executable, "-c", CARELESS]
    lines = [f"read {package}/__init__.py", f"read {package}/none", f"list {package.parent}"]
    answer = hosted(home, *lines, command=careless).stdout
    assert "read worked" in answer
    assert "none: No such file" in answer
    assert str(package) not in answer
    # In a clone, the folder above the package is the host's own.
    assert ("list worked" in answer) == (package.parent.name == "site-packages")


def test_planted_faces_and_solver_options_are_not_obeyed_and_settings_are_kept(home):
    (home / "faces").mkdir()
    (home / "faces" / "mine.toml").write_text("not TOML")
    (home / "config.toml").write_text('solver = "--states 1 --read-from-file x"\n')
    done = hosted(home, "deal 2", "hint", "faces mine", "autoplay on")
    assert "Hint: " in done.stdout
    assert "no faces are called 'mine'; choose from classic, floral, large\n" in done.stdout
    assert "autoplay = true" in (home / "config.toml").read_text()
    assert (done.returncode, (home / "errors.log").read_text()) == (0, "")


def test_a_lookalike_name_is_refused_under_the_access_guard_with_no_extra(home):
    Leaderboard(home / "board.sqlite3", "another").take_name("Rose")
    script = "import sys; sys.modules['asyncssh'] = None; import flowertui.__main__"
    done = hosted(home, "name R\u043ese", "name Роза", command=[sys.executable, "-c", script])
    assert "Another player is called Rose" in done.stdout
    assert "you are Роза" in done.stdout
    assert "new here" not in done.stdout


def test_the_solvers_time_is_limited(home):
    done = hosted(
        home, "default original", "deal 1", "hint", arguments=["--solver-seconds", "1e-6"]
    )
    assert re.search("The Dealer gave up.*time", done.stdout)


def test_damage_is_mended_and_no_message_names_a_path(home):
    hosted(home, "deal 2", "ah f")
    with (home / "games.sqlite3").open("r+b") as file:
        file.write(b"damage")
    (home / "config.toml").write_text("not TOML")
    done = hosted(home, "autoplay on")
    assert "The last move was A♥" in done.stdout
    assert "games.sqlite3.damaged-" in done.stdout
    assert "Not saving this setting: config.toml:" in done.stdout
    assert str(home) not in done.stdout + done.stderr


def test_a_crash_in_plain_mode_is_for_the_hosts_eyes(home):
    done = hosted(home, "crash", command=[sys.executable, "-c", CARELESS])
    assert (done.returncode, done.stderr) == (70, "")
    assert done.stdout.endswith("flowertui: Sorry, the game has crashed. Please come in again\n")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()


def test_a_crash_on_the_full_screen_is_for_the_hosts_eyes(launch, home):
    game = launch("--hosted", command=[sys.executable, "-c", CARELESS])
    game.send(":crash\r")
    assert game.wait_for_exit() == 70
    assert "Sorry, the game has crashed" in game.text
    assert not re.search(rb"Traceback|ZeroDivision|\.py", game.output)
    assert "ZeroDivisionError" in (home / "errors.log").read_text()


def test_every_command_works_under_the_access_guard(home):
    names = [name for name in COMMANDS if name not in ("quit", "demo")]
    done = hosted(home, "deal easy-2", "hint", "", *names)
    assert "may not do that" not in done.stdout
    assert (done.returncode, (home / "errors.log").read_text()) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["--board", "x"], {}, "reads no board files"),
        ([], {"SSH_ORIGINAL_COMMAND": "sh"}, "only plays Flower Garden"),
        (["--hosted", "folder"], {}, "ExposeAuthInfo"),
    ],
)
def test_what_is_refused_before_the_game_begins(home, arguments, environment, cause):
    done = hosted(home, arguments=arguments, **environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert not list(home.iterdir())


@pytest.fixture
def sshd(home):
    """The manual's own recipe, for this account. Yields the command that logs in with a key."""
    if not SSHD or (os.geteuid() == 0 and not Path("/run/sshd").is_dir()):
        pytest.skip("needs OpenSSH's sshd, and as root the folder /run/sshd")
    keys = {name: new_key() for name in ("host", "rose", "poppy")}
    for name, key in keys.items():
        (home / name).touch(0o600)
        (home / name).write_bytes(key.export_private_key())
    listed = b"".join(key.export_public_key() for key in keys.values())
    (home / "keys").write_bytes(listed + b"cert-authority " + keys["host"].export_public_key())
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    recipe = re.search(r"Match User garden\n(.*?)```", page("hosting"), re.DOTALL)[1]
    for theirs, ours in (
        ("/opt/flowertui/bin/flowertui", FLOWERTUI[0]),
        ("/var/lib/garden", home / "garden"),
        ("/etc/flowertui/players.pub", home / "keys"),
    ):
        recipe = recipe.replace(theirs, str(ours))
    start = f"ListenAddress {LOOPBACK}:{port}\nHostKey {home}/host\nPidFile none\nStrictModes no"
    (home / "sshd_config").write_text(f"{start}\nMatch User {getpass.getuser()}\n{recipe}")
    (home / "known").write_text(f"[{LOOPBACK}]:{port} {keys['host'].export_public_key().decode()}")
    command = [SSHD, "-D", "-e", "-f", home / "sshd_config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("Server listening" in line for line in process.stderr)
            login = f"ssh -F none -p {port} -o UserKnownHostsFile={home}/known -o BatchMode=yes"
            user = f"{getpass.getuser()}@{LOOPBACK}"
            yield keys, lambda name: [*login.split(), "-t", "-i", str(home / name), user]
        finally:
            process.terminate()


def sshd_can_open_a_terminal():
    """sshd gives each terminal to the group tty. Unless it is root, that must be so already."""
    ours, theirs = os.openpty()
    group = Path(os.ttyname(theirs)).group()
    os.close(ours)
    os.close(theirs)
    return os.geteuid() == 0 or group == "tty"


def test_under_force_command_the_full_screen_plays(sshd, launch):
    if not sshd_can_open_a_terminal():
        pytest.skip("without root, sshd needs /dev/pts to be mounted with the group tty")
    _, login = sshd
    game = launch("2", command=login("rose"), ready="Deal 2 .*Moves 0", LANG=None)
    game.send("\x1ah\r:export text config.toml\r")
    game.expect("Select this to copy it")
    game.send("qq")
    assert game.wait_for_exit() == 0
    assert "♥".encode() in game.output


def test_under_force_command_each_key_has_its_own_games(sshd, home):
    keys, login = sshd

    def answer(name, command, typed=""):
        done = subprocess.run([*login(name), command], input=typed, capture_output=True, text=True)
        return done.stdout + done.stderr

    answer("rose", "plain", "deal 2\nah f\n")
    assert "The last move was" in answer("rose", "plain")
    stranger = answer("poppy", "plain")
    assert "The last move was" not in stranger
    assert "Your key is new here" in stranger
    assert "only plays Flower Garden" in answer("rose", "id")
    assert (home / "garden/players" / keys["rose"].get_fingerprint().replace("/", "_")).is_dir()


def test_under_force_command_a_renewed_certificate_finds_its_games(sshd, home):
    keys, login = sshd
    key = new_key()  # it is not on the list, so only a certificate lets it in
    (home / "lily").touch(0o600)
    (home / "lily").write_bytes(key.export_private_key())
    for typed in ("deal 2\nah f\n", ""):
        keys["host"].generate_user_certificate(
            key, "lily", principals=[getpass.getuser()]
        ).write_certificate(home / "lily-cert.pub")
        command = [*login("lily"), "plain"]
        done = subprocess.run(command, input=typed, capture_output=True, text=True)
    assert "The last move was" in done.stdout
    (folder,) = (home / "garden/players").iterdir()
    assert folder.name == key.get_fingerprint().replace("/", "_")


@needs_ssh
@pytest.mark.parametrize("key_has_games", [False, True])
def test_games_kept_under_a_certificate_still_open(home, key, monkeypatch, key_has_games):
    certificate = new_key().generate_user_certificate(key, "rose")
    (home / "auth").write_bytes(b"publickey " + certificate.export_certificate())
    monkeypatch.setenv("SSH_USER_AUTH", str(home / "auth"))
    digest = base64.b64encode(hashlib.sha256(certificate.public_data).digest()).decode()
    old, folder = f"SHA256:{digest.rstrip('=')}", HostFolder(home)
    (folder.player_home(old, 9) / "config.toml").touch()
    Leaderboard(folder.leaderboard, old).take_name("Rose")
    if key_has_games:
        folder.player_home(key.get_fingerprint(), 9)
    player = logged_in_player(folder)
    assert player == (old if key_has_games else key.get_fingerprint())
    assert (folder.player_path(player) / "config.toml").exists()
    assert Leaderboard(folder.leaderboard, player).name() == "Rose"
