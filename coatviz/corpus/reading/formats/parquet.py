"""Parquet."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from coatviz.corpus.reading import limits
from coatviz.corpus.reading.cells import series
from coatviz.corpus.reading.formats.grid import distinct_labels
from coatviz.corpus.reading.formats.nested import table_from_objects
from coatviz.corpus.reading.table import Table, check_shape
from coatviz.errors import CoatvizError


def read_parquet(name: str, data: bytes) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        check_shape(name, file.metadata.num_rows, file.metadata.num_columns)
        stored = _read_within(name, file, limits.unpacked_allowance(len(data)))
        stored = stored.rename_columns(distinct_labels(stored.column_names))
        nested = [field.name for field in stored.schema if pa.types.is_nested(field.type)]
        flat = stored.drop_columns(nested)
        cells = pd.DataFrame({label: series(flat[label]) for label in flat.column_names})
        if not nested or not stored.num_rows:
            return Table(name, cells)
        inner = table_from_objects(name, stored.select(nested).to_pylist())
    except (pa.ArrowException, OSError, ValueError) as error:
        raise CoatvizError(f"{name} cannot be read as Parquet ({error}). Save it again.") from error
    return Table(name, cells.assign(**inner.cells), inner.lists)


def _read_within(name: str, file: pq.ParquetFile, allowance: int) -> pa.Table:
    """A repeated value is stored once, so the sizes that the file declares are no bound."""
    batches, spent = [], 0
    for batch in file.iter_batches(batch_size=1024):
        batch.validate(full=True)  # or broken UTF-8 surfaces much later
        spent += batch.nbytes
        if spent > allowance:
            limit = limits.size_in_words(allowance)
            raise CoatvizError(f"{name} unpacks to more than {limit}, the limit for a file of its size.")
        batches.append(batch)
    return pa.Table.from_batches(batches, file.schema_arrow)
