"""`python start.py`."""

import ast
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

import start
from gamelib.commands import cli


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """start.py in an empty checkout, with the commands that it runs noted and not run."""
    venv, ran = tmp_path / ".venv", []
    for path in ROOT.glob("requirements*.txt"):
        shutil.copy(path, tmp_path)
    paths = {"ROOT": tmp_path, "VENV": venv, "PYTHON": venv / "python"}
    for name, path in paths.items():
        monkeypatch.setattr(start, name, path)

    def call(command, **_):
        ran.append(" ".join(command[1:]))
        if "--clear" in command:
            shutil.rmtree(venv, ignore_errors=True)
        venv.mkdir(exist_ok=True)
        start.PYTHON.touch()
        return 0

    monkeypatch.setattr(start.subprocess, "call", call)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    return ran


def installs(commands):
    return sum(command.endswith(" -r requirements.txt") for command in commands)


def test_it_installs_only_when_the_requirements_change(commands):
    start.main([])
    start.main(["there", "--no-browser"])
    assert installs(commands) == 1 and commands[-1] == "-m gamelib open there --no-browser"
    (start.ROOT / "requirements.txt").write_text("one==2")
    start.main(["test", "--full"])
    assert installs(commands) == 2 and commands[-1].endswith("run_tests.py --full")


def test_it_passes_on_every_command_of_the_package(commands):
    for name in re.findall(r"{(.*?)}", cli._parser().format_usage())[0].split(","):
        start.main([name, "there"])
        assert commands[-1] == f"-m gamelib {name} there"
        assert name == "open" or f"start.py {name} " in start.__doc__


@pytest.mark.parametrize(
    ("arguments", "added"),
    [
        (["open"], []),
        (["site"], []),
        (["grade", "in"], ["grading"]),
        (["bundle", "out.zip"], ["grading"]),
        (["quiz", "out", "--sheet=03"], ["grading"]),
        (["refresh"], ["grading"]),
        (["tournament", "in", "--cluster=there"], ["grading", "dask"]),
        (["test", "--quick"], ["grading", "live", "dask", "pictures", "dev"]),
        (["site", "--lessons", "01"], []),
        (["site", "out", "--live"], ["live"]),
        (["site", "--live", "--seed=x"], ["grading", "live"]),
        (["site", "--solutions", "mine"], ["grading"]),
    ],
)
def test_a_command_installs_only_what_it_needs_and_only_once(commands, arguments, added):
    assert start.main(arguments) == start.main(arguments) == 0
    files = [command.split()[-1] for command in commands if " install " in command]
    assert files == ["requirements.txt"] + [f"requirements-{n}.txt" for n in ["compiled", *added]]


def test_new_pins_empty_the_venv_and_bring_the_additions_back_when_asked(commands):
    start.main(["grade", "in"])
    (start.ROOT / "requirements.txt").write_text("one==2")
    start.main(["grade", "in"])
    assert sum("requirements-grading.txt" in command for command in commands) == 2


def test_a_bundle_explains_that_it_lacks_the_instructors_tools(commands):
    (start.ROOT / "requirements-grading.txt").unlink()
    assert start.main([]) == 0
    with pytest.raises(SystemExit, match="in a clone"):
        start.main(["grade", "in"])


@pytest.mark.parametrize("how", ["Interrupted", "failed"])
def test_it_recovers_from_an_unfinished_install(commands, monkeypatch, how):
    def broken(command, **_):
        if how == "Interrupted":
            raise KeyboardInterrupt
        return 1

    start.main([])
    start.PYTHON.unlink()
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=how):
        patch.setattr(start.subprocess, "call", broken)
        start.main([])
    start.PYTHON.touch()
    start.main([])
    assert installs(commands) == 2


def test_a_machine_with_no_numba_still_opens_the_course(commands, monkeypatch, capsys):
    working = start.subprocess.call
    monkeypatch.setattr(
        start.subprocess, "call", lambda c, **_: working(c) or "requirements-compiled.txt" in c
    )
    assert start.main([]) == start.main([]) == 0
    assert sum("requirements-compiled.txt" in command for command in commands) == 1
    assert commands[-1] == "-m gamelib open" and "numba could not" in capsys.readouterr().out


def test_it_explains_an_old_python(commands, monkeypatch):
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(start, "OLDEST", (99, 0))
    with pytest.raises(SystemExit, match="needs Python 3.11 or later"):
        start.main([])


def test_it_explains_a_missing_venv(commands, monkeypatch):
    monkeypatch.setattr(start.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="python3-venv"):
        start.main([])


def test_it_needs_only_the_standard_library():
    assert b"start.py test" in subprocess.check_output(
        [sys.executable, "-S", ROOT / "start.py", "-h"]
    )
