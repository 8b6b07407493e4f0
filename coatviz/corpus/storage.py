"""A corpus as a folder of plain files: Parquet, NumPy arrays and JSON."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from coatviz.corpus.corpus import Corpus
from coatviz.errors import CoatvizError
from coatviz.files import reading, writing

FORMAT = 1
TABLES = ("patents", "inventors", "mentions", "left_out", "review")
MATRICES = ("teams", "counts")


def save_corpus(corpus: Corpus, folder: Path | str) -> None:
    """Write the corpus. The manifest goes last, so a folder that has one is whole."""
    folder = Path(folder)
    manifest = {
        "format": FORMAT,
        "terms": corpus.terms.tolist(),
        "notes": corpus.notes,
        "tallies": corpus.tallies,
    }
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "corpus.json").unlink(missing_ok=True)
        for name in TABLES:
            getattr(corpus, name).to_parquet(
                folder / f"{name}.parquet", index=False, compression="zstd", write_page_checksum=True
            )
        for name in MATRICES:
            sparse.save_npz(folder / f"{name}.npz", getattr(corpus, name), compressed=False)
        np.savez(folder / "citations.npz", citations=corpus.citations)
        (folder / "corpus.json").write_text(json.dumps(manifest), encoding="utf-8")


def open_corpus(folder: Path | str) -> Corpus:
    folder = Path(folder)
    with reading(folder, "Load the patent files again."):
        manifest = json.loads((folder / "corpus.json").read_text(encoding="utf-8"))
        if manifest["format"] > FORMAT:
            raise CoatvizError(
                f"This corpus is stored in format {manifest['format']}, and this coatviz reads up to "
                f"format {FORMAT}. Update coatviz to open it."
            )
        tables = {name: _read_table(folder / f"{name}.parquet") for name in TABLES}
        pa.default_memory_pool().release_unused()
        with np.load(folder / "citations.npz") as arrays:
            citations = arrays["citations"]
        corpus = Corpus(
            **tables,
            **{name: sparse.csr_array(sparse.load_npz(folder / f"{name}.npz")) for name in MATRICES},
            terms=np.array(manifest["terms"], dtype=object),
            citations=citations,
            notes=tuple(manifest["notes"]),
            tallies=manifest["tallies"],
        )
        _check_indices(corpus)
    return corpus


def _read_table(path: Path) -> pd.DataFrame:
    """In one thread: more are no quicker on one long column of text, and each keeps its own buffers."""
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        return file.read(use_threads=False).to_pandas()


def _check_indices(corpus: Corpus) -> None:
    """Compiled kernels trust these numbers, and the folder may have come from someone else."""
    corpus.teams.check_format()
    corpus.counts.check_format()
    documents = corpus.counts.shape[0]
    named = np.concatenate([corpus.patents["document"].to_numpy(), corpus.citations.ravel()])
    if (
        corpus.teams.shape != (len(corpus.patents), len(corpus.inventors))
        or corpus.counts.shape[1] != len(corpus.terms)
        or (corpus.counts.data < 0).any()
        or ((named < 0) | (named >= documents)).any()
    ):
        raise ValueError("its tables do not agree")
