"""Kalah and Pig against OpenSpiel's rules, and Pig's values against value iteration."""

import random

import numpy
import pytest

from gamelib import CHANCE, GameError, Kalah, Pig, TurnTree, expectiminimax, maxn


@pytest.fixture
def pyspiel():
    return pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this platform")


def test_kalah_agrees_with_openspiel(pyspiel):
    game, rules, generator = Kalah(), pyspiel.load_game("mancala"), random.Random(0)
    for _ in range(500):
        ours, theirs = game.initial, rules.new_initial_state()
        while not theirs.is_terminal():
            player = theirs.current_player()
            assert not game.is_terminal(ours) and game.to_move(ours) == player
            board = [int(seeds) for seeds in theirs.observation_tensor(0)[:14]]
            assert list(ours.board) == board[1:] + board[:1]
            assert [1 + 7 * player + pit for pit in game.actions(ours)] == theirs.legal_actions()
            move = generator.choice(game.actions(ours))
            ours = game.result(ours, move)
            theirs.apply_action(1 + 7 * player + move)
        assert game.is_terminal(ours) and sum(ours.board) == 48
        assert [game.utility(ours, 0), game.utility(ours, 1)] == theirs.returns()


@pytest.mark.parametrize(("players", "target"), [(2, 100), (3, 100), (2, 7), (3, 20)])
def test_pig_agrees_with_openspiel(pyspiel, players, target):
    rules = pyspiel.load_game("pig", {"players": players, "winscore": target, "horizon": 10**6})
    game, generator = Pig(players, target), random.Random(0)
    numbers = {"roll": 0, "hold": 1} | {face: face - 1 for face in range(1, 7)}
    for _ in range(60):
        ours, theirs = game.initial, rules.new_initial_state()
        while not theirs.is_terminal():
            assert not game.is_terminal(ours) and game.to_move(ours) == theirs.current_player()
            assert [numbers[move] for move in game.actions(ours)] == theirs.legal_actions()
            if game.to_move(ours) == CHANCE:
                chances = [(numbers[face], p) for face, p in game.chances(ours).items()]
                assert chances == theirs.chance_outcomes()
            move = generator.choice(game.actions(ours))
            ours = game.result(ours, move)
            theirs.apply_action(numbers[move])
        assert game.is_terminal(ours)
        assert [game.utility(ours, player) for player in range(players)] == theirs.returns()


@pytest.fixture(scope="module")
def wins():
    """wins[k, i, j]: the best chance of winning with i banked and k at stake, against j."""
    wins = numpy.zeros((107, 100, 100))
    mine = numpy.arange(100)[:, None]
    for _ in range(200):
        theirs = wins[0].T.copy()  # theirs[i, j] is the opponent's chance, if I pass with i
        for k in reversed(range(107)):
            roll = (1 - theirs + wins[k + 2 : k + 7].sum(axis=0)) / 6
            hold = 1 - theirs[numpy.minimum(mine[:, 0] + k, 99)]
            wins[k] = numpy.where(mine + k >= 100, 1, numpy.maximum(roll, hold))
    return wins


def test_pigs_true_values_are_the_fixed_point_of_the_search(wins):
    """Neller and Presser (2004) give the first player 53.06%."""
    assert wins[0, 0, 0] == pytest.approx(0.5306, abs=5e-5)

    def truth(game, state):
        mine, theirs = state.scores[state.player], state.scores[1 - state.player]
        return 2 * float(wins[state.at_stake, mine, theirs]) - 1

    game, generator, errors = Pig(), random.Random(0), []
    for _ in range(150):
        scores, player = (
            (generator.randrange(100), generator.randrange(100)),
            generator.randrange(2),
        )
        state = game.position(scores, generator.randrange(min(40, 100 - scores[player])), player)
        for search, depth in (expectiminimax, 1), (expectiminimax, 3), (maxn, 2):
            found = search(game, state, depth, truth)
            assert found.value == pytest.approx(truth(game, state), abs=1e-6)
        errors.append(abs(game.evaluate(state) - truth(game, state)))
    assert sum(errors) / len(errors) < 0.08


@pytest.mark.parametrize(
    "text",
    [
        "1 0 3 (2) / 4 0 1 (7) north",
        " 1,0,3,2 / 4,0,1,7 N ",
        "1 0 3 [2]\r\n4 0 1 [7]\r\nNorth to move.",
        "\ufeff1 0 3 2 4 0 1 7 n",
    ],
)
def test_kalah_is_read_as_people_write_it(text):
    assert Kalah(3, 3).parse(text) == ((1, 0, 3, 2, 4, 0, 1, 7), 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 0 3 (2) / 4 0 1 (7)", "who is to move"),
        ("1 0 3 / 2 4 0 1 7 s", "3 pits, and then its store"),
        ("(2) 1 0 3 / 4 0 1 (7) s", "3 pits, and then its store"),
        ("1 0 3 (2) / (7) 4 0 1 s", "3 pits, and then its store"),
        ("1 0 -3 (2) / 4 0 1 (7) s", "'-3' is not a number of seeds"),
    ],
)
def test_kalah_that_could_be_misread_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        Kalah(3, 3).parse(text)


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ([1, 2], "cannot be a node"),
        ({0: []}, "cannot be a node"),
        ({0: [1], 1: [2]}, "cannot be a node"),
        ({"MAX": [1]}, "cannot be a node"),
        ({0: [float("nan")]}, "cannot be a node"),
        ({0: [1, (1, 2)]}, "every leaf a tuple of one length"),
        ({2: [1, 2]}, "at least 3"),
        ({CHANCE: [1, 2]}, r"\(probability, child\)"),
    ],
)
def test_a_bad_tree_is_refused(tree, words):
    with pytest.raises(ValueError, match=words):
        TurnTree(tree)


def test_a_tree_checks_its_probabilities_at_once():
    with pytest.raises(GameError, match=r"In \{CHANCE: .*add up to 0.8"):
        TurnTree({0: [{CHANCE: [(0.4, 1), (0.4, 2)]}]})
