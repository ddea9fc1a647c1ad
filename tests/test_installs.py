"""The course in a new environment: from a wheel, from a git URL, and on the lowest versions."""

import csv
import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from dependencies import declared
from helpers import ROOT
from lab import ask, jupyterlab, open_notebook, run_all, server, start_kernel
from packaging.version import Version
from playwright.sync_api import expect

pytestmark = pytest.mark.full
WITH_DATA = "04", "06", "09", "11"  # the lessons that read the package's tables
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd, check=True):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    [built] = folder.glob("*.whl")
    names = zipfile.ZipFile(built).namelist()
    assert "gamelib/commands/templates/replay.js" in names
    assert not [name for name in names if "solutions" in name]
    return built


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("route", [wheel, git_url])
def test_an_installed_course_opens_runs_and_keeps_edits(route, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    programs = tmp_path / "env" / PROGRAMS
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    source, course = route(tmp_path), tmp_path / "mes leçons d'été"
    venv.create(tmp_path / "env", with_pip=True)
    run(programs / "python", "-m", "pip", "install", "--no-compile", source, cwd=tmp_path)

    def gamelib(*arguments, check=True):
        return run(programs / "gamelib", *arguments, cwd=tmp_path, check=check)

    gamelib("open", course, "--copy-only")
    for kind in "notebooks", "exercises":
        assert sorted(os.listdir(course / kind)) == sorted(
            p.name for p in (ROOT / kind).glob("*nb")
        )
    lessons = [path for path in course.glob("notebooks/*") if path.name.startswith(WITH_DATA)]
    run(programs / "jupyter-execute", *lessons, course / "exercises/12_capstone.ipynb", cwd=course)

    lessons[0].write_text("my work")
    assert "New files: 0" in gamelib("open", course, "--copy-only").stdout
    assert lessons[0].read_text() == "my work"
    assert "--solutions" in gamelib("grade", course, "--out", "marks", check=False).stderr
    gamelib("site")
    assert len(list(tmp_path.glob("site/*/*.html"))) == len(list(course.glob("*/*.ipynb")))


def lowest(folder, monkeypatch, extras):
    """The programs of an environment that has exactly the lower bounds of pyproject.toml."""
    if sys.version_info >= (3, 12):
        pytest.skip("the lowest versions are those for Python 3.11")
    programs, uv = folder / "env" / PROGRAMS, [sys.executable, "-m", "uv", "pip"]
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(folder / "data"))
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(folder / "env")
    there = [f"--python={folder / 'env'}", "--no-config"]
    wanted = ["-r", ROOT / "pyproject.toml", *(f"--extra={extra}" for extra in extras)]
    run(*uv, "install", *there, "--resolution=lowest-direct", *wanted, ROOT, cwd=folder)
    listed = json.loads(run(*uv, "list", *there, "--format=json", cwd=folder).stdout)
    installed = {each["name"]: Version(each["version"]) for each in listed}
    for extra in extras or [""]:
        for each in declared()[extra]:
            [bound] = [Version(part.version) for part in each.specifier if part.operator != "<"]
            assert installed[each.name] == bound, f"{each} cannot be installed at its bound"
    if not extras:  # the bound on ipywidgets is Colab's, and JupyterLab needs more
        assert "ipywidgets 7" in run(programs / "gamelib", "open", cwd=folder, check=False).stderr
        run(*uv, "install", *there, "ipywidgets==8.1.0", cwd=folder)
    return programs


def test_the_lowest_versions_run_lessons_the_site_and_jupyterlab(tmp_path, monkeypatch):
    programs, course = lowest(tmp_path, monkeypatch, []), tmp_path / "course"
    with server(tmp_path, programs / "python") as address:
        start_kernel(address)
        assert ask(address, "api/contents/notebooks")["content"]
    terminal = (tmp_path / "server.log").read_text(errors="replace")
    assert "Traceback" not in terminal and "Debugger warning" not in terminal, terminal
    # Between them, these draw graphs and charts, make widgets, and play matches.
    run(programs / "jupyter-execute", *course.glob("notebooks/0[14]*"), cwd=course)
    run(programs / "gamelib", "site", cwd=tmp_path)
    assert len(list(tmp_path.glob("site/*/*.html"))) == len(list(course.glob("*/*.ipynb")))


@pytest.mark.browser
def test_a_board_answers_to_a_click_on_the_lowest_versions(tmp_path, monkeypatch):
    with jupyterlab(tmp_path, python=lowest(tmp_path, monkeypatch, []) / "python") as page:
        lesson = open_notebook(page, "notebooks/02_minimax.ipynb")
        run_all(page)
        lesson.get_by_label("Play b3").first.click()
        expect(lesson).to_contain_text("X played b1", timeout=60_000)


ON_A_CLUSTER = """
import distributed, joblib
from gamelib import ConnectFour, iterative_deepening, match, random_player
game = ConnectFour()
plain = iterative_deepening(game, game.initial, depth=4)
assert iterative_deepening(game, game.initial, depth=4, compiled=True) == plain
local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
with distributed.Client(n_workers=1, **local), joblib.parallel_config("dask"):
    assert len(match(game, random_player, random_player, games=4, jobs=2).records) == 4
"""


def test_the_lowest_extras_compile_play_on_a_cluster_and_grade(tmp_path, monkeypatch):
    programs = lowest(tmp_path, monkeypatch, [extra for extra in declared() if extra])
    run(programs / "python", "-c", ON_A_CLUSTER, cwd=tmp_path)
    (tmp_path / "in/student").mkdir(parents=True)
    shutil.copy(ROOT / "solutions/02_minimax.ipynb", tmp_path / "in/student")
    worked = f"--solutions={ROOT / 'solutions'}"
    run(programs / "gamelib", "grade", "in", "--out=out", worked, cwd=tmp_path)
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert float(row["score"]) + float(row["pending"]) == float(row["max_score"]) > 0
