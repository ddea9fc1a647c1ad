"""The declared dependencies are complete, the pins agree with them, and no pin needs a compiler."""

import ast
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
from dependencies import COLAB, declared
from helpers import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROVIDERS = packages_distributions()
PLATFORMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "linux"]


def pins(file):
    lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if "==" in line]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.split(".")[0]


def test_the_package_declares_every_library_that_it_imports():
    modules = {name for path in ROOT.glob("gamelib/**/*.py") for name in imported(path)}
    modules -= {"gamelib", *sys.stdlib_module_names}
    libraries = {canonicalize_name(PROVIDERS.get(name, [name])[0]) for name in modules}
    names = {each.name for requirements in declared().values() for each in requirements}
    assert "numpy" in libraries and libraries - names == set()


@pytest.mark.parametrize("extra", declared())
def test_the_pins_meet_what_is_declared(extra):
    pinned = pins("requirements.txt") + (pins(f"requirements-{extra}.txt") if extra else [])
    for wanted in declared()[extra]:
        versions = [str(each.specifier)[2:] for each in pinned if each.name == wanted.name]
        met = versions and all(version in wanted.specifier for version in versions)
        assert met, f"{wanted} is not pinned: run scripts/pin.py"


def test_colab_has_nothing_that_is_too_old_for_the_course():
    there = {each.name: str(each.specifier)[2:] for each in pins(COLAB)}
    assert {each.name for each in declared()[""]} - set(there) == {"jupyterlab", "latex2mathml"}
    shared = [each for each in declared()[""] if each.name in there]
    assert [each for each in shared if there[each.name] not in each.specifier] == []


def test_a_student_gets_what_the_lessons_need_and_no_maintainers_tools():
    names = {each.name for each in pins("requirements.txt")}
    assert names >= {"ipywidgets", "jupyterlab", "matplotlib", "nbval", "networkx", "numpy"}
    assert not names & {"dask", "mypy", "nbgrader", "open-spiel", "playwright", "ruff", "uv"}


@pytest.mark.full
@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("file", [f"requirements{n}.txt" for n in ("", "-grading", "-pictures")])
def test_every_pin_has_a_wheel(file, platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", file, "--only-binary=:all:"]
    command += [f"--python-platform={platform}", f"--python-version={python}", "--no-config"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "jupyterlab==" in done.stdout, done.stderr
