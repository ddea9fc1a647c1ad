"""Threat analysis: alpha-beta in which the threats decide what to prune and what to extend."""

from math import inf

from gamelib.core.arguments import check_number, check_position, check_switch
from gamelib.core.game import Game, State
from gamelib.core.optional import offers
from gamelib.core.referee import Referee
from gamelib.core.result import SearchResult
from gamelib.core.scores import DECISIVE, Evaluation
from gamelib.core.shortcuts import NO_LINE
from gamelib.core.threats import FindsThreats
from gamelib.core.turns import check_suits
from gamelib.search.engine import iterative_deepening
from gamelib.search.selective.driver import deepen
from gamelib.search.selective.focus import FocusGuide, focused_value
from gamelib.search.selective.guide import MARGIN, Scored
from gamelib.search.selective.static import static_value
from gamelib.search.selective.threat_rules import ThreatGuide, ThreatRules, once_each


def threat_value(
    game: Game, state: State, depth: int, ply: int, alpha: float, beta: float, guide: ThreatGuide
) -> Scored:
    """Alpha-beta, with threat analysis. `depth` goes below 0 in an extension."""
    # 1. Stop at the horizon, unless an extension rule says to go on.
    if game.is_terminal(state) or (depth <= 0 and not guide.extension(state, depth, ply)):
        return static_value(game, state, guide.static_plies, ply, alpha, beta, guide)
    # 2. Pruning rule 1: from one ply before the horizon, one estimate stands for idle moves.
    best, line = -inf, NO_LINE
    if guide.rules.prune_idle and depth <= 1:
        best = guide.idle_value(state)
        if best >= beta:
            return best, line
    moves = once_each(guide.not_idle(state)) if best > -inf else guide.in_order(state, ply)
    for move in moves:
        child, floor = game.result(state, move), max(alpha, best)
        # 3. Pruning rule 2: a slow move is no better than none. While every move so far loses,
        #    nothing is pruned, so that a loss is reported only if it is real.
        if guide.rules.prune_slow and best > -DECISIVE and guide.too_slow(state, move, child):
            best = max(best, guide.idle_value(state))
        else:
            value, rest = threat_value(game, child, depth - 1, ply + 1, -beta, -floor, guide)
            if -value > best:
                best, line = -value, (move, *rest)
        if best >= beta:
            break
    guide.remember(state, ply, line, best >= beta)
    return best, line


def threat_search(
    game: Game,
    state: State,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    evaluate: Evaluation | None = None,
    prune_idle: bool = True,
    prune_slow: bool = True,
    extend_root: bool = False,
    extend_major: bool = False,
    static_search: bool = True,
    margin: float = MARGIN,
    focus: bool = False,
) -> SearchResult:
    """Iterative deepening with threat analysis. Each of the paper's five rules has a switch.

    The defaults are the paper's partial method. `focus` adds rules of our own. A game with no
    `threats` gives the rules nothing to work on, and goes to `iterative_deepening`.
    """
    check_position(game, state)
    check_suits("threat_search", game)
    check_number("margin", margin)
    switches = prune_idle, prune_slow, extend_root, extend_major, static_search
    rules = ThreatRules(*map(check_switch, ThreatRules._fields, switches))
    check_switch("focus", focus)
    if not offers(game, FindsThreats):
        return iterative_deepening(
            game, state, depth=depth, max_nodes=max_nodes, seconds=seconds, evaluate=evaluate
        )
    referee = Referee(game, max_nodes, seconds, zero_sum=True)
    guide = (FocusGuide if focus else ThreatGuide)(game, state, rules, evaluate, margin)
    return deepen(focused_value if focus else threat_value, referee, state, depth, guide)
