"""Turns the session into a picture. Scrolling and motion are the only state of its own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from flowertui.bindings import PILES, Keymap
from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.layouts.fit import fit
from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model import Card, InputError, Position
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused, Won
from flowertui.model.history import State
from flowertui.model.interactor import Interactor, Pointer
from flowertui.model.moves import BOUQUET_LABEL, Place
from flowertui.model.words import counted
from flowertui.session.clock import stopwatch
from flowertui.session.dealer.review import Review
from flowertui.session.finding import needed_next
from flowertui.session.session import Session
from flowertui.terminal.abilities import Abilities
from flowertui.widgets.art.card_art import Mark
from flowertui.widgets.art.charset import Charset
from flowertui.widgets.art.colour import Depth
from flowertui.widgets.art.face import Face
from flowertui.widgets.art.look import Look
from flowertui.widgets.canvas import Canvas
from flowertui.widgets.motion import Liveliness, Motion
from flowertui.widgets.table import Table, paint_table

NEEDED_SIZE = (80, 24)
_SPARE_ROWS = 2  # a multiplexer's status line must not stop the game
_TALL = 30  # from here on, messages have a row of their own


class TableView:
    def __init__(self, session: Session, hand: Interactor, keymap: Keymap, abilities: Abilities):
        self.size = NEEDED_SIZE
        self.motion = Motion()
        self.found: list[Card] = []
        self.review: Review | None = None
        self._session, self._hand, self._abilities = session, hand, abilities
        self._keys = {place: keymap.label(name) for name, place in PILES.items()}
        self._keys[BOUQUET_LABEL] = keymap.label("bouquet")
        self._faces = session.settings.faces
        self._look = Look(self._load_face(), Depth(abilities.colours), Charset(abilities.charset))
        self._scroll = 0
        self._grip: tuple[int, int] = (0, 0)  # where on its card a drag took hold
        self._carried: Rect | None = None
        self.dress()
        session.game.listen(self._hear)

    # Geometry

    @property
    def fits(self) -> bool:
        return self.size[0] >= NEEDED_SIZE[0] and self.size[1] >= NEEDED_SIZE[1] - _SPARE_ROWS

    @property
    def footer_rows(self) -> int:
        return 2 if self.size[1] >= _TALL else 1

    @property
    def state(self) -> State:
        return self.review.game.history.state if self.review else self._session.game.history.state

    @property
    def geometry(self) -> Geometry:
        return self._fit(self.state.position)

    @property
    def hidden_rows(self) -> tuple[int, int]:
        """How much of the table is scrolled off the top, and off the bottom."""
        spare = max(0, self.geometry.height - self._rows)
        above = min(self._scroll, spare)
        return above, spare - above

    def scroll(self, rows: int) -> None:
        self._scroll = max(0, self.hidden_rows[0] + rows)

    def reveal(self, place: Place) -> None:
        rect = self.geometry.spots[place].top
        self._scroll = max(min(self.hidden_rows[0], rect.y - 1), rect.bottom - self._rows, 0)

    def pointer(self, x: int, y: int, time: float) -> Pointer:
        if not 1 <= y <= self._rows:
            return Pointer((x, y), time)
        hit = self.geometry.hit(self.state.position, x, self._row(y), self._hand.targets)
        return Pointer((x, y), time, *hit)

    def _row(self, y: int) -> int:
        return y - 1 + self.hidden_rows[0]

    @property
    def _rows(self) -> int:
        return max(NEEDED_SIZE[1] - _SPARE_ROWS, self.size[1]) - 1 - self.footer_rows

    def _fit(self, position: Position) -> Geometry:
        width = max(NEEDED_SIZE[0], self.size[0])
        return fit(ARRANGEMENTS[self._session.settings.layout], width, self._rows, position)

    # Painting

    def dress(self) -> Look:
        """The look that the settings call for now."""
        settings, face = self._session.settings, self._look.face
        if settings.faces != self._faces:
            self._faces = settings.faces
            face = self._load_face()
        look = replace(
            self._look,
            face=face,
            table=settings.table,
            flower=settings.flower,
            four_colours=settings.four_colours,
        )
        if look != self._look:  # the old one has its inks mixed already
            self._look = look
        usual = "light" if self._abilities.remote else "full"
        level = usual if settings.animation == "auto" else settings.animation
        self.motion.liveliness = Liveliness[level.upper()]
        return self._look

    def _load_face(self) -> Face:
        try:
            face: Face = self._session.faces.load(self._faces)
        except InputError as error:
            self._session.voice.say(f"{error}. Using the classic faces")
            face = self._session.faces.default()
        return face

    def paint(self, canvas: Canvas, look: Look, sought: list[Card]) -> None:
        state, game = self.state, self._session.game
        frame = self.motion.frame(self._session.now(), state.position, self.geometry)
        if self._carried and self._hand.held:
            frame.aloft[self._hand.held] = self._carried
        table = Table(
            state.position,
            state.rules,
            self.geometry,
            game.face_down_in(state),
            self._keys,
            self._marks(sought or self.found),
            self._banner() if state.position.is_won else (),
        )
        first = self.hidden_rows[0]
        rows = paint_table(table, look, canvas.width, frame).rows
        canvas.paste(0, 1, rows[first : first + self._rows])

    def _marks(self, found: list[Card]) -> dict[Card | Place, Mark]:
        marks: dict[Card | Place, Mark] = defaultdict(lambda: Mark.NONE)
        if self.review:
            marks.update((move.card, Mark.HELD) for move in self.review.moved)
            if self.review.better:
                marks[self.review.better.card] |= Mark.HINT
            return marks
        session, hand = self._session, self._hand
        hint = session.dealer.hint
        marked: dict[Mark, Iterable[Card | Place | None]] = {
            Mark.HELD: [hand.held],
            Mark.CURSOR: [hand.cursor] * hand.cursor_visible,
            Mark.TARGET: hand.targets,
            Mark.HINT: [hint.move.card, session.game.position.landing(hint.move)] if hint else [],
            Mark.FOUND: found,
            Mark.NEEDED: needed_next(session.game) if session.settings.mark_needed else [],
        }
        for mark, things in marked.items():
            for thing in filter(None, things):
                marks[thing] |= mark
        return marks

    def _banner(self) -> tuple[str, ...]:
        record = self._session.autosave.record
        result = f"{counted(self.state.moves, 'move')} in {stopwatch(record.seconds)}"
        return "You won", result + ", with the Dealer's help" * record.helped

    # Motion

    def grip(self, pointer: Pointer) -> None:
        self._carried = None
        if pointer.place in self.geometry.spots:
            top = self.geometry.spots[pointer.place].top
            self._grip = pointer.cell[0] - top.x, max(0, self._row(pointer.cell[1]) - top.y)

    def carry(self, pointer: Pointer) -> None:
        if (card := self._hand.held) and self.motion.liveliness is Liveliness.FULL:
            x, y = pointer.cell[0] - self._grip[0], self._row(pointer.cell[1]) - self._grip[1]
            self._carried = self.geometry.rect_of(self.state.position, card)._replace(x=x, y=y)

    def let_go(self, card: Card | None) -> None:
        """A dragged card that found no target snaps back."""
        if card and self._carried:
            self.motion.fly([(card, self._carried)], self._session.now())
        self._carried = None

    def deal(self) -> None:
        position, geometry = self.state.position, self.geometry
        pack = next(iter(geometry.spots.values())).base._replace(x=-self.size[0] // 4)
        rows = [card for row in zip_longest(*position.beds) for card in row if card]
        self.motion.fly(((card, pack) for card in (*rows, *position.bouquet)), self._session.now())

    def _hear(self, event: Event) -> None:
        now, position = self._session.now(), self._session.game.position
        if isinstance(event, Won):
            self.motion.bloom(now)
            return
        self.motion.stop()
        carried, self._carried = self._carried, None
        match event:
            case Dealt():
                self._scroll = 0
                self.deal()
            case MoveDone(before, moves):
                origins = {m.card: self._fit(before).rect_of(before, m.card) for m in moves}
                if carried:
                    origins[moves[0].card] = carried
                self.motion.fly(origins.items(), now)
                self.reveal(position.find(moves[0].card))
            case MoveRefused(card) if card and card in position.tops():
                hop = self.geometry.rect_of(position, card).moved(2, 1)
                self.motion.fly([(card, carried or hop)], now)
