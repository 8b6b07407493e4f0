"""What a table's headers say: which vendor made it, and which role each column has."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


@lru_cache(maxsize=8192)
def header_words(header: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", header[:200]).casefold()
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def header_key(header: str) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return "".join(header_words(header))


@dataclass(frozen=True, eq=False)
class Vendor:
    """A row of vendors.toml, which explains the fields."""

    name: str = ""
    signatures: list[list[str]] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)
    compose: dict[str, list[str]] = field(default_factory=dict)
    remove: dict[str, str] = field(default_factory=dict)
    name_order: str = ""
    separator: str = ""
    spills: str = ""
    advice: str = "Export it again with titles, abstracts and inventors."


_WORDS = _load("headers.toml")
_SYNONYMS: dict[str, list[str]] = _WORDS["roles"]
_ENGLISH = {header_key(word) for word in _WORDS["english"]}
_QUALIFIERS = _ENGLISH | {header_key(word) for word in _WORDS["qualifiers"]}
_VENDORS = [Vendor(**row) for row in _load("vendors.toml")["vendor"]]
_PLAIN = Vendor()
_SIGNATURES = [(set(map(header_key, keys)), vendor) for vendor in _VENDORS for keys in vendor.signatures]
# How a header matches, best first. Only text is better for being in English.
_IN_ENGLISH, _EXACT, _QUALIFIED, _NESTED = range(4)

ROLES = tuple(_SYNONYMS)


def vendor_of(headers: Iterable[str]) -> Vendor:
    keys = {header_key(header) for header in headers}
    return next((vendor for signature, vendor in _SIGNATURES if signature <= keys), _PLAIN)


def columns_by_role(headers: Sequence[str]) -> dict[str, list[str]]:
    """The headers that name each role, best first. Roles that none names are absent."""
    meanings = _meanings(vendor_of(headers))
    candidates: dict[str, list[tuple[int, int, str]]] = {}
    for header in headers:
        for tier, key in _readings(header):
            for role, rank in meanings.get(key, ()):
                place = tier if role in ("title", "abstract") else max(tier, _EXACT)
                candidates.setdefault(role, []).append((place, rank, header))
    found = {}
    for role in filter(candidates.__contains__, ROLES):
        ranked = sorted(candidates[role])
        direct = [entry for entry in ranked if entry[0] < _NESTED]
        found[role] = list(dict.fromkeys(header for _, _, header in direct or ranked))
    return found


@cache
def _meanings(vendor: Vendor) -> dict[str, list[tuple[str, int]]]:
    """For each header's key, its roles and its rank in each."""
    meanings: dict[str, list[tuple[str, int]]] = {}
    for role, synonyms in (_SYNONYMS | vendor.columns).items():
        for rank, synonym in enumerate(synonyms):
            meanings.setdefault(header_key(synonym), []).append((role, rank))
    return meanings


def names_other_people(header: str) -> bool:
    return any(header_key(word) in header_key(header) for word in _WORDS["other_people"])


def _readings(header: str) -> Iterable[tuple[int, str]]:
    """The keys that a header may stand for, each with how far down it should rank."""
    words = header_words(header)
    yield _EXACT, "".join(words)
    bare = "".join(word for word in words if word not in _QUALIFIERS)
    yield (_IN_ENGLISH if _ENGLISH.intersection(words) else _QUALIFIED), bare
    # A nested JSON field, "biblio.invention_title". Its last part alone says little if that is a common word.
    path, _, last = header.rpartition(".")
    telling = path in ("biblio", "metadata", "fields", "_source") or "_" in last
    if path and " " not in header and telling and (names_other_people(last) or not names_other_people(path)):
        yield _NESTED, header_key(last)
