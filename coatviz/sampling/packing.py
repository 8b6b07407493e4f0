"""Dataclasses of arrays, to and from the flat named arrays that an .npz file holds."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np
from scipy import sparse

SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def pack(record: Any, prefix: str) -> dict[str, np.ndarray]:
    arrays: dict[str, np.ndarray] = {}
    for field in fields(record):
        name, value = f"{prefix}.{field.name}", getattr(record, field.name)
        if sparse.issparse(value):
            arrays |= {f"{name}.{part}": np.asarray(getattr(value, part)) for part in SPARSE_PARTS}
        else:
            arrays[name] = np.asarray(value)
    return arrays


def unpack[T](kind: type[T], arrays: Mapping[str, np.ndarray], prefix: str) -> T:
    def value(name: str) -> Any:
        if name in arrays:
            return arrays[name][()]
        *parts, shape = (arrays[f"{name}.{part}"] for part in SPARSE_PARTS)
        return sparse.csr_array(tuple(parts), shape=tuple(shape))

    return kind(*(value(f"{prefix}.{field.name}") for field in fields(kind)))  # type: ignore[arg-type]
