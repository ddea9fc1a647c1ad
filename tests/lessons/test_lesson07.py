"""The MCTS that lesson 7 builds is the package's, visit for visit."""

import random

import pytest
from helpers import Nim, random_states, trees
from hypothesis import given, settings
from hypothesis import strategies as st

import gamelib as g
from gamelib.search.monte_carlo import uct
from scripts.lessons import definitions

GAMES = g.TicTacToe(), g.ConnectFour(), Nim()
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)


def draw_as_the_lesson_does(moves, tried, generator):
    untried = [move for move in moves if move not in tried]
    return untried[generator.randrange(len(untried))]


def any_move(game, state, generator):
    return generator.choice(game.actions(state))


def check_same_search(game, state, c, seed):
    """The two differ only in how they draw random moves, so give the package the lesson's way."""
    lesson = definitions("07")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uct, "random_untried", draw_as_the_lesson_does)
        found = g.mcts(game, state, playouts=120, exploration=c, seed=seed, policy=any_move)
    root = lesson.grow_tree(game, state, 120, c, seed)
    assert {child.move: child.visits for child in root.children} == found.visits
    assert {child.move: child.total / child.visits for child in root.children} == found.means
    assert found.visits[lesson.most_visited(root)] == found.visits[found.move]


@settings(max_examples=60)
@given(trees(), st.sampled_from([0, 1.4, 10]), st.integers(0, 99))
def test_it_grows_the_same_tree_on_random_trees(tree, c, seed):
    game = g.TreeGame(tree)
    check_same_search(game, game.initial, c, seed)


@each_game
def test_it_grows_the_same_tree_in_games(game):
    for seed, state in enumerate(random_states(game, 3)[:-1]):
        check_same_search(game, state, 1.4, seed)


@each_game
def test_its_playout_is_the_packages(game):
    for seed, state in enumerate(random_states(game, 4)):
        expected = g.play_out(game, state, g.random_move, random.Random(seed))
        assert definitions("07").playout(game, state, random.Random(seed)) == expected


def test_its_flat_means_are_the_exact_odds_of_random_play():
    game = g.TicTacToe()
    state = game.parse("X../.O./..X o")
    for move, mean in definitions("07").flat_means(game, state, 2000).items():
        odds = g.exact_odds(game, g.random_player, g.random_player, game.result(state, move))
        assert mean == pytest.approx(odds.second_wins - odds.first_wins, abs=0.07)


def test_column_7_is_a_deeper_trap_which_the_solver_does_not_prove():
    game = g.ConnectFour()
    trap = game.parse("65325665152637655")
    found = g.mcts(game, trap, playouts=3000, seed=5, solve=True)
    assert game.format_move(trap, found.move) == "7" and found.move not in found.proven
    assert g.iterative_deepening(game, game.result(trap, found.move)).win_in == 11
