"""An instructor's own file of checks: where it is, how it is run, and whose fault an error is."""

import ast
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from gamelib.checking.verdict import Exercise

SUFFIX = "_checks.py"
FOLDER_VARIABLE = "GAMELIB_CHECKS"  # how the grader tells its kernels where the file is
HANDED_OUT = Path(__file__).with_name("sheets")  # where a bundle or a live site puts it


class ChecksError(ValueError):
    """A file of checks has a mistake in it."""


@dataclass(frozen=True)
class ChecksFile:
    path: Path
    source: str

    @classmethod
    def read(cls, path: Path) -> "ChecksFile":
        try:
            return cls(path, path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise ChecksError(f"{path} is not in UTF-8. Save it in that encoding.") from None

    def run(self) -> dict[str, Exercise]:
        """Its EXERCISES. It is run afresh each time, so an edit needs no restart of the kernel."""
        try:
            code = compile(self.source, str(self.path), "exec", dont_inherit=True)
        except SyntaxError as error:
            raise self.fault("", f"SyntaxError: {error.msg}", error.lineno) from None
        self._check_keys()
        # Dataclasses and pickle look a class's module up by its name.
        module = sys.modules[self.path.stem] = ModuleType(self.path.stem)
        with self.blamed(""):
            exec(code, vars(module))
        exercises = vars(module).get("EXERCISES")
        if not isinstance(exercises, dict) or not exercises:
            raise self.fault("", 'it must set EXERCISES to a dict, as in {"name": InCode(...)}.')
        for name, exercise in exercises.items():
            if not (isinstance(name, str) and hasattr(exercise, "judge")):
                raise self.fault(str(name), "give a name in quotes, and an InCode or a ByHand.")
        return dict(exercises)

    def fault(self, exercise: str, words: str, line: int | None = None) -> ChecksError:
        place = [str(self.path), line and f"line {line}", exercise and f"exercise {exercise}"]
        return ChecksError(f"{', '.join(each for each in place if each)}: {words}")

    @contextmanager
    def blamed(self, exercise: str, doing: str = "") -> Iterator[None]:
        """Turn any error into one that names this file, the line in it, and the exercise."""
        try:
            yield
        except ChecksError:
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno or 0 for each in frames if each.filename == str(self.path)]
            exercise = exercise or (self._exercise_at(lines[0]) if lines else "")
            words = f"{doing}{type(error).__name__}: {error}"
            raise self.fault(exercise, words, lines[-1] if lines else None) from error

    def _entries(self) -> Iterator[tuple[ast.expr | None, ast.expr]]:
        """The name and the value of each exercise, as the file writes them."""
        for statement in ast.parse(self.source).body:
            match statement:
                case ast.Assign([ast.Subscript(ast.Name("EXERCISES"), key)], value):
                    yield key, value
                case ast.Assign([ast.Name("EXERCISES")]) | ast.AnnAssign(ast.Name("EXERCISES")):
                    outermost = next(_dicts_in(statement), ast.Dict([], []))
                    yield from zip(outermost.keys, outermost.values, strict=True)

    def _exercise_at(self, line: int) -> str:
        for key, value in self._entries():
            if isinstance(key, ast.Constant) and key.lineno <= line <= (value.end_lineno or 0):
                return str(key.value)
        return ""

    def _check_keys(self) -> None:
        """Of two exercises with one name, or two mistakes with one advice, Python drops one."""
        names = set()
        for name, value in self._entries():
            if isinstance(name, ast.Constant) and "EXERCISES[" not in ast.unparse(value):
                if name.value in names:
                    words = f"{name.value!r} is in EXERCISES twice."
                    raise self.fault(str(name.value), words, name.lineno)
                names.add(name.value)
        for node in _dicts_in(ast.parse(self.source)):
            keys = [key for key in node.keys if isinstance(key, ast.Constant)]
            for number, key in enumerate(keys):
                if any(key.value == earlier.value for earlier in keys[:number]):
                    words = f"{key.value!r} is in this dict twice."
                    raise self.fault(self._exercise_at(key.lineno), words, key.lineno)


def _dicts_in(tree: ast.AST) -> Iterator[ast.Dict]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Dict))


def find_checks(name: str) -> ChecksFile | None:
    """The file for Sheet(name): the grader's, the one beside the notebook, or one handed out."""
    for folder in os.environ.get(FOLDER_VARIABLE), os.curdir, HANDED_OUT:
        if folder and os.path.isfile(path := Path(folder, f"{name}{SUFFIX}")):
            return ChecksFile.read(path)
    return None
