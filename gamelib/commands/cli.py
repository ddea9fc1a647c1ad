"""The `gamelib` command."""

import argparse
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from gamelib.commands.files import CourseError, check_unpublished, course_folder, worked_sheets
from gamelib.commands.tournament.games import GAMES, SHEETS_GAME, SHEETS_NODES, game_named

if TYPE_CHECKING:
    from gamelib.commands.worked import WorkedSheet

_DEFAULT = "default: %(default)s"


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a number from 1 to {most}, not {text!r}")
        return int(text)

    return number


def _positive(kind: type[float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) < 10**9:
            raise argparse.ArgumentTypeError(f"must be more than 0 and less than 10**9, not {text}")
        return kind(text)

    return number


def _even(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 1000 and int(text) % 2 == 0):
        raise argparse.ArgumentTypeError(f"must be an even number from 2 to 1000, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("gamelib", description="A course on game-tree search.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, run: Callable[..., int | None], purpose: str) -> Callable[..., object]:
        """A function that adds an option to the new command."""
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(run=run)
        return subparser.add_argument

    opening = command("open", _open, "copy the course to a folder, and open it")
    usual = "default: my-course, or the copy that you are in"
    opening("folder", metavar="DIR", type=Path, nargs="?", help=usual)
    opening("--copy-only", action="store_true", help="do not start JupyterLab")
    opening("--no-browser", action="store_true", help="only print the address")
    opening("--port", metavar="N", type=_up_to(65535), help="the port for JupyterLab")

    grading = command("grade", _grade, "grade a class's exercise sheets")
    playing = command("tournament", _tournament, "play the class's engines against each other")
    for option, seconds, each in (grading, 30, "cell"), (playing, 5, "move"):
        option("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or a zip")
        option("--out", metavar="DIR", type=Path, required=True, help="for the results")
        per = f"per {each}; {_DEFAULT}"
        option("--timeout", metavar="SECONDS", type=_positive(float), default=seconds, help=per)
        per = f"per student; {_DEFAULT}"
        option("--memory", metavar="MB", type=_positive(int), default=2000, help=per)
        option("--jobs", metavar="N", type=_positive(int), help="default: one for each core")
    grading("--sheet", metavar="NAME", action="append", help="such as 03; default: those handed in")
    grading("--roster", metavar="FILE", type=Path, help="the platform's gradebook, to be filled in")
    grading("--column", metavar="HEADING", help="the roster's column for the sheet, if in doubt")
    playing("--games", metavar="N", type=_even, default=10, help=f"per match; {_DEFAULT}")
    per = f"{', '.join(GAMES)}; {_DEFAULT}"
    playing("--game", metavar="NAME", type=game_named, choices=GAMES, default=SHEETS_GAME, help=per)
    per = f"an engine's budget for each move; {_DEFAULT}"
    playing("--nodes", metavar="N", type=_positive(int), default=SHEETS_NODES, help=per)
    playing("--seed", default="", help="any word or number: it chooses the openings")
    playing("--cluster", metavar="ADDRESS", help="of a Dask scheduler, to play on its workers")
    playing("--publish", metavar="DIR", type=Path, help="for a leaderboard under aliases")

    starting = command("new-sheet", _new_sheet, "start a sheet of your own, and its checks")
    checking = command("check-sheet", _check_sheet, "check a sheet of your own")
    for option in starting, checking:
        option("sheet", metavar="FILE.ipynb", type=Path, help="such as private/week1.ipynb")
    checking("--seed", help="the one that you will give to `bundle`")

    asking = command("quiz", _quiz, "print the by-hand questions, in many versions")
    asking("folder", metavar="DIR", type=Path, help="for the papers and the key")
    asking("--sheet", metavar="NAME", nargs="+", action="extend", required=True, help="such as 03")
    asking("--versions", metavar="N", type=_up_to(200), default=4, help=_DEFAULT)
    asking("--seed", help="a secret word or number, which chooses the numbers; default: a new one")
    asking("--solutions", metavar="DIR", type=Path, help="your own worked sheets")

    bundling = command("bundle", _bundle, "pack lessons and sheets for a class")
    bundling("bundle", metavar="FILE.zip", type=Path, help="the zip to write")

    exporting = command("site", _site, "export the course as web pages")
    exporting("folder", metavar="DIR", type=Path, nargs="?", default="site", help=_DEFAULT)
    exporting("--live", action="store_true", help="add a Jupyter that runs in the browser")
    per = "the browser's Python; default: Pyodide's full distribution, at its usual address"
    exporting("--runtime", metavar="small|DIR|URL", help=per)
    for option in bundling, exporting:
        option("--lessons", metavar="NAME", nargs="+", help="such as 01 02 03b; default: all")
    for option in bundling, exporting, checking:
        per = f"per cell, to check your own sheets; {_DEFAULT}"
        option("--timeout", metavar="SECONDS", type=_positive(float), default=120, help=per)
        option("--memory", metavar="MB", type=_positive(int), default=2000, help=_DEFAULT)

    packing = command("gradescope", _gradescope, "write an autograder for Gradescope")
    packing("autograder", metavar="FILE.zip", type=Path, help="the zip to write")
    packing("--sheet", metavar="NAME", action="append", required=True, help="such as 03")
    per = f"per cell, on Gradescope's half a CPU; {_DEFAULT}"
    packing("--timeout", metavar="SECONDS", type=_positive(float), default=60, help=per)
    per = f"for the student's code, out of Gradescope's 768; {_DEFAULT}"
    packing("--memory", metavar="MB", type=_positive(int), default=450, help=per)
    for option in grading, bundling, exporting, packing:
        option("--seed", help="any word or number: it gives the sheets fresh numbers")
        option("--solutions", metavar="DIR", type=Path, help="your own worked sheets")
        per = "exercises to leave out, with their points, such as arrange or 03:arrange"
        option("--skip", metavar="EXERCISE", nargs="+", action="extend", help=per)
    return parser


def _open(options: argparse.Namespace) -> int:
    from gamelib.commands.opening import open_course

    return open_course(options.folder, options.copy_only, not options.no_browser, options.port)


def _need_grading_tools() -> None:
    if not all(find_spec(name) for name in ("nbgrader", "psutil", "tqdm")):
        raise CourseError(
            "this command needs nbgrader. In a clone of the course, run it through "
            "`python start.py`. Otherwise, first run `pip install nbgrader`."
        )


def _sheets(options: argparse.Namespace) -> "dict[str, WorkedSheet]":
    from gamelib.commands.skipping import without
    from gamelib.commands.worked import load_sheets

    return without(load_sheets(options.solutions, options.seed), options.skip)


def _new_sheet(options: argparse.Namespace) -> None:
    from gamelib.commands.authoring.starting import start_sheet

    start_sheet(options.sheet)


def _check_sheet(options: argparse.Namespace) -> None:
    _need_grading_tools()
    from gamelib.commands.authoring.examining import check_sheet
    from gamelib.commands.processes import Allowance

    check_sheet(options.sheet, options.seed, Allowance(options.timeout, options.memory))


def _quiz(options: argparse.Namespace) -> None:
    _need_grading_tools()
    from gamelib.commands.quiz.writing import write_quiz

    out = options.folder.expanduser()
    write_quiz(out, options.sheet, options.versions, options.seed, options.solutions)


def _grade(options: argparse.Namespace) -> None:
    worked_sheets(options.solutions)
    _need_grading_tools()
    from gamelib.commands.grading.batch import grade_class
    from gamelib.commands.processes import Allowance

    sheets = _sheets(options)
    allowance = Allowance(options.timeout, options.memory)
    if options.column is not None and options.roster is None:
        raise CourseError("--column names a column of the gradebook, so give that with --roster.")
    running, gradebook = (allowance, options.jobs), (options.roster, options.column)
    grade_class(options.submissions, options.out, sheets, options.sheet, *running, *gradebook)


def _bundle(options: argparse.Namespace) -> None:
    if not course_folder("notebooks").with_name("start.py").exists():
        raise CourseError("a bundle is made from a clone of the course, and this is not one.")
    _need_grading_tools()
    from gamelib.commands.bundle import write_bundle
    from gamelib.commands.processes import Allowance

    sheets = _sheets(options)
    allowance = Allowance(options.timeout, options.memory) if options.solutions else None
    write_bundle(options.bundle, options.lessons, sheets, allowance)


def _gradescope(options: argparse.Namespace) -> None:
    worked_sheets(options.solutions)
    _need_grading_tools()
    from gamelib.commands.gradescope.packing import write_autograder
    from gamelib.commands.processes import Allowance

    sheets = _sheets(options)
    allowance = Allowance(options.timeout, options.memory)
    write_autograder(options.autograder, options.sheet, sheets, allowance)


def _tournament(options: argparse.Namespace) -> None:
    _need_grading_tools()
    from gamelib.commands.processes import Allowance
    from gamelib.commands.tournament.event import hold_tournament
    from gamelib.commands.tournament.pairings import Rules

    allowance, public = Allowance(options.timeout, options.memory), options.publish
    terms = {"game": options.game, "nodes": options.nodes, "is_untraceable": public is not None}
    rules = Rules(options.games, options.seed, allowance, **terms)
    hold_tournament(options.submissions, options.out, rules, options.jobs, options.cluster, public)


def _site(options: argparse.Namespace) -> None:
    from gamelib.commands.handout import chosen_notebooks, sheet_names
    from gamelib.commands.site.exporting import write_site

    out, runtime, blanks, checks = options.folder.expanduser(), None, None, {}
    if options.runtime is not None and not options.live:
        raise CourseError("--runtime chooses the Python of a live site, so give it with --live.")
    if options.live or options.solutions:
        check_unpublished(options.solutions, out)
    if options.live:
        if not all(find_spec(name) for name in ("jupyterlite_core", "jupyterlite_pyodide_kernel")):
            raise CourseError(
                "--live needs JupyterLite. In a clone of the course, run this through "
                '`python start.py`, or first run `pip install ".[live]"` there.'
            )
        from gamelib.commands.live.runtime import find_runtime

        runtime = find_runtime(options.runtime)
    if options.solutions or options.seed is not None or options.skip:
        _need_grading_tools()
        from gamelib.commands.authoring.examining import checks_to_hand_out
        from gamelib.commands.processes import Allowance
        from gamelib.commands.skipping import report_skipped

        sheets = _sheets(options)
        blanks = {name: sheet.blank for name, sheet in sheets.items()}
        chosen = [sheets[name] for name in sheet_names(chosen_notebooks(options.lessons, blanks))]
        if options.solutions:
            checks = checks_to_hand_out(chosen, Allowance(options.timeout, options.memory))
        report_skipped(chosen)
    write_site(out, options.lessons, blanks, runtime, checks)


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.run(options) or 0)
    except CourseError as error:
        print(f"gamelib: {error}", file=sys.stderr)
    except OSError as error:
        cause = f"cannot use {error.filename}: {error.strerror}." if error.filename else error
        print(f"gamelib: {cause}", file=sys.stderr)
    except KeyboardInterrupt:
        print("gamelib: interrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    return 1
