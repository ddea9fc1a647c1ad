"""Publishing a site again changes our own files, and nobody else's."""

import pytest

from gamelib.commands.files import CourseError
from gamelib.commands.pages import render
from gamelib.commands.site.folder import publish


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_only_our_own_unedited_files_are_removed(tmp_path, capsys):
    publish(tmp_path, {"a": b"1", "live/old/b": b"1", "live/c": b"1", "edited": b"1"})
    (tmp_path / "live/mine").write_bytes(b"mine")
    (tmp_path / "edited").write_bytes(b"mine")
    publish(tmp_path, {"a": b"2"})
    assert held(tmp_path) == {"a": b"2", "live/mine": b"mine", "edited": b"mine"}
    assert not (tmp_path / "live/old").exists() and "edited" in capsys.readouterr().out


def test_someone_elses_file_stops_it_before_anything_is_written(tmp_path):
    publish(tmp_path, {"a": b"1"})
    (tmp_path / "b").write_bytes(b"mine")
    with pytest.raises(CourseError, match="not from this command"):
        publish(tmp_path, {"a": b"2", "b": b"2"})
    assert held(tmp_path) == {"a": b"1", "b": b"mine"}


def test_a_file_that_was_there_first_never_becomes_ours(tmp_path):
    (tmp_path / ".nojekyll").write_bytes(b"\n")
    publish(tmp_path, {".nojekyll": b"", "a": b"1"})
    publish(tmp_path, {"a": b"1"})
    assert (tmp_path / ".nojekyll").read_bytes() == b"\n"


def test_a_page_from_before_the_record_is_known_by_its_mark(tmp_path):
    (tmp_path / "a.html").write_text(render("site_mark.html"))
    publish(tmp_path, {"a.html": b"new"})
    assert held(tmp_path) == {"a.html": b"new"}


def test_an_interrupted_run_can_be_followed_by_a_different_one(tmp_path, monkeypatch):
    def write(path, content):
        if path.name == "c":
            raise KeyboardInterrupt
        path.write_bytes(content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("gamelib.commands.site.folder.write_whole", write)
        publish(tmp_path, {"a": b"1", "b": b"1", "c": b"1"})
    publish(tmp_path, {"a": b"2"})
    assert held(tmp_path) == {"a": b"2"}


def test_a_damaged_record_is_explained(tmp_path):
    (tmp_path / ".gamelib-site.json").write_text("<<<<<<< HEAD")
    with pytest.raises(CourseError, match="is damaged"):
        publish(tmp_path, {"a": b"1"})
