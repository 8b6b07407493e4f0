"""The level of detail, as the topics' smoothing β."""

import numpy as np

from coatviz.model import Settings
from coatviz.sampling.problem import Problem

BETAS = {"broad": 0.88, "balanced": 0.44, "fine": 0.14}
USES_OF_A_TERM = 60
"""In some 5,000 abstracts, for which BETAS are set."""


def beta_for(settings: Settings, problem: Problem) -> float:
    """Topics form where counts outweigh β, so β follows how often the corpus uses a term."""
    uses = (len(problem.training.words) + len(problem.held_out.words)) / problem.terms
    return settings.beta or float(
        BETAS[settings.detail] * np.clip((uses / USES_OF_A_TERM) ** 0.75, 0.15, 2.5)
    )
