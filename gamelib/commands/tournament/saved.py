"""games.jsonl: one line for each finished match. A stopped tournament resumes from it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product
from os.path import commonprefix
from pathlib import Path
from typing import Any, NamedTuple

from gamelib.arena.games import GameRecord
from gamelib.commands.files import CourseError
from gamelib.commands.tournament.games import GAMES, SHEETS_GAME, SHEETS_NODES
from gamelib.commands.tournament.pairings import Pairing, Rules, match_key
from gamelib.commands.tournament.remote import Entrant

FORMAT = 1


class SavedMatch(NamedTuple):
    players: tuple[str, str]  # as they were called then; the first is player 0 in games 0, 2, ...
    records: list[GameRecord]
    is_untraceable: bool  # see `Rules`
    is_from_first_release: bool = False  # which understood less of Jupyter's syntax


def columns(record: GameRecord) -> str:
    return "".join(str(move + 1) for move in record.moves)


def read_matches(path: Path, game: str = SHEETS_GAME) -> dict[str, SavedMatch]:
    """Each match of `game`, by its key. A line that is cut short or damaged is played again."""
    matches = {}
    for saved in _lines(path):
        if saved["game"] == game:
            with suppress(ValueError, KeyError, TypeError):
                one, other = saved["players"]
                records = [_record(game, each) for each in saved["games"]]
                origin = saved.get("untraceable", False), "untraceable" not in saved
                matches[saved["key"]] = SavedMatch((one, other), records, *origin)
    return matches


def saved_terms(path: Path) -> Counter[tuple[str, int]]:
    """How many matches are saved for each game and budget."""
    return Counter((saved["game"], saved["nodes"]) for saved in _lines(path))


def _lines(path: Path) -> Iterator[dict[str, Any]]:
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError, KeyError, TypeError):
            saved = {"game": SHEETS_GAME, "nodes": SHEETS_NODES} | json.loads(line)
            if saved["format"] > FORMAT:
                raise CourseError(
                    f"{path} is from a newer version of the course. Upgrade this one."
                )
            if isinstance(saved["game"], str) and isinstance(saved["nodes"], int):
                yield saved


def _record(name: str, saved: dict[str, Any]) -> GameRecord:
    game, moves = GAMES[name].game, []
    start = state = game.parse(saved["start"])
    for text in saved["moves"]:
        if name == SHEETS_GAME:  # a large class has millions of these, which need no position
            moves.append(int(text) - 1)
        else:
            moves.append(game.parse_move(state, text))
            state = game.result(state, moves[-1])
    return GameRecord(start, tuple(moves), saved["winner"], saved["reason"], saved["forfeited"])


def _written(name: str, record: GameRecord) -> dict[str, Any]:
    game = GAMES[name].game
    if name == SHEETS_GAME:
        moves: Sequence[str] = columns(record)
    else:
        moves = list(map(game.format_move, record.states(game), record.moves))
    return vars(record) | {"start": game.format(record.start), "moves": moves}


def recall_matches(
    saved: dict[str, SavedMatch], entrants: list[Entrant], rules: Rules
) -> dict[Pairing, SavedMatch]:
    """The matches that need not be played again, each under its pairing as it was played."""
    former, found = _former_selves(saved, entrants, rules), dict[Pairing, SavedMatch]()
    for pairing in combinations(entrants, 2):
        for a, b in pairing[::-1], pairing:
            for then in product([*former[a], a], [*former[b], b]):
                if match := saved.get(match_key((then[0], then[1]), rules)):
                    found.pop((b, a), None)
                    found[a, b] = match
    return found


def _former_selves(
    saved: dict[str, SavedMatch], entrants: list[Entrant], rules: Rules
) -> dict[Entrant, list[Entrant]]:
    """Each entrant under any names that it had before, as when a namesake had not yet entered.

    A name that is out of use belongs to the entrant whose code gives the keys saved under it.
    """
    current, ladder = {each.name for each in entrants}, [e for e in entrants if e.opponent]
    former: dict[Entrant, list[Entrant]] = {each: [] for each in entrants}
    for name in sorted({name for match in saved.values() for name in match.players} - current):
        # Students may hand in the same code, so try the likeliest name first.
        for entrant in sorted(entrants, key=lambda each: -len(commonprefix([each.name, name]))):
            then = entrant._replace(name=name)
            witnesses = [(then, each) for each in ladder] + [(entrants[0], then)]
            if any(match_key(pairing, rules) in saved for pairing in witnesses):
                former[entrant].append(then)
                break
    return former


def add_match(path: Path, pairing: Pairing, rules: Rules, match: SavedMatch) -> None:
    key, games = match_key(pairing, rules), [_written(rules.game, r) for r in match.records]
    facts = {"format": FORMAT, "key": key, "players": match.players, "games": games}
    terms = {"untraceable": match.is_untraceable, "game": rules.game, "nodes": rules.nodes}
    line = json.dumps(facts | terms)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab+") as file:
        file.seek(max(0, file.tell() - 1))
        if file.read(1) not in (b"", b"\n"):  # an earlier run was stopped in the middle of a line
            file.write(b"\n")
        file.write(line.encode() + b"\n")
