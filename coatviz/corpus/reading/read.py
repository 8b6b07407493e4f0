"""The whole way from sources to records, in steps that a page can stop between."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from coatviz.corpus.reading import limits, memory
from coatviz.corpus.reading.combine import combine
from coatviz.corpus.reading.composing import with_composed_columns
from coatviz.corpus.reading.files import Source, list_sources
from coatviz.corpus.reading.formats import tables_in
from coatviz.corpus.reading.mapping import Corrections, Plan, checked, list_headers, plan_table
from coatviz.corpus.reading.records import Records
from coatviz.corpus.reading.rows import read_rows
from coatviz.corpus.reading.table import NoRecordsError, Table, stack_small
from coatviz.errors import CoatvizError

type Progress = Callable[[str, float], None]
"""Told the step, in plain words, and the share of the call that is done."""

_MOST_NOTES = 5


def silent(step: str, share: float) -> None:
    pass


def within(progress: Progress, start: float, end: float) -> Progress:
    """For a step that is only a part of what `progress` follows."""
    return lambda step, share: progress(step, start + share * (end - start))


def read_records(
    sources: Source | Iterable[Source], mapping: Corrections | None = None, progress: Progress | None = None
) -> Records:
    """The records in files, folders and zips. `mapping` corrects guesses: {"inventors": "Team"}."""
    progress = progress or silent
    plans = plan_tables(read_tables(sources, within(progress, 0, 0.6)), mapping)
    return records_from(plans, within(progress, 0.6, 1))


def read_tables(sources: Source | Iterable[Source], progress: Progress = silent) -> list[Table]:
    listed = list_sources(sources)
    tables: list[Table] = []
    passed_over: list[str] = []
    for number, entry in enumerate(listed):

        def advance(share: float, name: str = entry.name, number: int = number) -> None:
            progress(f"Reading {name}", (number + share) / len(listed))

        advance(0)
        for file in entry.files():
            try:
                tables += map(with_composed_columns, tables_in(file, advance))
            except NoRecordsError as error:
                if file.named and len(listed) == 1:
                    raise
                passed_over.append(f"Passed over: {error}")
        if len(tables) > limits.FILES:
            raise CoatvizError(f"There are more than the limit of {limits.FILES:,} files.")
    if not tables:
        raise CoatvizError(" ".join([f"No export was found in {listed[0].name}.", *passed_over[:3]]))
    first, *others = stack_small(tables)
    if len(passed_over) > _MOST_NOTES:
        passed_over[_MOST_NOTES:] = [f"{len(passed_over) - _MOST_NOTES:,} more files were passed over."]
    return [replace(first, notes=first.notes + passed_over), *others]


def plan_tables(tables: list[Table], mapping: Corrections | None = None) -> list[Plan]:
    """Guesses give way to remembered corrections, and those to `mapping`."""
    given = checked(mapping or {}, tables)
    plans = []
    for table in tables:
        remembered = memory.recall(table)
        plan = plan_table(table, remembered | given)
        if remembered.keys() - given.keys():
            plan.notes.append(f"{table.name} was read with the corrections remembered for its headers.")
        plans.append(plan)
    return plans


def _check_complete(plans: list[Plan]) -> None:
    """Refuse tables that cannot make a corpus between them, and say how to get ones that can."""
    for what, present in (
        ("inventors", any(plan.has_inventors for plan in plans)),
        ("title or abstract", any(plan.has_text for plan in plans)),
    ):
        if not present:
            tables = [plan.table for plan in plans]
            subject = f"{tables[0].name} has" if len(tables) == 1 else f"These {len(tables)} tables have"
            need = "names to draw a network from" if what == "inventors" else "text to find topics in"
            message = f"{subject} no {what}: no column holds {need}. {tables[0].vendor.advice}"
            if not tables[0].vendor.name:
                message += f" If one of these columns does, correct the mapping: {list_headers(tables)}."
            raise CoatvizError(message)


def records_from(plans: list[Plan], progress: Progress = silent) -> Records:
    for plan in plans:
        if len(plan.table.misfits) > len(plan.table.cells):
            raise CoatvizError(
                f"Most rows of {plan.table.name} have more cells than its header. {plan.table.misfits[0]}"
            )
    _check_complete(plans)
    _check_size(plans)
    notes, parts = [], []
    for number, plan in enumerate(plans):
        progress("Reading names, dates and classes", number / len(plans))
        if plan.has_text or plan.has_inventors or ("patent_id" in plan.columns and len(plan.columns) > 1):
            parts.append(read_rows(plan))
            notes += parts[-1].notes
        else:
            notes += [*plan.table.notes, f"Passed over: {plan.table.name} has no columns of records."]
    records = combine(parts, notes)
    return replace(records, notes=records.notes + _cost_of_titles_only(records, plans))


def _check_size(plans: list[Plan]) -> None:
    """A patent needs a row of text and a row of people, so the fewer of those bounds their number."""
    with_role = [[plan for plan in plans if role in plan.columns] for role in ("title", "abstract")]
    *texts, people = (
        sum(len(plan.table.cells) for plan in some)
        for some in (*with_role, [plan for plan in plans if plan.has_inventors])
    )
    if (count := min(max(texts), people)) > limits.PATENTS:
        raise CoatvizError(
            f"These files hold up to {count:,} patents, and the limit is {limits.PATENTS:,}. "
            "Narrow the export, as by class or by year."
        )


def _cost_of_titles_only(records: Records, plans: list[Plan]) -> tuple[str, ...]:
    bare = int((records.table["abstract"] == "").sum())
    if "term_counts" in records.table or bare * 5 < len(records.table):
        return ()
    which = (
        "These records have"
        if bare == len(records.table)
        else f"{bare:,} of {len(records.table):,} records have"
    )
    advice = next(
        (plan.table.vendor.advice for plan in plans if plan.has_text and "abstract" not in plan.columns), ""
    )
    return (
        f"{which} titles only. A title has about a tenth of an abstract's words, so topics are coarser and "
        f"the colours of edges less certain. {advice}".strip(),
    )
