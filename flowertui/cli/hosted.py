"""`flowertui --hosted`: the game for a player who may do nothing else on this computer."""

import argparse
import base64
import errno
import hashlib
import os
import signal
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from flowertui.cli import play
from flowertui.cli.launch import Place
from flowertui.cli.limits import add_limits, chosen_limits
from flowertui.hosted.discretion import send_errors_to, without_paths
from flowertui.hosted.fence import Fence
from flowertui.hosted.solvers import LimitedClient, SharedClient
from flowertui.model import InputError
from flowertui.model.errors import printable, quote
from flowertui.serve.limits import Limits
from flowertui.serve.statuses import CRASHED, REFUSED
from flowertui.serve.wish import Wish, parse_wish
from flowertui.session import ranking
from flowertui.session.session import Session
from flowertui.solver.process.client import ProcessClient, SolverClient
from flowertui.storage.days_board import DaysBoard
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.host import HostFolder
from flowertui.storage.paths import chosen_path, data_folder
from flowertui.storage.settings import Settings
from flowertui.terminal.abilities import locale_name, login_environment
from flowertui.widgets.art.face import SHIPPED_FACES, Face, parse_face

_GUEST = "You are a guest: your games go when you leave. With an SSH key they are kept"


def run(arguments: list[str]) -> int:
    parser = play.parser()
    add_limits(parser, in_game=True)
    options = parser.parse_args(arguments)
    if options.board is not None:
        raise InputError("a hosted game reads no board files")
    wish, limits = parse_wish(os.environ.get("SSH_ORIGINAL_COMMAND", "")), chosen_limits(options)
    # Many clients send no locale, and behind the fence there is no telling what was sent.
    os.environ["LC_ALL"] = locale_name(login_environment()) or "C.UTF-8"
    folder = HostFolder(chosen_path(options.hosted) if options.hosted else data_folder())
    player = _key_that_signed() if options.hosted else "everyone"
    folder.create()
    home = folder.player_home(player, limits.stored_players) if options.hosted else folder.path
    return Hosted(folder, home, player, limits).play(options, wish)


def _key_that_signed() -> str:
    """Its fingerprint. With `ExposeAuthInfo`, OpenSSH lists the logins that succeeded in a file."""
    with suppress(KeyError, OSError, ValueError):
        for line in Path(os.environ["SSH_USER_AUTH"]).read_text(encoding="ascii").splitlines():
            if line.startswith("publickey "):
                digest = hashlib.sha256(base64.b64decode(line.rpartition(" ")[2])).digest()
                return f"SHA256:{base64.b64encode(digest).decode().rstrip('=')}"
    raise InputError(
        "no key tells this player from the others; log in with one,"
        " to a server that has ExposeAuthInfo yes"
    )


class Hosted(Place):
    def __init__(
        self,
        folder: HostFolder,
        home: Path,
        player: str | None,
        limits: Limits,
        solvers: str | None = None,
    ) -> None:
        """A guest is no `player`. `solvers` is the address of those that a server shares out."""
        self._folder, self._home, self._player = folder, home, player
        self._limits, self._solvers = limits, solvers
        self._store: GameStore | None = None
        self.days_board = DaysBoard(folder.days_board, player)

    def play(self, options: argparse.Namespace, wish: Wish) -> int:
        """There is no way back from here: the process stays fenced in."""
        options.deal = wish.deal or options.deal
        options.plain |= wish.is_plain
        os.environ["FLOWERTUI_HOME"] = str(self._home)
        if hasattr(signal, "SIGTSTP"):
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        send_errors_to(self._folder.error_log)
        Fence(self._home, self._folder.days_board, self._solvers).put_up()
        status, words = CRASHED, "Sorry, the game has crashed. Please come in again"
        try:
            if play.sit_down(options, self) == 0:  # else Textual has written its traceback
                return 0
        except InputError as error:
            status, words = REFUSED, str(error)
        except (ConnectionError, KeyboardInterrupt):
            return 0
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.EIO:  # the terminal has gone
                return 0
            traceback.print_exc()
        if status == CRASHED:
            who = self._player or "a guest"
            print(f"{datetime.now():%F %T} that was the game of {who}", file=sys.stderr, flush=True)
        with suppress(OSError):
            self.tell(words)
        return status

    def store(self) -> GameStore:
        self._store = GameStore(most_bytes=round(self._limits.player_megabytes * 2**20))
        return self._store

    @property
    def has_unsaved_moves(self) -> bool:
        return bool(self._store and self._store.unsaved())

    def solver(self, settings: Settings, problems: list[str]) -> SolverClient:
        """The `solver` setting is not obeyed, and so no preset is read."""
        client = SharedClient(self._solvers, self._home.name) if self._solvers else ProcessClient()
        return LimitedClient(client, self._limits.solver_seconds, self._limits.solver_megabytes)

    def faces(self) -> FaceFiles[Face]:
        return _ShippedFaces(SHIPPED_FACES, parse_face)

    def welcome(self, session: Session) -> None:
        session.game.listen(partial(ranking.hear, session))
        if not self._player:
            session.voice.say(_GUEST)

    def reword(self, message: str) -> str:
        return without_paths(self._home, message)

    def tell(self, line: str) -> None:
        print(f"flowertui: {printable(self.reword(line))}", flush=True)


class _ShippedFaces(FaceFiles[Face]):
    """The fence hides any others, so the player is not invited to add some."""

    def load(self, name: str) -> Face:
        if name not in (names := self.names()):
            raise InputError(f"no faces are called {quote(name)}; choose from {', '.join(names)}")
        return super().load(name)
