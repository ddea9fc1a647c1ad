"""The checks pass what is right, and explain what is wrong."""

import pytest
from helpers import ROOT
from sheets import PROJECT, SHEETS, cell, judge, sheet_of, source

from gamelib import Sheet, minimax, random_player
from gamelib.checking.borrowing import ready_made_search
from gamelib.checking.by_hand import ByHand
from gamelib.checking.cases import BARE
from gamelib.checking.sheet import CHECKS, exercises_of

SETS = [sheet for sheet in CHECKS if sheet != PROJECT]  # test_project.py has that one
EXERCISES = {name: each for sheet in SETS for name, each in exercises_of(sheet).items()}
BY_HAND = [name for name in EXERCISES if isinstance(EXERCISES[name], ByHand)]
CODED = [name for name in EXERCISES if name not in BY_HAND]


def test_every_check_is_on_its_sheet():
    assert list(CHECKS) == list(SHEETS)
    for name, sheet in SHEETS.items():
        tests = [each.removesuffix("-check") for each in sheet.points if each.endswith("-check")]
        assert tests == list(exercises_of(name))


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_solution_passes_and_the_stub_is_not_attempted(exercise):
    for seed in 0, 2, 3_000_000_007:
        assert judge(exercise, source(exercise), seed).status == "Passed"
    stub = cell(sheet_of(exercise).blank, f"{exercise}-answer").source
    assert judge(exercise, stub).status == "Not attempted"


@pytest.mark.parametrize("exercise", CODED)
def test_a_different_right_answer_passes(exercise):
    verdict = judge(exercise, (ROOT / "tests" / "support" / "other_answers.py").read_text(), seed=5)
    assert verdict.status == "Passed", verdict


def changed(exercise, old, new):
    assert old in source(exercise)
    return exercise, source(exercise).replace(old, new)


def unmended(exercise):
    return exercise, f"{exercise} = buggy_{exercise}"


MOVER, BEST = "game.utility(state, game.to_move(state))", "worth[move] == max(worth.values())"
WRONG = [
    # The mistakes that public bug reports show.
    (*unmended("uct_move"), "counts only wins"),
    (*changed("uct_move", "(state, mover)", "(state, game.to_move(root))"), "opponent to help"),
    (*changed("uct_move", "(state, mover)", "(state, mover) > 0"), "counts only wins"),
    (
        *changed(
            "fastest",
            "move = max(worth, key=worth.get)",
            "move = max(worth, key=lambda m: min(worth[m], 1))",
        ),
        "all wins are equal",
    ),
    (
        *changed(
            "fastest",
            "move = max(worth, key=worth.get)",
            "move = max(worth, key=lambda m: max(worth[m], -1))",
        ),
        "all losses are equal",
    ),
    (*unmended("value_for"), "expects the opponent to help"),
    (*changed("all_best", "alpha = best - 1", "alpha = best"), "only a bound"),
    (*unmended("table_value"), "stored as if it were exact"),
    (*unmended("remembered_score"), "counted from the root"),
    (
        *changed(
            "ending",
            "    for a, b",
            '    if "." not in board:\n        return "draw"\n    for a, b',
        ),
        "fill the board and win",
    ),
    (*changed("look_ahead", "depth - 1))", "depth))"), "one ply too deep"),
    (*changed("look_ahead", "WIN *", "100 *"), "outranks a win"),
    (*unmended("can_win"), "stored as lost"),
    (
        *changed("proof_size", "min(sizes)", "next((n for n in sizes if n < inf), inf)"),
        "first move",
    ),
    # Others.
    *(
        (*changed(name, "attacker = game.to_move(state)", "attacker = 0"), "player 0")
        for name in ("proof_size", "is_won")
    ),
    (
        *changed("is_won", "key=lambda child: child[least]", "key=lambda c: c['proof'] or inf"),
        "wanders",
    ),
    (*changed("convert", "> 0:", "> 5:"), "Not every child"),
    (*changed("can_win", "repeated or repeats", "repeats"), ""),
    (*changed("shortest_win", "children[each] and needed", "needed"), "all([])"),
    (*changed("root_numbers", "> 0", ">= 0"), "counted as a proof"),
    (*changed("root_numbers", "attacker = game.to_move(state)", "attacker = 0"), "player 0"),
    (*changed("root_numbers", "game.to_move(state) == attacker", "True"), "as an OR node"),
    (*changed("proof_size", "sum(sizes)", "max(sizes)"), "only the largest"),
    (*changed("proof_size", "1 + (", "("), "only the leaves"),
    (*unmended("always_wins"), "Both bugs"),
    (*changed("always_wins", "> 0", ">= 0"), "A draw is accepted"),
    (
        *changed(
            "always_wins", "path:\n            return False", "path:\n            return True"
        ),
        "for ever",
    ),
    (*changed("always_wins", "in path:", "in path or state in checked:"), "a transposition"),
    (*changed("is_won", "> 0", ">= 0"), "not a win"),
    (
        *changed(
            "is_won", "one_round(min(children,", "one_round(max((c for c in children if c[total]),"
        ),
        "wanders",
    ),
    (*changed("convert", "plies.get(child, inf)", "1 if child in plies else inf"), "in a circle"),
    (*changed("convert", "plies.get(child, inf)", "plies[child]"), "Not every child"),
    (*changed("hand_down", "runner_up + 1", "runner_up"), "draw level"),
    (*changed("hand_down", "min(proof_limit, runner_up + 1)", "runner_up + 1"), "its parent's"),
    (*changed("hand_down", " if others else inf", ""), "only child"),
    (*changed("hand_down", "if not is_or:", "if False:"), "swap roles"),
    (*changed("can_win", "won or not repeated", "won"), "Keep the table"),
    (*changed("can_win", "won or not repeated", "False"), "Keep the table"),
    (*changed("shortest_win", "else all", "else any"), "slowest of them"),
    (*unmended("ending"), "Both bugs"),
    (*unmended("look_ahead"), "Both bugs"),
    (
        *changed("tally", "utility(state, 0)", "utility(state, game.to_move(state))"),
        "utility of player 0",
    ),
    (*changed("kayles", "1 - player", "player"), "pass the turn on"),
    (*changed("kayles", "-1 if player ==", "-1 if player !="), "took the last pin"),
    (*changed("kayles", '("I" * pins, 0)', '["I" * pins, 0]'), "unhashable"),
    (*changed("kayles", "for count in (1, 2)", "for count in (1,)"), "side by side"),
    (*changed("count_quickly", "if state not in known:", "if True:"), "keep it in a dict"),
    (*changed("best_moves", "-value(", "value("), "minus sign"),
    (*changed("best_moves", MOVER, "game.utility(state, 0)"), "scored for player 0"),
    (*changed("best_moves", f"{BEST}]", f"{BEST}][:1]"), "every move that ties"),
    (*changed("best_line", "[move, *rest]", "[*rest, move]"), "backwards"),
    (*changed("no_recursion", '"best": -inf', '"best": 0'), "start at 0"),
    (*changed("can_reach", "1 - target", "-target"), "off by one"),
    (*changed("can_reach", "any(", "max("), "Stop at the first move"),
    (*changed("can_reach", ">= target", "> target"), "in place of a >="),
    (*changed("all_best", "alpha = best - 1", "alpha = -inf"), "profit from the ones before"),
    (*changed("table_value", "if alpha < best < beta:", "if False:"), "Keep the table"),
    (*changed("table_value", "if alpha < best < beta:", "if best < beta:"), "only a bound"),
    (*changed("table_value", "alpha < best < beta", "alpha <= best < beta"), "only a bound"),
    (*changed("table_value", "alpha < best < beta", "alpha < best <= beta"), "very edge"),
    (*changed("table_value", "alpha < best < beta", "-alpha == beta == inf"), "Keep the table"),
    (*changed("table_value", "-beta, -max(alpha, best)", "-inf, inf"), "and the cut-offs"),
    (*changed("all_best", "-inf, -alpha)", "-inf, -best - 1)"), "Mind the brackets"),
    (*changed("all_best", "-inf, -alpha)", "alpha, inf)"), "swap them"),
    (*changed("best_moves", "move: -value(", "move: value("), "root must negate"),
    (*changed("value_for", "== player", "== 0"), "need not be player 0"),
    (*changed("look_ahead", "WIN *", "inf *"), "not a number"),
    (*changed("open_lines", "0 <= column", "column"), "left edge"),
    (*changed("remembered_score", " if best > 0 else best + 1 if best < 0 else 0", ""), "1 off"),
    (*changed("fastest", "win = 1000", "win = 20"), "wins in 20"),
    (*changed("arrange", "True)[1]", "True)"), "no value beside"),
    (*changed("table_value", "known=None", "known={}"), "outlives the call"),
    (*changed("arrange", "reverse=is_max", "reverse=True"), "where MIN is to move"),
    (*changed("open_lines", "if game.to_move(state) == 0", "if True"), "side to move"),
    (*changed("open_lines", ", (1, -1):", ":"), "slant one way"),
    (*changed("ordered_value", "if depth > 1:", "if False:"), "best child has the lowest"),
    (*changed("fastest", "win = 1000", "win = 10"), "Ten is too small"),
    (*changed("has_five", "1, 6, 7, 8", "1, 5, 6, 7"), "rows of six bits"),
    (*changed("has_five", "1, 6, 7, 8", "1, 7, 8"), "down to the left"),
    (*changed("has_five", "fours & (stones >> 4 * step)", "fours"), "four in a row"),
    (*changed("has_five", "(stones >> 4 * step)", "(twos >> 4 * step)"), "six in a row"),
    (*changed("real_choices", "yield rows[::-1]", "pass"), "do not reflect"),
    (*changed("real_choices", "min(images(game.rows(child)))", "child"), "exact repeats"),
    (*unmended("deepen"), "needs the depth"),
    (*changed("deepen", "(state, depth)\n", "state\n"), "needs the depth"),
    (*changed("deepen", "= (state, depth)", "= (state.mine | state.yours, depth)"), "whose stones"),
    (*changed("deepen", "if key not in known:", "if True:"), "Keep the table"),
    (*changed("soonest", "return score + plies if", "return score if True else 0 if"), "the root"),
    (*changed("soonest", "score - plies if", "score if"), "not for losses"),
    (*changed("soonest", "score - plies if", "score + plies if"), "not for losses"),
    (*changed("soonest", "return score + plies", "plies *= -1; return score + plies"), "wrong way"),
    (*changed("soonest", "        known[state] =", "        _ ="), "both the cut-offs and"),
    (*changed("soonest", "-beta, -max(alpha, best)", "-inf, inf"), "both the cut-offs and"),
    (
        *changed("soonest", "shifted(lower, ply), shifted(upper, ply)", "[shifted(best, ply)] * 2"),
        "only a bound",
    ),
    (
        *changed(
            "win_chance", "1 if game.utility(state, me) > 0 else 0", "game.utility(state, me)"
        ),
        "expected utility",
    ),
    (*changed("win_chance", "sum(chances) / len(chances)", "min(chances)"), "plays perfectly"),
    (
        *changed(
            "safe_trap", "min(sure for sure, _ in pairs)", "sum(m for _, m in pairs) / len(pairs)"
        ),
        "plain expectimax",
    ),
    (
        "no_recursion",
        source("value_for") + "\ndeep_value = lambda g, s: value_for(g, s, g.to_move(s))",
        "own stack",
    ),
    (*changed("uct_move", "(state, mover)", "(state, 1 - mover)"), "best for the other"),
    (*changed("uct_move", "(state, mover)", "(state, mover != game.to_move(root))"), "player 0"),
    (*changed("choose_child", "log(above)", "log2(above)"), "not `log2`"),
    (*changed("choose_child", "log(above)", "2 * log(above)"), "a 2 under"),
    (*changed("choose_child", "log(above) / visits", "log(above / visits)"), "Work this case"),
    (*changed("choose_child", "+ c *", "+ 0 *"), "mean alone"),
    (*changed("choose_child", "+ c *", "+ 1.4 *"), "the argument c"),
    (*changed("choose_child", "total / visits", "total"), "divide the total"),
    (*changed("choose_child", "log(above)", "above"), "logarithm"),
    (*changed("choose_child", "return inf", "return -inf"), "must come first"),
    (*changed("choose_child", "return inf", "pass"), "has no mean"),
    (*changed("playout_mean", "[-playout_mean", "[playout_mean"), "minus sign"),
    (*changed("playout_mean", "sum(means) / len(means)", "max(means)"), "minimax value"),
    (*changed("halving", "(len(machines) + 1)", "len(machines)"), "larger half"),
    (*changed("halving", "totals[machine] +=", "totals[machine] ="), "afresh"),
    (*changed("halving", ", reverse=True", ""), "worse half"),
    (*changed("exchange", "sorted(mine)", "mine"), "not sorted"),
    (*changed("exchange", "max(0, victim", "max(-99, victim"), "Nobody has to capture"),
    (*changed("exchange", "if not mine:", "if False:"), "no piece left"),
    (*changed("quiesce", "game.noisy_actions", "game.actions"), "only the noisy"),
    (
        *changed(
            "quiesce", "best = game.ev", "best = -inf if game.noisy_actions(state) else game.ev"
        ),
        "Nobody has to capture",
    ),
    (*changed("quiesce", "best >= beta", "False"), "Keep the cut-offs"),
    (*unmended("last_ply"), "Both bugs"),
    (*changed("last_ply", " and not game.in_check(state)", ""), "Skip nothing there"),
    (*changed("last_ply", "= hope, game", "= -inf, game"), "still there"),
    (*changed("last_ply", "game.noisy_actions(state)", "[]"), "must still be tried"),
    (*changed("last_ply", "hope <= alpha", "False"), "Keep the pruning"),
    (*changed("extended", "spare > 0 and ", ""), "no limit"),
    (*changed("extended", "in_check(child)", "in_check(state)"), "not the reply"),
    (
        *changed("extended", "if best >= beta:", "spare = left[1]\n            if best >= beta:"),
        "sib",
    ),
    (*changed("extended", "spare > 0", "False"), "Nothing is extended"),
    (*changed("extended", "best >= beta", "False"), "Add alpha and beta"),
    (*changed("top_ranks", "below(rank, other)", "below(other, rank)"), "the weakest"),
    (*changed("top_ranks", "in ranks)]", "in ranks)][:1]"), "several top ranks"),
    (
        *changed("top_ranks", "below(rank, other)", "other != rank and not below(other, rank)"),
        "none is above it",
    ),
    (*changed("has_control", "{lower} | under(lower)", "{lower}"), "any path"),
    (*changed("has_control", "<= under(rank)", "<= under(rank) | {rank}"), "above itself"),
    (*changed("has_control", "return any(", "return bool(mine) and all("), "is enough"),
    (
        *changed("has_control", "<= under(rank)", "<= set().union(*map(under, mine))"),
        "share the work",
    ),
    (*unmended("too_slow"), "no move is too slow"),
    (*changed("too_slow", " or resolved", ""), "A defence need make no threat"),
    (*changed("too_slow", "not top or ", ""), "no move is too slow"),
    (*changed("too_slow", "any(below(rank, threat)", "all(not below(threat, rank)"), "Not above"),
    (*changed("too_slow", "all(any(", "all(all("), "any one top threat"),
    (*changed("four_threats", "game.to_move(state)", "0"), "may be O"),
    (*changed("four_threats", "inf if now else 0", "1"), "For that cell, it has"),
    (
        *changed(
            "value_for",
            "max(values) if game.to_move(state) == player else min(values)",
            "-min(values)",
        ),
        "for `player` already",
    ),
    (*changed("best_moves", BEST, "worth[move] > 0"), "only the moves that win"),
    (
        "value_for",
        "def value_for(g, s, p, pick=(max, min)): return g.utility(s, p) if g.is_terminal(s) else "
        "pick[0](value_for(g, g.result(s, m), p, pick[::-1]) for m in g.actions(s))",
        "Ask game.to_move",
    ),
    (
        "win_chance",
        "def win_chance(g, s): return g.utility(s, g.to_move(s)) > 0 if g.is_terminal(s) else "
        "max(1 - win_chance(g, g.result(s, m)) for m in g.actions(s))",
        "not 1 minus",
    ),
    (
        "root_numbers",
        """
def root_numbers(g, s, depth):
    if g.is_terminal(s):
        return (0, inf) if g.utility(s, g.to_move(s)) > 0 else (inf, 0)
    below = [root_numbers(g, g.result(s, m), depth - 1) for m in g.actions(s) if depth]
    return (min(p for p, _ in below), sum(d for _, d in below)) if depth else (1, 1)
""",
        "Find the attacker once",
    ),
    (*changed("ordered_value", "WIN * ", ""), "scored too low"),
    (*changed("remembered_score", " if best < 0 else 0", ""), "A draw is moved"),
    (
        *changed(
            "soonest", "= shifted(lower, ply), shifted(upper, ply)", "= (shifted(best, ply),) * 2"
        ),
        "exact",
    ),
    (*changed("last_ply", "= hope, game", "= hope - margin, game"), "on top of it"),
    (
        *changed(
            "has_control",
            "any(set(yours) <= under(rank) for rank in mine)",
            "set(yours) <= set().union(*map(under, mine))",
        ),
        "one single threat",
    ),
    (*unmended("again"), "even when the same player moves again"),
    (*changed("again", "child, -beta, -alpha", "child, alpha, beta"), "turn it round"),
    (*changed("again", "best >= beta", "False"), "Keep the pruning"),
    (*changed("again", "best >= beta", "best > beta"), "on equality"),
    (*changed("again", MOVER, "game.utility(state, 0)"), "scored for player 0"),
    (*changed("risk", "utility < 0", "utility <= 0"), "0 is no loss"),
    (*changed("risk", "utility < 0", "utility >= 0"), "chance of not losing"),
    (*changed("risk", "1 if utility < 0", "100 if utility < 0"), "not a percentage"),
    (*changed("spiteful", "max(below,", "max(below[::-1],"), "you keep the last"),
    (*changed("paranoid", "game.utility(state, me)", MOVER), "whoever would move there"),
    (*changed("risk", "me else min", "me else max"), "plays to help you"),
    (*changed("risk", "me = game.to_move(state)", "me = 0"), "for player 0"),
    (*changed("spiteful", "(each[mover], -each[me])", "each[mover]"), "plain max^n"),
    (*changed("spiteful", "(each[mover], -each[me])", "each"), "Whole vectors"),
    (*changed("spiteful", "-each[me]", "each[me]"), "in my favour"),
    (*changed("paranoid", "me = game.to_move(state)", "me = 0"), "for player 0"),
    (*changed("paranoid", "alpha >= beta", "alpha > beta"), "as soon as they meet"),
    (*changed("paranoid", "-inf if mine", "0 if mine"), "-inf"),
    (*unmended("reaches"), "one too low"),
    (*changed("reaches", "best >= target", "best > target"), "Equal to it is enough"),
    (*changed("mtd", "bound, bound + 1", "bound, bound"), "same question for ever"),
    (
        *changed("not_losing", "(forced or cells) & ~(threats >> 1)", "forced or cells"),
        "just below",
    ),
    (*changed("not_losing", "> 1:", "> 9:"), "two threats"),
    (*changed("not_losing", "& game.cells & ~stones", "& ~stones"), "above the top row"),
    (*changed("not_losing", "stones = ", "return game.safe_actions(state); x = "), "yourself"),
    (*changed("not_losing", "[column for", "[column + 1 for"), "columns from 0"),
    (*changed("mtd", "= bound, bound\n", "= bound, bound - 1\n"), "the bound itself"),
    (*changed("recall", "entry >> 9 != key", "not entry"), "compare the keys"),
    (*changed("following_up", "state.mine | ", ""), "mover's four may use stones"),
    (*changed("following_up", "state.yours | ", ""), "opponent's four may use stones"),
    (*changed("recall", ") - 64", ")"), "Take it off again"),
    (*changed("following_up", "game.cells ^ state.mine ^ state.yours", "game.cells"), "taken"),
    (*unmended("one_ply"), "two things to mend"),
    (*changed("one_ply", "-guess(child)", "guess(child)"), "for the opponent"),
    (*changed("one_ply", "game.is_terminal(child)", "False"), "about a finished game"),
    (*changed("n_step", "(-1) ** n * ", ""), "for the other player"),
    (*changed("n_step", "(-1) ** (last - ply) * result", "(-1) ** n * values[-1]"), "past the end"),
    (*changed("legal_policy", " if move in legal else 0", ""), "still in the policy"),
    *[
        (
            *changed("not_losing", "stones = ", f"{player}.result(game.initial, 0); stones = "),
            "Do not play",
        )
        for player in ("game", "ConnectFour()")
    ],
    (
        "following_up",
        "def following_up(game, state): return ConnectFour().result(game.initial, 0)",
        "allows no nodes",
    ),
    ("n_step", "def n_step(v, r, n): return (v[n:] + [r] * n)[: len(v)]", "No sign ever"),
    (
        "legal_policy",
        "import numpy as np\ndef legal_policy(outputs, legal):\n"
        "    powers = np.exp(np.where(legal, outputs, -np.inf) - max(outputs))\n"
        "    return list(powers / powers.sum())",
        "row of 0s and 1s",
    ),
    (
        "not_losing",
        changed("not_losing", "> 1:", "> 9:")[1].replace(
            "game.columns[column]]", "game.columns[column]] or game.ordered_actions(state)[:1]"
        ),
        "always returns a move",
    ),
    (*changed("legal_policy", "each - largest", "each"), "before exp"),
    (*changed("legal_policy", "outputs[move] for move in legal", "outputs"), "largest legal"),
    (*changed("slopes", " * (1 - value**2)", ""), "slope of tanh is missing"),
    (*changed("slopes", "value - target", "target - value"), "minus the gradient"),
    (*changed("puct_visits", "-values[move]", "values[move]"), "Q is minus it"),
    (*changed("four_threats", ">= 3", "== 3"), "five or more"),
    (*changed("four_threats", "break", "pass"), "still one threat"),
    (*changed("four_threats", "one + other", "max(one, other)"), "in the middle"),
    (*changed("four_threats", ", (1, -1):", ":"), "both ways"),
    (*changed("four_threats", 'column)) != "."', 'column)) != "?"'), "only"),
]


@pytest.mark.parametrize(
    ("exercise", "code", "words"), WRONG, ids=[f"{e}: {w}" for e, _, w in WRONG]
)
def test_a_mistake_gets_its_diagnosis(exercise, code, words):
    for seed in 0, 1:
        verdict = judge(exercise, code, seed)
        assert verdict.status == "Not yet" and words in repr(verdict), verdict
        assert verdict.picture.svg if verdict.picture else EXERCISES[exercise].draw is BARE["draw"]
    if verdict.stepper:
        assert 'class="sentence"' in verdict.stepper()._canvas.html


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("pass", "returned None"),
        ("return 1 / 0", "raised ZeroDivisionError"),
        ("raise SystemExit", "raised SystemExit"),
        ("raise KeyboardInterrupt", "you interrupted"),
        ("return best_moves(game, state)", "kept calling itself"),
        ("while True: game.result(state, game.actions(state)[0])", "budget of 20,000 nodes"),
        ("while not game.is_terminal(state): print(state)", "budget"),
        ("state[0] = 1", "cannot be changed in place"),
        ("state.player = 1", "cannot be changed in place"),
        ("for move in game.actions(state) * 2: state = game.result(state, move)", "overwrite"),
        ("moves = []; moves.append(moves); return moves", "holds itself"),
        ("return 'b1'", "not a list of moves"),
        ("return [[], None, 99]", "not a legal move"),
        ("import numpy; return numpy.array([71, 72])", "not a legal move"),
        ("from gamelib import minimax; return [minimax(game, state).move]", "package's minimax"),
        ("import gamelib as g; return g.move_values(g.alphabeta, game, state)", "package's"),
        ("return helper(game, state)", "package's minimax_value"),
    ],
)
def test_an_accident_gets_a_readable_message(body, words, capsys):
    helper = "from gamelib import minimax_value as v\nhelper = lambda g, s: v(g, s)\n"
    verdict = judge("best_moves", f"{helper}def best_moves(game, state):\n    {body}")
    assert verdict.status == "Not yet" and words in repr(verdict), verdict
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("exercise", CODED)
@pytest.mark.parametrize("rubbish", ["'x'", "[]", "{}", "(1, [2])", "float('nan')", "object()"])
def test_no_answer_makes_a_check_raise(exercise, rubbish):
    verdict = EXERCISES[exercise].judge(eval(f"lambda *arguments: {rubbish}"), 0, 0)
    assert verdict.status == "Not yet"


@pytest.mark.parametrize("exercise", ["always_wins", "convert", "can_win", "shortest_win"])
def test_on_graphs_the_attacker_is_not_always_player_0(exercise):
    verdict = judge(exercise, source(exercise).replace("game.to_move(state)", "0", 1))
    assert verdict.status == "Not yet" and "attacker here is MIN" in verdict.picture.description


def test_changing_the_argument_is_noticed():
    assert "changed the argument" in repr(judge("arrange", "arrange = lambda t: t.reverse() or t"))


def test_the_smallest_failure_is_the_one_shown():
    verdict = judge(*changed("best_moves", f"{BEST}]", f"{BEST}][:1]"))
    assert "OXO/..X/OXX o" in verdict.picture.description  # two moves, and both end the game


@pytest.mark.parametrize("exercise", BY_HAND)
def test_questions_by_hand_vary_and_diagnose(exercise):
    by_hand = EXERCISES[exercise]
    assert len({by_hand.question(seed).picture.svg for seed in range(20)}) >= 10
    for seed in range(20):
        question = by_hand.question(seed)
        assert by_hand.judge(question.answer, seed, 0).status == "Passed"
        for advice, parts in question.mistakes.items():
            assert by_hand.judge(question.answer | parts, seed, 0).advice == advice
    first = next(iter(question.answer))
    assert "Still blank" in repr(by_hand.judge(question.answer | {first: ...}, seed, 0))
    assert "must be a number" in repr(by_hand.judge(question.answer | {first: "3"}, seed, 0))
    assert "must be a dict" in repr(by_hand.judge(3, seed, 0))


def test_a_list_of_names_is_not_taken_for_a_wrong_list_of_numbers():
    by_hand = EXERCISES["reading"]
    answer = by_hand.question(0).answer | {"top": ["K3", "M4"]}
    assert "'top' must be a list of numbers" in repr(by_hand.judge(answer, 0, 0))


def test_a_mistake_by_hand_is_not_named_when_its_other_signs_are_absent():
    by_hand = EXERCISES["one_round"]
    question = by_hand.question(0)
    forgetful = question.answer | {"visits": question.answer["visits"] - 1}
    assert by_hand.judge(forgetful, 0, 0).advice == question.advice


def test_an_answer_that_is_wrong_only_in_its_later_digits_is_shown_in_full():
    verdict = judge(
        *changed("playout_mean", "sum(means) / len(means)", "round(sum(means) / len(means), 3)")
    )
    assert "0.667, but the answer is 0.66666666" in repr(verdict)


def test_a_sheet_offers_the_stepper_only_after_a_failure():
    sheet = Sheet("02_minimax")
    with pytest.raises(ValueError, match="no failed search"):
        sheet.step_through("best_moves")

    def first_only(game, state):
        return game.actions(state)[:1]

    sheet.check("best_moves", first_only)
    assert "first_only is called on the root" in sheet.step_through("best_moves")._canvas.html
    with pytest.raises(AssertionError):
        sheet.require("best_moves", first_only, 1)


def test_a_search_in_a_closure_is_found_and_a_random_move_is_no_search():
    assert ready_made_search((lambda f: lambda game, state: f(game, state))(minimax)) == "minimax"
    assert ready_made_search(lambda game, state: random_player(game, state)) == ""
