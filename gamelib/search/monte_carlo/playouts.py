"""Playouts: finish the game quickly and thoughtlessly, and see who won."""

from collections.abc import Callable
from random import Random

from gamelib.core.game import CHANCE, Game, Move, State

PlayoutPolicy = Callable[[Game, State, Random], Move]

MAX_PLIES = 1000  # a playout's usual cap


def random_move(game: Game, state: State, generator: Random) -> Move:
    """Any legal move. If a game's own class has a quicker `random_action`, a search uses that."""
    return generator.choice(game.actions(state))


def informed_move(game: Game, state: State, generator: Random) -> Move:
    """A move that wins at once. Failing that, a random one that does not lose at once."""
    moves = list(game.actions(state))
    for move in moves:
        if wins(game, state, move):
            return move
    while True:
        move = moves.pop(generator.randrange(len(moves)))
        if not moves or not loses(game, state, move):
            return move


def wins(game: Game, state: State, move: Move) -> bool:
    child = game.result(state, move)
    return game.is_terminal(child) and game.utility(child, game.to_move(state)) > 0


def loses(game: Game, state: State, move: Move) -> bool:
    """Does this move end the game badly, or let the opponent win with their reply?"""
    child = game.result(state, move)
    if game.is_terminal(child):
        return game.utility(child, game.to_move(state)) < 0
    if game.to_move(child) == game.to_move(state) or game.to_move(child) == CHANCE:
        return False  # the next move is no opponent's
    for reply in game.actions(child):  # noqa: SIM110 - `any` with a generator does not compile
        if wins(game, child, reply):
            return True
    return False


def play_out(
    game: Game, state: State, policy: PlayoutPolicy, generator: Random, max_plies: int = MAX_PLIES
) -> float:
    """Let `policy` play both sides to the end. The utility, for the side to move in `state`."""
    player, plies = game.to_move(state), 0
    while not game.is_terminal(state):
        if plies == max_plies:  # a game with cycles might go on for ever: call it a draw
            return 0
        state = game.result(state, policy(game, state, generator))
        plies += 1
    return game.utility(state, player)
