"""The games, searches and pictures of the course on game-tree search.

A line `from ... import name as name` below is all that it takes to make a name public.
"""

import sys as _sys
from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from gamelib.analysis.odds import Odds as Odds
from gamelib.analysis.odds import exact_odds as exact_odds
from gamelib.analysis.paired import PairedTest as PairedTest
from gamelib.analysis.paired import paired_test as paired_test
from gamelib.arena.games import GameRecord as GameRecord
from gamelib.arena.games import play_game as play_game
from gamelib.arena.matches import MatchResult as MatchResult
from gamelib.arena.matches import match as match
from gamelib.arena.opinions import move_values as move_values
from gamelib.arena.players import random_player as random_player
from gamelib.arena.progress import progress_bar as progress_bar
from gamelib.arena.ratings import Rating as Rating
from gamelib.arena.records import read_record as read_record
from gamelib.arena.round_robin import RoundRobinResult as RoundRobinResult
from gamelib.arena.round_robin import round_robin as round_robin
from gamelib.core.errors import CompileError as CompileError
from gamelib.core.errors import GameError as GameError
from gamelib.core.game import CHANCE as CHANCE
from gamelib.core.game import Game as Game
from gamelib.core.result import SearchResult as SearchResult
from gamelib.core.scores import WIN as WIN
from gamelib.core.threats import Threat as Threat
from gamelib.core.threats import ThreatOrder as ThreatOrder
from gamelib.core.threats import Threats as Threats
from gamelib.games.connect_four.features import middle_stones as middle_stones
from gamelib.games.connect_four.features import open_threes as open_threes
from gamelib.games.connect_four.features import open_twos as open_twos
from gamelib.games.connect_four.features import parity_threats as parity_threats
from gamelib.games.connect_four.rules import ConnectFour as ConnectFour
from gamelib.games.kalah import Kalah as Kalah
from gamelib.games.lines_of_action.rules import LinesOfAction as LinesOfAction
from gamelib.games.pentago.rules import Pentago as Pentago
from gamelib.games.pig import Pig as Pig
from gamelib.games.reordered import Reordered as Reordered
from gamelib.games.shogi.rules import Shogi as Shogi
from gamelib.games.shogi.rules import Tsume as Tsume
from gamelib.games.tictactoe import TicTacToe as TicTacToe
from gamelib.games.tree import TreeGame as TreeGame
from gamelib.games.tree import random_tree as random_tree
from gamelib.games.turn_tree import TurnTree as TurnTree
from gamelib.search.classic.alphabeta import alphabeta as alphabeta
from gamelib.search.classic.alphabeta import alphabeta_line as alphabeta_line
from gamelib.search.classic.alphabeta import alphabeta_value as alphabeta_value
from gamelib.search.classic.expectimax import expectimax as expectimax
from gamelib.search.classic.expectimax import expectimax_value as expectimax_value
from gamelib.search.classic.expectiminimax import expectiminimax as expectiminimax
from gamelib.search.classic.maximax import maximax as maximax
from gamelib.search.classic.maximax import maximax_value as maximax_value
from gamelib.search.classic.maxn import MaxnResult as MaxnResult
from gamelib.search.classic.maxn import maxn as maxn
from gamelib.search.classic.minimax import minimax as minimax
from gamelib.search.classic.minimax import minimax_line as minimax_line
from gamelib.search.classic.minimax import minimax_value as minimax_value
from gamelib.search.classic.penalised import penalised_minimax as penalised_minimax
from gamelib.search.classic.penalised import penalised_value as penalised_value
from gamelib.search.classic.perft import perft as perft
from gamelib.search.classic.policies import uniform_policy as uniform_policy
from gamelib.search.engine import iterative_deepening as iterative_deepening
from gamelib.search.evaluation import WeightedFeatures as WeightedFeatures
from gamelib.search.monte_carlo import uct as uct
from gamelib.search.monte_carlo.flat import flat_monte_carlo as flat_monte_carlo
from gamelib.search.monte_carlo.flat import flat_totals as flat_totals
from gamelib.search.monte_carlo.mcts import mcts as mcts
from gamelib.search.monte_carlo.playouts import informed_move as informed_move
from gamelib.search.monte_carlo.playouts import play_out as play_out
from gamelib.search.monte_carlo.playouts import random_move as random_move
from gamelib.search.monte_carlo.sampling import MonteCarloResult as MonteCarloResult
from gamelib.search.proof import pn as pn
from gamelib.search.proof import pn2 as pn2
from gamelib.search.proof.checker import StrategyReport as StrategyReport
from gamelib.search.proof.checker import check_strategy as check_strategy
from gamelib.search.proof.dfpn import dfpn as dfpn
from gamelib.search.proof.dfpn import dfpn_numbers as dfpn_numbers
from gamelib.search.proof.hybrid import HybridPlayer as HybridPlayer
from gamelib.search.proof.pn import pn_search as pn_search
from gamelib.search.proof.pn2 import pn2_search as pn2_search
from gamelib.search.proof.pn_star import pn_star as pn_star
from gamelib.search.proof.pn_star import pn_star_numbers as pn_star_numbers
from gamelib.search.proof.proofs import Outcome as Outcome
from gamelib.search.proof.proofs import Proof as Proof
from gamelib.search.proof.proofs import ProofResult as ProofResult
from gamelib.search.proof.proofs import ProofTable as ProofTable
from gamelib.search.selective.focus import focused_value as focused_value
from gamelib.search.selective.quiescence import horizon_value as horizon_value
from gamelib.search.selective.quiescence import quiescence_value as quiescence_value
from gamelib.search.selective.static import static_value as static_value
from gamelib.search.selective.threat import threat_search as threat_search
from gamelib.search.selective.threat import threat_value as threat_value
from gamelib.search.selective.threat_rules import ThreatGuide as ThreatGuide
from gamelib.search.solving.null_window import null_window_value as null_window_value
from gamelib.search.solving.solve import solve as solve
from gamelib.studies import endgames as endgames
from gamelib.studies import ladder as ladder
from gamelib.studies import project as project
from gamelib.studies import tactics as tactics
from gamelib.studies.learning.evaluation import learned_evaluation as learned_evaluation
from gamelib.studies.learning.recorded import recorded_learning as recorded_learning
from gamelib.studies.solved import solved_openings as solved_openings
from gamelib.studies.solved import solved_positions as solved_positions
from gamelib.view.drawing.svg import side_by_side as side_by_side
from gamelib.view.drawing.words import format_seconds as format_seconds
from gamelib.view.drawing.words import format_speedup as format_speedup
from gamelib.view.pictures.listing import show_source as show_source
from gamelib.view.pictures.monte_carlo import visit_map as visit_map
from gamelib.view.pictures.orders import show_order as show_order
from gamelib.view.pictures.shogi_pieces import shogi_pieces as shogi_pieces
from gamelib.view.pictures.show import show as show
from gamelib.view.pictures.show import show_tree as show_tree
from gamelib.view.pictures.sieges import show_sieges as show_sieges
from gamelib.view.pictures.threats import show_threats as show_threats
from gamelib.view.recorders import trace as trace
from gamelib.view.reports.charts import line_chart as line_chart
from gamelib.view.reports.histories import proof_history as proof_history
from gamelib.view.reports.profiles import profile as profile
from gamelib.view.reports.standings import cross_table as cross_table
from gamelib.view.reports.tables import table as table
from gamelib.view.reports.timings import timing as timing

# These need large libraries, so each is imported when it is first asked for.
_ON_DEMAND = {
    "Sheet": "gamelib.checking.sheet",
    "backup_drill": "gamelib.view.widgets.drills",
    "chance_drill": "gamelib.view.widgets.chance_drill",
    "defend": "gamelib.view.widgets.defence",
    "exploration_slider": "gamelib.view.widgets.exploring",
    "game_graph": "gamelib.analysis.graph",
    "play": "gamelib.view.widgets.play",
    "proving_drill": "gamelib.view.widgets.proof_drill",
    "pruning_drill": "gamelib.view.widgets.drills",
    "replay_game": "gamelib.view.widgets.replays",
    "selection_drill": "gamelib.view.widgets.exploring",
    "show_graph": "gamelib.view.pictures.graphs",
    "step_through": "gamelib.view.widgets.stepper",
    "weight_sliders": "gamelib.view.widgets.sliders",
}

# So that `from gamelib.ladder import RUNGS` works, wherever the module itself is kept.
for _name in "endgames", "ladder", "pn", "pn2", "project", "tactics", "uct":
    _sys.modules[f"{__name__}.{_name}"] = globals()[_name]

if _TYPE_CHECKING:
    from gamelib.analysis.graph import game_graph as game_graph
    from gamelib.checking.sheet import Sheet as Sheet
    from gamelib.view.pictures.graphs import show_graph as show_graph
    from gamelib.view.widgets.chance_drill import chance_drill as chance_drill
    from gamelib.view.widgets.defence import defend as defend
    from gamelib.view.widgets.drills import backup_drill as backup_drill
    from gamelib.view.widgets.drills import pruning_drill as pruning_drill
    from gamelib.view.widgets.exploring import exploration_slider as exploration_slider
    from gamelib.view.widgets.exploring import selection_drill as selection_drill
    from gamelib.view.widgets.play import play as play
    from gamelib.view.widgets.proof_drill import proving_drill as proving_drill
    from gamelib.view.widgets.replays import replay_game as replay_game
    from gamelib.view.widgets.sliders import weight_sliders as weight_sliders
    from gamelib.view.widgets.stepper import step_through as step_through
else:
    # Importing from a folder also leaves that folder's name here, and those are not public.
    __all__ = sorted(
        {*_ON_DEMAND}
        | {
            name
            for name, thing in globals().items()
            if not name.startswith("_") and getattr(thing, "__name__", "") != f"{__name__}.{name}"
        }
    )

    def __getattr__(name: str) -> _Any:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'gamelib' has no attribute {name!r}")
        return getattr(_import_module(_ON_DEMAND[name]), name)

    def __dir__() -> list[str]:
        return __all__
