"""Tidied cells -> the values of a record's fields, in one spelling whoever exported them."""

import re

import pandas as pd

from coatviz.corpus.reading.cells import (
    change,
    each_distinct,
    gather,
    matches,
    one_line,
    replace,
    split,
)
from coatviz.corpus.reading.numbers import URL_PREFIX, number_key
from coatviz.corpus.reading.records import JOIN

_TYPOGRAPHY = r"(?i)</?(sub|sup|inf|sp|sb|i|em|scp|italic|mml:\w+|jats:(sub|sup|italic))>"
_INLINE = r"(?i)</?(b|u|strong|span|font|mark|a)(\s[^<>]*=[^<>]*)?>"
# Only what is surely a tag: "x<y and z>0" is a chemist's range.
_TAG = r"(?i)</?(p|br|div|li|ul|ol|h\d|table|t[dhr]|image|abstract|\w+:[\w-]+)\s*/?>|<[a-z][\w:-]*\s+[\w:-]+=[^<>]*>|</[a-z][\w:-]*>"  # noqa: E501
MARKUP = f"(?:{_TYPOGRAPHY}|{_INLINE}|{_TAG})"
_DATE = r"\b(\d{4}[-./]\d\d[-./]\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?[ -][A-Z][a-z]{2}[ -]\d{4})(?:T|\b)"
_DOI = r"10\.\d{4,9}/[^\s,\]]*[^\s,.\]]"
_CLASS = r"[A-HY]\d\d[A-Z][1-9]\d{0,3}/\d{2,6}"
_CLASS_SPELLINGS = re.compile(
    r"([A-HY]) ?(\d\d) ?([A-Z])"
    r"(?:[- ]*(\d{1,4}) ?/ ?(\d{1,6})"  # G01J 1/42, A61K-039/12
    r"|(\d{4})(\d{2,6})"  # Derwent's H05K0009002
    r"|([ \d]{2}\d)(\d{2,6}))?"  # USPTO's "H01H  102"
)


def title(column: pd.Series) -> pd.Series:
    return one_line(replace(column, _TYPOGRAPHY))


def abstract(column: pd.Series) -> pd.Series:
    def unmarked(some: pd.Series) -> pd.Series:
        return one_line(replace(replace(some, f"{_TYPOGRAPHY}|{_INLINE}"), _TAG, " "))

    return change(column, r"[<\t\n]|  ", unmarked)


def items(column: pd.Series) -> pd.Series:
    """The items of cells that hold lists. Where a column has bars, semicolons belong to its items."""
    column = column[column != ""]
    if matches(column, r"\|").sum() * 4 > matches(column, r"[;；\n]").sum():
        found = split(column, r"\|")
    else:
        found = split(column, r"""[|;；\n]|^\[['"]|['"], ?['"]|['"]\]$""")
    return one_line(found[found != ""])


def assignee(column: pd.Series) -> pd.Series:
    return gather(replace(items(column), r"\s*\[[A-Z]{2}\]$"), len(column))


def cpc(column: pd.Series) -> pd.Series:
    respell = ~matches(column, rf"^({_CLASS}( \| {_CLASS})*)?$")
    return change(column, respell, lambda some: each_distinct(some, _classes))


def _classes(cell: str) -> str:
    symbols = []
    for match in _CLASS_SPELLINGS.finditer(cell.upper()):
        section, number, subclass, *group = filter(None, match.groups())
        symbols.append(section + number + subclass + (f"{group[0].lstrip('0 ')}/{group[1]}" if group else ""))
    # A column of the analyst's own categories is kept as it is.
    return JOIN.join(dict.fromkeys(symbols or filter(None, map(str.strip, re.split(r"[|;\n]", cell)))))


def link(column: pd.Series) -> pd.Series:
    """Only web addresses, since pages make these clickable."""
    first = replace(column, r"(?s)\s.*")
    return first.where(matches(first, r"(?i)^https?://[^<>\"]+$"), "")


def family(column: pd.Series) -> pd.Series:
    """Where a vendor lists the members, the lowest stands for the family. -1 and 0 mean none."""
    members = items(column.mask(column.isin(["0", "-1"]), "")).sort_values()
    return gather(members[~members.index.duplicated()], len(column))


def priority(column: pd.Series, country: pd.Series | None = None) -> pd.Series:
    """Application numbers, free of the dates that stand beside them, with their country in front."""
    numbers = replace(items(column), r"\d\d:\d\d.*|" + _DATE + r"|([A-Z]) (?:19|20)\d{6}$", r"\2").str.strip(
        " ,"
    )
    numbers = number_key(replace(numbers, r"^(\d.*?)\s+([A-Z]{2})$", r"\2\1"))
    if country is not None:
        numbers = numbers.where(matches(numbers, "[A-Z]{2}"), country.iloc[numbers.index].array + numbers)
    # A bare date, year or rank in a column called "Priority" would make families of strangers.
    telling = matches(numbers, r"[A-Z]{2}.*\d{4}|\d{7}") & ~matches(numbers, r"^(19|20)\d\d[01]\d[0-3]\d$")
    return gather(numbers[telling], len(column))


def cites(column: pd.Series) -> pd.Series:
    """A reference that has a DOI is known by it."""
    references = replace(items(column), URL_PREFIX)
    references = replace(references, rf"^.*?({_DOI}).*$", r"\1")
    return gather(references[~matches(references, r"^\d{1,3}$")], len(column))  # a count, not a number


def identifiers(column: pd.Series) -> pd.Series:
    """The numbers in each cell. A DOI may hold semicolons."""
    is_doi = matches(column, rf"^\S*{_DOI}$")
    listed = items(column[~is_doi])
    return pd.concat([listed, column[is_doi]]).sort_index(kind="stable")
