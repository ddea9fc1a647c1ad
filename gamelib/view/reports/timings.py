"""The one way in which the lessons time anything."""

from collections.abc import Mapping

from gamelib.analysis.stopwatch import Measurement, measure
from gamelib.arena.players import Player
from gamelib.core import browser
from gamelib.core.arguments import starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.view.drawing.words import format_seconds, format_speedup
from gamelib.view.reports.charts import Chart, Undrawn, can_draw, draw_bars, new_axes
from gamelib.view.reports.tables import Table, table


def timing(
    searches: Mapping[str, Player],
    game: Game,
    state: State | None = None,
    *,
    repeat: int = 3,
    seed: int = 0,
) -> "Timing":
    """Time each `search(game, state)`: the fastest of `repeat` runs, all with the same seed."""
    if not (isinstance(searches, Mapping) and searches):
        raise ValueError(
            f'Give the searches by name, as in {{"minimax": minimax}}, not {quote(searches)}.'
        )
    state = starting_state(game, state)
    return Timing(
        {name: measure(each, game, state, repeat, seed) for name, each in searches.items()}
    )


class Timing:
    """Shows itself as a table. `timing[name]` has that search's nodes, seconds and answer."""

    def __init__(self, measurements: dict[str, Measurement]):
        self._measurements = measurements

    def __getitem__(self, name: str) -> Measurement:
        return self._measurements[name]

    def _table(self) -> Table:
        first = next(iter(self._measurements.values()))
        columns = 5 if len(self._measurements) > 1 else 4
        tick = browser.CLOCK_TICK if browser.IN_BROWSER else 0
        rows = []
        for name, (nodes, seconds, _) in self._measurements.items():
            time = format_seconds(seconds)
            each = format_seconds(seconds / nodes) if nodes else ""
            speed = format_speedup(first.seconds / max(seconds, 1e-9))
            if seconds < tick:
                time, each = f"under {format_seconds(tick)}", ""
            if min(seconds, first.seconds) < tick:
                speed = ""
            rows.append([name, nodes, time, each, speed][:columns])
        headings = ["search", "nodes", "time", "time per node", "speed against the first"]
        return table(headings[:columns], rows)

    def chart(self) -> Chart | Undrawn:
        """Nodes beside seconds, as bars."""
        if not can_draw():
            return Undrawn("the nodes and the times", self._table())
        names = [str(name) for name in self._measurements]
        nodes: list[float] = [each.nodes for each in self._measurements.values()]
        seconds = [each.seconds for each in self._measurements.values()]
        left, right = new_axes(0.9 + 0.45 * len(names), columns=2)
        draw_bars(left, names, nodes, [f"{each:,}" for each in nodes], "nodes")
        draw_bars(right, names, seconds, [format_seconds(each) for each in seconds], "seconds")
        return Chart(left.figure, f"A bar chart of nodes and time.\n{self!r}")

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
