"""A sheet with no lesson, such as 03b, and a lesson with no sheet, such as 09b."""

import re
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from private_course import zipped
from sheets import SHEETS, filled

from gamelib.commands import bundle, handout
from gamelib.commands.files import CourseError, choose
from gamelib.commands.lms.collecting import collect
from gamelib.commands.lms.roster import read_roster
from gamelib.commands.site.exporting import write_site
from gamelib.commands.submissions.reading import sort_uploads
from gamelib.commands.worked import notebook_bytes

THIRD, EXTRA = "03_alpha_beta", "03b_first_engine"
NINTH, COMPANION = "09_proofs_in_bounded_memory", "09b_the_provers_compared"


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (["3", "03", THIRD, f"exercises/{THIRD}.ipynb"], [THIRD]),
        (["3b", "03b", "03B", EXTRA, f"{EXTRA}.ipynb"], [EXTRA]),
        (["3,9", "03, 09"], [THIRD, NINTH]),
        (["9b,3b,3"], [THIRD, EXTRA, COMPANION]),
    ],
)
def test_a_letter_makes_a_number_of_its_own(spellings, meant):
    for spelling in spellings:
        assert choose([spelling], [COMPANION, NINTH, EXTRA, THIRD]) == meant


@pytest.mark.parametrize(("word", "name"), [("3", EXTRA), ("3b", THIRD), ("b", EXTRA)])
def test_neither_stands_in_for_the_other(word, name):
    with pytest.raises(CourseError, match="nothing called"):
        choose([word], [name])


def sheets_found(folder, files):
    """For each student in a download."""
    (folder / "class.zip").write_bytes(zipped(files))
    handins = collect(folder / "class.zip", list(SHEETS))
    return [list(sort_uploads(handin.uploads, SHEETS)[0]) for handin in handins]


@pytest.mark.parametrize(("name", "other"), [(THIRD, EXTRA), (EXTRA, THIRD)])
def test_a_submission_of_one_is_never_taken_for_the_other(name, other, tmp_path):
    done, bare = notebook_bytes(filled(SHEETS[name])), filled(SHEETS[name])
    for number, each in enumerate(bare.cells):
        each.metadata, each.id = {}, f"cell{number}"
    files = {
        f"misnamed/{other}.ipynb": done,
        "stripped/work.ipynb": notebook_bytes(bare),
        f"cut/{name}.ipynb": done[:2000],
        f"empty/{name}.ipynb": b"",
        f"whole/my-course/exercises/{name}.ipynb": done,
        f"whole/my-course/exercises/{other}.ipynb": notebook_bytes(SHEETS[other].blank),
        f"whole/my-course/notebooks/{COMPANION}.ipynb": notebook_bytes(new_notebook()),
    }
    assert sheets_found(tmp_path, files) == [[name]] * 5


@pytest.mark.parametrize("wrapper", ["Sheet 3", "Sheet 3b"])
def test_a_class_may_be_kept_in_a_folder_named_after_either(wrapper, tmp_path):
    done = notebook_bytes(filled(SHEETS[EXTRA]))
    (tmp_path / "class.zip").write_bytes(zipped({f"{wrapper}/one/{EXTRA}.ipynb": done}))
    [handin] = collect(tmp_path / "class.zip", list(SHEETS))
    assert handin.student.name == "one"


def gradebook(folder, *titles):
    headings = "".join(f",{title} ({number})" for number, title in enumerate(titles, start=2001))
    (path := folder / "roster.csv").write_text(f"Student,ID,Section{headings}\nA,1,S\n")
    return path


@pytest.mark.parametrize("third", ["Sheet 3", THIRD, "Alpha-beta"])
@pytest.mark.parametrize(
    "extra", ["Sheet 3b", "Exercises 03 B", EXTRA, "First engine", "Homework 3b: First engine"]
)
def test_each_has_its_own_column_in_a_gradebook(third, extra, tmp_path):
    columns = read_roster(gradebook(tmp_path, third, extra), [THIRD, EXTRA], None).columns
    assert [column.title.strip() for column in columns.values()] == [third, extra]


@pytest.mark.parametrize(("title", "sheet"), [("Sheet 3", EXTRA), (EXTRA, THIRD)])
def test_the_only_column_is_not_taken_if_it_is_the_others(title, sheet, tmp_path):
    with pytest.raises(CourseError, match="no column"):
        read_roster(gradebook(tmp_path, title), [sheet], None)


@pytest.fixture
def course(tmp_path, monkeypatch):
    pages = {
        f"notebooks/{THIRD}": f"[sheet](../exercises/{EXTRA}.ipynb)",
        f"notebooks/{NINTH}": f"[more]({COMPANION}.ipynb#Summary)",
        f"notebooks/{COMPANION}": f"[back](./{NINTH}.ipynb)",
        f"exercises/{EXTRA}": f"[lesson](../notebooks/{THIRD}.ipynb)",
    }
    for name, link in pages.items():
        (path := tmp_path / f"{name}.ipynb").parent.mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=[new_markdown_cell(f"# {path.stem}\n\n{link}")]), path)
    monkeypatch.setattr(handout, "course_folder", tmp_path.joinpath)
    return tmp_path


@pytest.mark.parametrize(
    ("wanted", "links"),
    [("9", []), ("9b", []), ("9,9b", [f"{COMPANION}.ipynb", f"./{NINTH}.ipynb"])],
)
def test_a_bundle_links_only_to_what_it_holds(wanted, links, course, capsys):
    bundle.write_bundle(course / "week.zip", [wanted], {NINTH: SHEETS[NINTH]})
    with zipfile.ZipFile(course / "week.zip") as packed:
        lessons = [packed.read(name).decode() for name in packed.namelist() if "notebooks/" in name]
    assert len(lessons) == len(wanted.split(","))
    assert re.findall(r"\]\((.*?\.ipynb)", "".join(lessons)) == links
    assert "NO SHEET" not in capsys.readouterr().out


def test_the_site_lists_both_in_their_places(course):
    write_site(course / "site")
    listed = re.findall(r'href="\w+/(\w+)\.html"', (course / "site/index.html").read_text("utf-8"))
    assert listed == [THIRD, EXTRA, NINTH, COMPANION]
    page = (course / f"site/notebooks/{NINTH}.html").read_text("utf-8")
    assert f"{COMPANION}.html#Summary" in page
