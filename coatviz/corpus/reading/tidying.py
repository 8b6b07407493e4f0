"""Cells as vendors and spreadsheets leave them -> plain text."""

import re
import unicodedata
from decimal import Decimal

import pandas as pd
lazy import ftfy

from coatviz.corpus.reading.cells import blanks, change, each_distinct, replace

# As programs spell them: Nan and Null are names.
_PLACEHOLDER = (
    r"^(?:NA|NaN|nan|NULL|null|(?i:-+|—|#?n/a|none|\[\]|#(?:name\?|value!|ref!|div/0!|num!)"
    r"|\[anonymous\]|\[no [a-z ]+ available\]))$"
)
ROUNDED = r"^\d(?:[.,]\d{1,5})?[eE]\+?1[1-9]$"
_ENTITY = r"&#?\w+;"
# UTF-8 that was taken for Windows-1252, and Windows-1252 that was taken for Latin-1.
_GARBLED = r"[\x80-\x9f]|[Â-ï][\xa0-¿ŒœŠšŸŽžƒˆ˜–-›€™]"
_UNSEEN = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\x{200b}\x{feff}]"
# USPTO's older texts spell Greek letters as ISO entities, which HTML lacks.
_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))


def tidy(column: pd.Series) -> pd.Series:
    """Trimmed, with accents composed, plain spaces and line ends, and "" for placeholders such as "n/a"."""
    return change(column, rf"[^ -~]|^ | $|{_ENTITY}|{_PLACEHOLDER}", _tidy)


def _tidy(column: pd.Series) -> pd.Series:
    column = change(column, r"[\pM\x{1100}-\x{11ff}]", lambda some: some.str.normalize("NFC"))
    column = change(column, _GARBLED, lambda some: each_distinct(some, ftfy.fix_encoding))
    column = change(column, _ENTITY, lambda some: each_distinct(some, _without_entities))
    column = replace(column, r"\r\n?|[\x0b\x0c\x{2028}\x{2029}]", "\n")
    column = replace(column, r"[\xa0\x{2000}-\x{200a}\x{202f}\x{3000}]", " ")
    column = replace(column, _UNSEEN).str.strip()
    return change(column, _PLACEHOLDER, lambda some: blanks(some.index))


def whole_numbers(column: pd.Series, *, ungroup: bool = True) -> pd.Series:
    """Ids and years that a spreadsheet took for amounts: 2024.0, 2,024 and 2.024E+03 give 2024.

    Excel writes only six digits of a long number. What is left is no id, and gives "".
    """
    grouped = r"|^\d{1,3}([,. ']\d{3})+$" if ungroup else ""
    spelled = rf"^\d+[.,]0$|^\d([.,]\d+)?[eE]\+?[01]?\d$|^[０-９]+${grouped}"
    return change(column, spelled, lambda some: each_distinct(some, _whole_number))


def _whole_number(cell: str) -> str:
    if re.fullmatch(ROUNDED, cell):
        return ""
    if "e" in cell.lower():
        return str(int(Decimal(cell.replace(",", "."))))
    return re.sub(r"[.,]0$|\D", "", unicodedata.normalize("NFKC", cell))


def _without_entities(cell: str) -> str:
    cell = re.sub(r"&([a-zA-Z]{1,2})gr;", _greek_letter, cell.replace("&amp;", "&"))
    return ftfy.fixes.unescape_html(cell)


def _greek_letter(entity: re.Match[str]) -> str:
    letter = _GREEK.get(entity[1].lower(), entity[0])
    return letter if entity[1].islower() else letter.upper()
