"""`gamelib open`: give the student a copy of the course, and start JupyterLab on it."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from gamelib.commands.files import CourseError, course_folder, write_whole

_KINDS, _USUAL = ("notebooks", "exercises"), "my-course"


def copy_course(folder: Path) -> list[Path]:
    """Copy the lessons and exercises that `folder` lacks. Returns the new files."""
    if not any(course_folder("notebooks").glob("*.ipynb")):
        raise CourseError(f"There are no lessons in {course_folder('notebooks')}. Reinstall.")
    copied, notary = [], NotebookNotary()
    for kind in _KINDS:
        for source in sorted(course_folder(kind).glob("*.ipynb")):
            target = folder / kind / source.name
            if not os.path.lexists(target):
                write_whole(target, source.read_bytes())
                notary.sign(nbformat.read(target, 4))  # Jupyter hides untrusted pictures
                copied.append(target)
    return copied


def usual_folder() -> Path:
    """`my-course`, unless the student is inside a copy already. A blank one would hide the work."""
    here = Path.cwd()
    for folder in here, *here.parents:
        if (here / _USUAL).exists() or os.path.exists(folder / "start.py"):  # a clone is no copy
            break
        if all(_shares_a_notebook(folder, kind) for kind in _KINDS):
            return folder
    return here / _USUAL


def _shares_a_notebook(folder: Path, kind: str) -> bool:
    ours = course_folder(kind).glob("*.ipynb")
    return any(os.path.exists(folder / kind / each.name) for each in ours)


def open_course(folder: Path | None, copy_only: bool, browser: bool, port: int | None) -> int:
    folder = (folder or usual_folder()).expanduser().resolve()
    copied = copy_course(folder)
    print(f"Your copy of the course is in {folder}")
    print(f"New files: {len(copied)}. Files that were already there are untouched.", flush=True)
    if copy_only:
        return 0
    if version("ipywidgets").startswith("7."):  # installing the course leaves it, for Colab's sake
        raise CourseError(
            "JupyterLab cannot show the boards with ipywidgets 7. "
            "Run `pip install --upgrade ipywidgets`, but not in Colab, which needs 7."
        )
    first = min(course_folder("notebooks").glob("*.ipynb")).name
    command = [sys.executable, "-m", "jupyterlab", "--allow-root"]
    command += [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/notebooks/{first}",
        "--ContentsManager.pre_save_hook=gamelib.commands.saving.before_saving",
        "--LabApp.custom_css=True",
        f"--ServerApp.tornado_settings=static_custom_path={Path(__file__).with_name('styles')}",
    ]
    command += [] if browser else ["--no-browser"]
    command += [] if port is None else [f"--port={port}", "--ServerApp.port_retries=0"]
    # The kernel must be this Python, whatever other Python the student's shell would find.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    settings = {"JUPYTER_PREFER_ENV_PATH": "1", **os.environ, "PATH": path}
    # Otherwise an older ipykernel warns that its debugger cannot enter Python's frozen modules.
    settings["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    if os.name == "posix":
        os.chdir(folder)
        os.execve(sys.executable, command, settings)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for Jupyter
    return subprocess.call(command, cwd=folder, env=settings)
