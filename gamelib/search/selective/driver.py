"""Iterative deepening for the selective kernels, which look deeper in some lines than others."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from gamelib.core.arguments import check_count
from gamelib.core.game import Game, State
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.core.result import SearchResult
from gamelib.core.scores import DECISIVE, win_distance
from gamelib.search.classic.deepening import deepen_evenly
from gamelib.search.selective.guide import Guide, Scored

MAX_DEPTH = 200  # half the plain search's, to leave room on Python's stack for extensions

Kernel = Callable[..., Scored]  # of (game, state, depth, ply, alpha, beta, guide)


def root_moves(
    kernel: Kernel, game: Game, state: State, depth: int, guide: Guide
) -> Iterator[Scored]:
    """Each improvement on the best line so far. No move of the root is ever pruned."""
    best, guide.depth = -inf, depth
    for number, (move, cut) in enumerate(guide.root_plan(state)):
        child, cut = game.result(state, move), min(cut, depth - 1) if number else 0
        value, rest = kernel(game, child, depth - 1 - cut, 1, -inf, -best, guide)
        if cut and -value > best:  # it did well at a reduced depth, so make sure
            value, rest = kernel(game, child, depth - 1, 1, -inf, -best, guide)
        if -value > best or number == 0:
            best = -value
            guide.remember(state, 0, (move,), cut_off=False)
            yield best, (move, *rest)


def deepen(
    kernel: Kernel, referee: Referee, state: State, depth: int | None, guide: Guide
) -> SearchResult:
    """Run `kernel` to depth 1, 2, 3, ..., and answer from the deepest search that it finishes."""
    limit = MAX_DEPTH if depth is None else min(check_count("depth", depth), MAX_DEPTH)
    if referee.is_terminal(state):
        return SearchResult(None, guide.final_score(state, 0), (), 0, referee.seconds, 0, True)
    # Have an answer ready, and improve it as depth 1 goes: there may be no time to finish that.
    value, moves = guide.evaluate(state), guide.in_order(state, 0)
    answer, completed = (value, tuple(moves[:1]) if limit else ()), 0
    try:
        if limit == 0:
            answer = kernel(referee, state, 0, 0, -inf, inf, guide)[0], ()
        # Going deeper can change nothing once the game is decided, or nothing was evaluated.
        while completed < limit and guide.guessed and abs(answer[0]) < DECISIVE:
            guide.guessed = False
            for latest in root_moves(kernel, referee, state, completed + 1, guide):
                if completed == 0 and latest[0] > -DECISIVE:
                    answer = latest
            answer, completed = latest, completed + 1
    except OutOfBudget:
        guide.guessed = True  # the search was cut short, so its answer is only an estimate
    value, line = answer
    found = SearchResult(line[0] if line else None, value, line, 0, 0, completed, solved=False)
    if completed and (abs(value) >= DECISIVE or not guide.guessed):
        found = _made_exact(found, referee, state, depth)
    return replace(found, nodes=referee.nodes, seconds=referee.seconds)


def _made_exact(
    found: SearchResult, referee: Referee, state: State, depth: int | None
) -> SearchResult:
    """A win that a selective search finds is real, but it may have pruned a quicker one.

    So a plain search, on what is left of the budget, has the last word.
    """
    plies = win_distance(found.value)
    needed = MAX_DEPTH
    if plies is not None:  # a win is exact if none is quicker; a loss, if none is slower
        needed = plies - 1 if plies > 0 else -plies
    allowed = needed if depth is None else min(needed, depth)
    plain = deepen_evenly(Referee(referee), state, int(allowed), lambda game, state: 0)
    if plain.solved:
        return replace(plain, depth=found.depth, stored=None)
    if plies and plain.depth == plies - 1:
        return replace(found, solved=True, win_in=plies)
    return found
