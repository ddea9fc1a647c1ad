"""Write the shogi problems, labelled by Fairy-Stockfish. A stopped run resumes.

python scripts/find_tactics.py [problems] [tuning] [blind]

It needs the program `fairy-stockfish`, which Debian packages. Each seed gives one game of the
engine against itself, in which careless moves are mixed with careful ones, and at most one problem:
a position of that game in which one move is far better than any other. The course's own searches
have no say in what is kept. The second half of the blind set is harder: there the engine itself
chooses some other move at every depth from 1 to 4.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import warnings
from itertools import count
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from gamelib.commands.files import write_whole
from gamelib.core.game import State
from gamelib.studies import tsv
from gamelib.studies.tactics.contest import GAME
from gamelib.studies.tactics.recorded import FOLDER

HARDER_SEEDS = 300_000  # from this one on
SETS = {  # the parts of each: how many problems the file then holds, and the part's first seed
    "problems": [(300, 0)],
    "tuning": [(400, 100_000)],
    "blind": [(300, 200_000), (600, HARDER_SEEDS)],
}
RANDOM_PLIES, FIRST_PLY, MAX_PLIES = 4, 20, 200
CARELESS_DEPTH, CAREFUL_DEPTH, CARELESS_SHARE = 1, 5, 0.3
SHALLOW_DEPTHS, GLANCE_DEPTH, LABEL_DEPTH = (1, 2, 3, 4), 8, 12
GAP, DECIDED, MATE = 300, 1500, 30_000  # in the engine's centipawns
COLUMNS = "seed", "position", "best", "gap_cp"


class Opinion(NamedTuple):
    move: str
    score: int


def find_engine() -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which("fairy-stockfish", path=path) or sys.exit(
        "This needs the program fairy-stockfish. On Debian: apt install fairy-stockfish"
    )


def ask(engine: subprocess.Popen[str], state: State, depth: int, moves: int) -> list[Opinion]:
    """The engine's best `moves` moves. It starts afresh, so the answer is always the same."""
    assert engine.stdin and engine.stdout
    commands = f"setoption name MultiPV value {moves}", "usinewgame"
    position = f"position sfen {GAME.format(state)}"
    print(*commands, position, f"go depth {depth}", sep="\n", file=engine.stdin, flush=True)
    opinions: dict[str, Opinion] = {}
    for line in engine.stdout:
        words = line.split()
        if line.startswith("bestmove"):
            return list(opinions.values())
        if "multipv" in words and "pv" in words:
            unit, number = words[words.index("score") + 1 :][:2]
            score = int(number) if unit == "cp" else -MATE if number.startswith("-") else MATE
            opinions[words[words.index("multipv") + 1]] = Opinion(
                words[words.index("pv") + 1], score
            )
    raise RuntimeError("The engine stopped without an answer.")


def is_legal(state: State, text: str) -> bool:
    """The engine allows mate by a dropped pawn, which the rules do not."""
    return text in (GAME.format_move(state, move) for move in GAME.actions(state))


def self_play(engine: subprocess.Popen[str], generator: random.Random) -> list[State]:
    states = [GAME.initial]
    while len(states) <= MAX_PLIES and not GAME.is_terminal(state := states[-1]):
        if len(states) <= RANDOM_PLIES:
            move = generator.choice(GAME.actions(state))
        else:
            depth = CARELESS_DEPTH if generator.random() < CARELESS_SHARE else CAREFUL_DEPTH
            text = ask(engine, state, depth, 1)[0].move
            if not is_legal(state, text):
                break
            move = GAME.parse_move(state, text)
        states.append(GAME.result(state, move))
    return states


def stands_out(opinions: list[Opinion], gap: int) -> bool:
    """Is one move the best by `gap`, in a game that it, and not the position, decides?"""
    best, second = opinions[0].score, opinions[-1].score
    return best - second >= gap and best > -DECIDED and second < DECIDED


def problem(seed: int) -> list[object] | None:
    generator, pipe = random.Random(seed), subprocess.PIPE
    with subprocess.Popen([find_engine()], stdin=pipe, stdout=pipe, text=True) as engine:
        print("usi", "setoption name Hash value 4", sep="\n", file=engine.stdin)
        states = self_play(engine, generator)[FIRST_PLY:]
        for state in generator.sample(states, len(states)):
            # In check there are so few moves that a guess is often right.
            if GAME.is_terminal(state) or GAME.in_check(state):
                continue
            if not stands_out(glance := ask(engine, state, GLANCE_DEPTH, 2), GAP // 2):
                continue
            depths = SHALLOW_DEPTHS if seed >= HARDER_SEEDS else ()
            obvious = [ask(engine, state, depth, 1)[0].move for depth in depths]
            if glance[0].move in obvious:
                continue
            best, *rest = opinions = ask(engine, state, LABEL_DEPTH, 2)
            if (
                stands_out(opinions, GAP)
                and is_legal(state, best.move)
                and best.move not in obvious
            ):
                return [seed, GAME.format(state), best.move, best.score - rest[0].score]
    return None


def write_part(name: str, wanted: int, first_seed: int) -> None:
    path = FOLDER / f"{name}.tsv"
    done: list[Any] = [list(row.values()) for row in tsv.rows(path)] if path.exists() else []
    if len(done) >= wanted:
        return
    seeds = count(max([first_seed, *(int(row[0]) + 1 for row in done)]))
    warnings.filterwarnings("ignore", ".*tasks")  # joblib remarks on the games left unfinished
    for found in Parallel(-1, return_as="generator", batch_size=1)(map(delayed(problem), seeds)):
        if found:
            done.append(found)
            write_whole(path, "".join(map(tsv.line, [COLUMNS, *done])).encode())
            print(f"{name}: {len(done)} of {wanted}", flush=True)
        if len(done) == wanted:
            break


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the engine-labelled shogi problems.")
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)}; by default all")
    names = parser.parse_args().sets
    if not set(names) <= set(SETS):
        parser.error(f"the sets are {', '.join(SETS)}")
    find_engine()
    for name in names or SETS:
        for wanted, first_seed in SETS[name]:
            write_part(name, wanted, first_seed)


if __name__ == "__main__":
    main()
