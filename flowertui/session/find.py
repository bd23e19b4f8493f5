"""Finding cards for the player, without ever giving away one that is face down."""

from flowertui.model.cards import DECK, RANK_WORDS, Card, Suit
from flowertui.model.errors import InputError, quote
from flowertui.model.game import Game
from flowertui.model.moves import Area
from flowertui.model.notation import RANK_NAMES, SUIT_NAMES, canonical, card_named
from flowertui.model.wording import plural

_PLURAL_RANKS = {
    "SIXES" if word == "six" else f"{word.upper()}S": rank
    for rank, word in enumerate(RANK_WORDS, 1)
}


def matching(text: str) -> list[Card]:
    """The cards that `text` names: one card as `7h`, a whole rank, or a whole suit."""
    name = canonical(text)
    rank = RANK_NAMES.get(name) or _PLURAL_RANKS.get(name)
    if not rank and (card := card_named(text)):
        return [card]
    return [card for card in DECK if card.rank == rank or card.suit == SUIT_NAMES.get(name)]


def needed_next(game: Game) -> list[Card]:
    """The next card for each foundation."""
    return [card for suit in Suit if (card := game.position.next_home(suit))]


def whereabouts(game: Game, text: str) -> str:
    """Where the cards that `text` names are, in words. With no text, those needed next."""
    cards = matching(text) if text.strip() else needed_next(game)
    if not cards:
        raise InputError(f"{quote(text)} is not a card, a rank or a suit; try 7h, 7 or h")
    if len(cards) == 1:
        return f"{cards[0].label} is {_place(game, cards[0])}{_depth(game, cards[0])}"
    away = [card for card in cards if game.position.find(card).area is not Area.FOUNDATION]
    return ", ".join(f"{card.label} {_place(game, card)}" for card in away) or "They are all home"


def _place(game: Game, card: Card) -> str:
    if card in game.face_down:
        return "face down"
    place = game.position.find(card)
    words = {Area.BOUQUET: "in the bouquet", Area.FOUNDATION: "home"}
    return words.get(place.area, f"in bed {place.number + 1}")


def _depth(game: Game, card: Card) -> str:
    place = game.position.find(card)
    if card in game.face_down or place.area is not Area.BED:
        return ""
    above = game.position.pile(place)[::-1].index(card)
    return f", under {plural(above, 'card')}" if above else ", on top"
