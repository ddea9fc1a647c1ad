"""A control for `threat_search(focus=True)`: the same kernel, which is told nothing of threats.

Whatever this search gains over quiescence is owed to the reductions and the check extension.
"""

from collections.abc import Iterator
from math import inf

from gamelib.core.game import Game, Move, State
from gamelib.core.referee import Referee
from gamelib.core.result import SearchResult
from gamelib.search.selective.driver import deepen
from gamelib.search.selective.focus import FocusGuide, focused_value
from gamelib.search.selective.threat_rules import ThreatRules

_RULES = ThreatRules(prune_slow=False, extend_root=False, extend_major=False)


class CaptureGuide(FocusGuide):
    """Every move is idle but the noisy ones, and the static search is quiescence search."""

    idle_plies = 0  # on the old problems, it solved no more when it pruned idle moves

    def idle_value(self, state: State) -> float:
        return -inf if self.must_answer(state) else self.evaluate(state)

    def not_idle(self, state: State) -> Iterator[Move]:
        yield from self.game.noisy_actions(state)

    def standing_value(self, state: State, depth: int) -> float:
        return self.idle_value(state)

    def static_moves(self, state: State, depth: int, alpha: float) -> Iterator[Move]:
        return self.not_idle(state)


def capture_search(
    game: Game,
    state: State,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
) -> SearchResult:
    referee = Referee(game, max_nodes, seconds)
    return deepen(focused_value, referee, state, depth, CaptureGuide(game, state, _RULES))
