"""One table, read by its plan: a record's fields for each row, and the names on it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coatviz.corpus.reading import cells, fields
from coatviz.corpus.reading.dates import read_dates
from coatviz.corpus.reading.mapping import Plan, without_vendors_marks
from coatviz.corpus.reading.numbers import URL_PREFIX, number_key
from coatviz.corpus.reading.teams import split_teams, whole_names
from coatviz.corpus.reading.tidying import ROUNDED, tidy, whole_numbers

PASSED_THROUGH = ("term_counts", "abstract_key")
_NUMBERS = ("patent_id", "application", "aliases", "family", "priority", "cites", "inventor_ids", "date")
_LENS_ID = r"^\d{3}(-\d{3}){3}-\d\d[\dX]$"


@dataclass(frozen=True, eq=False)
class Rows:
    plan: Plan
    fields: pd.DataFrame
    """The columns of `Records.table`, with `key` (the number to join on, or "") and `team` (as written)."""
    people: pd.DataFrame
    """name and inventor_id, indexed by row."""
    notes: list[str]


def read_rows(plan: Plan, limit: int | None = None) -> Rows:
    reader = _Reader(plan, limit)
    team, people = reader.people()
    found = pd.DataFrame(
        {
            **reader.identity(),
            "title": fields.title(reader.column("title")),
            "abstract": fields.abstract(reader.column("abstract")),
            "date": reader.dates(),
            "assignee": fields.assignee(reader.column("assignee")),
            "cpc": fields.cpc(reader.column("cpc")),
            "family": fields.family(reader.column("family")),
            "cites": fields.cites(reader.column("cites")),
            "team": team,
            "source": plan.table.name,
            **{role: reader.cells[plan.columns[role][0]] for role in PASSED_THROUGH if role in plan.columns},
        }
    )
    return Rows(plan, found, people, reader.notes)


class _Reader:
    def __init__(self, plan: Plan, limit: int | None) -> None:
        self.plan = plan
        self.cells = plan.table.cells.iloc[:limit]
        self.notes = [*plan.table.notes, *plan.notes]
        if "sequence" in plan.columns and not plan.has_text:  # the first inventor or class may be on any row
            places = pd.to_numeric(self.column("sequence"), errors="coerce").to_numpy()
            self.cells = self.cells.iloc[np.argsort(places, kind="stable")].reset_index(drop=True)

    def columns(self, role: str) -> list[pd.Series]:
        headers = self.plan.columns.get(role, ())
        columns = [without_vendors_marks(self.plan.table, role, tidy(self.cells[h])) for h in headers]
        if role not in _NUMBERS:
            return columns
        for header, column in zip(headers, columns, strict=True):
            if len(rounded := column[cells.matches(column, ROUNDED)]):
                self.notes.append(
                    f'{self.plan.table.name}: a spreadsheet rounded {len(rounded):,} numbers in "{header}", '
                    f"such as {rounded.iloc[0]}, so they are not used. The original export has them whole."
                )
        # 7,654,321 is how the US prints a patent number, and is kept as written.
        return [whole_numbers(column, ungroup=role != "patent_id") for column in columns]

    def column(self, role: str) -> pd.Series:
        return cells.first_filled(self.columns(role) or [cells.blanks(self.cells.index)])

    def people(self) -> tuple[pd.Series, pd.DataFrame]:
        if "last_names" in self.plan.columns:
            team = whole_names(self.column("first_names"), self.column("last_names"))
        else:
            team = self.column("inventors")
        ids = self.column("inventor_ids") if "inventor_ids" in self.plan.columns else None
        return team, split_teams(team, ids, self.plan.separator)

    def identity(self) -> dict[str, pd.Series]:
        count = len(self.cells)
        numbers = fields.identifiers(self.column("patent_id"))
        later = numbers.index.duplicated()
        number = numbers[~later].reindex(self.cells.index, fill_value="")
        key = number_key(number)

        country = self.column("country").str.upper()
        country = country.where(cells.matches(country, "^[A-Z]{2}$"), "")
        lacks_country = (
            (country != "") & cells.matches(key, r"^(RE|PP|[A-Z])?\d") & ~cells.matches(number, _LENS_ID)
        )
        key = key.mask(lacks_country, country + key)

        others = [fields.identifiers(column) for column in self.columns("aliases")]
        aliases = cells.replace(pd.concat([numbers[later], key[lacks_country], *others]), URL_PREFIX)
        application = self.column("application")
        made_link = cells.blanks(key.index).mask(lacks_country, "https://patents.google.com/patent/" + key)
        made_link = made_link.mask(cells.matches(number, r"^10\.\d{4,9}/"), "https://doi.org/" + number)
        # An application that claims no priority is its own.
        priorities = [fields.priority(self.column("priority")), fields.priority(application, country)]
        return {
            "patent_id": cells.first_filled([number, cells.one_line(application)]),
            "key": key,
            "aliases": cells.gather(aliases, count),
            "link": cells.first_filled([*map(fields.link, self.columns("link")), fields.link(made_link)]),
            "priority": cells.first_filled(priorities),
        }

    def dates(self) -> pd.Series:
        values = pd.Series(pd.NaT, self.cells.index, "datetime64[s]")
        name = self.plan.table.name
        for header, column in zip(self.plan.columns.get("date", ()), self.columns("date"), strict=True):
            if not values.hasnans:
                break
            dates = read_dates(column.where(values.isna(), ""), self.plan.date_order)
            values = values.fillna(dates.values)
            if dates.ambiguous:
                self.notes.append(
                    f'{name}: dates such as "{dates.ambiguous}" may have the day or the month first, so only '
                    "their years are kept. Set the date order to keep them whole."
                )
            if len(dates.unreadable):
                self.notes.append(
                    f'{name}: "{header}" holds no date in {len(dates.unreadable):,} of its rows, such as '
                    f'"{dates.unreadable.iloc[0][:40]}".'
                )
        return values
