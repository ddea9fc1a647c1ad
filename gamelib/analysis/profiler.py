"""Run a search under cProfile, and boil its report down to one row for each named function."""

import cProfile
import os
import sys
import sysconfig
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, NamedTuple

from gamelib.core import referee

_LIBRARIES = (os.path.dirname(os.__file__), "<frozen", "<string>")
_INSTALLED = sysconfig.get_path("purelib")
_LONGEST_TURN = 30  # seconds. Not for ever, since on Windows it is a thread that interrupts a cell.


class Cost(NamedTuple):
    calls: int
    seconds: float  # in the function itself, and not in the other rows that it calls


def _is_ours(code: CodeType) -> bool:
    """Is this the search's or the game's own code, and not Python's?"""
    return code.co_filename.startswith(_INSTALLED) or not code.co_filename.startswith(_LIBRARIES)


def _owner(code: CodeType) -> str:
    """The function's name. A comprehension or a lambda goes by the name of the one round it."""
    names = [part for part in code.co_qualname.split(".") if not part.startswith("<")]
    return names[-1] if names else code.co_name


@contextmanager
def _other_threads_waiting() -> Iterator[None]:
    """From Python 3.12, cProfile mixes up the calls of all threads, and Jupyter has several."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_LONGEST_TURN)
    try:
        time.sleep(0.01)  # a thread that is already in line has its turn now
        yield
    finally:
        sys.setswitchinterval(usual)


def costs(run: Callable[[], Any]) -> dict[str, Cost]:
    """A built-in counts as part of its caller, and a library's function includes all it calls."""
    profiler = cProfile.Profile()
    with _other_threads_waiting():
        profiler.runcall(run)
    calls, seconds = Counter[str](), dict[str, float]()
    for entry in profiler.getstats():
        if isinstance(entry.code, str) or not _is_ours(entry.code):
            continue
        if entry.code.co_filename == referee.__file__:  # counting nodes is no part of the search
            continue
        name = _owner(entry.code)
        calls[name] += entry.callcount if entry.code.co_name == name else 0
        seconds[name] = seconds.get(name, 0) + entry.inlinetime
        for callee in entry.calls or ():
            if isinstance(callee.code, str):  # a built-in
                seconds[name] += callee.inlinetime
            elif callee.code.co_filename.startswith("<"):  # such as a NamedTuple's constructor
                seconds[name] += 0 if _is_ours(callee.code) else callee.totaltime
            elif not _is_ours(callee.code):
                library = callee.code.co_name
                calls[library] += callee.callcount
                seconds[library] = seconds.get(library, 0) + callee.totaltime
    return {name: Cost(calls[name], seconds[name]) for name in seconds}
