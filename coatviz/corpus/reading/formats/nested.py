"""JSON, and nested records of any origin. A path through a record becomes a header: `inventors.name`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from coatviz.corpus.reading import limits
from coatviz.corpus.reading.cells import series
from coatviz.corpus.reading.headers import columns_by_role
from coatviz.corpus.reading.records import JOIN
from coatviz.corpus.reading.table import NoRecordsError, Table, check_shape
from coatviz.errors import CoatvizError

_WRAPPERS = ("data", "results", "patents", "records", "items", "works", "hits", "documents", "docs", "rows")
_BETWEEN_VALUES = re.compile(r"(?:[\s\ufeff]+|(?://|#|```).*)*+")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")


def read_json(name: str, text: str) -> Table:
    try:
        return table_from_objects(name, (record for value in _values(text) for record in _records(value)))
    except json.JSONDecodeError as error:
        raise CoatvizError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
            "Is the download cut short?"
        ) from error
    except RecursionError as error:
        raise CoatvizError(
            f"{name} is nested deeper than the limit of {limits.JSON_DEPTH} levels."
        ) from error


def _values(text: str) -> Iterator[Any]:
    """One value, or one a line."""
    decoder, end = json.JSONDecoder(parse_int=str, strict=False), 0
    while (start := _BETWEEN_VALUES.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        value, end = decoder.raw_decode(text, start)
        yield value


def _records(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    """The records inside an API's envelope, a list of pages, or an object keyed by number."""
    _check_depth(depth)
    if isinstance(value, list):
        inner = value
    elif not isinstance(value, dict):
        return
    elif depth == 0 and all(isinstance(item, dict) and "0" in item for item in value.values()):
        inner = pd.DataFrame(value).to_dict("records")  # as pandas writes a table by default
    elif columns_by_role(list(value)[:200]).keys() & {"title", "abstract", "inventors", "patent_id"} and not (
        depth == 0 and any(key in value for key in _WRAPPERS) and "inventors" not in value
    ):
        yield value
        return
    elif wrappers := [value[key] for key in _WRAPPERS if isinstance(value.get(key), list | dict)]:
        inner = wrappers[:1]
    elif len(value) > 1 and all(isinstance(item, dict) for item in value.values()) and depth == 0:
        inner = [{"id": key} | item for key, item in value.items()]
    elif depth == 0 and (lists := [v for v in value.values() if isinstance(v, list) and _holds_objects(v)]):
        inner = max(lists, key=len)
    else:
        yield value
        return
    for item in inner:
        yield from _records(item, depth + 1)


def _holds_objects(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict)


def table_from_objects(name: str, records: Iterable[dict[str, Any]]) -> Table:
    columns: dict[str, list[str]] = {}
    lists: set[str] = set()
    count = stored = 0
    for record in records:
        for path, cell in _flatten(record, "", lists, depth=0).items():
            column = columns.setdefault(path, [])
            column += [""] * (count - len(column))
            column.append(cell)
            stored += 1
        count += 1
        check_shape(name, count, len(columns), stored)
    if not count:
        raise NoRecordsError(f"{name} holds no list of records. Did the search find anything?")
    cells = {path: _column(column + [""] * (count - len(column))) for path, column in columns.items()}
    return Table(name, pd.DataFrame(cells), frozenset(lists))


def _column(cells: list[str]) -> pd.Series:
    try:
        return series(pa.array(cells, pa.large_string()))
    except UnicodeEncodeError:  # JSON can spell half of a character, and does where text was cut to length
        return _column([_HALF_CHARACTER.sub("\ufffd", cell) for cell in cells])


def _flatten(value: Any, path: str, lists: set[str], depth: int) -> dict[str, str]:
    _check_depth(depth)
    if isinstance(value, dict):
        if path.endswith("inverted_index"):
            return {path: _from_inverted_index(value)}
        flat: dict[str, str] = {}
        for key, item in value.items():
            inner = f"{path}.{key}" if path else _HALF_CHARACTER.sub("", key)
            if isinstance(item, dict | list | tuple):
                flat |= _flatten(item, inner, lists, depth + 1)
            else:
                flat[inner] = as_text(item)
        return flat
    if not isinstance(value, list | tuple):
        return {path: as_text(value)}
    if value and all(isinstance(item, str) for item in value):
        lists.add(path)
        return {path: JOIN.join(value)}
    if value and all(isinstance(item, dict) and "text" in item and len(item) <= 3 for item in value):
        english = [item for item in value if "en" in (item.get("lang"), item.get("language"))]
        return {path: as_text((english or value)[0]["text"])}
    items = [_flatten(item, path, lists, depth + 1) for item in value]
    paths = dict.fromkeys(inner for item in items for inner in item)
    check_shape(f"The list {path}", len(items), len(paths), sum(map(len, items)))
    lists.update(paths)
    # An item that lacks a field keeps its place, so that names and ids stay in step.
    return {inner: JOIN.join(item.get(inner, "") for item in items) for inner in paths}


def _from_inverted_index(index: dict[str, Any]) -> str:
    """OpenAlex gives an abstract as each word's positions."""
    places = [
        (int(place), word)
        for word, positions in index.items()
        if isinstance(positions, list)
        for place in map(as_text, positions)
        if place.isdecimal() and len(place) < 10
    ]
    return " ".join(word for _, word in sorted(places))


def _check_depth(depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise RecursionError


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():  # a spreadsheet's 7654321.0
        return str(int(value))
    return "" if value is None else str(value)
