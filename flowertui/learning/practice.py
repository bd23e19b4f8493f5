"""Moments of the player's own games, as the tutor sets them in a review and in practice."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from flowertui.dealer.review.step_prices import Moment
from flowertui.learning import schedule
from flowertui.learning.assignment import Assignment
from flowertui.learning.best_move import BestMoveAttempt, Question
from flowertui.learning.mining import moments_in, unaided_cards, unmined_games
from flowertui.model import InputError
from flowertui.model.wording import plural
from flowertui.session.session import Session
from flowertui.storage.progress import Change, Progress, ProgressFile, SavedMoment

if TYPE_CHECKING:
    from flowertui.learning.tutor import Tutor


class _MomentAssignment(Assignment):
    """What both sources share: the question, and a miss that brings it back on a later day."""

    attempt: BestMoveAttempt

    def __init__(self, session: Session, moment: Moment, saved: SavedMoment, title: str) -> None:
        self._session, self._saved = session, saved
        question = Question(
            moment.position, moment.rules, moment.played, moment.cost is None, moment.unseen
        )
        self.attempt = BestMoveAttempt(question, session.pricer, title)
        if moment.cost is None:
            self.topic, harm = "Keep the win", "lost the game"
        else:
            self.topic, harm = "Find the best move", f"cost {plural(moment.cost, 'move')}"
        self.brief = f"{moment.origin}: {moment.played.label} {harm}."

    @property
    def conclusion(self) -> str:
        return self.attempt.conclusion

    def penalty(self) -> Change:
        return partial(schedule.after_miss, moment=self._saved, today=self._session.today())


class ReviewMoment(_MomentAssignment):
    """A moment of the game on the table, which the review lets the player try."""

    command = None
    stage = "Your move"
    is_freshly_dealt = False

    def __init__(self, session: Session, moment: Moment) -> None:
        saved = schedule.saved_moment(moment, session.autosave.record.board, session.today())
        super().__init__(session, moment, saved, "Review")
        # A board's text cannot hold the foundations that Master's rules allow.
        has_text = moment.position == moment.position.with_ordered_foundations()
        self._can_be_kept = has_text and not session.shared.visit
        self._has_slipped = False

    def bookmark(self) -> Change:
        return _unchanged

    def penalty(self) -> Change:
        is_first, self._has_slipped = not self._has_slipped, True
        return super().penalty() if is_first and self._can_be_kept else _unchanged

    def result(self, *, is_solved: bool) -> Change:
        def retire_unless_missed(progress: Progress) -> Progress:
            kept = schedule.find(progress, self._saved.id)
            return progress if kept and kept.misses else schedule.retired(progress, self._saved.id)

        return retire_unless_missed if is_solved else _unchanged

    def what_follows(self, progress: Progress) -> str:
        is_kept = schedule.find(progress, self._saved.id)
        return "goes back. Practice will repeat it" if is_kept else "goes back"

    def go_on(self, tutor: "Tutor") -> None:
        tutor.leave()


class PracticeMoment(_MomentAssignment):
    """A moment that practice has brought back."""

    command = "practice"

    def __init__(self, session: Session, saved: SavedMoment) -> None:
        super().__init__(session, schedule.moment_of(saved), saved, "Practice")
        self.stage = "Again" if saved.misses > saved.has_slipped else "New"

    def bookmark(self) -> Change:
        return partial(schedule.opened, moment_id=self._saved.id)

    def result(self, *, is_solved: bool) -> Change:
        today = self._session.today()
        return partial(
            schedule.after_visit, moment_id=self._saved.id, today=today, is_solved=is_solved
        )

    def what_follows(self, progress: Progress) -> str:
        is_kept = schedule.find(progress, self._saved.id)
        return f"goes on. This one {'will come again' if is_kept else 'retires'}"

    def go_on(self, tutor: "Tutor") -> None:
        tutor.practice()


class Practice:
    """One sitting of practice, in which no moment comes twice."""

    def __init__(self, session: Session, file: ProgressFile) -> None:
        self._session, self._file = session, file
        self._met: set[str] = set()

    async def next_moment(self) -> Assignment:
        """Return the moment to practise now. Raises InputError if there is none.

        Those that are due come first, and then new ones. One that is not yet due comes early only
        when the rest would cost the player help.
        """
        found = (
            self._kept(may_be_early=False)
            or await self._mined(costs_help=False)
            or self._kept(may_be_early=True)
            or await self._mined(costs_help=True)
        )
        if found is None:
            raise InputError(self._why_there_is_none())
        return found

    def _kept(self, *, may_be_early: bool) -> Assignment | None:
        for saved in self._available():
            if saved.is_open or may_be_early or saved.due <= self._session.today():
                try:
                    assignment = PracticeMoment(self._session, saved)
                except InputError:  # the file has been edited
                    self._file.change(partial(schedule.retired, moment_id=saved.id))
                else:
                    self._met.add(saved.id)
                    return assignment
        return None

    def _available(self) -> Iterator[SavedMoment]:
        for saved in schedule.in_order_due(self._file.progress):
            is_fresh = saved.is_open or saved.id not in self._met
            if is_fresh and saved.cards != unaided_cards(self._session):
                yield saved

    async def _mined(self, *, costs_help: bool) -> Assignment | None:
        """Price one game after another, until one has a moment that is new."""
        session, file = self._session, self._file
        for game in unmined_games(session, file.progress, costs_help=costs_help):
            board = game.record.board
            moments = await moments_in(session, game)
            found = [schedule.saved_moment(moment, board, session.today()) for moment in moments]
            if costs_help and not all(schedule.is_known(file.progress, one.id) for one in found):
                session.store.helped_boards.add(board)
                session.messages.say(f"{game.record.title} will now count as helped")
            file.change(partial(schedule.after_mining, game_id=game.id, found=found))
            if assignment := self._kept(may_be_early=False):
                return assignment
        return None

    def _why_there_is_none(self) -> str:
        session, how = self._session, self._session.messages.how
        moments = self._file.progress.moments
        if waiting := [each for each in moments if each.cards != unaided_cards(session)]:
            days = max(1, (min(each.due for each in waiting) - session.today()).days)
            when = "tomorrow" if days == 1 else f"in {days} days"
            return f"That is all for now. The next moment is due {when}"
        if session.autosave.is_unaided and (moments or session.game.history.steps):
            return (
                "Nothing to practise without spoiling this game."
                f" Finish it, or try {how('review')}, which counts as help"
            )
        return f"Nothing to practise. Finish another game, or try {how('puzzle')}"


def _unchanged(progress: Progress) -> Progress:
    return progress
