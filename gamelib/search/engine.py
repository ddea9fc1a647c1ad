"""The course's strong engine, which runs the classic kernel or the one with quiescence."""

from sys import maxsize

from gamelib.core.arguments import check_count, check_position, check_switch
from gamelib.core.errors import CompileError
from gamelib.core.game import Game, State
from gamelib.core.referee import Referee
from gamelib.core.result import SearchResult
from gamelib.core.scores import Evaluation
from gamelib.core.turns import check_suits
from gamelib.search.classic.deepening import MAX_DEPTH, deepen_evenly
from gamelib.search.classic.table import MAX_STORED
from gamelib.search.selective.driver import deepen
from gamelib.search.selective.guide import MARGIN
from gamelib.search.selective.quiescence import HorizonGuide, horizon_value


def iterative_deepening(
    game: Game,
    state: State,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    evaluate: Evaluation | None = None,
    max_stored: int = MAX_STORED,
    compiled: bool = False,
    quiescence: bool = False,
    futility: bool = False,
    margin: float = MARGIN,
) -> SearchResult:
    """The course's strong engine. It wins as fast, and loses as slowly, as it can.

    It stops when the position is solved or at the first limit reached, and answers from the
    deepest search that it finished. The table holds at most `max_stored` states.

    With `quiescence` or `futility` (and its `margin`), the kernel is in selective/quiescence.py.
    """
    check_position(game, state)
    check_suits("iterative_deepening", game, extra_turns=True)
    limit = MAX_DEPTH if depth is None else min(check_count("depth", depth), MAX_DEPTH)
    max_stored = min(check_count("max_stored", max_stored, 1), maxsize)
    referee = Referee(game, max_nodes, seconds, zero_sum=True)
    check_switch("quiescence", quiescence)
    check_switch("futility", futility)
    if not (quiescence or futility):
        return deepen_evenly(referee, state, limit, evaluate, max_stored, compiled)
    check_suits("A search with quiescence or futility", game)
    if compiled:
        raise CompileError("Quiescence and futility run in plain Python: leave out compiled.")
    guide = HorizonGuide(game, evaluate, quiescence, futility, margin, max_stored)
    return deepen(horizon_value, referee, state, depth, guide)
