"""The rules that lesson 11 writes: as written they fail as it says, and amended they are ours."""

import random
from functools import partial
from math import inf

import pytest
from selective_cases import ATTACKED, EVERY_WAY, GAME, PROBLEMS, Chaotic, without_distance

from gamelib import WIN, ThreatGuide, threat_search, threat_value
from gamelib.search.selective.threat_rules import ThreatRules
from scripts.lessons import definitions

LESSON = definitions("11")


class Ordered(Chaotic):
    ordered_actions = Chaotic.actions


def amended(root, rules):
    extensions = [partial(LESSON.unresolved, heed=LESSON.pressing)] if rules["extend_root"] else []
    return LESSON.method(
        root,
        LESSON.paying_static if rules["static_search"] else None,
        LESSON.not_idle if rules["prune_idle"] else None,
        LESSON.really_slow if rules["prune_slow"] else None,
        extensions + ([LESSON.major] if rules["extend_major"] else []),
        LESSON.idle_value,
    )


# What the package's rule 2 drops can depend on the order of the moves, so it has its own test.
@pytest.mark.parametrize("rules", [rules for rules in EVERY_WAY if not rules["prune_slow"]])
def test_on_a_game_with_random_threats(rules, tictactoe_states):
    game = Ordered()
    for number, state in enumerate(random.Random(0).sample(tictactoe_states, 40)):
        guide = ThreatGuide(game, state, ThreatRules(**rules), margin=2 * WIN)
        theirs, _ = threat_value(game, state, number % 4, 0, -inf, inf, guide)
        ours = LESSON.search(game, state, number % 4, amended(state, rules))
        assert ours == without_distance(theirs)


def test_rule_2_drops_the_same_moves():
    verdicts = set()
    for state in [problem.state for problem in PROBLEMS[:25]]:
        guide = ThreatGuide(GAME, state, ThreatRules())
        for move in GAME.actions(state):
            verdict = guide.too_slow(state, move, GAME.result(state, move))
            assert LESSON.really_slow(GAME, state, move) == verdict
            verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize("state", [problem.state for problem in PROBLEMS[:5]], ids=range(5))
def test_the_full_method_on_shogi(state):
    theirs = threat_search(GAME, state, depth=1, margin=2 * WIN, **ThreatRules()._asdict())
    ours = LESSON.root_value(GAME, state, 1, LESSON.amended(state))
    assert ours == without_distance(theirs.value)


def test_as_written_rule_1_keeps_only_the_retreats_and_rule_2_drops_them():
    state = GAME.parse(ATTACKED)
    retreats = LESSON.resolving(GAME, state)
    assert [GAME.format_move(state, m) for m in retreats] == ["5f4g", "5f6g"]
    assert all(LESSON.slow(GAME, state, move) for move in retreats)
    assert LESSON.search(GAME, state, 1, LESSON.as_written(state)) == -inf


def test_as_written_rule_2_drops_nothing_when_there_is_no_threat():
    assert not any(LESSON.slow(GAME, GAME.initial, move) for move in GAME.actions(GAME.initial))
