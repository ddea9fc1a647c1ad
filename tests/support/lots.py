"""Seeded games in which the mover is drawn by lot, and plain recursion to judge searches by."""

import random

from gamelib import CHANCE


class Lottery:
    """A state is a node's number. Later nodes are shared, so there are transpositions."""

    initial = 0
    alternates = False

    def __init__(self, seed, players=2, dice=False, scores=False, size=24):
        generator = random.Random(seed)
        self.keeps_score = scores
        if players != 2:
            self.players = players
        if dice:
            self.chances = lambda state: dict(enumerate(self.odds[state]))
        self.movers, self.below, self.odds, self.worth, self.guesses = [], [], [], [], []
        for node in range(size):
            later = range(node + 1, min(size, node + 10))
            count = 0 if not later or (node > 5 and generator.random() < 0.3) else 3
            below = [generator.choice(later) for _ in range(count and generator.randint(1, count))]
            is_dice = dice and below and generator.random() < 0.35
            weights = [generator.randint(1, 5) for _ in below]
            self.movers.append(CHANCE if is_dice else generator.randrange(players))
            self.below.append(below)
            self.odds.append([weight / sum(weights) for weight in weights])
            most = 9 if scores else 1
            worth = [generator.randint(-most, most) for _ in range(players)]
            guess = [generator.uniform(-0.9, 0.9) for _ in range(players)]
            self.worth.append((worth[0], -worth[0]) if players == 2 else tuple(worth))
            self.guesses.append((guess[0], -guess[0]) if players == 2 else tuple(guess))

    def to_move(self, state):
        return self.movers[state]

    def actions(self, state):
        return list(range(len(self.below[state])))

    def result(self, state, move):
        return self.below[state][move]

    def is_terminal(self, state):
        return not self.below[state]

    def utility(self, state, player):
        return self.worth[state][player]

    def evaluate(self, state):
        guess = self.guesses[state]
        return guess[self.movers[state]] if len(guess) == 2 else guess


def plain_values(game, state, depth=99, win=1):
    """What a Lottery's state is worth to each player. It shares no code with the package."""
    mover, below = game.movers[state], game.below[state]
    if not below:
        return tuple(win * each for each in game.worth[state])
    if mover == CHANCE:
        vectors = [plain_values(game, child, depth, win) for child in below]
        return tuple(
            sum(p * vector[player] for p, vector in zip(game.odds[state], vectors, strict=True))
            for player in range(len(game.worth[0]))
        )
    if depth == 0:
        return game.guesses[state]
    vectors = [plain_values(game, child, depth - 1, win) for child in below]
    return max(vectors, key=lambda vector: vector[mover])


def plies_to_win(game, state, winner):
    """With best play on both sides; or infinity."""
    if game.is_terminal(state):
        return 0 if game.utility(state, winner) > 0 else float("inf")
    plies = [plies_to_win(game, game.result(state, m), winner) for m in game.actions(state)]
    return 1 + (min if game.to_move(state) == winner else max)(plies)


class Streak:
    """Take one to three stones, and go again after taking two. Made of integers, so it compiles."""

    initial = (11, 0)
    alternates = False

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def result(self, state, move):
        again = move == 2 and state[0] > 2
        return (state[0] - move, state[1] if again else 1 - state[1])

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state, player):
        return -1 if state[1] == player else 1
