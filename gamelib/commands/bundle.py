"""`gamelib bundle`: a zip of chosen lessons and blank sheets, and a key for the instructor."""

from pathlib import Path

from gamelib.commands.authoring.examining import checks_to_hand_out
from gamelib.commands.files import check_new, with_zip_suffix, write_whole, zipped
from gamelib.commands.grading.key import questions_of, with_class_answers
from gamelib.commands.handout import (
    ROOT,
    chosen_notebooks,
    package_files,
    sheet_names,
    warn_of_missing_sheets,
)
from gamelib.commands.pages import TEMPLATES, inline_image, write_page
from gamelib.commands.processes import Allowance
from gamelib.commands.skipping import report_skipped
from gamelib.commands.worked import WorkedSheet, notebook_bytes

_FILES = ("start.py", "requirements.txt", "requirements-compiled.txt", "pyproject.toml", "LICENSE")


def write_bundle(
    path: Path,
    wanted: list[str] | None,
    sheets: dict[str, WorkedSheet],
    key_allowance: Allowance | None = None,
) -> None:
    """With `key_allowance`, each chosen sheet must first pass its own tests within it."""
    path = with_zip_suffix(path)
    key = path.with_name(f"{path.stem}-key")
    check_new(path, key)
    blanks = {name: sheet.blank for name, sheet in sheets.items()}
    notebooks = chosen_notebooks(wanted, blanks)
    chosen = [sheets[name] for name in sheet_names(notebooks)]
    checks = checks_to_hand_out(chosen, key_allowance) if key_allowance else {}

    files = {name: (ROOT / name).read_bytes() for name in _FILES} | package_files(checks)
    files["README.md"] = (TEMPLATES / "bundle_readme.md").read_bytes()
    files |= {name: notebook_bytes(notebook) for name, notebook in notebooks.items()}

    for sheet in chosen:
        _write_key(key, sheet)
    write_whole(path, zipped({f"game-search-course/{name}": each for name, each in files.items()}))
    print(f"For the students: {path}", *notebooks, sep="\n  ")
    if key.exists():
        print(f"For you alone: {key}")
    report_skipped(chosen)
    warn_of_missing_sheets(notebooks, blanks, "bundle")


def _write_key(folder: Path, sheet: WorkedSheet) -> None:
    """The worked sheet with this class's answers in it, and a page that shows the working."""
    notebook, questions, pictures = with_class_answers(sheet), questions_of(sheet), {}
    for name, question in questions.items():
        with sheet.blamed(name):
            pictures[name] = [
                inline_image("image/svg+xml", picture.svg, picture.description)
                for picture in filter(None, (question.picture, question.worked_picture()))
            ]
    write_whole(folder / f"{sheet.name}.ipynb", notebook_bytes(notebook))
    for name, content in sheet.checks_files.items():
        write_whole(folder / name, content)
    if questions:
        page = folder / f"{sheet.name}.html"
        write_page(page, "key.html", sheet=sheet.name, questions=questions, pictures=pictures)
