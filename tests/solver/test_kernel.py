"""The kernel's parts, and that compiling them changes no result."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import flowertui
from flowertui.model import MOON, ORIGINAL, VENUS
from flowertui.solver import configure
from flowertui.solver.kernel import is_compiled
from flowertui.solver.kernel.bridges import BridgeGenerator
from flowertui.solver.kernel.packing import EVERY_CARD, PackedPosition
from flowertui.solver.kernel.scans import Queue
from flowertui.solver.kernel.single_cards import SingleCardGenerator
from flowertui.solver.kernel.store import ROOT, Store
from tests.support.tables import deal, table


def steps(generator, state):
    return [step.copy() for step in generator.steps[: generator.expand(state)]]


@pytest.mark.slow
def test_the_store_finds_every_state_again_as_it_grows():
    generator = SingleCardGenerator(PackedPosition.of(deal(2), VENUS))
    states = [generator.root()]
    store, known = Store(generator.beds, states[0]), {}
    for parent, state in enumerate(states):
        while not store.make_room():
            pass
        for step in steps(generator, state):
            index = store.add(step, parent)
            assert known.setdefault((step.home, *sorted(step.beds)), index) == index
            if index == len(states):
                states.append(step)
        if len(states) > 20_000:
            break
    assert len(set(known.values())) == len(known) > 20_000
    assert [store.add(state, ROOT) for state in states] == list(range(len(states)))


def test_the_store_links_a_state_to_its_cheapest_parent():
    generator = SingleCardGenerator(
        PackedPosition.of(table("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"), VENUS)
    )
    root = generator.root()
    store = Store(generator.beds, root)
    in_a_bed, in_the_bouquet = steps(generator, root)
    (roundabout,) = (
        step for step in steps(generator, in_a_bed) if step.beds == in_the_bouquet.beds
    )
    index = store.add(roundabout, store.add(in_a_bed, ROOT))
    assert len(store.path(index)) == 2
    assert store.path(store.add(in_the_bouquet, ROOT)) == [index]


def test_a_card_that_moves_keeps_its_suit_only_if_it_is_pinned():
    position = table("4C 6C 9H/4D 6D 9S/5C 7C TC/5D 7D 8C/8D TD/9C 9D", "")
    moved = {}
    for pinned in (0, EVERY_CARD):
        generator = BridgeGenerator(PackedPosition.of(position, ORIGINAL), pinned)
        moved[pinned] = {step.card for step in steps(generator, generator.root()) if step.cost}
    assert min(moved[0]) >= 52 > max(moved[EVERY_CARD])


def test_the_queue_gives_the_lowest_first_and_the_newest_among_equals():
    random, queue = Random(1), Queue()
    entries = [(random.randint(-500, 500), index) for index in range(10_000)]
    entries += [(-(10**15), 10_000), (10**15, 10_001)]
    for entry in entries:
        queue.push(*entry)
    entries.sort(key=lambda entry: (entry[0], -entry[1]))
    assert [queue.pop() for _ in entries] == [index for _, index in entries]


@pytest.mark.parametrize(
    ("rules", "number", "states", "moves"),
    [(ORIGINAL, 1, 1210, 0), (ORIGINAL, 2, 8337, 69), (VENUS, 1, 786, 68), (MOON, 1, 4342, 67)],
)
def test_a_search_is_the_same_on_every_machine(rules, number, states, moves):
    """These change only when the search or its weights do."""
    result = configure(["--beam", "100"] if rules is ORIGINAL else []).solve(deal(number), rules)
    assert (result.states, len(result.moves)) == (states, moves)


@pytest.mark.slow
@pytest.mark.skipif(not is_compiled(), reason="an editable install has no compiled kernel")
@pytest.mark.parametrize(
    "arguments",
    [
        "--rules original --deals 1-12 --states 15000",
        "--rules original --deals 2-3 --states 15000 --shortest --beam 2",
        "--rules original --deals 2-3 --states 15000 --beam 101",
        "--rules venus --deals 1-6",
        "--rules moon --deals 1-6",
        "--rules original --deals 1-6 --states 15000 --grade",
        "--rules venus --deals 1-3 --grade",
        "--rules original --deals 1-3 --states 5000 -l plain",
        "--rules original --deals 2-5 --states 4000 --scan depth-first --seed 5 --quota 50 "
        "--scan random-depth-first --refine --quota 50 --scan sweep --relaxed --quota 50",
        "--rules original --deal 2 --single-cards --scan sweep --megabytes 28",
    ],
)
def test_compiled_and_interpreted_give_the_same_results(arguments):
    compiled = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(flowertui.__file__).parent, "source/flowertui", ignore=compiled)

    def results(folder):
        command = [sys.executable, "-m", "flowertui", "solve", "--json", *arguments.split()]
        lines = subprocess.check_output(command, cwd=folder).splitlines()
        return [json.loads(line) | {"seconds": 0} for line in lines]

    probe = "from flowertui.solver.kernel import is_compiled; assert not is_compiled()"
    subprocess.run([sys.executable, "-c", probe], cwd="source", check=True)
    assert results("source") == results(".") != []
