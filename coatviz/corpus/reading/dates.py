"""Dates as vendors and spreadsheets spell them. A cell may hold more than a date; the first is taken."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

_YEAR = r"(?<![\dA-Za-z])(?P<year>(?:1[6-9]|2[01])\d\d)"
_SHORT_YEAR = r"(?P<year>\d{4}|\d\d)(?!\d)"
_MONTHS = "jan|ene feb|fev mar|mae|mrz apr|avr|abr may|mai jun|juin jul|juil aug|aou|ago sep|set oct|okt|out nov dec|dez|dic"  # noqa: E501
_MONTH_NUMBERS = {
    name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")
}
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(_MONTH_NUMBERS)})[a-z]{{0,8}}\.?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)",
        rf"(?<!\d)(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_SHORT_YEAR}",
        rf"(?<!\d)(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_SHORT_YEAR}",
        rf"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?[-. /]*(?:de )?{_MONTH}[-, /]*(?:de )?{_SHORT_YEAR}",
        rf"{_MONTH}[- /]*(?:(?P<day>\d\d?)(?:st|nd|rd|th)?[-, /]+)?{_YEAR}",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        r"^(?P<serial>\d{5})(?:\.\d+)?$",
        r"^(?P<milliseconds>\d{12,13})$",
        rf"{_YEAR}(?:[-/年](?P<month>0?[1-9]|1[0-2]))?(?!\d)",
    )
]


class Dates(NamedTuple):
    values: pd.Series
    ambiguous: str
    """A cell whose day and month could not be told apart, so that only years were kept; or ""."""
    unreadable: pd.Series
    """The cells that hold something, but no date."""


def read_dates(column: pd.Series, order: str = "") -> Dates:
    codes, distinct = pd.factorize(column)
    cells = distinct.tolist()
    found = [_fields(cell) for cell in cells]
    slashed = {
        c: (int(f["first"]), int(f["second"])) for c, f in zip(cells, found, strict=True) if "first" in f
    }
    order = order or _order_shown(list(slashed.values()))
    ambiguous = "" if order else next((c for c, (a, b) in slashed.items() if a != b and max(a, b) <= 12), "")
    days = np.array([_date(fields, order) for fields in found], "datetime64[D]")
    values = pd.Series(days[codes].astype("datetime64[s]"), column.index)
    return Dates(values, ambiguous, column[values.isna() & (column != "")])


def _fields(cell: str) -> dict[str, str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", cell[:200]) if not unicodedata.combining(c))
    plain = unicodedata.normalize("NFC", plain).lower()
    for spelling in _SPELLINGS:
        if match := spelling.search(plain):
            return {name: value for name, value in match.groupdict().items() if value}
    return {}


def _order_shown(pairs: list[tuple[int, int]]) -> str:
    day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
    return "" if day_first == month_first else "day-first" if day_first else "month-first"


def _date(fields: dict[str, str], order: str) -> date | None:
    if "serial" in fields:  # a spreadsheet's count of days
        return date(1899, 12, 30) + timedelta(int(fields["serial"]))
    if "milliseconds" in fields:  # as pandas writes JSON
        return date(1970, 1, 1) + timedelta(milliseconds=int(fields["milliseconds"]))
    if not fields:
        return None
    year = int(fields["year"])
    if year < 100:
        year += 2000 if 2000 + year <= date.today().year + 1 else 1900
    month = _MONTH_NUMBERS.get(fields.get("month", "")) or int(fields.get("month", 1))
    day = int(fields.get("day", 1))
    if "first" in fields:
        first, second = int(fields["first"]), int(fields["second"])
        order = order or ("day-first" if first == second else _order_shown([(first, second)]))
        day, month = {"day-first": (first, second), "month-first": (second, first), "": (1, 1)}[order]
    with suppress(ValueError):
        return date(year, month or 1, day or 1) if 1600 <= year < 2200 else None
    return None
