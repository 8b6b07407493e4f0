"""Records -> Corpus: words, then people, then inventions."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from coatviz.corpus import explaining
from coatviz.corpus.citations import resolve_citations
from coatviz.corpus.corpus import Corpus, incidence
from coatviz.corpus.families import group_records
from coatviz.corpus.options import CorpusOptions
from coatviz.corpus.people.companies import fold_assignees
from coatviz.corpus.people.resolve import resolve_people
from coatviz.corpus.people.thesaurus import saved_rules
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.files import Source
from coatviz.corpus.reading.mapping import Corrections
from coatviz.corpus.reading.read import Progress, read_records, silent, within
from coatviz.corpus.reading.records import Records
from coatviz.corpus.words.bags import Bags, count_terms
from coatviz.corpus.words.limits import limit_terms
from coatviz.errors import CoatvizError
from coatviz.once import once

PATENT_COLUMNS = ["patent_id", "title", "abstract", "date", "assignee", "cpc", "link"]
_NO_ABSTRACT = (
    r"(?i)^[\s[:punct:]]*(?:n/?a|none|null|nan"
    r"|(?:no abstract|abstract|not?) ?(?:is )?(?:not |un)?(?:available|provided)?"
    r"|published without (?:an )?abstract|kein abstract|无|無)?[\s[:punct:]]*$"
)


def load_corpus(
    sources: Source | Iterable[Source],
    mapping: Corrections | None = None,
    options: CorpusOptions | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Read files, folders or zips, and build their corpus."""
    progress = progress or silent
    records = read_records(sources, mapping, within(progress, 0, 0.2))
    return build_corpus(records, options, within(progress, 0.2, 1))


def build_corpus(
    records: Records, options: CorpusOptions | None = None, progress: Progress | None = None
) -> Corpus:
    options, progress = options or CorpusOptions(), progress or silent
    if records.table.empty:
        raise CoatvizError("There are no records to build a corpus from.")
    table, bags = read_texts(records, progress)
    mentions = records.mentions.reset_index(drop=True)

    progress("Working out who is who", 0.45)
    rules = saved_rules() if options.thesaurus is None else options.thesaurus
    people = resolve_people(mentions, table, bags.counts, rules)
    record, is_person = mentions["record"].to_numpy(), people.person >= 0
    teams = incidence(record[is_person], people.person[is_person], (len(table), len(people.table)))

    progress("Counting each invention once", 0.88)
    invention, grouped_by = group_records(table, teams, bags.counts, options.families)
    table = table.assign(invention=invention, grouped_by=grouped_by, language=bags.languages)
    ranked = _best_text_first(table, bags, np.flatnonzero(np.diff(teams.indptr)))
    leaders = ranked[~table["invention"].iloc[ranked].duplicated()]
    counts = bags.counts[leaders]
    is_kept_term = limit_terms(counts, bags.terms, bags.languages[leaders], options)
    counts = counts[:, is_kept_term]
    has_words = np.diff(counts.indptr) > 0
    counts = counts[has_words]
    if not has_words.any():
        raise CoatvizError(explaining.why_no_words(bags.counts[leaders].nnz > 0))

    progress("Resolving citations", 0.95)
    document = np.full(len(table), -1)
    document[invention[leaders[has_words]]] = np.arange(has_words.sum())
    kept = ranked[document[invention[ranked]] >= 0]
    patents = table.iloc[kept].assign(document=document[invention[kept]]).reset_index(drop=True)
    patents["grouped_by"] = patents["grouped_by"].where(patents["document"].duplicated(keep=False), "")
    citations, references, resolved = resolve_citations(patents, patents["document"].to_numpy())
    teams = teams[kept]
    is_inventor = teams.sum(axis=0) > 0
    notes = [
        *records.notes,
        *explaining.family_notes(patents),
        *people.notes,
        *explaining.language_notes(bags.languages[leaders]),
    ]
    if references:
        notes.append(f"{resolved:,} of {references:,} references are to records in this corpus.")
    return Corpus(
        patents=patents[[*PATENT_COLUMNS, "language", "document", "grouped_by"]].astype(
            {"language": "str", "grouped_by": "str", "date": "datetime64[ms]"}  # as Parquet gives them back
        ),
        inventors=people.table[is_inventor].reset_index(drop=True),
        teams=teams[:, is_inventor],
        terms=bags.terms[is_kept_term],
        counts=counts,
        citations=citations,
        mentions=pd.DataFrame(
            {
                "patent_id": table["patent_id"].array.take(record),
                "name": mentions["name"],
                "inventor": people.table["inventor"].array.take(
                    people.person, allow_fill=True, fill_value=""
                ),
            }
        ),
        left_out=pd.concat(
            [records.left_out, explaining.left_out(table, record, ranked, kept)], ignore_index=True
        ),
        review=people.review,
        notes=tuple(notes),
        tallies={
            "records": len(table),
            "mentions": people.listed,
            "references": references,
            "resolved": resolved,
        },
    )


@once
def read_texts(records: Records, progress: Progress = silent) -> tuple[pd.DataFrame, Bags]:
    """No option or decision on people changes this, so it is kept for as long as the records live."""
    table = records.table.reset_index(drop=True)
    is_placeholder = cells.matches(table["abstract"], _NO_ABSTRACT) & (table["abstract"] != "").to_numpy(bool)
    table["abstract"] = cells.change(table["abstract"], is_placeholder, lambda some: cells.blanks(some.index))
    table["assignee"] = fold_assignees(table["assignee"])
    return table, count_terms(table, lambda share: progress("Finding words and phrases", 0.45 * share))


def _best_text_first(table: pd.DataFrame, bags: Bags, rows: np.ndarray) -> np.ndarray:
    """The rows, by invention. Within one: an abstract before a title, then English, then the fullest text."""
    counts = bags.counts
    terms = np.diff(counts.indptr)
    has_abstract = (table["abstract"] != "").to_numpy(bool) & (terms > 0)
    # Words weigh by how widely they are used, or a foreign title above an English abstract would win.
    fullness = counts @ np.log(np.bincount(counts.indices, minlength=counts.shape[1]))
    keys = (
        -terms,
        -fullness,
        bags.languages != "en",
        ~has_abstract,
        terms == 0,
        table["invention"].to_numpy(),
    )
    return rows[np.lexsort([key[rows] for key in keys])]
