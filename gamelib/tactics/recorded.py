"""The problems, and the results that benchmarks/selective.py recorded."""

from pathlib import Path

from gamelib.arena.games import GameRecord
from gamelib.arena.matches import MatchResult, scored
from gamelib.games.checks import quote
from gamelib.games.shogi_sfen import read_move
from gamelib.tactics.contest import CONTESTANTS, GAME, Attempt, Problem
from gamelib.tsv import number_or_none, rows

FOLDER = Path(__file__).parent
ATTEMPTS, GAMES = FOLDER / "attempts.tsv", FOLDER / "games.tsv"
SETS = {"test": FOLDER / "problems.tsv", "tuning": FOLDER / "tuning.tsv"}


def read_problems(path: Path) -> list[Problem]:
    found = []
    for row in rows(path):
        state = GAME.parse(row["position"])
        found.append(Problem(state, GAME.parse_move(state, row["best"]), int(row["gap_cp"])))
    return found


def problems(source: str = "test") -> list[Problem]:
    """The 300 "test" problems, or the 400 "tuning" ones on which every setting was chosen."""
    if source not in SETS:
        raise ValueError(f"The sets of problems are 'test' and 'tuning', not {quote(source)}.")
    return read_problems(SETS[source])


def recorded_attempts(limit: str, source: str = "test") -> dict[str, list[Attempt]]:
    """For each contestant, its attempt at each problem, with `limit` "seconds" or "nodes".

    `source` may also be "people": positions from people's games, which are not ours to ship.
    """
    found: dict[str, list[Attempt]] = {name: [] for name in CONTESTANTS}
    recorded = rows(ATTEMPTS)
    for row in recorded:
        if (row["limit"], row["source"]) == (limit, source):
            attempt = Attempt(row["solved"] == "1", int(row["depth"]), int(row["nodes"]))
            found[row["contestant"]].append(attempt)
    if not any(found.values()):
        known = sorted({(row["limit"], row["source"]) for row in recorded})
        raise ValueError(f"Nothing was recorded for {(limit, source)}. There are {known}.")
    return {name: attempts for name, attempts in found.items() if attempts}


def recorded_matches() -> dict[tuple[str, str], MatchResult]:
    """For each pairing, how the match went for the first-named contestant."""
    games: dict[tuple[str, str], list[GameRecord]] = {}
    for row in rows(GAMES):
        start = state = GAME.parse(row["start"])
        moves = []
        for text in row["moves"].split():
            moves.append(read_move(state, text))
            state = GAME.result(state, moves[-1])
        record = GameRecord(start, tuple(moves), number_or_none(row["winner"]), row["reason"])
        games.setdefault((row["player"], row["opponent"]), []).append(record)
    return {pairing: scored(records) for pairing, records in games.items()}
