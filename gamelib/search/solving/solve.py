"""`solve`: the chores round the null-window search."""

from contextlib import suppress

from gamelib.core.arguments import check_count, check_position
from gamelib.core.errors import GameError
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import BoundsTheResult, KnowsSafeMoves, keeps_score, move_order
from gamelib.core.referee import OutOfBudget, Referee, unwrapped
from gamelib.core.result import SearchResult
from gamelib.core.scores import WIN, only_wins_and_losses, outcome
from gamelib.core.turns import check_suits
from gamelib.search.classic.deepening import MAX_DEPTH
from gamelib.search.runners import runner_for
from gamelib.search.solving.flat_table import FAR, slots_within
from gamelib.search.solving.hints import check_within_bounds, hints_for, provider
from gamelib.search.solving.null_window import close_in

MAX_STORED = 2**22  # entries, of 8 bytes each
MOST_STORED = 2**30
# The plies within which to look for a win, in turn. A game with bounds has an end in sight. Any
# other may go round in circles, where a search that looks too far would never come back.
_TO_THE_END, _A_PLY_AT_A_TIME = (4, 8, 12, MAX_DEPTH), range(1, MAX_DEPTH + 1)


def solve(
    game: Game,
    state: State,
    *,
    max_nodes: int | None = None,
    seconds: float | None = None,
    max_stored: int = MAX_STORED,
    compiled: bool = False,
) -> SearchResult:
    """The exact value, and a move that wins as fast, or loses as slowly, as can be.

    The table has room for `max_stored` positions, at 8 bytes each. If the search meets a limit,
    `solved` is false, `depth` is 0, and the value is the nearest to a draw that has not been ruled
    out.
    """
    check_position(game, state)
    check_suits("solve", game, extra_turns=True)
    if not only_wins_and_losses(game):
        raise GameError("solve needs wins, draws and losses. For a game of scores, use alphabeta.")
    slots = slots_within(check_count("max_stored", max_stored, 1, MOST_STORED))
    referee, win = Referee(game, max_nodes, seconds, zero_sum=True), 1 if keeps_score(game) else WIN
    runner = runner_for(referee, state, compiled, lambda game, state: 0, stops_by_raising=True)
    if game.is_terminal(state):
        return SearchResult(None, win * outcome(referee, state), (), 0, referee.seconds, None, True)
    moves, known = _root_moves(referee, state), runner.counters("lower", "upper", "best")
    known.lower, known.upper = -FAR, FAR
    horizons = _TO_THE_END if provider(game, BoundsTheResult) else _A_PLY_AT_A_TIME
    hints = hints_for(game, state, runner, slots)
    try:
        table = runner.numbers(slots)
    except MemoryError:
        raise ValueError(
            f"A table of {slots:,} entries needs {8 * slots / 2**20:,.0f} MB, which this computer "
            "cannot spare. Lower max_stored."
        ) from None
    listed = runner.moves(len(moves)), runner.counts(len(horizons))
    listed[0][:], listed[1][:] = moves, horizons
    with suppress(OutOfBudget):
        runner.run(close_in, state, *listed, known, hints, table)
    score, solved = int(min(max(0, known.lower), known.upper)), bool(known.lower == known.upper)
    sign, plies = (score > 0) - (score < 0), FAR - abs(score)
    value = sign if keeps_score(game) else sign * (WIN - plies)
    move, win_in = moves[known.best], sign * plies if solved and sign else None
    if solved:
        check_within_bounds(game, state, win_in or 0)
    depth = None if solved else 0  # it has one search to make, and that was not completed
    return SearchResult(move, value, (move,), referee.nodes, referee.seconds, depth, solved, win_in)


def _root_moves(referee: Referee, state: State) -> list[Move]:
    """The moves that the game thinks worth trying, unless the caller allows only another."""
    if provider(referee, KnowsSafeMoves):
        rules, legal = Referee(unwrapped(referee)[0]), referee.actions(state)
        safe = [move for move in rules.safe_actions(state) if move in legal]
        return safe or list(legal)
    return list(move_order(referee)(state))
