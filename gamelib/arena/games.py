"""One game, with nothing left to chance that the seed does not fix."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from gamelib.arena.players import Player, check_player, consult, fresh, legal_move
from gamelib.core.arguments import check_count, starting_state
from gamelib.core.errors import GameError
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import JudgesRepetition, LimitsRepetition, offers
from gamelib.core.referee import Referee, check_equality, is_trusted
from gamelib.core.turns import leaders, own_player_names, player_count, roll

MAX_PLIES = 1000
_FORFEITED = " forfeited. "  # saved games have it in their reasons, so it must stay


class Forfeit(Exception):
    """A player loses, for a reason that is already in words."""


@dataclass(frozen=True)
class GameRecord:
    """One game, from `start` to its end."""

    start: State
    moves: tuple[Move, ...]  # chance's among them
    winner: int | None  # the player with the highest utility, or None if that is shared
    reason: str = ""  # why the game ended, if its last position is not a finished game
    forfeited: bool = False

    def states(self, game: Game) -> list[State]:
        """Every position of the game, from the start to the last."""
        return list(accumulate(self.moves, game.result, initial=self.start))


def play_game(
    game: Game,
    first: Player,
    second: Player,
    state: State | None = None,
    *,
    seed: int = 0,
    max_plies: int = MAX_PLIES,
    others: Sequence[Player] = (),
) -> GameRecord:
    """Play one game. `first` is player 0 (X) and `second` is player 1 (O), whoever is to move.

    A player that raises an error or moves illegally loses. A game of `max_plies` is a draw.
    `seed` also rolls any dice. In a game for more than two, `others` are players 2, 3, and so on.
    """
    if callable(state) and player_count(game) > 2:
        raise ValueError("Give the players after the second in a list: others=[third].")
    start = starting_state(game, state)
    players = [first, second, *(others if isinstance(others, Sequence) else [others])]
    if len(players) != max(2, player_count(game)):
        raise ValueError(
            f"This game has {player_count(game)} players, and {len(players)} were given. "
            "Those after the second go in a list: others=[third]."
        )
    for player in players:
        check_player(player)
    with seeded_globals(seed):
        cap = check_count("max_plies", max_plies)
        return _play(game, [fresh(player) for player in players], start, seed, cap)


def _play(game: Game, players: Sequence[Player], start: State, seed: int, cap: int) -> GameRecord:
    referee, generator = Referee(game), random.Random(seed)
    dice = random.Random(f"dice {seed}")  # no player is given a seed from these
    states, moves = [start], list[Move]()
    while not game.is_terminal(state := states[-1]):
        if ruling := repetition(game, states):
            return GameRecord(start, tuple(moves), *ruling)
        if len(moves) == cap:
            return GameRecord(start, tuple(moves), None, f"drawn after {cap} plies")
        mover = game.to_move(state)
        if mover == CHANCE:
            moves.append(roll(referee, state, dice))
            states.append(referee.result(state, moves[-1]))
            continue
        referee.actions(state)  # having no moves is the game's fault, and not the player's
        try:
            answer = consult(players[mover], game, state, generator.getrandbits(32))
            moves.append(legal_move(answer, game, state))
        except (Exception, SystemExit) as error:
            if isinstance(error, GameError) and not is_trusted(game):
                raise
            kind = "" if isinstance(error, Forfeit) else f"{type(error).__name__}: "
            reason = f"{_name(game, mover)}{_FORFEITED}{kind}{error}"
            winner = 1 - mover if player_count(game) == 2 else None
            return GameRecord(start, tuple(moves), winner, reason, forfeited=True)
        states.append(referee.result(state, moves[-1]))
    best = leaders(referee, state)
    return GameRecord(start, tuple(moves), best[0] if len(best) == 1 else None)


def forfeit_cause(record: GameRecord) -> str:
    """What the loser did wrong: the `reason` of a forfeited game, without who it was."""
    return record.reason.partition(_FORFEITED)[2]


def repetition(game: Game, states: Sequence[State]) -> tuple[int | None, str] | None:
    """The winner and the reason, if the last of `states` ends the game by its repetition rule."""
    limit = game.repetitions if offers(game, LimitsRepetition) else None
    if limit is not None and len(states) == 1:
        check_equality(game, states[0])
    if limit is None or states.count(states[-1]) < check_count("repetitions", limit, 2):
        return None
    since_the_first = states[states.index(states[-1]) :]
    winner = game.repetition_winner(since_the_first) if offers(game, JudgesRepetition) else None
    outcome = "drawn"
    if winner is not None:
        is_duel = player_count(game) == 2
        outcome = (
            f"lost by {_name(game, 1 - winner)}" if is_duel else f"won by {_name(game, winner)}"
        )
    return winner, f"{outcome} by the repetition rule: a position came up {limit} times"


def _name(game: Game, player: int) -> str:
    names = own_player_names(game)
    return names[player] if names else f"player {int(player)}"


@contextmanager
def seeded_globals(seed: int) -> Iterator[None]:
    """A player that uses the global generators must not depend on which process it runs in."""
    modules = [random, *([sys.modules["numpy"].random] if "numpy" in sys.modules else [])]
    saved = [each.getstate() if each is random else each.get_state() for each in modules]
    number = random.Random(f"global {seed}").getrandbits(32)
    for each in modules:
        each.seed(number)
    try:
        yield
    finally:
        for each, state in zip(modules, saved, strict=True):
            (each.setstate if each is random else each.set_state)(state)
