"""A game through the real OpenSSH client, and a throwaway server on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.endings import MOVES_LEFT, moves_before_the_end
from tests.support.servers import descendants
from tests.support.terminal import FLOWERTUI, wait_until_gone

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (SSHD and shutil.which("ssh")), reason="needs OpenSSH's sshd (Debian: openssh-server)"
    ),
]


@pytest.fixture
def server(home):
    """Yields the server's process and the command that logs in to it."""
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        pytest.skip("as root, sshd needs the folder /run/sshd")
    for name in ("host", "player"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", home / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (home / "known").write_text(f"[127.0.0.1]:{port} {(home / 'host.pub').read_text()}")
    (home / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {home}/host
        AuthorizedKeysFile {home}/player.pub
        PidFile none
        StrictModes no
        PasswordAuthentication no
        KbdInteractiveAuthentication no
        DisableForwarding yes
        SetEnv FLOWERTUI_HOME={home} LANG=C.UTF-8
        ForceCommand {FLOWERTUI[0]} --deal 2
    """)
    command = [SSHD, "-D", "-e", "-f", home / "sshd_config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as sshd:
        try:
            assert any("Server listening" in line for line in sshd.stderr)
            login = f"ssh -t -F none -p {port} -i {home}/player -o UserKnownHostsFile={home}/known"
            yield sshd, [*login.split(), "-o", "BatchMode=yes", f"{getpass.getuser()}@127.0.0.1"]
        finally:
            sshd.terminate()


def test_cut_the_link_reconnect_and_win(launch, server, ending):
    sshd, login = server
    link = launch(command=login)
    moves = len(moves_before_the_end()) + 2
    link.send("h\r" * 2)
    link.expect(rf"Moves {moves}\b")
    remote = descendants(sshd.pid)
    link.process.kill()
    wait_until_gone(remote)

    link = launch(command=login)
    link.expect(rf"(?s)Moves {moves}\b.*The last move was")
    link.send("h\r" * 2 * MOVES_LEFT)
    link.expect("You won")
    link.send("q")
    assert link.wait_for_exit() == 0
