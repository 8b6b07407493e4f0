"""A written name as its parts, and how two names can be one person's."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA
lazy from nicknames import NickNamer

HAN_OR_KANA = re.compile("[\u3041-\u30ff\u3400-\u9fff가-힣]")
_ASIDE = re.compile(
    r"\[[A-Z]{2}\]|\([A-Z]{2}\)|\s\[[\w ,.-]*\](?!\()|\s\([^()]*\)|（[^（）]*）"
    r"|\b(?:Dr|Prof|Dipl|Mrs?)\.(?:[- ]*(?:Ing|Chem|Phys|Inf|Biol|rer|nat|med|habil)\b\.?)*"
    r"|,? \b(?:Ph\.?D\b\.?|deceased|legal representative|DIPL[-.]\w+\.?|executor|executrix)",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"[,; ]+(Jr|Sr|JR|SR|jr|II|III|IV|2nd|3rd|\d{4})\b\.?(?=$|[,; ])")
_PLAIN = re.compile(r"[A-Z][a-z]+(?:[ -][A-Z](?:[a-z]+|\.))+")
_FIRST_LAST = re.compile(r"([A-Z][a-z]+) (?:([A-Z])\. )?([A-Z][a-z]+)")
_SUFFIXES = {"2nd": "ii", "3rd": "iii"}
_TITLES = frozenset({"dr", "prof", "dipl", "dipling", "dring"})
_PARTICLES = frozenset(
    {"van", "von", "der", "den", "ter", "ten", "de", "del", "della", "da", "dos", "di", "du", "la", "le"}
    | {"el", "al", "bin", "st", "mc", "mac"}
)
_LETTERS = re.compile(r"[^\W\d_]+")
_SYLLABLE = re.compile(r"[^aeiou]+[aeiouy].*|[aeiou]+[^aeiou].?")
_SPELLED_LIKE_A_NAME = re.compile(r"[\w ,.'’-]+")
_NOT_LETTERS = re.compile(r"[^a-z0-9,. ]+")
_INITIALS = re.compile(r"(?:[A-Z][. -]*){1,3}")


class Name(NamedTuple):
    """In lower-case ASCII, without punctuation. A name in Han, kana or Hangul is whole, as its surname."""

    surname: str
    given: tuple[str, ...] = ()
    suffix: str = ""

    @property
    def first(self) -> str:
        return self.given[0] if self.given else ""


class Likeness(IntEnum):
    """From the closest."""

    SAME = 0
    SPACING = 1
    SUFFIX = 2
    FULLER = 3
    MIDDLE = 4
    NICKNAME = 5
    INITIAL = 6
    ORDER = 7
    SPELLING = 8
    UNLIKE = 9


def tidy(written: str) -> str:
    """The name as it is shown: without country tags and titles."""
    if _PLAIN.fullmatch(written):
        return written
    return " ".join(_ASIDE.sub(" ", written).split()).strip(",; ").replace("; ", ", ")


def in_ordinary_case(shown: str, name: Name) -> str:
    """ "MCKAY, Ada" as "McKay, Ada". Initials stay, as does whatever is not spelled like a name."""

    def recase(found: re.Match[str]) -> str:
        word, lower = found[0], anyascii(found[0]).lower()
        is_part = lower == name.surname or (lower in name.given and re.search("[aeiouy]", lower))
        is_word = is_part or len(word) > 3 or lower in _PARTICLES or lower in ("jr", "sr")
        if not word.isupper() or not (is_word or (shown.isupper() and _SYLLABLE.fullmatch(lower))):
            return word
        return "Mc" + word[2:].title() if word.startswith("MC") else word.title()

    return _LETTERS.sub(recase, shown) if _SPELLED_LIKE_A_NAME.fullmatch(shown) else shown


def parse(name: str, order: str) -> Name:
    """Read a tidy name. A comma or trailing initials say more than the source's convention, `order`."""
    if order == "first-last" and (found := _FIRST_LAST.fullmatch(name)):  # a short cut for most names
        first, middle, last = found.groups()
        return Name(last.lower(), (first.lower(), middle.lower()) if middle else (first.lower(),))
    suffix = ""
    if (found := _SUFFIX.search(name)) and len((rest := _SUFFIX.sub("", name)).replace(",", " ").split()) > 1:
        name, suffix = rest, _SUFFIXES.get(found[1], found[1].lower())
    if not name.isascii():
        if HAN_OR_KANA.search(name):
            return Name("".join(filter(str.isalpha, name)))
        name = anyascii(name)
    if "," in name:
        surname, _, given = name.partition(",")
        return Name("".join(_words(surname)), _given(given, name), suffix)
    pieces = name.split()
    if len(pieces) < 2:
        pieces = name.replace(".", ". ").split()
    if len(pieces) < 2:
        return Name("".join(_words(name)), (), suffix)
    if _is_surname_first(pieces, order, name.isupper()):
        cut = 1
        while cut < len(pieces) - 1 and pieces[cut - 1].lower() in _PARTICLES:
            cut += 1
        # "Garcia Lopez J.M.": all that stands before initials alone is the surname.
        if not name.isupper() and _INITIALS.fullmatch(pieces[-1]):
            cut = next(n for n in range(1, len(pieces)) if _INITIALS.fullmatch(pieces[n]))
        surnames, givens = pieces[:cut], pieces[cut:]
    else:
        cut = len(pieces) - 1
        while cut > 1 and pieces[cut - 1].lower() in _PARTICLES:
            cut -= 1
        surnames, givens = pieces[cut:], pieces[:cut]
    return Name("".join(_words("".join(surnames))), _given(" ".join(givens), name), suffix)


def _is_surname_first(pieces: list[str], order: str, in_capitals: bool) -> bool:
    def is_initials(piece: str) -> bool:
        return bool(_INITIALS.fullmatch(piece)) and (not in_capitals or len(piece) == 1 or "." in piece)

    if order == "first-last":
        return False
    if is_initials(pieces[0]) != is_initials(pieces[-1]):
        return is_initials(pieces[-1])
    return order == "last-first" or (pieces[0].isupper() and not is_initials(pieces[0]))


def _given(text: str, name: str) -> tuple[str, ...]:
    if not name.isupper() and _INITIALS.fullmatch(text.strip()):
        return tuple(filter(str.isalpha, text.lower()))
    return tuple(word for word in _words(text) if word not in _TITLES)


def _words(text: str) -> list[str]:
    return _NOT_LETTERS.sub("", text.lower()).replace(".", " ").replace(",", " ").split()


@lru_cache(2**16)
def plain(word: str) -> str:
    """Müller is also Mueller and Muller. Short words are spared: Xue is not Xu."""
    if len(word) < 5 or "e" not in word:
        return word
    return word[:-1].replace("ue", "u").replace("oe", "o").replace("ae", "a") + word[-1]


def likeness(one: Name, other: Name) -> Likeness:
    if one == other:
        return Likeness.SAME
    # DBLP numbers namesakes, and the one without a number is someone else.
    if one.suffix != other.suffix and (
        (one.suffix and other.suffix) or (one.suffix + other.suffix).isdigit()
    ):
        return Likeness.UNLIKE
    if plain(one.surname) != plain(other.surname):
        if sorted([one.surname, *one.given]) == sorted([other.surname, *other.given]):
            return Likeness.ORDER
        return Likeness.ORDER if letters(one) == letters(other) and one.given else Likeness.UNLIKE
    if not (one.given and other.given):
        return Likeness.UNLIKE
    if plain("".join(one.given)) == plain("".join(other.given)):
        return Likeness.SPACING if one.suffix == other.suffix else Likeness.SUFFIX
    return max(_first_names(one.first, other.first), _middle_names(one.given[1:], other.given[1:]))


def letters(name: Name) -> str:
    """The same for "Garcia Lopez, Juan" and "Juan Garcia Lopez", wherever the surname is taken to start."""
    return "".join(name.given) + name.surname


def _first_names(one: str, other: str) -> Likeness:
    short, long = sorted((plain(one), plain(other)), key=len)
    if short == long:
        return Likeness.SAME
    if len(short) == 1:
        return Likeness.INITIAL if long.startswith(short) else Likeness.UNLIKE
    if one in full_forms(other) or other in full_forms(one):
        return Likeness.NICKNAME
    return Likeness.SPELLING if len(long) > 7 and OSA.distance(short, long) == 1 else Likeness.UNLIKE


def _middle_names(one: tuple[str, ...], other: tuple[str, ...]) -> Likeness:
    for first, second in zip(one, other, strict=False):
        short, long = sorted((first, second), key=len)
        # Some vendors cut a long name short.
        if short != long and not (long.startswith(short) and not 1 < len(short) < 7):
            return Likeness.UNLIKE
    if one and other:
        return Likeness.FULLER
    return Likeness.MIDDLE if one or other else Likeness.SAME


@cache
def full_forms(first: str) -> frozenset[str]:
    """The first name, and those that it is short for."""
    return frozenset(_nicknames().canonicals_of(first) | {first})


@cache
def _nicknames() -> NickNamer:
    return NickNamer()
