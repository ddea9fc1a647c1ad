"""Imports point one way, and the heavy libraries load only when they are used."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

import gamelib

LAYERS = ["tsv", "games", "compiled", "search", "ladder", "endgames", "source", "tracing"]
LAYERS += ["rerunning"]
LAYERS += [
    "growth",
    "proving",
    "selecting",
    "replay",
    "arena",
    "tactics",
    "project",
    "view",
    "course",
]
FILES = [path for path in ROOT.glob("gamelib/**/*.py") if not path.name.startswith("__")]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_imports_point_up_the_list(path):
    layer = LAYERS.index(path.relative_to(ROOT / "gamelib").parts[0].removesuffix(".py"))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package, *rest = (getattr(node, "module", None) or node.names[0].name).split(".")
            if package == "gamelib":
                assert LAYERS.index(rest[0] if rest else LAYERS[-1]) <= layer
            elif LAYERS[layer] != "compiled":
                assert package != "numba"
                assert package in sys.stdlib_module_names or layer > LAYERS.index("replay")


def test_importing_the_package_is_light():
    code = "import sys, gamelib; gamelib.show(gamelib.TicTacToe()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "matplotlib", "numba", "networkx", "ipywidgets", "anywidget"} & set(loaded)


def test_every_public_name_exists():
    assert all(getattr(gamelib, name) is not None for name in gamelib.__all__)
