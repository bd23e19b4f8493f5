from itertools import product

import pytest

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.layouts.fit import fit
from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import Position, parse_deal
from flowertui.model.cards import DECK
from flowertui.model.moves import Area, Place
from tests.support.cards import longest_bed

FRESH = parse_deal("2").position
SIZES = [(80, 22), (81, 23), (97, 27), (120, 37), (132, 22), (80, 57), (200, 57), (400, 120)]
PILED_UP = [Position.of([DECK, *[()] * 5], ()), Position.of([()] * 6, DECK)]

pytestmark = pytest.mark.parametrize("layout", ARRANGEMENTS.values(), ids=ARRANGEMENTS)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_card_shows_its_rank_and_suit(layout, width, height):
    for position in (FRESH, longest_bed(), *PILED_UP):
        geometry = fit(layout, width, height, position)
        assert geometry.height == height or position in PILED_UP
        for card in DECK:
            rect = geometry.rect_of(position, card)
            assert rect.x >= 0 and rect.right <= width and rect.bottom <= geometry.height
            for x in range(rect.x + 1, rect.x + 4):
                assert geometry.hit(position, x, rect.y) == (position.find(card), card)
        for place, spot in geometry.spots.items():
            assert spot.key.x >= 0 and spot.key.right <= width
            assert geometry.hit(position, spot.key.x, spot.key.y) == (place, None)


def test_cards_grow_with_the_terminal(layout):
    sizes = [(80, 22), (120, 37), (200, 57)]
    small, medium, large = (fit(layout, *s, FRESH).spots[Place(Area.BED, 0)].top for s in sizes)
    assert small.width < medium.width < large.width
    assert small.height < medium.height < large.height


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_arrows_reach_every_pile_and_go_the_way_they_point(layout, width, height):
    for position in (FRESH, longest_bed(), *PILED_UP):
        geometry = fit(layout, width, height, position)
        steps = {(p, d): neighbour(geometry, p, d) for p, d in product(geometry.spots, Direction)}
        for (place, direction), other in steps.items():
            here, there = geometry.spots[place].zone, geometry.spots[other].zone
            ahead = {"left": here.x - there.x, "right": there.x - here.x}
            ahead |= {"up": here.y - there.y, "down": there.y - here.y}
            assert other == place or ahead[direction.value] > 0
        for start in geometry.spots:
            reached = {start}
            while more := {to for (place, _), to in steps.items() if place in reached} - reached:
                reached |= more
            assert reached == set(geometry.spots)


def test_the_foundations_are_where_the_layout_says(layout):
    geometry = fit(layout, 80, 22, FRESH)
    bed, way = {"96l": (0, "left"), "77": (5, "right"), "87": (2, "up")}[layout.id]
    assert neighbour(geometry, Place(Area.BED, bed), Direction(way)).area is Area.FOUNDATION
    for bed in range(6):
        assert neighbour(geometry, Place(Area.BED, bed), Direction.DOWN).area is Area.BOUQUET
