"""`gamelib site --live`: what reaches the folder, and where its runtime comes from."""

import hashlib
import io
import json
import re
import zipfile

import nbformat
import pytest
from helpers import ROOT
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from live import served
from private_course import Course

from gamelib.commands.cli import main
from gamelib.commands.files import CourseError
from gamelib.commands.live import downloads
from gamelib.commands.live.runtime import LOCK, NEEDED, find_runtime

CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Lesson 2 and a private quiz, on the default runtime."""
    course = Course(tmp_path_factory.mktemp("live"))
    options = [
        "--lessons",
        "02",
        "quiz",
        "--seed=hush hush",
        f"--solutions={course.folder}/private",
    ]
    assert main(["site", str(course.folder / "site"), "--live", *options]) == 0
    return course.folder / "site"


def everything_in(site):
    """The name and content of each file, and of each file inside a wheel."""
    for path in (path for path in site.rglob("*") if path.is_file()):
        yield path.relative_to(site).as_posix(), path.read_bytes()
        if path.suffix == ".whl":
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as wheel:
                yield from ((name, wheel.read(name)) for name in wheel.namelist())


def test_no_solution_key_or_seed_is_published(site):
    files = dict(everything_in(site))
    assert {"gamelib/__init__.py", "live/api/contents/exercises/all.json"} <= set(files)
    secrets = b"BEGIN SOLUTION", b"HIDDEN TESTS", b"double(4321)", b"hush hush", b"solutions/"
    assert [name for name, content in files.items() if any(s in content for s in secrets)] == []
    for name in "live/files/exercises/quiz.ipynb", "exercises/quiz.html":
        assert b"YOUR ANSWER HERE" in files[name] and b"Because." not in files[name]
    notebooks = [n for n in files if n.endswith(".ipynb") and "jupyter-lite" not in n]
    assert sorted(notebooks) == [
        "live/files/exercises/quiz.ipynb",
        "live/files/notebooks/02_minimax.ipynb",
    ]
    assert sorted(path.name for path in site.parent.iterdir()) == ["private", "site"]


def test_nothing_names_this_machine(site):
    places = str(site.parent).encode(), f"{ROOT}/gamelib".encode()
    assert [
        name for name, content in everything_in(site) if any(p in content for p in places)
    ] == []


def test_the_lessons_code_and_results_are_unchanged(site):
    def code(folder):
        cells = nbformat.read(folder / "notebooks/02_minimax.ipynb", 4).cells
        return [(cell.source, cell.outputs) for cell in cells if cell.cell_type == "code"]

    assert code(site / "live/files") == code(ROOT)


@pytest.mark.parametrize("name", ["notebooks/02_minimax", "exercises/quiz"])
def test_a_page_links_to_its_live_one(name, site):
    link = f'href="../live/lab/index.html?path={name}.ipynb"'
    assert link in (site / f"{name}.html").read_text("utf-8")


def test_the_default_runtime_is_the_kernels_own_and_loads_the_course_and_matplotlib(site):
    config = json.loads((site / "live/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    (kernel,) = config["litePluginSettings"].values()
    assert "pyodideUrl" not in kernel and not (site / "live/static").exists()
    packages = kernel["loadPyodideOptions"]["packages"]
    assert "matplotlib" in packages and "game_search_course" in packages[-1]


def test_the_pins_are_the_kernels_pyodide_and_the_courses_widgets():
    pins, installed = downloads.pins(), (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    wheels = [name.replace("_", "-", 1 if "widgets-" in name else 0) for name in pins["extensions"]]
    wanted = {re.sub(r"-(\d.*?)-.*", r"==\1", name) for name in [*wheels, *pins["widgets"]]}
    assert pins["version"] == PYODIDE_VERSION and wanted <= set(installed), (
        "run scripts/pin_live.py"
    )


@pytest.fixture
def distribution(tmp_path):
    """The outline of a full distribution."""
    depends = {"matplotlib": ["python_dateutil"], "python-dateutil": [], "scipy": []}
    depends |= {name: [] for name in NEEDED}
    packages = {n: {"file_name": f"{n}.whl", "depends": each} for n, each in depends.items()}
    (tmp_path / LOCK).write_text(
        json.dumps({"info": downloads.pins()["info"], "packages": packages})
    )
    for name in [*CORE, *(f"{name}.whl" for name in packages)]:
        (tmp_path / name).touch()
    return tmp_path


def test_only_what_the_course_loads_is_taken_from_a_folder(distribution):
    runtime = find_runtime(str(distribution))
    assert set(runtime.files) == {path.name for path in distribution.iterdir()} - {"scipy.whl"}
    assert runtime.packages == find_runtime(None).packages


@pytest.mark.parametrize("ending", ["", "/", "/pyodide.mjs", "/pyodide.js", f"/{LOCK}"])
def test_an_address_may_name_the_folder_or_its_main_file(ending, distribution):
    with served(distribution) as address:
        runtime = find_runtime(address + ending)
    assert runtime.address == address and "matplotlib" in runtime.packages and not runtime.files


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"python": "3.', '"python": "2.', "has Python 2"),
        ('"jedi":', '"yoda":', "lacks jedi"),
        ('"numpy.whl"', '"absent.whl"', "lacks absent.whl"),
        ("{", "<html>", "not a lock file"),
    ],
)
def test_an_unfit_runtime_is_explained(old, new, words, distribution):
    (distribution / LOCK).write_text((distribution / LOCK).read_text().replace(old, new))
    with pytest.raises(CourseError, match=words):
        find_runtime(str(distribution))


def test_a_runtime_that_is_not_there_is_explained(tmp_path):
    with pytest.raises(CourseError, match="takes the word small"):
        find_runtime(str(tmp_path / "smal"))
    with served(tmp_path) as address, pytest.raises(CourseError, match="404.*holds pyodide.mjs"):
        find_runtime(address)


def test_a_download_is_checked_and_then_kept(tmp_path, monkeypatch):
    name, sent = "six-1.0-py3-none-any.whl", [b"another file", b"right", b"right"]
    digests = {name: hashlib.sha256(b"right").hexdigest()}
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(
        downloads, "pip_download", lambda _, __, folder: (folder / name).write_bytes(sent.pop(0))
    )
    with pytest.raises(CourseError, match="SHA-256 differs"):
        downloads.download(digests)
    assert downloads.download(digests) == downloads.download(digests) == {name: b"right"}
    assert len(sent) == 1
    (tmp_path / name).write_bytes(b"damaged")
    assert downloads.download(digests) == {name: b"right"}


def test_the_small_runtime_says_that_it_needs_npm(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match="Install Node.js"):
        find_runtime("small")


def test_options_that_would_mislead_or_leak_are_refused(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--runtime=small"]) == 1
    assert "with --live" in capsys.readouterr().err
    assert main(["site", str(tmp_path), "--live", "--lessons=,"]) == 1
    assert "names no lesson" in capsys.readouterr().err
    Course(tmp_path)
    assert main(["site", str(tmp_path), f"--solutions={tmp_path / 'private'}"]) == 1
    assert "would be published" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["private"]
