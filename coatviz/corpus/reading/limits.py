"""What the reader refuses. Each limit is well above any real export, and is stated in docs/importing.md."""

FILE_BYTES = 4 * 2**30
"""One file, as given or once unpacked."""

UNPACKED_BYTES = 16 * 2**30
"""All that one archive holds."""

UNPACKED_RATIO = 100
"""How many times its own size an archive may unpack to. Patent text packs about fourfold."""

UNPACKED_FREELY = 256 * 2**20
"""Below this the ratio is not asked about."""

ARCHIVE_DEPTH = 3
"""Archives inside archives."""

FILES = 10_000
"""In one load, counting those in folders and archives."""

JSON_DEPTH = 32

COLUMNS = 5_000

ROWS = 100_000_000
"""In one table."""

PATENTS = 2_000_000
"""In one load. Each million takes about 8 GB to import."""

CELL_CHARACTERS = 10_000_000

TEAM = 1_000
"""Names on one record. Its pairs grow with the square of this."""


def unpacked_allowance(packed_bytes: int) -> int:
    return min(UNPACKED_BYTES, max(UNPACKED_FREELY, UNPACKED_RATIO * packed_bytes))


def cell_allowance(stored_cells: int) -> int:
    """How large a table may be made of ragged rows, once their gaps are filled."""
    return max(4_000_000, 50 * stored_cells)


def size_in_words(size: int) -> str:
    return f"{size / 2**30:,.3g} GB" if size >= 2**30 else f"{size / 2**20:,.0f} MB"
