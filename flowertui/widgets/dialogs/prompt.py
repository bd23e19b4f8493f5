"""One line to type on, in the footer's place."""

from collections.abc import Callable, Sequence

from flowertui.model.errors import printable
from flowertui.widgets.art.look import Look
from flowertui.widgets.canvas import Canvas, cells
from flowertui.widgets.dialogs.base import Dialog

_LONGEST = 1024


class Prompt(Dialog):
    keys = (("Tab", "complete"), ("Enter", "do it"), ("Esc", "close"))

    def __init__(
        self,
        lead: str,
        submit: Callable[[str], object],
        *,
        example: str,
        text: str = "",
        complete: Callable[[str], Sequence[str]] = lambda _: (),
        earlier: Sequence[str] = (),
    ) -> None:
        self.text, self._caret = text, len(text)
        self._lead, self._example = lead, example
        self._submit, self._complete = submit, complete
        self._earlier, self._recalled = earlier, len(earlier)
        self._cycle: list[str] = []

    def press(self, key: str) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :]
        if key != "tab":
            self._cycle = []
        match key:
            case "enter":
                self.close()
                self._submit(self.text)
            case "backspace" if not self.text:
                self.close()
            case "backspace":
                self._set(before[:-1], after)
            case "delete":
                self._set(before, after[1:])
            case "ctrl+u":
                self._set("", after)
            case "ctrl+w":
                self._set(before[: before.rstrip().rfind(" ") + 1], after)
            case "left" | "right":
                self._caret = max(0, min(len(self.text), self._caret + (key == "right") * 2 - 1))
            case "home" | "ctrl+a" | "end" | "ctrl+e":
                self._caret = 0 if key in ("home", "ctrl+a") else len(self.text)
            case "up" | "down":
                self._recall(1 if key == "down" else -1)
            case "tab":
                self._next_completion()
            case _ if key == "space" or len(key) == 1:
                self.paste(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        room = _LONGEST - len(self.text)
        self._set(self.text[: self._caret] + printable(text)[:room], self.text[self._caret :])

    def paint(self, canvas: Canvas, look: Look) -> None:
        self._box = canvas.area._replace(y=canvas.height - 1, height=1)
        before = cells((f" {self._lead}", look.accent), (self.text[: self._caret], look.text))
        after = self.text[self._caret :] + " "
        offers = "  ".join(offer.split()[-1] for offer in self._cycle or self._complete(self.text))
        row = before + cells(
            (after[0], look.text._replace(reverse=True)),
            (after[1:], look.text),
            (f"  {offers if self.text else self._example}", look.faint),
        )
        canvas.fill(self._box, look.text)
        canvas.paste(min(0, canvas.width - len(before) - 2), self._box.y, [row])

    def _set(self, before: str, after: str = "") -> None:
        self.text, self._caret = before + after, len(before)

    def _recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self._earlier), self._recalled + step))
        self._set([*self._earlier, ""][self._recalled])

    def _next_completion(self) -> None:
        if len(self._cycle) > 1:
            self._cycle.append(self._cycle.pop(0))
        else:
            self._cycle = list(self._complete(self.text))
        if self._cycle:
            self._set(self._cycle[0])
