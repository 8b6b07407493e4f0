"""What the analyst asks of a run, and what its worker answers."""

from dataclasses import dataclass, field
from enum import StrEnum


class State(StrEnum):
    STARTING = "starting"
    QUEUED = "queued"
    COMPILING = "compiling"
    RUNNING = "running"
    STOPPING = "stopping"
    PAUSED = "paused"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"
    FAILED = "failed"
    FINISHED = "finished"

    @property
    def active(self) -> bool:
        """Whether a worker is, or is about to be, at work."""
        return self in (State.STARTING, State.QUEUED, State.COMPILING, State.RUNNING, State.STOPPING)


@dataclass(frozen=True)
class Request:
    """The state that the analyst wants: FINISHED, PAUSED or CANCELLED."""

    goal: State = State.FINISHED
    time: float = 0.0
    """When it was asked. It also tells one request from the next."""
    extensions: dict[str, int | None] = field(default_factory=dict)
    """The further sweeps of each extension so far, under a key. With the seed, they determine the result."""


@dataclass(frozen=True)
class Status:
    state: State = State.INTERRUPTED
    sweep: int = 0
    planned_sweeps: int = 0
    """The best guess of where the run will end."""
    open_ended: bool = False
    """Whether the run will go on past that guess if its chains disagree."""
    phase: str = "start"
    seconds: float = 0.0
    seconds_left: float | None = None
    words_per_second: float | None = None
    converged: bool | None = None
    """The verdict, once the run has finished."""
    message: str = ""
    """Why the run failed, or what it had to recover from."""
    answers: float = -1.0
    """The time of the latest request that the worker has seen."""

    @property
    def fraction(self) -> float:
        if self.state is State.FINISHED:
            return 1.0
        return min(self.sweep / max(self.planned_sweeps, 1), 1.0)

    @property
    def label(self) -> str:
        """The state in the analyst's words."""
        match self.state:
            case State.QUEUED:
                return "Waiting its turn"
            case State.COMPILING:
                return "Compiling the sampler"
            case State.RUNNING:
                return "Sampling" if self.phase == "sampling" else "Warming up"
            case State.FINISHED:
                return "Converged" if self.converged else "Finished, not converged"
            case _:
                return self.state.capitalize()

    @property
    def detail(self) -> str:
        """What goes beside the label while the run is going."""
        match self.state:
            case State.QUEUED:
                return "other runs are using the computer's cores"
            case State.COMPILING:
                return "only the first time, for about half a minute"
            case State.RUNNING:
                left = f", about {duration(self.seconds_left)} left" if self.seconds_left else ""
                proviso = " if the chains agree by then" if self.open_ended else ""
                return f"sweep {self.sweep:,} of {self.planned_sweeps:,}{left}{proviso}"
            case _:
                return ""


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def count_range(low: int, high: int) -> str:
    return f"{low}" if low == high else f"{low}–{high}"
