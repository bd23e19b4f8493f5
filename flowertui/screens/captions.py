"""The words around the table: the status line, the footer, and a newcomer's first lesson."""

from itertools import chain

from flowertui.bindings import PILES, Keymap
from flowertui.model import Move, Target
from flowertui.model.events import Event, MoveDone
from flowertui.model.interactor import Interactor
from flowertui.model.moves import Area
from flowertui.screens.view import TableView
from flowertui.session.clock import minutes
from flowertui.session.dealer.dealer import Errand
from flowertui.session.session import Session
from flowertui.widgets.bars import KeyHelp

_FOOTER = ("hint", "undo", "collect", "new", "find", "prompt", "menu", "quit", "help")
_REVIEW = [("←→", "step"), ("Enter", "find the losing move"), ("Esc", "back to the game")]
_REVIEW_TIP = "←→ step, Enter finds the losing move"


class Captions:
    def __init__(self, session: Session, hand: Interactor, keymap: Keymap, view: TableView):
        self._session, self._hand, self._keymap, self._view = session, hand, keymap, view
        self._is_newcomer = not session.store.has_played()
        session.game.listen(self._hear)

    def facts(self) -> list[str]:
        state, session = self._view.state, self._session
        title = session.game.history.deal.title
        return [
            title,
            state.rules.short_name,
            f"Moves {state.moves}",
            minutes(session.clock.seconds),
        ]

    def flags(self) -> list[str]:
        above, below = self._view.hidden_rows
        flags = [
            f"↑ {self._keymap.label('scroll-up')}" if above else None,
            f"↓ {self._keymap.label('scroll-down')}" if below else None,
            None if self._session.autosave.is_saving else "Not saving",
            "Review (Esc leaves)" if self._view.review else self._session.dealer.verdict,
        ]
        return [flag for flag in flags if flag]

    def news(self) -> str:
        return "\n".join(self._session.voice.messages)

    def message(self) -> str | None:
        session = self._session
        dealer = session.dealer
        if self._view.review:
            return self._with_tip(self._view.review.comment, _REVIEW_TIP)
        if dealer.errand:
            way_out = "Any key stops it" if dealer.errand is Errand.DEMO else "Esc cancels"
            return f"{dealer.errand.value}  ({way_out})"
        if said := self.news():
            return self._with_tip(said, "Enter plays it") if dealer.hint else said
        return None if self._hand.held else session.remark or self._lesson()

    def keys(self) -> list[KeyHelp]:
        label, game = self._keymap.label, self._session.game
        if self._view.review:
            return _REVIEW
        if held := self._hand.held:
            has_room = game.rules.allows(game.position, Move(held, Target.BOUQUET))
            return [
                (held.label, "goes where?"),
                (self._keymap.run_of(Area.BED), "bed"),
                (label("foundation"), "foundation"),
                *([(label("bouquet"), "bouquet")] if has_room else []),
                ("Esc", "put back"),
            ]
        keys = [(label(name), "type" if name == "prompt" else name) for name in _FOOTER]
        return [(key, does) for key, does in keys if key] or [("Ctrl+C", "quit")]

    def _hear(self, event: Event) -> None:
        self._is_newcomer &= not isinstance(event, MoveDone)

    def _with_tip(self, message: str, tip: str) -> str:
        longer = f"{message}  ({tip})"
        return longer if len(longer) <= self._view.size[0] - 2 else message

    def _lesson(self) -> str | None:
        """Shown until the player's first move ever, with a move from this very table."""
        game, how = self._session.game, self._keymap.how
        if not self._is_newcomer:
            return None
        homeward = (Move(card, Target.FOUNDATION) for card in game.position.tops())
        best = (move for move in homeward if game.rules.allows(game.position, move))
        moves = chain(best, game.rules.moves(game.position))
        example = next(filter(None, map(self._example, moves)), "")
        return f"Two keys make a move{example}. {how('hint')} hint, {how('help')} help"

    def _example(self, move: Move) -> str | None:
        names = {place: name for name, place in PILES.items()}
        source = names.get(self._session.game.position.find(move.card))
        target = f"bed{move.to.letter}" if move.to.is_bed else move.to.name.lower()
        if source is None:
            return None
        label = self._keymap.label
        return f": {label(source)} then {label(target)} takes {move.label}"
