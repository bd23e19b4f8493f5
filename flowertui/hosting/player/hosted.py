"""A hosted game is one whose player may do nothing else on this computer."""

import errno
import os
import signal
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import STOP_TIMEOUT_SECONDS
from flowertui.hosting.limits import Limits
from flowertui.hosting.player.guard import AccessGuard
from flowertui.hosting.player.redaction import send_errors_to, without_paths
from flowertui.hosting.player.solver_pool import LimitedClient, PoolClient
from flowertui.hosting.protocol import CRASHED, REFUSED, SshCommand
from flowertui.hosting.seats import Order, OrderReader
from flowertui.launch import LaunchOptions, LocalEnvironment, launch
from flowertui.model import InputError
from flowertui.model.errors import printable, quote
from flowertui.session.session import Session
from flowertui.solver.client import ProcessClient, SolverClient
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.leaderboard import Leaderboard
from flowertui.storage.settings import Settings
from flowertui.widgets.art.face import SHIPPED_FACES, Face, parse_face

_GUEST_NOTICE = "You are a guest: your games go when you leave. With an SSH key they are kept"
_NEW_KEY_NOTICE = "Your key is new here. Played before? Use ssh -o IdentitiesOnly=yes -i OLD_KEY"


class HostedEnvironment(LocalEnvironment):
    """This environment gives a game one player's folder, within the host's limits."""

    def __init__(
        self,
        folder: HostFolder,
        home: Path,
        player: str | None,
        limits: Limits,
        solver_socket: str | None = None,
    ) -> None:
        """`player` is None for a guest. With no `solver_socket`, the game starts its own solver."""
        self._folder, self._home, self._player = folder, home, player
        self._limits, self._solver_socket = limits, solver_socket
        self._store: GameStore | None = None
        # The host's folder itself is the home only where all share it, whatever their keys.
        self._is_new_key = home != folder.path and not any(home.iterdir())
        self.leaderboard = Leaderboard(folder.leaderboard, player)
        self._notice = ""
        self._orders: int | None = None
        self._order_to_end: Order | None = None

    def follow_host(self, notice: str, orders: int | None) -> None:
        """Show `notice` on arrival, and obey what comes on the descriptor `orders`."""
        self._notice, self._orders = notice, orders

    def play(self, options: LaunchOptions, command: SshCommand) -> int:
        """Play the game and return its exit status. The access guard stays on afterwards."""
        options = replace(
            options, deal=command.deal or options.deal, plain=options.plain or command.is_plain
        )
        os.environ["FLOWERTUI_HOME"] = str(self._home)
        if hasattr(signal, "SIGTSTP"):
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        send_errors_to(self._folder.error_log)
        AccessGuard(self._home, self._folder.leaderboard, self._solver_socket).install()
        status, message = CRASHED, "Sorry, the game has crashed. Please come in again"
        try:
            if launch(options, self) == 0:  # otherwise Textual has logged a traceback
                self._tell_why_ended()
                return 0
        except InputError as error:
            status, message = REFUSED, str(error)
        except (ConnectionError, KeyboardInterrupt):
            return 0
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.EIO:  # the terminal has gone
                return 0
            traceback.print_exc()
        if status == CRASHED:
            who = self._describe_player()
            print(f"{datetime.now():%F %T} that was the game of {who}", file=sys.stderr, flush=True)
        with suppress(OSError):
            self.tell(message)
        return status

    def store(self) -> GameStore:
        self._store = GameStore(most_bytes=round(self._limits.player_megabytes * 2**20))
        return self._store

    @property
    def has_unsaved_moves(self) -> bool:
        return bool(self._store and self._store.unsaved())

    def solver(self, settings: Settings, problems: list[str]) -> SolverClient:
        """Return a limited solver. The `solver` setting is ignored, so no preset is read."""
        client = (
            PoolClient(self._solver_socket, self._home.name)
            if self._solver_socket
            else ProcessClient()
        )
        return LimitedClient(client, self._limits.solver_seconds, self._limits.solver_megabytes)

    def faces(self) -> FaceFiles[Face]:
        return _ShippedFaces(SHIPPED_FACES, parse_face)

    def welcome(self, session: Session) -> None:
        session.host_notice.show(self._notice)
        if self._orders is not None:
            obey = partial(self._obey, session)
            session.on_begin.append(partial(OrderReader, self._orders, obey))
        if not self._player:
            session.messages.say(_GUEST_NOTICE)
        elif self._is_new_key:  # an SSH agent can offer another key than the player meant
            session.messages.say(_NEW_KEY_NOTICE)

    def _describe_player(self) -> str:
        """Return the player's fingerprint and name, for the log."""
        if not self._player:
            return "a guest"
        with suppress(InputError):
            if name := Leaderboard(self._folder.leaderboard, self._player).name():
                return f"{self._player} name={name!r}"
        return self._player

    def _obey(self, session: Session, order: Order) -> None:
        """Carry out an order. One to end comes only under ForceCommand, with no server to do it."""
        if order.kind == "notice":
            session.host_notice.show(order.text)
        elif not self._order_to_end:
            self._order_to_end = order
            signal.alarm(STOP_TIMEOUT_SECONDS)  # this kills a game that a stalled link holds up
            signal.raise_signal(signal.SIGTERM)

    def _tell_why_ended(self) -> None:
        if order := self._order_to_end:
            is_saved = order.kind != "remove" and not self.has_unsaved_moves
            self.tell(f"{order.text}.{' Your game is saved.' if is_saved else ''}")

    def reword(self, message: str) -> str:
        return without_paths(self._home, message)

    def tell(self, line: str) -> None:
        print(f"flowertui: {printable(self.reword(line))}", flush=True)


class _ShippedFaces(FaceFiles[Face]):
    """These are the built-in card faces alone.

    The access guard hides any others, so the error message does not invite the player to add some.
    """

    def load(self, name: str) -> Face:
        if name not in (names := self.names()):
            raise InputError(f"no faces are called {quote(name)}; choose from {', '.join(names)}")
        return super().load(name)
