"""One Markov chain: its state, and the exact moves that advance it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from coatviz.sampling.blocks import look_up, tally
from coatviz.sampling.chance import new_stream
from coatviz.sampling.concentrations import draw_alpha, draw_gamma, draw_tau
from coatviz.sampling.desk import WINDOW, new_desk
from coatviz.sampling.eras import draw_eras
from coatviz.sampling.lanes import LANES, aligned_zeros
from coatviz.sampling.offers import ETA
from coatviz.sampling.problem import Problem
from coatviz.sampling.split_merge import new_sides, split_or_merge
from coatviz.sampling.state import (
    ALL_SLOTS,
    FREE,
    NO_SPARE,
    SPARE,
    WIDTH,
    Assignments,
    Groups,
    Priors,
    Topics,
    count_topics,
    counted_groups,
    in_group_order,
    repacked,
)
from coatviz.sampling.tables import Tables, leave_tables, new_tray, redraw_tables, seat_words
from coatviz.sampling.word_moves import OUT_OF_SLOTS, redraw_words

LEAST_ROOM = 2**20
"""Entries in the pool of groups' lists. With fewer, a small corpus would spend its time repacking them."""


@dataclass(frozen=True)
class Moves:
    """What a sweep does. Each part leaves the posterior unchanged."""

    words: bool = True
    seating: bool = True
    """Seat the words, which all that follows needs, and draw τ."""
    tables: bool = True
    split_merges: int = 8
    alpha: bool = True
    gamma: bool = True


@dataclass(frozen=True, eq=False)
class Position:
    """All that a chain needs to go on."""

    topic: np.ndarray
    offer: np.ndarray
    tau: np.ndarray
    era: np.ndarray
    spare: int
    alpha: float
    gamma: float
    leaning: np.ndarray


def starting_position(
    problem: Problem, topics: int, infinite: bool, generator: np.random.Generator
) -> Position:
    """Each word in a random group and a random one of so many topics."""
    documents = problem.training
    lengths = np.diff(documents.word_start)
    first, end = np.repeat(documents.offer_start[:-1], lengths), np.repeat(documents.offer_start[1:], lengths)
    topics = min(topics, len(first)) if infinite else topics
    return Position(
        topic=generator.permutation(np.resize(np.arange(topics, dtype=np.uint16), len(first))),
        offer=generator.integers(first, end, dtype=np.uint32),
        tau=np.full(topics + infinite, 1 / (topics + infinite)),
        era=generator.integers(len(problem.densities), size=topics + infinite),
        spare=topics if infinite else NO_SPARE,
        alpha=1.0,
        gamma=1.0,
        leaning=np.full(problem.people, 0.5),
    )


class Chain:
    def __init__(self, problem: Problem, position: Position, beta: float, window: int = WINDOW) -> None:
        self.problem, self.beta, self._window = problem, beta, window
        self.move_to(position)

    @property
    def infinite(self) -> bool:
        return self.topics.marks[SPARE] != NO_SPARE

    @property
    def priors(self) -> Priors:
        return Priors(self.alpha, self.beta, self.gamma, self.problem.densities)

    def position(self) -> Position:
        """Its words' picks are the chain's own arrays, which the next sweep changes."""
        used = np.flatnonzero(self.topics.era != FREE)[-1] + 1
        tau, era = self.topics.mass[:used].copy(), self.topics.era[:used].copy()
        spare = int(self.topics.marks[SPARE])
        return Position(*self.picks, tau, era, spare, self.alpha, self.gamma, self.leaning)

    def move_to(self, position: Position, room: int = LANES) -> None:
        """Take up a position, with room for so many more topics, and count everything afresh."""
        used = len(position.tau)
        # An odd number of cache lines a row spreads a column over the whole cache.
        slots = (-(-(used + room * (position.spare != NO_SPARE)) // LANES) | 1) * LANES
        self.picks = Assignments(position.topic.copy(), position.offer.copy())
        self.alpha, self.gamma = float(position.alpha), float(position.gamma)
        self.topics = Topics(
            word_counts=aligned_zeros(self.problem.terms, slots),
            totals=np.zeros(slots),
            mass=np.pad(position.tau, (0, slots - used)),
            era=np.pad(position.era, (0, slots - used), constant_values=FREE),
            date_factor=aligned_zeros(self.problem.densities.shape[1], slots),
            marks=np.array([position.spare, 0]),
        )
        self._desk = new_desk(slots, self._window)
        self._lean(position.leaning)
        self._follow_eras()
        count_topics(self.topics, self.documents.words, self.picks.topic)
        offer_group = self.documents.offer_group
        totals = tally(look_up(offer_group, self.picks.offer), len(self.problem.offers.members))
        self._count_groups(totals, in_group_order(offer_group, self.picks.offer, totals))

    def sweep(self, moves: Moves, generator: np.random.Generator) -> None:
        """If the slots run out, the sweep is made again with more, so their number alters no draw."""
        before = replace(self.position(), topic=self.picks.topic.copy(), offer=self.picks.offer.copy())
        random_state = generator.bit_generator.state
        while not self._try_sweep(moves, generator):
            self.move_to(before, room=len(self.topics.mass) * 3 // 2 - len(before.tau))
            generator.bit_generator.state = random_state

    def _try_sweep(self, moves: Moves, generator: np.random.Generator) -> bool:
        stream = new_stream(generator)
        if moves.words and not self._redraw_words(stream):
            return False
        if self.problem.offers.choice is not None:
            counts = self.problem.offers.relation_counts(self.picks.offer, self.problem.people) + ETA
            self._lean(generator.beta(counts[:, 1], counts[:, 0]))
        return not moves.seating or self._move_tables(moves, generator, stream)

    def _redraw_words(self, stream: np.ndarray) -> bool:
        document = 0
        while True:
            document = redraw_words(
                self.documents,
                self.picks,
                self.topics,
                self.groups,
                self.priors,
                self._desk,
                stream,
                document,
            )
            if document in (OUT_OF_SLOTS, len(self.documents.period)):
                return document != OUT_OF_SLOTS
            offers = np.diff(self.documents.offer_start[document : document + 2]).item()
            self._repack(self.groups, offers * len(self.topics.mass))

    def seat(self, stream: np.ndarray) -> Tables:
        order = in_group_order(self.documents.offer_group, self.picks.offer, self.groups.totals)
        words, cells = len(order), np.empty((len(self.topics.mass), 2), np.uint32)
        start, topic, seated = (
            np.empty(words + 1, np.uint32),
            np.empty(words, np.uint16),
            np.empty(words, np.uint32),
        )
        weights = self.alpha * self.topics.mass
        blank = Tables(start, topic, seated, seated, self.problem.word_periods)
        count = seat_words(self.groups, order, self.picks.topic, weights, blank, cells, stream)
        del order
        periods = look_up(self.problem.word_periods, seated) if self.dated else self.problem.word_periods
        return Tables(
            start[: count + 1], topic[:count], seated, look_up(self.documents.words, seated), periods
        )

    def _move_tables(self, moves: Moves, generator: np.random.Generator, stream: np.ndarray) -> bool:
        topics, tables, terms = self.topics, self.seat(stream), self.problem.terms
        if self.infinite:
            topics.mass[:] = tally(tables.topic, len(topics.mass))
            topics.mass[topics.marks[SPARE]] = self.gamma
        if moves.tables:
            tray = new_tray(terms, len(topics.mass), self.groups.totals.max())
            if not redraw_tables(tables, topics, self.priors, tray, stream):
                return False
        if moves.split_merges and self.infinite:
            sides = new_sides(terms, len(topics.date_factor), len(tables.topic))
            log_densities = np.log(self.problem.densities)
            if not split_or_merge(
                tables, topics, self.priors, log_densities, sides, moves.split_merges, stream
            ):
                return False
        leave_tables(tables, self.picks.topic)
        self._count_groups(self.groups.totals, tables.words)

        self.redraw_eras(generator)
        if moves.alpha:
            self.alpha = draw_alpha(self.alpha, self.groups.totals, len(tables.topic), generator)
        if self.infinite:
            if moves.gamma:
                self.gamma = draw_gamma(
                    self.gamma, int(np.count_nonzero(topics.totals)), len(tables.topic), generator
                )
            # τ comes last: the steps above integrate it out, so an earlier draw would be stale.
            topics.mass[topics.marks[SPARE]] = self.gamma
            topics.mass[:] = draw_tau(topics.mass, generator)
        return True

    def redraw_eras(self, generator: np.random.Generator) -> None:
        if self.dated:
            used = self.topics.era != FREE
            self.topics.era[used] = draw_eras(self.topic_periods()[used], self.problem.densities, generator)
        self._follow_eras()

    def group_topics(self) -> sparse.csr_array:
        groups = repacked(self.groups, 0)
        places = groups.topic.astype(np.int32), np.append(groups.start, groups.end).astype(np.int32)
        shape = len(groups.totals), ALL_SLOTS
        return sparse.csr_array((groups.counts.astype(np.float32), *places), shape=shape)

    def topic_periods(self) -> np.ndarray:
        """Slots × periods: counts of words."""
        periods, slots = self.topics.date_factor.shape
        cells = self.picks.topic * np.uint32(periods)
        cells += self.problem.word_periods
        return tally(cells, slots * periods).reshape(slots, periods)

    @property
    def dated(self) -> bool:
        return len(self.topics.date_factor) > 1

    def _lean(self, leaning: np.ndarray) -> None:
        self.leaning = leaning
        self.documents = self.problem.training._replace(offer_chance=self.problem.offers.chances(leaning))

    def _follow_eras(self) -> None:
        used = self.topics.era != FREE
        self.topics.date_factor[:] = self.problem.densities[self.topics.era].T * used
        self.topics.marks[WIDTH] = (np.flatnonzero(used)[-1] // LANES + 1) * LANES

    def _count_groups(self, totals: np.ndarray, order: np.ndarray) -> None:
        self._repack(counted_groups(totals, order, self.picks.topic, len(self.topics.mass)))

    def _repack(self, groups: Groups, room: int = 0) -> None:
        """Leave room to write each list anew. No document needs more entries than there are words."""
        room = max(room, int(groups.length.sum()), LEAST_ROOM)
        self.groups = repacked(groups, min(room, len(self.picks.topic)))
