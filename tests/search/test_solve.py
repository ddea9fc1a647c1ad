"""`solve` against plain recursion, retrograde analysis, and other people's answers."""

import _thread
import random
import subprocess
import sys
import threading
from functools import cache
from math import inf

import pytest
from graphs import random_graph, retrograde
from helpers import Nim, random_states, table_rows
from lots import Lottery, plies_to_win

import gamelib as g
from gamelib.core.referee import Referee
from gamelib.search.solving import flat_table
from scripts import solve_positions

GAME = g.ConnectFour()
SMALL_TABLES = 1, 2, 7, 1000


def win_in(mine, yours):
    return mine if mine < inf else -yours if yours < inf else None


def check(game, state, found, plies):
    """`plies(state, player)` is how soon that player wins, or infinity."""
    me = game.to_move(state)
    mine, yours = plies(state, me), plies(state, 1 - me)
    assert found.solved and found.win_in == win_in(mine, yours)
    child = game.result(state, found.move)
    assert (plies(child, me) + 1, plies(child, 1 - me) + 1) == (mine, yours)


@pytest.mark.parametrize("max_stored", SMALL_TABLES)
def test_trees_with_transpositions_and_extra_turns(max_stored):
    for seed in range(300):
        game = Lottery(seed)
        found = g.solve(game, 0, max_stored=max_stored)
        check(game, 0, found, lambda state, player, game=game: plies_to_win(game, state, player))
        value = g.minimax(game, 0).value
        assert (found.value > 0, found.value < 0) == (value > 0, value < 0)


def test_a_game_with_circles_is_never_solved_wrongly():
    decided = 0
    for seed in range(150):
        game = random_graph(seed)
        won = [retrograde(game, player) for player in (0, 1)]
        found = g.solve(game, game.initial, max_stored=1000, max_nodes=30_000)
        if game.initial in won[0] or game.initial in won[1]:
            check(game, game.initial, found, lambda s, player, won=won: won[player].get(s, inf))
            decided += 1
        else:
            assert (found.value, found.win_in) == (0, None)
    assert decided > 50


def test_an_endless_game_ends_unsolved():
    game = g.TreeGame({"A": ["B", -1], "B": ["A", 1]})
    found = g.solve(game, game.initial)
    assert (found.solved, found.value, found.move) == (False, 0, 0)


def test_it_reports_as_iterative_deepening_does(tictactoe_states):
    game = g.TicTacToe()
    for state in random.Random(0).sample(tictactoe_states, 400):
        ours, theirs = g.solve(game, state, max_stored=101), g.iterative_deepening(game, state)
        assert (ours.value, ours.win_in, ours.solved) == (theirs.value, theirs.win_in, True)
        assert (ours.move is None) == game.is_terminal(state)


def truth_of(game):
    @cache
    def plies(state, player):
        if game.is_terminal(state):
            return 0 if game.utility(state, player) > 0 else inf
        below = [plies(game.result(state, move), player) for move in game.actions(state)]
        return 1 + (min if game.to_move(state) == player else max)(below)

    return plies


def score(plies):
    return 0 if not plies else 100 - plies if plies > 0 else -100 - plies


@pytest.mark.parametrize("width", range(1, 8))
def test_connect_fours_hints_are_true_on_every_board(width):
    for height in range(1, 7):
        game, seen = g.ConnectFour(width, height), {}
        plies = truth_of(game)
        for seed in range(8):
            for state in careful_game(game, seed)[max(0, width * height - 10) :]:
                me = game.to_move(state)
                truth = win_in(plies(state, me), plies(state, 1 - me))
                worst, best = game.win_in_bounds(state)
                assert score(worst) <= score(truth) <= score(best), game.format(state)
                assert seen.setdefault(game.table_key(state), truth) == truth
                check(game, state, g.solve(game, state, max_stored=101), plies)
        assert seen


def careful_game(game, seed):
    """Unfinished positions, by random moves that win only when they must."""
    generator, state, states = random.Random(seed), game.initial, []
    while not game.is_terminal(state):
        states.append(state)
        children = [game.result(state, move) for move in game.actions(state)]
        state = generator.choice([c for c in children if not game.is_terminal(c)] or children)
    return states


def test_following_up_is_true_of_quiet_positions():
    """iterative_deepening, which knows nothing of the hints, gives these same values."""
    bounded = [(GAME.win_in_bounds(state)[1], value) for state, value in g.solved_positions()]
    assert all(value <= 0 for best, value in bounded if best == 0)
    assert all(value < 0 for best, value in bounded if best < 0)
    assert sum(best <= 0 for best, _ in bounded) > 30


def test_the_script_writes_the_shipped_positions(tmp_path, monkeypatch):
    shipped = solve_positions.FILE.read_bytes().splitlines(keepends=True)
    monkeypatch.setattr(solve_positions, "FILE", tmp_path / "solved.tsv")
    for count in 4, 10:  # the second run resumes
        monkeypatch.setattr(solve_positions, "POSITIONS", count)
        solve_positions.main()
    assert solve_positions.FILE.read_bytes() == b"".join(shipped[:11])


def test_only_mirror_images_share_a_key():
    owners = {}
    for seed in range(300):
        for state in random_states(GAME, seed):
            rows = tuple(GAME.rows(state))
            mirrored = tuple(row[::-1] for row in rows)
            assert owners.setdefault(GAME.table_key(state), rows) in (rows, mirrored)
    assert GAME.table_key(GAME.parse("4123")) == GAME.table_key(GAME.parse("4765"))


def pons(reference, name):
    for line in (reference / "connect4" / f"Test_{name}").read_text().splitlines():
        columns, points = line.split()
        stones = 22 - abs(int(points))  # the winner's, at the end
        plies = 2 * (stones - len(columns) // 2) - 1
        lost = 2 * (stones - (len(columns) + 1) // 2)
        yield GAME.parse(columns), plies if int(points) > 0 else -lost if int(points) else None


@pytest.mark.parametrize("name", ["L3_R1", "L2_R1", "L2_R2"])
def test_pons_compiled(reference, name):
    pytest.importorskip("numba")
    for state, plies in pons(reference, name):
        found = g.solve(GAME, state, max_stored=200_000, compiled=True)
        assert found.solved and found.win_in == plies


@pytest.mark.parametrize(
    "size",
    [(4, 4), (5, 4), (4, 5)]
    + [
        pytest.param(size, marks=pytest.mark.full)
        for size in [(6, 4), (7, 4), (5, 5), (6, 5), (7, 5), (4, 6), (5, 6), (6, 6)]
    ],
    ids=str,
)
def test_tromps_boards(reference, size):
    rows = table_rows(reference / "connect4" / "solved_boards.tsv")
    (row,) = (row for row in rows if (int(row["width"]), int(row["height"])) == size)
    game = g.ConnectFour(*size)
    found = g.solve(game, game.initial, compiled=game.width * game.height > 20)
    assert found.solved
    assert (found.win_in or 0) == int(row["value_first_player"]) * int(row["last_ply"])


def outcome(found):
    return found.move, found.value, found.solved, found.win_in, found.nodes


def test_compiled_is_equal_to_plain():
    pytest.importorskip("numba")
    for number, (state, _) in enumerate(g.solved_positions()[:60]):
        options = {"max_stored": SMALL_TABLES[number % 4], "max_nodes": (5000, 40, 0)[number % 3]}
        plain, fast = (g.solve(GAME, state, compiled=c, **options) for c in (False, True))
        assert outcome(plain) == outcome(fast)


class HintedNim(Nim):
    def table_key(self, state):
        return state[0]

    def safe_actions(self, state):
        return [take for take in self.actions(state) if not 0 < state[0] - take <= 3]

    def win_in_bounds(self, state):
        return (1, 1) if state[0] <= 3 else (-2, 3)


@pytest.mark.parametrize("game", [Nim(), HintedNim()], ids=["no hints", "hints"])
def test_a_students_game_compiled(game):
    pytest.importorskip("numba")
    for stones in range(1, 14):
        plain, fast = (g.solve(game, (stones, 0), max_stored=5, compiled=c) for c in (False, True))
        assert outcome(plain) == outcome(fast)
        check(game, (stones, 0), fast, truth_of(game))


def test_a_bad_move_may_be_worse_than_the_bounds_of_its_position():
    assert g.move_values(g.solve, HintedNim(), (2, 0)) == {1: 2 - g.WIN, 2: g.WIN - 1}


def test_a_trace_does_not_pass_off_its_bounds_as_values():
    traced = g.trace(g.solve, Nim(), (6, 0))
    assert traced.answer.win_in == 3
    assert "only a bound" in repr(traced) and "alpha" not in repr(traced)
    assert {value for node, value in traced.to_networkx().nodes(data="value") if node} == {None}


def test_hints_save_nodes():
    plain, hinted = (g.solve(game, (41, 0)) for game in (Nim(), HintedNim()))
    assert plain.win_in == hinted.win_in == 21 and hinted.nodes < plain.nodes


def test_bounds_that_are_too_far_off_for_a_score_do_no_harm():
    class Vague(Nim):
        def win_in_bounds(self, state):
            return (10**6, 1) if state[0] % 4 else (-1, -(10**6))

    assert [g.solve(Vague(), (stones, 0)).win_in for stones in (8, 9)] == [-4, 5]


def test_a_subclass_with_other_rules_does_not_inherit_the_hints():
    class FourLoses(g.ConnectFour):
        def utility(self, state, player):
            return -super().utility(state, player)

    game = FourLoses()
    for state, _ in g.solved_positions()[:40]:
        if (state.mine | state.yours).bit_count() == 30:
            check(game, state, g.solve(game, state, max_stored=10_000), truth_of(game))


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("table_key", "a", "table_key must return an int"),
        ("table_key", -1, "from 0 to 2"),
        ("table_key", 2**52, "from 0 to 2"),
        ("safe_actions", [9], "illegal"),
        ("safe_actions", None, "must return a list"),
        ("win_in_bounds", 3, "a tuple of two"),
        ("win_in_bounds", (-inf, inf), "not infinity"),
        ("win_in_bounds", (1, 3), "better than its best"),
        ("win_in_bounds", (-1000, 1000), "are not scores"),
        ("win_in_bounds", (-g.WIN, g.WIN), "are not scores"),
    ],
)
def test_a_broken_hint_is_named(name, answer, words):
    game = type("Broken", (Nim,), {name: lambda self, state: answer})()
    with pytest.raises(g.GameError, match=words):
        g.solve(game, (9, 0))


@pytest.mark.parametrize(
    ("game", "words"),
    [(g.Pig(), "expectiminimax"), (g.TreeGame([3, 5]), "alphabeta"), (g.Pig(3), "maxn")],
    ids=["dice", "scores", "three players"],
)
def test_a_game_that_it_cannot_take(game, words):
    with pytest.raises(g.GameError, match=words):
        g.solve(game, game.initial)


@pytest.mark.parametrize("max_stored", [0, 2.5, "big", 2**40])
def test_a_bad_size(max_stored):
    with pytest.raises(ValueError, match="max_stored"):
        g.solve(GAME, GAME.initial, max_stored=max_stored)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on memory")
def test_a_table_that_does_not_fit():
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30));"
        "from gamelib import *; solve(ConnectFour(), ConnectFour.initial, max_stored=2**28)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "needs 2,048 MB, which this computer cannot spare" in ran.stderr


def test_a_budget_leaves_a_legal_move_and_claims_no_more_than_is_known():
    for state, value in g.solved_positions()[:30]:
        for max_nodes in 0, 1, 30, 300:
            found = g.solve(GAME, state, max_nodes=max_nodes, max_stored=1000)
            assert found.nodes <= max_nodes and found.move in GAME.actions(state)
            assert found.value == 0 or found.value * value > 0
            assert found.solved or found.win_in is None
    assert not g.solve(GAME, GAME.initial, seconds=0.01).solved


def test_its_nodes_count_against_an_outer_budget():
    referee, state = Referee(GAME), g.solved_positions()[1].state
    assert g.solve(referee, state).nodes == referee.nodes == g.solve(GAME, state).nodes


def test_each_move_can_be_valued():
    state = g.solved_positions()[0].state
    assert g.move_values(g.solve, GAME, state) == g.move_values(g.iterative_deepening, GAME, state)


def test_compiled_hears_a_clock_and_an_interrupt():
    pytest.importorskip("numba")
    assert not g.solve(GAME, GAME.initial, seconds=0.05, compiled=True).solved
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        g.solve(GAME, GAME.initial, compiled=True)


def test_an_entry_holds_the_largest_key_and_any_score():
    table, key = [0] * 3, flat_table.KEYS - 1
    for points in range(-490, 491):
        flat_table.store(table, key, 9, points, points % 2 == 0)
        assert table[key % 3] < 2**63
        assert flat_table.look_up(table, key, 9)[points % 2 == 0] == points
        assert flat_table.look_up(table, key - 3, 9) == (-flat_table.FAR, flat_table.FAR)
