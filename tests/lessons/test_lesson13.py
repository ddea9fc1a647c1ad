"""The searches that lesson 13 builds agree with plain recursion, and its asides are true."""

from functools import partial

import pytest
from lots import Lottery, plain_values

import gamelib as g
from gamelib import CHANCE, Pig, TurnTree
from gamelib.core.referee import Referee
from scripts.lessons import definitions

SEEDS = range(100)


@pytest.fixture
def lesson():
    return definitions("13")


def test_the_sign_follows_the_player(lesson):
    for seed in SEEDS:
        game = Lottery(seed, scores=True)
        assert lesson.turns_value(game, 0) == plain_values(game, 0)[game.to_move(0)], seed


def test_lesson_2s_pair_of_functions_goes_wrong_too():
    game = TurnTree({0: [{0: [5, 7]}, 1]})
    assert definitions("02").max_value(game, game.initial) == 5


@pytest.mark.parametrize("me", [0, 1])
def test_star1_finds_the_expected_value_with_fewer_nodes_the_tighter_its_bounds(lesson, me):
    searches = [partial(lesson.star1, low=-most, high=most) for most in (9, 90)]
    nodes = [0, 0, 0]
    for seed in SEEDS:
        game = Lottery(seed, dice=True, scores=True)
        for index, search in enumerate([*searches, lesson.expected]):
            counted = Referee(game)
            assert search(counted, 0, me) == pytest.approx(plain_values(game, 0)[me]), seed
            nodes[index] += counted.nodes
    assert nodes[0] < nodes[1] < nodes[2]


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_the_depth_counts_only_the_players_moves(lesson, depth):
    for seed in SEEDS:
        game = Lottery(seed, dice=True)
        found = lesson.limited(game, 0, 0, depth, Lottery.evaluate)
        assert found == pytest.approx(plain_values(game, 0, depth)[0]), seed


def test_the_fifth_power_rolls_on_when_ahead_and_holds_early_when_behind(lesson):
    pig = Pig()

    def holds_at(scores, evaluate=None):
        states = (pig.position(scores, at_stake) for at_stake in range(2, 100))
        moves = ((g.expectiminimax(pig, each, 1, evaluate).move, each) for each in states)
        return next(state.at_stake for move, state in moves if move == "hold")

    for ahead in (20, 0), (40, 10), (70, 50):
        assert holds_at(ahead, lesson.fifth_power) > holds_at(ahead)
        assert holds_at(ahead[::-1], lesson.fifth_power) < holds_at(ahead[::-1])


def test_only_a_linear_change_of_scale_keeps_every_choice():
    def move(change):
        safe, wild = [(0.9, change(2)), (0.1, change(3))], [(0.9, change(1)), (0.1, change(4))]
        game = TurnTree({0: [{CHANCE: safe}, {CHANCE: wild}]})
        return g.expectiminimax(game, game.initial).move

    assert move(lambda leaf: leaf) == move(lambda leaf: 7 * leaf - 30) != move(lambda n: n**9)


@pytest.mark.parametrize("players", [3, 4])
def test_max_n_gives_each_player_at_least_the_paranoid_value(lesson, players):
    for seed in SEEDS:
        game = Lottery(seed, players, scores=True)
        vector = lesson.best_vector(game, 0)
        assert vector == plain_values(game, 0), seed
        assert all(lesson.expected(game, 0, me) <= vector[me] for me in range(players)), seed


def test_three_in_a_row_for_three_has_all_of_its_lines_and_can_be_played(lesson):
    game = lesson.ThreeWay()
    assert len({frozenset(line) for line in game.lines}) == len(game.lines) == 8 + 8 + 4 + 4
    assert not game.is_terminal("..XX" + "X.OO" + "Z..." + "Z...")  # no line runs round the edge
    for seed in range(20):
        record = g.play_game(game, *[g.random_player] * 2, others=[g.random_player], seed=seed)
        winners = game.winners(record.states(game)[-1])
        assert winners == (set() if record.winner is None else {"XOZ"[record.winner]})
