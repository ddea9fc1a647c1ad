"""The PN search that lesson 8 builds makes the same tree as the package's."""

import random

import pytest
from helpers import random_states

import gamelib as g
from gamelib.checking import circles
from scripts.lessons import definitions

TTT, LOA = g.TicTacToe(), g.LinesOfAction()


def cases():
    for seed in range(40):
        tree = g.random_tree(2 + seed % 2, 2 + seed % 5, seed, largest=1)
        yield tree, tree.initial
        yield TTT, random.Random(seed).choice(random_states(TTT, seed)[2:])
    yield from ((case.game, case.state) for case in circles.graphs(0, 100))


@pytest.mark.parametrize("mobility", [False, True])
def test_it_agrees_with_the_package_to_the_node(mobility):
    lesson, outcomes = definitions("08"), set()
    for game, state in cases():
        root = lesson.prove(game, state, lesson.mobile_leaf if mobility else lesson.plain_leaf)
        found = g.pn_search(game, state, mobility=mobility)
        assert (root.proof == 0, lesson.size(root)) == (found.outcome == "proven", found.nodes)
        outcomes.add(found.outcome)
    assert outcomes == {"proven", "disproven"}


def test_it_makes_the_recorded_nodes_in_lines_of_action():
    lesson, runs = definitions("08"), g.endgames.recorded_runs(g.endgames.PAPER)["PN"]
    quick = [
        pair for pair in zip(g.endgames.positions(), runs, strict=True) if pair[1].nodes < 3000
    ]
    for state, run in random.Random(0).sample(quick, 5):
        root = lesson.prove(LOA, state, lesson.mobile_leaf)
        assert (root.proof, lesson.size(root)) == (0, run.nodes)
