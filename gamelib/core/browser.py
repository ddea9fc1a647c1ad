"""What is different when Python runs inside a web page, as Pyodide."""

import sys
from contextlib import suppress
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
CLOCK_TICK = 0.001  # seconds. Browsers blur their clocks, some by this much, to protect privacy.
# Of C's stack. It holds about 250 calls that pass through a built-in, as in max(f(x) for x in xs).
# In Chromium the first kind of call to overflow the browser's own stack does so at about 160,000.
_STACK_BYTES = 130_000


def _engine() -> Any:
    return sys.modules["pyodide_js"]._module


def guard_stack() -> None:
    """Make deep recursion raise RecursionError, before it fills the browser's stack.

    That would end the kernel, and Python cannot see it coming. But C's stack grows in step with
    it, so we tell Python that C's is small. Plain calls use neither, and can go as deep as ever.
    """
    if "pyodide_js" not in sys.modules:
        return
    from ctypes import c_size_t, c_void_p, pythonapi

    with suppress(AttributeError):  # another version of Pyodide may lack one of these
        protect = pythonapi.PyUnstable_ThreadState_SetStackProtection
        pythonapi.PyThreadState_Get.restype = c_void_p
        end = _engine()._emscripten_stack_get_base() - _STACK_BYTES
        protect(c_void_p(pythonapi.PyThreadState_Get()), c_void_p(end), c_size_t(_STACK_BYTES))


def memory_taken() -> int:
    """The bytes that Python has had from the browser. It never gives any back."""
    return int(_engine().HEAP8.length)


guard_stack()
