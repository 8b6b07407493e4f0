"""Which sweeps of a run do what."""

from dataclasses import dataclass, field, replace

from coatviz.sampling.chain import Moves

KEPT_STRETCHES = 3


@dataclass(frozen=True)
class Schedule:
    """The defaults are ours; the paper's sampler is a Schedule too."""

    warm_up_pass: int = 150
    passes: int = 1
    """Chains that a pass leaves apart from the rest make another, up to `most_passes`."""
    most_passes: int = 8
    warming: int = -1
    """A bit for each chain that makes the present pass. The others make exact sweeps that are not kept."""
    stretch: int = 50
    """Draws are summed over stretches of at least this many sweeps, and chains are compared after each."""
    limit: int = 1500
    """Where a run gives up waiting for its chains to agree."""
    at_least: int = 0
    cycle: int = 5
    """Tables are seated and moved, and a draw is kept, once in so many sweeps."""
    moves: Moves = field(default_factory=Moves)

    @property
    def warm_up(self) -> int:
        return self.warm_up_pass * self.passes

    @property
    def earliest_stop(self) -> int:
        return max(self.at_least, self.warm_up + 2 * self.stretch)

    def lasting(self, sweeps: int) -> Schedule:
        """For a run of exactly so many sweeps, of which the warm-up takes at most half."""
        one_pass = min(self.warm_up_pass, sweeps // 2)
        most = min(self.most_passes, sweeps // 2 // max(one_pass, 1))
        return replace(self, warm_up_pass=one_pass, most_passes=most, limit=sweeps, at_least=sweeps)

    def next_check(self, sweep: int) -> int:
        """The first sweep from this one on at which the chains are compared."""
        return self.warm_up if sweep <= self.warm_up else self.stretch_of(sweep)[1]

    def stretch_of(self, sweep: int) -> tuple[int, int]:
        """The sweep before, and the last sweep of, the stretch that holds a sweep.

        Stretches lengthen as a run goes on, so that the kept ones span about the latter half of its sampling.
        """
        start = self.warm_up
        while sweep > (end := start + self.stretch * max(1, (start - self.warm_up) // (4 * self.stretch))):
            start = end
        return start, end

    def first_kept(self, sweep: int) -> int:
        """Where the draws that are kept at a sweep begin."""
        first = sweep
        for _ in range(KEPT_STRETCHES):
            first = self.stretch_of(first)[0]
        return min(first + 1, sweep)
