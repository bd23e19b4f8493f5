"""Opens the player's files, and runs a session in one of the two interfaces."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from flowertui.model import Deal, InputError, Rules
from flowertui.model.errors import printable
from flowertui.model.messages import Manner
from flowertui.session.session import Session
from flowertui.session.unsaved import unsaved_line
from flowertui.solver.client import ProcessClient, SolverClient
from flowertui.storage.exit_notes import leave_note, read_note, remove_note
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.paths import config_folder, presets_folder
from flowertui.storage.settings import Settings, SettingsFile
from flowertui.terminal.capabilities import Abilities, detect, login_environment
from flowertui.terminal.signals import on_stop, run_stoppable
from flowertui.widgets.art.face import SHIPPED_FACES, Face, parse_face

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import DaysBoard

_NOTE_WAITS = "Saving had trouble in the last run. The details are printed when you quit"


class Place:
    """Where a game is played. This is the player's own computer; `Hosted` is someone else's."""

    days_board: "DaysBoard | None" = None

    def store(self) -> GameStore:
        return GameStore()

    def solver(self, settings: Settings, problems: list[str]) -> SolverClient:
        return ProcessClient(_solver_arguments(settings, problems), presets_folder())

    def faces(self) -> FaceFiles[Face]:
        return FaceFiles(SHIPPED_FACES, parse_face)

    def welcome(self, session: Session) -> None:
        """The last thing before the game begins."""

    def reword(self, message: str) -> str:
        return message

    def tell(self, line: str) -> None:
        """For when the game is over. Raises OSError if nobody is there."""
        print(f"flowertui: {printable(line)}", file=sys.stderr, flush=True)


def launch(
    play: Callable[[Session, Abilities], Awaitable[int]],
    manner: Callable[[Settings], Manner],
    options: argparse.Namespace,
    deal: Deal | None,
    rules: Rules | None,
    place: Place,
) -> int:
    settings_file = SettingsFile(config_folder() / "config.toml")
    settings, problems = settings_file.load()
    settings = replace(
        settings,
        rules=rules.id if rules else settings.rules,
        layout=options.layout or settings.layout,
        animation="off" if options.no_animation else settings.animation,
    )
    store, client, faces = place.store(), place.solver(settings, problems), place.faces()
    how = manner(settings)._replace(reword=place.reword)
    session = Session(
        settings, settings_file, store, client, faces, how, days_board=place.days_board
    )
    note = read_note()
    session.voice.messages += map(place.reword, [*store.notices, *problems])
    if note:
        session.voice.messages.append(_NOTE_WAITS)
    place.welcome(session)
    abilities = detect(login_environment(), ascii_only=options.ascii, mouse=not options.no_mouse)
    begin = session.begin(deal, rules, new=options.new)
    try:
        return run_stoppable(_sit(session, begin, partial(play, session, abilities)))
    finally:
        # The screen's warnings come once more, where they can be read at leisure and copied.
        unread = session.voice.messages
        notices = [n for n in store.notices if not options.plain or place.reword(n) in unread]
        if store.trouble and not store.unsaved():
            problems.append(f"Not saving: {store.trouble}")
        _part(session, place, notices, [] if options.plain else problems, note)


def _part(
    session: Session, place: Place, notices: list[str], problems: list[str], note: list[str]
) -> None:
    """What concerns the saved games is kept for the next run, if nobody is there to read it."""
    autoplay = session.settings.autoplay
    news = notices + [unsaved_line(game, autoplay=autoplay) for game in session.store.unsaved()]
    try:
        for line in (*problems, *note, *news):
            place.tell(line)
    except OSError:
        if news:
            leave_note(list(map(printable, news)))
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


async def _sit(session: Session, begin: Awaitable[None], play: Callable[[], Awaitable[int]]) -> int:
    if task := asyncio.current_task():
        on_stop(task.cancel)  # until the full screen takes over
    try:
        await begin
        return await play()
    except asyncio.CancelledError:
        return 0
    finally:
        await session.close()
