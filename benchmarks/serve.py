"""Connects 100 players to `flowertui serve` on loopback, and measures speed and memory.

    python -m benchmarks.serve [PLAYERS [SECONDS]]

Prints the table in docs/performance.md. Linux only, since it reads /proc. The clients run here
too, on the same cores. They play for SECONDS at rest, and then for as long again while
`flowertui host backup` runs over and over.
"""

import asyncio
import os
import random
import re
import shutil
import socket
import statistics
import struct
import sys
import tempfile
import time
from pathlib import Path

import asyncssh
import pyte

from flowertui.model import VENUS, parse_deal
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.screens.keymap import PILES, Keymap
from flowertui.solver import Limit, solve
from tests.support.servers import Server, descriptors, new_key
from tests.support.stores import fill, multiply
from tests.support.terminal import FLOWERTUI, text_of
from tests.support.waiting import until

PACE_SECONDS = 5  # from move to move
BETWEEN_KEYS_SECONDS = 0.4
DEALS = range(1, 11)
STORED_GAMES = 2000  # of each absent player
ANSWERS = r"Hint: |This game is lost|A guess|gave up"


class Player(asyncssh.SSHClientSession):
    """Notes when each key went and each byte came. Reading the screen is left until afterwards."""

    def __init__(self):
        self.key, self.received, self.pressed = new_key(), [], []
        self._screen, self._seen, self._text = pyte.Screen(80, 24), 0, ""
        self._stream = pyte.ByteStream(self._screen)

    async def join(self, server, deal):
        began, self.received = time.monotonic(), []
        self.link = await server.connect(self.key)
        self.channel, _ = await self.link.create_session(
            lambda: self, str(deal), term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        await until(lambda: any(b"Moves" in data for _, data in self.received))
        return time.monotonic() - began

    def data_received(self, data, datatype):
        self.received.append((time.monotonic(), data))

    def press(self, keys, what=None, shows=""):
        self.pressed.append((time.monotonic(), what, shows))
        self.channel.write(keys.encode())

    def screen_text(self):
        """The screen now, for the few players who must read it as they play."""
        if unread := self.received[self._seen :]:
            self._stream.feed(b"".join(data for _, data in unread))
            self._seen, self._text = len(self.received), text_of(self._screen)
        return self._text

    def cut(self):
        """Ends the connection with a TCP reset."""
        linger = struct.pack("ii", 1, 0)
        self.link.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self.link.abort()

    def waits(self):
        """For each key: its kind, when it went, and the time until the screen showed its effect."""
        screen = pyte.Screen(80, 24)
        stream, pending = pyte.ByteStream(screen), [key for key in self.pressed if key[1]]
        for when, data in self.received:
            stream.feed(data)
            for key in [key for key in pending if key[0] < when]:
                if not key[2] or re.search(key[2], text_of(screen)):
                    pending.remove(key)
                    yield key[1], key[0], when - key[0]
        yield from ((what, sent, float("inf")) for sent, what, _ in pending)


def keys_to_win(number):
    deal, keymap = parse_deal(str(number)), Keymap({})
    keys = {place: keymap.label(name) for name, place in PILES.items()}
    game, pairs = Game(History(deal, VENUS)), []
    for move in solve(deal.position, VENUS, Limit(states=500_000)).moves:
        source, landing = game.position.find(move.card), game.position.landing(move)
        target = keys[landing] if move.to.is_bed else keymap.label(move.to.name.lower())
        pairs.append((keys[source], target))
        game.play(move)
    return pairs


async def play_moves(player, pairs, start, rounds):
    for number, (source, target) in enumerate(pairs[:rounds]):
        await asyncio.sleep(start + number * PACE_SECONDS - time.monotonic())
        player.press(source, "pick")
        await asyncio.sleep(BETWEEN_KEYS_SECONDS)
        player.press(target, "move", rf"Moves {number + 1}\b")


async def ask_for_hints(player, deals, start):
    """A new Original deal each time, since the Dealer remembers a line once it has one."""
    player.press(":default original\r")
    for deal in deals:
        await asyncio.sleep(start - time.monotonic())
        start += PACE_SECONDS
        player.press(f":deal {deal}\r")
        await until(lambda deal=deal: f"Deal {deal} " in player.screen_text())
        await asyncio.sleep(BETWEEN_KEYS_SECONDS)
        player.press("h", "hint", ANSWERS)
        await until(lambda: re.search(ANSWERS, player.screen_text()))
        player.press("\r")


def add_absent_players(server, count):
    """Give the backups some weight, since those who play here have only a game or two."""
    store = server.folder.with_name("games.sqlite3")
    fill(store, 50)
    multiply(store, STORED_GAMES)
    for _ in range(count):
        home = server.home_of(new_key())
        home.mkdir(parents=True)
        shutil.copy(store, home)


async def back_up_again_and_again(server, start, end):
    """Return how long each backup took, and the size of the last in megabytes."""
    await asyncio.sleep(start - time.monotonic())
    file, durations = server.folder.with_name("backup"), []
    while (began := time.monotonic()) < end:
        file.unlink(missing_ok=True)
        backup = await asyncio.create_subprocess_exec(
            *FLOWERTUI, "host", "backup", file, "--folder", server.folder,
            stdout=asyncio.subprocess.DEVNULL,
        )  # fmt: skip
        assert await backup.wait() == 0
        durations.append(time.monotonic() - began)
    return durations, file.stat().st_size / 1e6


def proportional_megabytes(pid):
    return int(re.search(r"Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1000


def held(server):
    pids = [server.process.pid, *server.processes]
    return len(pids), sum(len(descriptors(pid)) for pid in pids)


def spread(seconds):
    ordered = sorted(seconds)
    figures = statistics.median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1]
    return "median {:,.0f} ms, 95th percentile {:,.0f} ms, most {:,.0f} ms".format(
        *(1000 * figure for figure in figures)
    )


async def measure(server, count, seconds):
    chance, rounds = random.Random(1), 2 * (seconds // PACE_SECONDS)
    add_absent_players(server, count)
    lines = {deal: keys_to_win(deal) for deal in DEALS}
    players, before = [Player() for _ in range(count)], held(server)
    deals = [DEALS[number % len(DEALS)] for number in range(count)]
    joins = [await player.join(server, deal) for player, deal in zip(players, deals, strict=True)]
    yield "connecting to the first screen", spread(joins)
    await asyncio.sleep(2)

    plays = []
    halfway = time.monotonic() + 1 + rounds // 2 * PACE_SECONDS
    end = halfway + rounds // 2 * PACE_SECONDS + BETWEEN_KEYS_SECONDS
    for number, (player, deal) in enumerate(zip(players, deals, strict=True)):
        start = time.monotonic() + 1 + chance.uniform(0, PACE_SECONDS)
        if number < count // 10:
            plays.append(
                ask_for_hints(player, range(101 + number * rounds, 999_999)[:rounds], start)
            )
        else:
            plays.append(play_moves(player, lines[deal], start, rounds))
    (backups, megabytes), *_ = await asyncio.gather(
        back_up_again_and_again(server, halfway, end), *plays
    )
    await asyncio.sleep(1)
    games = [pid for pid in server.processes if "games.sqlite3" in str(descriptors(pid))]
    assert len(games) == count
    own = sum(map(proportional_megabytes, games)) / count
    shared = proportional_megabytes(server.process.pid) + proportional_megabytes(
        server.processes[0]
    )

    for player in players:
        player.cut()
    await until(lambda: held(server) == before)
    waits = [wait for player in players for wait in player.waits()]
    at_rest = [seconds for what, sent, seconds in waits if what != "hint" and sent < halfway]
    in_backup = [seconds for what, sent, seconds in waits if what != "hint" and sent >= halfway]
    hints = [seconds for what, _, seconds in waits if what == "hint"]
    yield f"key to screen at rest, {len(at_rest):,} keys", spread(at_rest)
    yield f"key to screen during backups, {len(in_backup):,} keys", spread(in_backup)
    yield (
        f"a backup of {2 * count} players, {len(backups)} in turn",
        f"median {statistics.median(backups):.1f} s, {megabytes:.1f} MB",
    )
    yield f"asking to the Dealer's answer, {len(hints)} hints", spread(hints)
    yield "memory (PSS) a player", f"{own:.1f} MB; {own + shared / count:.1f} MB with the server's"
    yield (
        f"processes and descriptors, before and after {count} cut links",
        "{} and {}; {} and {}".format(*before, *held(server)),
    )

    await asyncio.gather(*(player.join(server, "2") for player in players))
    await asyncio.sleep(2)
    began = time.monotonic()
    server.process.terminate()
    await until(lambda: server.process.poll() is not None)
    yield f"SIGTERM to exit, with {count} playing", f"{time.monotonic() - began:.1f} s"
    assert not (server.folder / "errors.log").read_text()


async def main(count=100, seconds=60):
    load = os.getloadavg()[0]
    limits = ("--players", str(count), "--per-address", str(2 * count), "--login-seconds", "90")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *limits) as server:
        await server.plain(None)
        await asyncio.sleep(1)
        print("| | measured |\n|---|---|")
        async for what, figure in measure(server, count, seconds):
            print(f"| {what} | {figure} |", flush=True)
    print(f"| load average, at the start and the end | {load:.1f}, {os.getloadavg()[0]:.1f} |")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
