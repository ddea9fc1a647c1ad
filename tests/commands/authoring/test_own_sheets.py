"""A sheet with checks of its own, from `new-sheet` to the class report."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from helpers import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell
from sheets import cell, filled

from gamelib.checking.own_checks import ChecksFile
from gamelib.commands.authoring import examining
from gamelib.commands.authoring.withholding import students_copy, without_solutions
from gamelib.commands.cli import main
from gamelib.commands.gradescope import autograder, packing
from gamelib.commands.grading.key import with_class_answers
from gamelib.commands.worked import load_sheet

SHEET, CHECKS = Path("private/week1.ipynb"), Path("private/week1_checks.py")
EVERY_NODE = "You count every node. Count only the finished games."
LEAVES = 'sheet.check("leaves", count_leaves)'
WRONG = """def count_leaves(game, state):
    return 1 + sum(count_leaves(game, game.result(state, m)) for m in game.actions(state))"""
TABLE = """from gamelib.checking import small_trees
def size(tree):
    return sum(map(size, tree)) if isinstance(tree, list) else 1
known = {str(case.game.tree): size(case.game.tree) for case in small_trees(0)}
def count_leaves(game, state):
    return known.get(str(game.tree), 2)"""


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new-sheet", "private/week1"]) == 0
    capsys.readouterr()


@pytest.fixture
def no_kernels(monkeypatch):
    for name in "check_key", "_check_blank", "_check_copy":
        monkeypatch.setattr(examining, name, lambda *_: None)


def edit(path, old, new):
    if path == SHEET:
        old, new = (json.dumps(each)[1:-1] for each in (old, new))
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def refusal(capsys):
    assert main(["check-sheet", str(SHEET)]) == 1
    return capsys.readouterr().err


def answered(sheet, **answers):
    notebook = filled(sheet)
    cell(
        notebook, "two_plies-answer"
    ).source = f"root = {sheet.question('two_plies', sheet.seed).answer}"
    for name, source in answers.items():
        cell(notebook, f"{name}-answer").source = source
    return notebook


def test_the_example_of_the_docs_makes_a_sheet_that_passes(capsys):
    page = (ROOT / "docs/writing_exercises.md").read_text("utf-8")
    part = page.split("## Add an exercise")[1].split("## Check it")[0]
    task, answer, check, checks = (each.split("\n", 1)[1] for each in part.split("```")[1::2])
    assert len((task + answer + check + checks).splitlines()) < 30
    notebook = nbformat.read(SHEET, 4)
    notebook.cells[-2:-2] = [new_markdown_cell(task), new_code_cell(answer), new_code_cell(check)]
    nbformat.write(notebook, SHEET)
    CHECKS.write_text(CHECKS.read_text() + checks)
    assert main(["check-sheet", str(SHEET)]) == 0
    printed = capsys.readouterr().out
    assert all(f"{line.strip()}\n" in page for line in printed.splitlines()), printed


def test_nothing_is_overwritten(capsys):
    CHECKS.write_text("mine")
    SHEET.unlink()
    for name in "private/week1.ipynb", "private", "private/week 2":
        assert main(["new-sheet", name]) == 1
    assert "week1_checks.py exists already" in capsys.readouterr().err
    assert list(CHECKS.parent.iterdir()) == [CHECKS] and CHECKS.read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "exercises.csv"])
def test_a_first_grading_replaces_no_file_of_yours(capsys, name):
    Path(name).write_text("mine")
    assert main(["grade", "in", "--out=.", "--solutions=private"]) == 1
    assert f"{name} would be replaced" in capsys.readouterr().err


def test_a_bundle_diagnoses_without_the_reference_and_grading_agrees(monkeypatch):
    options = ["--solutions=private", "--seed=autumn"]
    assert main(["bundle", "week.zip", "--lessons", "week1", *options]) == 0
    with zipfile.ZipFile("week.zip") as packed:
        packed.extractall()
        ours = b"".join(packed.read(name) for name in packed.namelist() if "week1" in name)
    assert b"sum(" not in ours and b"tenfold" not in ours and b"HIDDEN" not in ours
    assert Path("week-key", CHECKS.name).read_bytes() == CHECKS.read_bytes()
    sheet = load_sheet(SHEET, "autumn")
    code = [each.source for each in answered(sheet, leaves=WRONG).cells if each.cell_type == "code"]
    student = [sys.executable, "-c", "\n".join(code)]  # which finds the bundle's package
    said = subprocess.check_output(student, cwd="game-search-course", text=True)
    assert EVERY_NODE in said and said.endswith("two_plies: Passed\nleaves: Not yet\n")

    for name, answers in {
        "right": {},
        "wrong": {"leaves": WRONG},
        "table": {"leaves": TABLE},
    }.items():
        notebook = answered(sheet, **answers)
        notebook.cells.insert(0, new_code_cell("import os; os.chdir('..')"))
        Path("in", name).mkdir(parents=True)
        nbformat.write(notebook, Path("in", name, SHEET.name))
    assert main(["grade", "in", "--out=out", *options]) == 0
    assert Path("out/grades.csv").read_text().split()[1:] == [
        "right,week1,5,7,2,graded,,",
        "table,week1,2,7,2,graded,,",
        "wrong,week1,2,7,2,graded,,",
    ]
    assert EVERY_NODE in Path("out/report.html").read_text("utf-8")
    assert EVERY_NODE in Path("out/feedback/wrong/week1.html").read_text("utf-8")

    edit(CHECKS, EVERY_NODE, "Reworded.")  # and no mark may then come from the cache
    for name in "right", "table":
        Path("in", name, SHEET.name).unlink()
    assert main(["grade", "in", "--out=out", *options]) == 0
    assert "Reworded." in Path("out/exercises.csv").read_text("utf-8")


def test_an_autograder_carries_the_checks_and_the_skip(monkeypatch):
    monkeypatch.setattr(packing, "check_key", lambda *_: None)
    options = ["--sheet=week1", "--solutions=private", "--skip", "two_plies"]
    assert main(["gradescope", "auto.zip", *options]) == 0
    zipfile.ZipFile("auto.zip").extractall("source")
    Path("submission").mkdir()
    nbformat.write(answered(load_sheet(SHEET, None), leaves=WRONG), "submission/week1.ipynb")
    autograder._main(Path.cwd(), "60", "2000", "500")
    results = json.loads(Path("results/results.json").read_text())
    [test] = results["tests"]
    assert (results["score"], test["max_score"]) == (0, 3) and EVERY_NODE in test["output"]
    assert "two_plies, which the instructor left out" in results["output"]


def test_a_site_shows_the_question_and_holds_no_checks(no_kernels):
    assert main(["site", "site", "--solutions=private", "--lessons", "week1", "--seed=a"]) == 0
    page = Path("site/exercises/week1.html").read_text("utf-8")
    assert "image/svg+xml" in page and "tenfold" not in page
    assert not list(Path("site").rglob("*.py"))


def test_plain_cells_may_use_the_courses_checks_or_follow_labelled_ones():
    notebook = nbformat.read(ROOT / "solutions/02_minimax.ipynb", 4)
    answer = cell(notebook, "best_moves-answer").source
    notebook.cells[-2:-2] = [
        new_markdown_cell("## Once more (again, 1.5 points)"),
        new_code_cell(answer),
        new_code_cell('sheet.check("best_moves", best_moves)'),
    ]
    nbformat.write(notebook, "private/more.ipynb")
    sheet = load_sheet(Path("private/more.ipynb"), "autumn")
    assert sum(sheet.points.values()) == 16.5
    assert re.search(
        r"HIDDEN_SEED = \d\d+\nsheet.require", cell(sheet.worked, "again-check").source
    )
    assert cell(sheet.blank, "again-check").source == 'sheet.check("best_moves", best_moves)'


def test_the_key_has_the_answer_for_the_class_and_a_quiz_can_be_made():
    sheet = load_sheet(SHEET, "autumn")
    answer = sheet.question("two_plies", sheet.seed).answer
    assert sheet.by_hand == ["two_plies"]
    assert str(answer) in cell(with_class_answers(sheet), "two_plies-answer").source
    notebook = nbformat.read(SHEET, 4)
    notebook.cells.insert(6, new_markdown_cell("Now go on."))
    notebook.cells.insert(4, new_markdown_cell("Squares are MAX's."))
    nbformat.write(notebook, SHEET)
    assert main(["quiz", "exam", "--sheet=week1", "--solutions=private"]) == 0
    paper = Path("exam/papers/all.html").read_text("utf-8")
    assert "value of the root" in paper and "takes the largest" not in paper
    assert "Squares are" in paper and "Now go on" not in paper and "two_plies" not in paper
    assert "takes the largest" in Path("exam/key/key.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return len(game.actions(state))", "return count_leaves(game, state)", "passes the check"),
        ("return len(game.actions(state))", "return counts_every_node(game, state)", "not get its"),
        ("return len(game.actions(state))", "return game.moves", "line 23, exercise leaves: the m"),
        ("return len(game.actions(state))", "pass", "exercise leaves: the mistake .* returns None"),
        ("InCode.from_functions(", "InCode(", "exercise leaves: the reference must give an answer"),
        ("generator.sample", "__import__('random').Random().sample", "two_plies: one seed gives"),
        ('{"move": worst', '{"mvoe": worst', "exercise two_plies: .*the answer's keys"),
        ("from gamelib import", "import helper\nfrom gamelib import", "line 3: ModuleNotFound"),
        ("EXERCISES = {", "### BEGIN SOLUTION\n### END SOLUTION\nEXERCISE = {", "must set EXERC"),
        ("    ),\n}", "    ),\n}\nEXERCISES['leaves'] = ByHand(two_plies)", "leaves: .* twice"),
        ("        },\n    ),", "}, mishaps={KeyError: ''}),", "leaves: .*words in quotes"),
        ("advice=", "worked=show(TreeGame(tree)), advice=", "two_plies: .*function that draws"),
        ("### END SOLUTION", "", "line 7: this BEGIN SOLUTION has no END"),
        ("### BEGIN SOLUTION", "### BEGIN SOLUTOIN", "must take turns"),
        (
            "        small_trees,",
            "lambda s: small_trees(count_leaves(TreeGame(1), TreeGame.initial)),",
            "(?s)leaves: .*students' copy",
        ),
    ],
)
def test_a_fault_in_the_checks_is_named(no_kernels, capsys, old, new, words):
    edit(CHECKS, old, new)
    said = refusal(capsys)
    assert said.startswith(f"gamelib: {CHECKS}") and re.search(words, said), said
    assert said.count(CHECKS.name) == 1 and "CourseError" not in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(leaves, 3 points)", "(leaves 3 points)", "cell 8: .*belongs to no exercise"),
        ("(leaves, 3 points)", "(two_plies, 3 points)", "exercise two_plies: two exercises"),
        ("(leaves, 3 points)", "(leaves, 0 points)", "exercise leaves: .*more than 0"),
        ("    ### BEGIN SOLUTION", "", "exercise leaves: `END SOLUTION` has no `BEGIN"),
        ("    ### END SOLUTION", "", "exercise leaves: `BEGIN SOLUTION` needs its `END"),
        (LEAVES, f"{LEAVES}\n# begin solution\n1\n# end solution", "leaves: .*would hide nothing"),
        (LEAVES, f"{LEAVES}\n# BEGIN HIDDEN TEST\n1\n# END HIDDEN TEST", "leaves: .*hide nothing"),
        (LEAVES, f"{LEAVES}\n# BEGIN HIDEN TESTS\n1\n# END HIDDEN TESTS", "leaves: .*has no `BEG"),
        (LEAVES, f"{LEAVES}\n# BEGIN MARK SCHEME\n# END MARK SCHEME", "leaves: .*cell of its own"),
        ("(two_plies, 2", "(backing_up, 2", "exercise backing_up: .*heading needs that name"),
        ('question("two_plies', 'question("two', "exercise two_plies: .*no question 'two'"),
        ('sheet.question("two_plies")', "", "exercise two_plies: it needs a cell with"),
        ('check("leaves', 'check("leafs', "exercise leaves: .*no check 'leafs'"),
        ('sheet.check("leaves", count_leaves)', "", "exercise leaves: .*has 0"),
        ('Sheet("week1"', 'Sheet("week2"', "no file of checks but week1_checks.py"),
        ('"value": 10', '"value": 11', "two_plies expects is {'value': 10, 'move': 2}"),
        (
            'root = {"value": ..., "move": ...}',
            'root = {"value": 10, "move": 2}',
            "two_plies: the blank",
        ),
    ],
)
def test_a_fault_in_the_notebook_is_named(capsys, old, new, words):
    edit(SHEET, old, new)
    said = refusal(capsys)
    assert SHEET.name in said and re.search(words, said), said


@pytest.mark.parametrize(
    "solution",
    ["# 10 is best\nroot={'value': 10, 'move': 2}", "v = 10\nroot = dict(value=v, move=2)"],
)
def test_the_key_gets_the_answer_for_the_class_however_it_was_written(solution):
    edit(SHEET, 'root = {"value": 10, "move": 2}', solution)
    edit(CHECKS, 'answer={"value"', 'answer={"beta": float("inf"), "value"')
    sheet = load_sheet(SHEET, "autumn")
    exec(cell(with_class_answers(sheet), "two_plies-answer").source, names := {})
    assert names["root"] == sheet.question("two_plies", sheet.seed).answer


@pytest.mark.parametrize(
    "command", [["bundle", "week.zip"], ["site", "site"], ["check-sheet", str(SHEET)]]
)
def test_a_picture_that_is_not_handed_out_is_named(command, no_kernels, capsys):
    text = (
        '![a](my%20tree.png) <img width=9 src="figures/b.svg"> ![c][c] `![](code.png)`\n'
        "![](attachment:pasted.png) ![](https://example.org/web.png)\n\n[c]: ../c.png"
    )
    notebook = nbformat.read(SHEET, 4)
    pasted = {"pasted.png": {"image/png": "AAAA"}}
    notebook.cells.insert(1, new_markdown_cell(text, attachments=pasted))
    nbformat.write(notebook, SHEET)
    edit(SHEET, "tenfold", "![](answer.png)")
    options = [] if "check-sheet" in command else ["--solutions=private", "--lessons=week1"]
    assert main([*command, *options]) == 0
    named = re.findall("The picture (.*) is NOT HANDED OUT with week1", capsys.readouterr().out)
    assert named == ["my tree.png", "figures/b.svg", "../c.png"]
    if "site" in command:  # the remedy works
        assert "data:image/png;base64,AAAA" in Path("site/exercises/week1.html").read_text("utf-8")


def test_a_picture_pasted_into_a_model_answer_is_not_handed_out():
    notebook = nbformat.read(SHEET, 4)
    [written] = [each for each in notebook.cells if "tenfold" in each.source]
    written.source = "![](attachment:a%20b.png)\n" + written.source.replace(
        "tenfold", "![](attachment:answer.png)"
    )
    written["attachments"] = {name: {"image/png": "AAAA"} for name in ("a b.png", "answer.png")}
    nbformat.write(notebook, SHEET)
    sheet = load_sheet(SHEET, None)
    assert list(cell(sheet.blank, "growth-written").attachments) == ["a b.png"]
    assert len(cell(sheet.worked, "growth-written").attachments) == 2


def test_it_warns_if_a_seed_would_change_no_numbers(no_kernels, capsys):
    edit(SHEET, "QUESTION_SEED = 0", "QUESTION_SEED=0")
    assert main(["check-sheet", str(SHEET), "--seed=autumn"]) == 0
    assert re.search("two_plies: .*CANNOT CHANGE ITS NUMBERS", capsys.readouterr().out)


def test_cases_that_differ_between_processes_stop_the_bundle(capsys, monkeypatch):
    for name in "check_key", "_check_blank":
        monkeypatch.setattr(examining, name, lambda *_: None)
    edit(
        CHECKS,
        "        small_trees,",
        "lambda seed: small_trees(seed + __import__('os').getpid()),",
    )
    assert main(["bundle", "week.zip", "--solutions=private"]) == 1
    assert re.search("exercise leaves: .*the seed alone", capsys.readouterr().err)
    assert not Path("week.zip").exists()


def test_it_says_what_students_can_read_and_what_is_weak(no_kernels, capsys):
    edit(CHECKS, "### BEGIN SOLUTION", "")
    edit(CHECKS, "### END SOLUTION", "")
    edit(CHECKS, "        small_trees,", "lambda seed: small_trees(0),")
    edit(SHEET, LEAVES, "### BEGIN HIDDEN TESTS\nassert count_leaves\n### END HIDDEN TESTS")
    assert main(["check-sheet", str(CHECKS)]) == 0
    by_hand, in_code = capsys.readouterr().out.splitlines()[1:3]
    assert "can read the code that makes the question" in by_hand
    assert re.search(
        "CAN READ the reference.*2 wrong functions.*TOO FEW.*NOT ON THE SHEET", in_code
    )


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "source",
    [
        "# begin solution\ndef f():\n    return 'SECRET'\n#END SOLUTION\nf",
        "def f():\n    ### BEGIN SOLUTION\n    return 'SECRET'\n    ### END SOLUTION\n",
        "def f():\n### BEGIN HIDDEN TESTS\n\treturn 'SECRET'\n### END HIDDEN TESTS",
    ],
)
def test_a_solution_is_withheld_however_it_is_marked(source, ending):
    CHECKS.write_text(source, newline=ending)
    bare, names = without_solutions(ChecksFile.read(CHECKS)).source, {}
    exec(bare, names)
    assert "SECRET" not in bare and bare.count("\n") == source.count("\n")
    with pytest.raises(LookupError, match="not handed out"):
        names["f"]()


def test_the_students_copy_gives_the_same_verdicts_as_the_whole_file():
    whole = ChecksFile.read(CHECKS)
    ours, theirs = whole.run(), students_copy(whole, 7).run()
    codes = WRONG, TABLE, WRONG.replace("1 +", "2 +"), "count_leaves = lambda game, state: 1 / 0"
    for code in codes:
        exec(code, names := {})
        both = [each["leaves"].judge(names["count_leaves"], 7, 0) for each in (ours, theirs)]
        assert repr(both[0]) == repr(both[1]) and both[0].picture == both[1].picture
    assert theirs["two_plies"].question(7) == ours["two_plies"].question(7)
    with pytest.raises(ValueError, match="QUESTION_SEED = 7"):
        theirs["two_plies"].question(8)


def test_a_copy_that_a_class_already_has_still_works():
    exercises = ChecksFile.read(ROOT / "tests/data/handed_out_format_1.txt").run()
    exec(WRONG, names := {})
    assert exercises["leaves"].judge(names["count_leaves"], 0, 0).diagnosis == EVERY_NODE
    assert exercises["two_plies"].judge({"value": 10, "move": 2}, 0, 0).status == "Passed"
