"""Predict, then reveal: drills on seeded random trees."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from gamelib.core.arguments import check_count
from gamelib.games.tree import TreeGame, random_tree
from gamelib.recording.replay import TracedNode
from gamelib.recording.search_call import SearchCall
from gamelib.recording.tracer import Path, record
from gamelib.search.classic.alphabeta import alphabeta_value
from gamelib.search.classic.minimax import minimax_value
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import listed, value_text
from gamelib.view.pictures.search_tree import SearchTree
from gamelib.view.pictures.state_boxes import grow, state_box
from gamelib.view.widgets.panel import Drill

_MOST_LEAVES = 27


def backup_drill(branching: int = 2, depth: int = 3, seed: int = 0) -> "BackupDrill":
    """Back the values up a random tree by clicking, and then have them checked."""
    return BackupDrill(minimax_value, branching, depth, seed)


def pruning_drill(branching: int = 3, depth: int = 2, seed: int = 0) -> "PruningDrill":
    """Click the leaves of a random tree that alpha-beta skips, and then have them checked."""
    return PruningDrill(alphabeta_value, branching, depth, seed)


class _TreeDrill(Drill):
    """A question about a tree, whose answer is read from a recording of the real search."""

    _task = ""

    def __init__(self, search: Callable[..., Any], branching: int, depth: int, seed: int):
        self._shape = check_count("branching", branching, 2), check_count("depth", depth, 2, 10)
        if branching**depth > _MOST_LEAVES:
            raise ValueError(
                f"That tree has {branching**depth:,} leaves, and a drill has room for "
                f"{_MOST_LEAVES}. Lower the branching or the depth."
            )
        self._search = search
        super().__init__(seed)
        self._controls.insert(0, self._button("Check", self._check))

    def _ask(self) -> None:
        self.game: TreeGame = random_tree(*self._shape, self._seed)
        self._tree = SearchTree(
            record(SearchCall(self._search, self.game, self.game.initial, (), {}))
        )
        self._nodes = {node.path: node for node in self._tree.root.walk()}
        self._picked: set[Path] = set()
        self._checked = False
        self._hint = ""

    def _check(self) -> None:
        self._checked = True

    def _boxes(self) -> dict[Path, Box]:
        """The whole tree with nothing filled in, and a letter for each inner node."""
        boxes: dict[Path, Box] = {(): state_box(self.game, self.game.initial, 0, None)}
        grow(self.game, boxes[()], self.game.initial, 0, self._shape[1], 100)
        paths: list[Path] = [()]
        for number, path in enumerate(paths):  # the list grows, a level at a time
            for index, child in enumerate(boxes[path].children):
                boxes[path].name = ascii_uppercase[number]
                boxes[(*path, index)] = child
                paths.append((*path, index))
        return boxes

    def _fill_in(self, boxes: dict[Path, Box]) -> list[str]:
        """Put the student's answers on the boxes. Returns what there is to say about them."""
        raise NotImplementedError

    def _draw(self, boxes: dict[Path, Box]) -> Picture:
        leaves = ", ".join(box.label for box, _ in boxes[()].walk() if box.shape == "leaf")
        description = f"A tree whose leaves are {leaves}."
        return draw_tree(boxes[()], description, ("MAX", "MIN"), limit=100, notes=True)

    def _html(self) -> str:
        boxes = self._boxes()
        remarks = self._fill_in(boxes)
        return paragraph(self._task) + self._draw(boxes).svg + "".join(map(paragraph, remarks))

    def _question(self) -> Picture:
        return self._draw(self._boxes())


def _key(path: Path) -> str:
    return ".".join(map(str, path))


def _path(key: str) -> Path:
    return tuple(map(int, key.split(".")))


class BackupDrill(_TreeDrill):
    _task = (
        "Work from the bottom up. Under each ?, click the child that the player there would "
        "choose: its number moves up. When the root has its number, press Check."
    )

    def _answer(self, node: TracedNode) -> float | None:
        """The number that the student's choices give this node."""
        if not node.children:
            return node.value
        chosen = [child for child in node.children.values() if child.path in self._picked]
        return self._answer(chosen[0]) if chosen else None

    def _click(self, key: str) -> None:
        path, self._checked, self._hint = _path(key), False, ""
        if self._answer(self._nodes[path]) is None:
            self._hint = "That node has no number yet. Click one of its children first."
        else:
            self._picked = {each for each in self._picked if each[:-1] != path[:-1]} | {path}

    def _fill_in(self, boxes: dict[Path, Box]) -> list[str]:
        mistakes: list[str] = []
        blank: list[str] = []
        for path, box in reversed(boxes.items()):
            node, answer = self._nodes[path], self._answer(self._nodes[path])
            box.key, box.edge = _key(path), "open" if path in self._picked else ""
            box.label = "?" if answer is None else value_text(answer)
            if answer is None:
                blank.insert(0, box.name)
            elif self._checked and node.children and node.value is not None:
                right = answer == node.value
                box.look, box.note = ("right", "✓") if right else ("wrong", "✗")
                below = [self._answer(child) == child.value for child in node.children.values()]
                if all(below) and not right:  # a mistake of its own, and not one passed up
                    mistakes.append(_explain_choice(box.name, node))
        if not self._checked:
            return [self._hint]
        if blank:
            return [*mistakes, f"Still to do: {listed(blank)}."]
        if mistakes:
            advice = "Mend that first: any other red node got a wrong number from below."
            return ["Not yet.", *mistakes, advice]
        return [f"All correct. {_explain_choice('A', self._tree.root)}"]


def _explain_choice(name: str, node: TracedNode) -> str:
    values = listed([value_text(child.value or 0) for child in node.children.values()])
    rule = (
        "MAX's, and MAX takes the largest" if node.is_max else "MIN's, and MIN takes the smallest"
    )
    return f"The choice at {name} is {rule} of {values}: that is {value_text(node.value or 0)}."


class PruningDrill(_TreeDrill):
    _task = (
        "Alpha-beta searches this tree from left to right. "
        "Click every leaf that it never looks at, then press Check."
    )

    def _ask(self) -> None:
        super()._ask()
        wanted = {False, True} if self._shape[1] > 2 else {False}  # cut-offs by MIN, and by MAX
        while {node.is_max for node in self._nodes.values() if node.skipped} != wanted:
            self._seed += 1
            super()._ask()
        self._checks = 0

    def _check(self) -> None:
        super()._check()
        self._checks += 1

    def _click(self, key: str) -> None:
        self._picked ^= {_path(key)}
        self._checked = False

    def _fill_in(self, boxes: dict[Path, Box]) -> list[str]:
        leaves = {path: box for path, box in boxes.items() if box.shape == "leaf"}
        for path, box in leaves.items():
            box.key = _key(path)
            if path in self._picked:
                box.look, box.note = "faint", "skip"
        if not self._checked:
            return []
        skipped = {path for path in leaves if path not in self._nodes}
        if self._checks == 1 and skipped != self._picked:
            first = leaves[min(skipped ^ self._picked)].label
            return [
                f"Not yet. Your first slip from the left is at the leaf {first}. What does each "
                "player have in hand when the search gets there? Try again, or press Check once "
                "more for the answer."
            ]
        for path, searched in self._tree.boxes(self._tree.root, None, False).items():
            boxes[path].label, boxes[path].edge = searched.label, searched.edge
            boxes[path].note = searched.note
        for path in skipped | self._picked:
            right = (path in skipped) == (path in self._picked)
            leaves[path].look = "right" if right else "wrong"
            leaves[path].note = "✓" if right else "skip" if path in skipped else "seen"
        missed, extra = (
            listed([leaves[path].label for path in sorted(paths)])
            for paths in (skipped - self._picked, self._picked - skipped)
        )
        verdict = "Not yet." if missed or extra else "All correct."
        verdict += f" You did not mark {missed}, which alpha-beta skips." if missed else ""
        if extra:
            verdict += f" It does look at {extra}: nothing to the left of there rules that out."
        cuts = [node for node in self._nodes.values() if node.skipped]
        cuts.sort(key=lambda node: (*node.path, _MOST_LEAVES))  # as they happened: children first
        return [verdict, *(self._explain_cut(node, boxes) for node in cuts)]

    def _explain_cut(self, node: TracedNode, boxes: dict[Path, Box]) -> str:
        assert node.value is not None and node.first_window is not None
        rival = node.first_window[1 if node.is_max else 0]
        above = (self._nodes[node.path[:ply]] for ply in reversed(range(len(node.path))))
        owner = next(
            each
            for each in above
            if each.is_max != node.is_max and any(c.value == rival for c in each.children.values())
        )
        mover, other, side = ("MAX", "MIN", "more") if node.is_max else ("MIN", "MAX", "less")
        name, value = boxes[node.path].name, value_text(node.value)
        lost = [box for index in node.skipped for box, _ in boxes[(*node.path, index)].walk()]
        return (
            f"At {name}, {mover} finds {value}, so {name} is worth {value} or {side}. But {other} "
            f"already has {value_text(rival)} at {boxes[owner.path].name}, and will never let play "
            f"reach {name}. That rules out {listed([box.label for box in lost if box.label])}."
        )
