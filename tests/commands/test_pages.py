"""The templates: what a student wrote stays text, and a missing fact is an error."""

import pytest
from bs4 import BeautifulSoup
from jinja2 import UndefinedError

pytest.importorskip("nbgrader")

from gamelib.commands.grading.adjustments import Adjustment  # noqa: E402
from gamelib.commands.grading.feedback import feedback_page  # noqa: E402
from gamelib.commands.grading.record import Graded  # noqa: E402
from gamelib.commands.grading.report import write_report  # noqa: E402
from gamelib.commands.grading.scoring import Award, Grade  # noqa: E402
from gamelib.commands.lms.students import Student  # noqa: E402
from gamelib.commands.pages import render  # noqa: E402

ODD = """</title></pre><script>"a" & 'b'</script>{{ 6 * 7 }}"""


def test_every_part_of_a_feedback_page_stays_text():
    blocks = [(kind, ODD) for kind in ("code", "text", "remark", "image/svg+xml")]
    blocks += [("image/png", "é, so not base 64"), ("text", "broken \ud800")]
    item = {"name": ODD, "points": None, "answer": ODD, "blocks": blocks}
    marked = {"status": "graded", "notes": [ODD], "items": [item]}
    graded = Graded(ODD, "quiz", Student(ODD), marked, worth={ODD: 3}, folder="one")
    award = Award(item, ODD, most=3, unadjusted=None, comment=ODD, adjustment=None)
    grade = Grade(graded, [award], additions=[Adjustment("", -1, reason=ODD)])
    page = BeautifulSoup(feedback_page(grade), "html.parser")
    assert not page.select("script") and len(page.select("img")) == 1
    assert page.title.text == page.h1.text == f"{ODD}: quiz"
    assert [each.text for each in page.select("pre")] == [ODD, ODD, "broken ?", ODD]
    assert page.li.text == page.td.text == ODD
    assert page.select("td")[-1].text == f"Made by your instructor: {ODD}"
    assert page.h2.text == f"{ODD}: pending (out of 3)"
    assert page.select("p")[-1].text == f"The marker's comment: {ODD}"


@pytest.mark.parametrize(
    ("template", "facts", "allowed"),
    [
        ("key.html", {"sheet": "quiz", "questions": {}}, "img-src data:"),
        ("replay.html", {"is_public": True}, "script-src 'unsafe-inline'"),
    ],
)
def test_a_page_may_fetch_nothing_and_only_the_replay_may_run_a_script(template, facts, allowed):
    page = BeautifulSoup(render(template, **facts), "html.parser")
    policy = page.select_one("meta[http-equiv='Content-Security-Policy']")["content"]
    assert policy == f"default-src 'none'; {allowed}; style-src 'unsafe-inline'"


def test_a_fact_left_out_is_an_error_and_not_a_blank():
    with pytest.raises(UndefinedError, match="sheet"):
        render("key.html", questions={})


def test_the_report_sets_the_code_in_a_diagnosis_as_code(tmp_path):
    item = {"name": "one", "points": 0, "diagnosis": f"Lacks a `return` {ODD}"}
    graded = Graded("Ada", "quiz", Student("Ada"), {"status": "graded"}, {"one": 3}, "Ada")
    write_report(tmp_path, [Grade(graded, [Award(item, "one", 3, 0, "", None)], [])])
    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    assert page.summary.code.text == "return"
    assert page.summary.text == f"1 student: Lacks a return {ODD}"
