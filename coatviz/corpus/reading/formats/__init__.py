"""A file -> its tables. The format is told from the contents, since exports are often misnamed."""

import io
import re
from collections.abc import Callable
from dataclasses import replace

from coatviz.corpus.reading.files import File
from coatviz.corpus.reading.table import Advance, NoRecordsError, Table
from coatviz.corpus.reading.text import open_text
lazy from coatviz.corpus.reading.formats.delimited import read_delimited
lazy from coatviz.corpus.reading.formats.nested import read_json
lazy from coatviz.corpus.reading.formats.parquet import read_parquet
lazy from coatviz.corpus.reading.formats.tagged import read_tagged
lazy from coatviz.corpus.reading.formats.uspto import read_xml
lazy from coatviz.corpus.reading.formats.workbook import read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SUPPORTED = "CSV, TSV, Excel, Parquet, JSON, USPTO XML, RIS or Web of Science text"


def tables_in(file: File, advance: Advance) -> list[Table]:
    if file.is_zip or file.data.startswith(_OLD_EXCEL):
        return read_workbook(file.name, file.data)
    if file.data.startswith(b"PAR1"):
        return [read_parquet(file.name, file.data)]
    text = open_text(file.data)
    if text is None or file.data.startswith(b"%PDF"):
        raise NoRecordsError(f"{file.name} is not a kind of file that can be read. Export as {_SUPPORTED}.")
    table = _read_text(file.name, text, lambda: advance(text.buffer.tell() / len(file.data)))
    if file.data.isascii() or text.encoding.lower().startswith("utf"):
        return [table]
    note = f"{file.name} was read as {text.encoding}. If names look garbled, save it again as UTF-8."
    return [replace(table, notes=[*table.notes, note])]


def _read_text(name: str, text: io.TextIOWrapper, tick: Callable[[], None]) -> Table:
    start = text.read(2**16).lstrip("\ufeff \t\n")
    text.seek(0)
    if not start:
        raise NoRecordsError(f"{name} is empty. Export it again.")
    if re.match(r'((//|#|```).*\n\s*+)*+(\[\s*)?\{\s*["}]|\[\s*[\[\]]', start):
        return read_json(name, text.read())
    if re.match(r"<[?!\w]", start):
        return read_xml(name, text, tick)
    if tag := re.search(r"^\ufeff?(TY  -|PT [A-Z] *$)", start, re.MULTILINE):
        return read_tagged(name, text.read(), ris=tag[1].startswith("TY"))
    return read_delimited(name, text, tick)
