"""The rows of several tables -> records. Rows with one number are one record, whether pages or parts."""

import numpy as np
import pandas as pd

from coatviz.corpus.reading import cells, limits
from coatviz.corpus.reading.numbers import number_parts
from coatviz.corpus.reading.records import LEFT_OUT_COLUMNS, Records
from coatviz.corpus.reading.rows import PASSED_THROUGH, Rows
from coatviz.errors import CoatvizError

_SINGLE = ["patent_id", "title", "abstract", "date", "link", "family", "source"]
_LISTED = ["assignee", "cpc", "priority", "cites", "aliases"]

_REPEAT = "repeats a record that was already read"
_MISFIT = "has more cells than the header, perhaps through an unquoted separator"
_NO_CONTENT = "is no record: it has no title, abstract or team"
_NO_TEXT_PARTNER = "matches no row of a table with titles or abstracts"
_NO_INVENTOR_PARTNER = "matches no row of a table with inventors"


def combine(parts: list[Rows], notes: list[str]) -> Records:
    # A record is described by the first table that can, so whole tables go first, then those with text.
    parts = sorted(parts, key=lambda part: (not part.plan.has_text, not part.plan.has_inventors))
    rows, people = _stacked(parts)
    rows["group"] = _groups(rows)
    people = _from_first_donor(people, rows)
    people = people[~people.assign(group=rows["group"].to_numpy()[people.index]).duplicated()]

    reasons = _reasons_to_leave_out(rows, people)
    kept = reasons == ""
    if not kept.any():
        raise CoatvizError(_why_nothing(parts, reasons))
    reasons[kept & _repeats(rows)] = _REPEAT
    left_out = rows.loc[reasons != "", LEFT_OUT_COLUMNS[:-1]].assign(reason=reasons[reasons != ""])
    misfits = [(part.plan.table.name, "", row, _MISFIT) for part in parts for row in part.plan.table.misfits]
    left_out = pd.concat([left_out, pd.DataFrame(misfits, columns=LEFT_OUT_COLUMNS)], ignore_index=True)

    record = np.full(len(rows), -1)
    record[kept] = pd.factorize(rows["group"][kept])[0]
    table = _merged(rows[kept].set_axis(record[kept]))
    mentions = people.assign(record=record[people.index])[["record", "name", "inventor_id", "order"]]
    mentions = mentions[mentions["record"] >= 0].sort_values("record", kind="stable", ignore_index=True)
    return Records(table, mentions, left_out.astype("str"), tuple(dict.fromkeys(notes)))


def _stacked(parts: list[Rows]) -> tuple[pd.DataFrame, pd.DataFrame]:
    donors: dict[object, int] = {}
    frames, people, start = [], [], 0
    for number, part in enumerate(parts):
        plan = part.plan
        whole = plan.has_text and plan.has_inventors
        # Files of one long table give a record's list together. Whole tables each give all of it.
        donor = donors.setdefault(number if whole else tuple(plan.table.cells), len(donors))
        frames.append(
            part.fields.assign(
                table=number, donor=donor, gives_text=plan.has_text, gives_people=plan.has_inventors
            )
        )
        people.append(part.people.set_axis(part.people.index + start).assign(order=plan.name_order))
        start += len(part.fields)
    rows = pd.concat(frames, ignore_index=True)
    return rows.fillna(dict.fromkeys(PASSED_THROUGH, "")), pd.concat(people)


def _groups(rows: pd.DataFrame) -> np.ndarray:
    """A number for each record."""
    several = rows["table"].iloc[-1] > 0
    key = _completed(rows["key"]) if several else rows["key"]
    unnumbered = (key == "").to_numpy()
    if not several and key[~unnumbered].is_unique:
        return np.arange(len(rows))

    number = np.where(unnumbered, -1, pd.factorize(key)[0])
    what, occurrence = np.full((2, len(rows)), -1)

    # Rows with no number are the same only in different files, and only if all that they say is.
    bare = rows[unnumbered]
    what[unnumbered] = _ids(bare[["patent_id", "title", "abstract", "team", "date"]])
    occurrence[unnumbered] = bare.groupby([what[unnumbered], "table"]).cumcount()

    # One number on rows that name different things is a clash, not a repeat. Short ids, such as a
    # row count, clash between whole tables too. Real numbers do not: vendors word titles differently.
    is_titled = ~unnumbered & (rows["title"] != "").to_numpy()
    titled = rows[is_titled]
    is_count = cells.matches(key[is_titled], r"^\pL*\d{1,5}$") & titled["gives_people"].to_numpy()
    says = pd.Series(_ids(titled[["title", "aliases"]]))
    first_said = says.groupby([number[is_titled], np.where(is_count, -1, titled["table"])]).transform("first")
    what[is_titled] = says.where(says != first_said, -1)
    return _ids(pd.DataFrame({"number": number, "what": what, "occurrence": occurrence}))


def _ids(frame: pd.DataFrame) -> np.ndarray:
    return frame.groupby(list(frame), sort=False, dropna=False).ngroup().to_numpy()


def _completed(keys: pd.Series) -> pd.Series:
    """Keys with a missing country or kind code filled in, where other rows leave no doubt about it."""
    codes, distinct = pd.factorize(keys)
    parts = number_parts(pd.Series(distinct))
    countries = set(parts["country"]) - {""}
    home = countries.pop() if len(countries) == 1 else "US"  # of the big sources, only the US omits its own
    known = parts["serial"].isin(parts.loc[parts["country"] == home, "serial"].unique().astype(object))
    stem = parts["country"].mask(known & (parts["country"] == ""), home) + parts["serial"]
    kinds = parts["kind"].where(parts["kind"] != "").groupby(stem)
    only_kind = kinds.transform("first").where(kinds.transform("nunique") == 1, "")
    return (stem + cells.first_filled([parts["kind"], only_kind])).iloc[codes].set_axis(keys.index)


def _from_first_donor[T: (pd.Series, pd.DataFrame)](values: T, rows: pd.DataFrame) -> T:
    """Of `values`, indexed by row, those from the first table that has any for the row's record.

    Two vendors spell one team differently, so their union would count everyone twice.
    """
    donor, group = (rows[column].to_numpy()[values.index] for column in ("donor", "group"))
    if not donor.any():
        return values
    return values[donor == pd.Series(donor).groupby(group).transform("min").to_numpy()]


def _reasons_to_leave_out(rows: pd.DataFrame, people: pd.DataFrame) -> np.ndarray:
    group = rows["group"].to_numpy()

    def in_any_row(flags: pd.Series) -> np.ndarray:
        return np.bincount(group, flags.to_numpy())[group] > 0

    team_size = np.bincount(group[people.index], minlength=len(rows))[group]
    has_text = (rows[rows.columns.intersection(["title", "abstract", "term_counts"])] != "").any(axis=1)
    reasons = np.full(len(rows), "", object)
    reasons[team_size > limits.TEAM] = f"names more than the limit of {limits.TEAM:,} people"
    # Such as a row of totals, whose label may stand in the column of names.
    reasons[~in_any_row(has_text) & (team_size <= (rows["patent_id"] == "").to_numpy())] = _NO_CONTENT
    reasons[~in_any_row(rows["gives_people"])] = _NO_INVENTOR_PARTNER
    reasons[~in_any_row(rows["gives_text"])] = _NO_TEXT_PARTNER
    return reasons


def _repeats(rows: pd.DataFrame) -> np.ndarray:
    """Rows that add nothing: a record that an earlier table of the same sort has, or the same row again."""
    shared = rows["group"].duplicated(keep=False) & rows["gives_text"]
    if not shared.any():
        return shared.to_numpy()
    rows = rows[shared]
    first_table = rows.groupby(["group", "gives_people"])["table"].transform("min")
    same_sort = rows["gives_people"] | (rows["donor"] == rows.groupby("group")["donor"].transform("min"))
    again = ((rows["table"] > first_table) & same_sort) | rows.duplicated()
    return again.reindex(shared.index, fill_value=False).to_numpy()


def _merged(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each record, from `rows` indexed by record."""
    single = _SINGLE + [column for column in PASSED_THROUGH if column in rows]
    if rows.index.is_unique:
        table = rows[single + _LISTED].reset_index(drop=True)
    else:
        records, rows = rows.index.to_numpy(), rows.reset_index(drop=True)
        table = pd.DataFrame(index=pd.RangeIndex(records.max() + 1))
        for column in single:
            filled = (rows[column].notna() if column == "date" else rows[column] != "").to_numpy()
            values = rows[column][filled].set_axis(records[filled])
            table[column] = values[~values.index.duplicated()]
        table = table.fillna({column: "" for column in single if column != "date"})
        for column in _LISTED:
            lists = rows[column][rows[column] != ""]
            items = cells.split(lists if column == "aliases" else _from_first_donor(lists, rows), r"\|")
            table[column] = cells.gather(items.set_axis(records[items.index]), len(table))
    if (unnumbered := table["patent_id"] == "").any():
        table.loc[unnumbered, "patent_id"] = [f"record-{number + 1}" for number in table.index[unnumbered]]
    return table


def _why_nothing(parts: list[Rows], reasons: np.ndarray) -> str:
    if not {_NO_TEXT_PARTNER, _NO_INVENTOR_PARTNER} <= set(reasons):
        return f"No record could be read from {parts[0].plan.table.name}: its first row {reasons[0]}."
    text, people = parts[0], next(part for part in parts if part.plan.has_inventors)
    examples = (
        f'{part.plan.table.name} has "{part.fields["patent_id"].iloc[0][:40]}"' for part in (text, people)
    )
    return (
        "The table with the text and the table with the inventors share no patent number, so they cannot "
        f"be joined: {' where '.join(examples)}. Check which columns hold the numbers."
    )
