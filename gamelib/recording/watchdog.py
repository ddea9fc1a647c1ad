"""Stop code that never ends, in a browser, where nobody can interrupt it.

There is no second thread to watch the clock. So `sys.monitoring` calls us at each turn of the
student's loops and each call of their functions. Unlike `sys.settrace`, it goes on doing so after
we have raised an exception, which is how the stop gets past an `except:` that catches everything.
"""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import monotonic
from types import CodeType
from typing import Any

from gamelib.core import browser

# Seconds without a new node. A search makes one in well under a thousandth of that, even on a slow
# tablet, and its nodes have a budget of their own. So being slow is never mistaken for being stuck.
PATIENCE = 10
_TOOL = 4  # one of the numbers that sys.monitoring has not set aside for debuggers and profilers
_MONITORING: Any = getattr(sys, "monitoring", None)  # Python 3.11 has none, but no Pyodide is 3.11
_PACKAGE = str(Path(__file__).parents[1])
_INSTALLED = os.path.realpath(sysconfig.get_path("purelib"))
_LIBRARIES = _PACKAGE, _INSTALLED, os.path.dirname(os.__file__), "<frozen"


class Runaway(TimeoutError):
    """The code was stopped at its time limit."""


class _Stop(BaseException):
    """Not an Exception, so that the code cannot catch it by accident."""


@dataclass
class _Limit:
    seconds: float
    since: float
    is_spent: bool = False


_limits: list[_Limit] = []  # only the last, which is the innermost, is in force


@cache
def _is_watched(file: str, function: str) -> bool:
    """Every search of the package's calls a game's `result`, so that is enough to stop those."""
    return not file.startswith(_LIBRARIES) or (function == "result" and file.startswith(_PACKAGE))


def _look(code: CodeType, *_: int) -> Any:
    if not _is_watched(code.co_filename, code.co_name):
        return _MONITORING.DISABLE
    limit = _limits[-1]
    if limit.is_spent or monotonic() - limit.since > limit.seconds:
        limit.is_spent = True
        raise _Stop
    return None


def _listen(on: bool) -> None:
    events = _MONITORING.events
    if _MONITORING.get_tool(_TOOL) is None:
        _MONITORING.use_tool_id(_TOOL, "gamelib")
    for event in events.JUMP, events.PY_START:
        _MONITORING.register_callback(_TOOL, event, _look)
    _MONITORING.set_events(_TOOL, events.JUMP | events.PY_START if on else 0)


def note_progress() -> None:
    """Start the clock again. Call it only for something that cannot happen without end."""
    if _limits:
        _limits[-1].since = monotonic()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In a browser, raise Runaway after `seconds` without progress. Elsewhere, do nothing."""
    if not (browser.IN_BROWSER and _MONITORING):
        yield
        return
    _limits.append(limit := _Limit(seconds, monotonic()))
    try:
        if len(_limits) == 1:
            browser.guard_stack()
            _listen(True)
        yield
    except BaseException:
        if not limit.is_spent:  # or else it is the stop, or what the code made of the stop
            raise
    finally:
        if len(_limits) == 1:
            _listen(False)
        _limits.pop()
        note_progress()
    if limit.is_spent:
        raise Runaway(
            f"The code was stopped after {seconds:g} seconds. Is there a loop that never ends?"
        )
