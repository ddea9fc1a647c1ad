"""MCTS-Solver: UCT that also backs up what is certain, and never searches a settled move again.

A finished game's value is exact, and minimax carries that up the tree. Each node keeps a lower and
an upper bound on its true value, so draws and scores are proven in the same way as wins.
"""

from collections.abc import Sequence
from math import inf, log
from random import Random
from typing import NamedTuple

from gamelib.core.game import Game, Move, State
from gamelib.core.scores import outcome
from gamelib.search.monte_carlo.playouts import PlayoutPolicy, play_out, wins
from gamelib.search.monte_carlo.uct import (
    NO_PARENT,
    ROOT,
    Tree,
    add_node,
    random_untried,
    ucb_score,
)


class Bounds(NamedTuple):
    """What is certain about each node of a Tree. Like a total, it is for the player who moved."""

    lower: list[float]
    upper: list[float]
    ceiling: float  # no utility is higher: 1, or infinity in a game of scores
    again: list[bool]  # is that player also the next to move? Only a game with extra turns has this


def grow_solving(
    game: Game,
    root: State,
    playouts: int,
    tree: Tree,
    bounds: Bounds,
    exploration: float,
    policy: PlayoutPolicy,
    generator: Random,
    max_plies: int,
) -> None:
    for _ in range(playouts):
        if is_proven(bounds, ROOT):
            break
        node, state = select(game, tree, bounds, root, exploration)
        node, state = expand(game, tree, bounds, node, state, generator)
        value = play_out(game, state, policy, generator, max_plies)
        back_up(tree, bounds, node, value)


def is_proven(bounds: Bounds, node: int) -> bool:
    return bounds.lower[node] == bounds.upper[node]


def in_hand(bounds: Bounds, node: int) -> float:
    """What the side to move at `node` is already sure of."""
    return bounds.lower[node] if bounds.again[node] else -bounds.upper[node]


def is_open(bounds: Bounds, node: int, child: int) -> bool:
    """Might `child` still do better than that? An unproven node always has such a move."""
    return bounds.upper[child] > in_hand(bounds, node)


def select(
    game: Game, tree: Tree, bounds: Bounds, state: State, exploration: float
) -> tuple[int, State]:
    """Walk down by UCB score, among the open children only, to a node with an untried move."""
    node = ROOT
    while tree.all_tried[node]:
        choice, best, log_of_visits = node, -inf, log(tree.visits[node])
        sure = in_hand(bounds, node)
        for child in tree.children[node]:
            if bounds.upper[child] > sure:  # it is open
                visits, total = tree.visits[child], tree.totals[child]
                score = ucb_score(total, visits, log_of_visits, exploration)
                if choice == node or score > best:
                    choice, best = child, score
        node, state = choice, game.result(state, tree.moves[choice])
    return node, state


def expand(
    game: Game, tree: Tree, bounds: Bounds, node: int, state: State, generator: Random
) -> tuple[int, State]:
    """Give `node` a child. A move that wins at once goes first, since it proves the node."""
    moves = game.actions(state)
    tried = [tree.moves[child] for child in tree.children[node]]
    winner = -1 if tried or bounds.ceiling == inf else index_of_win(game, state, moves)
    move = moves[winner] if winner >= 0 else random_untried(moves, tried, generator)
    mover, state = game.to_move(state), game.result(state, move)
    again = game.to_move(state) == mover
    if not game.is_terminal(state):
        add_bounds(bounds, -bounds.ceiling, bounds.ceiling, again)
    else:
        if bounds.ceiling == 1:
            outcome(game, state)  # makes sure that it is a win, a draw or a loss
        add_bounds(bounds, game.utility(state, mover), game.utility(state, mover), again)
    tree.all_tried[node] = len(tried) + 1 == len(moves)
    return add_node(tree, node, move), state


def index_of_win(game: Game, state: State, moves: Sequence[Move]) -> int:
    """Which of `moves` wins at once? It is -1 if none does."""
    for index, move in enumerate(moves):
        if wins(game, state, move):
            return index
    return -1


def add_bounds(bounds: Bounds, lower: float, upper: float, again: bool) -> None:
    bounds.again.append(again)
    bounds.lower.append(lower)
    bounds.upper.append(upper)


def back_up(tree: Tree, bounds: Bounds, node: int, value: float) -> None:
    """As in UCT, but a result that a node's bounds rule out counts as the nearer bound."""
    is_news = is_proven(bounds, node)  # only a finished game can change the bounds above it
    while node != NO_PARENT:
        if is_news and tree.children[node]:
            tighten(tree, bounds, node)
        value = value if bounds.again[node] else -value
        value = min(max(value, bounds.lower[node]), bounds.upper[node])
        tree.visits[node] += 1
        tree.totals[node] += value
        node = tree.parents[node]


def tighten(tree: Tree, bounds: Bounds, node: int) -> None:
    """Negamax, on each bound. A move that has not been tried might be worth anything."""
    at_least = -bounds.ceiling
    at_most = -bounds.ceiling if tree.all_tried[node] else bounds.ceiling
    for child in tree.children[node]:
        at_least, at_most = max(at_least, bounds.lower[child]), max(at_most, bounds.upper[child])
    if bounds.again[node]:
        bounds.lower[node], bounds.upper[node] = at_least, at_most
    else:
        bounds.lower[node], bounds.upper[node] = -at_most, -at_least
