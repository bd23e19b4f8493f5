"""`flowertui host`, and edits to the list of keys, while people play."""

import asyncio
import json
import re
import sys
from functools import partial

import pytest

from flowertui.hosting.server.keys import AuthorizedKeys
from flowertui.model import InputError
from tests.hosting.test_hosted import CARELESS, hosted
from tests.support.servers import host, new_key

HASTY_SERVER = """
from flowertui.hosting.server import revocation
revocation.CHECK_INTERVAL_SECONDS = 0.02
import flowertui.__main__
"""


@pytest.mark.slow
async def test_a_host_tells_kicks_moves_bans_and_removes_players(serve, key):
    server, new = serve(), new_key()
    run = partial(asyncio.to_thread, host, server.folder)
    await server.plain(key, "name Роза")
    rose = await server.start_app(key, "2")
    guest = await server.start_app(None, "plain", ready="> ")
    games = json.loads((await run("who", "--json")).out)
    assert [game["name"] for game in games] == ["Роза", None]

    rose.send("1")
    guest.send("show ")
    await guest.expect("> show")
    await run("notice", "[b]Tea\x1b[2J\nat \u202esix")
    for client in (rose, guest):
        await client.expect(re.escape("From the host: [b]Tea?[2J at six"))
    rose.send("f")
    guest.send("bouquet\r")
    await rose.expect("Moves 1")
    await guest.expect("> bouquet *\nBouquet: ")

    assert "can only be kicked" in (await run("ban", games[1]["guest"])).error
    for client, name in ((guest, games[1]["guest"]), (rose, "роза")):
        assert (await run("kick", name)).status == 0
        await client.expect("The host has ended your visit")
    await rose.expect("Your game is saved")
    await server.logged(f"leave .* {re.escape(key.get_fingerprint())} name='Роза' .*host has ended")

    stranger = await server.start_app(new, ready="From the host")
    await run("notice", "--clear")
    assert (await run("rekey", "Роза", new.export_public_key().decode())).status == 0
    await stranger.expect("moving your games")
    answer = await server.plain(new)
    assert ("The last move was A♣" in answer, "From the host" in answer) == (True, False)
    await server.plain(key, "deal 2", "ah f")
    assert "games of its own" in (await run("rekey", "Роза", key.get_fingerprint())).error

    rose = await server.start_app(new)
    await run("ban", "Роза")
    await rose.expect("banned you")
    assert await (await server.start_app(new, ready="banned you")).status() == 2
    await run("unban", "Роза")
    rose = await server.start_app(new)
    await run("remove", "Роза", "--yes")
    await rose.expect("removed you")
    assert "saved" not in rose.text
    assert not server.home_of(new).exists()
    assert not (server.folder / "errors.log").read_text()


@pytest.fixture
def logged_in(home, key):
    """The environment that OpenSSH gives a forced command."""
    (home / "auth").write_bytes(b"publickey " + key.export_public_key())
    return {"SSH_USER_AUTH": str(home / "auth"), "SSH_CONNECTION": "10.0.0.1 1 10.0.0.2 22"}


@pytest.mark.slow
def test_the_commands_reach_a_game_under_force_command(home, key, launch, logged_in):
    folder = home / "garden"
    game = launch(f"2 --hosted {folder}", **logged_in)
    game.send("1f?")
    game.expect("Esc close")
    assert "10.0.0.1" in host(folder, "who").out
    host(folder, "notice", "Tea at six")
    game.expect("From the host: Tea at six")
    assert host(folder, "ban", key.get_fingerprint()).status == 0
    game.expect("banned you from playing here. Your game is saved")
    again = partial(hosted, home, arguments=["--hosted", folder], **logged_in)
    assert "banned you" in again().stderr
    host(folder, "unban", key.get_fingerprint())
    assert re.search("From the host: Tea at six.*The last move was", again().stdout, re.DOTALL)


@pytest.mark.slow
def test_a_hosted_game_cannot_reach_the_seats_or_the_notice(home, logged_in):
    folder = home / "garden"
    lines = [f"list {folder}/seats", f"write {folder}/seats/a.pipe", f"write {folder}/notice.txt"]
    command = [sys.executable, "-c", CARELESS]
    done = hosted(home, *lines, command=command, arguments=["--hosted", folder], **logged_in)
    assert done.stdout.count("a hosted game may not do that") == len(lines)
    assert "only plays" in hosted(home, SSH_ORIGINAL_COMMAND="host who").stderr


@pytest.mark.slow
async def test_a_key_off_the_list_loses_its_game_but_not_to_a_broken_list(serve, home, key):
    other, listed = new_key(), home / "friends"
    first, second = other.export_public_key(), key.export_public_key()
    listed.write_bytes(first + second)
    server = serve("--authorized-keys", listed, command=[sys.executable, "-c", HASTY_SERVER])
    stays, goes = [await server.start_app(each, "2") for each in (other, key)]
    for data, fault in ((b"", "no public key"), (first + second[:30], "half saved")):
        listed.write_bytes(data)
        await server.logged(f"no game is ended: .*{fault}")
    listed.unlink()
    await server.logged("no game is ended: .*No such file")
    goes.send("1f")
    await goes.expect("Moves 1")
    listed.write_bytes(first)
    await goes.expect("no longer on this host's list. Your game is saved")
    stays.send("1f")
    await stays.expect("Moves 1")


@pytest.mark.slow
@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
def test_a_list_cut_inside_any_line_is_known_to_be_half_saved(home, form):
    first = new_key().export_public_key()
    second = new_key().export_public_key(form).strip()
    whole = first + b"# the club\n" + second + (b" rose@laptop\n" if form == "openssh" else b"\n")
    listed = home / "friends"
    listed.write_bytes(whole)
    keys = AuthorizedKeys(listed)
    for length in range(len(whole) - 1):
        if b"\n" not in whole[length - 1 : length + 1]:
            listed.write_bytes(whole[:length])
            with pytest.raises(InputError):
                keys.whole_list()
    for edited in (first.strip(), first + b"# " + second[:30], first + b"junk\n", second):
        listed.write_bytes(edited)
        assert keys.whole_list()
