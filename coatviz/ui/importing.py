"""The files that a tab has loaded, and all that was made of them. A change redoes only the later steps."""

import gc
from collections.abc import Sequence
from dataclasses import replace

import streamlit as st
lazy import pyarrow as pa

from coatviz.corpus.options import CorpusOptions
from coatviz.errors import CoatvizError
from coatviz.ui.session import LARGE, set_corpus
from coatviz.ui.text import is_dark, plain
lazy from coatviz.corpus import Corpus, build_corpus
lazy from coatviz.corpus.people import decisions, drafting
lazy from coatviz.corpus.people.thesaurus import change_saved_rules, saved_rules
lazy from coatviz.corpus.reading import Records, memory
lazy from coatviz.corpus.reading.files import Source
lazy from coatviz.corpus.reading.mapping import Plan
lazy from coatviz.corpus.reading.read import Progress, plan_tables, read_tables, records_from, within
lazy from coatviz.corpus.reading.table import Table
lazy from coatviz.figures.style import paper

# The bar must be in view from the options at the foot of the page too.
_FLOATING = """<style>.st-key-import-progress:has([role=progressbar]) {{
  position: fixed; bottom: 2rem; right: 2.5rem; width: 30rem; z-index: 100; background: {};
  padding: 1rem; border-radius: 0.5rem; box-shadow: 0 4px 24px #0005;
}}</style>"""


class Import:
    def __init__(self, sources: Sequence[Source], name: str) -> None:
        self.sources = sources
        self.name = name
        self.options = CorpusOptions()
        self.plans: list[Plan] = []
        self.records: Records | None = None
        self._tables: list[Table] = []
        self._corrections: dict[str, dict[str, str]] = {}
        self._built: tuple[CorpusOptions, Corpus] | None = None
        self._draft: tuple[CorpusOptions, Corpus] | None = None

    def corpus(self, progress: Progress) -> Corpus:
        if not self._tables:
            self._tables = read_tables(self.sources, within(progress, 0, 0.2))
        if not self.plans:
            self.plans = [
                plan_tables([table], self._corrections.get(memory.signature(table)))[0]
                for table in self._tables
            ]
        if self.records is None:
            self.records = records_from(self.plans, within(progress, 0.2, 0.3))
        options = self._with_decisions()
        if self._built is None or self._built[0] != options:
            self._draft = None
            self._built = options, build_corpus(self.records, options, within(progress, 0.3, 1))
        return self._built[1]

    def merge_people(self, shown: Corpus, keep: str, other: str) -> None:
        """Save the decision, and draft its effect so that the next case need not wait for a new corpus."""
        change_saved_rules(lambda rules: decisions.merge(shown, rules, keep, other))
        self._draft = self._with_decisions(), drafting.as_merged(shown, keep, other)

    def draft(self) -> Corpus | None:
        """The people to go on reviewing, if the corpus lacks only the merges made in this tab."""
        return self._draft[1] if self._draft and self._draft[0] == self._with_decisions() else None

    def lacks_decisions(self) -> bool:
        return self._built is not None and self._built[0].thesaurus != saved_rules()

    def correct(self, table: Table, key: str, value: str) -> None:
        """Applies to every table with these headers, now and in later loads."""
        self._corrections.setdefault(memory.signature(table), {})[key] = value
        self._read_again()
        memory.remember(table, {key: value})

    def forget_corrections(self, table: Table) -> None:
        self._corrections.pop(memory.signature(table), None)
        self._read_again()
        memory.forget(table)

    def is_corrected(self, table: Table) -> bool:
        return bool(self._corrections.get(memory.signature(table)) or memory.recall(table))

    def release(self) -> None:
        """Keep only the files and the choices, from which all else can be made again."""
        self._tables = []
        self._read_again()

    def _read_again(self) -> None:
        self.plans, self.records, self._built, self._draft = [], None, None, None

    def _with_decisions(self) -> CorpusOptions:
        return replace(self.options, thesaurus=saved_rules())


def current_import() -> Import | None:
    return st.session_state.get("import")


def start_import(sources: Sequence[Source], name: str) -> None:
    st.session_state["import"] = Import(sources, name) if sources else None


def make_room(corpus: Corpus) -> None:
    """Before a large corpus is sampled, free the tables and records that it was made from."""
    if len(corpus.patents) >= LARGE and (loaded := current_import()):
        loaded.release()
        gc.collect()
        pa.default_memory_pool().release_unused()


def build_with_progress(loaded: Import) -> Corpus | None:
    """The corpus, handed on to the other pages; or None, with the cause on show."""
    st.html(_FLOATING.format(paper(is_dark())))
    bar = st.container(key="import-progress").empty()

    def progress(step: str, share: float) -> None:
        bar.progress(min(share, 1.0), plain(step))

    try:
        corpus = loaded.corpus(progress)
    except CoatvizError as error:
        st.error(plain(error), icon=":material/error:")
        return None
    finally:
        bar.empty()
    set_corpus(corpus, loaded.name)
    return corpus
