"""Work that is done once for some records, a corpus or an analysis, and shared by every tab."""

from collections.abc import Callable
from functools import cached_property, wraps
from threading import Lock
from typing import Any, Concatenate
from weakref import WeakKeyDictionary


class shared_property[T](cached_property[T]):
    """A `cached_property` that tabs asking together compute once."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(once(compute))


def once[**P, T](compute: Callable[Concatenate[Any, P], T]) -> Callable[Concatenate[Any, P], T]:
    """Keep a function's value for as long as its first argument lives. Tabs asking together share the work.

    Further arguments, such as a progress callback, must not change the value.
    """
    values: WeakKeyDictionary[Any, T] = WeakKeyDictionary()
    locks: WeakKeyDictionary[Any, Lock] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(owner: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with locks.setdefault(owner, Lock()):
            if owner not in values:
                values[owner] = compute(owner, *args, **kwargs)
            return values[owner]

    return remembered
