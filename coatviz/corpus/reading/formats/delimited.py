"""CSV and its kin."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from coatviz.corpus.reading import limits
from coatviz.corpus.reading.formats.grid import ROWS_ABOVE_HEADER, find_header, table_from_rows
from coatviz.corpus.reading.table import Table, cell_too_long
from coatviz.errors import CoatvizError

_DELIMITERS = ",;\t|"


def read_delimited(name: str, text: io.TextIOBase, tick: Callable[[], None]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    start = text.read(2**18)
    text.seek(0)
    delimiter = max(_DELIMITERS, key=lambda delimiter: _score(start, delimiter))
    return table_from_rows(name, _rows(name, text, delimiter, tick))


def _score(start: str, delimiter: str) -> tuple[int, int]:
    """csv.Sniffer is misled by titles above the header and by lists in cells. The header is surer."""
    rows = csv.reader(io.StringIO(start), delimiter=delimiter, skipinitialspace=True)
    return find_header(list(islice(rows, ROWS_ABOVE_HEADER)))[1]


def _rows(name: str, text: Iterable[str], delimiter: str, tick: Callable[[], None]) -> Iterator[list[str]]:
    """Strict about quotes, since one that is never closed would silently swallow the rows below it."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for number, line in enumerate(text):
            if not number % 8192:
                tick()
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    width = 0
    while True:
        try:
            for row in reader:
                taken.clear()
                width = len(row) or width
                yield row
            return
        except csv.Error as error:
            first = reader.line_num - len(taken) + 1
            if "field limit" in str(error):
                raise cell_too_long(name, f"from line {first} on") from error
            rows = _despite_quotes(taken, delimiter, width)
            if rows is None:
                raise CoatvizError(
                    f"{name} has a quotation mark on line {first} that is not closed properly, so its rows "
                    "cannot be told apart. Is the download cut short? Mend that line, or export it again."
                ) from error
            taken.clear()
            yield from rows


def _despite_quotes(lines: list[str], delimiter: str, width: int) -> list[list[str]] | None:
    """Some vendors leave quotes in text unescaped. A reading is believed if it gives rows like the last."""

    def fitting_row(some: list[str]) -> list[str] | None:
        paired = "".join(some).count('"') % 2 == 0
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE) if paired else (csv.QUOTE_NONE,):
            rows = list(csv.reader(some, delimiter=delimiter, skipinitialspace=True, quoting=quoting))
            if len(rows) == 1 and (len(rows[0]) == width or width < 2):
                return rows[0]
        return None

    alone = [fitting_row([line]) for line in lines if line.strip()]
    if all(alone):
        return [row for row in alone if row]
    together = None if any(alone[1:]) else fitting_row(lines)
    return [together] if together else None
