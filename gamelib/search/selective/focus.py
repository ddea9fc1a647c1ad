"""Threat analysis taken further than the paper, as `threat_search(..., focus=True)`.

All of this file is ours. The paper prunes idle moves at one ply only, so most of the time still
goes on idle moves higher up. Here the threats decide how deeply every move is searched.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf

from gamelib.core.game import Game, Move, State
from gamelib.core.scores import DECISIVE
from gamelib.core.shortcuts import NO_LINE
from gamelib.search.selective.guide import Plan, Scored
from gamelib.search.selective.static import static_value
from gamelib.search.selective.threat_rules import ThreatGuide, once_each

EARLY_MOVES = 4  # this many of a node's moves are searched in full
LATE, IDLE = 1, 2  # the plies that are taken from each later move, and from each idle one


class FocusGuide(ThreatGuide):
    """Adds a plan for each node: which moves to search, and how deeply."""

    idle_plies = 3  # how far above the horizon pruning rule 1 holds

    def root_plan(self, state: State) -> Plan:
        """An idle move of the root loses only one ply."""
        busy = list(self._best_first(state, self.not_idle(state)))
        idle = [move for move in self.in_order(state, 0) if move not in busy]
        return [(move, 0) for move in busy] + [(move, 1) for move in idle]

    def plan(self, state: State, depth: int, ply: int, alpha: float, pruning: bool) -> Plan:
        """With `pruning`, the idle moves are left out."""
        if self.must_answer(state):
            yield from ((move, 0) for move in self.in_order(state, ply))
            return
        # Futility: one ply from the horizon and far behind, only an attack can catch up.
        futile = pruning and depth <= 1 and self.evaluate(state) + self.margin <= alpha
        busy: list[Move] = []
        for move in self._best_first(state, (self.attacks if futile else self.not_idle)(state)):
            yield move, 0 if len(busy) < EARLY_MOVES else LATE
            busy.append(move)
        killer = self._killers.get(ply)
        for move in () if pruning else self.in_order(state, ply):
            if move not in busy:
                yield move, LATE if move == killer else IDLE

    def _best_first(self, state: State, moves: Iterable[Move]) -> Iterator[Move]:
        before = [self._best_moves[state]] if state in self._best_moves else []
        return once_each(chain(before, moves))

    def check_extension(self, state: State, ply: int) -> int:
        """An answer to a check costs no depth, until the line is twice as long as it should be."""
        return int(ply < 2 * self.depth and self.must_answer(state))


def focused_value(
    game: Game, state: State, depth: int, ply: int, alpha: float, beta: float, guide: FocusGuide
) -> Scored:
    """`threat_value`, with three changes."""
    if game.is_terminal(state) or (depth <= 0 and not guide.extension(state, depth, ply)):
        return static_value(game, state, guide.static_plies, ply, alpha, beta, guide)
    # 1. Pruning rule 1 begins further from the horizon.
    best, line = -inf, NO_LINE
    if guide.rules.prune_idle and depth <= guide.idle_plies:
        best = guide.idle_value(state)
        if best >= beta:
            return best, line
    # 2. A check is followed more deeply.
    depth += guide.check_extension(state, ply)
    for move, cut in guide.plan(state, depth, ply, alpha, best > -inf):
        child, floor = game.result(state, move), max(alpha, best)
        if guide.rules.prune_slow and best > -DECISIVE and guide.too_slow(state, move, child):
            best = max(best, guide.idle_value(state))
        else:
            # 3. An unlikely move is searched less deeply. If it does well even so, make sure.
            if depth <= 1 or floor == -inf or (cut == LATE and guide.must_answer(child)):
                cut = 0
            value, rest = focused_value(game, child, depth - 1 - cut, ply + 1, -beta, -floor, guide)
            if cut and -value > floor:
                value, rest = focused_value(game, child, depth - 1, ply + 1, -beta, -floor, guide)
            if -value > best:
                best, line = -value, (move, *rest)
        if best >= beta:
            break
    guide.remember(state, ply, line, best >= beta)
    return best, line
