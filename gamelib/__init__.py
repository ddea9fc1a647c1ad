"""The games, searches and pictures of the course on game-tree search."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from gamelib import endgames, ladder, project, tactics
from gamelib.arena.games import GameRecord, play_game
from gamelib.arena.matches import MatchResult, match
from gamelib.arena.odds import Odds, exact_odds
from gamelib.arena.opinions import move_values
from gamelib.arena.paired import PairedTest, paired_test
from gamelib.arena.players import random_player
from gamelib.arena.ratings import Rating
from gamelib.arena.round_robin import RoundRobinResult, round_robin
from gamelib.games.connect_four import ConnectFour
from gamelib.games.connect_four_features import (
    middle_stones,
    open_threes,
    open_twos,
    parity_threats,
)
from gamelib.games.connect_four_solved import solved_positions
from gamelib.games.game import CompileError, Game, GameError
from gamelib.games.loa import LinesOfAction
from gamelib.games.pentago import Pentago
from gamelib.games.reordered import Reordered
from gamelib.games.shogi import Shogi, Tsume
from gamelib.games.threats import Threat, ThreatOrder, Threats
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame, random_tree
from gamelib.search import pn, pn2, uct
from gamelib.search.alphabeta import alphabeta, alphabeta_line, alphabeta_value
from gamelib.search.checker import StrategyReport, check_strategy
from gamelib.search.deepening import iterative_deepening
from gamelib.search.dfpn import dfpn, dfpn_numbers
from gamelib.search.evaluation import WeightedFeatures
from gamelib.search.expectimax import expectimax, expectimax_value
from gamelib.search.flat import flat_monte_carlo, flat_totals
from gamelib.search.hybrid import HybridPlayer
from gamelib.search.maximax import maximax, maximax_value
from gamelib.search.mcts import mcts
from gamelib.search.minimax import minimax, minimax_line, minimax_value
from gamelib.search.penalised import penalised_minimax, penalised_value
from gamelib.search.perft import perft
from gamelib.search.playouts import informed_move, play_out, random_move
from gamelib.search.pn import pn_search
from gamelib.search.pn2 import pn2_search
from gamelib.search.pn_star import pn_star, pn_star_numbers
from gamelib.search.policies import uniform_policy
from gamelib.search.proofs import Outcome, Proof, ProofResult, ProofTable
from gamelib.search.quiescence import horizon_value, quiescence_value
from gamelib.search.result import SearchResult
from gamelib.search.sampling import MonteCarloResult
from gamelib.search.scores import WIN
from gamelib.search.threat import static_value, threat_search, threat_value
from gamelib.search.threat_rules import ThreatGuide
from gamelib.view.charts import line_chart
from gamelib.view.histories import proof_history
from gamelib.view.monte_carlo import visit_map
from gamelib.view.orders import show_order
from gamelib.view.profiles import profile
from gamelib.view.shogi_pieces import shogi_pieces
from gamelib.view.show import show, show_tree
from gamelib.view.standings import cross_table
from gamelib.view.svg import side_by_side
from gamelib.view.tables import table
from gamelib.view.threats import show_sieges, show_threats
from gamelib.view.timings import timing
from gamelib.view.traces import trace
from gamelib.view.words import format_seconds, format_speedup

if _TYPE_CHECKING:
    from gamelib.arena.graph import game_graph
    from gamelib.course.sheet import Sheet
    from gamelib.view.code import show_source
    from gamelib.view.defence import defend
    from gamelib.view.drills import backup_drill, pruning_drill
    from gamelib.view.exploring import exploration_slider, selection_drill
    from gamelib.view.graphs import show_graph
    from gamelib.view.play import play
    from gamelib.view.proof_drill import proving_drill
    from gamelib.view.replays import replay_game
    from gamelib.view.sliders import weight_sliders
    from gamelib.view.stepper import step_through

# These need large libraries, so each is imported when it is first asked for.
_ON_DEMAND = {
    "Sheet": "course.sheet",
    "backup_drill": "view.drills",
    "defend": "view.defence",
    "exploration_slider": "view.exploring",
    "game_graph": "arena.graph",
    "play": "view.play",
    "proving_drill": "view.proof_drill",
    "pruning_drill": "view.drills",
    "replay_game": "view.replays",
    "selection_drill": "view.exploring",
    "show_graph": "view.graphs",
    "show_source": "view.code",
    "step_through": "view.stepper",
    "weight_sliders": "view.sliders",
}

__all__ = [
    "CompileError",
    "ConnectFour",
    "Game",
    "GameError",
    "GameRecord",
    "HybridPlayer",
    "LinesOfAction",
    "MatchResult",
    "MonteCarloResult",
    "Odds",
    "Outcome",
    "PairedTest",
    "Pentago",
    "Proof",
    "ProofResult",
    "ProofTable",
    "Rating",
    "Reordered",
    "RoundRobinResult",
    "SearchResult",
    "Sheet",
    "Shogi",
    "StrategyReport",
    "Threat",
    "ThreatGuide",
    "ThreatOrder",
    "Threats",
    "TicTacToe",
    "TreeGame",
    "Tsume",
    "WIN",
    "WeightedFeatures",
    "alphabeta",
    "alphabeta_line",
    "alphabeta_value",
    "backup_drill",
    "check_strategy",
    "cross_table",
    "defend",
    "dfpn",
    "dfpn_numbers",
    "endgames",
    "exact_odds",
    "expectimax",
    "expectimax_value",
    "exploration_slider",
    "flat_monte_carlo",
    "flat_totals",
    "format_seconds",
    "format_speedup",
    "game_graph",
    "horizon_value",
    "informed_move",
    "iterative_deepening",
    "ladder",
    "line_chart",
    "match",
    "maximax",
    "maximax_value",
    "mcts",
    "middle_stones",
    "minimax",
    "minimax_line",
    "minimax_value",
    "move_values",
    "open_threes",
    "open_twos",
    "paired_test",
    "parity_threats",
    "penalised_minimax",
    "penalised_value",
    "perft",
    "play",
    "play_game",
    "play_out",
    "pn",
    "pn2",
    "pn2_search",
    "pn_search",
    "pn_star",
    "pn_star_numbers",
    "profile",
    "project",
    "proof_history",
    "proving_drill",
    "pruning_drill",
    "quiescence_value",
    "random_move",
    "random_player",
    "random_tree",
    "replay_game",
    "round_robin",
    "selection_drill",
    "shogi_pieces",
    "show",
    "show_graph",
    "show_order",
    "show_sieges",
    "show_source",
    "show_threats",
    "show_tree",
    "side_by_side",
    "solved_positions",
    "static_value",
    "step_through",
    "table",
    "tactics",
    "threat_search",
    "threat_value",
    "timing",
    "trace",
    "uct",
    "uniform_policy",
    "visit_map",
    "weight_sliders",
]


def __getattr__(name: str) -> _Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'gamelib' has no attribute {name!r}")
    return getattr(_import_module(f"gamelib.{_ON_DEMAND[name]}"), name)


def __dir__() -> list[str]:
    return __all__
