"""Acts on keys and clicks, strictly in the order they came."""

from collections import deque

from flowertui.bindings import PILES, Keymap
from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import Target
from flowertui.model.interactor import Interactor
from flowertui.screens.actions import Actions, Host
from flowertui.screens.captions import Captions
from flowertui.screens.picture import paint_screen
from flowertui.screens.view import TableView
from flowertui.session.commands import COMMANDS
from flowertui.session.dealer.dealer import Errand
from flowertui.session.session import Session
from flowertui.terminal.abilities import Abilities
from flowertui.terminal.decoder import Input, Key, Mouse, Paste
from flowertui.widgets.canvas import Canvas
from flowertui.widgets.dialogs.base import Dialog
from flowertui.widgets.dialogs.menu import Menu

_ENTER, _ESCAPE = Key("enter"), Key("escape")
_SCROLL_ROWS = 6


class Controller:
    def __init__(self, session: Session, abilities: Abilities, host: Host) -> None:
        self.session, self._host = session, host
        self.keymap = Keymap(session.settings.keys)
        session.voice.messages += self.keymap.problems
        self.hand = Interactor(session.game)
        self.view = TableView(session, self.hand, self.keymap, abilities)
        self._actions = Actions(session, self.keymap, self.view, host)
        self.dialogs = self._actions.dialogs
        self._captions = Captions(session, self.hand, self.keymap, self.view)
        self._queue: deque[tuple[Input, float]] = deque()
        self._shown_hint: object = None

    # The queue

    def feed(self, event: Input) -> None:
        self.session.clock.wake()
        urgent = {Key("ctrl+c"): self._host.leave, Key("ctrl+z"): self._suspend}
        if event in urgent:
            urgent[event]()
            return
        if event == _ESCAPE and self._queue:
            self._queue.clear()  # these keys counted on an answer that will now never come
            self.session.dealer.cancel()
        self._queue.append((event, self.session.now()))
        self.catch_up()

    def catch_up(self) -> None:
        """Acts on every key that no longer has to wait for the Dealer."""
        while self._queue and not self._host.has_left and not self._must_wait(self._queue[0][0]):
            self._handle(*self._queue.popleft())
        hint = self.session.dealer.hint
        if hint and hint is not self._shown_hint:
            self.view.reveal(self.session.game.position.find(hint.move.card))
            self.view.motion.wiggle(hint.move.card, self.session.now())
        self._shown_hint = hint
        self.dialogs.rest()

    @property
    def is_quit_waiting(self) -> bool:
        """Whether the player's next wish, held up behind the Dealer, is to quit."""
        waiting = (event for event, _ in self._queue if event != _ENTER)
        return self._action(next(waiting, _ENTER)) == "quit"

    def _must_wait(self, event: Input) -> bool:
        errand = self.session.dealer.errand
        if errand is Errand.HINT:
            return event == _ENTER
        return errand in (Errand.RESCUE, Errand.DEALING) and event != _ESCAPE

    def _action(self, event: Input) -> str | None:
        return self.keymap.action(event.name) if isinstance(event, Key) else None

    # One event

    def _handle(self, event: Input, time: float) -> None:
        action, dealer = self._action(event), self.session.dealer
        is_afterthought = isinstance(event, Mouse) and event.action in ("drag", "release")
        if not is_afterthought:
            self._hold_still()
        if event == Key("ctrl+l") and action == "redraw":
            self._host.clean_window()
        elif not self.view.fits:
            if action == "quit":
                self._host.leave()
        elif dialog := self.dialogs.current:
            self.session.voice.messages.clear()
            _pass_on(dialog, _ESCAPE if action == "menu" and isinstance(dialog, Menu) else event)
        elif self.view.review:
            self._in_review(event)
        elif is_afterthought and isinstance(event, Mouse):
            self._on_mouse(event, time)
        elif dealer.errand is Errand.DEMO and action != "quit":
            dealer.cancel()
        else:
            self._at_table(event, action, time)

    def _at_table(self, event: Input, action: str | None, time: float) -> None:
        dealer, voice = self.session.dealer, self.session.voice
        if event == _ENTER and dealer.has_answered:
            if dealer.hint:  # else there was no move to offer, and the reason stays on show
                voice.messages.clear()
            dealer.play_hint()
            return
        voice.messages.clear()
        self.view.found = []
        if action != "hint":
            dealer.cancel()
        if isinstance(event, Mouse):
            self._on_mouse(event, time)
        elif action in COMMANDS:
            self.hand.cancel()
            self._actions.perform(action)
        elif action:
            self._on_key(action)

    def _on_key(self, action: str) -> None:
        hand, view = self.hand, self.view
        if action in PILES:
            hand.choose(PILES[action])
            view.reveal(hand.cursor)
        elif action in ("foundation", "bouquet"):
            hand.send(Target[action.upper()])
        elif action == "select":
            hand.activate()
        elif action == "cancel":
            hand.cancel()
        elif action.startswith("scroll"):
            view.scroll(_SCROLL_ROWS if action == "scroll-down" else -_SCROLL_ROWS)
        else:
            beside = neighbour(view.geometry, hand.cursor, Direction(action))
            hand.point(beside if hand.cursor_visible else hand.cursor)
            view.reveal(hand.cursor)

    def _on_mouse(self, event: Mouse, time: float) -> None:
        hand, view = self.hand, self.view
        pointer = view.pointer(event.x, event.y, time)
        if event.action == "press":
            hand.press(pointer)
            view.grip(pointer)
        elif event.action == "drag":
            hand.drag(pointer)
            view.carry(pointer)
        elif event.action == "release":
            dragged = hand.held
            hand.release(pointer)
            view.let_go(dragged)
        elif event.action != "right":
            view.scroll(1 if event.action == "wheel-down" else -1)

    def _in_review(self, event: Input) -> None:
        review, action = self.view.review, self._action(event)
        if review is None or not isinstance(event, Key):
            return
        steps = {"left": -1, "right": 1, "up": -10, "down": 10, "undo": -1, "redo": 1}
        steps |= {"space": 1, "home": -review.last, "end": review.last}
        if step := steps.get(event.name) or steps.get(action or ""):
            review.go(review.index + step)
        elif event == _ENTER:
            review.go_to_mistake()
        elif action in ("cancel", "quit", "new", "easy"):
            review.close()
            self.view.review = None
            if action in ("new", "easy"):
                self._actions.perform(action)

    def _suspend(self) -> None:
        seconds = self.session.clock.seconds
        self.session.autosave.save_clock()
        self._host.pause()
        self.session.clock.set(seconds, running=not self.session.game.position.is_won)

    # The picture

    def resize(self, width: int, height: int) -> None:
        self.view.size = width, height
        self._hold_still()
        if not self.view.fits and self.session.dealer.errand is Errand.DEMO:
            self.session.dealer.cancel()

    def _hold_still(self) -> None:
        self.view.motion.stop()
        self.hand.end_drag()

    def paint(self) -> Canvas:
        return paint_screen(self.view, self._captions, self.dialogs)


def _pass_on(dialog: Dialog, event: Input) -> None:
    match event:
        case Key("escape"):
            dialog.close()
        case Key(name):
            dialog.press(name)
        case Paste(text):
            dialog.paste(text)
        case Mouse("press", x, y):
            dialog.click(x, y)
        case Mouse("wheel-up" | "wheel-down" as wheel):
            dialog.press(wheel.removeprefix("wheel-"))
