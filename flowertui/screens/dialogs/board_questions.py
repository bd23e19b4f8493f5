"""The two questions that the leaderboard asks: whether to show wins, and whether to take help."""

from collections.abc import Callable
from functools import partial

from textual.await_complete import AwaitComplete

from flowertui.screens.dialogs.choices import Choice, ChoiceScreen
from flowertui.session.session import Session

# A key that comes sooner is held, or was pressed before a slow link had shown the question.
_READING_SECONDS = 0.7


class ConsentScreen(ChoiceScreen):
    """This asks a player who joined unwarned whether others may open their wins.

    It opens unasked, so it has no letter keys, and nothing that was typed ahead can close it.
    """

    def __init__(self, session: Session, answer: Callable[[bool], object]) -> None:
        choices = [
            Choice("No, keep my moves to myself", partial(answer, False)),
            Choice("Yes, others may open my wins", partial(answer, True)),
        ]
        preface = (
            "The board can now show a win move by move. May other players open yours?"
            " You stay ranked either way, and w on the board changes your answer."
        )
        super().__init__("Your wins", choices, preface)
        self._session, self._opened_at = session, session.now()

    def dismiss(self, result: Callable[[], object] | None = None) -> AwaitComplete:
        """Close the dialog. Closing it with no choice is a no."""
        if (self._session.switcher.pressed_at or 0) < self._opened_at + _READING_SECONDS:
            return AwaitComplete()
        return super().dismiss(result or self._choices[0].then)


def confirm_opening(cost: str, then: Callable[[], object]) -> ChoiceScreen:
    """A dialog that warns before a win is opened. No comes first, in case Enter was doubled."""
    choices = [Choice("No, leave it closed", lambda: None, "n"), Choice("Yes, open it", then, "y")]
    preface = f"Opening this win counts as help. {cost}. Wins that you have made stay as they are."
    return ChoiceScreen("Open a win", choices, preface)
