"""A by-hand question's text, as it should read on paper."""

import re
from typing import NamedTuple

from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from gamelib.commands.authoring.labelling import NAME_AND_POINTS
from gamelib.commands.files import CourseError
from gamelib.commands.maths import mathml
from gamelib.commands.worked import WorkedSheet, grade_id, is_test

_ON_PAPER = re.compile(r"(?s)<!--\s*ON PAPER\b:?(.*?)-->")
_HEADING = re.compile(r"\A\s*#+ +(?:\d+\w?\. +)?(.*)")
_HINTS_AND_TIMES = re.compile(r"(?s:<details\b.*?</details>|<!--.*?-->)|(?m:^\*.* · .*\*\s*$)")
_LINK = re.compile(r"(?<![!\w])\[([^\]]+)\]\([^)]*\)")
# What the course's own sheets say that makes sense only in a notebook.
_REWORDINGS = {
    ", in quotation marks": "",
    ", or a spare cell": "",
    "tree on paper": "tree",
    '`"M"`': "M",
    '`"O"`': "O",
    '`"N"`': "N",
    "Your search now plays perfect": "Minimax plays perfect",
    "at the root (0, 1 or 2)": "at the root (0, 1 or 2, from the left)",
    "three moves worth to MAX?": "three moves worth to MAX? Move 0 is on the left.",
}
_NOT_FOR_PAPER = re.compile(
    r"(?i)\b(cell (above|below)|(next|this) cell|notebook|variable|quotation marks|click"
    r"|blue|orange|green|red|yellow)\b"
)


class PaperTask(NamedTuple):
    title: str
    html: str
    formulas: list[str]  # the MathML in it
    points: float
    answer_cell: str  # which names the answer's parts, in the order that the text expects
    warning: str


class _Renderer(IPythonRenderer):
    """A notebook leaves its formulas to a script, and these pages have none."""

    formulas: list[str]

    def inline_math(self, body: str) -> str:
        self.formulas.append(mathml(body, is_displayed=False))
        return self.formulas[-1]

    def block_math(self, body: str) -> str:
        self.formulas.append(mathml(body, is_displayed=True))
        return f'<p class="displayed">{self.formulas[-1]}</p>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def paper_task(sheet: WorkedSheet, exercise: str) -> PaperTask:
    cells, place = {grade_id(c): c for c in sheet.blank.cells}, f"{exercise} in {sheet.name}.ipynb"
    if not (written := sheet.task(exercise)):
        raise CourseError(f"{place} has no text. Give its Markdown cell the id {exercise}-task.")
    source = "\n\n".join(cell.source for cell in written)
    heading = _HEADING.match(source)
    text = _reworded(source[heading.end() :] if heading else source)
    attachments = {k: v for cell in written for k, v in cell.get("attachments", {}).items()}
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    renderer.formulas = []
    try:
        html = MarkdownWithMath(renderer=renderer).render(text)
    except (CourseError, InvalidNotebook) as error:  # a formula, or a picture that is not attached
        raise CourseError(f"{place}: {error}") from None
    warning, captions = "", re.sub("<[^>]*>", " ", sheet.question(exercise, 0).picture.body)
    if found := _NOT_FOR_PAPER.search(f"{text} {captions}"):
        warning = (
            f"Check the wording of {place}: it or its picture says {found[0]!r}, and the papers "
            "are black and white, with no notebook. To reword the text, add "
            "<!-- ON PAPER: ... --> to its cell."
        )
    if re.search(r'<img src="(?!data:)', html):
        raise CourseError(f"{place} shows a picture from another file. Paste it into the cell.")
    checks = re.compile(rf"\.(check|require)\(\s*[\"']{re.escape(exercise)}[\"']")
    tests = (grade_id(c) for c in sheet.blank.cells if is_test(c) and checks.search(c.source))
    points = sum(sheet.points.get(name, 0) for name in tests)
    answer = cells.get(f"{exercise}-answer", {}).get("source", "")
    title = NAME_AND_POINTS.sub("", heading[1]).replace("`", "").strip() if heading else exercise
    return PaperTask(title, html, renderer.formulas, points, answer, warning)


def _reworded(text: str) -> str:
    if written := _ON_PAPER.search(text):
        return written[1].strip()
    text = _LINK.sub(r"\1", _HINTS_AND_TIMES.sub("", text))
    for old, new in _REWORDINGS.items():
        text = text.replace(old, new)
    return text
