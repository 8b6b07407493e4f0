"""Rows of cells, from a text file or a sheet -> a table: finds the header and squares the rows up to it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import batched, chain, islice

import pandas as pd
import pyarrow as pa

from coatviz.corpus.reading.cells import series
from coatviz.corpus.reading.headers import columns_by_role, header_key, vendor_of
from coatviz.corpus.reading.table import NoRecordsError, Table, check_shape

ROWS_ABOVE_HEADER = 100


def find_header(rows: Sequence[list[str]]) -> tuple[int, tuple[int, int]]:
    """The header's row number, and a score by which to compare readings of one file.

    It is the row that names most roles. Where none names two, it is the first that is as wide as the data.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = Counter(filter(None, filled))
    if not widths:
        return 0, (0, 0)
    usual, count = max(widths.items(), key=lambda width: (width[1] * min(width[0], 3), width[0]))
    roles = [_roles_named(row) for row in rows]
    best = max(range(len(rows)), key=lambda number: (roles[number], filled[number] >= usual, -number))
    if roles[best] < 2:
        best = next(number for number, width in enumerate(filled) if width >= usual)
    return best, (roles[best] if filled[best] > 1 else 0, count if usual > 1 else 0)


def _roles_named(row: list[str]) -> int:
    labels = [cell for cell in row[:500] if 0 < len(cell) < 80]
    return len({headers[0] for headers in columns_by_role(labels).values()})


def _is_record(row: list[str]) -> bool:
    """In a table without a header, the first row must not be lost as one."""
    return _roles_named(row) == 0 and any(len(cell) > 200 or re.search(r"\d{6}", cell) for cell in row)


def table_from_rows(name: str, rows: Iterable[list[str]]) -> Table:
    rows = iter(rows)
    top = list(islice(rows, ROWS_ABOVE_HEADER))
    if not any(cell.strip() for row in top for cell in row):
        raise NoRecordsError(f"{name} is empty. Export it again.")
    number, _ = find_header(top)
    if _is_record(top[number]):
        top.insert(number, [""] * len(top[number]))
    header = top[number]
    check_shape(name, 0, len(header))
    misfits: list[str] = []
    chunks: list[list[pa.Array]] = [[] for _ in header]
    for batch in batched(_squared(name, header, chain(top[number + 1 :], rows), misfits), 4096, strict=False):
        for column, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array(cells, pa.large_string()))
    columns = {
        label: series(pa.chunked_array(column, pa.large_string()))
        for label, column in zip(distinct_labels(header), chunks, strict=True)
    }
    return Table(name, pd.DataFrame(columns), misfits=misfits)


def _squared(
    name: str, header: list[str], rows: Iterable[list[str]], misfits: list[str]
) -> Iterable[list[str]]:
    width, named_width = len(header), _filled_width(header)
    spills = header_key(vendor_of(header).spills)
    spill = max(
        (i for i, cell in enumerate(header) if spills and header_key(cell).startswith(spills)), default=0
    )
    kept = stored = 0
    for number, row in enumerate(rows, 1):
        if row == header or not any(row):  # a header comes again where pages were pasted together
            continue
        kept, stored = kept + 1, stored + len(row)
        if not kept % 1024:
            check_shape(name, kept, width, stored)
        if spill and (surplus := _filled_width(row) - named_width) > 0:
            del row[spill + 1 : spill + 1 + surplus]
        if len(row) == width:
            yield row
        elif _filled_width(row) <= width:
            yield (row + [""] * width)[:width]
        else:
            misfits.append(f"Row {number} below the header: {', '.join(row)[:200]}")


def _filled_width(row: list[str]) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def distinct_labels(header: Iterable[str]) -> list[str]:
    labels: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        label = " ".join(cell.replace("\ufeff", "").split()) or f"Column {number}"
        while label in labels:
            label += f" ({number})"
        labels[label] = None
    return list(labels)
