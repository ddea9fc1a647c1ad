"""Lesson 3's alpha-beta, and what the lesson says of its windows."""

from gamelib import alphabeta_value, minimax_value, random_tree
from scripts.lessons import definitions

lesson = definitions("03")
TREES = [random_tree(3, 4, seed, largest=9) for seed in range(20)]


def test_the_pair_of_functions_is_the_packages_negamax_in_any_window():
    for tree in TREES:
        for window in (-1, 10), (2, 5), (6, 8):
            expected = alphabeta_value(tree, tree.initial, *window)
            assert lesson.max_value(tree, tree.initial, *window) == expected


def test_a_null_window_says_whether_the_value_reaches_beta():
    for tree in TREES:
        value = minimax_value(tree, tree.initial)
        for beta in range(10):
            assert (lesson.max_value(tree, tree.initial, beta - 1, beta) >= beta) == (value >= beta)
