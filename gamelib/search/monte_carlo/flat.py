"""Flat Monte Carlo: give every move the same number of playouts, and play the best average."""

from random import Random

from gamelib.core.game import Game, State
from gamelib.core.turns import check_suits
from gamelib.search.monte_carlo.playouts import MAX_PLIES, PlayoutPolicy, play_out, random_move
from gamelib.search.monte_carlo.sampling import MonteCarloResult, Sampling


def flat_totals(
    game: Game,
    state: State,
    playouts: int,
    visits: list[int],
    totals: list[float],
    policy: PlayoutPolicy,
    generator: Random,
    max_plies: int,
) -> None:
    """Deal the playouts out to the moves in turn, and add up each move's results."""
    moves = game.actions(state)
    for number in range(playouts):
        index = number % len(moves)
        child = game.result(state, moves[index])
        totals[index] += -play_out(game, child, policy, generator, max_plies)
        visits[index] += 1


def flat_monte_carlo(
    game: Game,
    state: State,
    *,
    playouts: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    policy: PlayoutPolicy = random_move,
    max_plies: int = MAX_PLIES,
    compiled: bool = False,
) -> MonteCarloResult:
    """The move whose playouts went best on average. The arguments are those of `mcts`."""
    check_suits("flat_monte_carlo", game)
    limits = playouts, max_nodes, seconds
    search = Sampling(game, state, limits, seed, policy, max_plies, compiled, zero_sum=True)
    count = len(search.moves)
    visits, totals = search.runner.counts(count), search.runner.totals(count)
    if search.moves:
        search.run(flat_totals, visits, totals)
    tallies = [each for each in zip(search.moves, visits, totals, strict=True) if each[1]]
    if not tallies:
        return search.result(tallies, ())
    best_move, _, _ = max(tallies, key=lambda tally: tally[2] / tally[1])  # total over visits
    return search.result(tallies, (best_move,))
