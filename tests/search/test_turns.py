"""Extra turns, chance and more players: every search against plain recursion."""

import random
from fractions import Fraction
from functools import partial

import pytest
from helpers import Nim
from lots import Lottery, Streak, plain_values, plies_to_win

import gamelib as g
from gamelib import CHANCE, GameError, Kalah, Pig, TurnTree

SEEDS = range(150)
PROVERS = g.pn_search, g.pn2_search, g.pn_star, g.dfpn


def after(game, line):
    state = game.initial
    for move in line:
        assert move in game.actions(state) and game.to_move(state) != CHANCE
        state = game.result(state, move)
    return state


@pytest.mark.parametrize("scores", [False, True])
def test_extra_turns_to_the_end(scores):
    solver = partial(g.mcts, solve=True, playouts=100_000)
    for seed in SEEDS:
        game = Lottery(seed, scores=scores)
        me = game.to_move(0)
        truth = plain_values(game, 0)[me]
        for search in (
            g.minimax,
            g.alphabeta,
            g.expectiminimax,
            g.maxn,
            g.iterative_deepening,
            solver,
        ):
            found = search(game, 0)
            value = found.value
            if search is g.iterative_deepening and not scores:
                value = round(value / g.WIN)
            assert found.solved and value == truth, (seed, search)
            assert plain_values(game, game.result(0, found.move))[me] == truth
            end = after(game, found.line)
            assert search in (solver, g.iterative_deepening) or game.utility(end, me) == truth
            if found.win_in:
                assert abs(found.win_in) == plies_to_win(game, 0, me if truth > 0 else 1 - me)
        assert g.alphabeta(game, 0).line == g.minimax(game, 0).line


@pytest.mark.parametrize("depth", [0, 1, 2, 3, 4])
def test_extra_turns_to_a_depth(depth):
    for seed in SEEDS:
        game, scored = Lottery(seed), Lottery(seed, scores=True)
        me = game.to_move(0)
        for search in g.minimax, g.alphabeta:
            assert search(game, 0, depth).value == plain_values(game, 0, depth, g.WIN)[me]
        found = g.iterative_deepening(scored, 0, depth=depth)
        assert found.value == plain_values(scored, 0, depth)[scored.to_move(0)]


def test_no_pass_is_counted():
    game = Lottery(3)
    assert g.minimax(game, 0).nodes == sum(g.perft(game, 0, depth) for depth in range(1, 30))


@pytest.mark.parametrize("prover", PROVERS)
def test_provers_with_extra_turns(prover):
    outcomes = set()
    for seed in SEEDS:
        game = Lottery(seed)
        me, table = game.to_move(0), g.ProofTable(game)
        found = prover(game, 0, proven=table)
        outcomes.add(found.outcome)
        assert (found.outcome == "proven") == (plain_values(game, 0)[me] == 1)
        if found.outcome == "proven":
            assert game.utility(after(game, found.line), me) == 1
            assert g.check_strategy(game, 0, table.strategy(0))
    assert outcomes == {"proven", "disproven"}


@pytest.mark.parametrize("depth", [None, 0, 1, 2, 3])
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_chance_and_more_players(players, depth):
    for seed in range(80):
        game = Lottery(seed, players, dice=seed % 4 > 0, scores=True)
        truth, me = plain_values(game, 0, 99 if depth is None else depth), max(game.to_move(0), 0)
        found = g.maxn(game, 0, depth)
        assert found.values == pytest.approx(truth) and found.value == found.values[me]
        assert (found.move is None) == (depth == 0 or game.to_move(0) == CHANCE)
        after(game, found.line)
        if players == 2:
            other = g.expectiminimax(game, 0, depth)
            assert other.value == pytest.approx(truth[me]) and other.nodes == found.nodes
            assert (other.line, other.solved) == (found.line, found.solved)


@pytest.mark.parametrize(("players", "dice"), [(2, False), (2, True), (3, False), (3, True)])
def test_mcts_nears_the_truth(players, dice):
    misses = []
    for seed in range(20):
        game = Lottery(seed, players, dice, scores=True, size=14)
        me, found = max(game.to_move(0), 0), g.mcts(game, 0, playouts=2000, exploration=6)
        after(game, found.line)
        assert found.playouts == 2000 and (found.move is None) == (game.to_move(0) == CHANCE)
        misses.append(abs(found.value - plain_values(game, 0)[me]))
    # With three players, a tie may go either way, and so a game has no one true value.
    assert sorted(misses)[-1 if players == 2 else -3] < 0.7, misses


def test_mcts_rolls_by_the_probabilities_and_not_by_the_policy():
    game = TurnTree({0: [{CHANCE: [(0.9, -1), (0.1, 1)]}, {CHANCE: [(0.3, -1), (0.7, 1)]}]})
    found = g.mcts(game, game.initial, playouts=4000, policy=lambda *_: 0, exploration=50)
    assert list(found.means.values()) == pytest.approx([-0.8, 0.4], abs=0.06)


def test_the_general_mcts_is_uct_where_both_apply():
    declared = type("Declared", (Nim,), {"players": 2, "initial": (13, 0)})()
    assert g.mcts(declared, (13, 0), seed=4) == g.mcts(Nim(), (13, 0), seed=4)


def test_an_informed_playout_takes_its_own_win_for_no_threat():
    game = TurnTree({0: [{0: [1]}, {1: [-1]}]})
    assert {g.informed_move(game, game.initial, random.Random(seed)) for seed in range(9)} == {0}


@pytest.mark.parametrize(
    "search", [g.iterative_deepening, g.mcts, partial(g.mcts, solve=True), g.dfpn, g.pn_search]
)
def test_extra_turns_compile(search):
    pytest.importorskip("numba")
    assert search(Streak(), (11, 0), compiled=True) == search(Streak(), (11, 0))


TWO_PLAYER_SEARCHES = [
    *(g.minimax, g.alphabeta, g.iterative_deepening, g.expectimax, g.maximax, *PROVERS),
    *(partial(g.mcts, solve=True), g.HybridPlayer(max_nodes=99)),
]
ALTERNATING_SEARCHES = [
    *(g.penalised_minimax, g.flat_monte_carlo, g.threat_search),
    *(
        partial(g.iterative_deepening, quiescence=True),
        partial(g.iterative_deepening, futility=True),
    ),
]


@pytest.mark.parametrize("search", [*TWO_PLAYER_SEARCHES, *ALTERNATING_SEARCHES])
def test_a_search_that_cannot_take_a_game_names_one_that_can(search):
    with pytest.raises(GameError, match="Use expectiminimax or mcts"):
        search(Pig(), Pig().initial)
    with pytest.raises(GameError, match="has 3. Use maxn or mcts"):
        search(Pig(3), Pig(3).initial)
    if search in ALTERNATING_SEARCHES:
        with pytest.raises(GameError, match="extra turns. Use alphabeta"):
            search(Kalah(), Kalah().initial)


@pytest.mark.parametrize("search", [g.expectiminimax, g.maxn])
def test_an_endless_game_needs_a_depth(search):
    with pytest.raises(GameError, match="may go on for ever.*Give the search a depth"):
        search(Pig(), Pig().initial)


class Coin:
    """Player 0 tosses a coin, and the game is over."""

    initial = "start"

    def __init__(self, chances):
        self.chances = lambda state: chances

    def to_move(self, state):
        return {"start": 0, "tossed": CHANCE}.get(state, 1)

    def actions(self, state):
        return {"start": ["tossed"], "tossed": ["heads", "tails"]}.get(state, [])

    def result(self, state, move):
        return move

    def is_terminal(self, state):
        return state in ("heads", "tails")

    def utility(self, state, player):
        return 1 if (state == "heads") == (player == 0) else -1


USES = [
    g.expectiminimax,
    g.maxn,
    g.mcts,
    g.show_tree,
    partial(g.trace, g.expectiminimax),
    lambda game, state: g.play_game(game, g.random_player, g.random_player),
    lambda game, state: g.exact_odds(game, g.random_player, g.random_player),
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ({"heads": 0.5, "tails": 0.4}, "add up to 0.9"),
        ({"heads": 1.5, "tails": -0.5}, "cannot be negative"),
        ({"heads": float("nan"), "tails": 1}, "must be a number"),
        ({"heads": "1/2", "tails": "1/2"}, "must be a number"),
        ({"heads": 0.5, "edge": 0.5}, "same outcomes"),
        ([("heads", 0.5), ("tails", 0.5)], "must return a dict"),
    ],
)
def test_bad_probabilities_get_an_error_that_names_the_state(use, chances, words):
    with pytest.raises(GameError, match=f"In 'tossed'.*{words}"):
        use(Coin(chances), "start")


def test_fractions_stay_exact_and_odds_follow_the_dice():
    game = Coin({"tails": Fraction(1, 3), "heads": Fraction(2, 3)})
    assert g.expectiminimax(game, "start").value == Fraction(1, 3)
    odds = g.exact_odds(game, g.random_player, g.random_player)
    assert odds == pytest.approx((2 / 3, 0, 1 / 3))


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"result": lambda self, s, move: (s[0] - move, s[1])}, "alternates = False"),
        ({"result": lambda self, s, move: (s[0] - move, 2)}, "players = 3"),
        ({"result": lambda self, s, move: (s[0] - move, CHANCE)}, r"needs chances\(state\)"),
        ({"players": 0}, "from 1 to 100"),
        ({"players": 2, "utility": lambda *_: 1}, "Only maxn and mcts"),
    ],
)
def test_a_missing_declaration_is_named(members, words):
    game = type("Own", (Nim,), members)()
    for search in g.alphabeta, g.iterative_deepening, partial(g.mcts, solve=True):
        with pytest.raises(GameError, match=words):
            search(game, game.initial)
        with pytest.raises(GameError, match=words):
            g.timing({"": search}, game)


def test_two_players_who_declare_themselves_need_not_be_opposed():
    game = TurnTree({0: [{1: [(3, 3), (0, 2)]}, (1, 1)]})
    assert g.maxn(game, game.initial).values == (3, 3)
    assert g.mcts(game, game.initial).move == 0


def test_a_game_whose_players_are_names_is_searched_as_ever():
    game = type("Named", (Nim,), {"players": ("Ann", "Bob"), "chances": 3})()
    assert g.alphabeta(game, game.initial) == g.alphabeta(Nim(), game.initial)


def test_an_evaluation_must_fit_the_players_and_the_scale():
    with pytest.raises(ValueError, match="each of the 3 players"):
        g.maxn(Pig(3), Pig(3).initial, 1, lambda game, state: 0.5)
    with pytest.warns(UserWarning, match="prefer an unfinished game to a win"):
        g.expectiminimax(Pig(), Pig().initial, 1, lambda game, state: state.at_stake)


class Rerolled(Coin):
    """A coin that lands on its edge is tossed again."""

    def actions(self, state):
        return list(self.chances(state)) if state == "tossed" else super().actions(state)

    def result(self, state, move):
        return state if move == "edge" else move


def test_a_roll_that_is_made_again_is_sampled_and_a_depth_is_said_not_to_stop_it():
    game = Rerolled({"heads": 0.6, "tails": 0.2, "edge": 0.2})
    assert g.mcts(game, "start", playouts=2000).value == pytest.approx(0.5, abs=0.06)
    assert g.match(game, g.random_player, g.random_player, opening_plies=0).draws == 0
    for search in g.expectiminimax, g.maxn:
        with pytest.raises(ValueError, match="outcome that only rolls again"):
            search(game, "start", depth=1)


def test_a_game_with_dice_that_never_names_chance_is_told_to():
    game = Coin({"heads": 0.5, "tails": 0.5})
    game.to_move = lambda state: 0
    with pytest.raises(GameError, match="it must return CHANCE"):
        g.expectiminimax(game, "start")
