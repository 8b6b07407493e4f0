from itertools import pairwise
from types import SimpleNamespace

import pytest

from coatviz.runs import worker


@pytest.mark.parametrize(("sweep", "save", "least"), [(0.5, 0.01, 10), (2, 1, 25), (12, 3, 25)])
def test_slow_saves_are_spaced_out_but_lose_at_most_30_seconds(monkeypatch, sweep, save, least):
    clock, ends = SimpleNamespace(now=0.0, monotonic=lambda: clock.now), []
    monkeypatch.setattr(worker, "time", clock)

    def checkpoint():
        clock.now += save
        ends.append(clock.now)

    chore = worker._Chore(checkpoint, 10, 10, 30)
    for _ in range(200):
        chore.do_if_due()
        clock.now += sweep
    gaps = [later - earlier for earlier, later in pairwise(ends)]
    assert least <= min(gaps) and max(gaps) <= 30
