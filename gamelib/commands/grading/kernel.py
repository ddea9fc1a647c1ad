"""Run one student's cells in a kernel of their own, within limits on time, memory and output.

This protects a batch from accidents. It is not a sandbox: the code has the instructor's rights.
"""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty
from time import monotonic
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from gamelib.checking import diagnoses
from gamelib.checking.own_checks import FOLDER_VARIABLE
from gamelib.commands.files import CourseError, write_whole
from gamelib.commands.processes import WATCH_EVERY, Allowance, Family, Watchdog

_MOST_OUTPUTS = 30  # of one cell
_SILENCE = 1  # seconds without output, after which a cell that has replied is taken to be over
_KEPT = ("stream", "display_data", "execute_result", "error")
_PRELUDE = Path(__file__).with_name("prelude.py").read_text(encoding="utf-8")


class Stopped(Exception):
    """A cell did not finish. `status` is "timeout" or "crashed"."""

    def __init__(self, diagnosis: str, reason: str):
        super().__init__(reason)
        self.diagnosis = diagnosis
        self.status = "timeout" if diagnosis == diagnoses.OUT_OF_TIME else "crashed"


class Cancelled(Exception):
    """The instructor stopped the batch."""


class Kernel:
    """After a cell is stopped, the next runs in a new kernel that has rerun the good ones."""

    def __init__(
        self,
        allowance: Allowance,
        cancel: threading.Event,
        checks: Mapping[str, bytes] | None = None,
    ):
        """`checks` are the instructor's own files of checks, by their names."""
        self._allowance, self._cancel, self._checks = allowance, cancel, checks or {}
        self._finished: list[str] = []
        self._manager: Any = None

    def run(self, code: str) -> list[Any]:
        """The cell's outputs."""
        while self._manager is None:
            self._start()
            for earlier in self._finished:
                try:
                    self._execute(earlier, self._allowance)
                except Stopped:
                    self._finished.remove(earlier)
                    break
        outputs = self._execute(code, self._allowance)
        self._finished.append(code)
        return outputs

    def close(self) -> None:
        if self._manager is not None:
            self._family.kill()
            self._client.stop_channels()
            self._manager.shutdown_kernel(now=True)
            self._manager = None
            self._folder.cleanup()

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="grade", ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        (folder / "work").mkdir()
        # Parallel kernels could pick the same port, so use socket files where we can. The system
        # allows those only a short path.
        local = os.name == "posix" and len(str(folder)) < 90
        manager = KernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # so this Python, and no other
            connection_file=str(folder / "kernel.json"),
            **({"transport": "ipc", "ip": str(folder / "k")} if local else {}),
        )
        settings = {"IPYTHONDIR": str(folder / "ipython"), "OPENBLAS_NUM_THREADS": "1"}
        settings[FOLDER_VARIABLE] = str(folder / "checks")
        for name, content in self._checks.items():
            write_whole(folder / "checks" / name, content)
        self._family = Family()
        specification: Any = manager.kernel_spec
        specification.argv = self._family.command([sys.executable, *specification.argv[1:]])
        manager.start_kernel(
            cwd=folder / "work",
            env={**os.environ, **settings},
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._manager, self._client = manager, manager.client()
        self._family.follow(self._manager.provisioner.pid)
        self._client.start_channels(stdin=False, hb=False, control=False)
        try:
            self._client.wait_for_ready(120)
            # Through `exec`, so that it leaves none of its names among the student's.
            prelude = f"exec({_PRELUDE!r}, {{'__name__': '__main__'}})"
            self._execute(prelude, self._allowance._replace(seconds=120))
        except (RuntimeError, Stopped) as error:
            self.close()
            raise CourseError(
                f"a kernel for {sys.executable} would not start, through no student's fault: "
                f"{error} Check --memory and --jobs, then run the same command again."
            ) from None

    def _execute(self, code: str, allowance: Allowance) -> list[Any]:
        request = self._client.execute(code, allow_stdin=False, stop_on_error=False)
        outputs: list[Any] = []
        reply: dict[str, Any] = {}
        watchdog = Watchdog(self._family, self._manager.is_alive, allowance)
        heard = monotonic()
        try:
            while True:
                self._enforce(watchdog, allowance)
                try:
                    message, heard = self._client.get_iopub_msg(timeout=WATCH_EVERY), monotonic()
                except Empty:
                    # A kernel drops the messages that we are too slow to read, even the "idle" that
                    # ends a cell. Its reply comes by another channel and is never dropped, so a
                    # reply followed by silence also ends the cell.
                    if not reply and (reply := self._reply(request, wait=0)):
                        heard = monotonic()
                    if reply and monotonic() - heard > _SILENCE:
                        break
                    continue
                if message["parent_header"].get("msg_id") != request:
                    continue
                if message["content"].get("execution_state") == "idle":
                    break
                kind = message["msg_type"]
                output = _output(message)
                decides = kind == "error" or carried_diagnosis(output)
                if decides or (kind in _KEPT and len(outputs) < _MOST_OUTPUTS):
                    outputs.append(output)
            reply = reply or self._reply(request, wait=5)
            # `exit()` ends a kernel only after its cell finishes. Blame that cell, not the next.
            if any(each.get("source") == "ask_exit" for each in reply.get("payload", [])):
                raise Stopped(diagnoses.CRASHED, "shut its kernel down")
            # Likewise a cell that fails for want of memory, and keeps what it took.
            if reply.get("ename") == "MemoryError":
                raise Stopped(diagnoses.OUT_OF_MEMORY, "ran out of memory")
        except Stopped:
            self.close()
            raise
        if reply.get("status") == "error" and all(o.output_type != "error" for o in outputs):
            error = {key: reply.get(key, "") for key in ("ename", "evalue", "traceback")}
            outputs.append(_output({"msg_type": "error", "content": error}))
        return outputs

    def _enforce(self, watchdog: Watchdog, allowance: Allowance) -> None:
        if self._cancel.is_set():
            raise Cancelled
        match watchdog.trouble():
            case "died":
                raise Stopped(diagnoses.CRASHED, "killed its kernel")
            case "memory":
                raise Stopped(
                    diagnoses.OUT_OF_MEMORY, f"used more than {allowance.megabytes:,} MB of memory"
                )
            case "time":
                raise Stopped(
                    diagnoses.OUT_OF_TIME, f"was stopped after {allowance.seconds:g} seconds"
                )

    def _reply(self, request: str, wait: float) -> dict[str, Any]:
        with suppress(Empty):
            while True:
                message = self._client.get_shell_msg(timeout=wait)
                if message["parent_header"]["msg_id"] == request:
                    return dict(message["content"])
        return {}


def carried_diagnosis(output: Any) -> str:
    """What a check that failed has put in its output's metadata, where no `print` reaches."""
    metadata = output.get("metadata")
    return str(metadata.get(diagnoses.METADATA_KEY, "")) if isinstance(metadata, dict) else ""


def _output(message: dict[str, Any]) -> Any:
    """As a notebook stores it, but unvalidated: a student's code can display anything."""
    return nbformat.from_dict({"output_type": message["msg_type"], **message["content"]})
