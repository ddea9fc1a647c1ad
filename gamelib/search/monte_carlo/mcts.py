"""Monte Carlo tree search: grow a tree with UCT, and play the move that it visited most."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

from gamelib.core.arguments import check_number, check_switch
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.scores import only_wins_and_losses
from gamelib.core.turns import check_suits, declares_players, has_chance, two_take_turns
from gamelib.search.monte_carlo.any_turns import grow_any
from gamelib.search.monte_carlo.playouts import MAX_PLIES, PlayoutPolicy, random_move
from gamelib.search.monte_carlo.sampling import MonteCarloResult, Sampling, Tally
from gamelib.search.monte_carlo.solver import Bounds, add_bounds, grow_solving
from gamelib.search.monte_carlo.uct import NO_PARENT, ROOT, Tree, add_node, grow, most_visited
from gamelib.search.monte_carlo.verdict import verdict

EXPLORATION = 1.4


def mcts(
    game: Game,
    state: State,
    *,
    playouts: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    exploration: float = EXPLORATION,
    policy: PlayoutPolicy = random_move,
    max_plies: int = MAX_PLIES,
    solve: bool = False,
    compiled: bool = False,
) -> MonteCarloResult:
    """Search until the first limit is reached. With no limit at all, make 1,000 playouts.

    `policy(game, state, generator)` picks the moves of a playout. A playout that lasts for
    `max_plies` counts as a draw. With `solve`, this is MCTS-Solver: it also backs up proven values,
    and stops as soon as the root's is known.
    """
    limits = playouts, max_nodes, seconds
    search = TreeSearch(game, state, limits, seed, exploration, policy, max_plies, solve, compiled)
    search.run(search.kernel, *search.arguments)
    return search.conclusion()


class TreeSearch(Sampling):
    """One call of `mcts`: its tree, the kernel that suits its game, and what that kernel needs."""

    def __init__(
        self,
        game: Game,
        state: State,
        limits: tuple[int | None, int | None, float | None],
        seed: int,
        exploration: float,
        policy: PlayoutPolicy,
        max_plies: int,
        solve: bool,
        compiled: bool,
    ):
        super().__init__(game, state, limits, seed, policy, max_plies, compiled, bool(solve))
        empty = self.runner.empty
        self.tree = tree = Tree(*map(empty, (int, list[int], int, bool, int, float)))
        self.exploration = exploration = check_number("exploration", exploration)
        self.bounds: Bounds | None = None
        self._movers: Sequence[int] = ()  # kept only if chance may be one of them
        self.kernel: Callable[..., None]
        self.arguments: tuple[Any, ...]
        if check_switch("solve", solve):
            check_suits("mcts with solve=True", game, extra_turns=True)
            ceiling = 1.0 if only_wins_and_losses(game) else inf
            self.bounds = Bounds(empty(float), empty(float), ceiling, empty(bool))
            self.kernel, self.arguments = plant_and_solve, (tree, self.bounds, exploration)
        elif needs_movers(game):
            movers = empty(int)
            self._movers = movers if has_chance(game) else ()
            self.kernel, self.arguments = plant_and_grow_any, (tree, movers, exploration)
        else:
            self.kernel, self.arguments = plant_and_grow, (tree, exploration)

    def is_roll(self, node: int) -> bool:
        """Did chance make the move into this node?"""
        return bool(self._movers) and self._movers[node] == CHANCE

    def conclusion(self) -> MonteCarloResult:
        if self.bounds is not None:
            return self._solver_conclusion(self.bounds)
        tallies, line = self.runner.run(findings, self.tree)
        node = ROOT
        for ply in range(len(line)) if self._movers else ():
            node = most_visited(self.tree, node)
            if self.is_roll(node):  # nobody can count on a roll, so the line ends before it
                return self.result(tallies, tuple(line[:ply]))
        return self.result(tallies, tuple(line))

    def _solver_conclusion(self, bounds: Bounds) -> MonteCarloResult:
        tallies, line, values, solved, win_in = self.runner.run(verdict, self.tree, bounds)
        proven = {move: int(value) if value in (-1, 0, 1) else value for move, value in values}
        if line and not solved and proven.get(line[0]) == -bounds.ceiling:
            # Every move that it had time for loses, so any other is at least as good.
            line = [move for move in self.moves if move not in proven][:1]
        found = self.result(tallies, tuple(line))
        value = proven.get(found.move, found.value)
        solved = found.solved or solved
        return replace(found, value=value, solved=solved, win_in=win_in or None, proven=proven)


def needs_movers(game: Game) -> bool:
    """Might a change of sign at every ply be wrong?"""
    return declares_players(game) or not two_take_turns(game)


def plant_and_grow(
    game: Game,
    root: State,
    playouts: int,
    tree: Tree,
    exploration: float,
    policy: PlayoutPolicy,
    generator: Random,
    max_plies: int,
) -> None:
    if len(tree.parents) == 0:
        add_node(tree, NO_PARENT, 0)
    grow(game, root, playouts, tree, exploration, policy, generator, max_plies)


def plant_and_grow_any(
    game: Game,
    root: State,
    playouts: int,
    tree: Tree,
    movers: list[int],
    exploration: float,
    policy: PlayoutPolicy,
    generator: Random,
    max_plies: int,
) -> None:
    if len(tree.parents) == 0:
        add_node(tree, NO_PARENT, 0)
        movers.append(0)  # nobody moved into the root, and a roll there counts for player 0
    grow_any(game, root, playouts, tree, movers, exploration, policy, generator, max_plies)


def plant_and_solve(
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
    if len(tree.parents) == 0:
        add_node(tree, NO_PARENT, 0)
        add_bounds(bounds, -bounds.ceiling, bounds.ceiling, False)
    grow_solving(game, root, playouts, tree, bounds, exploration, policy, generator, max_plies)


def findings(game: Game, tree: Tree) -> tuple[list[Tally], list[Move]]:
    """The counts for the root's moves, and the most visited line."""
    line, node = [], ROOT
    while most_visited(tree, node) != node:
        node = most_visited(tree, node)
        line.append(tree.moves[node])
    return [(tree.moves[n], tree.visits[n], tree.totals[n]) for n in tree.children[ROOT]], line
