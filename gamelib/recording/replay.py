"""Read a recording: what did the search know about each node, after any step?

Functions differ in what they return (a number, a tuple, a move) and in whose side they take.
A replay works that out from the recording, and gives every value from the side of MAX.
What it cannot work out it leaves blank, and its `caveat` says why.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf, isclose
from numbers import Real

from gamelib.core.game import CHANCE as DICE  # the mover, where CHANCE below is a row's label
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import keeps_score
from gamelib.core.turns import player_count, side_of
from gamelib.recording import caveats
from gamelib.recording.returned import is_number, parts, value_slots
from gamelib.recording.source import Source
from gamelib.recording.tracer import Path, Position, Recording, Step
from gamelib.recording.vectors import returns_vectors, vector_in
from gamelib.search.classic.expectimax import expectimax_value
from gamelib.search.classic.horizon import Vector
from gamelib.search.classic.maximax import maximax_value

MOVER = -2  # in place of a player: values are for whoever is to move, as in negamax
LAST_MOVER = -3  # or they are for whoever has just moved
EXACT, AT_LEAST, AT_MOST = "", "≥", "≤"
CHANCE, ALLY = "CHANCE", "ALLY"  # in place of an opponent, in expectimax and in maximax
_KERNELS: dict[object, str] = {expectimax_value.__code__: CHANCE, maximax_value.__code__: ALLY}
_WIDE = 99  # a window from minus this to this, or wider, stands for one from -inf to inf
_WINDOW_NAMES = (("alpha", "beta"), ("α", "β"))
_WINDOW_PARAMETERS = (("a", "b"), ("lo", "hi"), ("low", "high"), ("lower", "upper"))

Window = tuple[float, float]


def max_player(game: Game, state: State) -> int:
    """Who is called MAX in a tree with `state` at its root."""
    return 0 if keeps_score(game) and player_count(game) == 2 else side_of(game, state)


@dataclass
class TracedNode:
    """What is known about one node. Values and windows are from MAX's side."""

    path: Path
    position: Position
    is_max: bool
    role: str  # "MAX", "MIN", CHANCE or ALLY
    prefers_more: bool  # does the player who moves here want MAX's value to be high?
    children: dict[int, "TracedNode"] = field(default_factory=dict)  # by the index of their move
    calls: int = 0  # how many calls are working on it now
    entered: bool = False  # has any?
    waited: bool = False  # was a sibling searched after it was made?
    left_early: bool = False  # did a `break` or a `return` end its loop?
    read_window: bool = False  # has a test or a `return` here used alpha or beta?
    is_selective: bool = False  # did it leave moves out with no cut-off, as quiescence does?
    done: bool = False
    value: float | None = None
    bound: str = EXACT
    doubtful: float | None = None  # what was returned, if that is neither a value nor a bound
    at_odds: bool = False  # is the value one that its children, or its utility, rule out?
    window: Window | None = None  # as it is now
    first_window: Window | None = None  # as it was on arrival
    returned_move: int | None = None  # its index, if the function returned a move and not a value
    skipped: list[int] = field(default_factory=list)  # the moves that it finished without
    probabilities: tuple[float, ...] = ()  # of its moves, if the game leaves them to chance
    vector: Vector | None = None  # in place of `value`, if the search has one for each player

    @property
    def unread(self) -> list["TracedNode"]:
        """The children that may have had a say, though no number was seen for them."""
        return [
            child
            for index, child in self.children.items()
            if child.value is None and child.doubtful is None and index not in self.skipped
        ]

    @property
    def child_values(self) -> list[float]:
        return [child.value for child in self.children.values() if child.value is not None]

    @property
    def best_so_far(self) -> float | None:
        """The best of the children's values, for the player who moves here."""
        best = max if self.prefers_more else min
        return None if self.role == CHANCE else best(self.child_values, default=None)

    @property
    def best_child(self) -> "TracedNode | None":
        """The first child searched whose value is this node's, if that is exact."""
        if self.vector is not None and not self.probabilities:
            vectors = [child.vector for child in self.children.values() if child.vector]
            mover = self.position.player
            if all(each[mover] <= self.vector[mover] for each in vectors):
                return next((c for c in self.children.values() if c.vector == self.vector), None)
        if self.value is None or self.bound or self.value != self.best_so_far:
            return None
        equal = [child for child in self.children.values() if child.value == self.value]
        return next((child for child in equal if not child.bound), None)

    def descendant(self, path: Path) -> "TracedNode":
        return self.children[path[0]].descendant(path[1:]) if path else self

    def walk(self) -> Iterator["TracedNode"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


class Replay:
    """A recording, understood."""

    def __init__(self, recording: Recording):
        self.recording = recording
        self.max_player = max_player(recording.game, recording.positions[()].state)
        self._recursive = {
            step.source for step in recording.steps if step.path and step.kind == "enter"
        }
        self.players = player_count(recording.game)
        self.has_vectors = returns_vectors(recording)
        self.rival = (self.max_player + 1) % self.players  # the other player, or the next of them
        self._slots = value_slots(recording, self._recursive)
        self._window_names = _window_names(recording)
        self._last_entry: dict[Path, int] = {}  # step numbers
        self._first_return: dict[State, int] = {}
        arrivals: dict[tuple[State, Source, str], Path] = {}
        self._repeats_itself = False  # if it searches a state twice over, it has no cache
        for number, step in enumerate(recording.steps):
            if step.kind == "make":
                key = recording.positions[step.home].state, step.source, repr(step.variables)
                self._repeats_itself |= arrivals.setdefault(key, step.home) != step.home
            elif step.kind == "enter":
                self._last_entry[step.path] = number
            elif step.kind == "return":
                self._first_return.setdefault(recording.positions[step.path].state, number)
        self._deepest = max(map(len, recording.positions))
        windowed = {step.source for step in recording.steps if self._own_window(step)}
        # Why no number at all can be taken for a value, or "".
        self.unreadable = caveats.why_unreadable(recording, windowed)
        below = (step.source.code for step in recording.steps if step.home and step.kind == "make")
        # What takes the opponent's place, if anything. Only our own kernels are taken on trust.
        self.opponent = self._known_opponent = _KERNELS.get(next(below, None), "")
        self.side = MOVER  # whose values the function returns
        sides = MOVER, self.max_player, self.rival, LAST_MOVER
        self.side = max(sides, key=self._plausibility)
        if not self.opponent:
            self._read_opponent()
        # The players whose nodes are not seen to follow the rule that their role names.
        self.unconfirmed = self._unconfirmed()

    @property
    def caveat(self) -> str:
        """What could not be read, and how to make it readable; or ""."""
        if self.unreadable:
            return self.unreadable
        if self.has_vectors:
            return caveats.LOST if self.recording.lost_calls else ""
        nodes = list(self.tree().walk())
        unread = [child for node in nodes if node.done for child in node.unread]
        is_odd = any(node.at_odds and node.children for node in nodes)
        found = {
            caveats.LOST: self.recording.lost_calls,
            caveats.UNCALLED: any(not child.done for child in unread),
            caveats.NO_NUMBER: any(child.done for child in unread),
            caveats.DOUBTFUL: any(node.doubtful is not None for node in nodes),
            caveats.SELECTIVE: any(node.is_selective for node in nodes),
            caveats.AT_ODDS: any(node.at_odds for node in nodes),
            caveats.HELPED: self.opponent == ALLY and not self._known_opponent,
            caveats.NO_WINDOW: is_odd and not any(node.first_window for node in nodes),
        }
        return " ".join(words for words, applies in found.items() if applies)

    def role(self, player: int) -> str:
        """What to call a player."""
        if player == DICE:
            return CHANCE
        if self.opponent and player != side_of(
            self.recording.game, self.recording.positions[()].state
        ):
            return self.opponent
        return "MAX" if player == self.max_player else "MIN"

    def sign(self, path: Path) -> int:
        """What to multiply the function's numbers by at this node, to get MAX's."""
        side = self.side
        if side == MOVER:
            side = self._last_to_choose(path, self.max_player)
        elif side == LAST_MOVER:
            before = 1 - self.recording.positions[()].player
            side = self._last_to_choose(path[:-1], before) if path else before
        return 1 if side == self.max_player else -1

    def _last_to_choose(self, path: Path, otherwise: int) -> int:
        """Who moves at this node, or if chance does, at the nearest node above it."""
        while (player := self.recording.positions[path].player) == DICE and path:
            path = path[:-1]
        return otherwise if player == DICE else player

    def number(self, step: Step) -> float | None:
        """The value in what a function returned, as the function gave it."""
        if self.unreadable or step.is_errand or self.has_vectors:
            return None
        returned = getattr(step.outcome, "value", step.outcome)
        if not is_number(returned) and step.source in self._slots:
            returned = parts(step.outcome).get(self._slots[step.source])
        return returned if is_number(returned) else None

    def tree(self, count: int | None = None) -> TracedNode:
        """The root of the tree as it stands after `count` steps, or after all of them."""
        root = self._node(())
        for number, step in enumerate(self.recording.steps[:count]):
            parent = node = root
            for ply, index in enumerate(step.path, 1):
                if index not in node.children:
                    node.children[index] = self._node(step.path[:ply])
                parent, node = node, node.children[index]
            if step.kind == "make":
                # A move that is played again but not searched again leaves what was known.
                if self._last_entry.get(step.path, -1) > number:
                    parent.children[step.path[-1]] = self._node(step.path)
                node.waited = False
                continue
            node.window = self._window(step) or node.window
            if not (node.children or node.read_window):
                pairs = self._window_names[step.source]
                node.read_window = any(step.statement.reads.intersection(each) for each in pairs)
            if step.kind == "enter":
                if node.done and not step.is_errand:  # searched again, so all is out of date
                    node.children, node.skipped, node.done = {}, [], False
                    node.value, node.bound, node.doubtful, node.vector = None, EXACT, None, None
                    node.at_odds = node.left_early = node.read_window = node.is_selective = False
                node.calls, node.entered = node.calls + 1, True
                node.first_window = self._window(step) or node.first_window
                if node is not root and node.calls == 1:
                    parent.left_early = False  # whichever loop that was, the search goes on
                    for sibling in parent.children.values():
                        sibling.waited = True
            elif step.kind == "return":
                node.calls -= 1
                if not step.is_errand:
                    node.left_early |= step.statement.in_loop
                    self._settle(node, step, number)
            elif step.statement.kind == "Break":
                node.left_early = True
        return root

    def _node(self, path: Path) -> TracedNode:
        position = self.recording.positions[path]
        is_max, role = position.player == self.max_player, self.role(position.player)
        node = TracedNode(path, position, is_max, role, is_max != (role == ALLY))
        if position.player == DICE and position.moves:
            chances = self.recording.game.chances(position.state)  # type: ignore[attr-defined]
            node.probabilities = tuple(chances[move] for move in position.moves)
        return node

    def _own_window(self, step: Step) -> Window | None:
        """Alpha and beta, from the side that the function takes."""
        for names in self._window_names[step.source]:
            alpha, beta = (step.variables.get(name) for name in names)
            if isinstance(alpha, Real) and isinstance(beta, Real):
                return float(alpha), float(beta)
        return None

    def _window(self, step: Step) -> Window | None:
        window = None if self.unreadable else self._own_window(step)
        return (-window[1], -window[0]) if window and self.sign(step.path) == -1 else window

    def _skipped(self, node: TracedNode, now: int) -> list[int]:
        """The moves that had no say in a finished node, though others had."""
        if self.unreadable or not node.children:
            return []
        best, (alpha, beta) = node.best_so_far, node.first_window or (-inf, inf)
        is_outside = best is not None and (best >= beta if node.prefers_more else best <= alpha)
        last = max((index for index, child in node.children.items() if child.entered), default=0)

        def was_left_waiting(child: TracedNode) -> bool:
            """Was it made beforehand and then cut off? A cache's answer leaves no call either."""
            if child.entered or not child.waited or child.path in self.recording.scored:
                return False
            if is_outside and child.path[-1] > last:
                return True
            is_known = self._first_return.get(child.position.state, now) < now
            return (is_outside or node.left_early) and (self._repeats_itself or not is_known)

        return [
            index
            for index in range(len(node.position.moves))
            if index not in node.children or was_left_waiting(node.children[index])
        ]

    def _settle(self, node: TracedNode, step: Step, now: int) -> None:
        if self.has_vectors:
            below = [child.vector for child in node.children.values()]
            node.vector = vector_in(step.outcome, self.players, below) or node.vector
        number = self.number(step)
        value = None if number is None else number * self.sign(node.path)
        skipped = self._skipped(node, now)
        if node.calls == 0 or value is not None:
            node.skipped = skipped
        # A function that only ever sees the root may well be returning its move.
        chose = not node.path and step.source not in self._recursive
        if chose and _is_move(step.outcome, node.position.moves):
            node.skipped = skipped
            is_sure = not node.unread and all(c.doubtful is None for c in node.children.values())
            value = node.value if node.value is not None or not is_sure else node.best_so_far
            may_be_value = is_number(step.outcome) and (
                value is None or step.outcome in (value, value * self.sign(()))
            )
            node.returned_move = None if may_be_value else node.position.moves.index(step.outcome)
        elif chose and isinstance(step.outcome, tuple | dict) and node.best_so_far is not None:
            numbers = filter(is_number, parts(step.outcome).values())
            has_value = node.best_so_far * self.sign(()) in numbers and not node.unread
            value = node.best_so_far if has_value and node.value is None else None
        if value is not None and not (node.done and value in (node.value, node.doubtful)):
            node.skipped = skipped
            node.is_selective = _is_selective(node, value)
            bound = self._bound(node, value, step, now)
            node.value, node.doubtful = (None, value) if bound is None else (value, None)
            node.bound = bound or EXACT
            node.at_odds = self._is_at_odds(node)
        node.done |= value is not None or node.calls == 0

    def _bound(self, node: TracedNode, value: float, step: Step, now: int) -> str | None:
        """Is `value` the node's value, or only a bound on it? None if it need be neither."""
        is_cut = node.skipped or any(child.bound for child in node.children.values())
        if not node.position.moves or (node.role == CHANCE and not (node.probabilities and is_cut)):
            return EXACT
        alpha, beta = node.first_window or (-inf, inf)
        by_window = AT_MOST if -inf < alpha >= value else AT_LEAST if inf > beta <= value else EXACT
        if node.probabilities:  # an average that was not worked out in full, as in Star1
            return by_window or None
        if node.is_selective or (node.read_window and not node.children):
            return by_window  # the children cannot say, so take the search's word
        if not node.children:  # an evaluation at the depth limit, or else a table's answer
            is_new = self._first_return[node.position.state] == now
            at_limit = is_new and len(node.path) == self._deepest
            return EXACT if not step.variables.get("depth", not at_limit) else by_window
        known = [(c.value, c.bound) for c in node.children.values() if c.value is not None]
        lows = [-inf if bound == AT_MOST else each for each, bound in known]
        highs = [inf if bound == AT_LEAST else each for each, bound in known]
        if len(known) < len(node.position.moves):
            lows, highs = [*lows, -inf], [*highs, inf]
        choose = max if node.prefers_more else min
        low, high = choose(lows), choose(highs)
        if low == high:
            # A fail-hard search returns the edge of its window. Any other number is just wrong,
            # and is shown as it was returned.
            is_clamped = value > high if by_window == AT_MOST else value < low
            return by_window if is_clamped else EXACT
        in_doubt = any(child.doubtful is not None for child in node.children.values())
        if node.unread and not in_doubt:
            return (AT_LEAST if node.prefers_more else AT_MOST) if node.skipped else by_window
        if by_window == EXACT and (value > high if node.prefers_more else value < low):
            return EXACT  # better than every move, as when quiescence stands pat
        if value <= low or value >= high:
            return AT_LEAST if value <= low else AT_MOST
        # A table may have narrowed the window.
        return by_window if node.first_window and not (node.left_early or in_doubt) else None

    def _is_at_odds(self, node: TracedNode) -> bool:
        value, best = node.value, node.best_so_far
        if value is not None and not node.position.moves:
            utility = self.recording.game.utility(node.position.state, self.max_player)
            return value * utility < 0 or (value == 0) != (utility == 0)
        if value is None or node.bound or node.unread or node.skipped:
            return False
        if best is None:
            return bool(node.probabilities) and not _is_mean(node)
        return not isclose(value, best, abs_tol=1e-9)

    def _plausibility(self, side: int) -> tuple[int, ...]:
        """How much makes sense, if the function's values are taken to be for `side`.

        Best is that every value does. Then count the nodes that do, and then weaker signs.
        """
        self.side, votes = side, 0
        nodes = list(self.tree().walk())
        is_sound = not any(node.at_odds or node.doubtful is not None for node in nodes)
        if side == LAST_MOVER and not is_sound:
            return (-1,)  # far likelier to be negamax with a wrong sign, which must show
        for node in nodes:
            if node.window and node.first_window and not node.probabilities:
                low, high = node.first_window[0], node.first_window[1]
                windows = [c.first_window for c in node.children.values() if c.first_window]
                # Only the mover's end of the window can have moved.
                votes += sum(w[1] == high if node.is_max else w[0] == low for w in windows)
            if node.best_so_far is not None:
                votes += node.value == node.best_so_far
            elif node.value is not None and not node.position.moves:
                utility = self.recording.game.utility(node.position.state, self.max_player)
                votes += 2 if node.value * utility > 0 else 0
            elif node.value is not None and node.role == CHANCE:
                votes += _is_between(node)
            elif node.value is not None and node.children:  # it may have scored its leaves itself
                ends = [each.position for each in node.children.values()]
                utility_of, choose = self.recording.game.utility, max if node.is_max else min
                scores = [utility_of(end.state, self.max_player) for end in ends if not end.moves]
                votes += len(scores) == len(ends) and node.value == choose(scores)
        # If no side makes sense, prefer one that shows the root's number as it was returned.
        is_as_returned = is_sound or self.sign(()) == 1
        # A bound is never at odds, so a wrong side could pass for sound by making bounds.
        choices = [node for node in nodes if node.child_values and not node.probabilities]
        is_sound &= all(node.value in node.child_values for node in choices)
        in_range = sum(_is_between(node) for node in nodes)
        return is_sound, votes, self._explains_answer(nodes[0]), is_as_returned, in_range

    def _explains_answer(self, root: TracedNode) -> bool:
        """Did the search return the root's value, or a move that has that value?"""
        answer, moves = self.recording.answer, root.position.moves
        if root.value is None or not _is_move(answer, moves):
            return False
        chosen = root.children.get(moves.index(answer))
        is_value = type(answer) is type(root.value) and root.returned_move is None
        return is_value or (chosen is not None and chosen.value == root.value)

    def _read_opponent(self) -> None:
        """If the numbers are not minimax's, see whether they all fit CHANCE, or all fit ALLY."""
        if not any(node.at_odds for node in self.tree().walk()):
            return
        for self.opponent in CHANCE, ALLY:
            nodes = list(self.tree().walk())
            if not any(node.at_odds or node.skipped for node in nodes) and all(
                _is_mean(node) for node in nodes if node.role == CHANCE and node.done
            ):
                return
        self.opponent = ""

    def _unconfirmed(self) -> set[int]:
        if self.unreadable or self.has_vectors:
            return set(range(self.players))
        if self.opponent:
            return set()
        inner = [node for node in self.tree().walk() if node.children]
        players = {node.position.player for node in inner if node.at_odds}
        if self._recursive and all(source.is_built_in for source in self._recursive):
            return players
        # Where children tie, the worst of them is also their mean and their best.
        first = side_of(self.recording.game, self.recording.positions[()].state)
        replies = [node for node in inner if node.position.player not in (first, DICE)]
        if replies and not any(
            node.first_window or (node.value is not None and len(set(node.child_values)) > 1)
            for node in replies
        ):
            players.update(node.position.player for node in replies)
        return players


def _is_move(returned: object, moves: tuple[Move, ...]) -> bool:
    """True and 1.0 equal the move 1, but are not it."""
    return any(type(returned) is type(move) and returned == move for move in moves)


def _is_selective(node: TracedNode, value: float) -> bool:
    """Did the node leave moves out, though its loop ran to the end and its window was open?"""
    best = node.best_so_far
    if not node.skipped or node.left_early or node.unread or best is None:
        return False
    sign, end = (1, 1) if node.prefers_more else (-1, 0)
    if node.first_window and node.window:
        return all(sign * value < sign * each[end] for each in (node.first_window, node.window))
    return sign * value > sign * best


def _is_mean(node: TracedNode) -> bool:
    values = node.child_values
    if node.probabilities and values:
        shares = [node.probabilities[n] * (child.value or 0) for n, child in node.children.items()]
        return isclose(node.value or 0, sum(shares), abs_tol=1e-9)
    return not values or isclose(node.value or 0, sum(values) / len(values), abs_tol=1e-9)


def _is_between(node: TracedNode) -> bool:
    values = node.child_values
    if node.value is None or not values:
        return False
    return min(values) - 1e-9 <= node.value <= max(values) + 1e-9


def _window_names(recording: Recording) -> dict[Source, tuple[tuple[str, str], ...]]:
    """For each function, the pairs of variables that may hold its alpha and beta."""
    names: dict[Source, tuple[tuple[str, str], ...]] = defaultdict(lambda: _WINDOW_NAMES)
    for step in recording.steps:
        for pair in pairwise(step.source.parameters) if step.kind == "enter" else ():
            low, high = (step.variables.get(name, 0) for name in pair)
            is_wide_open = is_number(high) and high >= _WIDE and low == -high
            if (is_wide_open or pair in _WINDOW_PARAMETERS) and pair not in names[step.source]:
                names[step.source] += (pair,)
    return names
