"""What `run_autograder` runs: mark one submission, and write Gradescope's results.json."""

import json
import sys
import threading
from pathlib import Path
from typing import Any

from gamelib.commands.files import CourseError, write_text
from gamelib.commands.grading.key import check_key
from gamelib.commands.grading.marking import CutShort, Item, Marked, mark
from gamelib.commands.lms.unpacking import unpack
from gamelib.commands.processes import Allowance
from gamelib.commands.submissions.reading import (
    Submission,
    check_numbers,
    check_skipped,
    lacking,
    sort_uploads,
)
from gamelib.commands.worked import WorkedSheet, blank_sheets, load_sheets

_MOST_FEEDBACK = 5_000  # characters for one exercise


def _submission(folder: Path, sheet: WorkedSheet) -> Submission:
    # The other blank sheets are there so that one of them is not mistaken for this one.
    work, strays = sort_uploads(unpack(folder).uploads(), blank_sheets() | {sheet.name: sheet})
    if sheet.name not in work:
        submission = lacking(strays, sheet.name, True)
        submission.notes += [f"You handed in {name}, which is another sheet." for name in work]
        submission.notes.append(f"Nothing was marked. Submit your copy of {sheet.name}.ipynb.")
        return submission
    check_numbers(work[sheet.name], sheet)
    check_skipped(work[sheet.name], sheet)
    return work[sheet.name]


def _mark_in_time(
    submission: Submission, sheet: WorkedSheet, allowance: Allowance, seconds: float
) -> Marked:
    """Gradescope gives 0 to a run that is too long, so stop first, and keep what was earned."""
    cancel = threading.Event()
    timer = threading.Timer(seconds, cancel.set)
    timer.start()
    try:
        return mark(submission, sheet, allowance, cancel, shown="feedback")
    except CutShort as cut:
        cut.marked["notes"].append(
            f"Grading was stopped after {seconds:g} seconds in all. Mend or remove the cells "
            "that run for long, and submit again."
        )
        return cut.marked
    finally:
        timer.cancel()


def _feedback(item: Item) -> str:
    lines = [
        content
        if kind in ("text", "remark")
        else "(Run this check in your notebook for a picture.)"
        for kind, content in item["blocks"]
    ]
    return "\n".join(lines)[-_MOST_FEEDBACK:]  # the verdict comes last


def _results(marked: Marked, sheet: WorkedSheet) -> dict[str, Any]:
    items = {item["name"]: item for item in marked["items"]}
    tests: list[dict[str, Any]] = []
    remarks = list(marked["notes"])
    for name, worth in sheet.points.items():
        if name not in sheet.tests:
            remarks.append(f"{name} ({worth:g} points) is left for a person to mark.")
            continue
        item = items.get(name)
        score = (item["points"] or 0) if item else 0
        tests.append(
            {
                "name": name,
                "score": score,
                "max_score": worth,
                "status": "passed" if score >= worth else "failed",
                "output": _feedback(item) if item else "Not reached before the time ran out.",
            }
        )
    return {
        "score": sum(test["score"] for test in tests),
        "output": "\n".join(remarks),
        "output_format": "text",  # the default would show a student's words as HTML
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _main(root: Path, seconds: str, megabytes: str, seconds_in_all: str, task: str = "") -> None:
    [sheet] = load_sheets(root / "source" / "key", None).values()
    allowance = Allowance(float(seconds), int(megabytes))
    if task == "--check-key":
        check_key(sheet, allowance)
        print(f"The key of {sheet.name} passes its own tests.")
        return
    submission = _submission(root / "submission", sheet)
    marked = _mark_in_time(submission, sheet, allowance, float(seconds_in_all))
    write_text(root / "results" / "results.json", json.dumps(_results(marked, sheet), indent=1))


if __name__ == "__main__":
    try:
        _main(Path(sys.argv[1]), *sys.argv[2:])
    except CourseError as error:
        sys.exit(f"gamelib: {error}")
