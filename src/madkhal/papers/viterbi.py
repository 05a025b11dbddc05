"""The likeliest path through a lattice of log probabilities."""

from collections.abc import Iterable, Sequence
from operator import add

from madkhal.papers.words import compute_softmax

type Step = Sequence[Sequence[float]]  # [j][i]: the score of state j after the previous position's state i


def find_best_path(steps: Sequence[Step]) -> tuple[list[int], list[list[float]]]:
    """Return the best state after each of `steps`, and each state's normalized max-marginal probability.

    The first step comes from a single start state. The best state has the highest probability.
    """
    forward_scores = [[0.0]]
    for step in steps:
        forward_scores.append([max(_add_scores(forward_scores[-1], incoming)) for incoming in step])
    path: list[int] = []
    probabilities: list[list[float]] = []
    backward_scores = [0.0] * len(forward_scores[-1])  # of the best path from each state to the end
    next_scores = backward_scores  # of the step from each state to the next state of `path`
    for step, scores in zip(reversed(steps), reversed(forward_scores), strict=False):
        if len(step) == 1:
            state = 0
            probabilities.append([1.0])
            backward_scores = list(step[0])
        else:
            path_scores = _add_scores(scores, next_scores)
            state = path_scores.index(max(path_scores))
            probabilities.append(compute_softmax(_add_scores(scores, backward_scores)))
            backward_scores = [
                max(_add_scores(backward_scores, outgoing)) for outgoing in zip(*step, strict=True)
            ]
        next_scores = list(step[state])
        path.append(state)
    return path[::-1], probabilities[::-1]


def _add_scores(first: Iterable[float], second: Iterable[float]) -> list[float]:
    return list(map(add, first, second, strict=True))
