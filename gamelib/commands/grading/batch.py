"""Grade a whole class, from the platform's download to the files that go back to it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gamelib.commands.files import CourseError, check_apart, check_unclaimed, choose, folder_name
from gamelib.commands.grading.marking import Item, Marked
from gamelib.commands.grading.naming import Arrival, Register
from gamelib.commands.grading.record import Graded, Key
from gamelib.commands.grading.results import Results, add_notes
from gamelib.commands.grading.running import mark_all
from gamelib.commands.lms.collecting import Handin, collect
from gamelib.commands.lms.roster import Roster, read_roster
from gamelib.commands.lms.students import Student
from gamelib.commands.lms.uploading import write_upload
from gamelib.commands.processes import Allowance
from gamelib.commands.spreadsheet import doubt_about_encoding
from gamelib.commands.submissions.reading import (
    Submission,
    check_numbers,
    check_skipped,
    lacking,
    sort_uploads,
)
from gamelib.commands.worked import WorkedSheet, skipped_in
from gamelib.view.drawing.words import counted

_FROM_ROSTER = "from_roster"  # among a student's details


class Work(NamedTuple):
    handin: Handin
    submission: Submission


def grade_class(
    place: Path,
    out: Path,
    sheets: dict[str, WorkedSheet],
    wanted: list[str] | None,
    allowance: Allowance,
    jobs: int | None,
    roster_file: Path | None = None,
    column: str | None = None,
) -> None:
    check_apart(out, place)
    check_unclaimed(out, ["record", "feedback", "grades.csv"], ["report.html", "exercises.csv"])
    handed = _handed_in(place, sheets, wanted)
    roster = None if roster_file is None else read_roster(roster_file, list(handed), column)
    # Open the results first, so that a slip in them shows now, and not after a long run.
    results = Results(out)
    for name, handins in handed.items():
        _check_skips([each.submission for each in handins], sheets[name], results)
    absent = {name: _absent(roster, handed[name], name, results) for name in handed}
    arriving, work, notes = _labelled(handed, absent, sheets, results)
    results.expect(arriving)
    submissions = {key: each.submission for key, each in work.items()}
    marked = mark_all(submissions, sheets, allowance, jobs, out / "cache")

    results = Results(out)  # again, since the instructor may have been marking meanwhile
    results.expect(arriving)
    results.notes += notes
    for file in out / "marks.csv", out / "adjustments.csv", out / "grades.csv", roster_file:
        results.notes += doubt_about_encoding(file) if file else []
    for each in arriving:
        results.enter(replace(each, marked=marked[each.key]), bool(submissions[each.key].cells))
    for each in list(results.graded.values()) if roster else []:
        is_listed = each.sheet in absent and _FROM_ROSTER in each.student.details
        if is_listed and each.student not in absent[each.sheet]:
            results.withdraw(each.key)
    marks = [mark for mark in results.save(place) if mark.sheet in handed]
    uploaded = write_upload(out / "upload", marks, roster)
    add_notes(out, f"{place.name}, the upload", uploaded if roster else [])

    statuses = Counter(mark.status for mark in marks)
    print(f"{out / 'grades.csv'}: " + ", ".join(f"{n} {status}" for status, n in statuses.items()))
    print(f"{out / 'marks.csv'}: {counted(results.waiting, 'written answer')} to mark")
    print(f"{out / 'notes.txt'}: {counted(results.new_notes, 'new note')}")
    print(f"{out / 'report.html'}: what the class did not understand")
    print(f"{out / 'feedback'}: a page for each student and sheet")
    for sentence in uploaded:
        print(sentence)


def _handed_in(
    place: Path, sheets: dict[str, WorkedSheet], wanted: list[str] | None
) -> dict[str, list[Work]]:
    """For each sheet to be graded, what every student in the download has for it."""
    handins = collect(place, list(sheets))
    sorted_uploads = [sort_uploads(handin.uploads, sheets) for handin in handins]
    found = {name for work, _ in sorted_uploads for name in work}
    if not (names := choose(wanted, sheets) if wanted else sorted(found)):
        seen = [f"\n  {file}" for _, strays in sorted_uploads for file in strays][:10]
        raise CourseError(
            f"nothing in {place} looks like any of the sheets {', '.join(sheets)}. "
            f"If the class had other sheets, name their folder with --solutions.{''.join(seen)}"
        )
    handed: dict[str, list[Work]] = {name: [] for name in names}
    for handin, (work, strays) in zip(handins, sorted_uploads, strict=True):
        for name in names:
            nothing = lacking(strays, name, is_only_sheet=len(names) == 1)
            handed[name].append(Work(handin, work.get(name) or nothing))
    for name in names:
        _check_seeds([each.submission for each in handed[name]], sheets[name])
    return handed


def _check_seeds(submissions: list[Submission], sheet: WorkedSheet) -> None:
    """The wrong seed would silently fail every answer worked by hand."""
    checked = (check_numbers(submission, sheet) for submission in submissions)
    agree = [each for each in checked if each is not None]
    if 2 * sum(agree) < len(agree):
        raise CourseError(
            f"most copies of {sheet.name} have other numbers in their questions than this run "
            "expects. Give the --seed that you gave to `bundle`, or none if you gave none."
        )


def _check_skips(submissions: list[Submission], sheet: WorkedSheet, results: Results) -> None:
    """The wrong --skip would count what the class never saw, or drop what it has earned."""
    copies = [each for each in submissions if each.cells]
    odd = [each for each in copies if not check_skipped(each, sheet)]
    earlier = [g for g in results.graded.values() if g.sheet == sheet.name and not g.is_missing]
    is_settled = earlier and all(each.worth.keys() == sheet.points.keys() for each in earlier)
    # One late copy proves nothing against the rest of the class: its owner may have edited it.
    if 2 * len(odd) > len(copies) and not (is_settled and len(odd) == 1):
        theirs = Counter(" ".join(skipped_in([c.source for c in each.cells])) for each in odd)
        raise CourseError(
            f"most copies of {sheet.name} leave out {theirs.most_common(1)[0][0] or 'nothing'}, "
            f"but this run leaves out {' '.join(sheet.skipped) or 'nothing'}. Give the --skip "
            "that you gave to `bundle`, or none if you gave none."
        )
    if odd:
        print(
            f"Of the copies of {sheet.name}, {len(odd)} LEFT OUT OTHER EXERCISES than this run "
            "does. Every copy is marked on this run's exercises, and notes.txt says whose differ."
        )


def _absent(roster: Roster | None, work: list[Work], sheet: str, results: Results) -> list[Student]:
    """Whoever is in the roster, and in neither this download nor an earlier one."""
    if roster is None:
        return []
    earlier = [each.student for each in results.graded.values() if each.sheet == sheet]
    known = [each.handin.student for each in work]
    known += [each for each in earlier if _FROM_ROSTER not in each.details and each not in known]
    return [replace(s, details=s.details | {_FROM_ROSTER: "yes"}) for s in roster.absent(known)]


def _labelled(
    handed: dict[str, list[Work]],
    absent: dict[str, list[Student]],
    sheets: dict[str, WorkedSheet],
    results: Results,
) -> tuple[list[Graded], dict[Key, Work], list[str]]:
    """The results to come, with no points yet; the work for each; and notes."""
    register, arriving, labelled, notes = Register(results.graded.values()), [], {}, []
    folders = {each.label: each.folder for each in results.graded.values()}
    for name, work in handed.items():
        nobody = [Handin(student, [], False, 0, []) for student in absent[name]]
        work = work + [Work(handin, Submission([], "missing")) for handin in nobody]
        sheet = sheets[name]
        labels = register.labels(name, [_arrival(each, sheet) for each in work])
        everyone = list({*folders, *filter(None, labels)})
        for label, (handin, submission) in zip(labels, work, strict=True):
            if label is not None:
                folder = folders.setdefault(label, folder_name(label, everyone))
                blank = Marked(status=submission.status, notes=[], items=_no_points(sheet))
                when = handin.late and submission.status != "missing", handin.attempt
                arriving.append(
                    Graded(label, name, handin.student, blank, sheet.points, folder, *when)
                )
                labelled[label, name] = Work(handin, submission)
                notes += [f"{label}, {name}: {note}" for note in handin.notes]
    return arriving, labelled, notes + register.notes


def _no_points(sheet: WorkedSheet) -> list[Item]:
    return [Item(name=name, points=0, answer="", blocks=[], diagnosis="") for name in sheet.points]


def _arrival(work: Work, sheet: WorkedSheet) -> Arrival:
    if work.submission.status == "missing":
        return Arrival(work.handin.student, None)
    given = {cell.source.strip() for cell in sheet.blank.cells} | {""}
    written = [cell for cell in work.submission.cells if cell.source.strip() not in given]
    answers = [cell for cell in written if cell.grade_id] or written
    return Arrival(work.handin.student, {cell.source for cell in answers})
