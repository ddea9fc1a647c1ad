"""The files that pins.json names, fetched by the user's own pip and npm, checked, and kept."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from gamelib.commands.files import CourseError, write_whole

PINS_FILE = Path(__file__).with_name("pins.json")


def pins() -> Any:
    return json.loads(PINS_FILE.read_bytes())


def download(digests: dict[str, str]) -> dict[str, bytes]:
    """The content of each wheel or npm archive, given its file's name and its SHA-256."""
    cache = user_cache_path("gamelib", appauthor=False)
    missing = [name for name, digest in digests.items() if not _matches(cache / name, digest)]
    if missing:
        print(f"Downloading {len(missing)} packages, to keep in {cache}", flush=True)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if wheels := ["==".join(n.split("-")[:2]) for n in missing if n.endswith(".whl")]:
            pip_download(wheels, pins()["info"], folder)
        for archive in (name for name in missing if name.endswith(".tgz")):
            npm_pack(archive.removesuffix(".tgz").replace("-", "@", 1), folder)
        for name in missing:
            if not _matches(folder / name, digests[name]):
                raise CourseError(
                    f"the registry's {name} is not the file that the course was tested with: "
                    "its SHA-256 differs. Check which registry pip or npm is set to use."
                )
            write_whole(cache / name, (folder / name).read_bytes())
    return {name: (cache / name).read_bytes() for name in digests}


def pip_download(requirements: list[str], info: dict[str, str], folder: Path) -> None:
    """Wheels for the Pyodide that `info` describes, as its lock file does."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    command += [f"--python-version={info['python']}", "--disable-pip-version-check"]
    run("pip could not download the browser's packages", [*command, f"-d{folder}", *requirements])


def npm_pack(package: str, folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise CourseError(
            "--runtime small takes Pyodide from npm, and there is no `npm` here. "
            "Install Node.js, which includes it, or leave out --runtime."
        )
    command = [npm, "pack", package, "--ignore-scripts", "--pack-destination", str(folder)]
    run(f"npm could not download {package}", command)


def run(failure: str, command: list[str], folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = (done.stderr.strip() or done.stdout).splitlines()[-12:]
        raise CourseError("\n  ".join([f"{failure}. It said:", *last_lines]))


def _matches(path: Path, digest: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == digest
