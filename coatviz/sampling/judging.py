"""Whether the chains agree, from their traces."""

import numpy as np
lazy from arviz_stats.base import array_stats

from coatviz.model import Verdict

ALLOWED = {"major topics": 0.10, "perplexity": 0.02}
"""How far apart the chains' means, and the means of each chain's two halves, may be."""
FEWEST_SWEEPS = 100


def gap(values: np.ndarray) -> float:
    return float(np.max(np.ptp(values, axis=0) / np.maximum(values.mean(axis=0), 1e-9)))


def _measures(major: np.ndarray, fit: np.ndarray) -> dict[str, np.ndarray]:
    return {"major topics": major} | ({} if np.isnan(fit).any() else {"perplexity": fit})


def apart(major: np.ndarray, fit: np.ndarray) -> str:
    """How the chains disagree, if they do, in major topics and perplexities given as chains × sweeps."""
    for name, values in _measures(major, fit).items():
        means = values.mean(axis=1)
        if gap(means) > ALLOWED[name]:
            return f"The chains disagree on {name}: {means.min():,.1f} against {means.max():,.1f}."
    return ""


def stragglers(major: np.ndarray, fit: np.ndarray) -> list[int]:
    """The chains to set aside, furthest from the middle first, so that the rest agree."""
    together = list(np.argsort(-fit.mean(axis=1), kind="stable"))  # of two, the worse fit goes
    while apart(major[together], fit[together]):
        means = {name: each.mean(axis=1) for name, each in _measures(major[together], fit[together]).items()}
        distances = [np.abs(each / np.median(each) - 1) / ALLOWED[name] for name, each in means.items()]
        together.pop(np.max(distances, axis=0).round(6).argmax())
    return [chain for chain in range(len(major)) if chain not in together]


def finding(major: np.ndarray, fit: np.ndarray) -> tuple[bool, str]:
    """Judge the kept sweeps' figures, as `apart` takes them."""
    chains, sweeps = major.shape
    if sweeps < FEWEST_SWEEPS:
        return False, "Too early to tell whether the topics have settled."
    if disagreement := apart(major, fit):
        return False, disagreement
    for name, values in _measures(major, fit).items():
        if gap(np.array([half.mean(axis=1) for half in np.array_split(values, 2, axis=1)])) > ALLOWED[name]:
            return False, f"The run has not settled: its {name} figure is still drifting."
    if chains == 1:
        return (
            False,
            "The chain has levelled off, but it takes a second one to show that the topics have settled.",
        )
    return (
        True,
        f"Converged: {chains} independent chains agree on how many topics there are and how well they fit.",
    )


def judge(major: np.ndarray, fit: np.ndarray, perplexity: float, warming_up: bool) -> Verdict:
    converged, summary = (
        (False, "Still warming up: these topics are a first sketch.") if warming_up else finding(major, fit)
    )
    low, high = np.quantile(major, [0.05, 0.95], method="nearest")
    rows: list[dict[str, float | str | None]] = [
        {"measure": name, "gap": gap(values.mean(axis=1)), "allowed": ALLOWED[name], **_mixing(values)}
        for name, values in _measures(major, fit).items()
    ]
    return Verdict(
        converged, summary, (int(low), int(high)), None if np.isnan(perplexity) else perplexity, rows
    )


def _mixing(values: np.ndarray) -> dict[str, float | str | None]:
    """Rank-normalised R-hat and bulk effective sample size. Neither is defined for a constant."""
    if len(values) < 2 or values.shape[1] < 8 or not np.ptp(values, axis=1).any():
        return {"r_hat": None, "ess": None}
    with np.errstate(invalid="ignore", divide="ignore"):
        figures = {"r_hat": array_stats.rhat(values), "ess": array_stats.ess(values)}
    return {name: float(figure) if np.isfinite(figure) else None for name, figure in figures.items()}
