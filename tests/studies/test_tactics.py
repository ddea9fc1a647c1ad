"""The recorded experiment of lessons 10 and 11 is complete, and is what today's code records."""

import random
from functools import partial, reduce
from inspect import signature
from itertools import product

import pytest
from helpers import table_rows

from gamelib import Shogi, paired_test, play_game, tactics, threat_search
from gamelib.search.selective.threat_rules import ThreatRules
from gamelib.studies.tactics import CONTESTANTS, attempt, contest, recorded_attempts
from gamelib.studies.tactics.recorded import SETS, read_problems

GAME, PROBLEMS = Shogi(), tactics.problems()
TIMED = ["plain", "quiescence and futility", "partial", "full", "tuned"]
COUNTED = [name for name in CONTESTANTS if not name.startswith(("lean", "focused", "control"))]


def test_no_two_problems_share_a_position_or_a_game():
    both = [problem for name in SETS for problem in tactics.problems(name)]
    seeds = {row["seed"] for name in SETS for row in table_rows(SETS[name])}
    assert len(PROBLEMS) == 300 and len({each.state for each in both}) == len(seeds) == 1300
    assert min(each.gap for each in both) >= 300


@pytest.mark.full
def test_a_problem_comes_from_its_seed():
    from scripts.find_tactics import find_engine, problem

    try:
        find_engine()
    except SystemExit as missing:
        pytest.skip(str(missing))
    for row in table_rows(SETS["test"])[0], table_rows(SETS["blind"])[300]:
        assert list(map(str, problem(int(row["seed"])))) == list(row.values())


def test_the_blind_record_is_complete_and_is_of_todays_searches():
    record, problems = recorded_attempts("seconds", "blind"), tactics.problems("blind")
    assert [len(attempts) for attempts in record.values()] == [600] * 6
    for name in "focused", "control":
        for number in 0, 300:  # given the nodes that its second allowed, it does the same again
            recorded = record[name][number]
            assert attempt(name, problems[number], max_nodes=recorded.nodes) == recorded


@pytest.mark.parametrize(("source", "size"), [("test", 300), ("people", 141)])
def test_the_record_is_complete(source, size):
    for limit, names in ("seconds", TIMED), ("nodes", COUNTED):
        found = recorded_attempts(limit, source)
        assert {name: len(each) for name, each in found.items()} == dict.fromkeys(names, size)
    assert max(each.nodes for attempts in found.values() for each in attempts) == contest.NODES


@pytest.mark.parametrize("name", COUNTED)
def test_a_sample_run_again_gives_the_recorded_attempts(name):
    recorded = recorded_attempts("nodes")[name]
    for number in random.Random(name).sample(range(300), 2):
        assert attempt(name, PROBLEMS[number], max_nodes=contest.NODES) == recorded[number]


def test_the_record_of_peoples_games_is_of_the_reference_positions(reference):
    problems = read_problems(reference / "shogi" / "tactics.tsv")[::20]
    again = [attempt("tuned", problem, max_nodes=contest.NODES) for problem in problems]
    assert again == recorded_attempts("nodes", "people")["tuned"][::20]


def test_tuned_is_the_best_in_tuning_and_the_defaults_are_the_best_on_all_the_problems():
    def solved(name, *sources):
        return sum(a.solved for s in sources for a in recorded_attempts("seconds", s)[name])

    best = max(recorded_attempts("seconds", "tuning"), key=lambda name: solved(name, "tuning"))
    assert CONTESTANTS[best].keywords == CONTESTANTS["tuned"].keywords
    totals = {name: solved(name, "tuning", "test", "people") for name in ("partial", "full")}
    totals["tuned"] = solved(best, "tuning") + solved("tuned", "test", "people")
    defaults = {r: signature(threat_search).parameters[r].default for r in ThreatRules._fields}
    assert CONTESTANTS[max(totals, key=totals.get)].keywords == defaults


def test_the_recorded_games_are_whole_and_paired():
    matches = tactics.recorded_matches()
    assert [len(result.records) for result in matches.values()] == [100] * 5
    (timed,) = tactics.recorded_matches("seconds").values()
    assert len(timed.records) == contest.TIMED_GAMES
    for result in *matches.values(), timed:
        starts = [record.start for record in result.records]
        assert starts[::2] == starts[1::2] and len(set(starts)) == len(starts) // 2
        for record in result.records:
            end = reduce(GAME.result, record.moves, record.start)
            assert len(record.moves) <= contest.MAX_PLIES
            assert record.reason or GAME.utility(end, record.winner) == 1


def test_a_recorded_game_played_again_is_the_same():
    pairing, result = next(iter(tactics.recorded_matches().items()))
    record = min(result.records[::2], key=lambda record: len(record.moves))
    players = (partial(CONTESTANTS[name], max_nodes=contest.MATCH_NODES) for name in pairing)
    assert play_game(GAME, *players, record.start).moves == record.moves


@pytest.mark.parametrize(("gained", "lost"), [(0, 0), (5, 0), (2, 7), (4, 4), (9, 3)])
def test_p_is_the_share_of_all_coin_tosses_that_are_as_lopsided(gained, lost):
    first = [True] * gained + [False] * lost + [True, False]
    second = [False] * gained + [True] * lost + [True, False]
    tosses = list(product((1, -1), repeat=gained + lost))
    as_lopsided = sum(abs(sum(each)) >= abs(gained - lost) for each in tosses)
    test = paired_test(first, second)
    assert (test.only_first, test.only_second) == (gained, lost)
    assert test.p == pytest.approx(as_lopsided / len(tosses))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: attempt("SPEAR", PROBLEMS[0], seconds=1), "Choose from 'plain'"),
        (lambda: attempt("plain", PROBLEMS[0].state, seconds=1), "not a Problem"),
        (lambda: attempt("plain", PROBLEMS[0]), "never end"),
        (lambda: tactics.problems("people"), "'test', 'tuning', 'blind'"),
        (lambda: recorded_attempts("depth"), "Nothing was recorded"),
        (lambda: tactics.recorded_matches("depth"), "'nodes' or 'seconds'"),
        (lambda: paired_test([True], []), "the same problems"),
        (lambda: paired_test(PROBLEMS, PROBLEMS), "Each result"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()
