"""Bring a site's folder up to date, and touch no file there that this command did not write."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from gamelib.commands.files import CourseError, write_text, write_whole
from gamelib.commands.pages import render

_RECORD = ".gamelib-site.json"  # the digest of each file that was written, by its path


def publish(out: Path, files: dict[str, bytes]) -> None:
    before, mark = _read_record(out), render("site_mark.html").encode()
    # An empty file is only a sign to the host, and the user's own serves as well.
    theirs = {name for name in files if os.path.lexists(out / name) and name not in before}
    files = {name: content for name, content in files.items() if content or name not in theirs}
    now = {name: _digest(content) for name, content in files.items()}
    for name in sorted(theirs & set(files)):
        there = (out / name).read_bytes()
        if there != files[name] and mark not in there:
            raise CourseError(
                f"{out / name} exists, and is not from this command. Choose another folder."
            )
    # Recorded first, so that the next run knows the files of one that was interrupted.
    write_text(out / _RECORD, json.dumps(now | before, indent=0))
    for name, content in files.items():
        write_whole(out / name, content)
    _remove(out, {name: digest for name, digest in before.items() if name not in now})
    write_text(out / _RECORD, json.dumps(now, indent=0))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads((out / _RECORD).read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise CourseError(
            f"{out / _RECORD} is damaged, so this command cannot tell its own files from yours. "
            "Choose another folder."
        ) from None


def _remove(out: Path, stale: dict[str, str]) -> None:
    for name, digest in stale.items():
        path = out / name
        if not (path.is_file() and path.resolve().is_relative_to(out.resolve())):
            continue
        if _digest(path.read_bytes()) != digest:
            print(f"{path} is no longer part of the site. It stays, since it has been edited.")
            continue
        path.unlink()
        with suppress(OSError):  # at the first folder that is not empty
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
