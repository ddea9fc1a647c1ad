"""The PN² and the df-pn that lesson 9 builds make the same nodes as the package's."""

import random
from functools import partial

import pytest
from helpers import random_states

import gamelib as g
from gamelib.checking import circles
from gamelib.core.referee import Referee
from scripts.lessons import definitions

TTT = g.TicTacToe()


def without_circles():
    for seed in range(40):
        tree = g.random_tree(2 + seed % 2, 2 + seed % 6, seed, largest=1)
        yield tree, tree.initial
        yield TTT, random.Random(seed).choice(random_states(TTT, seed)[1:-1])


def counted(prover, game, state):
    referee = Referee(game)
    return prover(referee, state).proof == 0, referee.nodes


@pytest.mark.parametrize(("a", "b"), [(0, 100), (40, 20)])
def test_two_levels_agrees_with_the_package_to_the_node(a, b):
    lesson, forgot = definitions("09"), 0
    ours = partial(lesson.two_levels, room_for=partial(lesson.second_room, total=9000, a=a, b=b))
    graphs = [(case.game, case.state) for case in circles.graphs(0, 100)]
    for game, state in [*without_circles(), *graphs]:
        found = g.pn2_search(game, state, max_stored=9000, a=a, b=b)
        assert counted(ours, game, state) == (found.outcome == "proven", found.nodes)
        forgot += found.nodes > g.pn_search(game, state).nodes
    assert forgot > 5


def test_depth_first_agrees_with_the_package_to_the_node():
    outcomes = set()
    for game, state in without_circles():
        found = g.dfpn(game, state, epsilon=0)
        searched = found.nodes - len(found.line)  # the package also reads out the win
        ours = counted(definitions("09").depth_first, game, state)
        assert ours == (found.outcome == "proven", searched)
        outcomes.add(found.outcome)
    assert outcomes == {"proven", "disproven"}


def test_the_rounds_of_the_hand_worked_table_expand_what_it_says(monkeypatch):
    lesson, rounds = definitions("09"), [""]
    inner = {"A": ["B", "C"], "B": ["D", "E"], "C": ["F", "G", "H"], "D": ["I"], "F": ["J"]}
    last = {"E": [0, 1], "G": [1, 0], "H": [0, 1], "I": [1, 1, 1], "J": [1, 0, 1]}
    little = g.TreeGame(inner | last)

    def expand(game, path, attacker, expand=lesson.expand):
        rounds[-1] += little.name(path[-1].state)
        expand(game, path, attacker)

    monkeypatch.setattr(lesson, "expand", expand)
    lesson.two_levels(little, little.initial, lambda x: 6, lambda path: rounds.append(""))
    assert rounds == ["ABD", "CF", "BDIE", ""]


class WithoutTranspositions(g.Game):
    """`game`, with the moves so far as a part of each state."""

    def __init__(self, game):
        self.game = game

    @property
    def initial(self):
        return self.game.initial, ()

    def to_move(self, state):
        return self.game.to_move(state[0])

    def actions(self, state):
        return self.game.actions(state[0])

    def result(self, state, move):
        return self.game.result(state[0], move), (*state[1], move)

    def is_terminal(self, state):
        return self.game.is_terminal(state[0])

    def utility(self, state, player):
        return self.game.utility(state[0], player)


def test_dfpn_beats_pn_search_on_the_small_board_only_by_its_transpositions():
    four = g.ConnectFour(4, 4)
    budget = g.pn_search(four, four.initial).nodes
    for game, outcome in (four, "disproven"), (WithoutTranspositions(four), "unknown"):
        assert g.dfpn(game, game.initial, epsilon=0, max_nodes=budget).outcome == outcome
