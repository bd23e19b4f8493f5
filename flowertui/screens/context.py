"""What every screen knows of the player: their session, their keys and the look of their table."""

from dataclasses import replace

from flowertui.model import InputError, Target
from flowertui.model.broadcast import Broadcaster
from flowertui.model.messages import News
from flowertui.screens.keymap import PILES, Keymap
from flowertui.session.session import Session
from flowertui.terminal.capabilities import Abilities
from flowertui.terminal.colour import Depth
from flowertui.widgets.animation import Liveliness
from flowertui.widgets.art.appearance import Look
from flowertui.widgets.art.face import Face
from flowertui.widgets.base import Keys


class Seat(Broadcaster[Look]):
    def __init__(self, session: Session, abilities: Abilities) -> None:
        super().__init__()
        self.session, self.abilities = session, abilities
        self.keymap = Keymap(session.settings.keys, session.settings.keyboard)
        self.typed: list[str] = []  # at the prompt
        session.voice.messages += self.keymap.problems
        self._faces = session.settings.faces
        self.look = Look(self._load_face())
        self.dress()
        session.voice.listen(self._hear)

    @property
    def pile_keys(self) -> Keys:
        keys: Keys = {place: self.keymap.label(name) for name, place in PILES.items()}
        return keys | {to: self.keymap.label(to.name.lower()) for to in Target if not to.is_bed}

    @property
    def liveliness(self) -> Liveliness:
        usual, chosen = (
            "light" if self.abilities.remote else "full",
            self.session.settings.animation,
        )
        return Liveliness[(usual if chosen == "auto" else chosen).upper()]

    def dress(self, trial_flower: str | None = None) -> None:
        """Takes on the look that the settings call for."""
        settings, face = self.session.settings, self.look.face
        depth = Depth(self.abilities.colours)
        if settings.faces != self._faces:
            self._faces = settings.faces
            face = self._load_face()
        look = replace(
            self.look,
            face=face,
            depth=min(depth, Depth.BASIC) if settings.table == "terminal" else depth,
            table=settings.table,
            flower=trial_flower or settings.flower,
            four_colours=settings.four_colours,
        )
        if look != self.look:  # the old one has its inks mixed already
            self.look = look
            self.broadcast(look)

    def _load_face(self) -> Face:
        try:
            face: Face = self.session.faces.load(self._faces)
        except InputError as error:
            self.session.voice.say(f"{error}. Using the classic faces")
            face = self.session.faces.default()
        return face

    def _hear(self, news: News) -> None:
        if news is News.SETTINGS:
            self.keymap = Keymap(self.session.settings.keys, self.session.settings.keyboard)
            self.dress()
