"""The words under the table: the message, the footer, and a newcomer's first tip."""

import textwrap
from itertools import chain

from textual.content import Content

from flowertui.dealer.activity import Activity
from flowertui.dealer.dealer import DISCLOSURE
from flowertui.learning.offer import should_offer_lessons
from flowertui.model import Card, Move, Target
from flowertui.model.events import Event, MoveDone
from flowertui.model.interactor import Interactor
from flowertui.model.messages import Topic
from flowertui.model.moves import Area
from flowertui.screens.context import UiContext
from flowertui.widgets.key_bar import KeyHint, clickable, hints_in_words

# The footer's commands in order, each with its word and its priority in a narrow footer.
_FOOTER = (
    ("hint", "hint", 8),
    ("undo", "undo", 7),
    ("collect", "collect", 4),
    ("new", "new", 3),
    ("find", "find", 2),
    ("prompt", "type", 1),
    ("menu", "menu", 9),
    ("help", "help", 6),
    ("quit", "quit", 5),
)
_REVIEW_PRIORITY = 9
_FOOTER_OF_A_WIN = (
    ("new", "new", 7),
    ("undo", "undo", 2),
    ("prompt", "type", 1),
    ("menu", "menu", 8),
    ("help", "help", 3),
    ("quit", "quit", 5),
)

_DISCLOSURE_PRIORITY = 10
_WIDE_MESSAGE_COLUMNS = 78  # from this width on, the message may cover the footer


class Captions:
    """The captions choose the words under the game in play, from all that could be said."""

    def __init__(self, ui: UiContext, interactor: Interactor) -> None:
        self._ui, self._session = ui, ui.session
        self._interactor = interactor
        self._is_newcomer = not ui.session.store.has_played()
        self._offers_lessons = self._is_newcomer
        self._is_narrow = False  # as of the last message
        self.reconsider_offer()

    def reconsider_offer(self) -> None:
        """Stop offering the lessons, if the player has done them."""
        self._offers_lessons = self._offers_lessons and should_offer_lessons(self._session.store)

    def on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveDone):
            self._is_newcomer = self._offers_lessons = False

    def key_hints(self) -> tuple[KeyHint, ...]:
        """The footer. While a hint is on show, it offers to play that, or to give the plan."""
        first, *others = (self._ui.key_hint(*row) for row in _FOOTER)
        if self._session.game.position.is_won:
            return self._key_hints_for_a_win()
        if hint := self._session.dealer.hint:
            first = KeyHint("Enter", "play", "play_hint", first.priority)
            if not (hint.has_plan or hint.is_guess):
                others.insert(0, self._ui.key_hint("hint", "plan", first.priority))
        if self._is_disclosing and self._is_narrow:
            # It goes here because a second line of the message would hide cards.
            disclosure = KeyHint("", DISCLOSURE, priority=_DISCLOSURE_PRIORITY)
            return disclosure, first._replace(priority=_DISCLOSURE_PRIORITY), *others
        return first, *others

    @property
    def enter_opens_review(self) -> bool:
        """Whether the game is won, and the player has not given Enter another job."""
        is_free = self._ui.keymap.action("enter") in ("select", None)
        return is_free and self._session.game.position.is_won

    def _key_hints_for_a_win(self) -> tuple[KeyHint, ...]:
        key = "Enter" if self.enter_opens_review else self._ui.keymap.label("review")
        review = self._ui.key_hint("review", "review", _REVIEW_PRIORITY)._replace(key=key)
        return review, *(self._ui.key_hint(*row) for row in _FOOTER_OF_A_WIN)

    @property
    def _is_disclosing(self) -> bool:
        return self._session.dealer.is_disclosing and not self._session.game.position.is_won

    def message(self, width: int, *, has_dialog: bool) -> Content:
        """The most pressing thing to say. On a wide screen, the Dealer's disclosure follows it."""
        self._is_narrow = width < _WIDE_MESSAGE_COLUMNS
        if self._is_narrow or not self._is_disclosing:
            return self._most_pressing(width, has_dialog=has_dialog)
        disclosure = f"  ({DISCLOSURE})"
        return self._most_pressing(width - len(disclosure), has_dialog=has_dialog) + disclosure

    def _most_pressing(self, width: int, *, has_dialog: bool) -> Content:
        messages, hint = self._session.messages, self._session.dealer.hint
        said = "\n".join(messages.lines)
        if activity := self._session.activity.current:
            way_out = "Any key stops it" if activity is Activity.DEMO else "Esc cancels"
            return Content(f"{activity.value}  ({way_out})")
        if said and hint:
            if hint.has_plan:
                said = self._plan(width)
            elif hint.brief and len(said) > width and len(messages.lines) == 1:
                said = hint.brief  # a second line could hide the card that it names
            return clickable(Content(with_tip(said, "Enter plays it", width)), "play_hint")
        is_only_warning = len(messages.lines) == len(messages.about(Topic.VERDICT_WARNING))
        if is_only_warning and len(said) > width:  # a second line would hide cards
            said = f"Verdict will count as help. {messages.how('verdict')} stops it"
        if said or has_dialog:
            return Content(said)
        if card := self._interactor.held:
            return where_to(self._ui, self._interactor, card, width)
        return Content(
            self._plan(width) or self._session.commentary.remark or self._first_tip(width)
        )

    def offer_of_lessons(self, width: int) -> KeyHint | None:
        if not self._offers_lessons:
            return None
        learn = self._session.messages.how("learn")
        words = f"New here? {learn} has five lessons" if width >= 80 else f"Try {learn}"
        return KeyHint("", words, "button('learn')")

    def _plan(self, width: int) -> str:
        """The plan in one line, since a second could hide a card that it numbers."""
        plan = self._session.dealer.plan
        return plan.words(self._session.game.face_down, width) if plan else ""

    def _first_tip(self, width: int) -> str:
        """How to move, with an example from this table. It shows until the player's first move."""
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
                tips = [twice] if game.options.obvious_move else []
                tips.append(f"Two keys make a move: {example}")
                return next((tip for tip in tips if len(tip) <= width), example)
        return "Two keys make a move: where from, then where to"


def where_to(ui: UiContext, interactor: Interactor, card: Card, width: int) -> Content:
    """The question asked while a card is in hand, with the key of each place that takes it."""
    places = sorted(interactor.targets)
    beds = [f"bed{place.number + 1}" for place in places if place.area is Area.BED]
    targets = [ui.key_hint(bed, "bed" if bed == beds[-1] else "") for bed in beds]
    for area in (Area.FOUNDATION, Area.BOUQUET):
        if any(place.area is area for place in places):
            targets.append(ui.key_hint(area.name.lower(), area.name.lower()))
    hints = [
        KeyHint("", f"{card.label} goes where?"),
        *(targets or [KeyHint("", "Nowhere yet.")]),
        KeyHint("Esc", "put back", "button('cancel')"),
    ]
    words = hints_in_words(hints, "$key bold")
    return words if words.cell_length <= width else hints_in_words(hints[:-1], "$key bold")


def with_tip(message: str, tip: str, width: int) -> str:
    """The message, followed by the tip if both fit on one line."""
    longer = f"{message}  ({tip})"
    return longer if len(longer) <= width else message


def sentences_that_fit(text: str, width: int, rows: int) -> str:
    """The text, less as many of its last sentences as do not fit. The first always stays."""
    while len(textwrap.wrap(text, width, break_on_hyphens=False)) > rows and ". " in text:
        text = text.rpartition(". ")[0] + "."
    return text
