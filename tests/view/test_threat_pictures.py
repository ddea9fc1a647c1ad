"""The pictures of lessons 10 and 11 say what the game and the searches really do."""

import cmath
import re
from functools import partial
from math import inf, radians
from xml.etree import ElementTree

import pytest
from helpers import Nim
from selective_cases import ATTACKED, BAIT, GAME, MATE_IN_3, NONE, PROBLEMS, SEARCHES, Chaotic

from gamelib import (
    ThreatOrder,
    iterative_deepening,
    shogi_pieces,
    show_order,
    show_sieges,
    show_threats,
    step_through,
    threat_search,
    trace,
)
from gamelib.games.shogi.evaluation import sieges
from gamelib.recording.search_call import SearchCall
from gamelib.recording.selecting import record_selecting
from gamelib.recording.selective import record_selection
from scripts.lessons import definitions

CHECKING = "4k4/9/9/9/9/9/9/R8/4K4 b - 1"
SMALL = GAME.parse("9/9/9/2k1g4/4p4/9/4R1K2/9/9 b -")


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture.svg).iter() if each.text]


@pytest.mark.parametrize(
    "position", ["8k/9/9/4g4/4S4/9/9/9/8K w -", "8k/9/5b3/4S4/9/9/9/9/8K w -", ATTACKED]
)
def test_no_rank_tag_lies_on_an_arrow(position):
    picture = show_threats(GAME, GAME.parse(position)).svg
    arrows = re.findall(
        r'translate\((\S+) (\S+)\)"><g transform="rotate\((\S+)\)"><path d="M(\S+) 0H(\S+)"',
        picture,
    )
    tags = re.findall(r'<rect x="(\S+)" y="(\S+)" width="(\S+)" height="13"', picture)
    assert arrows and tags
    for x, y, turn, tail, head in (map(float, arrow) for arrow in arrows):
        for step in range(int(tail), int(head) + 7):
            point = complex(x, y) + cmath.rect(step, radians(turn))
            for left, top, width in (map(float, each) for each in tags):
                assert not (left < point.real < left + width and top < point.imag < top + 13)


def visits(visit, ply=0):
    """Each with the plies of depth that have been used up on the way to it."""
    yield visit, ply
    for child in visit.children:
        yield from visits(child, ply + (visit.extension != "check extension") + child.reduced)


@pytest.mark.parametrize("search", SEARCHES)
def test_the_recording_is_the_search_and_accounts_for_every_move(search):
    for game, state in (GAME, GAME.parse(ATTACKED)), (Chaotic(), Chaotic.initial):
        recording = record_selection(SearchCall(search, game, state, (), {"depth": 2}))
        assert recording.answer == search(game, state, depth=2)
        for visit, ply in visits(recording.root):
            tried = [child.move for child in visit.children]
            assert [game.result(visit.state, m) for m in tried] == [c.state for c in visit.children]
            if ply < recording.depth or visit.extension.startswith("extension"):
                dropped = [move for moves in visit.dropped.values() for move in moves]
                assert sorted(tried + dropped) == sorted(game.actions(visit.state))
            if tried:
                estimates = [] if visit.estimate is None else [visit.estimate]
                assert visit.value == max(estimates + [-child.value for child in visit.children])
        assert texts(trace(search, game, state, depth=2).picture(boards=True))


def test_a_focused_tree_shows_each_move_once_and_says_which_were_reduced():
    search = partial(threat_search, focus=True, prune_slow=False)
    call = SearchCall(search, GAME, GAME.parse(CHECKING), (), {"depth": 5})
    seen = [visit for visit, _ in visits(record_selection(call).root)]
    assert {visit.reduced for visit in seen} == {0, 1, 2}
    for visit in filter(lambda visit: visit.dropped, seen):
        dropped = [move for moves in visit.dropped.values() for move in moves]
        tried = [child.move for child in visit.children]
        assert sorted(tried + dropped) == sorted(GAME.actions(visit.state))
    tree = trace(search, GAME, call.state, depth=2)
    assert "check extension" in tree.extended and "reduced by 1" in texts(tree.picture())
    past_the_horizon, more_deeply = repr(tree).split("Nodes searched more deeply")
    assert "check extension" in more_deeply and "check extension" not in past_the_horizon


@pytest.mark.parametrize(
    ("search", "position", "depth", "rule"),
    [
        (partial(threat_search, **NONE | {"prune_idle": True}), BAIT, 2, "pruning 1"),
        (partial(threat_search, **NONE | {"prune_slow": True}), ATTACKED, 3, "pruning 2"),
        (partial(threat_search, **NONE | {"extend_root": True}), ATTACKED, 1, "extension 1"),
        (partial(threat_search, **NONE | {"extend_major": True}), CHECKING, 1, "extension 2"),
        (partial(threat_search, **NONE | {"static_search": True}), BAIT, 1, "static search"),
        (partial(iterative_deepening, quiescence=True), BAIT, 1, "quiescence"),
        (partial(iterative_deepening, futility=True), ATTACKED, 3, "futility"),
    ],
)
def test_the_tree_names_the_one_rule_that_is_on(search, position, depth, rule):
    tree = trace(search, GAME, GAME.parse(position), depth=depth)
    assert {*tree.pruned, *tree.extended} - {"cut-off"} == {rule} and rule in repr(tree)


@pytest.mark.parametrize("depth", [0, 1, 2, 3])
@pytest.mark.parametrize("name", ["ordinary", "quiescence", "futility"])
def test_the_recording_of_a_lessons_search_is_that_search(name, depth):
    search, select, state = definitions("10").search, getattr(definitions("10"), name), SMALL
    recording = record_selecting(SearchCall(search, GAME, state, (depth, select), {}))
    assert recording.answer == recording.root.value == search(GAME, state, depth, select)
    assert recording.nodes == len(list(visits(recording.root))) - 1
    for visit, ply in visits(recording.root):
        tried = [child.move for child in visit.children]
        assert [GAME.result(visit.state, m) for m in tried] == [c.state for c in visit.children]
        if visit.estimate is not None:
            dropped = [move for moves in visit.dropped.values() for move in moves]
            assert sorted(tried + dropped) == sorted(GAME.actions(visit.state))
            assert visit.value == max([visit.estimate] + [-c.value for c in visit.children])
        if name != "futility" and ply < 2:  # what futility gives depends on the window
            error = search(GAME, visit.state, depth - ply, select) - visit.value
            assert error * visit.bound >= 0 if visit.bound else error == 0


def test_a_lessons_tree_shows_the_estimate_and_the_part_of_the_board_that_is_in_use():
    lesson = definitions("10")
    tree = trace(lesson.search, GAME, SMALL, 1, select=lesson.captures_only)
    words = texts(tree.picture(["5g5e"], boards=True))
    assert {"10 moves", "600", "left out", "5d5e", "−1540", "in hand:"} <= set(words)
    assert set(words) & set("abcdefghi123456789") == set("defg34567") and "M7" not in words
    assert "M7" in texts(tree.picture(["5g5e"], threats=True))


@pytest.mark.parametrize(
    ("select", "words"),
    [
        (None, "select must be a function"),
        (lambda game, state, *_: game.actions(state), "an estimate and a list of moves"),
        (lambda game, state, depth, _: (-inf, game.actions(state) * depth), "more than 50 nodes"),
    ],
)
def test_a_bad_select_is_explained(select, words, monkeypatch):
    monkeypatch.setattr("gamelib.recording.selecting.MAX_NODES", 50)
    with pytest.raises(ValueError, match=words):
        trace(definitions("10").search, GAME, SMALL, 3, select)


def test_a_tree_can_be_narrowed_to_some_moves():
    tree = trace(iterative_deepening, GAME, GAME.parse(BAIT), depth=1, quiescence=True)
    words = texts(tree.picture(["5h5d"]))
    assert {"5h5d", "5c5d", "quiescence", "horizon", "no move"} <= set(
        words
    ) and "5h5e" not in words
    for moves, complaint in ("5h5d", "a list of moves"), (["9i9a"], "not among the root's moves"):
        with pytest.raises(ValueError, match=complaint):
            tree.picture(moves)


@pytest.mark.parametrize("limit", [{"depth": 0}, {"max_nodes": 0}, {"max_nodes": 5}])
def test_a_search_that_finishes_no_depth_can_still_be_drawn(limit):
    tree = trace(threat_search, GAME, PROBLEMS[0].state, **limit)
    assert tree.answer == threat_search(GAME, PROBLEMS[0].state, **limit) and tree.picture().svg


def test_a_trace_with_no_limit_stops_and_says_so(monkeypatch):
    monkeypatch.setattr("gamelib.recording.selective.MAX_NODES", 300)
    assert "its limit of 300 nodes" in repr(trace(threat_search, GAME).picture())


def test_the_selective_searches_can_be_stepped_through_too():
    assert "sentence" in step_through(threat_search, GAME, GAME.parse(BAIT), depth=1)._canvas.html


def test_every_threat_has_its_rank_on_the_board():
    for state in [problem.state for problem in PROBLEMS[:40]] + [
        GAME.parse(MATE_IN_3 + " moves 2e5b")
    ]:
        ranks = [
            word for word in texts(show_threats(GAME, state)) if word in GAME.threat_order.ranks
        ]
        assert ranks == [threat.rank for side in GAME.threats(state) for threat in side]
    caption = repr(show_threats(GAME, GAME.parse(ATTACKED)))
    assert (
        "Black threatens nothing. White threatens M4 on 5f, and has safety and control" in caption
    )
    assert "X threatens" in repr(show_threats(Chaotic()))


def test_two_pieces_that_attack_each_other_have_arrows_side_by_side():
    picture = show_threats(GAME, GAME.parse(ATTACKED + " moves 5f5e")).svg
    arrows = re.findall(r'translate\(([\d.]+)[ ,][\d.]+\)"><g transform="rotate\(-?90\)', picture)
    assert len(arrows) == 4 and len(set(arrows)) == 2  # each has a halo


def test_the_numbers_round_the_kings_add_up_to_the_evaluations():
    for problem in PROBLEMS[:40]:
        words = texts(show_sieges(GAME, problem.state))
        pairs = [map(int, word.split(":")) for word in words if re.fullmatch(r"\d+:\d+", word)]
        totals = [sum(column) for column in zip(*pairs, strict=True)]
        assert totals == [sum(siege[n] for siege in sieges(problem.state)) for n in (0, 1)]


def test_the_diagram_leaves_out_the_lines_that_others_imply():
    picture = show_order(ThreatOrder({"a": ["b", "c"], "b": ["c"], "d": []}), {"a": "top"})
    assert picture.svg.count("<polyline") == 2 and sorted(texts(picture)) == [*"abcd", "top"]


def test_the_chart_of_pieces():
    words = repr(shogi_pieces())
    assert "knight: two forward-left, two forward-right;" in words
    assert "lance: any distance forward;" in words
    assert words.count(": forward-left, forward, forward-right, left, right, back;") == 5


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: show_threats(Nim()), "Threat analysis needs"),
        (
            lambda: trace(definitions("10").search, Nim(), None, 1, lambda *_: (0, [])).picture(
                threats=True
            ),
            "Threat analysis needs",
        ),
        (lambda: show_sieges(Nim()), "for shogi"),
        (lambda: show_order(GAME), "Give a ThreatOrder"),
        (lambda: show_order(GAME.threat_order, {"M9": "queen"}), "no rank 'M9'"),
        (lambda: show_order(GAME.threat_order, ["M1"]), "must be a dict"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()
