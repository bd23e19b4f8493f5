"""Acts on keys and clicks, strictly in the order they came."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from flowertui._app.captions import Captions
from flowertui._app.dialogs import Dialogs
from flowertui._app.keymap import PILES, Keymap
from flowertui._app.view import NEEDED_SIZE, TableView
from flowertui._dealer.dealer import Errand
from flowertui._session import finding
from flowertui._session.commands import COMMANDS, perform
from flowertui._session.export import exported
from flowertui._session.reports import result_line
from flowertui._session.session import Session
from flowertui._terminal.abilities import Abilities
from flowertui._terminal.decoder import Input, Key, Mouse, Paste
from flowertui.layouts._navigation import Direction, neighbour
from flowertui.model import Target
from flowertui.model._interactor import Interactor
from flowertui.widgets._bars import paint_keys, paint_message, paint_status, wrap
from flowertui.widgets._canvas import Canvas
from flowertui.widgets._dialogs.base import Dialog
from flowertui.widgets._dialogs.menu import Menu
from flowertui.widgets._dialogs.picker import Picker

_ENTER, _ESCAPE = Key("enter"), Key("escape")
_SCROLL_ROWS = 6


class Host(Protocol):
    """What the controller needs of the application around it."""

    def leave(self) -> None: ...
    def pause(self) -> None: ...
    def clean_window(self) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...


class Controller:
    def __init__(self, session: Session, abilities: Abilities, host: Host) -> None:
        self.session, self._host = session, host
        self.keymap = Keymap(session.settings.keys)
        session.voice.messages += self.keymap.problems
        session.voice.how = self.keymap.how
        self.hand = Interactor(session.game)
        self.view = TableView(session, self.hand, self.keymap, abilities)
        self.dialogs = Dialogs(session, self.keymap, self._perform)
        self._captions = Captions(session, self.hand, self.keymap, self.view)
        self._queue: deque[tuple[Input, float]] = deque()
        self._shown_hint: object = None
        session.dealer.on_hopeless_deal = self.dialogs.hopeless_deal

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
        while self._queue and not self._must_wait(self._queue[0][0]):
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
            self._perform(action)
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
            dragged = hand.dragged
            hand.release(pointer)
            view.let_go(dragged)
        else:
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
            if action != "cancel":
                self._perform(action)

    # Commands

    def _perform(self, line: str) -> None:
        session, dialogs = self.session, self.dialogs
        self.hand.cancel()
        bare: dict[str, Callable[[], object]] = {
            "new": partial(dialogs.confirm, "New deal", session.start_random),
            "easy": partial(dialogs.confirm, "New easy deal", session.start_easy),
            "deal": partial(dialogs.prompt, "deal "),
            "export": partial(dialogs.export, "export"),
            "recent": dialogs.recent,
            "rules": dialogs.rules,
            "flower": dialogs.flower,
            "stats": dialogs.statistics,
            "prompt": dialogs.prompt,
            "menu": dialogs.menu,
            "help": dialogs.help,
            "review": self._review,
            "share": self._share,
            "redraw": self._host.clean_window,
            "quit": self._host.leave,
        }
        perform(session, line, {"copy": self._copy, "find": self._find}, bare)
        self.view.dress()

    def _find(self, text: str) -> None:
        def show(sought: str) -> None:
            game = self.session.game
            self.view.found = finding.matching(sought) if sought else finding.needed_next(game)
            perform(self.session, f"find {sought}", {}, {})

        if text:
            show(text)
        else:
            self.dialogs.find(show)

    def _copy(self, what: str) -> None:
        if what:
            self._host.copy_to_clipboard(exported(self.session.game, what.strip()))
            self.session.voice.say("Sent to the clipboard, if your terminal allows it (OSC 52)")
        else:
            self.dialogs.export("copy")

    def _share(self) -> None:
        line = result_line(self.session.autosave.record, self.session.store.played())
        self._host.copy_to_clipboard(line)
        self.session.voice.say(f"Sent to the clipboard:\n{line}")

    def _review(self) -> None:
        self.view.review = self.session.review()
        self.view.review.go(0)

    def _suspend(self) -> None:
        seconds = self.session.clock.seconds
        self.session.autosave.save_clock()
        self._host.pause()
        self.session.clock.set(seconds, running=not self.session.game.position.is_won)

    # The picture

    def resize(self, width: int, height: int) -> None:
        self.view.size = width, height
        self._hold_still()

    def _hold_still(self) -> None:
        self.view.motion.stop()
        self.hand.end_drag()

    def paint(self) -> Canvas:
        view, captions, dialog = self.view, self._captions, self.dialogs.current
        look = view.dress()
        if isinstance(dialog, Picker):
            look = replace(look, flower=dialog.colour)
        canvas = Canvas(*view.size, look.felt if view.fits else look.text)
        if not view.fits:
            need = "Needs {}x{}; this is {}x{}. Your game is safe.".format(*NEEDED_SIZE, *view.size)
            for y, line in enumerate(wrap(need, max(1, canvas.width))):
                canvas.write(0, y, (line, look.text))
            return canvas
        view.paint(canvas, look, finding.matching(self.dialogs.sought))
        paint_status(canvas, look, captions.facts(), captions.flags())
        last = canvas.height - 1
        paint_keys(canvas, last, look, dialog.keys if dialog else captions.keys())
        if dialog:
            dialog.paint(canvas, look)
        if (not dialog or self.session.voice.messages) and (message := captions.message()):
            paint_message(canvas, last + 1 - view.footer_rows, look, message)
        return canvas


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
