"""The table and its changes, as lines of text."""

from collections.abc import Iterator

from flowertui.model import Card, InputError, Suit
from flowertui.model.errors import quote
from flowertui.model.events import Event, MoveDone, Redone, Undone
from flowertui.model.game import Game
from flowertui.model.moves import BED_COUNT
from flowertui.model.wording import plural


def whole_table(game: Game, detail: str, *, in_words: bool) -> list[str]:
    """A title that ends in `detail`, and then every pile. `in_words` suits a screen reader."""
    history = game.history
    title = f"{history.deal.title}, {game.rules.name}, Moves {history.state.moves}, {detail}"
    return [title, *piles(game, in_words=in_words)]


def piles(game: Game, *, in_words: bool) -> list[str]:
    """A line for the foundations, for each bed, and for the bouquet."""
    return [_foundations(game, in_words), *_garden(game, in_words), _bouquet(game, in_words)]


def table_part(game: Game, name: str, *, in_words: bool) -> list[str]:
    """One part: `3` or `bed 3`; or `garden`, `bouquet` or `foundations`, which may be cut short."""
    word = name.lower()
    number = word.removeprefix("bed").strip()
    if number in map(str, range(1, BED_COUNT + 1)):
        return [_garden(game, in_words)[int(number) - 1]]
    if "bouquet".startswith(word):
        return [_bouquet(game, in_words)]
    if "foundations".startswith(word):
        return [_foundations(game, in_words)]
    if "garden".startswith(word) or word == "beds":
        return _garden(game, in_words)
    raise InputError(
        f"{quote(name)} is not on the table; show 1 to 6, garden, bouquet or foundations"
    )


def legal_moves(game: Game) -> list[str]:
    """A line for each card that can move, by itself or with the run that lies on it."""
    return list(_moves_by_card(game)) or ["No card can move"]


def step_in_words(game: Game, event: Event) -> str | None:
    """One line for a step that was made, undone or redone; None for any other event."""
    history = game.history
    match event:
        case MoveDone(before, moves):
            tops = [bed[-1] for bed in game.position.beds if bed]
            new_tops = [card.label for card in tops if card not in (*before.tops(), moves[0].card)]
            uncovered = f", uncovering {' '.join(new_tops)}" if new_tops else ""
            step = ", ".join(move.label for move in moves) + uncovered
        case Undone(1):
            step = f"Undid {history.steps[history.cursor].label}"
        case Redone(1):
            step = f"Redid {history.done[-1].label}"
        case _:
            return None
    return f"{step}. Moves {history.state.moves}"


def _moves_by_card(game: Game) -> Iterator[str]:
    moves = (*game.rules.moves(game.position), *game.run_moves())
    for card in dict.fromkeys(move.card for move in moves):
        *others, last = (move.to.label for move in moves if move.card == card)
        targets = f"{', '.join(others)} or {last}" if others else last
        above = len(game.lifted_with(card)) - 1
        run = f" with {plural(above, 'card')}" if above else ""
        yield f"{card.label}{run} to {targets}"


def _foundations(game: Game, in_words: bool) -> str:
    def top(suit: Suit) -> str:
        pile = game.position.foundation(suit)
        if pile and in_words:  # the card says its own suit
            return pile[-1].label
        return f"{suit.name.lower()} {_cards(game, pile[-1:], in_words)}"

    return f"Foundations: {', '.join(map(top, Suit))}"


def _garden(game: Game, in_words: bool) -> list[str]:
    beds = enumerate(game.position.beds, 1)
    return [f"Bed {number}: {_cards(game, bed, in_words)}" for number, bed in beds]


def _bouquet(game: Game, in_words: bool) -> str:
    return f"Bouquet: {_cards(game, game.position.bouquet, in_words)}"


def _cards(game: Game, pile: tuple[Card, ...], in_words: bool) -> str:
    seen = [card.label for card in pile if card not in game.face_down]
    hidden = len(pile) - len(seen)
    if hidden and in_words:
        return " ".join([f"{plural(hidden, 'card')} face down,", *seen])
    return " ".join(["??"] * hidden + seen) or "empty"
