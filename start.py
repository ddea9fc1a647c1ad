"""Set up the course, and open it.

python start.py [DIR] [--copy-only] [--no-browser] [--port N]   open the first lesson
python start.py grade SUBMISSIONS --out DIR                     grade a class
python start.py bundle FILE.zip                                 pack lessons for a class
python start.py gradescope FILE.zip --sheet NAME                write a Gradescope autograder
python start.py tournament SUBMISSIONS --out DIR                play the class's engines
python start.py new-sheet FILE.ipynb                            start a sheet of your own
python start.py check-sheet FILE.ipynb                          check it
python start.py quiz DIR --sheet NAME                           print the by-hand questions
python start.py site [DIR] [--live]                             export the course as web pages
python start.py test [--quick | --full]                         run every check
python start.py refresh [NOTEBOOK ...]                          re-run notebooks, to commit them
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COURSE = "requirements.txt"
NUMBA = "requirements-compiled.txt"
COMMANDS = ["open", "grade", "bundle", "gradescope", "tournament", "quiz", "site"]
COMMANDS += ["new-sheet", "check-sheet"]
SCRIPTS = {"test": "run_tests.py", "refresh": "refresh.py"}


def check_python() -> None:
    if sys.version_info < OLDEST:
        sys.exit(
            "The course needs Python 3.11 or later, and this is "
            + sys.version.split()[0]
            + ". Get a newer one from python.org, and run this command with it."
        )


def fingerprint(requirements: str) -> str:
    """What an installation depends on. A venv breaks if it is moved, hence the path."""
    if not (ROOT / requirements).exists():
        sys.exit(
            "This command needs " + requirements + ", which this copy of the course lacks. "
            "Run it in a clone of the course's repository."
        )
    pins = (ROOT / requirements).read_text(encoding="utf-8")
    return hashlib.sha256(repr((pins, str(ROOT))).encode()).hexdigest()


def stamp(requirements: str) -> Path:
    """The record of an installation. It is written last, so an interrupted one leaves none."""
    return VENV / Path(requirements).with_suffix(".installed")


def is_installed(requirements: str) -> bool:
    wanted, record = fingerprint(requirements), stamp(requirements)
    return PYTHON.exists() and record.exists() and record.read_text() == wanted


def make_venv() -> None:
    if Path(sys.prefix).resolve() == VENV:
        sys.exit(".venv must be rebuilt, but it is in use. Type `deactivate`, then try again.")
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        sys.exit(
            "This Python cannot make a virtual environment: it lacks venv or ensurepip. "
            "On Debian or Ubuntu, run `sudo apt install python3-venv`, then try again."
        )
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    stamp(COURSE).unlink(missing_ok=True)
    run_step([sys.executable, "-m", "venv", "--clear", str(VENV)])


def pip_install(*arguments: str) -> "list[str]":
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    return pip + ["install", "--quiet", *arguments]


def install(requirements: str) -> None:
    run_step(pip_install("-r", requirements))
    stamp(requirements).write_text(fingerprint(requirements))


def try_to_install_numba() -> None:
    """Some machines have no ready-made numba. The course runs without it, so try only once."""
    if subprocess.call(pip_install("--only-binary=:all:", "-r", NUMBA), cwd=str(ROOT)) != 0:
        print(
            "numba could not be installed. Everything works without it, except compiled=True. "
            "To try again, delete " + str(stamp(NUMBA)) + ".",
            flush=True,
        )
    stamp(NUMBA).write_text(fingerprint(NUMBA))


def additions(arguments: "list[str]") -> "dict[str, str]":
    """The requirement files that a command needs and a student does not, with what they hold."""
    needed = {}
    # An option may be cut short: --s begins --seed and --solutions, and --li begins --live.
    site_options = arguments[1:] if arguments[0] == "site" else []
    has_own_sheets = any(each.startswith("--s") for each in site_options)
    if arguments[0] not in ("open", "site") or has_own_sheets:
        needed["requirements-grading.txt"] = "the grading tools"
    if arguments[0] == "test" or any(each.startswith("--li") for each in site_options):
        needed["requirements-live.txt"] = "JupyterLite, to build a live site"
    if arguments[0] == "test" or any(each.startswith("--cluster") for each in arguments):
        needed["requirements-dask.txt"] = "Dask, to play on a cluster"
    if arguments[0] == "test":
        needed["requirements-pictures.txt"] = "the converter that saves pictures as PNG and PDF"
        needed["requirements-dev.txt"] = "the tools for tests and benchmarks"
    return needed


def run_step(command: "list[str]") -> None:
    if subprocess.call(command, cwd=str(ROOT)) != 0:
        sys.exit(
            "The installation failed, for the reason above. Check your connection and free "
            "disk space, then run this command again."
        )


def main(arguments: "list[str]") -> int:
    check_python()
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in (*COMMANDS, *SCRIPTS):
        arguments = ["open"] + arguments
    try:
        if not is_installed(COURSE):
            make_venv()
            install(COURSE)
        if not is_installed(NUMBA):
            try_to_install_numba()
        for requirements, contents in additions(arguments).items():
            if not is_installed(requirements):
                print("Adding " + contents + ".", flush=True)
                install(requirements)
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run this command again to start the installation afresh.")
    if arguments[0] in SCRIPTS:
        command = [str(ROOT / "scripts" / SCRIPTS[arguments[0]])] + arguments[1:]
    else:
        command = ["-m", "gamelib"] + arguments
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for Jupyter, which asks first
    return subprocess.call([str(PYTHON)] + command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
