"""The program in which one engine runs. It reads a request a line, and answers each in JSON."""

import __future__

import ast
import builtins
import json
import os
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from types import ModuleType
from typing import Any, NoReturn

import numpy

from gamelib.arena import schedule
from gamelib.arena.players import consult, legal_move
from gamelib.checking.borrowing import ready_made_search
from gamelib.checking.sheet import Sheet  # noqa: F401 - loaded now, and not in an engine's time
from gamelib.commands.tournament.games import GAMES
from gamelib.commands.tournament.magics import CELL, QuietShell, is_understood, statements
from gamelib.core.game import Move, State
from gamelib.studies.project import OPPONENTS, OverBudget, check_engine


class _Stop(BaseException):
    """Not an Exception, so that an engine cannot catch it by accident."""


class _Host:
    def __init__(self, game: Any, nodes: int):
        self._game, self._nodes, self._left = game, nodes, inf
        play = type(game).result

        def result(game: Any, state: State, move: Move) -> State:
            self._left -= 1
            if self._left < 0:
                raise _Stop
            return play(game, state, move)

        type(game).result = result  # on the class, since an engine may have a game of its own

    def read(self, cells: list[str]) -> None:
        """Parse the cells before the engine's time starts, since that may have to load IPython."""
        for cell in cells:
            is_understood(cell)

    def load(self, cells: list[str], opponent: str) -> None:
        """Run the cells afresh. A statement that fails does not stop the next."""
        self._opponent, failures = opponent, list[str]()
        module = sys.modules["entry"] = ModuleType("entry")

        def run_cell(cell: str) -> None:
            with _noting(failures):
                for statement in statements(cell):
                    with _noting(failures):
                        # As on the sheet, an annotation may name what was never imported.
                        lazy = __future__.annotations.compiler_flag
                        exec(compile(ast.Module([statement], []), CELL, "exec", lazy), vars(module))

        # Among the builtins, or the check for borrowed searches would take it for one.
        vars(builtins)["get_ipython"] = lambda: QuietShell(run_cell)
        for cell in cells:
            run_cell(cell)
        if not opponent:
            if not hasattr(module, "engine"):
                raise NameError(" ".join(["its cells define no engine.", *failures[-1:]]))
            self._engine = module.engine
            check_engine(self._engine)
            if name := ready_made_search(self._engine):
                raise ValueError(f"it relies on the package's {name}.")

    def move(self, position: str, seed: int) -> Any:
        game, state = self._game, self._game.parse(position)
        if self._opponent:
            return legal_move(consult(OPPONENTS[self._opponent], game, state, seed), game, state)
        self._left = self._nodes
        try:
            answer = consult(partial(self._engine, max_nodes=self._nodes), game, state, seed)
        except _Stop:
            answer = None
        finally:
            has_overspent, self._left = self._left < 0, inf
        if has_overspent:
            raise OverBudget(f"it called game.result more than {self._nodes} times for one move.")
        return legal_move(answer, game, state)


@contextmanager
def _noting(failures: list[str]) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        failures.append(_words(error))


def _no_matches(*arguments: Any, **options: Any) -> NoReturn:
    raise RuntimeError("an entry may not play matches of its own.")


def _words(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == CELL]
    place = f" (in {frames[-1].name}, at line {frames[-1].lineno} of its cell)" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{place}"


def main(game: str, nodes: int) -> None:
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:  # an engine may print, or ask for input
        os.dup2(nowhere, stream)
    # A match left among the engine's cells, as an experiment, would use up its time to load.
    vars(schedule)["play_game"] = _no_matches
    host = _Host(GAMES[game].game, nodes)
    print("{}", file=answers, flush=True)
    for line in requests:
        verb, seed, arguments = json.loads(line)
        random.seed(seed)
        numpy.random.seed(seed)
        try:
            answer = {"answer": getattr(host, verb)(*arguments)}
        except BaseException as error:
            answer = {"error": _words(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
