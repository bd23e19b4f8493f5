"""Opening a game that someone else has shared: in review if it has moves, or else to play."""

from dataclasses import dataclass
from typing import NamedTuple

from flowertui.model import Position, format_board
from flowertui.model.events import Dealt, Event, MoveRefused, OptionsChanged
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.model.messages import MessageLog, ReviewWanted
from flowertui.model.shared_game import SharedGame
from flowertui.session.autosave import Autosave
from flowertui.session.preferences import Preferences
from flowertui.session.switcher import Switcher
from flowertui.storage.settings import SettingChanged


class Visit(NamedTuple):
    """A visit is someone else's game, while it is the one to review. It is never saved."""

    game: Game
    title: str


@dataclass
class SharedGames:
    """This opens the games of codes, move lists and a host's board."""

    game: Game
    autosave: Autosave
    switcher: Switcher
    preferences: Preferences
    messages: MessageLog
    visit: Visit | None = None
    _face_down_deal: Position | None = None  # the deal that overrides the player's setting

    def open(self, shared: SharedGame, title: str = "", *, new: bool = False) -> None:
        """Review the moves of `shared` under `title`. With no moves, play its deal."""
        if not shared.has_moves:
            self._challenge(shared, new=new)
            return
        history = shared.history()
        is_face_up = self.game.options.laughing_flowers and not shared.is_face_down
        options = self.game.options._replace(laughing_flowers=is_face_up)
        game = Game(history, self.game.order, options)
        self.autosave.mark_helped(format_board(shared.deal.position))
        self.visit = Visit(game, title or f"Shared {shared.deal.title.lower()}")
        self.messages.broadcast(ReviewWanted())

    def end_visit(self) -> None:
        self.visit = None

    def play_from(self, reviewed: History) -> None:
        """Play on from a step of a review. Someone else's game stays face down if it was."""
        visit = self.visit
        is_face_down = visit and not visit.game.options.laughing_flowers
        if is_face_down and not reviewed.state.position.is_won:
            self._keep_face_down(reviewed.deal.position)
        self.switcher.play_from(reviewed, is_shared=bool(visit))

    def _keep_face_down(self, deal: Position) -> None:
        """Override the player's setting, until a deal other than this one is on the table."""
        if self.preferences.settings.laughing_flowers or self._face_down_deal:
            self._face_down_deal = deal
            self.preferences.preview("laughing_flowers", False)

    def _challenge(self, shared: SharedGame, *, new: bool) -> None:
        """Put the deal on the table. A game of it that is under way goes on, unless `new`."""
        deal, rules = shared.deal, shared.history().state.rules
        if shared.is_face_down:
            self._keep_face_down(deal.position)
        if new or not self.switcher.resume(deal, rules):
            self.switcher.start(deal, rules)
            face_down = ", face down" if self.game.face_down else ""
            self.messages.say(f"A challenge: {deal.title}, {rules.short_name}{face_down}")

    def on_game_event(self, event: Event) -> None:
        if not isinstance(event, MoveRefused | OptionsChanged):
            self.end_visit()
        is_other_deal = self._face_down_deal not in (None, self.game.history.deal.position)
        if isinstance(event, Dealt) and is_other_deal:
            self._face_down_deal = None
            self.preferences.preview("laughing_flowers", True)

    def on_setting_changed(self, change: SettingChanged) -> None:
        if change.name == "laughing_flowers":
            self._face_down_deal = None
