"""Play the round robin: on every core or on a cluster, and resumably."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from joblib import Parallel, delayed, parallel_config
from tqdm import tqdm

from gamelib.arena.matches import forfeits, scored
from gamelib.arena.round_robin import rated
from gamelib.commands.files import CourseError, check_apart
from gamelib.commands.processes import cores
from gamelib.commands.tournament.aliases import assign_aliases
from gamelib.commands.tournament.entrants import find_entrants
from gamelib.commands.tournament.leaderboard import write_results
from gamelib.commands.tournament.magics import is_understood
from gamelib.commands.tournament.pairings import Pairing, Rules, play_match
from gamelib.commands.tournament.publishing import KEY, check_folders, publish
from gamelib.commands.tournament.saved import (
    SavedMatch,
    add_match,
    read_matches,
    recall_matches,
    saved_terms,
)


def hold_tournament(
    place: Path, out: Path, rules: Rules, jobs: int | None, cluster: str | None, public: Path | None
) -> None:
    """With `public`, the leaderboard is also written there, under aliases."""
    check_apart(out, place)
    check_folders(place, out, public)
    entrants, students, notes = find_entrants(place, rules.game)
    saved = out / "games.jsonl"
    played = recall_matches(read_matches(saved, rules.game), entrants, rules)
    aliases = assign_aliases(out / KEY, students) if public else {}
    notes += _outdated_forfeits(played)
    pairings = list(combinations(entrants, 2))
    waiting = [(a, b) for a, b in pairings if (a, b) not in played and (b, a) not in played]
    print(f"{rules.terms}.")
    for (game, nodes), count in saved_terms(saved).items():
        if (game, nodes) != (rules.game, rules.nodes):
            print(
                f"Left out, but kept in {saved}: {count:,} of its matches, which were played with "
                f"--game {game} --nodes {nodes}."
            )
    print(f"{len(entrants)} engines, {len(pairings):,} matches, {len(waiting):,} still to play.")
    with _workers(jobs, cluster) as workers:
        results = workers(delayed(play_match)(pairing, rules) for pairing in waiting)
        for (a, b), records in tqdm(results, "Playing", len(waiting), unit="match"):
            played[a, b] = SavedMatch((a.name, b.name), records, rules.is_untraceable)
            add_match(saved, (a, b), rules, played[a, b])
    matches = {(a.name, b.name): scored(match.records) for (a, b), match in played.items()}
    event = rated([entrant.name for entrant in entrants], matches)
    write_results(out, event, rules, notes)
    if public:
        traceable = [
            (a.name, b.name)
            for (a, b), match in played.items()
            if not match.is_untraceable and not (a.opponent and b.opponent)
        ]
        print(f"{out / KEY}: who has which alias. Keep it private.")
        publish(public, event, rules, aliases, traceable)


def _outdated_forfeits(played: dict[Pairing, SavedMatch]) -> list[str]:
    """Notes on saved games that were lost to Jupyter's syntax, before that was understood."""
    suspects = {
        pairing[side]
        for pairing, match in played.items()
        for side in (0, 1)
        for record in forfeits(scored(match.records), side)
        if match.is_from_first_release and re.search("(Syntax|Indentation)Error", record.reason)
    }
    return sorted(
        f"{entrant.name}: forfeited saved games over a line with ! or %, which is now understood. "
        "To play them again, add a comment to their engine's cell."
        for entrant in suspects
        if all(map(is_understood, entrant.cells))
    )


@contextmanager
def _workers(jobs: int | None, cluster: str | None) -> Iterator[Parallel]:
    options = {"return_as": "generator_unordered", "batch_size": 1}
    if cluster is None:  # threads will do, since they only wait for the engines' own processes
        yield Parallel(jobs or cores(), backend="threading", **options)
        return
    try:
        from distributed import Client
    except ImportError:
        raise CourseError('--cluster needs Dask. Run `pip install "dask[distributed]"`.') from None
    try:
        client = Client(cluster, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CourseError(f"no Dask scheduler answers at {cluster}: {error}") from None
    with client, parallel_config(backend="dask"):
        yield Parallel(jobs or -1, **options)
