"""The tournament's results: a leaderboard, a page of games for each engine, and a spreadsheet."""

from collections import Counter
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from gamelib.arena.games import GameRecord, forfeit_cause
from gamelib.arena.matches import MatchResult, forfeits
from gamelib.arena.ratings import Rating
from gamelib.arena.round_robin import RoundRobinResult
from gamelib.commands.files import folder_name, write_text
from gamelib.commands.pages import write_page
from gamelib.commands.spreadsheet import write_rows
from gamelib.commands.tournament.games import GAMES
from gamelib.commands.tournament.pairings import Rules
from gamelib.commands.tournament.replays import replay_facts
from gamelib.core.game import Game
from gamelib.studies.project import OPENING_PLIES, OPPONENTS
from gamelib.view.drawing.svg import BLUE
from gamelib.view.drawing.words import counted, signed

_COLUMNS = "rank", "student", "elo", "elo_low", "elo_high", "won", "drew", "lost", "forfeited"


class _Standing(NamedTuple):
    rank: int
    name: str
    rating: Rating
    tally: tuple[int, ...]  # won, drew, lost, and forfeited
    file: str
    troubles: list[str]


def write_results(out: Path, event: RoundRobinResult, rules: Rules, notes: list[str]) -> None:
    standings = write_pages(out, event, rules)
    rows = ([s.rank, s.name, *map(round, s.rating), *s.tally] for s in standings)
    write_rows(out / "ratings.csv", _COLUMNS, [dict(zip(_COLUMNS, r, strict=True)) for r in rows])
    notes = notes + [f"{each.name}: {trouble}" for each in standings for trouble in each.troubles]
    # In a folder of grades, notes.txt is the grader's.
    file = out / ("tournament-notes.txt" if (out / "grades.csv").exists() else "notes.txt")
    write_text(file, "".join(f"{note}\n" for note in notes))
    print(f"{out / 'index.html'}: the leaderboard, with the students' names")
    print(f"{out / 'ratings.csv'}: the same, for a spreadsheet")
    print(f"{file}: {counted(len(notes), 'note')}")


def write_pages(
    folder: Path,
    event: RoundRobinResult,
    rules: Rules,
    is_public: bool = False,
    withheld: Container[frozenset[str]] = (),
) -> list[_Standing]:
    """The matches between the `withheld` pairs of players get no replay."""
    page = partial(write_page, is_public=is_public)
    names, standings, game = list(event.ratings), [], GAMES[rules.game].game
    for name, rating in event.ratings.items():
        rank = 1 + sum(round(other.elo) > round(rating.elo) for other in event.ratings.values())
        matches = {other: event.matches[name, other] for other in names if other != name}
        reasons = Counter(forfeit_cause(r) for each in matches.values() for r in forfeits(each, 0))
        troubles = [f"Forfeited {n} of its games. {why}" for why, n in reasons.most_common(3)]
        scores = zip(*((m.wins, m.draws, m.losses) for m in matches.values()), strict=True)
        tally, file = (*map(sum, scores), reasons.total()), f"{folder_name(name, names)}.html"
        standings.append(_Standing(rank, name, rating, tally, file, troubles))
        games = {
            other: _game_links(game, name, other, match, frozenset((name, other)) not in withheld)
            for other, match in matches.items()
        }
        path = folder / "engines" / file
        page(path, "engine.html", name=name, matches=matches, games=games, troubles=troubles)
    for absent in {f"{opponent} (ladder)" for opponent in OPPONENTS} - set(names):
        (folder / "engines" / f"{absent}.html").unlink(missing_ok=True)  # from another game
    page(folder / "replay.html", "replay.html")
    page(
        folder / "index.html",
        "leaderboard.html",
        standings=standings,
        terms=rules.terms,
        opening_plies=OPENING_PLIES,
        colour=BLUE,
        signed=signed,
    )
    return standings


def _game_links(
    game: Game, name: str, other: str, match: MatchResult, has_replays: bool
) -> list[tuple[str, str]]:
    links = (_game_link(game, name, other, n % 2, each) for n, each in enumerate(match.records))
    return [(letter, fragment if has_replays else "") for letter, fragment in links]


def _game_link(game: Game, name: str, other: str, side: int, record: GameRecord) -> tuple[str, str]:
    """The letter for how the game went for `name`, and the game as replay.js reads it."""
    players = [other, name] if side else [name, other]
    ending = "A draw." if record.winner is None else f"{players[record.winner]} wins."
    if record.forfeited and record.winner is not None:
        ending = f"{players[1 - record.winner]} forfeits. {forfeit_cause(record)}"
    elif record.reason:
        ending += f" The game was {record.reason}."
    facts = {"x": players[0], "o": players[1], **replay_facts(game, record), "end": ending}
    fragment = urlencode(facts, errors="replace")
    letter = {None: "D", side: "W"}.get(record.winner, "F" if record.forfeited else "L")
    return letter, fragment
