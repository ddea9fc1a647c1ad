"""Lesson 15's gradients and targets are right, and the shipped network is of its making."""

from functools import partial

import numpy as np
import pytest
from helpers import random_states

import gamelib as g
from gamelib.studies.learning import evaluation
from scripts import pentago_inputs, self_play
from scripts.lessons import definitions

FOUR, NOUGHTS = g.ConnectFour(), g.TicTacToe()
STATES = [state for seed in range(20) for state in random_states(FOUR, seed)[:-1]]


@pytest.fixture
def lesson():
    return definitions("15")


def test_the_gradient_of_both_losses(lesson):
    generator, states = np.random.default_rng(0), random_states(NOUGHTS, 0)[:-1]
    network = [each.astype(float) for each in lesson.new_network([27, 4, 10], generator)]
    inputs = np.array([lesson.board_inputs(state) for state in states])
    legal = inputs[:, 18:]
    shares = legal * generator.random(legal.shape)
    shares /= shares.sum(axis=1, keepdims=True)
    results = generator.uniform(-1, 1, len(states))

    def loss():
        policies, values = lesson.policy_and_value(lesson.forward(network, inputs)[-1], legal)
        assert not policies[legal == 0].any()
        entropy = -(shares * np.log(policies + (legal == 0))).sum(axis=1)
        return np.mean((values - results) ** 2 / 2 + entropy)

    gradient = lesson.both_gradients(network, inputs, shares, results)
    assert lesson.worst_slip(network, loss, gradient) < 1e-7


def test_a_true_evaluation_is_its_own_target(lesson):
    known = {}

    def truth(states):
        for state in set(states) - set(known):
            known[state] = g.alphabeta(NOUGHTS, state).value
        return np.array([known[state] for state in states], float)

    states, targets = lesson.self_play(NOUGHTS, truth, np.random.default_rng(0), explore=0.3)
    assert np.allclose(targets, truth(states)) and len(set(targets.round())) == 3


def test_puct_overrules_a_bad_prior(lesson):
    def advise(state):
        first, *rest = moves = NOUGHTS.actions(state)[::-1]
        return {first: 0.5 + 0.5 / len(moves)} | dict.fromkeys(rest, 0.5 / len(moves)), 0

    shares = lesson.puct(NOUGHTS, NOUGHTS.parse("XX./.O./... o"), advise, 500)
    assert max(shares, key=shares.get) == 2 and sum(shares.values()) == pytest.approx(1)


def test_the_mirror_of_the_inputs_is_the_inputs_of_the_mirror(lesson):
    inputs = lesson.four_inputs(FOUR, [FOUR.parse("112233"), FOUR.parse("776655")])
    images = lesson.some_mirrored(inputs[[0] * 20], np.random.default_rng(0))
    assert {each.tobytes() for each in images} == {each.tobytes() for each in inputs}


def test_the_package_reads_the_weights_as_the_lesson_would(lesson):
    with np.load(evaluation.WEIGHTS) as layers:
        wanted = lesson.values_of(list(layers.values()), lesson.four_inputs(FOUR, STATES))
    assert np.allclose([g.learned_evaluation()(FOUR, s) for s in STATES], wanted, atol=1e-4)
    assert evaluation.WEIGHTS.stat().st_size < 1e6


def test_the_shipped_network_beats_the_stock_evaluation():
    search = partial(g.alphabeta, depth=2)
    learner = partial(search, evaluate=g.learned_evaluation())
    assert g.match(FOUR, learner, search, games=40, opening_plies=4, seed=1).score > 0.7


def test_it_names_the_winners_of_ponss_positions(reference):
    words = (reference / "connect4" / "Test_L2_R1").read_text().split()
    pairs = [(FOUR.parse(c), int(s)) for c, s in zip(words[::2], words[1::2], strict=True)]
    right = [g.learned_evaluation()(FOUR, state) * score > 0 for state, score in pairs if score]
    assert np.mean(right) >= 0.83


@pytest.mark.parametrize("game", [g.ConnectFour(5, 4), g.Pentago(), NOUGHTS], ids=str)
def test_it_refuses_another_game(game):
    with pytest.raises(g.GameError, match="only Connect Four on 7 by 6"):
        g.alphabeta(game, game.initial, depth=1, evaluate=g.learned_evaluation())


def test_training_resumes_where_it_stopped(tmp_path):
    recipe = self_play.RECIPES["four"]._replace(hidden=(4,), rounds=25, games=2)
    whole = self_play.train(recipe, tmp_path / "run.npz")
    resumed = self_play.train(recipe, tmp_path / "run.npz")  # from round 20
    assert all(map(np.array_equal, whole, resumed))


def test_pentagos_line_counts_are_the_same_for_every_image():
    game = g.Pentago()
    for state in random_states(game, 0)[:-1]:
        cells, side = np.array(list("".join(game.rows(state)))), "xo"[state.player]
        boards = ["/".join(map("".join, cells[i].reshape(6, 6))) for i in pentago_inputs.IMAGES]
        inputs = pentago_inputs.stones_and_lines(game, [game.parse(f"{b} {side}") for b in boards])
        assert (inputs[:, 72:] == inputs[0, 72:]).all()
        varied = pentago_inputs.any_image(inputs[:1], np.random.default_rng(1))
        assert (inputs == varied).all(axis=1).any()


def test_a_heat_map_needs_amounts():
    plain, hot = (g.show(NOUGHTS, None, {0: 3, 4: 9}, heat=each).svg for each in (False, True))
    assert plain != hot and g.show(NOUGHTS, None, {0: 0}, heat=True).svg
    with pytest.raises(ValueError, match="must be numbers"):
        g.show(NOUGHTS, None, {0: "good"}, heat=True)
