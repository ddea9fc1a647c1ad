"""Monte Carlo tree search: grow a tree with UCT, and play the move that it visited most."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from random import Random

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
from gamelib.search.runners import Runner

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
    search = Sampling(game, state, limits, seed, policy, max_plies, compiled, zero_sum=bool(solve))
    tree, exploration = empty_tree(search.runner), check_number("exploration", exploration)
    if check_switch("solve", solve):
        bounds = empty_bounds(search.runner, game)
        search.run(plant_and_solve, tree, bounds, exploration)
        return solver_conclusion(search, tree, bounds)
    if needs_movers(game):
        movers = search.runner.empty(int)
        search.run(plant_and_grow_any, tree, movers, exploration)
        return conclusion(search, tree, movers if has_chance(game) else ())
    search.run(plant_and_grow, tree, exploration)
    return conclusion(search, tree)


def needs_movers(game: Game) -> bool:
    """Might a change of sign at every ply be wrong?"""
    return declares_players(game) or not two_take_turns(game)


def conclusion(search: Sampling, tree: Tree, movers: Sequence[int] = ()) -> MonteCarloResult:
    tallies, line = search.runner.run(findings, tree)
    node = ROOT
    for ply in range(len(line)) if movers else ():
        node = most_visited(tree, node)
        if movers[node] == CHANCE:  # nobody can count on a roll, so the line ends before it
            return search.result(tallies, tuple(line[:ply]))
    return search.result(tallies, tuple(line))


def solver_conclusion(search: Sampling, tree: Tree, bounds: Bounds) -> MonteCarloResult:
    tallies, line, values, solved, win_in = search.runner.run(verdict, tree, bounds)
    proven = {move: int(value) if value in (-1, 0, 1) else value for move, value in values}
    if line and not solved and proven.get(line[0]) == -bounds.ceiling:
        # Every move that it had time for loses, so any other is at least as good.
        line = [move for move in search.moves if move not in proven][:1]
    found = search.result(tallies, tuple(line))
    value = proven.get(found.move, found.value)
    solved = found.solved or solved
    return replace(found, value=value, solved=solved, win_in=win_in or None, proven=proven)


def empty_bounds(runner: Runner, game: Game) -> Bounds:
    check_suits("mcts with solve=True", game, extra_turns=True)
    ceiling = 1.0 if only_wins_and_losses(game) else inf
    return Bounds(runner.empty(float), runner.empty(float), ceiling, runner.empty(bool))


def empty_tree(runner: Runner) -> Tree:
    return Tree(*map(runner.empty, (int, list[int], int, bool, int, float)))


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
