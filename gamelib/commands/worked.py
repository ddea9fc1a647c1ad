"""A worked sheet in nbgrader's format, and the blank sheet that is generated from it."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote

import nbformat
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator

from gamelib.checking import ByHand, Question
from gamelib.checking.own_checks import SUFFIX, ChecksError, ChecksFile
from gamelib.checking.sheet import CHECKS, exercises_of
from gamelib.checking.verdict import Exercise
from gamelib.commands.authoring.labelling import Malformed, has_plain_solutions, label
from gamelib.commands.files import CourseError, worked_sheets
from gamelib.commands.handout import course_notebooks

LEFT_OUT = "*Your instructor has left out this exercise, `{}`. It counts for nothing.*"
_SEED_LINE = r"(?m)^(\s*{} = )(\d+)"
_UNINDENTED_STUB = r"(?m)^# YOUR CODE HERE\nraise NotImplementedError\(\)$"


@dataclass(frozen=True)
class WorkedSheet:
    name: str
    worked: Any  # the notebook, with the class's seeds in place
    blank: Any  # the same without its solutions, hidden tests and outputs
    checks: ChecksFile | None = None  # the instructor's own, from beside the notebook

    @property
    def points(self) -> dict[str, float]:
        """What each graded cell is worth, by its id."""
        graded = (cell for cell in self.worked.cells if utils.is_grade(cell) or utils.is_task(cell))
        worth = {grade_id(cell): float(cell.metadata.nbgrader.points) for cell in graded}
        return {name: points for name, points in worth.items() if points}

    @property
    def tests(self) -> set[str]:
        """The ids of the cells that are marked by running them."""
        return {grade_id(cell) for cell in self.blank.cells if is_test(cell)}

    @property
    def seed(self) -> int | None:
        return question_seed([cell.source for cell in self.worked.cells])

    @property
    def skipped(self) -> list[str]:
        return skipped_in([cell.source for cell in self.worked.cells])

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """The checks that its `Sheet(...)` opens, whether the instructor's or the course's."""
        if self.checks:
            with self.blamed(""):
                return self.checks.run()
        name = checks_name(self.worked)
        return exercises_of(name) if name in CHECKS else {}

    @property
    def by_hand(self) -> list[str]:
        """The exercises whose questions the sheet asks, in its order."""
        exercises, asked = (
            self.exercises,
            re.findall(r"question\(\s*[\"']([^\"']+)", _code(self.worked)),
        )
        return [n for n in dict.fromkeys(asked) if isinstance(exercises.get(n), ByHand)]

    def question(self, exercise: str, seed: int) -> Question:
        """One of `by_hand`, with its picture, answer and working."""
        with self.blamed(exercise):
            return cast(ByHand, self.exercises[exercise]).question(seed)

    def task(self, exercise: str) -> list[Any]:
        """The Markdown cells that tell the student what to do, with the heading and the hints."""
        above = takewhile(lambda cell: grade_id(cell) != f"{exercise}-answer", self.blank.cells)
        wanted = re.compile(rf"{re.escape(exercise)}-(task|text\d*)")
        return [cell for cell in above if wanted.fullmatch(grade_id(cell))]

    @contextmanager
    def blamed(self, exercise: str) -> Iterator[None]:
        """An error in the instructor's checks stops the command, naming the file and exercise."""
        try:
            with self.checks.blamed(exercise) if self.checks else nullcontext():
                yield
        except ChecksError as error:
            is_worded = isinstance(error.__cause__, CourseError)  # it names its own place
            raise CourseError(str(error.__cause__ if is_worded else error)) from None

    @property
    def checks_files(self) -> dict[str, bytes]:
        """What must be at hand wherever the worked sheet is run."""
        return {self.checks.path.name: self.checks.source.encode()} if self.checks else {}


def _code(notebook: Any) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def checks_name(notebook: Any) -> str:
    found = re.search(r"(?m)^[^#\n]*\bSheet\(\s*(?:name\s*=\s*)?[\"']([^\"'/\\]+)", _code(notebook))
    return found[1] if found else ""


def grade_id(cell: Any) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_test(cell: Any) -> bool:
    return utils.is_grade(cell) and not utils.is_solution(cell) and cell.cell_type == "code"


def question_seed(sources: list[str]) -> int | None:
    found = re.search(_SEED_LINE.format("QUESTION_SEED"), "\n".join(sources))
    return int(found[2][:30]) if found else None


def skipped_in(sources: list[str]) -> list[str]:
    before, after = map(re.escape, LEFT_OUT.split("{}"))
    return re.findall(rf"{before}([\w-]{{1,200}}){after}", "\n".join(sources))


def exercise_of(cell_id: str, sheet: WorkedSheet) -> str:
    """`prune` for `prune-task`. A test with a name of any other form is an exercise by itself."""
    is_alone = cell_id in sheet.points and not cell_id.endswith(("-check", "-written"))
    return cell_id if is_alone else cell_id.rpartition("-")[0]


def notebook_bytes(notebook: Any) -> bytes:
    return str(nbformat.writes(notebook) + "\n").encode()


def load_sheets(folder: Path | None, seed: str | None) -> dict[str, WorkedSheet]:
    """The worked sheets in `folder`, or else the course's own."""
    return {path.stem: load_sheet(path, seed) for path in worked_sheets(folder)}


def load_sheet(path: Path, seed: str | None) -> WorkedSheet:
    try:
        return _load(path, seed)
    except ChecksError as error:
        raise CourseError(str(error)) from None
    except Malformed as error:
        raise CourseError(f"{path}, {error}") from None
    except (ValueError, RuntimeError, nbformat.ValidationError) as error:
        reason = str(error).splitlines()[0][:300]
        raise CourseError(f"{path} is not a worked sheet in nbgrader's format: {reason}") from None


def blank_sheets() -> dict[str, WorkedSheet]:
    """The course's sheets without their solutions, which is enough to recognise a student's."""
    blanks = course_notebooks("exercises")
    return {name: WorkedSheet(name, blank, blank) for name, blank in blanks.items()}


def _load(path: Path, seed: str | None) -> WorkedSheet:
    worked = nbformat.read(path, 4)
    checks = _checks_beside(path, worked)
    # A sheet that is wholly nbgrader's is taken as it is, whatever its headings say.
    if checks or has_plain_solutions(worked.cells):
        label(worked.cells)
    MetadataValidator().validate_nb(worked)
    if any("checksum" in cell.metadata.get("nbgrader", {}) for cell in worked.cells):
        raise ValueError("it is a student's version, with its solutions and hidden tests removed.")
    worked.metadata.pop("widgets", None)  # a stepper's saved state holds the code that it showed
    for cell in worked.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        for variable in ("QUESTION_SEED", "HIDDEN_SEED") if seed is not None else ():
            # Students see QUESTION_SEED. Hashing stops them working out HIDDEN_SEED from it.
            digest = hashlib.sha256(f"{variable} {path.stem} {seed}".encode()).hexdigest()
            number = int(digest[:8], 16)
            cell.source = re.sub(_SEED_LINE.format(variable), rf"\g<1>{number}", cell.source)
    sheet = WorkedSheet(path.stem, worked, blank_of(worked), checks)
    if not sheet.points:
        raise ValueError("none of its cells is worth any points.")
    return sheet


def _checks_beside(path: Path, worked: Any) -> ChecksFile | None:
    named, own = (path.with_name(name + SUFFIX) for name in (checks_name(worked), path.stem))
    if named != own and (own.is_file() or named.is_file()):
        raise CourseError(
            f"{path} can use no file of checks but {own.name}, and must open it with the line "
            f'`sheet = Sheet("{path.stem}", QUESTION_SEED)`.'
        )
    return ChecksFile.read(own) if own.is_file() else None


def blank_of(worked: Any) -> Any:
    notebook = deepcopy(worked)
    for step in (
        preprocessors.LockCells,
        preprocessors.ClearSolutions,
        preprocessors.ClearHiddenTests,
        preprocessors.ClearMarkScheme,
    ):
        notebook, _ = step().preprocess(notebook, {})
    for cell in notebook.cells:
        # Outside a function, nbgrader's stub would stop an untouched sheet with a traceback.
        rest = re.sub(_UNINDENTED_STUB, "", cell.source).strip("\n")
        cell.source = rest or ("# YOUR CODE HERE" if utils.is_solution(cell) else "")
        if utils.is_solution(cell) and "attachments" in cell:  # as pasted into a model answer
            cell.attachments = {
                name: picture
                for name, picture in cell.attachments.items()
                if f"attachment:{name}" in unquote(cell.source)
            }
    notebook.cells = [cell for cell in notebook.cells if cell.source or is_test(cell)]
    return preprocessors.ComputeChecksums().preprocess(notebook, {})[0]
