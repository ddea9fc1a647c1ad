"""Who moves next, in games that go beyond two players who alternate: lesson 13's games."""

from collections.abc import Mapping, Sequence
from math import isclose
from numbers import Integral, Real
from random import Random
from typing import Any

from gamelib.core.declarations import unwatched
from gamelib.core.errors import GameError, quote
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import (
    CountsPlayers,
    GivesExtraTurns,
    HasRows,
    NamesPlayers,
    RollsDice,
    offers,
)

MOST_PLAYERS = 100


def declares_players(game: Game) -> bool:
    """If it does, its utilities need not sum to zero. In some games, `players` lists names."""
    return offers(game, CountsPlayers) and isinstance(game.players, Integral)


def player_count(game: Any) -> int:
    count = int(game.players) if declares_players(game) else 2
    if not 1 <= count <= MOST_PLAYERS:
        raise GameError(f"players must be from 1 to {MOST_PLAYERS}, not {count}.")
    return count


def own_player_names(game: Game) -> Sequence[str]:
    """The names that the game gives its players, or their marks on its board, or none."""
    if offers(game, NamesPlayers):
        if len(names := [str(name) for name in game.player_names]) < player_count(game):
            raise GameError(f"player_names needs a name for each player, but is {quote(names)}.")
        return names
    return ["X", "O"] if offers(game, HasRows) and player_count(game) == 2 else []


def has_extra_turns(game: Game) -> bool:
    return offers(game, GivesExtraTurns) and not game.alternates


def has_chance(game: Game) -> bool:
    return offers(game, RollsDice) and callable(game.chances)


def two_take_turns(game: Game) -> bool:
    """Is it a game of lessons 1 to 12, in which every move hands over to the one other player?"""
    return player_count(game) == 2 and not has_extra_turns(game) and not has_chance(game)


@unwatched
def is_chance(game: Game, state: State) -> bool:
    """Is it for chance to decide what happens next?"""
    return game.to_move(state) == CHANCE and not game.is_terminal(state)


@unwatched
def side_of(game: Game, state: State) -> int:
    """Whose side a value takes: that of the player to move, or player 0's if chance is to move."""
    mover = game.to_move(state)
    return 0 if mover == CHANCE else mover


@unwatched
def utilities(game: Game, state: State) -> tuple[float, ...]:
    return tuple(game.utility(state, player) for player in range(player_count(game)))


def leaders(game: Game, state: State) -> list[int]:
    """The players to whom a finished game is worth most."""
    worth = utilities(game, state)
    return [player for player, utility in enumerate(worth) if utility == max(worth)]


def roll(game: Any, state: State, generator: Random) -> Move:
    """One outcome of a chance node, drawn by its probability."""
    chances = game.chances(state)
    return generator.choices(list(chances), list(chances.values()))[0]


def check_suits(
    search: str, game: Game, *, extra_turns: bool = False, chance: bool = False
) -> None:
    """Refuse a game that this two-player search would get wrong, and name one that can take it."""
    if (count := player_count(game)) != 2:
        raise GameError(f"{search} needs two players, and this game has {count}. Use maxn or mcts.")
    if has_chance(game) and not chance:
        raise GameError(f"{search} cannot take a game with chance. Use expectiminimax or mcts.")
    if has_extra_turns(game) and not extra_turns:
        raise GameError(
            f"{search} needs turns that alternate, and this game has extra turns. Use alphabeta, "
            "plain iterative_deepening or mcts."
        )


def mover_fault(game: Game, mover: Any) -> str:
    """What is wrong with this answer from `to_move`, or "" if nothing is."""
    count = player_count(game)
    if mover in range(count) or (mover == CHANCE and has_chance(game)):
        return ""
    numbers = {1: "0", 2: "0 or 1"}.get(count, f"a number from 0 to {count - 1}")
    if has_chance(game):
        numbers += ", or CHANCE"
    elif mover == CHANCE:
        return f"It must return {numbers}. To return CHANCE, the game needs chances(state)."
    if isinstance(mover, Integral) and int(mover) >= count:
        if declares_players(game):
            return f"It must return {numbers}, since the game declares players = {count}."
        return "The players must be numbered 0 and 1, unless the game declares more: players = 3."
    return f"It must return {numbers}."


def check_probabilities(chances: Any, outcomes: Sequence[Move], place: str) -> None:
    """`chances` must share out a probability of 1 among the `outcomes`. `place` names the state."""
    if not isinstance(chances, Mapping):
        raise GameError(
            f"In {place}, chances returned {quote(chances)}. It must return a dict "
            "{outcome: probability}."
        )
    for outcome, probability in chances.items():
        if not (isinstance(probability, Real) and float(probability) >= 0):
            raise GameError(
                f"In {place}, the outcome {quote(outcome)} has the probability "
                f"{quote(probability)}. It must be a number, and cannot be negative."
            )
    if not isclose(total := sum(chances.values()), 1, abs_tol=1e-7):
        raise GameError(
            f"In {place}, the probabilities add up to {float(total):.8g}. They must add up to 1. "
            "Write a third as 1 / 3, and add together any outcomes that are equal."
        )
    if list(outcomes) != list(chances) and (
        len(outcomes) != len(chances) or set(outcomes) != set(chances)
    ):
        raise GameError(
            f"In {place}, actions lists {quote(list(outcomes))}, but chances lists "
            f"{quote(list(chances))}. They must list the same outcomes, once each."
        )
