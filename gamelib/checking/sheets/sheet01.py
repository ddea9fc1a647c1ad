"""Checks for 01_games_as_trees."""

import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from itertools import product
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases
from gamelib.checking.cases import Heap
from gamelib.checking.in_code import plain
from gamelib.checking.running import Mishap, Printed, run, unfinished, without_numpy
from gamelib.checking.verdict import NOT_YET, PASSED, UNTOUCHED, Exercise, Verdict
from gamelib.core.arguments import METHODS
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.games.tictactoe import LINES
from gamelib.view.drawing import svg
from gamelib.view.drawing.words import listed
from gamelib.view.pictures.show import show_tree


@cases.remembered
def _endings(game: Game, state: State, judge: int | None = 0) -> tuple[int, ...]:
    """How many games from here are won, drawn and lost by `judge`, or by the last side to move."""
    if game.is_terminal(state):
        utility = game.utility(state, game.to_move(state) if judge is None else judge)
        return int(utility > 0), int(utility == 0), int(utility < 0)
    below = [_endings(game, child, judge) for child in cases.children(game, state).values()]
    return tuple(map(sum, zip(*below, strict=True)))


def _row_of(marks: str, caption: str) -> svg.Picture:
    """Stones or pins: a disc for each I, and a dot for each gap."""
    discs = "".join(
        svg.tag("circle", cx=24 + 26 * n, cy=24, r=10 if mark == "I" else 2, fill=svg.BLUE)
        for n, mark in enumerate(marks)
    )
    return svg.captioned(svg.Picture(discs, 26 * len(marks) + 22, 44, f"The row {marks}."), caption)


def _count_by_hand(generator: random.Random) -> Question | None:
    takes = tuple(sorted(generator.sample(range(1, 7), generator.randint(2, 3))))
    game = Heap(generator.randint(5, 13), takes)
    nodes, states = cases.tree_size(game, game.initial), cases.reachable(game, game.initial)
    if not 18 <= nodes <= 30:
        return None
    games, choices = (
        sum(_endings(game, game.initial)),
        listed([*map(str, takes)]).replace("and", "or"),
    )
    return Question(
        _row_of("I" * game.stones, f"{game.stones} stones. A move takes {choices}."),
        {"games": games, "nodes": nodes, "states": len(states)},
        {
            "The root is a node too.": {"nodes": nodes - 1},
            "A state includes who is to move: the same heap can be two states.": {
                "states": len({stones for stones, _ in states})
            },
            "Taking 1 then 2 is not the same game as 2 then 1. Count paths, not places.": {
                "games": sum(map(game.is_terminal, states))
            },
        },
        "Draw the whole tree, and write (stones, player) on every node. The game ends only when "
        "no take is possible.",
        f"The tree has {nodes} nodes, of which {games} are leaves: one for each game. Only "
        f"{len(states)} different labels appear on them.",
        lambda: show_tree(game),
    )


class _Kayles:
    """Plays the student's game beside the rules, in every position of up to six pins."""

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        checked, game, printed = 0, None, Printed()
        ask = partial(run, printed=printed)
        for count in range(1, 7):
            pins, history = "I" * count, ()
            try:
                printed.forget()
                game = ask(answer, count)
                if missing := [name for name in ("initial", *METHODS) if not hasattr(game, name)]:
                    raise Mishap(
                        f"your game has no {listed(missing)}.",
                        "",
                        "The game lacks part of the interface",
                    )
                queue: list[tuple[str, tuple[Any, ...], State]] = [(pins, history, game.initial)]
                met: dict[tuple[str, int], State] = {}
                for pins, history, state in queue:  # the queue grows
                    _check_hashable(state)
                    if (key := (pins, len(history) % 2)) in met:
                        _expect(
                            "comparing it with the same position reached another way",
                            state == met[key],
                            True,
                            "A state holds the pins and the player to move, and no history.",
                        )
                        continue
                    met[key], checked = state, checked + 1
                    printed.forget()
                    for move, child in _check_position(ask, game, state, *key).items():
                        first, number = move
                        left = pins[:first] + "." * number + pins[first + number :]
                        queue.append((left, (*history, move), child))
            except (NotImplementedError, Mishap) as error:
                if isinstance(error, NotImplementedError) and game is None:
                    return UNTOUCHED
                mishap = error if isinstance(error, Mishap) else unfinished(error)
                place = f"after {listed([*map(str, history)])}" if history else "at the start"
                picture = _row_of(pins, f"Player {len(history) % 2} to move.")
                return Verdict(
                    NOT_YET,
                    f"in Kayles({count}), {place}, {mishap.finding}",
                    mishap.advice,
                    picture,
                    diagnosis=mishap.diagnosis,
                    printed=printed.shown(),
                )
        return Verdict(PASSED, f"your game follows the rules in all {checked} positions tried.")


def _check_hashable(state: State) -> None:
    try:
        hash(state)
    except TypeError:
        advice = "Build a state from tuples, strings and numbers, which cannot be changed."
        raise Mishap(
            f"the state {quote(state)} is unhashable.", advice, "A state is unhashable"
        ) from None


def _expect(what: str, given: Any, right: Any, advice: str) -> None:
    if given != right:
        raise Mishap(f"{what} gives {quote(given, 90)}, not {quote(right, 90)}.", advice, advice)


def _sorted_moves(moves: Any) -> list[Any]:
    return sorted(plain(without_numpy(list(moves))), key=str)


def _check_position(
    ask: Callable[..., Any], game: Any, state: State, pins: str, player: int
) -> dict[Any, State]:
    """The children of `state`, if all is well with it."""
    moves = [(i, n) for i in range(len(pins)) for n in (1, 2) if pins[i : i + n] == "I" * n]
    is_start = "." not in pins
    # Later on, a method that is right may be reading a state that is wrong.
    or_else = "" if is_start else " If that is what you test, did `result` drop the right pins?"
    advice = "Player 0 moves first." if is_start else "Does `result` pass the turn on, to 0 or 1?"
    _expect("to_move", ask(game.to_move, state), player, advice)
    over = bool(ask(game.is_terminal, state))
    _expect("is_terminal", over, not moves, "The game ends when no pin is standing." + or_else)
    for side in () if moves else (0, 1):
        advice = "A win is 1, and a loss -1. Whoever is to move at the end has lost: the other "
        advice += "player took the last pin."
        right = -1 if side == player else 1
        _expect(f"utility for player {side}", ask(game.utility, state, side), right, advice)
    if moves:
        given = ask(_sorted_moves, ask(game.actions, state))
        advice = "A move takes any one standing pin, or any two that stand side by side."
        _expect("actions", given, moves, advice + or_else)
    children = {}
    for move in moves:
        before = deepcopy(vars(state)) if hasattr(state, "__dict__") else None
        children[move] = ask(game.result, state, move)
        if before is not None and before != vars(state):
            advice = "A search tries many moves from one state, so return a new one."
            raise Mishap(
                "`result` changed the state that it was given.",
                advice,
                "`result` changes the state that it is given",
            )
    return children


def _tally_cases(seed: int) -> list[Case]:
    heaps = [Heap(stones, (1, 2, 3)) for stones in range(8)]
    small = [*cases.tictactoe(seed, 150), *cases.trees(seed, (-1, 0, 1), 60)]
    return cases.smallest_first(small + [Case(game, game.initial) for game in heaps])


def _finished(case: Case) -> list[State]:
    return [s for s in cases.reachable(case.game, case.state) if case.game.is_terminal(s)]


def _tally_states(case: Case) -> list[tuple[int, ...]]:
    each = [_endings(case.game, state) for state in _finished(case)]
    return [tuple(map(sum, zip(*each, strict=True)))]


def _ending(case: Case, lines: Sequence[tuple[int, ...]] = LINES, bugs: str = "") -> list[str]:
    """`bugs` may hold "full" (a full board is a draw) and "dots" (three gaps make a line)."""
    board = case.state.board
    if "full" in bugs and "." not in board:
        return ["draw"]
    for line in lines:
        marks = {board[cell] for cell in line}
        if len(marks) == 1 and (marks != {"."} or "dots" in bugs):
            return [marks.pop().replace(".", "unfinished")]
    return ["unfinished" if "." in board else "draw"]


def _ending_mistakes() -> dict[str, Callable[[Case], list[str]]]:
    full = "The last move of a game can fill the board and win. Which test must come first?"
    dots = "Three empty cells in a row are equal too. What does your function do on finding them?"
    return {
        dots: partial(_ending, bugs="dots"),
        full: partial(_ending, bugs="full"),
        f"Both bugs are still there. {dots}": partial(_ending, bugs="full dots"),
        "Are both diagonals among your lines?": partial(_ending, lines=LINES[:6]),
    }


def _big_heaps(seed: int) -> list[Case]:
    generator = random.Random(seed)
    sizes = [1, 2, 3, 4, 5, 6, generator.randint(20, 30), generator.randint(50, 70)]
    heaps = [Heap(stones, takes) for stones, takes in product(sizes, [(1, 2, 3), (1, 3, 4)])]
    found = [Case(game, game.initial, note=f"in Nim with takes of {game.takes}") for game in heaps]
    found += cases.smallest_first(cases.graphs(seed, (0, 1), 40) + cases.tictactoe(seed, 40))

    def edges(case: Case) -> int:
        return sum(len(case.game.actions(s)) for s in cases.reachable(case.game, case.state))

    return [case._replace(allowed=edges(case)) for case in found]


EXERCISES: dict[str, Exercise] = {
    "count_by_hand": ByHand(_count_by_hand),
    "tally": InCode(
        _tally_cases,
        lambda case: [_endings(case.game, case.state)],
        {
            "You count for whoever is to move at the end. Ask for the utility of player 0.": (
                lambda case: [_endings(case.game, case.state, None)]
            ),
            "The order is: player 0 wins, draws, player 1 wins.": lambda case: [
                _endings(case.game, case.state)[::-1],
                tuple(_endings(case.game, case.state)[n] for n in (0, 2, 1)),
            ],
            "You count each final state once, but many games may end in it.": _tally_states,
        },
    ),
    "kayles": _Kayles(),
    "ending": InCode(
        lambda seed: cases.all_tictactoe(),
        _ending,
        _ending_mistakes(),
        call=lambda function, game, state: function(state.board),
    ),
    "count_quickly": InCode(
        _big_heaps,
        lambda case: [sum(_endings(case.game, case.state))],
        {
            "A state that you have met before still adds its games: look its count up, and do "
            "not skip it.": lambda case: [len(_finished(case))]
        },
        too_slow="Work out each state's count once, keep it in a dict, and look it up after that. "
        "Is the same dict shared by all the calls of one search?",
    ),
}
