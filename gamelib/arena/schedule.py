"""Decide which games are to be played, and have joblib's workers play them."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pickle import PicklingError
from typing import NamedTuple

from gamelib.arena.games import GameRecord, play_game
from gamelib.arena.players import Player, check_player, random_player
from gamelib.arena.progress import with_a_bar
from gamelib.core import browser
from gamelib.core.arguments import check_count, starting_state
from gamelib.core.errors import GameError
from gamelib.core.game import Game, State
from gamelib.core.referee import Referee
from gamelib.core.turns import is_chance, player_count, roll


class Fixture(NamedTuple):
    """A game yet to be played. It holds all that decides the result, so any worker may play it."""

    first: Player
    second: Player
    start: State
    seed: int


def paired_games(
    game: Game, player: Player, opponent: Player, games: int, opening_plies: int, seed: int
) -> list[Fixture]:
    """Each random opening twice: once with `player` as X, and once as O."""
    if (count := player_count(game)) != 2:
        raise GameError(
            f"A match needs two players, and this game has {count}. "
            "Use play_game(game, first, second, others=[third])."
        )
    check_player(player)
    check_player(opponent)
    if check_count("games", games, 2) % 2:
        raise ValueError(f"Games are played in pairs, so games must be even, not {games}.")
    generator = random.Random(seed)
    return [
        Fixture(*players, start, generator.getrandbits(32))
        for start in _openings(game, int(games) // 2, opening_plies, generator)
        for players in ((player, opponent), (opponent, player))
    ]


def _openings(game: Game, count: int, plies: int, generator: random.Random) -> list[State]:
    """`count` unfinished positions, all different if there are enough to be found."""
    plies = check_count("opening_plies", plies)
    found: dict[State, None] = {}
    for _ in range(20 * count):
        state, referee = starting_state(game, None), Referee(game)
        for _ in range(plies):
            if is_chance(game, state):
                state = referee.result(state, roll(referee, state, generator))
            elif not game.is_terminal(state):
                move = random_player(referee, state, generator.getrandbits(32))
                state = referee.result(state, move)
        if not game.is_terminal(state):
            found[state] = None
        if len(found) == count:
            break
    if not found:
        raise ValueError(f"The game is over after {plies} random plies. Lower opening_plies.")
    return (list(found) * count)[:count]


def play_all(
    game: Game, fixtures: Sequence[Fixture], max_plies: int, jobs: int | None, progress: bool
) -> list[GameRecord]:
    """The records, in the order of the fixtures."""
    check_count("max_plies", max_plies)
    if jobs not in (None, -1):
        jobs = check_count("jobs, unless it is -1 for every core,", jobs, 1)
    try:
        records = _played(game, fixtures, max_plies, jobs)
        watched = with_a_bar(records, len(fixtures), "game") if progress else records
        return [replace(each, start=f.start) for each, f in zip(watched, fixtures, strict=True)]
    except PicklingError as error:
        raise ValueError(
            "A player or the game cannot be sent to another process: it uses something that "
            "cannot be pickled, such as an open file or a widget. Leave that out, or use jobs=1."
        ) from error


def _played(
    game: Game, fixtures: Sequence[Fixture], max_plies: int, jobs: int | None
) -> Iterable[GameRecord]:
    if browser.IN_BROWSER:  # it has no other process or thread, so the games take turns
        return (_play(game, fixture, max_plies) for fixture in fixtures)
    from joblib import Parallel, delayed

    workers = Parallel(jobs, return_as="generator")
    games = (delayed(_play)(game, fixture, max_plies) for fixture in fixtures)
    return workers(games)  # type: ignore[no-any-return]


def _play(game: Game, fixture: Fixture, max_plies: int) -> GameRecord:
    first, second, start, seed = fixture
    import numpy  # noqa: F401 - a player may import it later, and it must be seeded by then

    return play_game(game, first, second, start, seed=seed, max_plies=max_plies)
