"""The depth penalty and expectimax, as lesson 5 writes them, against the package's."""

import random

import pytest

from gamelib import TicTacToe, TreeGame, expectimax, game_graph, penalised_value, random_tree
from scripts.lessons import definitions

lesson = definitions("05")


def uneven_tree(seed):
    """Wins, draws and losses, from 1 to 5 plies down."""
    generator = random.Random(seed)

    def branch(ply):
        if ply == 5 or (ply and generator.random() < 0.3):
            return generator.choice([1, 0, -1])
        return [branch(ply + 1) for _ in range(generator.randint(1, 3))]

    return TreeGame(branch(0))


def positions():
    """Unfinished states, with either player to move."""
    for game in map(uneven_tree, range(40)):
        yield from ((game, state) for state in game_graph(game) if not game.is_terminal(state))
    game = TicTacToe()
    states = [state for state in game_graph(game, depth=5) if not game.is_terminal(state)]
    yield from ((game, state) for state in random.Random(0).sample(states, 20))


def test_the_depth_penalty_is_the_packages_for_the_mover_and_its_negative_for_the_other():
    for game, state in positions():
        mover, expected = game.to_move(state), penalised_value(game, state, 12)
        assert lesson.hurried_value(game, state, mover, 12) == expected
        assert lesson.hurried_value(game, state, 1 - mover, 12) == -expected


def test_expectimax_is_the_packages():
    for game, state in positions():
        found = lesson.my_turn(game, state, game.to_move(state), lesson.equal_chances)
        assert found == pytest.approx(expectimax(game, state).value, abs=1e-9)


def test_expectimax_follows_its_model():
    for seed in range(20):
        game = random_tree(2, 5, seed)
        expected = expectimax(game, game.initial, lesson.mostly_left).value
        assert lesson.my_turn(game, game.initial, 0, lesson.mostly_left) == pytest.approx(expected)
