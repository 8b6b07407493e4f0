"""Writing a file that is too large to build in memory."""

from collections.abc import Iterable
from itertools import batched
from typing import IO

AT_ONCE = 5_000


def write_texts(stream: IO[bytes], texts: Iterable[str]) -> None:
    """As UTF-8. A text wrapper would close the caller's stream if the writing failed."""
    for batch in batched(texts, AT_ONCE, strict=False):
        stream.write("".join(batch).encode())
