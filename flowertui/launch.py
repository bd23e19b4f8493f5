"""Launching opens the player's files, builds a session, and runs it in an interface."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from flowertui.model import Deal, InputError, Rules, parse_board, parse_deal, parse_rules
from flowertui.model.code_text import is_code
from flowertui.model.decoding import decode
from flowertui.model.errors import printable
from flowertui.model.messages import InterfaceStyle, Topic
from flowertui.model.shared_game import SharedGame, parse_move_list
from flowertui.session.exit_message import unsaved_line
from flowertui.session.session import Session
from flowertui.solver.client import ProcessClient, SolverClient
from flowertui.storage.exit_notes import append_note, read_note, remove_note
from flowertui.storage.faces import FaceFiles
from flowertui.storage.files import read_with
from flowertui.storage.games import GameStore
from flowertui.storage.paths import config_folder, presets_folder
from flowertui.storage.settings import Settings
from flowertui.storage.settings_file import SettingsFile
from flowertui.terminal.capabilities import Capabilities, detect, login_environment
from flowertui.terminal.signals import on_stop, run_stoppable
from flowertui.widgets.art.face import SHIPPED_FACES, Face, parse_face

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard

_NOTE_IS_WAITING = "Saving had trouble in the last run. The details are printed when you quit"


@dataclass(frozen=True)
class LaunchOptions:
    """The options say which game to open, and how to show it. Each is a flag of `flowertui`."""

    deal: str | None = None
    board: str | None = None
    new: bool = False
    rules: str | None = None
    layout: str | None = None
    ascii: bool = False
    no_mouse: bool = False
    no_animation: bool = False
    plain: bool = False

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> Self:
        return cls(**{option.name: flags[option.name] for option in fields(cls)})


class LocalEnvironment:
    """An environment supplies a session's store, solver and faces.

    This one is the player's own computer. A hosted game has a subclass.
    """

    leaderboard: "Leaderboard | None" = None

    def store(self) -> GameStore:
        return GameStore()

    def solver(self, settings: Settings, problems: list[str]) -> SolverClient:
        """The solver's client. Anything wrong with its settings is added to `problems`."""
        return ProcessClient(_solver_arguments(settings, problems), presets_folder())

    def faces(self) -> FaceFiles[Face]:
        return FaceFiles(SHIPPED_FACES, parse_face)

    def welcome(self, session: Session) -> None:
        """Say anything that the player should read before the game begins."""

    def reword(self, message: str) -> str:
        """The message as this player may see it."""
        return message

    def tell(self, line: str) -> None:
        """Print a line once the game is over. Raises OSError if the terminal has gone."""
        print(f"flowertui: {printable(line)}", file=sys.stderr, flush=True)


def launch(options: LaunchOptions, environment: LocalEnvironment) -> int:
    """Play in the interface that the options call for, and return the exit status."""
    start = _start_of(options)
    rules = None if options.rules is None else parse_rules(options.rules)
    if not options.plain and not (os.isatty(0) and os.isatty(1)):
        raise InputError("there is no terminal to play in; use `ssh -t`, or --plain for a pipe")
    options = replace(options, plain=options.plain or os.environ.get("TERM") == "dumb")
    play: Callable[[Session, Capabilities], Awaitable[int]]
    if options.plain:
        from flowertui import plain

        asked_for = start if isinstance(start, Deal) else None
        play, interface_style = partial(plain.play, asked_for=asked_for), plain.interface_style
    else:
        from flowertui import app

        play, interface_style = app.play, app.interface_style
    gc.freeze()  # what the imports made lives for ever, so no collection need search it
    gc.enable()
    return run_session(play, interface_style, options, start, rules, environment)


def _start_of(options: LaunchOptions) -> Deal | SharedGame | None:
    """The deal or the shared game that the options name, if they name one."""
    if options.deal is not None:
        return _parse_code(options.deal) or parse_deal(options.deal, date.today())
    return None if options.board is None else read_with(_parse_file, options.board)


def _parse_code(text: str) -> SharedGame | None:
    if not is_code(text):
        return None
    from flowertui.model.game_code import parse_code  # most starts do not need it

    return parse_code(text)


def _parse_file(data: bytes) -> Deal | SharedGame:
    text = decode(data)
    return _parse_code(text) or parse_move_list(text) or Deal(None, parse_board(data))


def run_session(
    play: Callable[[Session, Capabilities], Awaitable[int]],
    interface_style: Callable[[Settings], InterfaceStyle],
    options: LaunchOptions,
    start: Deal | SharedGame | None,
    rules: Rules | None,
    environment: LocalEnvironment,
) -> int:
    """Build a session, run `play` on it, and then print what the player should know."""
    settings_file = SettingsFile(config_folder() / "config.toml")
    settings, problems = settings_file.load()
    settings = replace(
        settings,
        rules=rules.id if rules else settings.rules,
        layout=options.layout or settings.layout,
        animation="off" if options.no_animation else settings.animation,
    )
    store = environment.store()
    client = environment.solver(settings, problems)
    style = interface_style(settings)._replace(reword=environment.reword)
    session = Session(
        settings,
        settings_file,
        store,
        client,
        environment.faces(),
        style,
        leaderboard=environment.leaderboard,
    )
    note = read_note()
    for notice in store.notices:
        session.messages.say(notice, Topic.STORE)
    for problem in (*problems, _NOTE_IS_WAITING) if note else problems:
        session.messages.say(problem)
    environment.welcome(session)
    capabilities = detect(login_environment(), ascii_only=options.ascii, mouse=not options.no_mouse)
    begin = session.begin(start, rules, new=options.new)
    try:
        return run_stoppable(_begin_and_play(session, begin, play, capabilities))
    finally:
        # The screen's warnings come once more, where they can be read at leisure and copied.
        notices = session.messages.about(Topic.STORE) if options.plain else store.notices
        if store.error and not store.unsaved():
            problems.append(f"Not saving: {store.error}")
        _print_last_words(session, environment, notices, [] if options.plain else problems, note)


def _print_last_words(
    session: Session,
    environment: LocalEnvironment,
    notices: list[str],
    problems: list[str],
    note: list[str],
) -> None:
    """Print the warnings. If the terminal has gone, keep those about games for the next run."""
    autoplay = session.settings.autoplay
    news = notices + [unsaved_line(game, autoplay=autoplay) for game in session.store.unsaved()]
    try:
        for line in (*problems, *note, *news):
            environment.tell(line)
    except OSError:
        if news:
            append_note(list(map(printable, news)))
    else:
        if note:
            remove_note()


def _solver_arguments(settings: Settings, problems: list[str]) -> list[str]:
    if not settings.solver:
        return []
    # These load the engine, which otherwise only the worker needs.
    from flowertui.solver import configure
    from flowertui.solver.tuning.argument_files import split

    try:
        arguments = split(settings.solver)
        configure(arguments, presets=presets_folder())
    except InputError as error:
        problems.append(f"config.toml: solver: {error}")
        return []
    return arguments


async def _begin_and_play(
    session: Session,
    begin: Awaitable[None],
    play: Callable[[Session, Capabilities], Awaitable[int]],
    capabilities: Capabilities,
) -> int:
    if task := asyncio.current_task():
        on_stop(task.cancel)  # until the full screen takes over
    try:
        await begin
        return await play(session, capabilities)
    except asyncio.CancelledError:
        return 0
    finally:
        await session.close()
