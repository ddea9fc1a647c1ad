"""Expectimax: the best play against an opponent whose habits are known."""

from gamelib.core.game import Game, State
from gamelib.core.result import SearchResult
from gamelib.core.turns import check_suits
from gamelib.search.classic.policies import Policy, checked_policy, uniform_policy
from gamelib.search.driver import search_each_move


def expectimax_value(
    game: Game, state: State, me: int, opponent: Policy, known: dict[State, float]
) -> float:
    """My average utility from `state`, if the opponent moves as `opponent` predicts."""
    if game.is_terminal(state):
        return game.utility(state, me)
    if state not in known:  # many lines lead to each state, so work it out only once
        values = {}
        for move in game.actions(state):
            child = game.result(state, move)
            values[move] = expectimax_value(game, child, me, opponent, known)
        if game.to_move(state) == me:
            known[state] = max(values.values())
        else:
            chances = opponent(game, state)
            known[state] = sum(chances[move] * values[move] for move in chances)
    return known[state]


def expectimax(game: Game, state: State, opponent: Policy = uniform_policy) -> SearchResult:
    """The move with the best average utility. `opponent(game, state)` gives each move's chance."""
    check_suits("expectimax", game, extra_turns=True)
    model = checked_policy(game, opponent)
    known: dict[State, float] = {}

    def value_after(game: Game, child: State) -> float:
        value = expectimax_value(game, child, game.to_move(state), model, known)
        return round(value, 12)  # so that rounding errors do not decide between equal moves

    return search_each_move(value_after, game, state)
