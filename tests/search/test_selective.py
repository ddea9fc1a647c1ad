"""Quiescence, futility and threat analysis: what each changes, and what none may change."""

import random
from functools import partial
from math import inf

import pytest
from helpers import Nim, random_states, true_value
from hypothesis import given
from hypothesis import strategies as st
from selective_cases import (
    ATTACKED,
    BAIT,
    GAME,
    MATE_IN_3,
    NONE,
    PROBLEMS,
    SEARCHES,
    Chaotic,
)

from gamelib import (
    CompileError,
    GameError,
    Shogi,
    Threat,
    Threats,
    TicTacToe,
    Tsume,
    alphabeta,
    iterative_deepening,
    move_values,
    threat_search,
)
from gamelib.search.selective.threat_rules import ThreatGuide, ThreatRules

FORKED = "k8/9/9/9/9/4n4/9/3G1G3/8K b - 1"


def name(move):
    return GAME.format_move(None, move)


@given(st.integers(0, 10**6), st.sampled_from(SEARCHES), st.integers(1, 6))
def test_however_bad_the_advice_a_claim_of_a_win_or_loss_is_true(seed, search, depth):
    game = Chaotic()
    state = random.Random(seed).choice(random_states(game, seed)[2:-1])
    found, exact = search(game, state, depth=depth), iterative_deepening(game, state)
    assert found.move in game.actions(state)
    if abs(found.value) > 10**12:
        assert (found.value > 0) == (true_value(game, state) == (-1 if state.player else 1))
        assert exact.win_in and abs(found.value) <= abs(exact.value)
    if found.solved:
        assert (found.value, found.win_in) == (exact.value, exact.win_in)
    assert found.win_in in (None, exact.win_in)


@pytest.mark.parametrize("problem", PROBLEMS[:6])
def test_with_every_rule_off_it_is_alpha_beta(problem):
    expected = alphabeta(GAME, problem.state, 2).value
    assert threat_search(GAME, problem.state, depth=2, **NONE).value == expected
    assert iterative_deepening(GAME, problem.state, depth=2).value == expected
    harmless = iterative_deepening(GAME, problem.state, depth=2, futility=True, margin=10**6)
    assert harmless.value == expected


@pytest.mark.parametrize("search", SEARCHES)
def test_budgets_hold_and_lines_are_legal(search):
    problem = random.Random(repr(search.keywords)).choice(PROBLEMS)
    for max_nodes in 0, 1, 300:
        found, state = search(GAME, problem.state, max_nodes=max_nodes), problem.state
        assert found.nodes <= max_nodes and found.move == found.line[0]
        for move in found.line:
            assert move in GAME.actions(state)
            state = GAME.result(state, move)
    assert found == search(GAME, problem.state, max_nodes=300)
    assert search(GAME, problem.state, seconds=0).move in GAME.actions(problem.state)
    assert search(GAME, problem.state, depth=0).move is None


@pytest.mark.parametrize("search", SEARCHES[::3])
@pytest.mark.parametrize("game", [GAME, Tsume(0)])
def test_a_mate_in_three_is_found_and_counted(search, game):
    found = search(game, game.parse(MATE_IN_3), depth=3 if game is GAME else 5, max_nodes=60_000)
    assert found.solved or game is GAME  # pruning may miss it, but not when every move is a check
    if found.solved:
        assert (name(found.move), found.win_in) == ("2e5b", 3)


def test_quiescence_sees_the_recapture():
    state = GAME.parse(BAIT)
    assert name(iterative_deepening(GAME, state, depth=1).move).startswith("5h5d")
    careful = iterative_deepening(GAME, state, depth=1, quiescence=True)
    assert not name(careful.move).startswith("5h5d")


def test_futility_saves_nodes():
    def nodes(**options):
        searches = (iterative_deepening(GAME, p.state, depth=3, **options) for p in PROBLEMS[:3])
        return sum(found.nodes for found in searches)

    assert nodes(futility=True) < nodes(futility=True, margin=10**6) / 2


@pytest.mark.parametrize(
    ("rule", "position", "depth", "more"),
    [
        ("prune_idle", BAIT, 2, False),
        ("prune_slow", ATTACKED.replace(" b ", " w "), 4, False),
        ("extend_root", ATTACKED, 1, True),
        ("extend_major", BAIT.replace("4g4/4p4", "9/9").replace("4R4", "R8"), 1, True),
        ("static_search", BAIT, 1, True),
    ],
)
def test_each_rule_alone_changes_what_is_searched(rule, position, depth, more):
    state = GAME.parse(position)
    without = threat_search(GAME, state, depth=depth, **NONE).nodes
    with_it = threat_search(GAME, state, depth=depth, **NONE | {rule: True}).nodes
    assert with_it > without if more else with_it < without


def test_focus_reaches_a_depth_in_far_fewer_nodes():
    def nodes(focus):
        search = partial(threat_search, GAME, depth=3, prune_slow=False, focus=focus)
        return sum(search(problem.state).nodes for problem in PROBLEMS[:3])

    assert nodes(True) < nodes(False) / 2


def test_focus_follows_a_check_past_its_depth():
    game = Tsume(0)
    search = partial(threat_search, game, game.parse(MATE_IN_3), depth=2, **NONE)
    assert (len(search().line), len(search(focus=True).line)) == (2, 3)


@pytest.mark.parametrize("focus", [False, True])
def test_finding_one_sides_threats_at_a_time_changes_no_result(focus):
    whole = type("Whole", (Shogi,), {})()  # a subclass is always asked for both sides
    for problem in PROBLEMS[:2]:
        search = partial(threat_search, state=problem.state, max_nodes=400, focus=focus)
        assert search(GAME) == search(whole)


def test_a_subclass_is_asked_for_its_own_threats():
    blind = type("Blind", (Shogi,), {"threats": lambda self, state: Threats((), ())})()
    state = GAME.parse(FORKED)
    assert threat_search(blind, state, depth=0).value == GAME.evaluate(state)
    assert threat_search(GAME, state, depth=0).value != GAME.evaluate(state)


def guide_for(position, **rules):
    state = GAME.parse(position)
    return state, ThreatGuide(GAME, state, ThreatRules(**rules))


def test_pruning_rule_1_keeps_defences_and_drops_king_moves():
    state, guide = guide_for(ATTACKED)
    kept = set(map(name, guide.not_idle(state)))
    assert kept == {"5f6g", "5f4g", "5f5e"}  # the silver's two safe squares, and its capture


def test_pruning_rule_2_spares_defences_and_stronger_threats():
    state, guide = guide_for(ATTACKED.replace(" b - ", " b P "))

    def too_slow(text):
        move = GAME.parse_move(state, text)
        return guide.too_slow(state, move, GAME.result(state, move))

    assert too_slow("1i2h") and too_slow("P*1e")
    assert not too_slow("5f6g") and not too_slow("P*9b")


def test_extension_rule_1_lasts_while_the_roots_threat_stands_and_has_a_cap():
    state, guide = guide_for(ATTACKED, extend_major=False)
    ignored, met = (GAME.result(state, GAME.parse_move(state, m)) for m in ("1i2h", "5f6g"))
    assert guide.extension(ignored, 0, 1) == guide.extension(state, -1, 2) == 1
    assert guide.extension(met, 0, 1) is guide.extension(ignored, -2, 3) is None


def test_the_static_search_carries_out_the_stronger_threat_first():
    both = "k8/9/2{}6/2P6/9/6p2/6{}2/9/8K b - 1"
    for theirs, mine, attacks in [("r", "S", True), ("s", "R", False), ("g", "G", True)]:
        state, guide = guide_for(both.format(theirs, mine))
        moves = list(map(name, guide.static_moves(state, guide.static_plies, -inf)))
        assert "7d7c+" in moves and (moves[0] == "7d7c+") == attacks


def test_the_static_search_sees_a_fork_that_quiescence_does_not():
    state = GAME.parse(FORKED)
    quiet = iterative_deepening(GAME, state, depth=0, quiescence=True).value
    assert quiet == GAME.evaluate(state) > threat_search(GAME, state, depth=0).value + 300


def test_an_unfinished_first_search_gives_its_best_so_far():
    for problem in PROBLEMS[:10]:
        whole = threat_search(GAME, problem.state, depth=1)
        cut = threat_search(GAME, problem.state, max_nodes=whole.nodes - 1)
        assert cut.depth == 0 and cut.value <= whole.value
        assert cut.move == whole.move or whole.move == GAME.ordered_actions(problem.state)[-1]


def test_every_move_can_be_given_a_value():
    state, search = GAME.parse(ATTACKED), partial(threat_search, depth=1)
    assert max(move_values(search, GAME, state).values()) == search(GAME, state).value


@pytest.mark.parametrize("game", [Nim(), TicTacToe()])
def test_a_game_with_no_threats_is_searched_plainly(game):
    assert threat_search(game, game.initial) == iterative_deepening(game, game.initial)


def broken(**members):
    return type("Broken", (Chaotic,), members)()


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (type("Half", (Nim,), {"threats": None})(), "no threat_order, carry_out, defences"),
        (broken(threat_order={"a": []}), "must be a ThreatOrder"),
        (broken(threats=lambda self, state: []), r"Threats\(mine, yours\)"),
        (broken(threats=lambda self, state: Threats([3], [])), "3 is not a Threat"),
        (broken(threats=lambda *_: Threats([Threat("M9", 0, 1)], [])), "no rank 'M9'"),
        (broken(carry_out=lambda *_: [99]), "carry_out lists 99, which is illegal"),
        (broken(carry_out=lambda *_: 4), "carry_out returned 4"),
    ],
)
def test_a_game_that_supplies_threats_badly_is_told_how(game, words):
    with pytest.raises(ValueError, match=words):
        threat_search(game, game.initial, depth=3)


def test_bad_options_are_named():
    with pytest.raises(GameError, match="noisy_actions"):
        iterative_deepening(Nim(), (5, 0), quiescence=True)
    with pytest.raises(CompileError, match="plain Python"):
        iterative_deepening(GAME, GAME.initial, futility=True, compiled=True)
    for options in (
        {"margin": -1},
        {"prune_idle": "no"},
        {"focus": 3},
        {"depth": 1.5},
        {"seconds": "2"},
    ):
        with pytest.raises(ValueError, match=next(iter(options))):
            threat_search(GAME, GAME.initial, **options)
