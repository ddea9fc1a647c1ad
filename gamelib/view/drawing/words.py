"""How numbers, times and states are written in pictures and sentences."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import inf
from numbers import Real
from typing import Any

from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import (
    ListsLeaves,
    WritesStates,
    in_check_of,
    keeps_score,
    move_text,
    offers,
    state_text,
)
from gamelib.core.scores import format_score
from gamelib.core.turns import declares_players, leaders, own_player_names, player_count, utilities

_SHORT = 24  # characters
_UNITS = (
    (1e-6, "µs"),
    (1e-3, "ms"),
    (1, "s"),
    (60, "minutes"),
    (3600, "hours"),
    (86_400, "days"),
    (31_557_600, "years"),
)
# Times and speed ratios differ from run to run, so the checks on the notebooks must know them
# from every other number. The sign is a no-break space between the number and its unit.
TIMING_PATTERN = r"[0-9][0-9.,e+-]*\u00a0(?:" + "|".join(unit for _, unit in _UNITS) + "|×)"


def _rounded(number: float) -> str:
    """Three significant figures."""
    if number >= 1e15:
        return f"{number:.2e}"
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 100 else f"{number:.3g}"


def format_seconds(seconds: float) -> str:
    """A time in the unit that suits it, from microseconds to years."""
    size, unit = max((each for each in _UNITS if each[0] <= seconds), default=_UNITS[0])
    return f"{_rounded(seconds / size)}\u00a0{unit}"


def format_speedup(ratio: float) -> str:
    """A ratio of two times."""
    return f"{_rounded(ratio)}\u00a0×"


def value_text(value: float) -> str:
    text = "∞" if value == inf else "-∞" if value == -inf else format_score(value)
    return text.replace("-", "−")


def vector_text(values: Iterable[float]) -> str:
    return f"({', '.join(value_text(round(value, 2)) for value in values)})"


def probability_text(probability: float) -> str:
    """A short decimal if it is one, or else a simple fraction if it is one."""
    number, fraction = float(probability), Fraction(float(probability)).limit_denominator(1000)
    is_simple = abs(fraction - number) < 1e-12 and 100 % fraction.denominator
    return str(fraction) if is_simple else f"{number:.3g}"


def signed(number: float, form: str = ".2f") -> str:
    """With + or − before it, unless it is 0."""
    text = f"{number:+{form}}"
    return text.replace("-", "−") if float(text) else text[1:]


def written_notes(notes: Mapping[Move, Any]) -> dict[Move, str]:
    return {
        move: value_text(float(note)) if isinstance(note, Real) else str(note)
        for move, note in notes.items()
    }


def best_first(notes: Mapping[Move, Any]) -> list[Move]:
    return sorted(notes, key=lambda move: -notes[move] if isinstance(notes[move], Real) else 0)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def short_state(game: Game, state: State) -> str:
    """A state in few enough characters to label a node."""
    plain = isinstance(state, tuple) and not offers(game, WritesStates)
    words = str(tuple(state)) if plain else state_text(game, state)
    return words if len(words) <= _SHORT else words[: _SHORT - 1] + "…"


def names_its_players(game: Game) -> bool:
    return bool(own_player_names(game))


def player_name(game: Game, player: int) -> str:
    if player == CHANCE:
        return "Chance"
    if names := own_player_names(game):
        return names[player]
    is_tree = offers(game, ListsLeaves) and not declares_players(game)
    return ("MAX", "MIN")[player] if is_tree else f"Player {int(player)}"


def status(game: Game, state: State) -> str:
    """Whose turn it is, or how the game ended."""
    if not game.is_terminal(state):
        check = ", and in check" if in_check_of(game)(state) else ""
        return f"{player_name(game, game.to_move(state))} to move{check}."
    worth, best = utilities(game, state), leaders(game, state)
    if not is_duel(game, state) and (keeps_score(game) or len(worth) == 1):
        shares = [f"{value_text(each)} to {player_name(game, n)}" for n, each in enumerate(worth)]
        return f"The game is over, and worth {listed(shares)}."
    if keeps_score(game):
        return f"The game is over, and worth {value_text(worth[0])} to {player_name(game, 0)}."
    if len(best) == len(worth):
        return "A draw."
    names = listed([player_name(game, player) for player in best])
    return f"{names} has won." if len(best) == 1 else f"{names} share first place."


def is_duel(game: Game, end: State) -> bool:
    """Does one number say how this finished game went for everyone?"""
    if not declares_players(game):
        return True
    return player_count(game) == 2 and sum(utilities(game, end)) == 0


def played(game: Game, state: State, move: Move, who: str = "") -> str:
    """A move, or chance's outcome, as a sentence."""
    verb = "gave" if game.to_move(state) == CHANCE else "played"
    return f"{who or player_name(game, game.to_move(state))} {verb} {move_text(game, state, move)}."
