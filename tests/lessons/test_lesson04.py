"""Lesson 4's search to a fixed depth, against the package's."""

import random

from gamelib import ConnectFour, alphabeta, open_twos
from scripts.lessons import definitions

lesson = definitions("04")


def test_the_value_is_the_packages_all_through_a_game():
    game = ConnectFour()
    for seed in range(4):
        state, generator = game.initial, random.Random(seed)
        while not game.is_terminal(state):
            depth = generator.randint(1, 3)
            expected = alphabeta(game, state, depth, open_twos).value
            assert lesson.limited_value(game, state, depth, open_twos) == expected
            state = game.result(state, generator.choice(game.actions(state)))
