"""Excel and OpenDocument workbooks."""

import io

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from coatviz.corpus.reading.formats.grid import table_from_rows
from coatviz.corpus.reading.formats.nested import as_text
from coatviz.corpus.reading.table import NoRecordsError, Table
from coatviz.errors import CoatvizError


def read_workbook(name: str, data: bytes) -> list[Table]:
    """A table for each sheet of records, or for the largest sheet if none has known headers."""
    tables, refusal = [], NoRecordsError(f"{name} has no sheets.")
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet in workbook.sheet_names:
                rows = workbook.get_sheet_by_name(sheet, load_merged_cells=False).iter_rows()
                label = f"{name} [{sheet}]" if len(workbook.sheet_names) > 1 else name
                try:
                    tables.append(table_from_rows(label, (list(map(as_text, row)) for row in rows)))
                except NoRecordsError as error:
                    refusal = error
    except PasswordError as error:
        raise CoatvizError(f"{name} has a password. Save a copy without one.") from error
    except CalamineError as error:
        raise CoatvizError(
            f"{name} cannot be read as a workbook ({error}). Save it again, or as CSV."
        ) from error
    if not tables:
        raise refusal
    return [table for table in tables if len(table.roles) > 1] or [max(tables, key=lambda t: t.cells.size)]
