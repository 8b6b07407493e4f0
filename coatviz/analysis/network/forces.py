"""The layout's compiled kernels. Lengths are in radii of the smallest node."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

LEAF = 16
"""Nodes in a leaf of the Barnes-Hut tree."""
OPENING = 1.4
"""A cell acts as one mass beyond this multiple of its own reach plus the leaf's."""
index = np.uint32
"""Loops over unsigned numbers need no check for negative indices, so they vectorise."""


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    jit = numba.njit(nogil=True, fastmath=True, error_model="numpy")(function)
    try:
        jit.enable_caching()
    except RuntimeError:  # No folder is writable: compile in each process.
        return jit
    return jit


@compiled
def relax(
    nodes: np.ndarray,
    indptr: np.ndarray,
    neighbours: np.ndarray,
    pulls: np.ndarray,
    gravity: np.ndarray,
    schedule: np.ndarray,
) -> None:
    """Move `nodes` (rows x, y, mass, radius, x speed, y speed) a step for each row of `schedule`.

    The energy is LinLog: an edge pulls with constant force, and masses repel as 1 / distance. Nodes that are
    close in memory must be close in the plane, since the tree is built over that order.
    """
    x, y, mass, radius, speed_x, speed_y = nodes[0], nodes[1], nodes[2], nodes[3], nodes[4], nodes[5]
    count = len(x)
    leaves = 1
    while leaves * LEAF < count:
        leaves *= 2
    cells = np.empty((2 * leaves, 4), np.float32)  # x, y, mass, reach; cell c has children 2c and 2c + 1
    near = np.empty((4, count), np.float32)
    near_x, near_y, near_mass, near_radius = near[0], near[1], near[2], near[3]
    stack = np.empty(64, np.int64)
    zero, tiny = np.float32(0), np.float32(1e-3)

    for step in range(len(schedule)):
        longest, tension, hardness = schedule[step, 0], schedule[step, 1], schedule[step, 2]
        for cell in range(1, 2 * leaves):
            width = 1
            while width * 2 <= cell:
                width *= 2
            start, stop = index((cell - width) * count // width), index((cell - width + 1) * count // width)
            total = centre_x = centre_y = reach = zero
            for i in range(start, stop):
                total += mass[i]
                centre_x += mass[i] * x[i]
                centre_y += mass[i] * y[i]
            centre_x, centre_y = centre_x / total, centre_y / total
            for i in range(start, stop):
                dx, dy = x[i] - centre_x, y[i] - centre_y
                extent = np.sqrt(dx * dx + dy * dy) + radius[i]
                reach = extent if extent > reach else reach
            cells[cell, 0], cells[cell, 1], cells[cell, 2], cells[cell, 3] = centre_x, centre_y, total, reach

        for leaf in range(leaves):
            own, found, depth = leaves + leaf, 0, 1
            stack[0] = 1
            while depth:
                depth -= 1
                cell = stack[depth]
                dx, dy = cells[cell, 0] - cells[own, 0], cells[cell, 1] - cells[own, 1]
                limit = OPENING * (cells[cell, 3] + cells[own, 3])
                if dx * dx + dy * dy > limit * limit:
                    near_x[found], near_y[found] = cells[cell, 0], cells[cell, 1]
                    near_mass[found], near_radius[found] = cells[cell, 2], zero
                    found += 1
                elif cell < leaves:
                    stack[depth], stack[depth + 1] = 2 * cell, 2 * cell + 1
                    depth += 2
                else:
                    for j in range((cell - leaves) * count // leaves, (cell - leaves + 1) * count // leaves):
                        near_x[found], near_y[found] = x[j], y[j]
                        near_mass[found], near_radius[found] = mass[j], radius[j]
                        found += 1

            for i in range(leaf * count // leaves, (leaf + 1) * count // leaves):
                here_x, here_y, own_radius, own_mass = x[i], y[i], radius[i], mass[i]
                force_x = force_y = push_x = push_y = stiffness = zero
                for j in range(index(found)):
                    dx, dy = here_x - near_x[j], here_y - near_y[j]
                    inverse = np.float32(1) / np.sqrt(dx * dx + dy * dy + tiny)
                    repulsion = near_mass[j] * inverse * inverse
                    force_x += repulsion * dx
                    force_y += repulsion * dy
                    overlap = (own_radius + near_radius[j]) * inverse - np.float32(1)
                    push = overlap * near_mass[j] / (near_mass[j] + own_mass) if overlap > zero else zero
                    push_x += push * dx
                    push_y += push * dy
                force_x -= gravity[0] * here_x
                force_y -= gravity[1] * here_y
                for edge in range(indptr[i], indptr[i + 1]):
                    dx, dy = x[neighbours[edge]] - here_x, y[neighbours[edge]] - here_y
                    pull = (
                        tension
                        * pulls[edge]
                        / (own_mass * np.sqrt(dx * dx + dy * dy + own_radius * own_radius))
                    )
                    force_x += pull * dx
                    force_y += pull * dy
                    stiffness += pull
                stiffness += np.float32(2) * gravity[1]
                move_x = np.float32(0.7) * speed_x[i] + force_x / stiffness
                move_y = np.float32(0.7) * speed_y[i] + force_y / stiffness
                length = np.sqrt(move_x * move_x + move_y * move_y)
                brake = longest / length if length > longest else np.float32(1)
                speed_x[i], speed_y[i] = brake * move_x, brake * move_y
                x[i] += speed_x[i] + hardness * push_x
                y[i] += speed_y[i] + hardness * push_y


@compiled
def settle(radii: np.ndarray, room: np.ndarray, spots: np.ndarray, chosen: np.ndarray) -> None:
    """Give each disc, largest first, the first of `spots` (cells of `room`, flattened) where it fits.

    `room` is each grid cell's distance to the nearest disc so far, in cells.
    """
    height, width = room.shape
    flat = room.ravel()
    cursor, fitted = 0, np.inf
    for disc in range(len(radii)):
        radius = radii[disc]
        if radius < 0.9 * fitted:  # Spots that were too tight for larger discs may do for this one.
            cursor, fitted = 0, radius
        while flat[spots[cursor]] < radius:
            cursor += 1
        chosen[disc] = spots[cursor]
        row, column = spots[cursor] // width, spots[cursor] % width
        reach = int(2 * radius) + 2
        for r in range(max(row - reach, 0), min(row + reach + 1, height)):
            for c in range(max(column - reach, 0), min(column + reach + 1, width)):
                room[r, c] = min(room[r, c], np.sqrt((r - row) ** 2 + (c - column) ** 2) - radius)
