"""The four suit colours can be told apart with each kind of colour blindness."""

from itertools import combinations
from math import dist

import pytest

from flowertui.model import Suit
from flowertui.terminal.colour import Depth
from flowertui.widgets.art.appearance import Appearance
from tests.widgets.test_appearance import FACES, XTERM, load_face

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISION = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def transform(matrix, colour):
    return [min(1, max(0, sum(a * b for a, b in zip(row, colour, strict=True)))) for row in matrix]


def lab(code, vision):
    parts = [part / 255 for part in bytes.fromhex(XTERM.get(code, code)[1:])]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts]
    xyz = transform(TO_XYZ, transform(VISION[vision], linear))
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("depth", [Depth.FULL, Depth.INDEXED, Depth.BASIC])
def test_the_four_suits_stay_apart(vision, depth):
    for face in FACES:
        appearance = Appearance(load_face(face), depth, four_colours=True)
        for paper in (
            appearance.paper(appearance.face.paper),
            appearance.edged_paper(),
            appearance.shaded_paper(0),
            appearance.shaded_paper(1),
        ):
            inks = [lab(appearance.suit_on(paper, suit).color, vision) for suit in Suit]
            assert min(dist(*pair) for pair in combinations(inks, 2)) >= 25


def test_the_measure_sees_orange_and_red_merge():
    assert dist(lab("#af5f00", "deuteranopia"), lab("#d70000", "deuteranopia")) < 10
