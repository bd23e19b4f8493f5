"""The table and its parts, as lines."""

from collections.abc import Iterator

from flowertui.model import Card, InputError, Suit
from flowertui.model.errors import quote
from flowertui.model.moves import BED_COUNT
from flowertui.model.wording import minutes, plural
from flowertui.session.session import Session


def whole_table(session: Session) -> list[str]:
    game = session.game
    title = (
        f"{game.history.deal.title}, {game.rules.name}, Moves {game.history.state.moves},"
        f" {minutes(session.clock.seconds)}"
    )
    return [
        *session.daily.heading_lines(),
        title,
        _foundations(session),
        *_garden(session),
        _bouquet(session),
    ]


def table_part(session: Session, name: str) -> list[str]:
    """`3` or `bed 3`; or `garden`, `bouquet` or `foundations`, which may be cut short."""
    word = name.lower()
    number = word.removeprefix("bed").strip()
    if number in map(str, range(1, BED_COUNT + 1)):
        return [_garden(session)[int(number) - 1]]
    if "bouquet".startswith(word):
        return [_bouquet(session)]
    if "foundations".startswith(word):
        return [_foundations(session)]
    if "garden".startswith(word) or word == "beds":
        return _garden(session)
    raise InputError(
        f"{quote(name)} is not on the table; show 1 to 6, garden, bouquet or foundations"
    )


def legal_moves(session: Session) -> Iterator[str]:
    """A line for each card that can move, by itself or with the run that lies on it."""
    game = session.game
    moves = (*game.rules.moves(game.position), *game.run_moves())
    for card in dict.fromkeys(move.card for move in moves):
        *others, last = (move.to.label for move in moves if move.card == card)
        targets = f"{', '.join(others)} or {last}" if others else last
        above = len(game.lifted_with(card)) - 1
        run = f" with {plural(above, 'card')}" if above else ""
        yield f"{card.label}{run} to {targets}"


def _foundations(session: Session) -> str:
    def top(suit: Suit) -> str:
        pile, name = session.game.position.foundation(suit), suit.name.lower()
        if pile and session.settings.words:  # the card says its own suit
            return pile[-1].label
        return f"{name} {_cards(session, pile[-1:])}"

    return f"Foundations: {', '.join(map(top, Suit))}"


def _garden(session: Session) -> list[str]:
    beds = session.game.position.beds
    return [f"Bed {number}: {_cards(session, bed)}" for number, bed in enumerate(beds, 1)]


def _bouquet(session: Session) -> str:
    return f"Bouquet: {_cards(session, session.game.position.bouquet)}"


def _cards(session: Session, pile: tuple[Card, ...]) -> str:
    seen = [card.label for card in pile if card not in session.game.face_down]
    hidden = len(pile) - len(seen)
    if hidden and session.settings.words:
        return " ".join([f"{plural(hidden, 'card')} face down,", *seen])
    return " ".join(["??"] * hidden + seen) or "empty"
