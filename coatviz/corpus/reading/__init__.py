"""Files -> tables of text -> a plan for each -> records."""

lazy from coatviz.corpus.reading.numbers import number_key
lazy from coatviz.corpus.reading.read import read_records
lazy from coatviz.corpus.reading.records import Records

__all__ = ["Records", "number_key", "read_records"]
