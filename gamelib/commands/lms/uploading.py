"""Write the files that go back to the platform: the filled-in roster, and the feedback pages."""

import re
from pathlib import Path

from gamelib.commands.files import CourseError, write_whole, zipped
from gamelib.commands.lms.filling import fill_roster, has_score
from gamelib.commands.lms.matching import is_other_assignment, match_students
from gamelib.commands.lms.roster import Roster
from gamelib.commands.lms.students import FinalMark, Student

_MARKS_GO = {
    "Canvas": "in Canvas, choose Import in Grades",
    "Moodle": 'in Moodle, choose "Upload grading worksheet" in the assignment',
    "Brightspace": "in Brightspace, choose Import in Grades",
    "Blackboard": "in Blackboard, choose Upload in the Grade Center",
}
_PAGES_GO = {
    "Canvas": 'In Canvas, choose "Re-upload submissions" in the assignment. Canvas shows each page '
    "under the name of the student's own file, so tell the class to save it as .html.",
    "Moodle": 'In Moodle, choose "Upload multiple feedback files in a zip" in the assignment.',
}


def write_upload(folder: Path, marks: list[FinalMark], roster: Roster | None) -> list[str]:
    """Write gradebook.csv and feedback.zip, or remove old ones. Returns what to tell the user."""
    path = folder / "gradebook.csv"
    if roster:
        content, notes = fill_roster(roster, marks)
        said = (
            f"{path}: {_MARKS_GO[roster.book.platform]}. If marks or comments have changed there "
            "since you exported the roster, export it and run again first."
            if content
            else f"{path} is not written, since no mark could be filled in."
        )
        if not content and path.exists() and path.samefile(roster.path):
            notes.insert(0, f"{path} is your roster, and is unchanged. Do not upload it.")
        else:
            notes = _replace(path, content, [said]) + notes
    else:
        said = f"{path} was from an earlier run, and is removed. Give --roster for a new one."
        notes = _replace(path, b"", [said] if path.exists() else [])
    return notes + _write_pages(folder / "feedback.zip", marks, roster)


def _replace(path: Path, content: bytes, notes: list[str]) -> list[str]:
    """Write the file, or remove it if there is no content. The notes hold only if that worked."""
    try:
        if content:
            write_whole(path, content)
        else:
            path.unlink(missing_ok=True)
    except (OSError, CourseError):
        return [
            f"{path} could not be changed, so do not upload it. If a program has it open, "
            "close it there and run again."
        ]
    return notes


def _write_pages(path: Path, marks: list[FinalMark], roster: Roster | None) -> list[str]:
    pages, platforms, left_out = {}, set(), []
    for sheet in sorted({mark.sheet for mark in marks}):
        scored = [mark for mark in marks if mark.sheet == sheet and has_score(mark)]
        for mark, student in zip(scored, _recipients(scored, roster), strict=True):
            name = _page_name(student, sheet) if student and mark.page else ""
            if student and name and name not in pages:
                pages[name] = mark.page
                platforms.add(student.platform)
            else:
                left_out.append(mark)
    notes = [f"{path}: {len(pages)} pages. {_PAGES_GO[each]}" for each in sorted(platforms)]
    if "Moodle" in platforms and not roster:
        notes.append(
            f"Do not upload {path} if the class handed in as groups: Moodle may take a group's "
            "number for a student's. With --roster, that is checked."
        )
    if left_out and (pages or any(mark.student.platform in _PAGES_GO for mark in left_out)):
        listed = "; ".join(f"{mark.label} ({mark.sheet})" for mark in left_out)
        notes.append(f"{path} has no page for these, so send them theirs another way: {listed}.")
    return _replace(path, zipped(pages) if pages else b"", notes)


def _recipients(marks: list[FinalMark], roster: Roster | None) -> list[Student | None]:
    """Moodle delivers by number alone, so a worksheet has the last word on whose number it is."""
    students = [mark.student for mark in marks]
    if not roster or roster.book.platform != "Moodle" or is_other_assignment(roster.book, students):
        return [None if s.platform == "Moodle" and "group" in s.details else s for s in students]
    return [
        Student(match.row.name, match.row.id, "Moodle") if match.row else None
        for match in match_students(roster.book, students)
    ]


def _page_name(student: Student, sheet: str) -> str:
    """The name by which the platform will know whose page this is, if there is one."""
    # Both platforms split a name at its underscores, and look for numbers among the parts.
    name = " ".join(re.findall(r"[^\W\d_]+", student.name))[:60]
    file = f"{sheet}_feedback.html"
    if student.platform == "Moodle" and student.id.isdecimal():
        return f"{name or 'Participant'}_{student.id}_assignsubmission_file/{file}"
    file_id = student.details.get("file_id", "")
    if not (student.platform == "Canvas" and student.id.isalnum() and file_id.isdecimal()):
        return ""
    if not (student.id_lasts and student.id.isdecimal()):
        return f"anon_{student.id}_{file_id}_{file}"
    name = name.replace(" ", "").lower()
    return f"{'student' if name in ('', 'anon') else name}_{student.id}_{file_id}_{file}"
