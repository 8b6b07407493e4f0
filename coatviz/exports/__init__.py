"""Everything that leaves coatviz: tables, the workbook, network files, pictures and the report."""
