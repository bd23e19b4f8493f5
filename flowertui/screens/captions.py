"""The words under the table: the message, the footer, and a newcomer's first lesson."""

from itertools import chain

from textual.content import Content

from flowertui.dealer.activity import Activity
from flowertui.model import Card, Move, Target
from flowertui.model.events import Event, MoveDone
from flowertui.model.interactor import Interactor
from flowertui.model.messages import Topic
from flowertui.model.moves import Area
from flowertui.screens.context import UiContext
from flowertui.widgets.key_bar import KeyHint, clickable, hints_in_words

# In the footer's order, each with how much a narrow footer needs it.
_FOOTER = dict(hint=8, undo=7, collect=4, new=3, find=2, prompt=1, menu=9, help=6, quit=5)  # noqa: C408


class Captions:
    def __init__(self, ui: UiContext, interactor: Interactor) -> None:
        self._ui, self._session = ui, ui.session
        self._interactor = interactor
        self._is_newcomer = not ui.session.store.has_played()
        ui.session.game.listen(self._on_game_event)

    def key_hints(self) -> tuple[KeyHint, ...]:
        first, *others = (
            self._button(name, "type" if name == "prompt" else name)._replace(need=need)
            for name, need in _FOOTER.items()
        )
        if hint := self._session.dealer.hint:
            first = KeyHint("Enter", "play", "play_hint", first.need)
            if not (hint.has_plan or hint.is_guess):
                others.insert(0, self._button("hint", "plan")._replace(need=first.need))
        return first, *others

    def message(self, width: int, *, has_dialog: bool) -> Content:
        dealer, said = self._session.dealer, "\n".join(self._session.messages.lines)
        messages = self._session.messages
        if activity := self._session.activity.current:
            way_out = "Any key stops it" if activity is Activity.DEMO else "Esc cancels"
            return Content(f"{activity.value}  ({way_out})")
        if said and dealer.hint:
            said = self._plan(width) if dealer.hint.has_plan else said
            return clickable(Content(with_tip(said, "Enter plays it", width)), "play_hint")
        is_warning = messages.lines == messages.about(Topic.VERDICT_WARNING)
        if is_warning and len(said) > width:  # a second line would hide cards
            said = f"Verdict will count as help. {self._session.messages.how('verdict')} stops it"
        if said or has_dialog:
            return Content(said)
        if card := self._interactor.held:
            return self.where_to(card, width)
        return Content(self._plan(width) or self._session.remark or self._lesson(width))

    def _plan(self, width: int) -> str:
        """One line, since a second could hide a card that it numbers."""
        plan = self._session.dealer.plan
        return plan.words(self._session.game.face_down, width) if plan else ""

    def offer_of_lessons(self, width: int) -> str | None:
        if not self._is_newcomer:
            return None
        learn = self._session.messages.how("learn")
        return f"New here? {learn} has six lessons" if width >= 80 else f"Try {learn}"

    def _button(self, name: str, word: str) -> KeyHint:
        return KeyHint(self._ui.keymap.label(name), word, f"button({name!r})")

    def where_to(self, card: Card, width: int) -> Content:
        places = sorted(self._interactor.targets)
        beds = [self._ui.pile_keys[place] for place in places if place.area is Area.BED]
        ways = [KeyHint(" ".join(beds), "bed")] if beds else []
        for area in (Area.FOUNDATION, Area.BOUQUET):
            if any(place.area is area for place in places):
                ways.append(self._button(area.name.lower(), area.name.lower()))
        ways = [
            KeyHint("", f"{card.label} goes where?"),
            *(ways or [KeyHint("", "Nowhere yet.")]),
            KeyHint("Esc", "put back", "button('cancel')"),
        ]
        words = hints_in_words(ways, "$key bold")
        return words if words.cell_length <= width else hints_in_words(ways[:-1], "$key bold")

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveDone):
            self._is_newcomer = False

    def _lesson(self, width: int) -> str:
        """Shown until the player's first move ever, with a move from this very table."""
        game, keys = self._session.game, self._ui.pile_keys
        if not self._is_newcomer:
            return ""
        homeward = (Move(card, Target.FOUNDATION) for card in game.position.tops())
        best = (move for move in homeward if game.rules.allows(game.position, move))
        for move in chain(best, game.rules.moves(game.position)):
            target = game.position.landing(move) if move.to.is_bed else move.to
            if source := keys.get(game.position.find(move.card)):
                example = f"{source} then {keys[target]} takes {move.label}"
                twice = f"{example}. The same key twice makes the obvious move"
                lessons = [twice] if game.obvious_moves else []
                lessons.append(f"Two keys make a move: {example}")
                return next((lesson for lesson in lessons if len(lesson) <= width), example)
        return "Two keys make a move: where from, then where to"


def with_tip(message: str, tip: str, width: int) -> str:
    longer = f"{message}  ({tip})"
    return longer if len(longer) <= width else message
