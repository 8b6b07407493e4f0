"""Where nodes stand: each connected component is laid out alone, and the components are packed."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
lazy from scipy.spatial import KDTree

from coatviz.analysis.network.communities import between_groups, partition
from coatviz.analysis.network.forces import LEAF, relax, settle

ASPECT = 1.55
"""The map's width over its height."""
SPACING = 3.4
"""The radius of a node's fair share of the plane, over its own radius."""
MARGIN = 1.3
"""A node's radius with the clear space around it, over its own radius."""
TENSION = 2.8
"""How hard edges pull, against the repulsion."""
ACROSS = 0.2
"""The pull of an edge between communities, against one inside."""
SMALL, LARGE = 100, 15_000
"""Past `SMALL` nodes a component starts from its communities. Past `LARGE` each is laid out alone."""
STEPS_A_TREE = 15
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def arrange(
    weights: sparse.csr_array, radii: np.ndarray, groups: np.ndarray | None = None, spacing: float = SPACING
) -> np.ndarray:
    """Nodes × 2 positions for a symmetric matrix of weights, in the unit of `radii`. Always the same.

    `groups` are the graph's communities, if they are known already.
    """
    count, component = connected_components(weights, directed=False)
    areas = np.bincount(component, radii**2)
    # A large component that is most of the graph takes the map's shape, and the others gather around it.
    is_mainland = (areas > areas.sum() / 2) & (np.bincount(component) > SMALL)
    places, reach = _each_alone(weights, radii, component, groups, spacing, np.where(is_mainland, ASPECT, 1))
    ashore = is_mainland[component]
    shore = (np.hypot(places[ashore, 0] / ASPECT, places[ashore, 1]) + radii[ashore]).max(initial=0)
    centres = np.zeros((count, 2))
    centres[~is_mainland] = _pack(reach[~is_mainland] + spacing / 4 * radii.min(), shore)
    return places + centres[component]


def _each_alone(
    weights: sparse.csr_array,
    radii: np.ndarray,
    parts: np.ndarray,
    groups: np.ndarray | None,
    spacing: float,
    aspects: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Lay out each of `parts`, which no edge joins, around the origin. Also gives how far each reaches."""
    order = np.argsort(parts, kind="stable")
    bounds = np.searchsorted(parts[order], np.arange(parts.max() + 2))
    weights, radii = weights[order][:, order], radii[order]
    places = _sunflowers(parts[order], radii, spacing)
    places[np.diff(bounds)[parts[order]] == 1] = 0
    for part in np.flatnonzero(np.diff(bounds) > 1):
        first, last = bounds[part : part + 2]
        span = slice(first, last)
        if last - first <= SMALL:
            edges = slice(weights.indptr[first], weights.indptr[last])
            indptr = weights.indptr[first : last + 1] - edges.start
            block = weights.data[edges], weights.indices[edges] - first, indptr
            laid = _spread(block, radii[span], places[span], spacing, 1)
        else:
            inner = weights[span, span]
            found = partition(inner) if groups is None else np.unique_inverse(groups[order[span]])[1]
            laid = _by_groups(inner, radii[span], found, spacing, aspects[part])
        places[span] = laid - (laid.min(axis=0) + laid.max(axis=0)) / 2
    return places[np.argsort(order)], np.maximum.reduceat(np.hypot(*places.T) + radii, bounds[:-1])


def _by_groups(
    weights: sparse.csr_array, radii: np.ndarray, groups: np.ndarray, spacing: float, aspect: float
) -> np.ndarray:
    edges = weights.tocoo()
    inside = groups[edges.row] == groups[edges.col]
    coarse = between_groups(weights, groups)
    if len(radii) > LARGE and groups.any():
        inner = sparse.csr_array((edges.data[inside], (edges.row[inside], edges.col[inside])), weights.shape)
        places, reach = _each_alone(inner, radii, groups, None, spacing, np.ones(coarse.shape[0]))
        return places + arrange(coarse, reach / MARGIN, spacing=1.2 * MARGIN)[groups]
    centres = arrange(coarse, np.sqrt(np.bincount(groups, radii**2)), spacing=spacing)
    start = centres[groups] + 0.7 * _sunflowers(groups, radii, spacing)
    # Each node hands its mass to its edges, so that a hub's many partners do not crush it.
    strength = edges.data * np.where(inside, 1, ACROSS)
    handed = radii**2 / np.bincount(edges.row, strength)
    pulls = strength * (handed[edges.row] + handed[edges.col]), weights.indices, weights.indptr
    return _spread(pulls, radii, start, spacing, aspect)


def _sunflowers(groups: np.ndarray, radii: np.ndarray, spacing: float) -> np.ndarray:
    """Each group's nodes on a spiral around the origin, the largest in the middle."""
    order = np.lexsort((-radii, groups))
    areas = radii[order] ** 2
    before = np.cumsum(areas) - areas
    first = np.searchsorted(groups[order], groups[order])
    distance = spacing * np.sqrt(before - before[first] + areas / 2)
    angle = GOLDEN_ANGLE * np.arange(len(radii))
    return (distance[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))[np.argsort(order)]


def _spread(
    edges: tuple[np.ndarray, np.ndarray, np.ndarray],
    radii: np.ndarray,
    start: np.ndarray,
    spacing: float,
    aspect: float,
) -> np.ndarray:
    """Relax one component, given as CSR arrays: loosely at first, and without overlaps in the end."""
    pulls, neighbours, indptr = edges
    count, unit = len(radii), np.sqrt(np.mean(radii**2))
    pulls = pulls * (count / pulls.sum())
    nodes = np.zeros((6, count), np.float32)
    nodes[:2], nodes[2], nodes[3] = start.T / unit, (radii / unit) ** 2, radii / unit * MARGIN
    # In this well, masses with no edges would fill an ellipse evenly, each with its fair share.
    gravity = (np.array([2, 2 * aspect]) / (1 + aspect) / spacing**2).astype(np.float32)

    steps = 60 if count <= LEAF else 180
    progress = np.arange(steps) / steps
    hottest = spacing * max(count**0.5 / 8, 1)
    longest = hottest * (0.02 / hottest) ** progress
    tension = TENSION * np.maximum(2 - 2 * progress, 1) * count**0.25 / spacing
    schedule = np.column_stack([longest, tension, np.clip(3 * progress - 1.5, 0, 1)]).astype(np.float32)
    order = np.arange(count)
    for stage in np.split(schedule, steps // STEPS_A_TREE) if count > SMALL else [schedule]:
        if count > SMALL:
            nearby = KDTree(nodes[:2].T, leafsize=LEAF).indices
            nodes, order = np.ascontiguousarray(nodes[:, nearby]), order[nearby]
            moved = sparse.csr_array((pulls, neighbours, indptr), (count, count))[nearby]
            pulls, neighbours, indptr = moved.data, np.argsort(nearby)[moved.indices], moved.indptr
        arrays = indptr.astype(np.uint32), neighbours.astype(np.uint32), pulls.astype(np.float32)
        relax(nodes, *arrays, gravity, stage)
    return unit * nodes[:2].T[np.argsort(order)]


def _pack(radii: np.ndarray, shore: float) -> np.ndarray:
    """Centres for discs that fill a rounded box from its middle, largest first.

    They keep clear of the mainland's ellipse, whose half height is `shore`.
    """
    if not len(radii):
        return np.empty((0, 2))
    cell = max(radii.min() / 2, np.sqrt(shore**2 + 2 * np.sum(radii**2)) / 1000)
    sizes, shore = radii / cell, shore / cell
    # However the discs before it lie, some spot inside this half height is free for the next.
    rows = int(np.sqrt(shore**2 + np.sum((2 * sizes + 1) ** 2) / ASPECT) + sizes.max()) + 2
    y, x = np.ogrid[-rows : rows + 1, -int(rows * ASPECT) : int(rows * ASPECT) + 1]
    across, up = (x.astype(np.float32) / ASPECT) ** 2, y.astype(np.float32) ** 2
    ring = np.sqrt(np.sqrt(across**2 + up**2))
    room = np.sqrt(across + up) - np.float32(shore) if shore else np.full_like(ring, 2 * rows)
    spots = np.flatnonzero(room > 0)
    spots = spots[np.argsort((ring.ravel()[spots] * 8).astype(np.uint16), kind="stable")]
    order = np.argsort(-sizes, kind="stable")
    chosen = np.empty(len(radii), np.int64)
    settle(sizes[order], room, spots, chosen)
    row, column = np.divmod(chosen, ring.shape[1])
    return cell * np.column_stack([x[0, column], y[row, 0]])[np.argsort(order)]
