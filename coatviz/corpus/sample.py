"""The sample corpus that ships with the product."""

from pathlib import Path

lazy from coatviz.corpus.build import load_corpus
lazy from coatviz.corpus.corpus import Corpus


def sample_path() -> Path:
    """The sample's file: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    root = package if (package / "data").is_dir() else package.parent
    return root / "data" / "sample.parquet"


def load_sample() -> Corpus:
    return load_corpus([sample_path()])
