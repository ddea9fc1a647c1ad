"""Record the experiment of lessons 10 and 11, on every core. A stopped run resumes.

python benchmarks/selective.py [PART ...] [--people FILE]

The parts `tuning`, `seconds`, `blind` and `timed-match` go by the clock, and need an idle machine.
`nodes` and `matches` do not. Only what the files lack is run, so to repeat something, first delete
its lines.
FILE holds further problems, in the columns of the course's own.
"""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from recording import Row, complete

from gamelib import play_game
from gamelib.arena.schedule import paired_games
from gamelib.studies.tactics import CONTESTANTS, attempt, contest
from gamelib.studies.tactics.contest import GAME
from gamelib.studies.tactics.recorded import ATTEMPTS, GAMES, SETS, read_problems

OLD = "quiescence and futility"
TIMED = ["plain", OLD, "partial", "full", "tuned"]
TUNED = ["partial", "full", *(name for name in CONTESTANTS if name.startswith("lean"))]
BLIND = ["plain", OLD, "partial", "full", "focused", "control"]
COUNTED = [name for name in CONTESTANTS if not name.startswith(("lean", "focused", "control"))]
SECONDS = {"tuning": contest.TUNING_SECONDS, "blind": contest.BLIND_SECONDS}
PAIRINGS = [(name, "plain") for name in (OLD, "partial", "full")]
PAIRINGS += [(name, OLD) for name in ("tuned", "partial")]


def record(limit: str, source: str, path: Path, names: Sequence[str]) -> None:
    problems = read_problems(path)

    def one_attempt(limit: str, source: str, contestant: str, problem: int) -> Row:
        if limit == "nodes":
            found = attempt(contestant, problems[problem], max_nodes=contest.NODES)
        else:
            seconds = SECONDS.get(source, contest.SECONDS)
            found = attempt(contestant, problems[problem], seconds=seconds)
        return found._asdict() | {"solved": int(found.solved)}

    tasks = [
        {"limit": limit, "source": source, "contestant": name, "problem": number}
        for name in names
        for number in range(len(problems))
    ]
    random.Random(0).shuffle(tasks)  # so that a slow spell of the machine favours nobody
    complete(ATTEMPTS, one_attempt, tasks)


def matches(limit: str, pairings: Sequence[tuple[str, str]], games: int, **budget: float) -> None:
    tasks = [{"player": p, "opponent": o, "game": n} for p, o in pairings for n in range(games)]
    seed = list(GAMES).index(limit)  # so that the timed games have fresh openings
    complete(GAMES[limit], partial(one_game, games, seed, budget), tasks)


def one_game(games: int, seed: int, budget: Row, player: str, opponent: str, game: int) -> Row:
    one, other = (partial(CONTESTANTS[name], **budget) for name in (player, opponent))
    fixtures = paired_games(GAME, one, other, games, contest.OPENING_PLIES, seed=seed)
    first, second, start, _ = fixtures[game]
    played = play_game(GAME, first, second, start, max_plies=contest.MAX_PLIES)
    if played.forfeited:
        raise RuntimeError(played.reason)
    states = played.states(GAME)
    return {
        "winner": played.winner,
        "reason": played.reason,
        "start": GAME.format(start),
        "moves": " ".join(map(GAME.format_move, states, played.moves)),
    }


def main() -> None:
    parts = "tuning", "seconds", "nodes", "matches", "blind", "timed-match"
    parser = argparse.ArgumentParser(description="Record the experiment of lessons 10 and 11.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--people", type=Path, metavar="FILE", help="problems from people's games")
    given = parser.parse_args()
    if not set(given.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    if given.people and not given.people.is_file():
        parser.error(f"there is no file {given.people}")
    sources = {"test": SETS["test"]} | ({"people": given.people} if given.people else {})
    for part in given.parts or parts:
        if part == "tuning":
            record("seconds", "tuning", SETS["tuning"], TUNED)
        elif part == "matches":
            matches("nodes", PAIRINGS, contest.MATCH_GAMES, max_nodes=contest.MATCH_NODES)
        elif part == "blind":
            record("seconds", "blind", SETS["blind"], BLIND)
        elif part == "timed-match":
            pairing = "focused", OLD
            matches("seconds", [pairing], contest.TIMED_GAMES, seconds=contest.MATCH_SECONDS)
        else:
            for source, path in sources.items():
                record(part, source, path, TIMED if part == "seconds" else COUNTED)


if __name__ == "__main__":
    main()
