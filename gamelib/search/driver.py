"""The chores that the plain searches share: checking arguments, counting, building the result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from gamelib.core.arguments import check_count, check_position
from gamelib.core.game import Game, Line, State
from gamelib.core.optional import keeps_score
from gamelib.core.referee import Referee
from gamelib.core.result import SearchResult
from gamelib.core.scores import WIN, Evaluation, outcome, safe_evaluation
from gamelib.core.turns import has_chance

Score = Callable[[Game, State], float]
LineKernel = Callable[[Game, State, float, Score], tuple[float, Line]]


@contextmanager
def refereed(game: Game, state: State, zero_sum: bool = False) -> Iterator[Referee]:
    """Check the position, supply a referee, and explain a search that never reaches the end."""
    check_position(game, state)
    try:
        yield Referee(game, zero_sum=zero_sum)
    except RecursionError:
        raise ValueError(
            "The search went too deep for Python: this game is very long, or a position can "
            "repeat (a cycle). Use minimax, alphabeta or iterative_deepening with a depth limit."
            if not has_chance(game)
            else "The search went too deep for Python: this game is very long, or can go on for "
            "ever. Use a search with a small depth, or mcts. A depth does not limit chance's "
            "moves, so leave out any outcome that only rolls again, and scale up the others."
        ) from None


def any_line(game: Game, state: State) -> Line:
    """The first move, if there is one. A kernel prefers none if all are worth minus infinity."""
    return () if game.is_terminal(state) else (game.actions(state)[0],)


def search_to_depth(
    kernel: LineKernel, game: Game, state: State, depth: int | None, evaluate: Evaluation | None
) -> SearchResult:
    """Run a kernel that stops at `depth`, and scores the positions where it stops."""
    depth = None if depth is None else check_count("depth", depth)
    estimate = safe_evaluation(game, evaluate)
    plain_utility = depth is None or keeps_score(game)
    guessed = False

    def score(game: Game, state: State) -> float:
        nonlocal guessed
        if not game.is_terminal(state):
            guessed = True
            return estimate(state)
        if plain_utility:
            return game.utility(state, game.to_move(state))
        return WIN * outcome(game, state)

    with refereed(game, state, zero_sum=True) as referee:
        value, line = kernel(referee, state, inf if depth is None else depth, score)
    if not line and depth != 0:
        line = any_line(referee, state)
    move = line[0] if line else None
    solved = not guessed or abs(value) == WIN
    return SearchResult(move, value, line, referee.nodes, referee.seconds, depth, solved)


def search_each_move(
    value_after: Callable[[Game, State], float], game: Game, state: State
) -> SearchResult:
    """Choose the first move with the highest `value_after(game, child)`."""
    with refereed(game, state, zero_sum=True) as referee:
        line: Line = ()
        if game.is_terminal(state):
            best = referee.utility(state, game.to_move(state))
        else:
            best = -inf
            for move in referee.actions(state):
                value = value_after(referee, referee.result(state, move))
                if value > best:
                    best, line = value, (move,)
    line = line or any_line(referee, state)
    move = line[0] if line else None
    return SearchResult(move, best, line, referee.nodes, referee.seconds, None, solved=True)
