"""Proof-number search: grow an AND/OR tree at the leaf that would do most to settle its root."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from sys import maxsize

from gamelib.core.arguments import check_count, check_switch
from gamelib.core.game import Game, Move, State
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.core.shortcuts import starting_with
from gamelib.search.proof.proofs import (
    Outcome,
    Proof,
    ProofResult,
    ProofTable,
    check_question,
    follow,
    record,
    show_gauges,
)
from gamelib.search.runners import runner_for

__all__ = ["Context", "Node", "expand", "new_leaf", "prove", "select", "update"]


@dataclass(slots=True, eq=False)
class Node:
    state: State
    move: Move  # the move that leads here
    is_or: bool  # the attacker moves, and needs one child proven; otherwise all must be
    proof: float = 1  # how many leaves would have to be wins to prove it; 0 if it is proven
    disproof: float = 1  # how many would have to fail to disprove it; 0 if it is disproven
    children: Sequence["Node"] = ()
    plies: int = 0  # once it is proven: how long the win can take
    line: tuple[Move, ...] = ()  # and that win's moves, kept here since children are deleted

    @property
    def is_solved(self) -> bool:
        return self.proof == 0 or self.disproof == 0


@dataclass(slots=True)
class Context:
    """What every node of one search shares."""

    attacker: int  # the player whose win is to be proven
    mobility: bool
    delete_solved: bool
    proven: ProofTable | None
    max_stored: int
    stored: int = 1  # the nodes held now
    peak: int = 1  # the most ever held


def prove(game: Game, root: Node, context: Context) -> None:
    while not root.is_solved:
        path = select(root)
        expand(game, path, context)
        update(path, context)


def select(node: Node) -> list[Node]:
    """The path down to the most-proving node. Of equal children, the first is taken."""
    path = [node]
    while node.children:
        if node.is_or:
            node = min(node.children, key=lambda child: child.proof)
        else:
            node = min(node.children, key=lambda child: child.disproof)
        path.append(node)
    return path


def expand(game: Game, path: list[Node], context: Context) -> None:
    """Give the last node of `path` its children, or as many as it takes to solve it."""
    node, ancestors = path[-1], [each.state for each in path]
    children: list[Node] = []
    node.children = children
    for move in game.actions(node.state):
        hold_one_more(context)
        child = new_leaf(game, game.result(node.state, move), move, ancestors, context)
        children.append(child)
        if (child.proof if node.is_or else child.disproof) == 0:
            break


def new_leaf(
    game: Game, state: State, move: Move, ancestors: list[State], context: Context
) -> Node:
    leaf = Node(state, move, game.to_move(state) == context.attacker)
    if game.is_terminal(state):
        won = game.utility(state, context.attacker) > 0
    elif context.proven is not None and state in context.proven:
        winner, leaf.plies, _ = context.proven[state]
        won = winner == context.attacker
    elif state in ancestors:  # going round in a circle is no way to win
        won = False
    else:
        if context.mobility:
            moves = len(game.actions(state))
            leaf.proof, leaf.disproof = (1, moves) if leaf.is_or else (moves, 1)
        return leaf
    leaf.proof, leaf.disproof = (0, inf) if won else (inf, 0)
    return leaf


def update(path: list[Node], context: Context) -> None:
    """Work out the numbers again, from the end of `path` back to its start."""
    for node in reversed(path):
        proofs = [child.proof for child in node.children]
        disproofs = [child.disproof for child in node.children]
        if node.is_or:
            node.proof, node.disproof = min(proofs), sum(disproofs)
        else:
            node.proof, node.disproof = sum(proofs), min(disproofs)
        if node.proof == 0:
            note_win(node, context)
        if node.is_solved and context.delete_solved:
            delete_children(node, context)


def note_win(node: Node, context: Context) -> None:
    """The attacker takes the quickest win that is proven, and the defender the slowest loss."""
    won = [child for child in node.children if child.proof == 0]
    if node.is_or:
        best = min(won, key=lambda child: child.plies)
    else:
        best = max(won, key=lambda child: child.plies)
    node.plies, node.line = best.plies + 1, starting_with(best.move, best.line)
    if context.proven is not None:
        record(context.proven, node.state, Proof(context.attacker, node.plies, best.move))


def hold_one_more(context: Context) -> None:
    if context.stored >= context.max_stored:
        raise OutOfBudget
    context.stored += 1
    if context.stored > context.peak:
        context.peak = context.stored


def delete_children(node: Node, context: Context) -> None:
    context.stored -= descendants(node)
    node.children = node.children[:0]


def descendants(node: Node) -> int:
    count, waiting = 0, [node]
    while waiting:
        children = waiting.pop().children
        count += len(children)
        waiting += [child for child in children if child.children]
    return count


def pn_search(
    game: Game,
    state: State,
    *,
    max_nodes: int | None = None,
    seconds: float | None = None,
    max_stored: int | None = None,
    mobility: bool = True,
    delete_solved: bool = True,
    proven: ProofTable | None = None,
    compiled: bool = False,
) -> ProofResult:
    """Can the player to move force a win? The answer is "unknown" if the tree outgrows a limit.

    With `mobility`, a leaf's numbers start from its number of moves. A table given as `proven`
    is read and added to. It is the caller's, and does not count towards `max_stored`.
    """
    context = new_context(game, state, max_stored, mobility, delete_solved, proven)
    return search_tree(prove, Referee(game, max_nodes, seconds), state, context, compiled=compiled)


def new_context(
    game: Game,
    state: State,
    max_stored: int | None,
    mobility: bool,
    delete_solved: bool,
    proven: ProofTable | None,
) -> Context:
    check_question(game, state, proven)
    room = maxsize if max_stored is None else check_count("max_stored", max_stored, 1)
    switches = check_switch("mobility", mobility), check_switch("delete_solved", delete_solved)
    return Context(game.to_move(state), *switches, proven, room)


def search_tree(
    kernel: Callable[..., None],
    referee: Referee,
    state: State,
    context: Context,
    *settings: object,
    compiled: bool = False,
) -> ProofResult:
    runner = runner_for(referee, state, compiled, lambda game, state: 0, stops_by_raising=True)
    root, table = new_leaf(referee, state, None, [], context), context.proven
    show_gauges(referee, lambda: (context.stored, root.proof, root.disproof))
    with suppress(OutOfBudget):
        runner.run(kernel, root, context, *settings)
    if root.proof != 0:
        outcome = Outcome.DISPROVEN if root.disproof == 0 else Outcome.UNKNOWN
        return ProofResult(outcome, None, (), None, referee.nodes, context.peak, referee.seconds)
    # The root's line stops at the first position that was read from the table, so follow that.
    line = root.line if table is None else follow(referee, state, lambda each: table[each].move)
    move, costs = line[0] if line else None, (referee.nodes, context.peak, referee.seconds)
    return ProofResult(Outcome.PROVEN, move, line, root.plies, *costs)
