"""Run in each grading kernel before the student's cells, to cut off a flood of printing.

The cut is made inside the kernel, so that the flood cannot fill the grader's memory.
"""

import re
import sys
from typing import Any

from IPython.core.getipython import get_ipython

_MOST_PRINTED = 10_000  # characters for each cell, over both streams
# A sheet from Colab starts by installing the course, which here would replace the grader itself.
_INSTALLS_THE_COURSE = re.compile(r"^(\s*)[%!]pip\b.*game.search.course.*")


class _Ration:
    def __init__(self) -> None:
        self._left = 0

    def renew(self, cell: Any) -> None:
        self._left = _MOST_PRINTED

    def apply_to(self, stream: Any) -> None:
        write = stream.write

        def limited(text: str) -> int:
            if self._left > 0:
                write(text[: self._left])
                self._left -= len(text)
            return len(text)

        stream.write = limited


if __name__ == "__main__":
    ration = _Ration()
    ration.apply_to(sys.stdout)
    ration.apply_to(sys.stderr)
    shell: Any = get_ipython()
    shell.events.register("pre_run_cell", ration.renew)
    shell.input_transformers_cleanup.append(
        lambda lines: [_INSTALLS_THE_COURSE.sub(r"\1pass", line) for line in lines]
    )
