"""What a check has to say, and the kinds of exercise that can say it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, Protocol

from gamelib.checking.diagnoses import UNKNOWN
from gamelib.view.drawing.svg import Picture

PASSED, NOT_YET, NOT_ATTEMPTED = "Passed", "Not yet", "Not attempted"
_LOOKS = {PASSED: ("✓", "#17794a"), NOT_YET: ("✗", "#c62828"), NOT_ATTEMPTED: ("○", "#8a949e")}
_PRINTED = "On this case your code printed:"
# In a student's Python, a backtick can stand only in a string or a comment. Those are passed over.
_PIECE = re.compile(r"""`([^`]+)`|(?<!\w)[bfr]{0,2}(['"])(?:\\.|[^\\])*?\2|#.*|(?s:.)""")


def with_code(text: str) -> str:
    """`text` as HTML, in which whatever it has between backticks is set as code."""
    return _PIECE.sub(lambda m: f"<code>{escape(m[1])}</code>" if m[1] else escape(m[0]), text)


@dataclass(frozen=True, repr=False)
class Verdict:
    status: str
    finding: str  # what happened
    advice: str = ""  # the likely reason
    picture: Picture | None = None
    stepper: Callable[[], Any] | None = None  # makes a stepper for the case that failed
    diagnosis: str = UNKNOWN  # of a failure, for the instructor: see diagnoses.py
    printed: str = ""  # by the student's code, on the case that failed

    def __repr__(self) -> str:
        printed = f"\n{_PRINTED}\n{self.printed}" if self.printed else ""
        return f"{self.status}: {self.finding}\n{self.advice}".strip() + printed

    def _repr_html_(self) -> str:
        mark, colour = _LOOKS[self.status]
        style = f"border-left:5px solid {colour};padding:4px 12px;font-size:14px;max-width:55em"
        advice = "".join(f"<p>{with_code(line)}</p>" for line in self.advice.splitlines())
        if self.printed:
            box = "max-height:20em;overflow:auto"
            advice += f'<p>{_PRINTED}</p><pre style="{box}">{escape(self.printed)}</pre>'
        heading = f"<b>{mark} {self.status}:</b> {with_code(self.finding)}"
        return f'<div style="{style}"><p>{heading}</p>{advice}</div>'


class Exercise(Protocol):
    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        """The first seed sets the numbers in a question, and the second the test cases."""


UNTOUCHED = Verdict(
    NOT_ATTEMPTED,
    "write your answer in the cell above, run it, then run this.",
    diagnosis=NOT_ATTEMPTED,
)
