"""Which column holds what, and how its names are split: guessed, then corrected by the analyst."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pandas as pd

from coatviz.corpus.reading import cells, teams
from coatviz.corpus.reading.choices import DATE_ORDERS, NAME_ORDERS, SEPARATORS
from coatviz.corpus.reading.headers import ROLES, header_words, names_other_people
from coatviz.corpus.reading.table import Table
from coatviz.corpus.reading.tidying import tidy
from coatviz.errors import CoatvizError

type Corrections = Mapping[str, str]
"""A header for a role ("" for none), or a value for one of `OPTIONS`."""

OPTIONS: dict[str, Collection[str]] = {
    "separator": SEPARATORS,
    "name_order": NAME_ORDERS,
    "date_order": DATE_ORDERS,
}
_SEPARATOR_SPELLINGS = {",": "comma", ";;": ";", "\n": "newline", "\\n": "newline", " ": "space"}

# Where the best column has a gap, the next one fills it.
_FILLED_FROM_SEVERAL = ("patent_id", "title", "abstract", "date", "cpc", "link", "aliases")
_NAME = r"(?:\p{Lu}[\pL.'’-]*,?(?: [\pL.'’-]+){1,4}|[\p{Han}\p{Hangul}]{2,4})"


@dataclass(frozen=True, eq=False)
class Plan:
    """How one table will be read."""

    table: Table
    columns: dict[str, list[str]]
    """The headers for each role that the table has."""
    separator: str
    name_order: str
    date_order: str
    notes: list[str]

    @property
    def has_text(self) -> bool:
        return bool(self.columns.keys() & {"title", "abstract", "term_counts"})

    @property
    def has_inventors(self) -> bool:
        return bool(self.columns.keys() & {"inventors", "last_names"})

    def choice(self, key: str) -> str:
        """What is in force for a role or an option, as a correction would give it."""
        return getattr(self, key) if key in OPTIONS else self.columns.get(key, [""])[0]


def checked(corrections: Corrections, tables: list[Table]) -> dict[str, str]:
    """`corrections` in their usual spelling, or an error that says what is wrong with one."""
    result = dict(corrections)
    if separator := result.get("separator"):
        result["separator"] = _SEPARATOR_SPELLINGS.get(separator, separator.strip())
    for key, value in result.items():
        if key in OPTIONS:
            if value not in OPTIONS[key]:
                raise CoatvizError(f"The {key.replace('_', ' ')} must be one of: {'  '.join(OPTIONS[key])}")
        elif key not in ROLES:
            raise CoatvizError(f'"{key}" is not a role. The roles are: {", ".join(ROLES)}.')
        elif value and not any(table.header_like(value) for table in tables):
            raise CoatvizError(f'No column is called "{value}". The columns are: {list_headers(tables)}.')
    return result


def list_headers(tables: list[Table]) -> str:
    headers = list(dict.fromkeys(header[:60] for table in tables for header in table.cells))
    return ", ".join(headers[:40]) + (f" and {len(headers) - 40} more" if len(headers) > 40 else "")


def plan_table(table: Table, corrections: Corrections) -> Plan:
    columns = _columns_by_header(table)
    for role in corrections.keys() & set(ROLES):
        if header := table.header_like(corrections[role]):
            columns[role] = [header]
        elif not corrections[role]:
            columns.pop(role, None)
    if corrections.get("inventors") == "":
        columns.pop("last_names", None)
    elif "inventors" in columns and "last_names" not in corrections:
        columns.pop("first_names", None), columns.pop("last_names", None)
    elif "last_names" in columns:
        columns.pop("inventors", None)
    notes = [] if table.vendor.name else _add_columns_by_content(table, columns, corrections)

    separator, name_order = "|", "first-last"
    if "inventors" in columns:
        header = columns["inventors"][0]
        names = without_vendors_marks(table, "inventors", tidy(cells.sample(table.cells[header])))
        separator = corrections.get("separator") or (
            "|" if header in table.lists else teams.guess_separator(names, table.vendor.separator)
        )
        name_order = table.vendor.name_order or teams.guess_name_order(
            teams.split_teams(names, None, separator)["name"]
        )
    name_order = corrections.get("name_order") or name_order
    return Plan(table, columns, separator, name_order, corrections.get("date_order", ""), notes)


def without_vendors_marks(table: Table, role: str, column: pd.Series) -> pd.Series:
    if not (pattern := table.vendor.remove.get(role)):
        return column
    return cells.replace(column, pattern, "\\1" if "(?P<keep>" in pattern else "").str.strip()


def _columns_by_header(table: Table) -> dict[str, list[str]]:
    columns = {}
    for role, headers in table.roles.items():
        usable = [header for header in headers if _suits(role, table.cells[header])]
        if usable:
            columns[role] = usable[:3] if role in _FILLED_FROM_SEVERAL else usable[:1]
    if "date" in columns:
        columns["date"] = columns["date"][:2]
    return columns


def _suits(role: str, column: pd.Series) -> bool:
    """Whether a column has anything in it, and not just a count where names or references belong."""
    values = tidy(cells.sample(column, 200).str.slice(0, 40))
    values = values[values != ""]
    if role == "inventors":
        return bool(cells.matches(values, r"\pL").any())
    if role == "cites":
        return bool((~cells.matches(values, r"^\d{1,5}(\.0)?$")).any())
    return not values.empty


def _add_columns_by_content(
    table: Table, columns: dict[str, list[str]], corrections: Corrections
) -> list[str]:
    """For headers that no list knows: the one spare column whose cells look right. Says what it took."""
    notes = []
    tests = {
        "patent_id": _holds_numbers,
        "inventors": _holds_teams,
        "abstract": _holds_abstracts,
        "title": _holds_titles,
    }
    for role, holds in tests.items():
        if role in columns or role in corrections or (role == "inventors" and "last_names" in columns):
            continue
        if role == "title" and "abstract" in table.roles and "inventors" not in columns:
            continue  # a table of abstracts, to be joined
        known = {header for headers in (*table.roles.values(), *columns.values()) for header in headers}
        spare = [header for header in table.cells.columns[:200] if header not in known]
        fitting = [h for h in spare if len(some := cells.sample(table.cells[h], 200)) and holds(h, some)]
        if len(fitting) == 1:
            columns[role] = fitting
            notes.append(f'{table.name}: the column "{fitting[0]}" was taken for {role}, by its contents.')
    return notes


def _holds_numbers(header: str, values: pd.Series) -> bool:
    is_publication = cells.matches(values, r"^[A-Z]{2}[- ]?\d{6,}[- ]?[A-Z]\d?$").mean() > 0.7
    return bool(is_publication and values.is_unique and not names_other_people(header))


def _holds_teams(header: str, values: pd.Series) -> bool:
    words = set(header_words(header))
    if names_other_people(header) or words & {
        "address",
        "city",
        "country",
        "keywords",
        "affiliations",
        "terms",
    }:
        return False
    several = cells.matches(values, rf"^{_NAME}(\s*[;|,；、\n]+\s*{_NAME})+$").mean()
    all_names = cells.matches(values, rf"^{_NAME}(\s*[;|,；、\n]+\s*{_NAME})*$").mean()
    firms = cells.matches(values, r"(?i)\b(inc|ltd|llc|corp|gmbh|co|university|univ)\b|公司|大学").mean()
    named = any(word.startswith(("inventor", "author")) for word in words)
    return bool(all_names > 0.7 and firms < 0.1 and (several > 0.3 or (named and "first" not in words)))


def _holds_abstracts(header: str, values: pd.Series) -> bool:
    prose = cells.matches(values, r"(\p{Ll}{2,} ){5}|\p{Han}{10}").mean() > 0.7
    return bool(prose and values.str.len().median() > 150)


def _holds_titles(header: str, values: pd.Series) -> bool:
    wordy = cells.matches(values, r"^[^|;]*(\pL{2,} \p{Ll}{2,} \pL{2,}|\p{Han}{6})[^|;]*$").mean() > 0.5
    return bool(wordy and values.str.len().median() <= 150 and values.nunique() * 2 > len(values))
