"""The exact chances of each result between two players, with no games played."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from gamelib.arena.players import Player, check_player, legal_move, random_player
from gamelib.core.arguments import starting_state
from gamelib.core.game import CHANCE, Game, State
from gamelib.core.turns import check_suits
from gamelib.search.classic.policies import check_chances, uniform_policy
from gamelib.search.driver import refereed


class Odds(NamedTuple):
    first_wins: float
    draw: float
    second_wins: float


def exact_odds(game: Game, first: Player, second: Player, state: State | None = None) -> Odds:
    """The chances of each result when `first` is player 0 and `second` is player 1.

    Each is a policy, which returns {move: chance}, or a player that always answers the same
    position with the same move. Every position that they can reach is visited once.
    """
    start = starting_state(game, state)
    check_suits("exact_odds", game, extra_turns=True, chance=True)
    check_player(first)
    check_player(second)
    players = [uniform_policy if each is random_player else each for each in (first, second)]

    @cache
    def odds(state: State) -> Odds:
        if game.is_terminal(state):
            utility = referee.utility(state, 0)
            return Odds(float(utility > 0), float(utility == 0), float(utility < 0))
        mover = game.to_move(state)
        answer = referee.chances(state) if mover == CHANCE else players[mover](game, state)
        chances = answer if isinstance(answer, Mapping) else {legal_move(answer, game, state): 1}
        check_chances(referee, state, chances)
        after = [(p, odds(referee.result(state, move))) for move, p in chances.items() if p > 0]
        return Odds(*(sum(p * each[result] for p, each in after) for result in range(3)))

    with refereed(game, start, zero_sum=True) as referee:
        return odds(start)
