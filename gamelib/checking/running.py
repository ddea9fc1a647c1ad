"""Run a student's code within a budget, and put whatever goes wrong into words."""

import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from inspect import ismethod
from types import CodeType
from typing import Any

import gamelib
from gamelib.checking import diagnoses
from gamelib.checking.own_checks import SUFFIX
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.recording import watchdog

METHODS = ("to_move", "actions", "result", "is_terminal", "utility")
_IMMUTABLE = ("item assignment", "can't set attribute", "attribute 'append'", "attribute 'pop'")
# Calls in progress. It is what Jupyter allows, and far more than any case needs. A student who
# raises Python's own limit would otherwise crash the kernel, or recurse where that is forbidden.
_DEEPEST = 3000
_MOST_CHARACTERS, _MOST_LINES = 2000, 40  # that are shown of what the code prints


class Mishap(BaseException):
    """The code gave no answer. Not an Exception, so that the student's `except` lets it by."""

    def __init__(self, finding: str, advice: str = "", diagnosis: str = diagnoses.UNKNOWN):
        self.finding, self.advice, self.diagnosis = finding, advice, diagnosis


def _too_deep() -> Mishap:
    return Mishap(
        "your function kept calling itself, until it was too deep to go on.",
        "Does it stop at a finished game? Does it call itself on the child, and not on the "
        "same state again?",
        "Recurses without end, or too deeply",
    )


def without_numpy(answer: Any) -> Any:
    """The answer with numpy's numbers and arrays made into Python's numbers and lists."""
    kind = type(answer)
    if kind in (list, tuple, set, frozenset):
        return kind(map(without_numpy, answer))
    if isinstance(answer, tuple) and hasattr(kind, "_make"):  # a named tuple
        return kind._make(map(without_numpy, answer))
    return answer.tolist() if kind.__module__ == "numpy" and hasattr(kind, "tolist") else answer


class Printed(io.TextIOBase):
    """Stands in for the screen, and keeps the beginning of what is written to it."""

    _kept = ""

    def write(self, text: str) -> int:
        if len(self._kept) <= _MOST_CHARACTERS:
            self._kept += text[: _MOST_CHARACTERS + 1]
        return len(text)

    def forget(self) -> None:
        self._kept = ""

    def shown(self) -> str:
        start = "".join(self._kept[:_MOST_CHARACTERS].splitlines(keepends=True)[:_MOST_LINES])
        more = "" if start == self._kept else "\n... and more, which is not shown."
        return start.rstrip().encode(errors="replace").decode() + more


class Watched:
    """Plays like `game`, but counts nodes, refuses illegal moves, and stops a runaway."""

    def __init__(self, game: Game, limit: int):
        self.nodes = 0
        self._game, self._limit, self._questions = game, limit, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_game"), name)

    def _count(self) -> None:
        self._questions += 1
        if self._questions % 512 == 0 and _is_too_deep():
            raise _too_deep()
        if self.nodes > self._limit or self._questions > 50 * self._limit:
            raise Mishap(
                f"your function was stopped at its budget of {self._limit:,} nodes.",
                "Is there a loop that never ends, or a state that is searched again and again?",
                "Searches without end, or far too much",
            )

    def is_terminal(self, state: State) -> bool:
        self._count()
        return self._game.is_terminal(state)

    def actions(self, state: State) -> list[Move]:
        self._count()
        return list(self._game.actions(state))

    def result(self, state: State, move: Move) -> State:
        self.nodes += 1
        move = move if type(move) is int else without_numpy(move)
        if move not in self.actions(state):
            raise Mishap(
                f"your function called game.result with {quote(move)}, which is not a legal move "
                "in that state.",
                "Did it overwrite `state` with a child inside the loop? Every move must be tried "
                "from the same state, so give the child a name of its own.",
                diagnoses.ILLEGAL_MOVE,
            )
        watchdog.note_progress()
        return self._game.result(state, move)


def _is_too_deep() -> bool:
    try:
        sys._getframe(_DEEPEST)
    except ValueError:  # there are not so many
        return False
    return True


def run(function: Callable[..., Any], *arguments: Any, printed: Printed | None = None) -> Any:
    """Call the student's code. It is called hundreds of times, so it prints only to `printed`.

    NotImplementedError gets through only if the code is a stub in which nothing has been written.
    """
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(min(limit, _DEEPEST))
        with redirect_stdout(printed or Printed()), watchdog.time_limit(watchdog.PATIENCE):
            answer = function(*arguments)
    except NotImplementedError as error:
        codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
        theirs = [code for code in codes if _is_theirs(code.co_filename)]
        if all(map(_is_stub, theirs)):
            raise
        raise unfinished(error) from None
    except KeyboardInterrupt:
        raise Mishap(
            "you interrupted it on this case.",
            "Is there a loop that never ends?",
            diagnoses.OUT_OF_TIME,
        ) from None
    except watchdog.Runaway:
        raise Mishap(
            f"your code was stopped after {watchdog.PATIENCE:g} seconds in which it neither "
            "finished nor got any further.",
            "Is there a loop that never ends? If you have a bare `except:`, name the error that "
            "it is for: it also catches the check's attempts to stop your code.",
            diagnoses.OUT_OF_TIME,
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except (Exception, SystemExit) as error:
        diagnosis = diagnoses.raised(type(error).__name__)
        raise Mishap(_describe(error), _advise(error), diagnosis) from None
    finally:
        sys.setrecursionlimit(limit)
    if answer is None:
        raise Mishap(
            f"{function.__name__ if ismethod(function) else 'your function'} returned None.",
            "Does every path through it end in a `return`? Printing an answer does not return it.",
            "Returns None",
        )
    return answer


def _is_theirs(filename: str) -> bool:
    return not (filename.startswith(gamelib.__path__[0]) or filename.endswith(SUFFIX))


def _is_stub(code: CodeType) -> bool:
    # Python drops the lines below a `raise`, but keeps the names that they use.
    names = {*code.co_names, *code.co_varnames[code.co_argcount :], *code.co_cellvars}
    return names == {"NotImplementedError"}


def unfinished(error: NotImplementedError) -> Mishap:
    """For an answer that has been begun, and has run into a stub's `raise`."""
    code = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
    finding = f"{code.co_name} reached the line `raise NotImplementedError()`."
    if _is_stub(code):
        advice = f"Write {code.co_name} in place of that line, and run its cell again."
        return Mishap(finding, advice, diagnoses.UNFINISHED)
    advice = "That line only held the place for your answer. Delete it, and run the cell again."
    return Mishap(finding, advice, diagnoses.RAISE_LEFT_IN)


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if _is_theirs(frame.filename)]
    place = f", at this line of {theirs[-1].name}: {theirs[-1].line}" if theirs else ""
    return f"your code raised {type(error).__name__} ({str(error)[:200]}){place}"


def _advise(error: BaseException) -> str:
    if any(words in str(error) for words in _IMMUTABLE):
        return "A state cannot be changed in place. Make a new one, and leave the old as it was."
    if "NoneType" in str(error):
        return "Something is None. Does every path through each function end in a `return`?"
    if isinstance(error, AttributeError) and hasattr(error.obj, "is_terminal"):
        return f"Every game has these methods: {', '.join(METHODS)}. The task names any others."
    if isinstance(error, TypeError) and "positional argument" in str(error):
        if ".utility()" in str(error):
            return "It is game.utility(state, player): say for whom you want the result."
        if len(traceback.extract_tb(error.__traceback__)) == 1:  # the check's own call
            return "Keep the arguments that the task gives. Any that you add need default values."
    if isinstance(error, NameError):
        return "Is the name spelt right, and have you run the cell that defines it?"
    if "empty" in str(error):
        return "A finished game has no moves. Do you test for that first?"
    return ""
