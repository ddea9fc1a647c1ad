"""UCT for games with extra turns, chance or more players.

uct.py changes a result's sign at each step up the tree. Here `movers` says who made the move into
each node, and the node counts that player's utility. At a chance node, the policy rolls the dice.
"""

from random import Random

from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.search.monte_carlo.playouts import PlayoutPolicy
from gamelib.search.monte_carlo.uct import NO_PARENT, ROOT, Tree, add_node, best_child
from gamelib.search.monte_carlo.uct import expand as add_untried


def grow_any(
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
    for _ in range(playouts):
        node, state = select(game, tree, movers, root, exploration, policy, generator)
        node, state = expand(game, tree, movers, node, state, generator)
        end = play_out(game, state, policy, generator, max_plies)
        back_up(game, tree, movers, node, end)


def select(
    game: Game,
    tree: Tree,
    movers: list[int],
    state: State,
    exploration: float,
    policy: PlayoutPolicy,
    generator: Random,
) -> tuple[int, State]:
    """Walk down, as far as an untried move, an outcome that is new, or a finished game."""
    node = ROOT
    while not (game.is_terminal(state) or is_new(tree, node)):
        if game.to_move(state) == CHANCE:  # nobody chooses here, so no score plays a part
            node = child_after(tree, movers, node, policy(game, state, generator))
        elif tree.all_tried[node]:
            node = best_child(tree, node, exploration)
        else:
            break
        state = game.result(state, tree.moves[node])
    return node, state


def is_new(tree: Tree, node: int) -> bool:
    return node != ROOT and tree.visits[node] == 0


def child_after(tree: Tree, movers: list[int], node: int, outcome: Move) -> int:
    """An outcome gets its node when it first comes up."""
    for child in tree.children[node]:
        if tree.moves[child] == outcome:
            return child
    movers.append(CHANCE)
    return add_node(tree, node, outcome)


def expand(
    game: Game, tree: Tree, movers: list[int], node: int, state: State, generator: Random
) -> tuple[int, State]:
    if game.is_terminal(state) or is_new(tree, node):
        return node, state
    movers.append(game.to_move(state))
    return add_untried(game, tree, node, state, generator)


def play_out(
    game: Game, state: State, policy: PlayoutPolicy, generator: Random, max_plies: int
) -> State:
    """The state in which the playout ends."""
    plies = 0
    while plies < max_plies and not game.is_terminal(state):
        state = game.result(state, policy(game, state, generator))
        plies += 1
    return state


def back_up(game: Game, tree: Tree, movers: list[int], node: int, end: State) -> None:
    is_over = game.is_terminal(end)  # if not, the playout met its cap, and is worth 0 to everyone
    while node != NO_PARENT:
        tree.visits[node] += 1
        if is_over:
            tree.totals[node] += game.utility(end, owner(tree, movers, node))
        node = tree.parents[node]


def owner(tree: Tree, movers: list[int], node: int) -> int:
    """Whose results the node counts: those of the last player to have chosen a move."""
    while movers[node] == CHANCE:
        node = tree.parents[node]
    return movers[node]
