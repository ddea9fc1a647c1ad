"""The students' copy of a file of checks, which lacks whatever is marked as a solution."""

import re
from dataclasses import replace

from gamelib.checking import ByHand, InCode, exercises_of, recorded
from gamelib.checking.own_checks import ChecksFile
from gamelib.checking.sheet import CHECKS
from gamelib.checking.verdict import Exercise
from gamelib.commands.submissions.definitions import definitions

# It is generous, since a marker that went unnoticed would publish the answer.
_MARKER = re.compile(r"(?i)(\s*)#+\s*(begin|end)[\s_-]*(solution|hidden)")
_ENDING = '''

# What the missing functions answer on this sheet's cases.
from {module} import with_answers

EXERCISES = with_answers(EXERCISES, """
{answers}""")
'''


def own_exercises(exercises: dict[str, Exercise]) -> dict[str, InCode | ByHand]:
    """Without those that the file has taken, as they are, from the course's sheets."""
    built_in = {id(each) for sheet in CHECKS for each in exercises_of(sheet).values()}
    return {
        name: each
        for name, each in exercises.items()
        if isinstance(each, InCode | ByHand) and id(each) not in built_in
    }


def students_copy(file: ChecksFile, question_seed: int) -> ChecksFile:
    stripped = without_solutions(file)
    if stripped == file:
        return file
    records = {}
    for name, exercise in own_exercises(file.run()).items():
        with file.blamed(name):
            records[name] = recorded.record(exercise, question_seed)
    ending = _ENDING.format(module=recorded.__name__, answers=recorded.packed(records))
    return replace(file, source=stripped.source.rstrip() + ending)


def without_solutions(file: ChecksFile) -> ChecksFile:
    """Every line that is left keeps its number, so that an error points to the same one in both."""
    lines, start, indent = file.source.split("\n"), None, ""
    for number, line in enumerate(lines):
        if not (marker := _MARKER.match(line)):
            continue
        if (marker[2].lower() == "begin") != (start is None):
            raise file.fault("", "BEGIN SOLUTION and END SOLUTION must take turns.", number + 1)
        if start is None:
            start, indent = number, marker[1]
        else:
            stub = _stub("\n".join(lines[start:number]), indent)
            lines[start : number + 1] = [stub, *[""] * (number - start)]
            start = None
    if start is not None:
        raise file.fault("", "this BEGIN SOLUTION has no END SOLUTION.", start + 1)
    return replace(file, source="\n".join(lines))


def _stub(solution: str, indent: str) -> str:
    """The rest of the file may still name what the solution defined, but cannot call it."""
    body = [line for line in solution.split("\n") if line.strip()[:1] not in ("", "#")]
    indent = body[0].removesuffix(body[0].lstrip()) if body else indent
    start = f"{indent}from {recorded.__name__} import withheld"
    if indent:
        return f"{start}; withheld()"
    return f"{start}; {' = '.join([*definitions(solution), '_'])} = withheld"
