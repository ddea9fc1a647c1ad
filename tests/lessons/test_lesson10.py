"""The quiescence search and futility pruning that lesson 10 writes are the package's."""

import random
from functools import partial
from math import inf

import pytest
from selective_cases import GAME, PROBLEMS, Chaotic, without_distance

from gamelib import horizon_value, iterative_deepening
from gamelib.search.selective.quiescence import HorizonGuide
from scripts.lessons import definitions

LESSON = definitions("10")
SELECTS = {
    (False, False): LESSON.ordinary,
    (True, False): LESSON.quiescence,
    (False, True): LESSON.futility,
    (True, True): partial(LESSON.futility, otherwise=LESSON.quiescence),
}


class Checking(Chaotic):
    ordered_actions = Chaotic.actions

    def in_check(self, state):
        return random.Random(f"check {state}").random() < 0.2


class Forgetful(HorizonGuide):
    """Keeps to the game's order of moves, on which futility pruning depends."""

    def remember(self, *_):
        pass


def package_value(game, state, depth, switches):
    guide = Forgetful(game, None, *switches, LESSON.MARGIN, 1)
    return without_distance(horizon_value(game, state, depth, 0, -inf, inf, guide)[0])


@pytest.mark.parametrize("switches", SELECTS)
def test_on_a_game_with_random_values_captures_and_checks(switches, tictactoe_states):
    for number, state in enumerate(random.Random(0).sample(tictactoe_states, 200)):
        ours = LESSON.search(Checking(), state, number % 4, SELECTS[switches])
        assert ours == package_value(Checking(), state, number % 4, switches)


@pytest.mark.parametrize("switches", SELECTS)
def test_on_shogi(switches):
    for problem in PROBLEMS[:3]:
        ours = LESSON.search(GAME, problem.state, 2, SELECTS[switches])
        assert ours == package_value(GAME, problem.state, 2, switches)


def test_the_exchange_that_is_worked_by_hand():
    state = GAME.parse("9/9/9/2k1g4/4p4/5S3/4R1K2/9/9 b -")
    assert [threat.worth for threat in GAME.threats(state).mine if threat.worth] == [210]
    assert GAME.noisy_actions(state) == [GAME.parse_move(state, "4f5e")]
    assert iterative_deepening(GAME, state, depth=0, quiescence=True).value > GAME.evaluate(state)
