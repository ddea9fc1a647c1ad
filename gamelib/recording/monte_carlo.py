"""Record Monte Carlo tree search, by copying its real tree after each playout."""

from dataclasses import dataclass
from math import log
from random import Random
from typing import Any, NamedTuple

from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.recording.search_call import SearchCall
from gamelib.search.monte_carlo.mcts import TreeSearch
from gamelib.search.monte_carlo.playouts import PlayoutPolicy
from gamelib.search.monte_carlo.sampling import MonteCarloResult
from gamelib.search.monte_carlo.solver import Bounds, is_proven
from gamelib.search.monte_carlo.uct import NO_PARENT, ROOT, Tree, ucb_score

MOST_ROUNDS = 200  # later playouts are made, but the tree is not copied after each


class Round(NamedTuple):
    """One pass through the four phases."""

    before: Tree
    after: Tree
    path: list[int]  # from the root to the node where the playout began
    playout: list[Move]
    bounds_before: Bounds | None  # only MCTS-Solver has bounds
    bounds_after: Bounds | None

    @property
    def expands(self) -> bool:
        """Did the tree gain a node?"""
        return len(self.after.parents) > len(self.before.parents)

    @property
    def uncounted(self) -> Tree:
        """The tree with any new node, before the playout is counted."""
        return self.after._replace(visits=[*self.before.visits, 0], totals=[*self.before.totals, 0])

    def gain(self, node: int) -> float:
        """What the playout added to the total of a node on the path."""
        return self.after.totals[node] - self.uncounted.totals[node]


@dataclass(frozen=True)
class Growth:
    game: Game
    root: State
    exploration: float
    rounds: list[Round]
    tree: Tree
    answer: MonteCarloResult
    bounds: Bounds | None

    def state(self, node: int) -> State:
        moves, state = [], self.root
        while self.tree.parents[node] != NO_PARENT:
            moves.append(self.tree.moves[node])
            node = self.tree.parents[node]
        for move in reversed(moves):
            state = self.game.result(state, move)
        return state

    def mover(self, node: int) -> int:
        """Who is to move there."""
        return self.game.to_move(self.state(node))

    def owner(self, node: int) -> int:
        """Whose results the node counts: those of the last player to have chosen a move."""
        while (node := self.tree.parents[node]) != NO_PARENT:
            if self.mover(node) != CHANCE:
                return self.mover(node)
        return 0


def record_growth(call: SearchCall) -> Growth:
    """Run a call of `mcts`, in plain Python."""
    game, state, given, rounds = call.game, call.state, call.arguments(), list[Round]()
    limits = given["playouts"], given["max_nodes"], given["seconds"]
    options = {
        name: given[name] for name in ("seed", "exploration", "policy", "max_plies", "solve")
    }
    search = TreeSearch(game, state, limits, **options, compiled=False)
    tree, bounds = search.tree, search.bounds

    def grow(game: Game, root: State, playouts: int, *settings: Any) -> None:
        search.kernel(game, root, playouts, *search.arguments, *settings)

    def grow_and_copy(
        game: Game, root: State, playouts: int, policy: PlayoutPolicy, *settings: Any
    ) -> None:
        def noted(game: Game, state: State, generator: Random) -> Move:
            moves.append(policy(game, state, generator))
            return moves[-1]

        grow(game, root, 0, policy, *settings)
        before, known = _copied(tree), _copied_bounds(bounds)
        while len(rounds) < min(playouts, MOST_ROUNDS) and not (bounds and is_proven(bounds, ROOT)):
            moves: list[Move] = []
            grow(game, root, 1, noted, *settings)
            pairs = enumerate(zip(tree.visits, [*before.visits, 0], strict=False))
            path = [node for node, (new, old) in pairs if new > old]
            del moves[: sum(map(search.is_roll, path))]  # the policy also rolled on the way down
            rounds.append(Round(before, _copied(tree), path, moves, known, _copied_bounds(bounds)))
            before, known = rounds[-1].after, rounds[-1].bounds_after
        grow(game, root, playouts - len(rounds), policy, *settings)

    search.run(grow_and_copy)
    return Growth(game, state, search.exploration, rounds, tree, search.conclusion(), bounds)


def _copied(tree: Tree) -> Tree:
    lists: Any = tree._replace(children=[[*each] for each in tree.children])
    return Tree(*([*each] for each in lists))


def _copied_bounds(bounds: Bounds | None) -> Bounds | None:
    return bounds._replace(lower=[*bounds.lower], upper=[*bounds.upper]) if bounds else None


def proven_value(bounds: Bounds | None, node: int) -> float | None:
    """The node's exact value, for the player who moved into it, if that is known."""
    is_known = bounds and node < len(bounds.lower) and is_proven(bounds, node)
    return (bounds.lower[node] or 0) if bounds and is_known else None


def ucb_terms(tree: Tree, child: int, exploration: float) -> tuple[float, float]:
    """The two terms of the UCB score: the mean is it with no bonus, and the bonus with no mean."""
    visits, above = tree.visits[child], log(tree.visits[tree.parents[child]])
    return ucb_score(tree.totals[child], visits, above, 0), ucb_score(0, visits, above, exploration)
