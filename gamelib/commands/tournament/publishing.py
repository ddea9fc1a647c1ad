"""The leaderboard under aliases, in a folder that holds nothing else of the class."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from gamelib.arena.round_robin import RoundRobinResult
from gamelib.commands.files import CourseError, check_unclaimed
from gamelib.commands.tournament.aliases import ALIAS
from gamelib.commands.tournament.leaderboard import write_pages
from gamelib.commands.tournament.pairings import Rules

KEY = "aliases.csv"
_SIGNATURE = b'<meta name="generator" content="gamelib, under aliases">'  # from tournament.html


def check_folders(place: Path, out: Path, public: Path | None) -> None:
    """Refuse, before any game is played, what would expose a name or replace someone's file."""
    index = out / "index.html"
    if _is_published(index):
        raise CourseError(f"{out} is for publishing, and --out shows names. Put --out elsewhere.")
    if index.exists() and b"<title>Leaderboard</title>" not in index.read_bytes():
        raise CourseError(f"{index} is not a leaderboard, and is untouched. Put --out elsewhere.")
    check_unclaimed(out, ["index.html", "games.jsonl"], ["ratings.csv", "replay.html"])
    check_unclaimed(out, ["index.html", "games.jsonl", "grades.csv"], ["notes.txt"])
    if public is None:
        return
    for private in place, out:
        if private.resolve().is_relative_to(public.resolve()):
            raise CourseError(
                f"{private} shows names, and would be published with {public}. "
                "Give --publish a folder of its own."
            )
    if public.resolve().is_relative_to(place.resolve()):
        raise CourseError("--publish is inside the submissions, which are never changed.")
    if public.exists() and not public.is_dir():
        raise CourseError(f"{public} is a file. Give --publish a folder of its own.")
    pages = [public / "index.html", public / "replay.html", *public.glob("engines/*")]
    strangers = [page for page in pages if page.exists() and not _is_published(page)]
    strangers += [public / name for name in (KEY, "games.jsonl", "ratings.csv", "grades.csv")]
    for path in strangers:
        if path.exists() and not path.name.startswith("."):
            raise CourseError(
                f"{path} is not part of a leaderboard under aliases, and is untouched. "
                "Give --publish a folder of its own."
            )
    if _is_published(public / "index.html") and not (out / KEY).exists():
        raise CourseError(
            f"{public} has been published with a key that is not in {out}, so every alias would "
            f"change. Copy that {KEY} into {out}, or give --publish a new folder."
        )


def publish(
    public: Path,
    event: RoundRobinResult,
    rules: Rules,
    aliases: Mapping[str, str],
    traceable: list[tuple[str, str]],
) -> None:
    """The pages get only aliases and moves. The `traceable` matches get no replay."""
    shown = {name: aliases.get(name, name) for name in event.ratings}  # the ladder keeps its names
    matches = {
        (shown[a], shown[b]): replace(  # the reason for a forfeit can quote the student's code
            match, records=tuple(replace(r, reason="") if r.forfeited else r for r in match.records)
        )
        for (a, b), match in event.matches.items()
    }
    # Equal ratings would otherwise stay in the order of the students' names.
    order = sorted(shown, key=lambda name: (-round(event.ratings[name].elo), shown[name]))
    ratings = {shown[name]: event.ratings[name] for name in order}
    withheld = {frozenset((shown[a], shown[b])) for a, b in traceable}
    write_pages(
        public, RoundRobinResult(matches, ratings), rules, is_public=True, withheld=withheld
    )
    for page in public.glob("engines/*.html"):
        if ALIAS.fullmatch(page.stem) and page.stem not in ratings:  # they no longer play
            page.unlink()
    print(f"{public / 'index.html'}: the leaderboard under aliases. Publish this folder only.")
    if withheld:
        print(
            f"{len(withheld):,} matches have no replay there: they were played without --publish, "
            "so their openings could be traced to names. To have every replay, use a new --out."
        )


def _is_published(page: Path) -> bool:
    return page.is_file() and _SIGNATURE in page.read_bytes()
