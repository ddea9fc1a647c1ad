"""Where a search spends its time, as a bar chart."""

from functools import partial
from typing import Any

from gamelib.analysis.profiler import costs
from gamelib.arena.players import Player, check_player
from gamelib.core.arguments import starting_state
from gamelib.core.game import Game, State
from gamelib.view.drawing.words import counted, format_seconds
from gamelib.view.reports.charts import Chart, Undrawn, can_draw, draw_bars, new_axes
from gamelib.view.reports.tables import table

_ROWS = 5


def profile(
    search: Player, game: Game, state: State | None = None, *args: Any, **options: Any
) -> Chart | Undrawn:
    """Run `search(game, state, *args, **options)` under cProfile, and chart the slowest parts."""
    check_player(search, *args, **options)
    found = costs(partial(search, game, starting_state(game, state), *args, **options))
    total = sum(cost.seconds for cost in found.values()) or 1e-9
    slowest = sorted(found, key=lambda name: -found[name].seconds)[:_ROWS]
    shares = [100 * found[name].seconds / total for name in slowest]
    if not can_draw():
        bars = [
            [name, found[name].calls, f"{share:.0f}% {'█' * round(share / 4)}"]
            for name, share in zip(slowest, shares, strict=True)
        ]
        headings = ["function", "calls", "share of the time spent in the function itself"]
        return Undrawn("the slowest functions", table(headings, bars))
    texts = [
        f"{share:.0f}%, in {counted(found[name].calls, 'call')}"
        for name, share in zip(slowest, shares, strict=True)
    ]
    [axes] = new_axes(2.2)
    draw_bars(axes, slowest, shares, texts, "share of the time spent in the function itself (%)")
    axes.set(xlim=(0, 115), xticks=range(0, 101, 20))
    # The order of the times changes from run to run, so the text goes by the number of calls.
    busiest = sorted(found, key=lambda name: (-found[name].calls, name))[: _ROWS + 3]
    rows = [
        f"{name}: {counted(found[name].calls, 'call')}, {format_seconds(found[name].seconds)}."
        for name in busiest
        if found[name].calls * 1000 > found[busiest[0]].calls
    ]
    return Chart(axes.figure, "\n".join(["A profile. The functions most often called:", *rows]))
