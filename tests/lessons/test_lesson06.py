"""The table's bug and its repair, as lesson 6 writes them, against the package's."""

import random
from math import inf

import pytest

from gamelib import TicTacToe, TreeGame, game_graph, ladder, minimax_value
from scripts.lessons import definitions

lesson = definitions("06")
DEPTH = 9  # to the end of every game below


def layered_graph(seed):
    """Many transpositions, each state always at one ply, as in Pentago."""
    generator = random.Random(seed)
    layers = [["root"], *([f"{ply}{each}" for each in "abcd"] for ply in "pqrs"), range(-5, 6)]
    pairs = zip(layers, layers[1:], strict=False)
    return TreeGame({name: generator.sample(below, 3) for names, below in pairs for name in names})


def searches():
    """Each is (game, state, depth, alpha, beta)."""
    generator = random.Random(0)
    for game in map(layered_graph, range(100)):
        yield game, game.initial, DEPTH, -inf, inf
        yield game, game.initial, DEPTH, *sorted(generator.sample(range(-5, 6), 2))
    game = TicTacToe()
    for state in generator.sample(list(game_graph(game, depth=4)), 30):
        yield game, state, DEPTH, -inf, inf


def test_the_mended_search_is_the_packages():
    for search in searches():
        assert lesson.prune_everywhere(*search) == ladder.prune_everywhere(*search)


@pytest.mark.parametrize("name", ["table_of_values", "table_of_bounds"])
def test_a_table_returns_and_stores_what_the_packages_does(name):
    for search in searches():
        ours, theirs = {}, {}
        assert getattr(lesson, name)(*search, ours) == getattr(ladder, name)(*search, theirs)
        assert ours == theirs


def test_the_bug_gives_wrong_values_and_the_repair_only_true_bounds():
    wrong = 0
    for game in map(layered_graph, range(100)):
        search, table = (game, game.initial, DEPTH, -inf, inf), {}
        value = minimax_value(game, game.initial)
        wrong += lesson.table_of_values(*search, {}) != value
        assert lesson.table_of_bounds(*search, table) == value
        assert all(low <= minimax_value(game, each) <= high for each, (low, high) in table.items())
    assert wrong
