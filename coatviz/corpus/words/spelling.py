"""What counts as a word, and which spellings are one word."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

lazy from icu4py.breakers import WordBreaker

from coatviz.corpus.words.lists import IRREGULAR, NOT_PLURAL, STOP

BREAK = ""
"""Stands for punctuation or a numeral: no phrase runs across it."""
LONGEST_WORD = 60

UNSPACED = "\u0e00-\u0e7f\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uff66-\uff9f"
"""Scripts written without spaces: Thai, kana and Han."""
_LETTERS = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+"
_TOKEN = re.compile(
    rf"""(?P<unspaced>[{UNSPACED}]+)
    | (?P<word>{_LETTERS}(?:(?:[-‐‑]|\.su[bp]\.|(?<=[\dA-Z])\.(?=\d)){_LETTERS})*)(?:['’]s\b|\(s\))?
    | \.[A-Za-z]{{2,9}}\.(?![A-Za-z]{{2}}) | &\w{{2,8}}; | \S  # the USPTO's .degree. and &mgr;, or any mark
    """,
    re.VERBOSE,
)
_PART = re.compile(r"[^-‐‑]+")
_SUBSCRIPT = re.compile(r"\.su[bp]\.")
_BOUND_PREFIX = re.compile(
    r"non|anti|multi|pre|post|semi|sub|micro|nano|inter|intra|ultra|poly|electro|photo|bio|self|off|out|over"
    r"|one|two|three|four",
    re.IGNORECASE,
)
_DIGIT_TERM = re.compile(r"[2-6][GD]|[48]K|802\.\d+[a-z]*|\d+-?[^\W\d]{3,}.*")
_NUMERAL = re.compile(
    r"[ARSXYZ]\d+[a-z]?|[A-Z]\d{3,}[a-z]?|[A-Z]\d+-[A-Z]?\d+|[\d.-]+(?i:[kmg]hz|[kmg]pa|rpm|ppm|mol|min|mah)"
    r"|[A-Z]{2}\d{6,}\w*"
)
_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Z\d]*[B-FH-Z\d]s|[A-Z]{3,}s")
_ACRONYMS_LIKE_STOP_WORDS = frozenset({"CAN", "NO"})
_PLURAL = re.compile(r"(?<![su])(?<!si)s$")
_KOREAN_PARTICLE = re.compile(r"(?<=[가-힣]{2})(?:에서|으로|[을를은는이가의에로와과])$")


def find_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Each word of the text with its place, and a BREAK for whatever else is not white space."""
    for match in _TOKEN.finditer(text):
        start, end = match.span(match.lastgroup or 0)
        if match.lastgroup == "unspaced":
            for word in WordBreaker(match[0], "zh"):  # ICU's one dictionary serves Japanese too
                yield start, start + len(word), _tidy(word)
                start += len(word)
        elif match.lastgroup is None:
            yield start, end, BREAK
        elif len(parts := list(_PART.finditer(text, start, end))) > 1 and _is_loose(parts):
            yield from ((*part.span(), _tidy(part[0])) for part in parts)
        else:
            yield start, end, _tidy(match["word"])


def _is_loose(parts: list[re.Match[str]]) -> bool:
    """ "fuel-cell" and "Ni-based" are two words, but "Li-ion", "X-ray" and "non-aqueous" are one."""
    if parts[-1][0].lower() in {"based", "containing", "like", "related"}:
        return True
    return all(len(part[0]) > 2 for part in parts) and not _BOUND_PREFIX.fullmatch(parts[0][0])


def _tidy(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).replace("‐", "-")
    word = _SUBSCRIPT.sub("", word)
    if len(word) > LONGEST_WORD or _NUMERAL.fullmatch(word):
        return BREAK
    if word[0].isnumeric() and word[0] < "\u3000" and not _DIGIT_TERM.fullmatch(word):
        return BREAK
    return word[:-1] if _ACRONYM_PLURAL.fullmatch(word) else word


def word_key(word: str) -> str:
    """What the spellings of one word share. Case tells "CO" from "Co", and "CAN" from "can"."""
    lower = word.lower()
    if word in _ACRONYMS_LIKE_STOP_WORDS or (len(word) == 2 and word.isalpha() and lower not in STOP):
        return word
    return lower.replace("-", "")


def singular(key: str, known: Mapping[str, float]) -> str:
    """The commonest of the key's possible singulars that is known, or else the key."""
    if key in IRREGULAR:
        candidates = [IRREGULAR[key]]
    elif key[-1:] == "s" and len(key) > 3 and key not in NOT_PLURAL and _PLURAL.search(key):
        candidates = [key[:-1]]
        if key.endswith("ies"):
            candidates.append(key[:-3] + "y")
        elif key.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            candidates.append(key[:-2])
    elif not key.isascii():
        candidates = [_KOREAN_PARTICLE.sub("", key)]
    else:
        return key
    return max((word for word in candidates if word in known), key=known.__getitem__, default=key)


def join_words(first: str, second: str) -> str:
    unspaced = re.match(f"[{UNSPACED}]{{2}}", first[-1] + second[0])
    return first + second if unspaced else f"{first} {second}"


def term_key(term: str) -> str:
    """The key of a word or phrase as it is shown."""
    return " ".join(word_key(word) for word in term.split())
