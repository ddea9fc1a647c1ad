"""Mark one submission. The result is plain data, so that it can be saved for a later run."""

import re
import threading
from contextlib import closing
from typing import Any, Literal, TypedDict

import nbformat
from nbgrader import utils

from gamelib.checking import diagnoses
from gamelib.checking.verdict import NOT_ATTEMPTED
from gamelib.commands.grading.kernel import Cancelled, Kernel, Stopped, carried_diagnosis
from gamelib.commands.processes import Allowance
from gamelib.commands.saving import WIDGET_VIEW
from gamelib.commands.submissions.misplaced import Part, stray_prose
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.submissions.restoring import restore
from gamelib.commands.worked import WorkedSheet, grade_id, is_test

_SEVERITY = ("graded", "timeout", "crashed", "unreadable", "missing")
# What is worth knowing even when it happens only on a hidden case.
_TOLD_APART = (NOT_ATTEMPTED, diagnoses.OUT_OF_TIME, diagnoses.OUT_OF_MEMORY, diagnoses.CRASHED)
_MOST_TEXT = 10_000
_MOST_PICTURE = 500_000

Block = tuple[str, str]  # a kind ("code", "text", "remark" or an image's type), and the content
# What goes into the blocks: the student's cells with their outputs and the checks' feedback; only
# errors and that feedback; or, for the key alone, the errors of hidden tests as well.
Shown = Literal["work", "feedback", "everything"]


class Item(TypedDict):
    """One thing that is worth points."""

    name: str
    points: float | None  # None, if it is for a person to mark
    answer: str  # what that person is to read
    blocks: list[Block]  # for the feedback page: nothing from a hidden test is in here
    diagnosis: str  # the same line for all who made one mistake; blank if passed, or written


class Marked(TypedDict):
    status: str
    notes: list[str]
    items: list[Item]


class CutShort(Cancelled):
    """Marking was cancelled. `marked` has the items that were finished by then."""

    def __init__(self, marked: Marked):
        self.marked = marked


def mark(
    submission: Submission,
    sheet: WorkedSheet,
    allowance: Allowance,
    cancel: threading.Event,
    *,
    shown: Shown = "work",
) -> Marked:
    marked = Marked(status=submission.status, notes=list(submission.notes), items=[])
    if not submission.cells:
        tests = sheet.tests
        why = "Not handed in" if submission.status == "missing" else "The file could not be read"
        marked["items"] = [
            Item(name=name, points=0, answer="", blocks=[], diagnosis=why if name in tests else "")
            for name in sheet.points
        ]
        return marked
    parts, last_cells, notes = restore(submission.cells, sheet)
    marked["notes"] += notes
    with closing(Kernel(allowance, cancel, sheet.checks_files)) as kernel:
        marker = _Marker(sheet, kernel, marked, shown, stray_prose(parts, last_cells))
        for part, following in zip(
            parts, [*(each.added for each in parts[1:]), last_cells], strict=True
        ):
            marker.take(part, [cell.source for cell in following if cell.kind == "markdown"])
    return marked


class _Marker:
    def __init__(
        self, sheet: WorkedSheet, kernel: Kernel, marked: Marked, shown: Shown, prose: list[str]
    ):
        self._points, self._kernel, self._marked = sheet.points, kernel, marked
        self._worked = {grade_id(cell): cell for cell in sheet.worked.cells}
        self._blocks: list[Block] = []  # since the last item
        self._shown, self._stray_prose = shown, prose
        self._attempted = True  # has the student written anything for the latest answer?
        self._answer_failure = ""  # the diagnosis, if the latest answer's own cell failed

    def take(self, part: Part, prose_after: list[str]) -> None:
        cell, name = part.blank, grade_id(part.blank)
        is_answer = utils.is_solution(cell)
        if is_answer and cell.cell_type == "code":
            self._attempted, self._answer_failure = bool(part.versions), ""
        # A student may have added imports to a given cell, so run their version, then ours.
        for each in part.added + ([] if is_test(cell) else part.versions):
            if each.kind == "code":
                outputs = self._run(each.source, f"A cell at or before {name}")
                if self._shown == "feedback":
                    self._blocks += _blocks([o for o in outputs if o.output_type == "error"])
                else:
                    self._blocks += [("code", each.source[:_MOST_TEXT]), *_blocks(outputs)]
                self._attempted = True
                if is_answer and each in part.versions:
                    self._answer_failure = _failure(outputs)
        if is_test(cell):
            points, diagnosis = self._test(cell, self._worked[name])
            self._finish(name, points, "", diagnosis)
            return
        if cell.cell_type == "code" and not (is_answer and part.versions):
            self._run(cell.source, f"The cell {name}")
        if name in self._points:
            # An answer is often typed into a new cell beside the one that was meant for it.
            beside = [each.source for each in part.added if each.kind == "markdown"]
            texts = [*beside, *(each.source for each in part.versions), *prose_after]
            if not part.versions and (texts := texts or self._stray_prose):
                self._marked["notes"].append(
                    f"{name}: its cell was left blank, so text from other cells stands in for it."
                )
            self._finish(name, None, "\n\n".join(texts)[: 3 * _MOST_TEXT])

    def _finish(self, name: str, points: float | None, answer: str, diagnosis: str = "") -> None:
        if name in self._points:
            self._marked["items"].append(
                Item(
                    name=name,
                    points=points,
                    answer=answer,
                    blocks=self._blocks,
                    diagnosis=diagnosis,
                )
            )
            self._blocks = []

    def _run(self, code: str, place: str) -> list[Any]:
        try:
            outputs = self._kernel.run(code)
        except Cancelled:
            raise CutShort(self._marked) from None
        except Stopped as stop:
            self._marked["status"] = max(self._marked["status"], stop.status, key=_SEVERITY.index)
            self._marked["notes"].append(f"{place} {stop}.")
            error = nbformat.v4.new_output("error", ename="Stopped", evalue=f"this cell {stop}.")
            error.metadata = {diagnoses.METADATA_KEY: stop.diagnosis}
            return [error]
        if any(output.get("ename") == "StdinNotImplementedError" for output in outputs):
            self._marked["notes"].append(
                f"{place} called input(), which nobody is there to answer."
            )
        return outputs

    def _test(self, visible: Any, whole: Any) -> tuple[float, str]:
        """The points and the diagnosis. Of the hidden part, the student sees only the outcome."""
        place = f"The test {grade_id(visible)}"
        outputs = self._run(visible.source, place)
        self._blocks += _blocks(outputs)
        diagnosis = self._diagnose(outputs)
        rest = whole.source.strip("\n").removeprefix(visible.source)
        if rest.strip() and not any(output.output_type == "error" for output in outputs):
            # Indented hidden lines continue a visible block, so then the whole cell must run.
            outputs = self._run(rest if re.match(r"\n*\S", rest) else whole.source, place)
            if any(output.output_type == "error" for output in outputs):
                if not diagnosis:  # or else the visible check has already said what is wrong
                    self._blocks.append(("remark", "Not passed. Grading also tries further cases."))
                self._blocks += _blocks(outputs) if self._shown == "everything" else []
                further = self._diagnose(outputs)
                has_visible_cases = re.search(r"(?m)^\s*[^#\s]", visible.source)
                if has_visible_cases and further not in _TOLD_APART:
                    further = diagnoses.FURTHER_CASES
                diagnosis = diagnosis or further
        points = _points(whole, outputs)
        if points >= whole.metadata.nbgrader.points:
            return points, ""
        return points, diagnosis or (diagnoses.PARTLY_RIGHT if points else diagnoses.UNKNOWN)

    def _diagnose(self, outputs: list[Any]) -> str:
        failure = _failure(outputs)
        if failure != diagnoses.raised("NameError"):
            return failure
        # The test could not find the answer, and the reason for that says more.
        return (self._answer_failure or failure) if self._attempted else NOT_ATTEMPTED


def _failure(outputs: list[Any]) -> str:
    """The diagnosis of the first thing that went wrong in a cell, or ""."""
    for output in outputs:
        if diagnosis := carried_diagnosis(output):
            return diagnosis
        if output.output_type == "error":
            plain = {"NotImplementedError": NOT_ATTEMPTED, "AssertionError": diagnoses.UNKNOWN}
            return plain.get(output.ename) or diagnoses.raised(output.ename)
    return ""


def _points(whole: Any, outputs: list[Any]) -> float:
    # Keep printed output from nbgrader, which would fail a test for a mere warning.
    outputs = [output for output in outputs if output.output_type in ("error", "execute_result")]
    outputs.sort(key=lambda output: output.output_type != "error")
    try:
        return float(utils.determine_grade(nbformat.from_dict({**whole, "outputs": outputs}))[0])
    except (KeyError, ValueError):  # no error, and its last value is not a score: a pass
        return float(whole.metadata.nbgrader.points)


def _blocks(outputs: list[Any]) -> list[Block]:
    """Outputs as text and pictures. HTML is left out, since it could be anything."""
    blocks: list[Block] = []
    for output in outputs:
        data = output.get("data", {})
        kinds = [
            k
            for k in ("image/svg+xml", "image/png")
            if 0 < len(str(data.get(k, ""))) < _MOST_PICTURE
        ]
        if kinds:
            blocks.append((kinds[0], str(data[kinds[0]])))
        elif output.output_type == "error":
            blocks.append(("text", f"{output.ename}: {output.evalue}"[:_MOST_TEXT]))
        elif WIDGET_VIEW not in data:
            blocks.append(
                ("text", str(output.get("text") or data.get("text/plain", ""))[:_MOST_TEXT])
            )
    return blocks
