"""Refusing a run that would not fit, before it starts."""

from dataclasses import replace

import psutil

from coatviz.corpus import Corpus
from coatviz.errors import CoatvizError
from coatviz.model import Settings
from coatviz.sampling.memory import memory_needed


def check_memory(corpus: Corpus, settings: Settings, *, later: bool = False) -> None:
    """The run must fit in the memory that is free now or, if it starts `later`, in all there is."""
    machine = psutil.virtual_memory()
    available = machine.total if later else machine.available
    needed = memory_needed(corpus, settings)
    if needed <= available:
        return
    lighter = {
        "use one chain": replace(settings, chains=1),
        "use two chains": replace(settings, chains=min(settings.chains, 2)),
        "choose the broad level of detail": replace(settings, detail="broad", beta=None),
        "start from fewer topics": replace(settings, start_topics=settings.start_topics and 20),
        "ask for fewer topics": replace(settings, topics=settings.topics and min(settings.topics, 20)),
    }
    remedies = [remedy for remedy, other in lighter.items() if memory_needed(corpus, other) <= available]
    raise CoatvizError(
        f"This run needs about {needed / 1e9:.1f} GB of memory, and {available / 1e9:.1f} GB is free. "
        f"To make it fit, {', or '.join([*remedies, 'load fewer patents', 'close other programs'])}."
    )
