"""`gamelib gradescope`: the zip from which Gradescope builds an autograder for one sheet."""

import zipfile
from pathlib import Path
from time import monotonic

from gamelib.commands.files import (
    CourseError,
    check_new,
    choose,
    with_zip_suffix,
    write_whole,
    zipped,
)
from gamelib.commands.grading.key import check_key
from gamelib.commands.handout import package_files
from gamelib.commands.processes import Allowance
from gamelib.commands.worked import WorkedSheet, notebook_bytes

_SCRIPTS = "setup.sh", "run_autograder"
_SECONDS_IN_ALL = 540  # of Gradescope's 600: starting and stopping need the rest


def write_autograder(
    path: Path, wanted: list[str], sheets: dict[str, WorkedSheet], allowance: Allowance
) -> None:
    path = with_zip_suffix(path)
    check_new(path)
    names = choose(wanted, sheets)
    if len(names) != 1:
        raise CourseError("an autograder marks one sheet. Give --sheet one name.")
    sheet, started = sheets[names[0]], monotonic()
    print(f"Checking the key {sheet.name}.ipynb", flush=True)
    check_key(sheet, allowance)
    if 2 * (seconds := monotonic() - started) > _SECONDS_IN_ALL:
        print(f"The key took {seconds:.0f} seconds. On Gradescope, give it more than half a CPU.")
    files = _files(sheet, sheets, allowance)
    write_whole(path, zipped({_member(name): content for name, content in files.items()}))
    automatic = sum(worth for name, worth in sheet.points.items() if name in sheet.tests)
    print(f"For Gradescope, and never for the students, since it holds the key: {path}")
    print(f"Autograder points: {automatic:g}")
    print(f"Points for you to mark there: {sum(sheet.points.values()) - automatic:g}")


def _files(
    sheet: WorkedSheet, sheets: dict[str, WorkedSheet], allowance: Allowance
) -> dict[str, bytes]:
    # Read as text, so that a copy with Windows's line ends still gives scripts that Bash can run.
    files = {
        name: Path(__file__).with_name(name).read_text(encoding="utf-8").encode()
        for name in (*_SCRIPTS, "requirements.txt")
    }
    files["limits.sh"] = (
        f"SECONDS_PER_CELL={allowance.seconds:g}\n"
        f"SECONDS_IN_ALL={_SECONDS_IN_ALL}\n"
        f"MEGABYTES={allowance.megabytes}\n"
    ).encode()
    files[f"key/{sheet.name}.ipynb"] = notebook_bytes(sheet.worked)
    files |= {f"key/{name}": content for name, content in sheet.checks_files.items()}
    files |= {f"exercises/{n}.ipynb": notebook_bytes(each.blank) for n, each in sheets.items()}
    # An installed package has the lessons and the blank sheets inside it.
    return files | {n: content for n, content in package_files().items() if ".ipynb" not in n}


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.create_system = 3  # Unix, or the permissions would be ignored
    member.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
    return member
