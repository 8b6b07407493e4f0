"""α, γ and τ given the table counts. α and γ have Gamma(1, 1) priors."""

import numpy as np

SHAPE = RATE = 1.0
ALPHA_STEPS = 4


def draw_alpha(alpha: float, group_totals: np.ndarray, tables: int, generator: np.random.Generator) -> float:
    """p(α) ∝ prior · α^m / Π_g α (α + 1) ... (α + n_g - 1).

    Each factor 1 / (α + j) is an integral over an exponential variable, and the groups that share the factor
    share one Gamma variable, so the cost does not grow with the number of groups.
    """
    longer = np.cumsum(np.bincount(group_totals)[:0:-1])[::-1]
    steps = np.arange(1, len(longer))
    for _ in range(ALPHA_STEPS):
        waits = generator.standard_gamma(longer[1:]) / (alpha + steps)
        alpha = generator.gamma(SHAPE + tables - longer[0], 1 / (RATE + waits.sum()))
    return alpha


def draw_gamma(gamma: float, topics: int, tables: int, generator: np.random.Generator) -> float:
    """Escobar and West (1995), section 6."""
    rate = RATE - np.log(generator.beta(gamma + 1, tables))
    odds = (SHAPE + topics - 1) / (tables * rate)
    return generator.gamma(SHAPE + topics - (generator.random() * (1 + odds) > odds), 1 / rate)


def draw_tau(tables: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """The paper's equation 6, with γ in the spare's place."""
    weights = generator.standard_gamma(tables)
    return weights / weights.sum()
