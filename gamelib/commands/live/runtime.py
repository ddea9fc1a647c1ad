"""The browser's Python: a distribution of Pyodide, either elsewhere or inside the site."""

import io
import json
import re
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from gamelib.commands.files import CourseError
from gamelib.commands.live.downloads import download, pins

LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# What the kernel and the course take from a distribution. The course can do without the last.
NEEDED = ("micropip", "ipython", "jedi", "joblib", "networkx", "numpy", "tqdm", "typing-extensions")
_CHARTS = "matplotlib"


@dataclass(frozen=True)
class Runtime:
    packages: list[str]  # those to load before the first cell runs
    address: str | None = None  # of its folder; None means the kernel's usual one, or `files`
    files: dict[str, bytes] = field(default_factory=dict)


def find_runtime(choice: str | None) -> Runtime:
    """What `--runtime` asks for."""
    if choice is None:
        return Runtime([*NEEDED, _CHARTS])
    if choice == "small":
        return _small()
    if re.match(r"(?i)https?://", choice):
        return _at_address(re.sub(r"/(pyodide(\.m?js|-lock\.json))?$", "", choice))
    return _in_folder(Path(choice).expanduser())


def normal(name: str) -> str:
    """A package's name, as a lock file's keys spell it."""
    return re.sub(r"[-_.]+", "-", name).lower()


def with_dependencies(names: Iterable[str], packages: dict[str, Any]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        name = normal(waiting.pop())
        if name in packages and name not in found:
            found.add(name)
            waiting += packages[name]["depends"]
    return found


def unpack(archive: bytes) -> dict[str, bytes]:
    """The interpreter and the full distribution's lock file, from npm's `pyodide`."""
    with tarfile.open(fileobj=io.BytesIO(archive)) as packed:
        members = {name: packed.extractfile(f"package/{name}") for name in (*_CORE, LOCK)}
        return {name: member.read() for name, member in members.items() if member}


def _small() -> Runtime:
    """npm has the interpreter but no packages, so PyPI's wheels take their places in its lock."""
    pinned = pins()
    (archive,) = download(pinned["interpreter"]).values()
    files = unpack(archive) | download(pinned["small"])
    lock = json.loads(files[LOCK])
    wheels = {normal(name.split("-")[0]): name for name in pinned["small"]}
    lock["packages"] = {package: lock["packages"][package] for package in wheels}
    for package, entry in lock["packages"].items():
        wheel = wheels[package]
        entry.update(file_name=wheel, version=wheel.split("-")[1], sha256=pinned["small"][wheel])
        entry["depends"] = [each for each in entry["depends"] if normal(each) in wheels]
    return Runtime(list(NEEDED), files=files | {LOCK: json.dumps(lock).encode()})


def _at_address(address: str) -> Runtime:
    try:
        with urlopen(f"{address}/{LOCK}", timeout=60) as answer:
            text = answer.read()
    except (OSError, ValueError, HTTPException) as error:
        raise CourseError(
            f"cannot read {address}/{LOCK}: {error}. "
            "Give --runtime the address of the folder that holds pyodide.mjs."
        ) from None
    return Runtime(_to_load(_read_lock(text, address)), address=address)


def _in_folder(folder: Path) -> Runtime:
    """Only what the course loads is copied: the whole distribution is hundreds of megabytes."""
    if not (folder / LOCK).is_file():
        raise CourseError(
            f"{folder} has no {LOCK}. --runtime takes the word small, or the folder or "
            f"the http(s) address of a copy of Pyodide {pins()['version']}."
        )
    lock = _read_lock((folder / LOCK).read_bytes(), str(folder))
    to_load = _to_load(lock)
    kept = sorted(with_dependencies(to_load, lock["packages"]))
    lock["packages"] = {name: lock["packages"][name] for name in kept}
    names = [*_CORE, *(Path(entry["file_name"]).name for entry in lock["packages"].values())]
    if absent := [name for name in names if not (folder / name).is_file()]:
        raise CourseError(
            f"{folder} lacks {absent[0]}. It must hold Pyodide's full distribution: "
            "the `core` archive and npm's package have the interpreter alone."
        )
    files = {name: (folder / name).read_bytes() for name in names}
    return Runtime(to_load, files=files | {LOCK: json.dumps(lock).encode()})


def _read_lock(text: bytes, place: str) -> Any:
    try:
        lock = json.loads(text)
        python, absent = lock["info"]["python"], [n for n in NEEDED if n not in lock["packages"]]
    except (ValueError, KeyError, TypeError):
        raise CourseError(f"the {LOCK} in {place} is not a lock file of Pyodide's.") from None
    if str(python).split(".")[:2] != pins()["info"]["python"].split(".")[:2]:
        raise CourseError(
            f"the Pyodide in {place} has Python {python}, which JupyterLite's kernel is not made "
            f"for. Use Pyodide {pins()['version']}."
        )
    if absent:
        raise CourseError(f"the Pyodide in {place} lacks {', '.join(absent)}.")
    return lock


def _to_load(lock: Any) -> list[str]:
    return [name for name in (*NEEDED, _CHARTS) if name in lock["packages"]]
