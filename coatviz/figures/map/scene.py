"""What a map shows, in a form that knows nothing of patents."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from coatviz.figures import style

UNCERTAIN = 0.6
"""An edge below this confidence is drawn paler, and dashed."""
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Subject:
    """What an edge or a node is about."""

    label: str
    colours: tuple[str, str]
    """On a light page, and on a dark one."""
    muted: bool = False
    """Drawn in grey, behind the rest."""


@dataclass(frozen=True)
class Entry:
    """A line of the legend."""

    label: str
    colours: tuple[str, str]
    edges: int
    subjects: list[int]
    kind: str
    key: int
    """A click on the entry reports `kind` and `key`."""


@dataclass(frozen=True, eq=False)
class Scene:
    nodes: pd.DataFrame
    """By whole-number key: x, y (upwards), radius (in the same unit), label, weight, subject."""
    edges: pd.DataFrame
    """By whole-number key: source and target (keys of nodes), weight, subject, confidence (or NaN)."""
    subjects: list[Subject]
    """What `subject` indexes. As in Python, -1 is the last."""
    legend: list[Entry]
    title: str
    summary: str = ""
    """How much of the graph this is."""
    node_kind: str = "inventor"
    edge_kind: str = "pair"
    """A click reports the kind and the key."""
    node_unit: str = "patent"
    edge_unit: str = "joint patent"
    """What the weights count, in the singular."""
    directed: bool = False
    frame: str = ""
    """The reader's zoom is kept from one scene to the next for as long as this is the same."""
    bounds: list[float] = field(default_factory=list)
    """Left, bottom, right and top of the whole view. By default, those of the nodes."""
    marked: int | None = None
    """A node to ring and to label first."""

    @cached_property
    def ends(self) -> np.ndarray:
        """Each edge's source and target, as places in `nodes`."""
        return np.array([self.nodes.index.get_indexer(self.edges[end]) for end in ("source", "target")])

    @cached_property
    def box(self) -> list[float]:
        return self.bounds or bounds_of(self.nodes[["x", "y"]].to_numpy(), self.nodes["radius"].to_numpy())

    @cached_property
    def coloured(self) -> np.ndarray:
        """Which edges are not muted."""
        return self._lit[self.edges["subject"].to_numpy(int)]

    @cached_property
    def thinnest(self) -> float:
        """The least width of a coloured edge, in pixels. A few may be bolder than a crowd."""
        return float(np.clip(30 / np.sqrt(self.coloured.sum() + 1), 0.45, 1))

    @cached_property
    def importance(self) -> np.ndarray:
        """Who is labelled first. A node at 0 is grey and has no label."""
        weights = self.nodes["weight"].to_numpy(float)
        if self.node_kind == "inventor":
            # People matter by their own size, as far as their coloured edges bear it out.
            lit = np.tile(self.edges["weight"].to_numpy(float) * self.coloured, 2)
            scores = np.minimum(weights, np.bincount(self.ends.ravel(), lit, len(weights)))
        else:
            scores = weights * self._lit[self.nodes["subject"].to_numpy(int)]
        return np.where(self.nodes.index == self.marked, np.finfo(np.float32).max, scores)

    @cached_property
    def _lit(self) -> np.ndarray:
        return ~np.array([subject.muted for subject in self.subjects])

    @cached_property
    def key_line(self) -> str:
        """How to read sizes and dashes."""
        parts = [f"Line width: {self.edge_unit}s", f"Dot size: {self.node_unit}s"]
        if (self.edges["confidence"] < UNCERTAIN).any():
            parts.append(f"Dashed: topic under {UNCERTAIN:.0%} sure")
        return " · ".join(parts)

    @cached_property
    def packed(self) -> bytes:
        """For scene.js: a version, a JSON header's length, the header, then columns of 4-byte numbers."""
        nodes, edges, count = self.nodes, self.edges, len(self.subjects)
        floats = [nodes["x"], nodes["y"], nodes["radius"], nodes["weight"], self.importance]
        columns = [
            *(np.asarray(column, "<f4") for column in floats),
            *(np.asarray(column, "<i4") for column in (nodes.index, nodes["subject"] % count)),
            *(np.asarray(edges[name], "<f4") for name in ("weight", "confidence")),
            *(np.asarray(column, "<i4") for column in (edges.index, *self.ends, edges["subject"] % count)),
        ]
        body = b"".join(column.tobytes() for column in columns)
        header = {
            "labels": nodes["label"].tolist(),
            "edgeCount": len(edges),
            "subjects": [vars(subject) for subject in self.subjects],
            "legend": [asdict(entry) for entry in self.legend],
            "title": self.title,
            "summary": self.summary,
            "keyLine": self.key_line,
            "kinds": {"node": self.node_kind, "edge": self.edge_kind},
            "units": {"node": self.node_unit, "edge": self.edge_unit},
            "directed": self.directed,
            "frame": self.frame,
            "box": self.box,
            "marked": self.marked,
            "uncertain": UNCERTAIN,
            "thinnest": self.thinnest,
            "inks": [style.ink(False), style.ink(True)],
            "papers": [style.paper(False), style.paper(True)],
        }
        text = json.dumps(header, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        text += b" " * (-len(text) % 4)
        version = hashlib.sha256(text + body).digest()[:8]
        return version + len(text).to_bytes(4, "little") + text + body


def bounds_of(places: np.ndarray, radii: np.ndarray) -> list[float]:
    if not len(places):
        return [-1, -1, 1, 1]
    return [*(places - radii[:, None]).min(axis=0).tolist(), *(places + radii[:, None]).max(axis=0).tolist()]


def browser_code() -> str:
    """JavaScript that defines `MapView` and `unpackScene`, with no imports."""
    files = ("scene.js", "paint.js", "picture.js", "view.js")
    return "\n".join((_HERE / file).read_text(encoding="utf-8") for file in files)


def browser_style() -> str:
    return (_HERE / "map.css").read_text(encoding="utf-8")
