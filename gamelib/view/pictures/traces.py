"""The tree of a search that was recorded a line at a time."""

from typing import Any

from gamelib.core.arguments import check_count
from gamelib.recording.tracer import MAX_NODES, Recording
from gamelib.view.drawing.svg import Picture, Pictured
from gamelib.view.pictures.search_tree import SearchTree


class Trace(Pictured):
    """What a search did."""

    def __init__(self, recording: Recording):
        self._tree = SearchTree(recording)
        self.answer = recording.answer  # what the search returned
        self.nodes = recording.nodes
        self.leaves = sum(node.done and not node.children for node in self._tree.root.walk())
        self.stopped = recording.stopped  # why the recording ends before the search did, or ""

    def picture(self, *, for_mover: bool = False, limit: int | None = None) -> Picture:
        """The finished search. Values are MAX's, or with `for_mover` those of the side to move.

        A tree of more than `limit` nodes is folded; by default, so is one too big to read.
        """
        limit = None if limit is None else check_count("limit", limit, 1, MAX_NODES)
        return self._tree.finished(for_mover, limit)

    def to_networkx(self) -> Any:
        """The tree as a networkx.DiGraph, whose nodes are tuples of move indices from the root.

        A node has a state, player, value (for MAX, or a vector), bound, window and pruned (the
        moves that it skipped). An edge has a move.
        """
        import networkx

        graph = networkx.DiGraph()
        for node in self._tree.root.walk():
            state, player, moves = node.position
            value = node.value if node.vector is None else node.vector
            facts = {"value": value, "bound": node.bound, "window": node.first_window}
            pruned = [moves[index] for index in node.skipped]
            graph.add_node(node.path, state=state, player=player, pruned=pruned, **facts)
            for index, child in node.children.items():
                graph.add_edge(node.path, child.path, move=moves[index])
        return graph

    def __repr__(self) -> str:
        return " ".join(filter(None, [self._tree.description, self._tree.caveat, self.stopped]))
