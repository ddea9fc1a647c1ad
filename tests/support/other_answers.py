"""Right answers to the exercises, written in other ways than the worked sheets write them."""

import math
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple


def _after(game, state):
    return [(move, game.result(state, move)) for move in game.actions(state)]


def _absolute(game, state):
    if game.is_terminal(state):
        return game.utility(state, 0)
    return (max, min)[game.to_move(state)](_absolute(game, s) for _, s in _after(game, state))


def tally(game, state):
    counts, stack = [0, 0, 0], [state]
    while stack:
        state = stack.pop()
        if game.is_terminal(state):
            counts[1 - game.utility(state, 0)] += 1
        stack += [child for _, child in _after(game, state)]
    return counts


class Row(NamedTuple):
    standing: frozenset
    turn: int


class Kayles:
    def __init__(self, pins):
        self.initial = Row(frozenset(range(pins)), 0)

    def to_move(self, state):
        return state.turn

    def actions(self, state):
        pairs = [(pin, 2) for pin in state.standing if pin + 1 in state.standing]
        return pairs + [(pin, 1) for pin in state.standing]

    def result(self, state, move):
        return Row(state.standing - set(range(move[0], sum(move))), state.turn ^ 1)

    def is_terminal(self, state):
        return not state.standing

    def utility(self, state, player):
        return 1 if state.turn != player else -1


def ending(board):
    lines = [board[0:3], board[3:6], board[6:], board[0::3], board[1::3], board[2::3]]
    lines += [board[0::4], board[2:7:2]]
    return (
        "X" if "XXX" in lines else "O" if "OOO" in lines else ("draw", "unfinished")["." in board]
    )


@cache
def count_quickly(game, state):
    return sum(count_quickly(game, child) for _, child in _after(game, state)) or 1


def best_moves(game, state):
    return {m for m, s in _after(game, state) if _absolute(game, s) == _absolute(game, state)}


def best_line(game, state):
    line = ()
    while not game.is_terminal(state):
        line += (max(best_moves(game, state)),)
        state = game.result(state, line[-1])
    return line


def value_for(game, state, player):
    return float(_absolute(game, state) * (-1) ** player)


def deep_value(game, state):
    states, family, values = [state], {}, {}
    for each in states:
        family[each] = [child for _, child in _after(game, each)]
        states += family[each]
    for each in reversed(states):
        below = [-values[child] for child in family[each]]
        values[each] = max(below) if below else game.utility(each, game.to_move(each))
    return values[state]


def _fail_hard(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    for move in game.actions(state):
        alpha = max(alpha, -_fail_hard(game, game.result(state, move), -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha


def can_reach(game, state, target):
    return _fail_hard(game, state, target - 0.5, target) >= target


def all_best(game, state):
    scores = {}
    for move, child in _after(game, state):
        scores[move] = -_fail_hard(game, child, -inf, 0.5 - max(scores.values(), default=-inf))
    return [move for move in reversed(scores) if scores[move] == max(scores.values())]


def table_value(game, state):
    bounds = {}

    def search(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        low, high = bounds.get(state, (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best = -inf
        for move in game.actions(state):
            best = max(best, -search(game.result(state, move), -beta, -max(alpha, best)))
            if best >= beta:
                break
        bounds[state] = (best if best > alpha else low, best if best < beta else high)
        return best

    return search(state, -inf, inf)


def arrange(tree, sign=1):
    def value(node, sign):
        return sign * node if isinstance(node, int) else max(-value(n, -sign) for n in node)

    if isinstance(tree, int):
        return tree
    return tuple(arrange(n, -sign) for n in sorted(tree, key=lambda n: value(n, -sign)))


def open_lines(game, state):
    board = game.rows(state)
    runs = board + ["".join(column) for column in zip(*board, strict=True)]
    for start, step in product(range(-6, 13), (1, -1)):
        runs.append(
            "".join(board[r][start + step * r] for r in range(6) if 0 <= start + step * r < 7)
        )
    lines = [run[n : n + 4] for run in runs for n in range(len(run) - 3)]
    return sum(("X" in line) - ("O" in line) for line in lines) * (-1) ** game.to_move(state)


def _limited(game, state, depth, evaluate, win):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state)) * win
    if depth == 0:
        return evaluate(game, state)
    return -min(_limited(game, s, depth - 1, evaluate, win) for _, s in _after(game, state))


def look_ahead(game, state, depth, evaluate):
    after = reversed(_after(game, state))
    return min(after, key=lambda pair: _limited(game, pair[1], depth - 1, evaluate, 1e12))[0]


def ordered_value(game, state, depth, evaluate, alpha=-inf, beta=inf):
    if depth == 0 or game.is_terminal(state):
        return _limited(game, state, 0, evaluate, 10**15)
    moves = game.actions(state)
    if depth >= 3:
        moves.sort(key=lambda move: evaluate(game, game.result(state, move)))
    for move in moves:
        child = game.result(state, move)
        alpha = max(alpha, -ordered_value(game, child, depth - 1, evaluate, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def remembered_score(game, state):
    @cache
    def score(state):
        if game.is_terminal(state):
            return 100 * game.utility(state, game.to_move(state))
        worst = min(score(child) for _, child in _after(game, state))
        return -worst + (worst > 0) - (worst < 0)

    return score(state)


def fastest(game, state):
    score, move = min((remembered_score(game, s), -m) for m, s in _after(game, state))
    return [-move, -101 + score if score > 0 else 101 + score if score < 0 else 0]


def _expect(game, state, me, worth, choices):
    if game.is_terminal(state):
        return Fraction(worth(game.utility(state, me)))
    mine = game.to_move(state) == me
    moves = choices(game, state) if mine else game.actions(state)
    values = [_expect(game, game.result(state, move), me, worth, choices) for move in moves]
    return max(values) if mine else sum(values) / len(values)


def win_chance(game, state):
    return _expect(game, state, game.to_move(state), lambda u: u == 1, lambda g, s: g.actions(s))


def safe_trap(game, state):
    def mean(move):
        return _expect(game, game.result(state, move), game.to_move(state), int, best_moves), move

    return max(best_moves(game, state), key=mean)


def has_five(stones):
    s = stones
    return sum(s & s << d & s << 2 * d & s << 3 * d & s << 4 * d for d in (1, 6, 7, 8))


def real_choices(game, state):
    seen, count = set(), 0
    for _, child in _after(game, state):
        rows = tuple(game.rows(child))
        count += rows not in seen
        for _ in range(4):
            rows = tuple(map("".join, zip(*rows, strict=True)))
            seen |= {rows, rows[::-1]}
            rows = rows[::-1]
    return count


def deepen(game, state, depth):
    @cache
    def search(state, depth):
        if game.is_terminal(state):
            return 1000 * game.utility(state, state.player)
        if depth == 0:
            return game.evaluate(state)
        return -min(search(child, depth - 1) for _, child in _after(game, state))

    return tuple(search(state, limit + 1) for limit in range(depth))


def soonest(game, state):
    """Fail-hard, with flags, and with every score counted from the state itself."""
    table = {}

    def nearer(score):
        return score + (score > 0) - (score < 0)

    def search(state, alpha, beta):
        if game.is_terminal(state):
            return 100 * game.utility(state, game.to_move(state))
        flag, score = table.get(state, ("", 0))
        if flag == "=" or (flag == ">" and score >= beta) or (flag == "<" and score <= alpha):
            return score
        flag = "<"
        for move in game.actions(state):
            score = -search(game.result(state, move), -nearer(beta), -nearer(alpha))
            score -= (score > 0) - (score < 0)
            if score >= beta:
                table[state] = ">", beta
                return beta
            if score > alpha:
                flag, alpha = "=", score
        table[state] = flag, alpha
        return alpha

    return search(state, -1000, 1000)


def choose_child(children, c):
    fresh = [index for index, (_, visits) in enumerate(children) if not visits]
    if fresh:
        return fresh[-1]
    doubt = c * math.log(sum(n for _, n in children)) ** 0.5
    return max((w / n + doubt * n**-0.5, index) for index, (w, n) in enumerate(children))[1]


def playout_mean(game, state):
    me, mean, stack = game.to_move(state), 0, [(state, 1)]
    while stack:
        state, chance = stack.pop()
        if game.is_terminal(state):
            mean += chance * game.utility(state, me)
        else:
            stack += [(s, chance / len(game.actions(state))) for _, s in _after(game, state)]
    return mean


def uct_move(game, root, playouts):
    """Recursive, with points from 0 to 1, and with the whole playout kept in the tree."""
    points = {}

    def visit(state):
        if game.is_terminal(state):
            return (1 + game.utility(state, game.to_move(state))) / 2
        row = points.setdefault(state, [(0, 0)] * len(game.actions(state)))
        index = choose_child(row, 1.4)
        gain = 1 - visit(game.result(state, game.actions(state)[index]))
        row[index] = row[index][0] + gain, row[index][1] + 1
        return gain

    for _ in range(playouts):
        visit(root)
    return game.actions(root)[choose_child(points[root], 0)]


def halving(count, pull, budget):
    results, rounds = {machine: [] for machine in range(count)}, (count - 1).bit_length()
    for _ in range(rounds):
        for machine in list(results) * (budget // rounds // len(results)):
            results[machine].append(pull(machine))
        for machine in sorted(results, key=lambda m: sum(results[m]))[: len(results) // 2]:
            del results[machine]
    return min(results)


def root_numbers(game, state, depth, mine=True):
    """From the side of the player to move: the cost of success, and the cost of failure."""
    if game.is_terminal(state):
        success = game.utility(state, game.to_move(state)) >= (1 if mine else 0)
        return [0, math.inf] if success else [math.inf, 0]
    if not depth:
        return [1, 1]
    pairs = [root_numbers(game, child, depth - 1, not mine) for _, child in _after(game, state)]
    return [min(pair[1] for pair in pairs), sum(pair[0] for pair in pairs)]


def proof_size(game, state):
    def defended(state):
        if game.is_terminal(state):
            return 1 if game.utility(state, game.to_move(state)) < 0 else math.inf
        return 1 + sum(proof_size(game, child) for _, child in _after(game, state))

    if game.is_terminal(state):
        return 1 if game.utility(state, game.to_move(state)) > 0 else math.inf
    return 1 + min(defended(child) for _, child in _after(game, state))


def always_wins(game, state, strategy):
    """These games are small, so a line that is still going after 30 plies is in a circle."""
    level, me = {state}, game.to_move(state)
    for _ in range(30):
        if any(game.is_terminal(each) and game.utility(each, me) < 1 for each in level):
            return False
        level = {c for s in level for m, c in _after(game, s) if strategy.get(s, m) == m}
    return not level


def is_won(game, state):
    """With mobility, and with no states kept: each round plays its way down again."""
    attacker, table = game.to_move(state), {}

    def visit(state, line):
        mine = game.to_move(state) == attacker
        if line not in table:
            table[line] = (1, len(game.actions(state)))
            if game.is_terminal(state):
                success = (game.utility(state, attacker) > 0) == mine
                table[line] = (0, math.inf) if success else (math.inf, 0)
            return
        lines = [(*line, move) for move in game.actions(state)]
        for each in lines if lines[0] not in table else [min(lines, key=lambda n: table[n][1])]:
            visit(game.result(state, each[-1]), each)
        table[line] = min(table[n][1] for n in lines), sum(table[n][0] for n in lines)

    while all(table.get((), (1,))):
        visit(state, ())
    return table[()][0] == 0


def convert(game, state, plies):
    for move, child in _after(game, state)[::-1]:
        over = game.is_terminal(child)
        if game.utility(child, state.player) == 1 if over else plies.get(child, 999) < plies[state]:
            return move
    raise AssertionError


def hand_down(children, is_or, *limits):
    least = 0 if is_or else 1
    numbers = sorted(child[least] for child in children) + [math.inf]
    best = [child[least] for child in children].index(numbers[0])
    new = [limits[n] - sum(child[n] for child in children) + children[best][n] for n in (0, 1)]
    new[least] = min(limits[least], numbers[1] + 1)
    return [best, *new]


def shortest_win(game, state):
    """Value iteration, which asks the game for the children afresh in every sweep."""
    states = [state]
    for each in states:
        states += {child: 0 for _, child in _after(game, each) if child not in states}
    plies, before = dict.fromkeys(states, math.inf), None
    while plies != before:
        before = dict(plies)
        for each in states:
            if game.is_terminal(each):
                plies[each] = 0 if game.utility(each, state.player) > 0 else math.inf
            else:
                choose = min if each.player == state.player else max
                plies[each] = 1 + choose(plies[child] for _, child in _after(game, each))
    return plies[state]


def can_win(game, state):
    """Store everything, but forget the failures and start again for as long as wins turn up."""
    won, before, me = set(), None, state.player

    def wins(state):
        if game.is_terminal(state):
            return game.utility(state, me) > 0
        if state not in won and state not in tried:
            tried.add(state)
            if (any if state.player == me else all)(wins(c) for _, c in _after(game, state)):
                won.add(state)
        return state in won

    while before != len(won):
        before, tried = len(won), set()
        wins(state)
    return state in won


def exchange(victim, mine, yours):
    """List what each capture takes, and then decide from the last one backwards."""
    sides, taken = [sorted(mine), sorted(yours)], []
    while sides[len(taken) % 2]:
        taken, victim = [*taken, victim], sides[len(taken) % 2].pop(0)
    gain = 0
    for worth in reversed(taken):
        gain = max(0, worth - gain)
    return gain


def quiesce(game, state, alpha, beta):
    """It never returns a value outside the window."""
    alpha = max(alpha, game.evaluate(state))
    moves = game.noisy_actions(state)
    while moves and alpha < beta:
        alpha = max(alpha, -quiesce(game, game.result(state, moves.pop(0)), -beta, -alpha))
    return min(alpha, beta)


def last_ply(game, state, alpha, margin):
    hopeful = game.in_check(state) or game.evaluate(state) + margin > alpha
    moves = game.actions(state) if hopeful else game.noisy_actions(state)
    return max([alpha, *(-game.evaluate(game.result(state, move)) for move in moves)])


def extended(game, state, depth, spare, alpha=-math.inf, beta=math.inf):
    if spare and game.in_check(state):  # the ply is given back on arrival
        depth, spare = depth + 1, spare - 1
    if not (depth and game.actions(state)):
        return game.evaluate(state)
    for move in game.actions(state):
        if alpha < beta:
            child = game.result(state, move)
            alpha = max(alpha, -extended(game, child, depth - 1, spare, -beta, -alpha))
    return alpha


def top_ranks(below, ranks):
    return set(ranks) - {weaker for rank in ranks for weaker in ranks if below(weaker, rank)}


def has_control(edges, mine, yours):
    for rank in mine:
        under = list(edges[rank])
        for lower in under:
            under += edges[lower]
        if all(each in under for each in yours):
            return True
    return False


def too_slow(below, top, resolved, new):
    strong = [rank for rank in new if not any(below(rank, threat) for threat in top)]
    return len(top) > 0 and len(resolved + strong) == 0


def four_threats(game, state):
    """From the game's own bitboards."""

    def of(stones):
        empty, found = game.cells ^ state.mine ^ state.yours, []
        for column in range(7):
            for height in range(6):
                bit = game.bottoms[column] << height
                if bit & empty & game.completing(stones):
                    rank, worth = ("later", 0) if bit >> 1 & empty else ("now", math.inf)
                    found.append((rank, [5 - height, column], worth))
        return found

    return [of(state.mine), of(state.yours)]


value_for_max = _absolute


def decide(game, state):
    pairs = [(_absolute(game, child), move) for move, child in _after(game, state)]
    return list(min(pairs) if game.to_move(state) else max(pairs))


def _fail_hard_pair(game, state, depth, score, moves_of, low=-inf, high=inf):
    """Negamax, whose results never leave the window. `score` is for MAX."""
    if depth == 0 or game.is_terminal(state):
        return (1 - 2 * game.to_move(state)) * score(state), None
    choice = None
    for move in moves_of(state):
        child = game.result(state, move)
        value = -_fail_hard_pair(game, child, depth - 1, score, moves_of, -high, -low)[0]
        if value >= high:
            return high, move
        if value > low:
            low, choice = value, move
    return low, choice


def decide_pruned(game, state):
    value, move = _fail_hard_pair(game, state, inf, lambda end: game.utility(end, 0), game.actions)
    return -value if game.to_move(state) else value, move


def centre_score(game, state):
    columns = enumerate(zip(*game.rows(state), strict=True))
    return sum((4 - abs(3 - n)) * (column.count("X") - column.count("O")) for n, column in columns)


def decide_limited(game, state, depth, evaluate, moves_of=None):
    def score(leaf):
        return 1000.0 * game.utility(leaf, 0) if game.is_terminal(leaf) else evaluate(game, leaf)

    value, move = _fail_hard_pair(game, state, depth, score, moves_of or game.actions)
    return -value if game.to_move(state) else value, move


def pick_move(game, state, value_of):
    ranked = sorted(_after(game, state), key=lambda pair: value_of(pair[1]))
    return ranked[0 if game.to_move(state) else -1][0]


def decide_fast(game, state, depth, evaluate):
    def moves_of(state):
        return [column for column in (3, 2, 4, 1, 5, 0, 6) if column in game.actions(state)]

    return decide_limited(game, state, depth, evaluate, moves_of)


def _fail_hard_sides(game, state, me, low, high):
    if game.is_terminal(state):
        return game.utility(state, me)
    for move in game.actions(state):
        value = _fail_hard_sides(game, game.result(state, move), me, low, high)
        low, high = (max(low, value), high) if state.player == me else (low, min(high, value))
        if low >= high:
            break
    return low if state.player == me else high


def again(game, state):
    return _fail_hard_sides(game, state, game.to_move(state), -inf, inf)


paranoid = again


def _endings(game, state, me):
    """The best play's finished games, as (probability, utility)."""
    if game.is_terminal(state):
        return [(Fraction(1), game.utility(state, me))]
    below = [_endings(game, child, me) for _, child in _after(game, state)]
    if game.to_move(state) not in (0, 1):
        odds = zip(game.chances(state).values(), below, strict=True)
        return [(Fraction(str(p)) * q, utility) for p, each in odds for q, utility in each]
    sign = 1 if game.to_move(state) == me else -1
    return max(reversed(below), key=lambda each: sign * sum(p * utility for p, utility in each))


def risk(game, state):
    endings = _endings(game, state, game.to_move(state))
    return [sum(p * utility for p, utility in endings), sum(p for p, each in endings if each < 0)]


def spiteful(game, state, me=None):
    me = game.to_move(state) if me is None else me
    if game.is_terminal(state):
        return [game.utility(state, player) for player in range(game.players)]
    below = [spiteful(game, child, me) for _, child in _after(game, state)]
    most = max(each[game.to_move(state)] for each in below)
    return min((each for each in below if each[game.to_move(state)] == most), key=lambda v: v[me])


def reaches(game, state, target):
    return _fail_hard_sides(game, state, game.to_move(state), target - 1, target)


def mtd(answer, guess):
    targets, known = [guess], {}
    while True:
        bound = answer(targets[-1])
        known[bound >= targets[-1]] = bound
        if known.get(True) == known.get(False):
            return bound, targets
        targets.append(bound + 1 if bound >= targets[-1] else bound)


def not_losing(game, state):
    def lowest(stones, column):
        empty = game.columns[column] & ~stones
        return empty & -empty

    def loses(column):
        stones = state.mine | state.yours | lowest(state.mine | state.yours, column)
        return any(game.has_four(state.yours | lowest(stones, reply)) for reply in range(7))

    return {column for column in game.actions(state) if not loses(column)}


def recall(slots, key):
    owner, rest = divmod(slots[key % len(slots)], 512)
    kind, score = rest // 128, rest % 128 - 64
    known = {1: [score, inf], 2: [-inf, score], 3: [score, score]}
    return known[kind] if owner == key else [-inf, inf]


def following_up(game, state):
    stones = [state.mine, state.yours]
    for cell in (1 << 7 * column + row for column in range(7) for row in range(6)):
        if not cell & (state.mine | state.yours):
            stones[(cell.bit_length() - 1) % 7 % 2] |= cell
    mine, yours = map(game.has_four, stones)
    return "nothing" if mine else "Loses" if yours else "cannot win"


def one_ply(game, state, guess):
    def theirs(child):
        return game.utility(child, game.to_move(child)) if game.is_terminal(child) else guess(child)

    return -min(theirs(child) for _, child in _after(game, state))


def n_step(values, result, n):
    padded = values + [-result * (-1) ** k for k in range(n)]
    return [-each if n % 2 else each for each in padded[n:]]


def legal_policy(outputs, legal):
    import numpy

    policy, scores = numpy.zeros(len(outputs), "float32"), numpy.array(outputs, "float32")[legal]
    policy[legal] = numpy.exp(scores - scores.max())
    return policy / policy.sum()


def slopes(weights, inputs, target):
    import numpy

    def loss(moved):
        return (numpy.tanh(moved @ inputs) - target) ** 2 / 2

    return [(loss(weights + h) - loss(weights - h)) / 2e-6 for h in 1e-6 * numpy.eye(len(weights))]


def puct_visits(priors, values, simulations):
    chosen = []
    while len(chosen) < simulations:
        pull = 2 * (1 + len(chosen)) ** 0.5
        scores = [
            (pull * prior / (1 + chosen.count(move)) - values[move] * (move in chosen), move)
            for move, prior in enumerate(priors)
        ]
        chosen.append(max(scores)[1])
    return [chosen.count(move) for move in range(len(priors))]
