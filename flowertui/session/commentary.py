"""The messages that follow a game's events without the player asking."""

from dataclasses import dataclass

from flowertui.dealer.shuttling import ShuttlingWatch
from flowertui.model.events import Event, MoveRefused, RulesChanged
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog
from flowertui.session.autosave import Autosave
from flowertui.session.preferences import Preferences


@dataclass
class Commentary:
    """The commentary explains refusals and changes of rules, and remarks on how the game stands."""

    game: Game
    autosave: Autosave
    preferences: Preferences
    messages: MessageLog
    shuttling: ShuttlingWatch

    @property
    def remark(self) -> str | None:
        """What to say of the game as it stands, while there is no other message."""
        game, how = self.game, self.messages.how
        if self.autosave.is_taken_over:
            return "Another flowertui has taken this game over: moves made here are not saved"
        if game.position.is_won:
            return f"You won! {how('new')} deals again, {how('review')} looks back"
        if game.is_stuck:
            return f"No more moves. {how('undo')} takes one back, {how('rescue')} rescues the game"
        if self.shuttling.is_proven:
            return f"Only shuttling is left. {how('rescue')} rescues the game"
        return f"{how('collect')} will finish the game" if game.can_finish else None

    def on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            self.messages.say(event.reason)
        elif isinstance(event, RulesChanged):
            is_default = event.rules.id == self.preferences.settings.rules
            offer = (
                "" if is_default else f". {self.messages.how('default')} keeps them for new deals"
            )
            self.messages.say(f"Now under {event.rules.short_name} rules{offer}")
