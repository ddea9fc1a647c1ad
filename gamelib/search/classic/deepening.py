"""Iterative deepening: alpha-beta to depth 1, 2, 3, ..., each search guiding the next.

The function that users call, `iterative_deepening`, is in search/engine.py.
"""

from math import inf
from typing import Any, NamedTuple

from gamelib.core.game import Line, Move, State
from gamelib.core.optional import keeps_score
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.core.result import SearchResult
from gamelib.core.scores import (
    DECISIVE,
    WIN,
    Evaluation,
    only_wins_and_losses,
    outcome,
    win_distance,
)
from gamelib.core.shortcuts import NO_LINE, starting_with
from gamelib.core.turns import has_extra_turns
from gamelib.search.classic.ordering import try_first
from gamelib.search.classic.table import MAX_STORED, Entry, shifted
from gamelib.search.driver import any_line
from gamelib.search.runners import GuidedGame, runner_for

MAX_DEPTH = 400  # a game with cycles may never be solved, and Python's stack is finite


class DeepeningContext(NamedTuple):
    """What every node of one search shares."""

    keeps_score: bool  # utilities count as they are, with no WIN and no depth penalty
    table: dict[State, Entry]
    max_stored: int
    killers: list[Move]  # for each ply, the last move that caused a cut-off there
    counts: Any  # counts.peak is the most states that the table has held
    extra_turns: bool = False  # may a player move twice running?


def deepening_value(
    game: GuidedGame,
    state: State,
    depth: int,
    ply: int,
    alpha: float,
    beta: float,
    context: DeepeningContext,
) -> tuple[float, Line, bool]:
    """Alpha-beta's value or bound, its line, and whether the value holds at greater depths too."""
    # 1. Score a leaf.
    if game.is_terminal(state):
        if context.keeps_score:
            return game.utility(state, game.to_move(state)), NO_LINE, True
        return outcome(game, state) * (WIN - ply), NO_LINE, True
    if depth == 0:
        return game.evaluate(state), NO_LINE, False
    # 2. Nothing beats winning with the very next move.
    beta = min(beta, WIN - ply - 1)
    if alpha >= beta:
        return beta, NO_LINE, True
    # 3. An earlier search may already show that the value is outside the window.
    entry = context.table.get(state)
    if entry is not None and (entry.depth == depth or (entry.final and entry.depth < depth)):
        lower, upper = shifted(entry.lower, -ply), shifted(entry.upper, -ply)
        if lower >= beta:
            return lower, starting_with(entry.move, NO_LINE), entry.final
        if upper <= alpha:
            return upper, NO_LINE, entry.final
    # 4. Search the table's move, then the killer, then the rest.
    moves = list(game.ordered_actions(state))
    try_first(context.killers[ply], moves)
    if entry is not None:
        try_first(entry.move, moves)
    best, best_move, line, floor, final = -inf, moves[0], NO_LINE, alpha, True
    for move in moves:
        child, below = game.result(state, move), depth - 1
        if context.extra_turns and game.to_move(child) == game.to_move(state):  # see lesson 13
            value, rest, sure = deepening_value(game, child, below, ply + 1, floor, beta, context)
        else:
            value, rest, sure = deepening_value(game, child, below, ply + 1, -beta, -floor, context)
            value = -value
        final = final and sure
        if value > best:
            best, best_move = value, move
            if best > floor:
                floor, line = best, starting_with(move, rest)
            if best >= beta:
                context.killers[ply] = move
                final = sure  # this move alone proves the bound, so the others do not matter
                break
    # 5. Store only what was learned: outside the window, that is one bound.
    final = final or abs(best) >= DECISIVE
    lower = shifted(best, ply) if best > alpha else -inf
    upper = shifted(best, ply) if best < beta else inf
    store(context, state, Entry(lower, upper, depth, final, best_move))
    return best, line, final


def store(context: DeepeningContext, state: State, entry: Entry) -> None:
    if len(context.table) >= context.max_stored:
        context.table.clear()  # forgetting costs time, but never changes a value
    context.table[state] = entry
    context.counts.peak = max(context.counts.peak, len(context.table))


def first_move(game: GuidedGame, state: State) -> Move:
    return game.ordered_actions(state)[0]


def deepen_evenly(
    referee: Referee,
    state: State,
    limit: int,
    evaluate: Evaluation | None,
    max_stored: int = MAX_STORED,
    compiled: bool = False,
) -> SearchResult:
    """Run the kernel to depth 0, 1, ... `limit`, and answer from the deepest that it finishes."""
    game, runner = referee.game, runner_for(referee, state, compiled, evaluate)
    # A tree whose leaves are all +1, 0 or -1 is searched for the quickest win, like a real game.
    scored = keeps_score(game) and not (evaluate is None and only_wins_and_losses(game))
    table = runner.table(state, Entry(-inf, inf, 0, True, 0))
    killers, counts = runner.moves(limit + 1), runner.counters("peak")
    context = DeepeningContext(scored, table, max_stored, killers, counts, has_extra_turns(game))

    def search(depth: int) -> tuple[float, Line, bool, int]:
        value, line, solved = runner.run(deepening_value, state, depth, 0, -inf, inf, context)
        return value, runner.line(line), solved, int(counts.peak)

    completed = 0
    value, line, solved, stored = search(0)
    if not solved and limit > 0:  # have a move ready, in case there is no time even for depth 1
        line = (runner.run(first_move, state),)
    try:
        while not solved and completed < limit:
            value, line, solved, stored = search(completed + 1)
            completed += 1
    except OutOfBudget:
        pass
    if not line and limit > 0:
        line = any_line(referee, state)
    win_in = win_distance(value)
    if keeps_score(game) and not scored:
        value = round(value / WIN)  # back to the number on the leaf
    move = line[0] if line else None
    return SearchResult(
        move, value, line, referee.nodes, referee.seconds, completed, solved, win_in, stored=stored
    )
