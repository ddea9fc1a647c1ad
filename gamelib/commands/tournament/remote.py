"""An engine in a process of its own, as a player for the arena.

This keeps one engine's accidents from the others. It is not a sandbox.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Self

from gamelib.arena.games import Forfeit
from gamelib.commands.files import CourseError
from gamelib.commands.processes import WATCH_EVERY, Allowance, Family, Watchdog
from gamelib.core.game import Move, State

_STARTING = Allowance(120, 10**6)
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Entrant(NamedTuple):
    name: str
    cells: tuple[str, ...] = ()  # the code that defines a student's `engine`
    opponent: str = ""  # or else, which of the project's opponents this is


class RemoteEngine:
    def __init__(self, entrant: Entrant, allowance: Allowance, game: str, nodes: int):
        self._entrant, self._allowance = entrant, allowance
        self._command = [sys.executable, "-m", "gamelib.commands.tournament.host", game, str(nodes)]
        self._process: Any = None
        self._is_read = self._is_loaded = False

    def for_new_game(self) -> Self:
        if self._process is None:
            self._start()
        self._is_loaded = False
        return self

    def __call__(self, game: Any, state: State, seed: int) -> Move:
        if not self._is_read:
            patient = self._allowance._replace(seconds=_STARTING.seconds)
            self._ask("read", seed, [self._entrant.cells], patient, "to read its cells")
            self._is_read = True
        if not self._is_loaded:
            code = [self._entrant.cells, self._entrant.opponent]
            self._ask("load", seed, code, self._allowance, "to run its cells")
            self._is_loaded = True
        return self._ask("move", seed, [game.format(state), seed], self._allowance, "over a move")

    def close(self) -> None:
        if self._process is not None:
            self._family.kill()
            self._process.wait()
            with suppress(OSError):
                self._process.stdin.close()
            self._process = None
            self._folder.cleanup()

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="engine", ignore_cleanup_errors=True)
        self._family = Family()
        self._process = process = subprocess.Popen(
            self._family.command(self._command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder.name,
            env={**os.environ, **_SETTINGS},
            text=True,
            start_new_session=True,  # so that Ctrl-C is never mistaken for its crash
        )
        self._family.follow(process.pid)
        self._lines = lines = SimpleQueue[str]()

        def listen(answers: Any) -> None:
            with answers:
                for line in answers:
                    lines.put(line)

        threading.Thread(target=listen, args=[process.stdout], daemon=True).start()
        try:
            self._answer(_STARTING, "to start")
            self._is_read = False
        except Forfeit as trouble:
            raise CourseError(
                f"an engine's process would not start, through no student's fault: {trouble} "
                "Check --jobs, then run the same command again."
            ) from None

    def _ask(
        self, verb: str, seed: int, arguments: list[Any], allowance: Allowance, doing: str
    ) -> Any:
        with suppress(OSError):  # if it has died, we find that out next
            print(json.dumps([verb, seed, arguments]), file=self._process.stdin, flush=True)
        reply = self._answer(allowance, doing)
        if "error" in reply:
            raise Forfeit(reply["error"])
        return reply["answer"]

    def _answer(self, allowance: Allowance, doing: str) -> Any:
        watchdog = Watchdog(self._family, lambda: self._process.poll() is None, allowance)
        while not (trouble := watchdog.trouble()):
            with suppress(Empty):
                return json.loads(self._lines.get(timeout=WATCH_EVERY))
        self.close()
        reasons = {
            "died": "Its process died.",
            "memory": f"It used more than {allowance.megabytes:,} MB of memory.",
            "time": f"It took more than {allowance.seconds:g} seconds {doing}.",
        }
        raise Forfeit(reasons[trouble])
