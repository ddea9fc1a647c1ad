"""One match of the tournament. This is all that a worker has to run."""

import hashlib
from contextlib import closing
from typing import NamedTuple

from gamelib.arena.games import GameRecord, play_game
from gamelib.arena.schedule import paired_games
from gamelib.commands.processes import Allowance
from gamelib.commands.tournament.games import GAMES, SHEETS_GAME, SHEETS_NODES
from gamelib.commands.tournament.remote import Entrant, RemoteEngine
from gamelib.studies.project import OPENING_PLIES
from gamelib.view.drawing.words import counted

Pairing = tuple[Entrant, Entrant]


class Rules(NamedTuple):
    games: int  # in each match
    seed: str
    allowance: Allowance
    is_untraceable: bool = False  # whether the openings must not give the players' names away
    game: str = SHEETS_GAME
    nodes: int = SHEETS_NODES  # a student's engine may make this many for each move

    @property
    def terms(self) -> str:
        return f"{GAMES[self.game].title}, at {counted(self.nodes, 'node')} a move"


def match_key(pairing: Pairing, rules: Rules) -> str:
    """A hash of all that a match depends on. A saved match is played again only if it changes."""
    facts = [*map(tuple, pairing), rules.games, rules.seed, *map(float, rules.allowance)]
    # Keys from before there was a choice of games have no game in them, and must still be found.
    facts += [rules.nodes] if rules.game == SHEETS_GAME else [rules.nodes, rules.game]
    return _digest(facts)


def _digest(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


def play_match(pairing: Pairing, rules: Rules) -> tuple[Pairing, list[GameRecord]]:
    # Each match has openings of its own, or short matches would rank a class on one position.
    facts: list[object] = [rules.seed, *(entrant.name for entrant in pairing)]
    if rules.is_untraceable:  # with a class list, anyone could work out whose openings are whose
        facts += [entrant.cells for entrant in pairing]
    seed = int(_digest(facts)[:8], 16)
    game = GAMES[rules.game].game
    one, other = (RemoteEngine(each, rules.allowance, rules.game, rules.nodes) for each in pairing)
    with closing(one), closing(other):
        fixtures = paired_games(game, one, other, rules.games, OPENING_PLIES, seed)
        return pairing, [play_game(game, f.first, f.second, f.start, seed=f.seed) for f in fixtures]
