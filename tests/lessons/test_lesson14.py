"""The solvers that lesson 14 builds are right, and its record holds the published values."""

from functools import partial

import pytest
from helpers import random_states

import gamelib as g
from scripts.lessons import definitions

GAME = g.ConnectFour()


@pytest.fixture
def lesson():
    return definitions("14")


def test_bisection_finds_a_trees_value(lesson):
    for seed in range(100):
        tree = g.random_tree(3, 3, seed)
        value = lesson.bisection(partial(lesson.probe, tree, tree.initial))
        assert value == g.minimax(tree, tree.initial).value


def test_every_step_keeps_the_score(lesson):
    moves = lesson.middle_first, lesson.safe, lesson.threats_first
    solvers = [lesson.solver(lesson.from_the_cells_left, each) for each in moves]
    solvers += [lesson.full_window, lesson.with_a_table, partial(lesson.with_a_table, size=3)]
    late = [state for seed in range(600) for state in random_states(GAME, seed)[32:-1]]
    assert len(late) > 100
    for state in late:
        plies, left = g.solve(GAME, state, max_stored=101).win_in, lesson.empty_cells(GAME, state)
        score = plies // abs(plies) * (left.bit_count() - abs(plies) + 1) if plies else 0
        assert [solver(GAME, state) for solver in solvers] == [score] * len(solvers)


def test_following_up_beats_every_attempt(lesson):
    start = GAME.parse("45435434544555")
    for seed in range(100):
        assert g.play_game(GAME, g.random_player, lesson.follow_up, start, seed=seed).winner == 1


def test_the_follower_still_moves_if_the_reader_swaps_sides(lesson):
    start = GAME.parse("45435434544555")
    assert not g.play_game(GAME, lesson.follow_up, g.random_player, start).forfeited


def test_the_record_has_the_published_values(lesson):
    """The first player's result, by the ply on which the game ends, as Pons's solver gives it."""
    recorded = g.solved_openings()
    assert recorded[""][:2] == (3, 41)
    results = [lesson.one_ply_earlier(recorded[column].win_in) for column in "1234567"]
    assert results == [-40, -42, 0, 41, 0, -42, -40]


@pytest.mark.full
def test_the_empty_board_solved_again_compiled():
    found = g.solve(GAME, GAME.initial, max_stored=2**24, compiled=True)
    assert (found.move, found.win_in, found.nodes) == g.solved_openings()[""][:3]
