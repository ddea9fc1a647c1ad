"""Which recorder watches which search, and how its recording is shown. Register a new one here."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from gamelib.core.arguments import starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.recording.monte_carlo import record_growth
from gamelib.recording.proof_tree import record_proving
from gamelib.recording.prover_calls import record_calls
from gamelib.recording.search_call import SearchCall
from gamelib.recording.selecting import has_select, record_selecting
from gamelib.recording.selective import is_selective, record_selection
from gamelib.recording.tracer import record
from gamelib.recording.watchdog import time_limit
from gamelib.search.monte_carlo.flat import flat_monte_carlo
from gamelib.search.monte_carlo.mcts import mcts
from gamelib.search.proof.dfpn import dfpn
from gamelib.search.proof.pn import pn_search
from gamelib.search.proof.pn2 import pn2_search
from gamelib.search.proof.pn_star import pn_star
from gamelib.view.pictures.monte_carlo import GrowthPictures
from gamelib.view.pictures.proof_trees import ProofPictures
from gamelib.view.pictures.rule_trees import RuleTree
from gamelib.view.pictures.traces import Trace
from gamelib.view.reports.proof_calls import CallTable
from gamelib.view.slides.lines import LineSlides
from gamelib.view.slides.phases import PhaseSlides
from gamelib.view.slides.proof_calls import CallSlides
from gamelib.view.slides.proof_steps import ProofSlides
from gamelib.view.slides.slides import Slides

_LONGEST = 60  # seconds for any recording, in a browser


class Recorder(NamedTuple):
    accepts: Callable[[SearchCall], bool]
    record: Callable[[SearchCall], Any]  # runs the search, and returns a plain value
    picture: Callable[[Any], Any]  # turns that value into what `trace` returns
    # Turns it into what `step_through` shows. With None, the search is stepped a line at a time.
    slides: Callable[[Any], Slides] | None = None


def calls_of(*searches: Callable[..., Any]) -> Callable[[SearchCall], bool]:
    return lambda call: any(call.function is search for search in searches)


def _refusing(reason: str) -> Callable[[Any], NoReturn]:
    def refuse(_: Any) -> NoReturn:
        raise ValueError(reason)

    return refuse


_NO_FLAT_TREE = _refusing("Flat Monte Carlo has no tree to show. Draw its result with visit_map.")
_NO_PN2_TREE = _refusing(
    "pn2_search forgets most of its tree, so there is none to show. "
    "Chart it with proof_history, or draw the tree of pn_search."
)

# The first that accepts a call is used.
RECORDERS = [
    Recorder(calls_of(mcts), record_growth, GrowthPictures, PhaseSlides),
    Recorder(calls_of(pn_search), record_proving, ProofPictures, ProofSlides),
    Recorder(calls_of(pn_star, dfpn), record_calls, CallTable, CallSlides),
    Recorder(is_selective, record_selection, RuleTree),
    Recorder(has_select, record_selecting, RuleTree),
    Recorder(calls_of(flat_monte_carlo), _NO_FLAT_TREE, _NO_FLAT_TREE, _NO_FLAT_TREE),
    Recorder(calls_of(pn2_search), _NO_PN2_TREE, _NO_PN2_TREE, _NO_PN2_TREE),
    Recorder(lambda call: True, record, Trace, LineSlides),  # any recursive search
]


def search_call(
    search: Any, game: Game, state: State | None, args: tuple[Any, ...], options: dict[str, Any]
) -> SearchCall:
    """The arguments of `trace` or `step_through`, checked."""
    if not callable(search):
        raise ValueError(
            f"The first argument must be the search function itself, not {quote(search)}. "
            "For example: trace(alphabeta, game, state)."
        )
    return SearchCall(search, game, starting_state(game, state), args, options)


def _recorded(recorder: Recorder, call: SearchCall) -> Any:
    with time_limit(_LONGEST):
        return recorder.record(call)


def trace(
    search: Callable[..., Any], game: Game, state: State | None = None, *args: Any, **options: Any
) -> Any:
    """Run `search(game, state, *args, **options)`, and draw the tree that it searched."""
    call = search_call(search, game, state, args, options)
    recorder = next(each for each in RECORDERS if each.accepts(call))
    return recorder.picture(_recorded(recorder, call))


def slides_of(call: SearchCall) -> Slides:
    recorder = next(each for each in RECORDERS if each.slides and each.accepts(call))
    assert recorder.slides is not None
    return recorder.slides(_recorded(recorder, call))
