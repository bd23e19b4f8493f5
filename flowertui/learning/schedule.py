"""This module keeps the moments that a player has to practise, and says which is due.

Moments, games and cards are named by a digest of their content, so that a name means the same on
every computer.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256

from flowertui.dealer.review.step_prices import Moment
from flowertui.model import format_board, parse_board, parse_rules
from flowertui.storage.progress import Progress, SavedMoment

_DAYS_AFTER_MISSES = (1, 2, 4, 7)  # after the first miss, the second, and so on
_DIGEST_LENGTH = 8


def digest(*parts: object) -> str:
    """Return a short name for the text of `parts`."""
    return sha256("\n".join(map(str, parts)).encode()).hexdigest()[:_DIGEST_LENGTH]


def saved_moment(moment: Moment, board: str, today: date) -> SavedMoment:
    """Return `moment` as it is kept, due today. `board` is the start of its game."""
    position = moment.position
    in_order = position.with_slots(sorted(position.bouquet))
    return SavedMoment(
        id=digest(format_board(in_order), moment.rules.id),
        cards=digest(board),
        board=format_board(position),
        rules=moment.rules.id,
        played=moment.played,
        cost=moment.cost,
        origin=moment.origin,
        unseen=moment.unseen,
        due=today,
    )


def moment_of(saved: SavedMoment) -> Moment:
    """Return the moment that was kept. Raises InputError if it makes no sense."""
    position, rules = parse_board(saved.board), parse_rules(saved.rules)
    rules.play(position, saved.played.moves)
    return Moment(position, rules, saved.played, saved.cost, saved.origin, saved.unseen)


def find(progress: Progress, moment_id: str) -> SavedMoment | None:
    return next((each for each in progress.moments if each.id == moment_id), None)


def is_known(progress: Progress, moment_id: str) -> bool:
    """Return whether that moment is in practice, or has retired from it."""
    return moment_id in progress.retired or find(progress, moment_id) is not None


def in_order_due(progress: Progress) -> list[SavedMoment]:
    """Return the moments: any that is open, and then by day, with the longest waiting first."""
    return sorted(progress.moments, key=lambda each: (not each.is_open, each.due))


def after_mining(progress: Progress, game_id: str, found: Iterable[SavedMoment]) -> Progress:
    """Return `progress` with the moments that were found in a game."""
    new = tuple(each for each in found if not is_known(progress, each.id))
    mined = (*(each for each in progress.mined if each != game_id), game_id)
    return replace(progress, moments=(*progress.moments, *new), mined=mined)


def opened(progress: Progress, moment_id: str) -> Progress:
    """Return `progress` with that moment as the one to resume."""
    moments = (
        each._replace(is_open=True) if each.id == moment_id else each for each in progress.moments
    )
    return replace(progress, moments=tuple(moments))


def after_miss(progress: Progress, moment: SavedMoment, today: date) -> Progress:
    """Return `progress` after a wrong answer or a hint. One visit counts as one miss at most."""
    moment = find(progress, moment.id) or moment
    if moment.has_slipped:
        return progress
    days = _DAYS_AFTER_MISSES[min(moment.misses, len(_DAYS_AFTER_MISSES) - 1)]
    missed = moment._replace(
        misses=moment.misses + 1, due=today + timedelta(days), has_slipped=moment.is_open
    )
    retired = tuple(each for each in progress.retired if each != moment.id)
    return replace(progress, moments=(*_others(progress, moment.id), missed), retired=retired)


def after_visit(progress: Progress, moment_id: str, today: date, *, is_solved: bool) -> Progress:
    """Return `progress` once a moment is solved or skipped. Solved without a slip, it retires."""
    moment = find(progress, moment_id)
    if moment is None:
        return progress
    if is_solved and not moment.has_slipped:
        return retired(progress, moment_id)
    due = max(moment.due, today + timedelta(1))
    closed = moment._replace(due=due, is_open=False, has_slipped=False)
    return replace(progress, moments=(*_others(progress, moment_id), closed))


def retired(progress: Progress, moment_id: str) -> Progress:
    """Return `progress` without that moment, which will not be found again."""
    earlier = (each for each in progress.retired if each != moment_id)
    return replace(progress, moments=_others(progress, moment_id), retired=(*earlier, moment_id))


def _others(progress: Progress, moment_id: str) -> tuple[SavedMoment, ...]:
    return tuple(each for each in progress.moments if each.id != moment_id)
