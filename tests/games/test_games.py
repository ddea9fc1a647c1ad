"""Every game keeps the protocol's promises, and agrees with other people's rules."""

import random

import pytest
from helpers import TEXTBOOK, Nim, random_states

import gamelib
from gamelib import ConnectFour, Reordered, TicTacToe, TreeGame, game_graph, perft, random_tree

EXPORTED = [getattr(gamelib, name) for name in gamelib.__all__ if name != "Game"]
NEEDING_ARGUMENTS = gamelib.Tsume, TreeGame, Reordered, gamelib.TurnTree
GAMES = [
    *(
        each()
        for each in EXPORTED
        if isinstance(each, type) and hasattr(each, "actions") and each not in NEEDING_ARGUMENTS
    ),
    ConnectFour(4, 4),
    ConnectFour(5, 3),
    ConnectFour(1, 1),
    gamelib.Tsume(1),
    gamelib.Kalah(1, 1),
    gamelib.Kalah(3, 9),
    TreeGame(TEXTBOOK),
    TreeGame({"root": ["A", "B"], "A": [3, "S"], "B": ["S"], "S": [4, 9]}),
    random_tree(3, 5, seed=1),
    Reordered(TicTacToe(), lambda state, move: move),
    Nim(),
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
def test_conformance(game):
    large = isinstance(game, gamelib.Pentago | gamelib.LinesOfAction | gamelib.Shogi)
    for seed in range(4 if large else 30):
        states = random_states(game, seed)
        for ply, state in enumerate(states):
            moves, before = list(game.actions(state)), hash(state)
            assert game.to_move(state) == ply % 2 or not getattr(game, "alternates", True)
            assert bool(moves) != game.is_terminal(state)
            assert moves == list(game.actions(state)) and len(set(moves)) == len(moves)
            assert all(game.result(state, move) == game.result(state, move) for move in moves)
            assert hash(state) == before
            if moves and hasattr(game, "ordered_actions"):
                ordered = game.ordered_actions(state)
                assert len(set(ordered) & set(moves)) == len(ordered) > 0
                assert len(ordered) == len(moves) or isinstance(game, gamelib.Pentago)
            if hasattr(game, "parse"):
                assert game.parse(game.format(state)) == state
                assert [game.parse_move(state, game.format_move(state, m)) for m in moves] == moves
        assert game.utility(states[-1], 0) == -game.utility(states[-1], 1)
        assert isinstance(game, TreeGame) or game.utility(states[-1], 0) in (1, 0, -1)


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (TicTacToe(), "tic_tac_toe"),
        (ConnectFour(), "connect_four"),
        (ConnectFour(5, 4), "connect_four(columns=5,rows=4)"),
        (ConnectFour(4, 6), "connect_four(columns=4,rows=6)"),
    ],
)
def test_random_games_agree_with_openspiel(game, name):
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this platform")
    rules, generator = pyspiel.load_game(name), random.Random(0)
    for _ in range(500):
        ours, theirs = game.initial, rules.new_initial_state()
        while not theirs.is_terminal():
            assert not game.is_terminal(ours)
            assert game.to_move(ours) == theirs.current_player()
            assert game.actions(ours) == theirs.legal_actions()
            move = generator.choice(theirs.legal_actions())
            ours = game.result(ours, move)
            theirs.apply_action(move)
            assert game.rows(ours) == str(theirs).upper().split()
        assert game.is_terminal(ours)
        assert [game.utility(ours, 0), game.utility(ours, 1)] == theirs.returns()


def test_tictactoe_counts(tictactoe_states):
    game = TicTacToe()
    assert len({min(game.symmetries(state)) for state in tictactoe_states}) == 765
    assert [perft(game, game.initial, depth) for depth in (0, 1, 5, 6, 9, 10)] == [
        1, 9, 15120, 54720, 127872, 0,
    ]  # fmt: skip


def test_connect_four_positions_per_ply_are_tromps():
    """John Tromp's counts from ply 1 on, which are sequence A212693 in the OEIS."""
    game, level = ConnectFour(), {ConnectFour.initial}
    for count in 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275:
        states = (state for state in level if not game.is_terminal(state))
        level = {game.result(state, move) for state in states for move in game.actions(state)}
        assert len(level) == count


def test_a_graph_has_each_state_once():
    graph = game_graph(TicTacToe(), depth=3)
    assert len(graph) == 1 + 9 + 72 + 252
    assert graph.number_of_edges() == 9 + 72 + 504


def lines_of_four(game, state):
    rows = game.rows(state)
    for row in range(game.height):
        for column in range(game.width):
            for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
                cells = [(row + n * down, column + n * right) for n in range(4)]
                if all(r < game.height and 0 <= c < game.width for r, c in cells):
                    yield "".join(rows[r][c] for r, c in cells), cells


@pytest.mark.parametrize("game", [ConnectFour(), ConnectFour(5, 4)], ids=repr)
def test_bitboard_features_match_plain_counting(game):
    for state in (state for seed in range(25) for state in random_states(game, seed)[:-1]):
        lines = list(lines_of_four(game, state))
        twos = threes = parity = middle = 0
        for sign, mark in (1, "XO"[state.player]), (-1, "OX"[state.player]):
            twos += sign * sum(sorted(line) == [".", ".", mark, mark] for line, _ in lines)
            gaps = [
                cells[line.index(".")] for line, cells in lines if sorted(line) == [".", *mark * 3]
            ]
            threes += sign * len(gaps)
            parity += sign * sum((game.height - row) % 2 == (mark == "X") for row, _ in set(gaps))
            middle += sign * sum(row[game.width // 2] == mark for row in game.rows(state))
        assert gamelib.open_twos(game, state) == twos
        assert gamelib.open_threes(game, state) == threes
        assert gamelib.parity_threats(game, state) == parity
        assert gamelib.middle_stones(game, state) == middle
