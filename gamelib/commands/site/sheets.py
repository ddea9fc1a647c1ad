"""Give the site's blank sheets the pictures that a student sees on first running them."""

import sys
import threading
from contextlib import closing
from typing import Any

from gamelib.commands.grading.kernel import Kernel, Stopped
from gamelib.commands.processes import Allowance
from gamelib.commands.saving import drop_live_views

_ALLOWANCE = Allowance(seconds=120, megabytes=2000)


def run_given_cells(sheets: dict[str, Any], checks: dict[str, bytes] | None = None) -> None:
    """Store the outputs of the cells that are neither answers nor checks.

    The sheets are blank already, so there is no solution for an output to give away.
    """
    with closing(Kernel(_ALLOWANCE, threading.Event(), checks)) as kernel:
        for name, sheet in sheets.items():
            kernel.run("%reset -f")
            for cell in filter(_is_given, sheet.cells):
                cell.outputs = _outputs(kernel, cell.source, name)
            drop_live_views(sheet)


def _is_given(cell: Any) -> bool:
    role = cell.metadata.get("nbgrader", {})
    waits_for_answers = role.get("solution") or role.get("grade") or ".progress(" in cell.source
    return cell.cell_type == "code" and not waits_for_answers


def _outputs(kernel: Kernel, code: str, sheet: str) -> list[Any]:
    try:
        outputs = kernel.run(code)
    except Stopped as stopped:
        trouble = str(stopped)
    else:
        error = next((each for each in outputs if each.output_type == "error"), None)
        if error is None:
            return [_stored(each) for each in outputs if each.get("name") != "stderr"]
        if error.ename == "NameError":  # it uses a function that the student has yet to write
            return []
        trouble = f"raised {error.ename}: {error.evalue}"
    start = code.strip().partition("\n")[0]
    print(f"{sheet} shows no output for the cell `{start}`, which {trouble}", file=sys.stderr)
    return []


def _stored(output: Any) -> Any:
    output.pop("transient", None)  # a message may have it, and a notebook may not
    return output
