"""The leaderboard under aliases, and its key."""

import csv
import re
import shutil

import pytest
from entries import FIRST, hand_in, hold, ratings

from gamelib.commands.files import CourseError
from gamelib.commands.lms.students import Student
from gamelib.commands.spreadsheet import read_rows
from gamelib.commands.tournament.aliases import assign_aliases
from gamelib.commands.tournament.saved import read_matches

TELLS = "raise ValueError('Quux wrote this')"


def publish(folder, public="public", **options):
    return hold(folder, "--publish", str(folder / public), **options)


def key(folder):
    rows = read_rows(folder / "out/aliases.csv", ["alias", "id"])
    return {row["id"]: row["alias"] for row in rows}


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module", autouse=True)
def one_opponent():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamelib.commands.tournament.games.OPPONENTS", ["blocker"])
        yield


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    hand_in(folder / "in", "Quux One_9900001_assignsubmission_file", TELLS)
    hand_in(folder / "in", "Quux Two_9900002_assignsubmission_file", TELLS)
    assert publish(folder) == 0
    return folder


@pytest.fixture
def folder(published, tmp_path):
    return shutil.copytree(published, tmp_path, dirs_exist_ok=True)


def test_no_name_id_or_words_of_a_student_are_published(published):
    assert not re.search("(?i)quux|990000|ValueError", str(contents(published / "public")))
    assert "Quux wrote this" in (published / "out/notes.txt").read_text("utf-8")
    for alias in key(published).values():
        page = (published / f"public/engines/{alias}.html").read_text("utf-8")
        assert page.count("replay.html#") == 4 and "Forfeited" in page


def test_equal_ratings_are_in_the_order_of_the_aliases(folder):
    assert len({row["elo"] for row in ratings(folder / "out").values()}) == 2
    path, (one, two) = folder / "out/aliases.csv", key(folder).values()
    path.write_bytes(
        path.read_bytes()
        .replace(one.encode(), b"Engine 9Z9Z9Z")
        .replace(two.encode(), b"Engine 2B2B2B")
    )
    assert publish(folder) == 0
    page = (folder / "public/index.html").read_text("utf-8")
    assert page.index("2B2B2B") < page.index("9Z9Z9Z")
    assert len(list(folder.glob("public/engines/*"))) == 3


def test_a_late_namesake_changes_no_alias_and_replays_no_game(folder, capsys):
    before = key(folder)
    (folder / "public/CNAME").write_text("mine")
    hand_in(folder / "in", "Quux One_9900000_assignsubmission_file", FIRST)
    assert publish(folder) == 0 and "3 still to play" in capsys.readouterr().out
    assert before.items() < key(folder).items() and len(set(key(folder).values())) == 3
    rows = ratings(folder / "out")
    assert rows["Quux One (9900000)"]["forfeited"] == "0" != rows["Quux One (9900001)"]["forfeited"]
    assert publish(folder) == 0 and " 0 still to play" in capsys.readouterr().out
    assert (folder / "public/CNAME").read_text() == "mine"


def test_openings_that_follow_from_the_names_are_never_published(folder, capsys):
    assert hold(folder, out="plain") == publish(folder, "later", out="plain") == 0
    assert "3 matches have no replay" in capsys.readouterr().out
    assert "replay.html#" not in str(contents(folder / "later"))
    named, hidden = (read_matches(folder / out / "games.jsonl") for out in ("plain", "out"))
    assert all(named[each].records[0].start != hidden[each].records[0].start for each in named)


def test_nothing_is_overwritten_or_exposed(folder):
    (folder / "site").mkdir()
    (folder / "site/index.html").write_text("my own page")
    before = contents(folder)
    for public in "site", "out", ".", "in", "in/public", "site/index.html":
        assert publish(folder, public) == 1
    assert hold(folder, out="site") == hold(folder, out="public") == 1
    assert publish(folder, out="keyless") == publish(folder, "out", out="other") == 1
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["ratings.csv", "replay.html", "notes.txt"])
def test_a_first_run_replaces_no_file_of_yours(folder, name, capsys):
    (folder / "mine").mkdir()
    (folder / "mine" / name).write_text("mine")
    assert hold(folder, out="mine") == 1 and name in capsys.readouterr().err
    assert list(contents(folder / "mine").values()) == [b"mine"]


def test_the_graders_notes_are_kept(folder):
    for name in "grades.csv", "notes.txt":
        (folder / "out" / name).write_text("the grader's")
    assert hold(folder) == 0 and (folder / "out/notes.txt").read_text() == "the grader's"
    assert "Forfeited" in (folder / "out/tournament-notes.txt").read_text("utf-8")


CLASS = {"00123": Student("00123"), "123": Student("123"), "Тест": Student("Тест", "0" + "7" * 18)}


def test_the_key_survives_a_spreadsheet(tmp_path):
    path = tmp_path / "aliases.csv"
    before = assign_aliases(path, CLASS)
    assert not set(before.values()) & set(assign_aliases(tmp_path / "other.csv", CLASS).values())
    rows = read_rows(path, ["alias"])[::-1]
    with path.open("w", encoding="cp1252", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerows([["Told", "Code", "Student", "ID", "Alias"], []])
        writer.writerows(
            ["yes", r["code"], r["student"].lstrip("0"), "7,8E+17", r["alias"]] for r in rows
        )
    after = assign_aliases(path, CLASS | {"late": Student("late")})
    assert before.items() < after.items() and len(set(after.values())) == 4
    assert [row["told"] for row in read_rows(path, ["told"])] == ["yes"] * 3 + [""]


def test_an_alias_changed_to_a_name_is_refused(tmp_path):
    path = tmp_path / "aliases.csv"
    alias = assign_aliases(path, CLASS)["123"]
    path.write_bytes(path.read_bytes().replace(alias.encode(), b"Quux"))
    with pytest.raises(CourseError, match="'123' has been changed"):
        assign_aliases(path, CLASS)
