"""Every layout fits the terminal, and the arrow keys reach every pile in it."""

from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.geometry import Region

from flowertui.layouts.arrangements import ARRANGEMENTS, Arrangement, Side
from flowertui.layouts.fit import View, fit
from flowertui.layouts.folds import folds
from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import Position, parse_deal
from flowertui.model.cards import DECK
from flowertui.model.moves import Area, Place
from tests.support.cards import cards, longest_bed

FRESH = parse_deal("2").position
SIZES = [(46, 17), (100, 16), (56, 28), (80, 22), (97, 27), (120, 38), (200, 58), (400, 120)]
PILED_UP = [Position.of([DECK, *[()] * 5], ()), Position.of([()] * 6, DECK)]

layouts = pytest.mark.parametrize("layout", ARRANGEMENTS.values(), ids=ARRANGEMENTS)


@st.composite
def positions(draw):
    cuts = sorted(draw(st.lists(st.integers(0, 52), min_size=6, max_size=6)))
    return Position.of([DECK[a:b] for a, b in pairwise([0, *cuts])], DECK[cuts[-1] :])


@pytest.mark.slow
@settings(max_examples=100)
@given(
    st.builds(
        Arrangement, st.just(""), st.sampled_from(Side), st.sampled_from([8, 16]), st.booleans()
    ),
    st.tuples(st.integers(46, 260), st.integers(17, 80)) | st.sampled_from(SIZES),
    st.sampled_from([FRESH, longest_bed(), *PILED_UP]) | positions(),
)
def test_any_mix_of_fields_keeps_everything_apart_and_inside_a_margin(arrangement, size, position):
    geometry = fit(arrangement, *size, position)
    bounds = {area: geometry.bounds(area) for area in Area}
    owners = {}
    assert geometry.height < size[1] + geometry.is_crowded
    for place, spot in geometry.spots.items():
        for rect in filter(lambda rect: rect.width, (spot.key, *(spot.cards or [spot.base]))):
            assert 1 <= rect.x < rect.right < size[0]
            assert 0 <= rect.y < rect.bottom <= geometry.height
            assert bounds[place.area].contains(rect.right - 1, rect.bottom - 1)
            for cell in cells(rect):
                assert owners.setdefault(cell, place) == place
        assert not spot.key.width or geometry.hit(position, *spot.key[:2]) == (place, None)
        pile = position.pile(place)
        for card, rect in zip(pile, spot.cards, strict=True):
            assert rect.width >= len("10♥")
            is_folded = card != pile[-1] and card in geometry.folded_at(position, *rect[:2])
            is_shown = geometry.hit(position, *rect[:2])[1] == card
            assert is_shown or is_folded or place.area is Area.FOUNDATION
    for spot in geometry.spots.values():
        assert not any((x, spot.top.y) in owners for x in (spot.top.x - 1, spot.top.right))
    for label in geometry.labels.values():
        assert 0 <= label.x < label.right <= size[0]
        assert owners.keys().isdisjoint(cells(label))
    for one, other in combinations(bounds.values(), 2):
        assert not Region(*one).overlaps(Region(*other))


def cells(rect):
    return product(range(rect.x, rect.right), range(rect.y, rect.bottom))


def with_bed_of(count):
    """A position with that many cards in bed 1, and a full bouquet."""
    return Position.of([DECK[:count], *[()] * 5], DECK[-16:])


@layouts
def test_the_longest_bed_is_not_folded_at_80_by_24(layout):
    geometry = fit(layout, 80, 22, longest_bed())
    assert not any(spot.folds for spot in geometry.spots.values())


@layouts
@pytest.mark.parametrize("size", SIZES)
def test_no_column_moves_and_room_is_given_only_to_save_a_card(layout, size):
    def columns(geometry):
        spots = geometry.spots.items()
        return [spot.base[::2] for place, spot in spots if place.area is not Area.BOUQUET]

    last = fit(layout, *size, FRESH)
    for count in range(7, 37):
        geometry = fit(layout, *size, with_bed_of(count))
        assert columns(geometry) == columns(last)
        if geometry.tightness > last.tightness:
            assert last.spots[Place(Area.BED, 0)].zone.height - 1 < count
        last = geometry


@layouts
def test_a_long_message_hides_no_card(layout):
    assert fit(layout, 46, 17, longest_bed(), View(message_rows=5)).height <= 12


def test_a_fold_takes_a_built_run_first_and_else_the_middle():
    jumble = cards("2C 9H 4D KS 6C JD 3S")
    assert folds(jumble, 5, (), set()) == [range(2, 5)]
    assert folds((*jumble, *cards("QH JC TS 9D 8C")), 10, (), set()) == [range(8, 11)]


def test_a_fold_gives_no_face_down_card_away():
    top = cards("2C 9H 4D")
    run, jumble = cards("8S 7S 6S 5S KD QC"), cards("KD 6S QC 8S 5S 7S")
    assert folds((*run, *top), 6, run[2:3], set(run)) == folds((*jumble, *top), 6, (), set(run))


@pytest.mark.parametrize("length", [11, 18, 52])
def test_any_wanted_card_comes_out_of_its_fold(length):
    bed = DECK[:length]
    for index, card in enumerate(bed):
        found = folds(bed, 6, [card], set())
        assert not any(index in fold or length - 1 in fold for fold in found)
        assert length - sum(len(fold) - 1 for fold in found) <= 6


@layouts
def test_cards_grow_with_the_terminal(layout):
    sizes = [(80, 22), (120, 37), (200, 57)]
    small, medium, large = (fit(layout, *s, FRESH).spots[Place(Area.BED, 0)].top for s in sizes)
    assert small.width < medium.width < large.width
    assert small.height < medium.height < large.height


def reached_from(start, edges):
    reached = {start}
    while more := {to for source, to in edges if source in reached} - reached:
        reached |= more
    return reached


@layouts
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
        # If one pile leads to all and all lead to it, then every pile leads to every other.
        edges = [(place, other) for (place, _), other in steps.items()]
        assert reached_from(Place(Area.BED, 0), edges) == set(geometry.spots)
        assert reached_from(Place(Area.BED, 0), [e[::-1] for e in edges]) == set(geometry.spots)


@layouts
def test_the_foundations_are_where_the_layout_says(layout):
    geometry = fit(layout, 80, 22, FRESH)
    bed, way = {"96l": (0, "left"), "77": (5, "right"), "87": (2, "up")}[layout.id]
    assert neighbour(geometry, Place(Area.BED, bed), Direction(way)).area is Area.FOUNDATION
    for bed in range(6):
        assert neighbour(geometry, Place(Area.BED, bed), Direction.DOWN).area is Area.BOUQUET
