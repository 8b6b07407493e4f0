"""Work that is done once for a corpus or an analysis, and shared by every tab."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary


def once[T](compute: Callable[[Any], T]) -> Callable[[Any], T]:
    """Keep a function's value for as long as its one argument lives. Tabs asking together share the work."""
    values: WeakKeyDictionary[Any, T] = WeakKeyDictionary()
    lock = Lock()

    @wraps(compute)
    def remembered(owner: Any) -> T:
        if owner not in values:
            with lock:
                if owner not in values:
                    values[owner] = compute(owner)
        return values[owner]

    return remembered
