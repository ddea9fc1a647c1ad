"""One plain sentence for each step of a recorded search."""

import re
from typing import Any

from gamelib.core.errors import quote
from gamelib.core.optional import move_text
from gamelib.core.turns import is_chance
from gamelib.recording.replay import ALLY, AT_LEAST, CHANCE, Replay, TracedNode
from gamelib.recording.returned import is_number
from gamelib.recording.tracer import Path, Step
from gamelib.view.boards.registry import node_name
from gamelib.view.drawing.words import counted, listed, value_text, vector_text
from gamelib.view.pictures.search_tree import mover_name


def narrate(replay: Replay, number: int, node: TracedNode) -> str:
    """What happened in step `number`. `node` is the step's node, as the step left it."""
    step = replay.recording.steps[number]
    if step.kind == "make":
        mover = mover_name(replay, replay.recording.positions[step.home].player)
        return f"{mover} tries {_move(replay, step.path)}, which makes a new node."
    if step.kind == "enter":
        return _arrival(replay, step, node)
    if step.kind == "return":
        return _departure(replay, step, node)
    return _line(replay, number)


def variables(replay: Replay, step: Step) -> dict[str, str]:
    """The step's variables, as the student would write them."""
    state, _, moves = replay.recording.positions[step.home]
    written = {name: _written(value) for name, value in step.variables.items()}
    if "move" in written and step.variables["move"] in moves:
        name = move_text(replay.recording.game, state, step.variables["move"])
        written["move"] += "" if name == written["move"] else f" ({name})"
    return written


def _written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, tuple) and all(map(is_number, value)) and float in map(type, value):
        return vector_text(value)
    return value_text(value) if is_number(value) else quote(value)


def _move(replay: Replay, path: Path) -> str:
    game = replay.recording.game
    state, _, moves = replay.recording.positions[path[:-1]]
    kind = "outcome" if is_chance(game, state) else "move"
    words = f"{kind} {move_text(game, state, moves[path[-1]])}"
    name = node_name(game, replay.recording.positions[path].state)
    return f"{words} (to {name})" if name else words


def _arrival(replay: Replay, step: Step, node: TracedNode) -> str:
    place = "the root" if not node.path else "the same node" if node.calls > 1 else "the new node"
    mover = mover_name(replay, node.position.player)
    there = f"{mover} is to move" if node.position.moves else "the game is over"
    return f"{step.source.name} is called on {place}, where {there}."


def _departure(replay: Replay, step: Step, node: TracedNode) -> str:
    if node.vector is not None and not step.is_errand:
        why = _why_that_vector(replay, node)
        return f"{step.source.name} returns {vector_text(node.vector)}{why}."
    number = replay.number(step)
    value = None if number is None else number * replay.sign(node.path)
    if number is None or value is None or value not in (node.value, node.doubtful):
        return f"{step.source.name} returns {_written(step.outcome)}."
    words = f"{step.source.name} returns {value_text(number)}"
    mover = mover_name(replay, node.position.player)
    if replay.sign(node.path) == -1 and number != 0:
        other = mover_name(replay, replay.rival)
        words += f" for {other}, which is {value_text(value)} for MAX"
    if node.skipped and (not node.first_window or (node.is_selective and not node.bound)):
        return f"{words}, with {_left_out(node)}."
    if node.doubtful is not None:
        return f"{words}, but moves that were not searched could make the node worth more or less."
    if node.bound:
        side = "more" if node.bound == AT_LEAST else "less"
        worth = f"the node is worth {value_text(value)} or {side} to MAX"
        if not any(each.skipped for each in node.walk()):
            return f"{words}: only a bound, which says that {worth}."
        cause = f"{counted(len(node.skipped), 'move')} here" if node.skipped else "moves below"
        return f"{words}: only a bound, for with {cause} unsearched {worth}."
    if not node.position.moves:
        utility = replay.recording.game.utility(node.position.state, replay.max_player)
        if node.at_odds:
            return f"{words}, though this finished game is worth {value_text(utility)} to MAX."
        if value != utility:
            true = value_text(utility)
            return f"{words}: its own score for this finished game, whose utility is {true} to MAX."
        return f"{words}: the score of this finished game."
    if not node.children and not replay.recording.lost_calls:
        return f"{words}, without looking further ahead."
    if node.probabilities and not node.unread:
        if node.at_odds:
            return f"{words}, which is not the children's values weighed by their probabilities."
        return f"{words}: the children's values, weighed by their probabilities."
    if node.role == CHANCE:
        return f"{words}: here the move is left to chance."
    if node.best_child and replay.opponent == ALLY:
        helped = replay.role(replay.recording.positions[()].player)
        words += f": the best for {helped}, if both players help {helped}."
        worst = (max if node.is_max else min)(node.child_values)
        if node.role == ALLY and worst != value:
            words += f" An opponent would take the child that is worth {value_text(worst)} to MAX."
        return words
    if node.best_child and not any(each.at_odds for each in node.walk()):
        return f"{words}: the best that {mover} can do here."
    if node.at_odds:
        best = value_text(node.best_so_far or 0)
        return f"{words}, though {mover}'s best child is worth {best} to MAX."
    return f"{words}."


def _why_that_vector(replay: Replay, node: TracedNode) -> str:
    if not node.position.moves:
        return ": what this finished game is worth to each player"
    if node.best_child:
        mover = mover_name(replay, node.position.player)
        return f": of the children's vectors, none is better for {mover}"
    return "" if node.children else ", without looking further ahead"


def _left_out(node: TracedNode) -> str:
    was_made = any(index in node.children for index in node.skipped)
    return f"{counted(len(node.skipped), 'move')} never {'searched' if was_made else 'tried'}"


def _break(replay: Replay, number: int) -> str:
    """Whether a `break` cuts anything off depends on what the call goes on to do."""
    steps, path = replay.recording.steps, replay.recording.steps[number].path
    for later in range(number + 1, len(steps)):
        if steps[later].path != path or steps[later].statement.kind == "Break":
            break  # it ended some other loop than the one that searches the moves
        if steps[later].kind == "return" and steps[later].source is steps[number].source:
            node = replay.tree(later + 1).descendant(path)
            if node.skipped:
                return f"A cut-off: the loop stops, with {_left_out(node)}."
            searched = sum(child.entered for child in node.children.values())
            if searched and searched == len(node.position.moves):
                return "The loop stops, but every move has been searched, so nothing is saved."
            break
    return "The loop stops."


def _line(replay: Replay, number: int) -> str:
    steps = replay.recording.steps
    step, now = steps[number], variables(replay, steps[number])
    statement, following = step.statement, step.outcome
    if following is None:
        return "This line raises an error."
    inside = following.first in statement.body
    if statement.test:
        used = [name for name in now if re.search(rf"(?<![\w.]){name}\b", statement.test)]
        used.sort(key=statement.test.index)
        because = f", as {listed([f'{name} is {now[name]}' for name in used])}" if used else ""
        return f"The test {statement.test} is {'true' if inside else 'false'}{because}."
    if statement.kind == "For" and not inside:
        return "The loop has been through them all."
    if statement.kind == "Break":
        return _break(replay, number)
    earlier = (s for s in reversed(steps[:number]) if s.source is step.source)
    before = variables(replay, next((s for s in earlier if s.home == step.home), step))
    changes = [
        f"{name} goes from {before[name]} to {value}"
        if name in before
        else f"{name} is set to {value}"
        for name, value in now.items()
        if before.get(name) != value
    ]
    if statement.kind == "For":
        return f"The loop goes round: {listed(changes)}." if changes else "The loop goes round."
    if changes:
        return f"{listed(changes)}."
    line = step.source.lines[statement.first].strip() if step.source.lines else ""
    target = line.partition("=")[0].strip()
    return f"{target} stays at {now[target]}." if target in now else "This line runs."
