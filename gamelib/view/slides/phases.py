"""Step through the four phases of Monte Carlo tree search."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from gamelib.core.game import CHANCE, State
from gamelib.core.optional import keeps_score, move_text
from gamelib.recording.monte_carlo import Growth, Round, proven_value, ucb_terms
from gamelib.search.monte_carlo.any_turns import grow_any
from gamelib.search.monte_carlo.mcts import needs_movers
from gamelib.search.monte_carlo.solver import grow_solving, is_open
from gamelib.search.monte_carlo.uct import ROOT, Tree, grow
from gamelib.view.boards.registry import small_board
from gamelib.view.drawing import svg
from gamelib.view.drawing.html import block, paragraph
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.words import counted, player_name, signed, status
from gamelib.view.pictures.monte_carlo import GrowthPictures, GrowthTrees
from gamelib.view.slides.code import lit_source
from gamelib.view.slides.slides import Slides

_MOST_ROWS = 9
_MOST_BOARDS = 10


def score_table(tree: Tree, names: dict[int, str], exploration: float, chosen: int) -> str:
    """HTML for the two terms of the UCB score, for the children in `names`."""
    terms = {child: ucb_terms(tree, child, exploration) for child in names}
    best = sorted(names, key=lambda child: (child != chosen, -sum(terms[child])))[:_MOST_ROWS]
    html = "<tr><th></th><th>visits</th><th>mean</th><th>bonus</th><th>score</th></tr>"
    for child in (child for child in names if child in best):
        numbers = map(signed, (*terms[child], sum(terms[child])))
        row = [names[child], f"{tree.visits[child]:,}", *numbers, "←" if child == chosen else ""]
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row)
        html += f'<tr class="{"chosen" if child == chosen else ""}">{cells}</tr>'
    if len(names) > len(best):
        html += f'<tr><td colspan="5">and {len(names) - len(best)} with no higher score</td></tr>'
    return f'<table class="scores">{html}</table>'


class _Step(NamedTuple):
    number: int  # of the playout, from 0
    phase: str  # the function that `grow` is calling
    ply: int  # how far down the round's path the search has come


class PhaseSlides(Slides):
    jump, interval = "Finish this playout", 1200

    def __init__(self, growth: Growth):
        if not growth.rounds:
            raise ValueError("There is nothing to step through: the search made no playouts.")
        self._growth, self._trees = growth, GrowthTrees(growth)
        self._steps: list[_Step] = []
        for number, each in enumerate(growth.rounds):
            end = len(each.path) - 1
            selected = end - 1 if each.expands else end
            self._steps += [_Step(number, "select", ply) for ply in range(selected + 1)]
            self._steps += [_Step(number, name, end) for name in ("expand", "play_out", "back_up")]
        last = growth.rounds[-1].after
        everything = self._trees.chosen(last)
        # If the last tree fits, every node has its place from the start, and nothing jumps about.
        self._places = everything if len(everything) == len(last.parents) else None
        self.stops = [step.phase == "back_up" for step in self._steps]

    def html(self, index: int, switched: bool) -> str:
        step = self._steps[index]
        this = self._growth.rounds[step.number]
        sentence, extra = getattr(self, f"_{step.phase}")(this, step.ply)
        kernel = grow_any if needs_movers(self._growth.game) else grow
        code = lit_source(grow_solving if self._growth.bounds else kernel, f"{step.phase}(")
        recorded = len(self._growth.rounds)
        is_partial = self._growth.answer.playouts > recorded
        return (
            paragraph(f"Playout {step.number + 1}. {sentence}", "sentence")
            + block("panes phases", block("code narrow", code), block("", extra))
            + self._tree(step, this).svg
            + paragraph(f"Only the first {recorded} playouts are here." if is_partial else "")
        )

    def _tree(self, step: _Step, this: Round) -> Picture:
        tree, path = this.after, this.path[: step.ply + 1]
        if step.phase == "select":
            tree = this.before
        elif step.phase != "back_up":  # the new node is there, but nothing has been counted
            tree = this.uncounted
        rivals = tree.children[path[-1]][:_MOST_ROWS] if step.phase == "select" else []
        nodes = self._places or self._trees.chosen(tree, [*path, *rivals])
        boxes = self._trees.boxes(
            tree, nodes, this.bounds_after if step.phase == "back_up" else this.bounds_before
        )
        for node in path:
            boxes[node].edge = "best"
        for node in path if step.phase == "back_up" else path[-1:]:
            boxes[node].look = "current"
        return self._trees.draw(boxes, "Green: the path of this playout.")

    def _move(self, node: int) -> str:
        growth = self._growth
        return move_text(
            growth.game, growth.state(growth.tree.parents[node]), growth.tree.moves[node]
        )

    def _mover(self, node: int) -> str:
        return player_name(self._growth.game, self._growth.mover(node))

    def _select(self, this: Round, ply: int) -> tuple[str, str]:
        node, tree, growth = this.path[ply], this.before, self._growth
        here = "the root" if node == ROOT else "this node"
        if growth.mover(node) == CHANCE and ply + 1 < len(this.path):
            outcome = self._move(this.path[ply + 1])
            return (
                f"Selection: nobody chooses at {here}, so chance is drawn, and gives {outcome}.",
                "",
            )
        if not tree.all_tried[node]:
            why = "has a move that has not been tried" if this.expands else "is a finished game"
            return f"Selection stops, since {here} {why}.", ""
        chosen, order = this.path[ply + 1], self._trees.blank
        children, bounds = (
            sorted(tree.children[node], key=lambda c: order(c)[0]),
            this.bounds_before,
        )
        names = {c: self._move(c) for c in children if not bounds or is_open(bounds, node, c)}
        closed = ", ".join(self._move(c) for c in children if c not in names)
        skipped = f" Skipped, as no better than what is already proven: {closed}." if closed else ""
        scores = [sum(ucb_terms(tree, child, growth.exploration)) for child in names]
        is_tied = scores.count(max(scores)) > 1
        tie = " (Of equal scores, the older child is taken.)" if is_tied else ""
        return (
            f"Selection: every move of {here} has been tried, so {self._mover(node)} takes the one "
            f"with the highest score, which is {names[chosen]}.{tie}{skipped}",
            score_table(tree, names, growth.exploration, chosen),
        )

    def _expand(self, this: Round, ply: int) -> tuple[str, str]:
        if not this.expands:
            return "Expansion: a finished game has no moves, so the tree does not grow.", ""
        move = self._move(this.path[ply])
        bounds, node = this.bounds_after, this.path[ply]
        if self._growth.mover(this.path[ply - 1]) == CHANCE:
            return f"Expansion: the outcome {move} has not come up before, so it gets a node.", ""
        if bounds and bounds.ceiling == 1 and proven_value(bounds, node) == 1:
            return f"Expansion: {move} wins at once, so it gets a node before any other move.", ""
        return f"Expansion: an untried move is drawn at random, {move}, and gets a node.", ""

    def _play_out(self, this: Round, ply: int) -> tuple[str, str]:
        game, states = self._growth.game, [self._growth.state(this.path[ply])]
        for move in this.playout:
            states.append(game.result(states[-1], move))
        ending = status(game, states[-1])
        if not game.is_terminal(states[-1]):
            ending = "That is the cap, so it counts as a draw."
        if not this.playout:
            return f"Simulation: the playout has no moves to make. {ending}", ""
        moves = counted(len(this.playout), "move")
        strip = "" if keeps_score(game) else self._strip(states).svg
        sentence = f"Simulation: the playout makes {moves}, which the tree does not keep."
        return f"{sentence} {ending}", strip

    def _strip(self, states: Sequence[State]) -> Picture:
        """The playout's last few positions."""
        game, boards = self._growth.game, []
        for before, state in list(pairwise(states))[-_MOST_BOARDS:]:
            small = small_board(game, state, before)
            body = svg.moved(6, 6, small.body)
            boards.append(Picture(body, small.width + 12, small.height + 12, small.description))
        return svg.side_by_side(*boards, width=430)

    def _back_up(self, this: Round, ply: int) -> tuple[str, str]:
        growth = self._growth
        gains: dict[int, float] = {}  # by player, from the deepest node that counts their results
        for node in reversed(this.path[1:]):
            gains.setdefault(growth.owner(node), this.gain(node))
        if growth.bounds and len(gains) == 2:  # `_certainties` tells of any that a proof changed
            first, second = gains
            gains[second] = -gains[first]
        results = [
            f"{signed(gain, 'g')} where {player_name(growth.game, player)} "
            + ("did" if number else "made the move")
            for number, (player, gain) in enumerate(gains.items())
        ]
        return (
            "Backpropagation: each node on the path gains a visit, and its mean takes in the "
            f"result, which is {', and '.join(results)}." + self._certainties(this),
            "",
        )

    def _certainties(self, this: Round) -> str:
        """What MCTS-Solver's backpropagation did besides."""
        gains = [this.gain(node) for node in this.path]
        proven = [n for n in this.path if proven_value(this.bounds_after, n) is not None]
        words = ""
        if (bounds := this.bounds_after) and not all(
            isclose(above, below if bounds.again[node] else -below, abs_tol=1e-9)
            for node, (above, below) in zip(this.path, pairwise(gains), strict=False)
        ):
            words += " But where a proof rules that result out, the proven bound is counted."
        if ROOT in proven:
            return f"{words} The root's value is now proven, so the search stops."
        return (
            f"{words} This proves the value of {counted(len(proven), 'node')}." if proven else words
        )

    def still(self) -> Picture:
        return GrowthPictures(self._growth).picture()
