"""Run every check, and say which failed.

python start.py test [--full]
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parents[1]
NBVAL = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=300"]
NBVAL += ["--nbval-sanitize-with", str(ROOT / "tests" / "nbval.cfg")]


def command(*words: str) -> list[str]:
    return [sys.executable, "-m", *words]


def main() -> int:
    parser = argparse.ArgumentParser("python start.py test", description="Run every check.")
    parser.add_argument("--full", action="store_true", help="also run the slow tests")
    chosen = [] if parser.parse_args().full else ["-m", "not full"]
    checks = {
        "lint": command("ruff", "check", "."),
        "format": command("ruff", "format", "--check", "."),
        "types": command("mypy"),
        "tests": command("pytest", *chosen, "tests"),
    }
    nbval = command("pytest", "-p", "no:cacheprovider", *NBVAL, "notebooks", "solutions")
    failed, settings = [], {"JUPYTER_PREFER_ENV_PATH": "1", **os.environ}
    with TemporaryFile() as log:  # the notebooks run one at a time, beside everything else
        notebooks = subprocess.Popen(nbval, cwd=ROOT, env=settings, stdout=log, stderr=log)
        for name, check in checks.items():
            print(f"\n--- {name} ---", flush=True)
            failed += [name] * bool(subprocess.call(check, cwd=ROOT, env=settings))
        print("\n--- notebooks ---", flush=True)
        failed += ["notebooks"] * bool(notebooks.wait())
        log.seek(0)
        sys.stdout.buffer.write(log.read())
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nEvery check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
