"""Run the class's notebooks: in parallel, and only those that have changed since the last run."""

import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import cache
from pathlib import Path

from tqdm import tqdm

from gamelib.commands.files import write_whole
from gamelib.commands.grading.key import check_key
from gamelib.commands.grading.marking import Marked, mark
from gamelib.commands.grading.record import Key
from gamelib.commands.processes import Allowance, cores
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.worked import WorkedSheet


@cache
def _package_digest() -> str:
    files = sorted(Path(__file__).resolve().parents[2].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _cache_file(folder: Path, *facts: object) -> Path:
    """It is named by a hash of all that the marks depend on, so it is never stale."""
    digest = hashlib.sha256(ascii((facts, _package_digest())).encode()).hexdigest()
    return folder / f"{digest[:32]}.json"


def _tests(sheet: WorkedSheet) -> object:
    return sheet.worked.cells, sheet.checks_files


def mark_all(
    submissions: dict[Key, Submission],
    sheets: dict[str, WorkedSheet],
    allowance: Allowance,
    jobs: int | None,
    cache_folder: Path,
) -> dict[Key, Marked]:
    """Each sheet's key is checked first, since a faulty one would fail right answers."""
    for name in sorted({name for _, name in submissions}):
        checked = _cache_file(cache_folder, _tests(sheets[name]), allowance)
        if not checked.exists():
            check_key(sheets[name], allowance)
            write_whole(checked, b"{}")
    cancel = threading.Event()

    def work(key: Key) -> Marked:
        submission, sheet = submissions[key], sheets[key[1]]
        saved = _cache_file(cache_folder, key, submission, _tests(sheet), allowance)
        with suppress(OSError, ValueError):
            earlier: Marked = json.loads(saved.read_bytes())
            return earlier
        marked = mark(submission, sheet, allowance, cancel)
        write_whole(saved, json.dumps(marked).encode())
        return marked

    with ThreadPoolExecutor(jobs or cores()) as pool:
        futures = {key: pool.submit(work, key) for key in submissions}
        try:
            for future in tqdm(
                as_completed(futures.values()), "Grading", len(futures), unit="sheet"
            ):
                future.result()
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)
    return {key: future.result() for key, future in futures.items()}
