"""Files -> records -> people, families and words -> Corpus."""

lazy from coatviz.corpus.build import build_corpus, load_corpus
lazy from coatviz.corpus.corpus import Corpus
lazy from coatviz.corpus.options import CorpusOptions
lazy from coatviz.corpus.sample import load_sample, sample_path
lazy from coatviz.corpus.storage import open_corpus, save_corpus
lazy from coatviz.corpus.words.search import find_terms

__all__ = [
    "Corpus",
    "CorpusOptions",
    "build_corpus",
    "find_terms",
    "load_corpus",
    "load_sample",
    "open_corpus",
    "sample_path",
    "save_corpus",
]
