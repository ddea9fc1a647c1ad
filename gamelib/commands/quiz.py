"""`gamelib quiz`: a sheet's by-hand questions on paper, in many versions, and their key."""

import argparse
import hashlib
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelib.commands.files import CourseError, choose, write_text

if TYPE_CHECKING:  # these need large libraries, which the other commands should not wait for
    from gamelib.checking import Question
    from gamelib.commands.worked import WorkedSheet

MOST_VERSIONS = 200
_DRAWS_FOR_AN_ANSWER = 30  # to find one that no version has yet
_MOST_DRAWS = 300  # to find a question that no version has yet


def add_quiz_options(option: Callable[..., object]) -> None:
    option("folder", metavar="DIR", type=Path, help="for the papers and the key")
    option("--sheet", metavar="NAME", nargs="+", action="extend", required=True, help="such as 03")
    option("--versions", metavar="N", type=_count, default=4, help="default: %(default)s")
    option("--seed", help="a secret word or number, which chooses the numbers; default: a new one")
    option("--solutions", metavar="DIR", type=Path, help="your own worked sheets")


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_VERSIONS):
        raise argparse.ArgumentTypeError(f"must be from 1 to {MOST_VERSIONS}, not {text!r}")
    return int(text)


def write_quiz(options: argparse.Namespace) -> None:
    from gamelib.commands.quiz_pages import quiz_pages
    from gamelib.commands.quiz_wording import paper_task
    from gamelib.commands.worked import blank_sheets, load_sheets

    out = options.folder.expanduser()
    _check_unused(out)
    # The questions' generators are public, so with a fixed default anyone could print the key.
    seed = secrets.token_hex(6) if options.seed is None else options.seed
    sheets = load_sheets(options.solutions, None) if options.solutions else blank_sheets()
    asked = [
        (sheets[name], each)
        for name in _names(options.sheet, sheets)
        for each in sheets[name].by_hand
    ]
    tasks = [paper_task(sheet, exercise) for sheet, exercise in asked]
    questions = [versions_of(sheet, exercise, options.versions, seed) for sheet, exercise in asked]
    for name, page in quiz_pages(tasks, list(zip(*questions, strict=True)), seed).items():
        write_text(out / name, page)
    print(f"{out / 'papers' / 'all.html'}: every version, to print. Each is also there by itself.")
    print(f"{out / 'key' / 'key.html'}: the answers and the working. Keep it private.")
    print(f"The seed was {seed!r}. Keep that private too: it gives the same papers again.")
    for task in tasks:
        if task.warning:
            print(task.warning)


def _check_unused(out: Path) -> None:
    """A new key beside old papers would be worse than either being lost."""
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. Give the quiz a folder.")
    for folder in out / "papers", out / "key":
        if folder.is_file() or any(folder.glob("[!.]*")):
            raise CourseError(f"{folder} is in use, and is untouched. Give the quiz a new folder.")


def _names(wanted: list[str], sheets: "dict[str, WorkedSheet]") -> list[str]:
    if not (names := choose(wanted, sheets)):
        raise CourseError("--sheet names no sheet. Give a number, such as 03.")
    for name in names:
        if not sheets[name].by_hand:
            raise CourseError(f"the sheet {name} has no question to work by hand.")
    return names


def versions_of(sheet: "WorkedSheet", exercise: str, count: int, seed: str) -> "list[Question]":
    """All different, and with different answers for as long as those can be found.

    Asking for more versions leaves the earlier ones as they were.
    """
    # The sheet's own numbers have been worked already, and their answer is public.
    seen = {sheet.question(exercise, sheet.seed or 0).picture}
    versions: list[Question] = []
    for version in range(count):
        chosen, answers = None, [each.answer for each in versions]
        rank = partial(_staleness, answers)
        for draw in range(_MOST_DRAWS):
            digest = hashlib.sha256(ascii([sheet.name, exercise, seed, version, draw]).encode())
            question = sheet.question(exercise, int(digest.hexdigest()[:15], 16))
            if question.picture not in seen:
                chosen = min(chosen or question, question, key=rank)
            if chosen and (not rank(chosen) or draw >= _DRAWS_FOR_AN_ANSWER):
                break
        if chosen is None:
            advice = f"Ask for at most --versions {version}." if version else "Vary its picture."
            raise CourseError(
                f"{exercise}, in the sheet {sheet.name}, has too few different questions: "
                f"{version} were found, besides the sheet's own. {advice}"
            )
        with sheet.blamed(exercise):  # the key draws this, and could not say whose error it met
            chosen.worked_picture()
        versions.append(chosen)
        seen.add(chosen.picture)
    return versions


def _staleness(answers: list[dict[str, Any]], question: "Question") -> int:
    """The number of the latest version with this answer, or 0. Neighbours should not share one."""
    return max((n for n, answer in enumerate(answers, 1) if answer == question.answer), default=0)
