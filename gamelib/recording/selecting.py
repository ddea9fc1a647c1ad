"""Record the search that lessons 10 and 11 write, whose `select` chooses the moves of each node.

It is a negamax, and `select` returns an estimate for the moves that it leaves out, and the others.
"""

from inspect import signature
from math import inf
from types import FunctionType
from typing import Any

from gamelib.core.errors import quote
from gamelib.core.game import Line, Move, State
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.recording.search_call import SearchCall, rebound
from gamelib.recording.selective import CUT_OFF, MAX_NODES, SELECT, Selection, Visit
from gamelib.recording.watchdog import note_progress

_PARAMETERS = ["game", "state", "depth", "select", "alpha", "beta"]


def has_select(call: SearchCall) -> bool:
    """Is it a function with the lessons' parameters, which calls itself by its global name?"""
    search = call.function
    return (
        isinstance(search, FunctionType)
        and search.__closure__ is None
        and search.__name__ in search.__code__.co_names
        and list(signature(search).parameters) == _PARAMETERS
    )


def record_selecting(call: SearchCall) -> Selection:
    """Run a call for which `has_select` holds."""
    given = call.arguments()
    if not callable(given["select"]):
        raise ValueError(f"select must be a function, not {quote(given['select'])}.")
    game = Referee(call.game, MAX_NODES)
    play, path, latest = game.result, [Visit(call.state)], list[Move]()

    def result(state: State, move: Move) -> State:
        latest[:] = [move]
        child = play(state, move)
        note_progress()
        return child

    def watched(
        game: Any, state: State, depth: int, select: Any, alpha: float = -inf, beta: float = inf
    ) -> float:
        visit, kept = Visit(state, *latest), list[Move]()
        select = getattr(select, "unwatched", select)

        def noting(*arguments: Any) -> tuple[float, list[Move]]:
            visit.estimate, moves = _checked(select(*arguments))
            kept[:] = moves
            return visit.estimate, moves

        vars(noting)["unwatched"] = select
        path[-1].children.append(visit)
        path.append(visit)
        value: float = copy(game, state, depth, noting, alpha, beta)
        visit.value = value
        path.pop()
        if kept or (depth > 0 and visit.estimate is not None):
            _explain(visit, list(game.actions(state)), kept, alpha, beta)
            visit.extension = SELECT if depth <= 0 and visit.children else ""
        else:
            visit.estimate = None  # a leaf: the estimate is its value
        return value

    game.result = result
    search = call.function
    copy = rebound(search, search.__globals__ | {search.__name__: watched})
    try:
        value = watched(game, *(given[name] for name in _PARAMETERS[1:]))
    except OutOfBudget:
        raise ValueError(
            f"This search makes more than {MAX_NODES:,} nodes, which is too many to draw. "
            "Try a smaller depth, or a position with fewer moves."
        ) from None
    (root,) = path[0].children
    return Selection(call.game, root, max(given["depth"], 0), value, "", _line(root), game.nodes)


def _checked(answer: Any) -> tuple[float, list[Move]]:
    try:
        estimate, moves = answer
        return estimate + 0, list(moves)
    except (TypeError, ValueError):
        raise ValueError(
            f"select returned {quote(answer)}. It must return an estimate and a list of moves."
        ) from None


def _explain(visit: Visit, legal: list[Move], kept: list[Move], alpha: float, beta: float) -> None:
    tried = [child.move for child in visit.children]
    dropped = {
        SELECT: [move for move in legal if move not in kept],
        CUT_OFF: [move for move in legal if move in kept and move not in tried],
    }
    visit.dropped = {rule: moves for rule, moves in dropped.items() if moves}
    if dropped[CUT_OFF] or any(child.bound for child in visit.children):
        visit.bound = 1 if visit.value >= beta else -1 if visit.value <= alpha else 0


def _line(visit: Visit) -> Line:
    """The best play, as far as the node at which an estimate is as good as any move."""
    best = [child for child in visit.children if -child.value == visit.value != visit.estimate]
    return (best[0].move, *_line(best[0])) if best else ()
