"""Read MCTS-Solver's answer out of its tree: the line to play, and how long a proven win takes."""

from math import inf

from gamelib.core.game import Game, Move
from gamelib.search.monte_carlo.sampling import Tally
from gamelib.search.monte_carlo.solver import Bounds, in_hand, is_open, is_proven
from gamelib.search.monte_carlo.uct import ROOT, Tree


def verdict(
    game: Game, tree: Tree, bounds: Bounds
) -> tuple[list[Tally], list[Move], list[tuple[Move, float]], bool, int]:
    """The root's counts, the line, the proven moves' values, `solved`, and `win_in` or else 0."""
    children, solved = tree.children[ROOT], is_proven(bounds, ROOT)
    tallies = [(tree.moves[n], tree.visits[n], tree.totals[n]) for n in children]
    proven = [(tree.moves[n], bounds.lower[n]) for n in children if is_proven(bounds, n)]
    if solved and bounds.ceiling == 1 and in_hand(bounds, ROOT) != 0:
        line, win_in = winning_line(tree, bounds)
    else:
        line, win_in = likely_line(tree, bounds), 0
    return tallies, line, proven, solved, win_in


def likely_line(tree: Tree, bounds: Bounds) -> list[Move]:
    line, node = [], ROOT
    while likely_child(tree, bounds, node) != node:
        node = likely_child(tree, bounds, node)
        line.append(tree.moves[node])
    return line


def likely_child(tree: Tree, bounds: Bounds, node: int) -> int:
    """The most visited open child, unless its mean is below what another child makes sure of.

    It is `node` itself if no child has been visited.
    """
    hopeful, safest = node, node
    most, surest = (0, inf), (-inf, 0)
    for child in tree.children[node]:
        if is_open(bounds, node, child) and (tree.visits[child], tree.totals[child]) > most:
            hopeful, most = child, (tree.visits[child], tree.totals[child])
        if (bounds.lower[child], tree.visits[child]) > surest and tree.visits[child] > 0:
            safest, surest = child, (bounds.lower[child], tree.visits[child])
    if hopeful == node or tree.totals[hopeful] / tree.visits[hopeful] < in_hand(bounds, node):
        return safest
    return hopeful


def winning_line(tree: Tree, bounds: Bounds) -> tuple[list[Move], int]:
    """The quickest proven win against the longest defence, and `win_in` if no other is possible."""
    root_wins = in_hand(bounds, ROOT) > 0
    winner_moves = [root_wins] * len(tree.parents)
    for node in range(1, len(tree.parents)):  # a child always comes after its parent
        winner_moves[node] = winner_moves[tree.parents[node]] == bool(bounds.again[node])
    latest = plies_to_win(tree, bounds, winner_moves, inf)
    soonest = plies_to_win(tree, bounds, winner_moves, 1.0)
    line, node = [], ROOT
    while tree.children[node]:
        lengths = [(latest[child], soonest[child], child) for child in tree.children[node]]
        node = (min(lengths) if winner_moves[node] else max(lengths))[2]
        line.append(tree.moves[node])
    plies = len(line) if soonest[ROOT] == latest[ROOT] else 0
    return line, plies if root_wins else -plies


def plies_to_win(
    tree: Tree, bounds: Bounds, winner_moves: list[bool], untried: float
) -> list[float]:
    """How long the winner needs from each node, if it needs `untried` plies by an untried move."""
    plies = [inf] * len(tree.parents)
    for node in range(len(plies) - 1, -1, -1):
        if is_proven(bounds, node) and not tree.children[node]:  # a finished game
            if in_hand(bounds, node) == (1 if winner_moves[node] else -1):
                plies[node] = 0
            continue
        lengths = [1 + plies[child] for child in tree.children[node]]
        if not tree.all_tried[node]:
            lengths.append(untried)
        plies[node] = min(lengths) if winner_moves[node] else max(lengths)
    return plies
