"""A game that is nothing but its tree, in which each node says who moves."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from gamelib.core.declarations import built_in
from gamelib.core.errors import quote
from gamelib.core.game import CHANCE
from gamelib.core.turns import MOST_PLAYERS, check_probabilities
from gamelib.games.tree import MAX_DEPTH, MAX_LEAF, MAX_NODES, TreeState


class _Node(NamedTuple):
    mover: int
    children: tuple[int, ...] = ()
    probabilities: tuple[float, ...] = ()
    worth: Any = None  # of a leaf


@built_in
class TurnTree:
    """A node is `{player: [child, ...]}`, or `{CHANCE: [(probability, child), ...]}`.

        TurnTree({0: [3, {CHANCE: [(0.5, 8), (0.5, {1: [0, 4]})]}]})

    A leaf is player 0's utility, or a tuple with one for each player. A move is a child's index.
    """

    initial = TreeState(0, 0)
    alternates = False
    keeps_score = True

    def __init__(self, tree: Any):
        self.tree = tree
        self._nodes: list[_Node] = []
        self.initial = self._state(self._add(tree, 0, 0))
        sizes = {len(n.worth) if isinstance(n.worth, tuple) else 0 for n in self._leaves()}
        if len(sizes) > 1:
            raise ValueError("Every leaf must be a number, or every leaf a tuple of one length.")
        if size := sizes.pop():
            self.players = size
        if (last := max(node.mover for node in self._nodes)) >= (size or 2):
            raise ValueError(
                f"Player {last} has a move, so each leaf must be a tuple of at least {last + 1} "
                "utilities. The players are counted from 0."
            )
        if any(node.probabilities for node in self._nodes):  # else it suits alphabeta too
            self.chances = self._chances

    def _add(self, tree: Any, depth: int, before: int) -> int:
        """Returns the new node's index. `before` is the last player to have moved."""
        if depth > MAX_DEPTH or len(self._nodes) >= MAX_NODES:
            raise ValueError(f"The limits of a tree are {MAX_DEPTH} plies and {MAX_NODES:,} nodes.")
        numbers = tree if isinstance(tree, tuple) and 0 < len(tree) <= MOST_PLAYERS else [tree]
        if all(isinstance(each, Real) and abs(float(each)) <= MAX_LEAF for each in numbers):
            players = len(tree) if isinstance(tree, tuple) else 2
            self._nodes.append(_Node((before + 1) % players if depth else 0, worth=tree))
            return len(self._nodes) - 1
        mover, below = next(iter(tree.items())) if isinstance(tree, Mapping) and tree else (0, [])
        fits = isinstance(below, list) and below and len(tree) == 1
        if not (fits and mover in range(CHANCE, MOST_PLAYERS)):
            raise ValueError(
                f"{_quoted(tree)} cannot be a node. Write {{player: [child, ...]}}, or for a leaf, "
                "a number or a tuple of numbers within ±10**14."
            )
        chances: dict[int, float] = {}
        if mover == CHANCE:
            if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in below):
                raise ValueError(f"In {_quoted(tree)}, write each outcome as (probability, child).")
            chances = {index: probability for index, (probability, _) in enumerate(below)}
            check_probabilities(chances, range(len(below)), _quoted(tree, 80))
            below = [child for _, child in below]
        chooser = before if mover == CHANCE else mover
        children = tuple([self._add(child, depth + 1, chooser) for child in below])
        self._nodes.append(_Node(int(mover), children, tuple(chances.values())))
        return len(self._nodes) - 1

    def _state(self, node: int) -> TreeState:
        return TreeState(node, self._nodes[node].mover)

    def _leaves(self) -> list[_Node]:
        return [node for node in self._nodes if not node.children]

    def _chances(self, state: TreeState) -> dict[int, float]:
        return dict(enumerate(self._nodes[state.node].probabilities))

    def __repr__(self) -> str:
        return f"TurnTree({_quoted(self.tree, 200)})"

    def to_move(self, state: TreeState) -> int:
        return state.player

    def actions(self, state: TreeState) -> list[int]:
        return list(range(len(self._nodes[state.node].children)))

    def result(self, state: TreeState, move: int) -> TreeState:
        return self._state(self._nodes[state.node].children[move])

    def is_terminal(self, state: TreeState) -> bool:
        return not self._nodes[state.node].children

    def utility(self, state: TreeState, player: int) -> float:
        return _worth_to(player, self._nodes[state.node].worth)

    @property
    def leaves(self) -> list[float]:
        """Player 0's utility on every leaf."""
        return [_worth_to(0, node.worth) for node in self._leaves()]


def _quoted(tree: Any, limit: int = 40) -> str:
    """As it was written, with CHANCE by name."""
    return quote(tree, limit).replace(f"{{{CHANCE}:", "{CHANCE:")


def _worth_to(player: int, leaf: float | tuple[float, ...]) -> float:
    return leaf[player] if isinstance(leaf, tuple) else leaf if player == 0 else -leaf
