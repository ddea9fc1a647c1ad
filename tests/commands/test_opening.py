"""`gamelib open`."""

import nbformat
import pytest
from lab import server, start_kernel
from nbformat.sign import NotebookNotary

from gamelib.commands.cli import main


def test_open_copies_trusts_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    folder = tmp_path / "mes leçons"
    assert main(["open", str(folder), "--copy-only"]) == 0
    first, second, *_ = sorted(folder.glob("notebooks/*"))
    assert NotebookNotary().check_signature(nbformat.read(first, 4))
    first.write_text("my work")
    second.unlink()
    assert main(["open", str(folder), "--copy-only"]) == 0
    assert first.read_text() == "my work" and second.exists()
    assert not (folder / "solutions").exists()


@pytest.mark.parametrize("name", ["my-course", "games"])
@pytest.mark.parametrize("below", ["", "exercises"])
def test_open_inside_a_copy_opens_that_copy(tmp_path, monkeypatch, capsys, name, below):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    main(["open", str(tmp_path / name), "--copy-only"])
    monkeypatch.chdir(tmp_path / name / below)
    assert main(["open", "--copy-only"]) == 0 and "New files: 0." in capsys.readouterr().out
    assert not list((tmp_path / name).rglob("my-course"))


@pytest.mark.parametrize("sign", ["start.py", "my-course/notes.txt"])
def test_a_clone_or_a_folder_with_a_my_course_is_not_itself_opened(tmp_path, monkeypatch, sign):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    main(["open", str(tmp_path), "--copy-only"])
    (tmp_path / sign).parent.mkdir(exist_ok=True)
    (tmp_path / sign).touch()
    monkeypatch.chdir(tmp_path)
    assert main(["open", "--copy-only"]) == 0 and (tmp_path / "my-course/notebooks").exists()


def test_open_explains_a_folder_that_is_a_file(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["open", str(tmp_path / "file"), "--copy-only"]) == 1
    assert "cannot use" in capsys.readouterr().err


def test_the_terminal_shows_no_debugger_warning_or_traceback(tmp_path, monkeypatch):
    monkeypatch.delenv("PYDEVD_DISABLE_FILE_VALIDATION", raising=False)
    with server(tmp_path) as address:
        start_kernel(address)
    terminal = (tmp_path / "server.log").read_bytes()
    assert b"Kernel started" in terminal
    assert b"Debugger warning" not in terminal and b"Traceback" not in terminal
