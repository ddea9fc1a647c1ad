"""Where the course's own notebooks are, and how to write a file without risk to what is there."""

import hashlib
import io
import os
import re
import uuid
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


class CourseError(Exception):
    """A command cannot go on, for a reason that its user can mend."""


def course_folder(name: str) -> Path:
    """`notebooks`, `exercises` or `solutions`: inside an installed package, or else beside it."""
    installed = _PACKAGE / "commands" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def write_whole(path: Path, content: bytes) -> None:
    """Write `path` so that an interruption leaves the old file or the new, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except PermissionError:
        raise CourseError(
            f"{path} cannot be written. If it is open in Excel or another program, close it, and "
            "run the same command again. The work done so far is kept."
        ) from None
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """As UTF-8. A broken character in a student's text becomes a question mark."""
    write_whole(path, text.encode(errors="replace"))


def zipped(files: Mapping[str, bytes] | Mapping[zipfile.ZipInfo, bytes]) -> bytes:
    """A file that is given by its name alone gets the present time."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member, content in files.items():
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def with_zip_suffix(path: Path) -> Path:
    return path if path.suffix.lower() == ".zip" else path.with_name(path.name + ".zip")


def check_new(*paths: Path) -> None:
    for taken in filter(os.path.lexists, paths):
        raise CourseError(f"{taken} exists already. Move it away, or choose another name.")


def folder_name(student: str, everyone: list[str]) -> str:
    """The student's name, made safe for any file system and unlike anyone else's."""
    safe = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", student)[:60].strip(" .")
    if safe == student and sum(other.casefold() == student.casefold() for other in everyone) == 1:
        return safe
    return f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:6]}"


def check_apart(out: Path, submissions: Path) -> None:
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseError(
            "--out is inside the submissions, which are never changed. Put it elsewhere."
        )


def check_unclaimed(out: Path, signs: Iterable[str], rewritten: Iterable[str]) -> None:
    """With none of the `signs` of an earlier run, a file that each run writes is the user's own."""
    if not any((out / name).exists() for name in signs):
        for taken in filter(Path.exists, (out / name for name in rewritten)):
            raise CourseError(f"{taken} would be replaced. Move it away, or put --out elsewhere.")


def check_unpublished(solutions: Path | None, out: Path) -> None:
    folder = solutions or course_folder("solutions")
    if folder.is_dir() and folder.resolve().is_relative_to(out.resolve()):
        raise CourseError(
            f"the worked sheets in {folder} are inside {out}, and would be published with it. "
            "Choose another folder for the site."
        )


def worked_sheets(folder: Path | None) -> list[Path]:
    """Those in `folder`, or else the course's own, which an installed package lacks."""
    paths = sorted((folder or course_folder("solutions")).glob("*.ipynb"))
    if not paths:
        place = f"in {folder}" if folder else "in this copy of the course"
        raise CourseError(
            f"there are no worked sheets {place}. Name the folder that holds them with "
            "--solutions. The course's own are in `solutions`, in a clone of its repository."
        )
    return paths


def lettered_number(name: str) -> str:
    """`03b` for `03b_first_engine`, an extra between 03 and 04. For any other notebook, ""."""
    found = re.match(r"\d\d[a-z](?=_)", name)
    return found[0] if found else ""


def choose(wanted: Iterable[str], names: Iterable[str]) -> list[str]:
    """The notebooks that a user means by `3`, `03`, `03_alpha_beta.ipynb` or `1,2`.

    `03b` is a number of its own, which `03` does not include.
    """
    names, chosen = sorted(names), set()
    for word in (part.strip() for each in wanted for part in each.split(",") if part.strip()):
        stem = Path(word).name.removesuffix(".ipynb")
        found = [name for name in names if stem == name or stem.zfill(2) == name.split("_")[0]]
        found = found or [name for name in names if stem.lower().zfill(3) == lettered_number(name)]
        if not found:
            raise CourseError(f"there is nothing called {word!r}. Choose from {', '.join(names)}.")
        chosen.update(found)
    return sorted(chosen)
