"""The screen of the game in play."""

from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from textual import events, on
from textual.content import Content
from textual.timer import Timer

from flowertui.dealer.activity import Activity
from flowertui.model import Card, Move
from flowertui.model.events import Dealt, Event
from flowertui.model.messages import DayLost, DealLost, HintGiven, Notice, ReviewWanted
from flowertui.model.moves import Place
from flowertui.screens.captions import Captions
from flowertui.screens.context import UiContext
from flowertui.screens.play import PlayScreen
from flowertui.session.commands import COMMANDS
from flowertui.widgets.key_bar import KeyHint

if TYPE_CHECKING:
    from flowertui.screens.actions import Actions

# A held key first repeats after up to this long.
_HELD_KEY_SECONDS = 0.7


class GameScreen(PlayScreen):
    """The game screen shows the session's game, with the Dealer's help and every command."""

    def __init__(self, ui: UiContext) -> None:
        super().__init__(ui, ui.session.game)
        self._captions = Captions(ui, self.interactor)
        self._clock_timer: Timer | None = None
        self._changed_at = -inf  # when the game last changed
        self._enter_pressed_at = -inf
        self.while_mounted(self.game.listen(self._on_game_event))
        self.while_mounted(self.session.messages.listen(self._on_notice))
        self.app.call_later(self._offer_daily_choice)
        if self.session.shared.visit:
            self.app.call_later(self._actions.run_command, "review")
        if not self.game.history.steps:
            self.card_table.deal()

    @cached_property
    def _actions(self) -> "Actions":
        from flowertui.screens.actions import Actions  # its dialogs would delay the first screen

        return Actions(self.app, self.ui, self.mark_found)

    @property
    def _has_dialog(self) -> bool:
        return any(screen.is_modal for screen in self.app.screen_stack)

    def _offer_daily_choice(self) -> None:
        if self.session.daily.lost and not self._has_dialog:
            self._actions.offer_daily_choice()

    def hinted_move(self) -> Move | None:
        hint = self.session.dealer.hint
        return hint.move if hint else None

    def planned(self) -> list[tuple[int, Move]]:
        return self.session.dealer.plan.remaining if self.session.dealer.plan else []

    def mentioned(self) -> tuple[Card, ...]:
        return self.session.dealer.mentioned

    def focus_of_play(self) -> Card | Place | None:
        return self.found[0] if self.found and not self.hinted_move() else super().focus_of_play()

    def message(self) -> Content:
        return self._captions.message(self.text_width, has_dialog=self._has_dialog)

    def win_caption(self) -> tuple[str, ...]:
        margins = self.session.grader.against_par, self.session.waste_meter.against_perfect
        known = [margin for margin in margins if margin]
        # Blank lines keep room for the others, so that the flowers stay put when they come.
        blanks = [""] * (len(margins) - len(known))
        return *super().win_caption(), *known, *blanks

    def update_view(self) -> None:
        super().update_view()
        self.card_table.bloom.is_perfect = self.session.waste_meter.is_own_perfect_game

    def key_hints(self) -> tuple[KeyHint, ...]:
        return self._captions.key_hints()

    def flag(self) -> KeyHint | str | None:
        verdict = self.session.live_verdict.status
        standing = self.session.daily.progress or (verdict.value if verdict else None)
        return standing or self._captions.offer_of_lessons(self.app.size.width)

    def _on_game_event(self, event: Event) -> None:
        self._captions.on_game_event(event)
        self._changed_at = self.session.now()
        if isinstance(event, Dealt):
            self.call_later(self._schedule_clock_tick)

    def _on_notice(self, notice: Notice) -> None:
        if isinstance(notice, HintGiven):
            self.card_table.point_out(notice.move.card)
        elif isinstance(notice, ReviewWanted):
            self.app.call_later(self._actions.run_command, "review")
        elif isinstance(notice, DealLost):
            self.app.call_later(self._actions.offer_gentler_rules)
        elif isinstance(notice, DayLost) and not self.interactor.held:
            self.app.call_later(self._offer_daily_choice)
        self.update_soon()

    def on_screen_resume(self) -> None:
        self._captions.reconsider_offer()

    @on(events.ScreenResume)
    @on(events.ScreenSuspend)
    def _schedule_clock_tick(self) -> None:
        """Set a timer for the clock's next minute. There is none while the player is away."""
        if self._clock_timer:
            self._clock_timer.stop()
        self._clock_timer = None
        clock = self.session.clock
        if clock.is_ticking:
            self.session.autosave.save_minutes()
            self._clock_timer = self.set_timer(60 - clock.seconds % 60, self._schedule_clock_tick)
        self.update_soon()

    def interrupt(self, action: str | None) -> bool:
        """A key that stops the demo does nothing else, unless it quits."""
        activity = self.session.activity
        is_demo = activity.current is Activity.DEMO
        super().interrupt(action)
        if is_demo or not (action in COMMANDS and COMMANDS[action].keeps_hint):
            activity.cancel()
        if not self._clock_timer:
            self._schedule_clock_tick()
        return action == "quit" or not is_demo

    def run_command(self, command: str) -> None:
        self._actions.press(command)

    def on_key(self, event: events.Key) -> None:
        if event.key != "enter":
            return
        is_typed_ahead = event.time <= self._changed_at
        is_repeat = event.time - self._enter_pressed_at < _HELD_KEY_SECONDS
        self._enter_pressed_at = event.time
        if self.session.dealer.has_answered:
            event.stop().prevent_default()
            self.action_play_hint()
        elif self._captions.enter_opens_review:
            event.stop().prevent_default()
            # An Enter that was meant for a move must not take the win off the screen.
            if not (is_typed_ahead or is_repeat) and self.interrupt("review"):
                self.action_command("review")

    def action_cancel(self) -> None:
        if not self.interactor.held:
            self.session.dealer.drop_plan()
        super().action_cancel()

    def action_play_hint(self) -> None:
        self.hold_still()
        if self.session.dealer.hint:  # else there was no move to offer, and the reason stays
            self.session.messages.clear()
        self.session.dealer.play_hint()
