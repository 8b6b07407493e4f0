"""The level of detail, as the topics' smoothing β."""

from coatviz.model import Settings

BETAS = {"broad": 0.9, "balanced": 0.35, "fine": 0.1}


def beta_for(settings: Settings) -> float:
    return settings.beta or BETAS[settings.detail]
