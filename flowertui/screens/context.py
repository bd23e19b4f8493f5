"""The context that every screen shares."""

from dataclasses import replace

from flowertui.model import InputError, Target
from flowertui.model.broadcast import Broadcaster
from flowertui.screens.keymap import PILES, Keymap
from flowertui.session.session import Session
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth
from flowertui.widgets.animation import AnimationLevel
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.face import Face
from flowertui.widgets.base import Keys
from flowertui.widgets.key_bar import KeyHint


class UiContext(Broadcaster[Appearance]):
    """The context holds the session, the keymap and the appearance, which it broadcasts."""

    def __init__(self, session: Session, capabilities: Capabilities) -> None:
        super().__init__()
        self.session, self.capabilities = session, capabilities
        self.keymap = Keymap(session.settings.keys, session.settings.keyboard)
        session.messages.how = lambda action: self.keymap.how(action)  # the keymap may be replaced
        self.typed_lines: list[str] = []  # the prompt's history
        for problem in self.keymap.problems:
            session.messages.say(problem)
        self._faces = session.settings.faces
        self.appearance = Appearance(self._load_face())
        self._update_appearance()
        session.preferences.listen(self._on_setting_changed)

    @property
    def pile_keys(self) -> Keys:
        """The key of each pile, and those of the foundation and the bouquet as targets."""
        keys: Keys = {place: self.keymap.label(name) for name, place in PILES.items()}
        return keys | {to: self.keymap.label(to.name.lower()) for to in Target if not to.is_bed}

    @property
    def animation_level(self) -> AnimationLevel:
        usual = "light" if self.capabilities.remote else "full"
        chosen = self.session.settings.animation
        return AnimationLevel[(usual if chosen == "auto" else chosen).upper()]

    def key_hint(self, action: str, word: str, priority: int = 0) -> KeyHint:
        """A footer's entry for an action, which shows its key and does the same when clicked."""
        return KeyHint(self.keymap.label(action), word, f"button({action!r})", priority)

    def preview(self, name: str, value: object) -> None:
        """Put a look in force without saving it. Previewing the old value takes it back."""
        self.session.preferences.preview(name, value)
        if name == "layout":
            self.broadcast(self.appearance)  # the tables then read the layout for themselves
        self._update_appearance()

    def _update_appearance(self) -> None:
        """Take on the appearance that the settings call for."""
        settings, face = self.session.settings, self.appearance.face
        depth = Depth(self.capabilities.colours)
        if settings.faces != self._faces:
            self._faces = settings.faces
            face = self._load_face()
        appearance = replace(
            self.appearance,
            face=face,
            depth=min(depth, Depth.BASIC) if settings.table == "terminal" else depth,
            table=settings.table,
            flower=settings.flower,
            four_colours=settings.four_colours,
            charset=Charset(self.capabilities.charset),
        )
        if appearance != self.appearance:  # else keep the old one, which has cached its inks
            self.appearance = appearance
            self.broadcast(appearance)

    def _load_face(self) -> Face:
        try:
            face: Face = self.session.faces.load(self._faces)
        except InputError as error:
            self.session.messages.say(f"{error}. Using the classic faces")
            face = self.session.faces.default()
        return face

    def _on_setting_changed(self, _: object) -> None:
        self.keymap = Keymap(self.session.settings.keys, self.session.settings.keyboard)
        self._update_appearance()
