"""The problems, and the results that benchmarks/selective.py recorded."""

from pathlib import Path

from gamelib.arena.games import GameRecord
from gamelib.arena.matches import MatchResult, scored
from gamelib.core.errors import quote
from gamelib.studies.tactics.contest import CONTESTANTS, GAME, Attempt, Problem
from gamelib.studies.tsv import check_whole, number_or_none, parse_line, rows

FOLDER = Path(__file__).parent
ATTEMPTS = FOLDER / "attempts.tsv"
GAMES = {"nodes": FOLDER / "games.tsv", "seconds": FOLDER / "timed_games.tsv"}
SETS = {
    "test": FOLDER / "problems.tsv",
    "tuning": FOLDER / "tuning.tsv",
    "blind": FOLDER / "blind.tsv",
}


def read_problems(path: Path) -> list[Problem]:
    found = []
    for row in rows(path):
        state = GAME.parse(row["position"])
        found.append(Problem(state, GAME.parse_move(state, row["best"]), int(row["gap_cp"])))
    return found


def problems(source: str = "test") -> list[Problem]:
    """The 300 "test" problems, the 400 "tuning" ones, or the 600 "blind" ones.

    The searches were developed on the first two sets. The second half of the third is harder.
    """
    if source not in SETS:
        raise ValueError(f"The sets of problems are {list(SETS)}, not {quote(source)}.")
    return read_problems(SETS[source])


def recorded_attempts(limit: str, source: str = "test") -> dict[str, list[Attempt]]:
    """For each contestant, its attempt at each problem, with `limit` "seconds" or "nodes".

    `source` may also be "people": positions from people's games, which are not ours to ship.
    """
    found: dict[str, list[Attempt]] = {name: [] for name in CONTESTANTS}
    recorded = rows(ATTEMPTS)
    wanted = [row for row in recorded if (row["limit"], row["source"]) == (limit, source)]
    for name, attempts in found.items():
        own = [row for row in wanted if row["contestant"] == name]
        check_whole(ATTEMPTS, (row["problem"] for row in own))
        attempts += [Attempt(r["solved"] == "1", int(r["depth"]), int(r["nodes"])) for r in own]
    if not any(found.values()):
        known = sorted({(row["limit"], row["source"]) for row in recorded})
        raise ValueError(f"Nothing was recorded for {(limit, source)}. There are {known}.")
    return {name: attempts for name, attempts in found.items() if attempts}


def recorded_matches(limit: str = "nodes") -> dict[tuple[str, str], MatchResult]:
    """For each pairing, how the match went for the first-named, at equal "nodes" or "seconds"."""
    if limit not in GAMES:
        raise ValueError(f"The limit is 'nodes' or 'seconds', not {quote(limit)}.")
    games: dict[tuple[str, str], list[GameRecord]] = {}
    for row in (recorded := rows(GAMES[limit])):
        start = GAME.parse(row["start"])
        moves = parse_line(GAME, start, row["moves"])
        record = GameRecord(start, moves, number_or_none(row["winner"]), row["reason"])
        games.setdefault((row["player"], row["opponent"]), []).append(record)
    for pairing in games:
        own = [row for row in recorded if (row["player"], row["opponent"]) == pairing]
        check_whole(GAMES[limit], (row["game"] for row in own))
    return {pairing: scored(records) for pairing, records in games.items()}
