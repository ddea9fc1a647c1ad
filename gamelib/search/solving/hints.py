"""Which of a game's hints `solve` can use, and what it does without them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamelib.core.arguments import METHODS
from gamelib.core.declarations import BUILT_IN
from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import BoundsTheResult, HasKeys, KnowsSafeMoves, members_of
from gamelib.core.referee import check_equality, unwrapped
from gamelib.search.classic.deepening import MAX_DEPTH
from gamelib.search.runners import Runner
from gamelib.search.solving.flat_table import FAR, KEYS
from gamelib.search.solving.null_window import Hints, score_of

_FURTHEST = FAR - MAX_DEPTH - 1  # plies
_STATE_COST = 64  # a state in a dict takes about as much memory as this many slots of the table


class Numbering(NamedTuple):
    """Gives each state a number when it is first seen. No number is ever given twice."""

    numbers: dict[State, int]
    most: int
    counts: Any  # counts.given


def provider(game: Game, protocol: type) -> type | None:
    """The class that gives this hint, unless a subclass of it has changed the rules since."""
    (name,) = members_of(protocol)
    for kind in type(unwrapped(game)[0]).__mro__:
        if name in vars(kind):
            return kind if vars(kind)[name] is not None else None
        if any(rule in vars(kind) for rule in METHODS):
            break
    return None


def hints_for(game: Game, root: State, runner: Runner, slots: int) -> Hints:
    """A built-in game's hints are taken as they are. Any other's are checked on every call."""
    bounds: Any = _no_bounds
    if kind := provider(game, BoundsTheResult):
        bounds = _games_bounds if kind in BUILT_IN else _checked_bounds
    moves: Any = _ordered_moves
    if kind := provider(game, KnowsSafeMoves):
        moves = _safe_moves if kind in BUILT_IN else _checked_safe_moves
    key: Any
    numbering: Any = 0
    if kind := provider(game, HasKeys):
        key = _games_key if kind in BUILT_IN else _checked_key
    else:
        check_equality(game, root)
        most = max(slots // _STATE_COST, min(slots, 1000))
        key, numbering = _numbered, Numbering(runner.table(root, 0), most, runner.counters("given"))
    return Hints(runner.function(bounds), runner.function(key), runner.function(moves), numbering)


def check_within_bounds(game: Game, root: State, win_in: int) -> None:
    """The search never reads the root's own bounds, so they are a free test of the hints."""
    rules: Any
    rules, _, only_move = unwrapped(game)
    if only_move or not provider(game, BoundsTheResult):
        return
    _checked_bounds(rules, root)
    worst, best = rules.win_in_bounds(root)
    least, found, most = (1 / plies if plies else 0 for plies in (worst, win_in, best))
    if not least <= found <= most:
        raise GameError(
            f"A hint is wrong: win_in_bounds gives {(worst, best)} for {quote(root)}, yet the "
            f"hints led to a win_in of {win_in} there. The bounds count plies, and are not scores. "
            "The widest are (-1, 1), and (-9, 9) says that nobody can win before ply 9."
        )


def _games_bounds(game: Any, state: State) -> Any:
    return game.win_in_bounds(state)


def _checked_bounds(game: Any, state: State) -> tuple[int, int]:
    bounds = game.win_in_bounds(state)
    if not (isinstance(bounds, tuple) and len(bounds) == 2):
        raise GameError("win_in_bounds must return a tuple of two ints: the worst and the best.")
    worst, best = bounds
    if not (isinstance(worst, int) and isinstance(best, int)):
        raise GameError(
            "win_in_bounds must return Python's ints, which count plies, and not infinity or "
            "None. A draw is 0, and where nothing is known the bounds are (-1, 1)."
        )
    # A bound that is too far off for a score gives way to a weaker one, which is still true.
    worst = 0 if worst > _FURTHEST else max(worst, -_FURTHEST)
    best = 0 if best < -_FURTHEST else min(best, _FURTHEST)
    if score_of(worst, 0) > score_of(best, 0):
        raise GameError(
            "win_in_bounds gave a worst result that is better than its best. They count plies: "
            "from the worst to the best, the results are -1, -2, ..., 0, ..., 2, 1."
        )
    return worst, best


def _no_bounds(game: Game, state: State) -> tuple[int, int]:
    """The next move may lose, or win."""
    return -1, 1


def _games_key(game: Any, state: State, numbering: Any) -> Any:
    return game.table_key(state)


def _checked_key(game: Any, state: State, numbering: Any) -> Any:
    key = game.table_key(state)
    if not (isinstance(key, int) and 0 <= key < KEYS):
        raise GameError(
            "table_key must return an int from 0 to 2**52 - 1: Python's own, and not numpy's. "
            "A hash will not do, since two positions may share one. If the states do not fit, "
            "leave table_key out."
        )
    return key


def _numbered(game: Game, state: State, numbering: Numbering) -> int:
    if state not in numbering.numbers:
        if len(numbering.numbers) >= numbering.most:
            numbering.numbers.clear()  # their entries can no longer be found, which does no harm
        numbering.counts.given += 1
        numbering.numbers[state] = numbering.counts.given
    return numbering.numbers[state]


def _ordered_moves(game: Any, state: State) -> Any:
    return game.ordered_actions(state)


def _safe_moves(game: Any, state: State) -> Any:
    return game.safe_actions(state)


def _checked_safe_moves(game: Any, state: State) -> Sequence[Move]:
    """If every move loses at once, a game may list none, and the search must still try one."""
    moves, legal = list(game.safe_actions(state)), game.actions(state)
    for move in moves:
        if move not in legal:
            raise GameError("safe_actions listed a move that is not among the game's actions.")
    return moves if len(moves) else list(legal)
