"""Moved to coatviz.files."""

from coatviz.files import atomic_write, read_json, reading, write_json, writing  # noqa: F401
