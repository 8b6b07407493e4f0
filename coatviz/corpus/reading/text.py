"""Bytes -> text."""

import io

lazy import chardet


def open_text(data: bytes) -> io.TextIOWrapper[io.BytesIO] | None:
    """None if the bytes are no text. All of them are looked at, since the first accent may be far down."""
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace") if encoding else None
