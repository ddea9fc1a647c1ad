"""Draw the versions of a quiz, and write their papers and the key."""

import hashlib
import secrets
from functools import partial
from pathlib import Path
from typing import Any

from gamelib.checking import Question
from gamelib.commands.files import CourseError, choose, write_text
from gamelib.commands.quiz.papers import quiz_pages
from gamelib.commands.quiz.wording import paper_task
from gamelib.commands.worked import WorkedSheet, blank_sheets, load_sheets

_DRAWS_FOR_AN_ANSWER = 30  # to find one that no version has yet
_MOST_DRAWS = 300  # to find a question that no version has yet


def write_quiz(
    out: Path, wanted: list[str], count: int, seed: str | None, solutions: Path | None
) -> None:
    _check_unused(out)
    # The questions' generators are public, so with a fixed default anyone could print the key.
    seed = secrets.token_hex(6) if seed is None else seed
    sheets = load_sheets(solutions, None) if solutions else blank_sheets()
    asked = [
        (sheets[name], each) for name in _names(wanted, sheets) for each in sheets[name].by_hand
    ]
    tasks = [paper_task(sheet, exercise) for sheet, exercise in asked]
    questions = [versions_of(sheet, exercise, count, seed) for sheet, exercise in asked]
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


def _names(wanted: list[str], sheets: dict[str, WorkedSheet]) -> list[str]:
    if not (names := choose(wanted, sheets)):
        raise CourseError("--sheet names no sheet. Give a number, such as 03.")
    for name in names:
        if not sheets[name].by_hand:
            raise CourseError(f"the sheet {name} has no question to work by hand.")
    return names


def versions_of(sheet: WorkedSheet, exercise: str, count: int, seed: str) -> list[Question]:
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


def _staleness(answers: list[dict[str, Any]], question: Question) -> int:
    """The number of the latest version with this answer, or 0. Neighbours should not share one."""
    return max((n for n, answer in enumerate(answers, 1) if answer == question.answer), default=0)
