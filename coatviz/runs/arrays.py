"""Results, traces and checkpoints as plain arrays in .npz files, which carry their own checksums."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.files import atomic_write
from coatviz.model import Influence, Result, Verdict

_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    with atomic_write(path) as stream:
        np.savez(stream, allow_pickle=False, **arrays)


def open_arrays(path: Path) -> dict[str, np.ndarray]:
    with path.open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        return dict(arrays)


def save_trace(path: Path, trace: pd.DataFrame) -> None:
    text = trace.select_dtypes(exclude="number").columns
    save_arrays(path, {name: trace[name].to_numpy(str if name in text else None) for name in trace})


def open_trace(path: Path) -> pd.DataFrame:
    return pd.DataFrame(open_arrays(path))


def save_result(path: Path, result: Result) -> None:
    save_arrays(path, _flatten("result", result))


def open_result(path: Path) -> Result:
    return _rebuild("result", open_arrays(path))


def _flatten(name: str, value: Any) -> dict[str, Any]:
    """Name each array by its place in the result: `result.views.0.indices`."""
    match value:
        case None:
            return {}
        case Verdict():
            return {name: json.dumps(asdict(value), default=lambda number: number.item())}
        case Result() | Influence():
            parts = {field.name: getattr(value, field.name) for field in fields(value)}
        case sparse.sparray():
            parts = {part: np.asarray(getattr(value.tocsr(), part)) for part in _SPARSE_PARTS}
        case tuple():
            parts = {str(number): view for number, view in enumerate(value)}
        case _:
            return {name: value}
    return {key: array for part in parts for key, array in _flatten(f"{name}.{part}", parts[part]).items()}


def _rebuild(name: str, arrays: dict[str, np.ndarray]) -> Any:
    if name == "result.verdict":
        verdict = json.loads(arrays[name].item())
        return Verdict(**verdict | {"major_topics": tuple(verdict["major_topics"])})
    if name in arrays:
        return arrays[name] if arrays[name].ndim else arrays[name].item()
    names = (key.removeprefix(f"{name}.").split(".")[0] for key in arrays if key.startswith(f"{name}."))
    parts = {part: _rebuild(f"{name}.{part}", arrays) for part in dict.fromkeys(names)}
    match name:
        case "result":
            return Result(views=parts.pop("views", ()), **parts)
        case "result.influence":
            return Influence(**parts)
        case "result.views":
            return tuple(parts.values())
    matrix = sparse.csr_array((parts["data"], parts["indices"], parts["indptr"]), shape=tuple(parts["shape"]))
    matrix.check_format(full_check=True)  # scipy's compiled code trusts the indices
    return matrix
