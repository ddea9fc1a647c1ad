"""Jupyter's own syntax in an engine's cells."""

from contextlib import closing

import pytest

from gamelib.arena.games import Forfeit
from gamelib.commands.processes import Allowance
from gamelib.commands.tournament.remote import Entrant, RemoteEngine
from gamelib.studies.project import GAME


def first_move(*cells):
    with closing(
        RemoteEngine(Entrant("one", cells), Allowance(60, 2000), "connect-four", 500)
    ) as engine:
        return engine.for_new_game()(GAME, GAME.parse("/".join(["......."] * 6) + " x"), 0)


def test_every_form_is_understood_and_no_command_is_run(tmp_path):
    touch = f"touch {tmp_path / 'ran'}"
    cells = [
        f"! {touch}\n!!{touch}\nlines = !{touch}\n%sx {touch}\n%pip --version\nseen = [lines]",
        f"%%bash\n{touch}",
        "len?\n??len\n%matplotlib inline\nif True:\n    %load_ext autoreload\nseen.append(1)",
        "%time two = 2\nthree = %time two + 1\nseen += [two, three]",
        'text = """\n%time a\n!b\n"""\nfour = (9\n%five if (five := 5) < 0 else 9\n% 5)',
        "%time 0\nsame = (1\n!=2)\nsix = 13 \\\n%7\nseen += [text, four, same, six, '''\n%c''']",
        "%%timeit\nseen.clear()",
        "%%writefile helper.py\nseven = 7",
        "\n%%capture out\n%%time\nfrom helper import seven\n1 / 0\n"
        "def choose(game, state, max_nodes):\n"
        f"    !{touch}\n"
        "    assert seen == [[], 1, 2, 3, '\\n%time a\\n!b\\n', 4, True, 6, '\\n%c'], seen\n"
        "    column = %time seven - max_nodes // max_nodes\n"
        "    return column",
        "%time engine = choose",
    ]
    assert first_move(*cells) == 6 and not (tmp_path / "ran").exists()


def test_an_error_below_a_magic_names_its_line_as_written():
    with pytest.raises(Forfeit, match="ZeroDivisionError.*line 5 of"):
        first_move("\n%%time\n!true\ndef engine(game, state, max_nodes):\n    return 1 / 0")
