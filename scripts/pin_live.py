"""Choose the files that a live site downloads, and record their digests. It needs npm.

.venv/bin/python scripts/pin_live.py
"""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from gamelib.commands.live.downloads import PINS_FILE, npm_pack, pip_download
from gamelib.commands.live.runtime import LOCK, NEEDED, unpack, with_dependencies

# No distribution of Pyodide has these. They take the versions that are installed here.
WIDGETS = ["anywidget", "comm", "ipywidgets", "psygnal"]
EXTENSIONS = ["anywidget", "jupyterlab-widgets"]


def digests(folder: Path) -> dict[str, str]:
    paths = sorted(folder.iterdir())
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def main(folder: Path) -> None:
    npm_pack(f"pyodide@{PYODIDE_VERSION}", folder)
    lock = json.loads(unpack(next(folder.iterdir()).read_bytes())[LOCK])
    pins = {"version": PYODIDE_VERSION, "info": lock["info"], "interpreter": digests(folder)}
    packages = lock["packages"]
    packages["networkx"]["depends"] = []  # it draws with matplotlib, which PyPI lacks for Pyodide
    # The full distribution's versions, so that a test of the small one says something about it.
    names = with_dependencies(NEEDED, packages) - {"numpy"}
    small = [f"{name}=={packages[name]['version']}" for name in names]
    groups = {
        "small": [*small, "numpy>=2.0rc1"],  # whichever has a wheel, if only a release candidate
        "widgets": [f"{name}=={version(name)}" for name in WIDGETS],
        "extensions": [f"{name}=={version(name)}" for name in EXTENSIONS],
    }
    for group, requirements in groups.items():
        pip_download(requirements, lock["info"], folder / group)
        pins[group] = digests(folder / group)
    PINS_FILE.write_text(json.dumps(pins, indent=2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
