"""This module looks through a player's stored games for moments that are worth practising."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from flowertui.dealer.review.step_prices import PASSES, Moment, StepPrices
from flowertui.learning import schedule
from flowertui.model import Card, InputError, format_board, parse_deal
from flowertui.model.history import History
from flowertui.session.session import Session
from flowertui.storage.games import GameStore
from flowertui.storage.progress import MAX_MINED_GAMES, Progress
from flowertui.storage.record import Record

_PASSES = PASSES[:2]  # the player is waiting, and a moment must be quick to prove again
_MAX_STEPS = 300  # of one game; its later steps are not priced
_MAX_GAMES = MAX_MINED_GAMES // 2  # the other half is for earlier states of the same games
_MOMENTS_PER_GAME = 3
_MIN_STEPS_APART = 4  # closer moments have nearly the same cards, and mostly the same lesson


class StoredGame(NamedTuple):
    """A stored game that has not been mined as it now stands."""

    id: str
    record: Record
    history: History
    costs_help: bool  # whether seeing its prices makes its cards count as helped


def unmined_games(
    session: Session, progress: Progress, *, costs_help: bool
) -> Iterator[StoredGame]:
    """Yield the games that cost help, or those that do not, latest first.

    Cards that the player is still trying to win unaided are left out: those on the table, and
    those of today's deal.
    """
    daily = format_board(parse_deal("daily", session.today()).position)
    seen = set(progress.mined)
    for record in islice(_latest_games(session.store), _MAX_GAMES):
        game_id = schedule.digest(record.board, record.first_rules, record.steps)
        if game_id in seen or schedule.digest(record.board) == unaided_cards(session):
            continue
        seen.add(game_id)
        try:
            history = record.replay()
        except InputError:
            continue
        moved_under = history.rules_moved_under(len(history.steps))
        if all(rules.is_always_winnable for rules in moved_under):
            continue
        # As in a review, a win under one rule set does not open the prices under another.
        is_won = record.is_won and {rules.id for rules in moved_under} == {record.played_rules}
        is_free = is_won or record.board in session.store.helped_boards
        if is_free != costs_help and (is_free or record.board != daily):
            yield StoredGame(game_id, record, history, costs_help)


def unaided_cards(session: Session) -> str | None:
    """Return the digest of the cards on the table, if help with them would change the result."""
    autosave = session.autosave
    return schedule.digest(autosave.record.board) if autosave.is_unaided else None


async def moments_in(session: Session, game: StoredGame) -> list[Moment]:
    """Price a game, and return its most instructive moments, the best first."""
    history = game.history
    unseen = session.game.face_down_in(history.state_at(len(history.steps)))
    del history.steps[_MAX_STEPS:]
    prices = StepPrices(session.pricer, history)
    await prices.fill(passes=_PASSES)
    return _instructive(prices, unseen)


def _instructive(prices: StepPrices, unseen: frozenset[Card]) -> list[Moment]:
    """Choose the costliest moments that are far apart, and are about different cards."""
    moments = {
        index: moment
        for index in prices.costly()
        if (moment := prices.moment(index, unseen)) and not moment.rules.is_always_winnable
    }
    # Sending a safe card home is always a best move, so such a moment teaches the least.
    harder = {
        index: moment
        for index, moment in moments.items()
        if not moment.rules.safe_moves(moment.position)
    }
    chosen: dict[int, Moment] = {}
    for index, moment in (harder or moments).items():
        is_near = any(abs(index - other) < _MIN_STEPS_APART for other in chosen)
        cards = {other.played.moves[0].card for other in chosen.values()}
        if not is_near and moment.played.moves[0].card not in cards:
            chosen[index] = moment
    return list(chosen.values())[: _MOMENTS_PER_GAME if harder else 1]


def _latest_games(store: GameStore) -> Iterator[Record]:
    """Yield each of the player's own games once: the recent ones, and then the older wins."""

    def older_wins() -> Iterator[Record]:
        deals = (record.deal for record in reversed(store.played()) if record.is_won)
        for deal in dict.fromkeys(filter(None, deals)):
            yield from (record for record in store.tries_of(deal) if record.is_won)

    seen = set()
    for record in chain(store.recent(), older_wins()):
        if record.id not in seen and not record.borrowed:
            seen.add(record.id)
            yield record
