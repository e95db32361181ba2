"""Many linear probes on one matrix at once.

Nested folds and a shuffled control make some thirty fits for each layer. Done one by one, each is a string
of matrix-vector products that wait on memory. Done together they are matrix products. The problems are
scikit-learn's (`StandardScaler`, then `LogisticRegression` or `Ridge`), and so are the solutions.
"""

import numpy as np
from jaxtyping import Bool, Float
from scipy.special import expit

from fairstress_interp.errors import warn

KINDS = ("logistic", "ridge", "mean")
# Of the gradient's length, relative to where it starts. Each leaves about 1% of error in held-out scores.
_LOGISTIC_TOLERANCE = 1e-3
_RIDGE_TOLERANCE = 1e-4
_MOST_STEPS = 500
_PRECONDITIONED_DIRECTIONS = 48


def fit_many(
    kind: str,
    x: Float[np.ndarray, "row width"],
    y: Float[np.ndarray, "row fit"],
    train: Bool[np.ndarray, "row fit"],
    c: float,
) -> tuple[Float[np.ndarray, "width fit"], Float[np.ndarray, " fit"]]:
    """Weights and intercepts on the raw activations. Each fit sees only its `train` rows; classes are ±1.

    `x` is overwritten. `c` is scikit-learn's C, the inverse of the penalty (so Ridge's alpha is 1/c).
    """
    centre = x.mean(0, dtype=np.float64).astype(np.float32)
    x -= centre
    mask = train.astype(np.float32)
    y = y.astype(np.float32)
    if kind == "mean":
        weights, intercepts = _mean_difference(x, y, mask)
    else:
        spread = np.sqrt(np.einsum("ij,ij->j", x, x) / len(x))
        spread[spread <= 1e-6 * np.abs(centre)] = np.inf  # a constant, but for rounding
        x /= spread
        # Scaling by a fit's own rows is the same as penalising each weight by its variance on those rows.
        share = mask / mask.sum(0)
        means = x.T @ share
        variance = np.square(x).T @ share - np.square(means)
        variance[variance <= 1e-5] = 1  # as good as constant on these rows
        weights, intercepts = _minimise(x, y, mask, means, variance, c, kind == "logistic")
        weights /= spread[:, None]
    return weights, intercepts - centre.astype(np.float64) @ weights


def _mean_difference(x: np.ndarray, y: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    def mean(rows: np.ndarray) -> np.ndarray:
        return np.asarray(x.T @ (rows / np.maximum(rows.sum(0), 1)))

    positive = mean(mask * (y > 0))
    negative = mean(mask * (y < 0))
    return positive - negative, -((positive - negative) * (positive + negative)).sum(0) / 2


def _leading_directions(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.utils.extmath import randomized_svd

    count = min(_PRECONDITIONED_DIRECTIONS, *x.shape)
    _, lengths, directions = randomized_svd(x, count, n_iter=1, random_state=0, flip_sign=False)
    return directions, np.square(lengths)


def _minimise(
    x: np.ndarray, y: np.ndarray, mask: np.ndarray, means: np.ndarray, variance: np.ndarray, c: float, logistic: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Preconditioned conjugate gradients, with a column for each fit and the intercept as the last row."""
    # A few directions hold most of a residual stream's variance; evening those out saves most of the steps.
    directions, squares = _leading_directions(x)
    curvature = 0.1 if logistic else 1.0
    tolerance = _LOGISTIC_TOLERANCE if logistic else _RIDGE_TOLERANCE
    stiffness = (curvature * squares + variance.mean() / c).astype(np.float32)[:, None]
    penalty = np.vstack([variance / c, np.zeros(y.shape[1])]).astype(np.float32)
    # A feature that barely varies in a fit's own rows needs a weight that is as much larger, and an intercept to match.
    slack = np.maximum(1 / variance - 2, 0) / stiffness[-1]

    def preconditioned(gradient: np.ndarray) -> np.ndarray:
        along = (1 / stiffness - 1 / stiffness[-1]) * (directions @ gradient[:-1])
        further = slack * (gradient[:-1] - means * gradient[-1])
        of_weights = gradient[:-1] / stiffness[-1] + directions.T @ along + further
        return np.vstack([of_weights, gradient[-1] / (curvature * len(x)) - (means * further).sum(0)])

    def slopes(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The loss's first and second derivatives in each row's score."""
        if not logistic:
            return mask * (scores - y), mask
        chance = expit(scores)
        return mask * (chance - (y > 0)), mask * chance * (1 - chance)

    weights = np.zeros_like(penalty)
    scores = np.zeros_like(y)
    direction = np.zeros_like(weights)
    previous = np.zeros_like(weights)
    previous_size = np.inf
    goal = None
    for _ in range(_MOST_STEPS):
        first, second = slopes(scores)
        gradient = np.vstack([(first.T @ x).T, first.sum(0)]) + penalty * weights
        scaled = preconditioned(gradient)
        size = (gradient * scaled).sum(0)
        goal = size * tolerance**2 + 1e-10 if goal is None else goal
        if (size <= goal).all():
            break
        direction = np.maximum(((gradient - previous) * scaled).sum(0) / previous_size, 0) * direction - scaled
        direction *= size > goal
        previous = gradient
        previous_size = size + 1e-30
        change = x @ direction[:-1] + direction[-1]
        pull = (penalty * weights * direction).sum(0)  # the penalty's slope along the line
        spring = (penalty * direction**2).sum(0) + 1e-30  # and its curvature
        step = np.zeros_like(size)
        for turn in range(2 if logistic else 1):  # Newton's method along the line, which needs no product with x
            if turn:
                first, second = slopes(scores + step * change)
            newton = step - ((first * change).sum(0) + pull + step * spring) / ((second * change**2).sum(0) + spring)
            # The logistic loss flattens, so a step is held to what its curvature can vouch for.
            reach = 8 / (np.abs(change).max(0) + 1e-30) if logistic else np.inf
            step = np.clip(newton, step - reach, step + reach)
        weights += step * direction
        scores += step * change
    else:
        warn("A probe did not converge. A smaller C (a stronger penalty) will.")
    return weights[:-1], weights[-1]
