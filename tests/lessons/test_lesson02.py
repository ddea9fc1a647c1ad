"""Lesson 2's MAX and MIN, against the package's negamax."""

from gamelib import minimax, random_tree
from scripts.lessons import definitions

lesson = definitions("02")


def test_the_value_and_the_move_are_the_packages():
    for seed in range(20):
        tree = random_tree(3, 1 + seed % 4, seed, largest=9)
        found = minimax(tree, tree.initial)
        assert lesson.max_value(tree, tree.initial) == found.value
        assert lesson.best_move(tree, tree.initial) == found.move
