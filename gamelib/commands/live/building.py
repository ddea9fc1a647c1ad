"""Have JupyterLite build itself around the notebooks, the package and a runtime."""

import hashlib
import json
import sys
import zipfile
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import jupyter_path

from gamelib.commands.files import CourseError, write_text, write_whole, zipped
from gamelib.commands.handout import package_files
from gamelib.commands.live.downloads import download, pins, run
from gamelib.commands.live.runtime import Runtime
from gamelib.commands.pages import render

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_COURSE = "game_search_course-0"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},  # on closing, for memory
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
}


def live_files(
    notebooks: dict[str, Any], runtime: Runtime, checks: dict[str, bytes]
) -> dict[str, bytes]:
    """Everything in the site's `live` folder."""
    wheels, extensions = download(pins()["widgets"]), download(pins()["extensions"])
    wheels[f"{_COURSE}-py3-none-any.whl"] = _course_wheel(checks)
    print("Building JupyterLite", flush=True)
    with TemporaryDirectory() as temporary:
        files = _build(Path(temporary), notebooks, extensions)
    config = json.loads(files["jupyter-lite.json"])
    settings = config["jupyter-config-data"]
    # Storage keeps JupyterLite's own name for it, which is made from the site's path alone.
    settings.update(appName="Game-tree search", exposeAppInBrowser=True)
    settings["settingsOverrides"] = _SETTINGS
    plugin = settings.setdefault("litePluginSettings", {}).setdefault(f"{_KERNEL}:kernel", {})
    plugin.update(_kernel_settings(runtime, wheels))
    files["jupyter-lite.json"] = json.dumps(config, indent=1).encode()
    files["api/contents/all.json"] = _with_both_folders(files["api/contents/all.json"])
    head = render("live_head.html").encode()
    files["lab/index.html"] = files["lab/index.html"].replace(b"<head>", b"<head>" + head, 1)
    files |= {f"wheels/{name}": content for name, content in wheels.items()}
    return files | {f"static/pyodide/{name}": content for name, content in runtime.files.items()}


def changed_sheets(live: Path, notebooks: dict[str, Any]) -> list[str]:
    """The sheets of which the folder `live` holds another edition."""
    paths = {name: live / "files" / name for name in notebooks if name.startswith("exercises/")}
    return [
        name
        for name, path in paths.items()
        if path.is_file() and _edition(notebooks[name]).encode() not in path.read_bytes()
    ]


def _build(
    folder: Path, notebooks: dict[str, Any], extensions: dict[str, bytes]
) -> dict[str, bytes]:
    for name, notebook in notebooks.items():
        write_text(folder / "files" / name, _as_published(notebook))
    for name, content in extensions.items():
        write_whole(folder / name, content)
    # Only these extensions: the others that are installed, such as nbgrader's, need a server.
    build = {"ignore_sys_prefix": True, "federated_extensions": [_kernel_folder(), *extensions]}
    build |= {"apps": ["lab"], "no_sourcemaps": True, "contents": ["files"], "output_dir": "built"}
    write_text(folder / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": build}))
    run("JupyterLite's build failed", [sys.executable, "-m", "jupyterlite_core", "build"], folder)
    built = folder / "built"
    paths = sorted(path for path in built.rglob("*") if path.is_file())
    return {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}


def _kernel_folder() -> str:
    own = Path(sys.prefix, "share/jupyter/labextensions")
    for folder in own, *map(Path, jupyter_path("labextensions")):
        if (folder / _KERNEL).is_dir():
            return str(folder / _KERNEL)
    raise CourseError("jupyterlite-pyodide-kernel is only partly installed. Reinstall it.")


def _edition(notebook: Any) -> str:
    """It changes when the text of a cell does."""
    return hashlib.sha256(repr([cell.source for cell in notebook.cells]).encode()).hexdigest()[:16]


def _as_published(notebook: Any) -> str:
    marked = deepcopy(notebook)
    marked.metadata["gamelib_edition"] = _edition(notebook)  # live.js compares a student's with it
    # The browser's kernel has another name. Told the language, Jupyter takes it without asking.
    marked.metadata.setdefault("language_info", {"name": "python"})
    for cell in marked.cells:
        if cell.cell_type == "code":
            cell.metadata["trusted"] = True  # or else Jupyter would hide the stored pictures
    return json.dumps(marked, indent=1, ensure_ascii=False)


def _with_both_folders(listing: bytes) -> bytes:
    """Work that a student has saved in a folder can be found only while the site lists it."""
    top = json.loads(listing)
    folders = "exercises", "notebooks"
    top["content"] = [top["content"][0] | {"name": name, "path": name} for name in folders]
    return json.dumps(top, indent=1).encode()


def _course_wheel(checks: dict[str, bytes]) -> bytes:
    """The package without the instructor's commands. The same source gives the same bytes."""
    files = {n: each for n, each in package_files(checks).items() if n.split("/")[1] != "commands"}
    name, version = _COURSE.split("-")
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "".join(f"{path},,\n" for path in files),
    }
    files |= {f"{_COURSE}.dist-info/{each}": text.encode() for each, text in about.items()}
    return zipped({zipfile.ZipInfo(path): content for path, content in files.items()})


def _kernel_settings(runtime: Runtime, wheels: dict[str, bytes]) -> dict[str, Any]:
    # A wheel's address starts from the kernel's script, in extensions/@jupyterlite/*/static.
    # The query defeats a stale cache, while a tab from before the change still finds the file.
    # The name comes twice because Pyodide reads it from the end of the address.
    addresses = [
        f"../../../../wheels/{name}?{hashlib.sha256(content).hexdigest()[:16]}/{name}"
        for name, content in wheels.items()
    ]
    settings: dict[str, Any] = {"loadPyodideOptions": {"packages": runtime.packages + addresses}}
    if runtime.files:
        settings.update(pyodideUrl="./static/pyodide/pyodide.mjs", disablePyPIFallback=True)
    elif runtime.address:
        settings.update(pyodideUrl=f"{runtime.address}/pyodide.mjs")
    return settings
