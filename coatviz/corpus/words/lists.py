"""The word lists, read once."""

import tomllib
from functools import cache
from importlib.resources import files

from stopwordsiso import stopwords

_LISTS = tomllib.loads(files(__package__).joinpath("lists.toml").read_text(encoding="utf-8"))


def _with_plurals(text: str) -> frozenset[str]:
    words = text.split()
    # Short words are left alone: "a", "us" and "do" must not take "as", "uses" or "DoS" with them.
    plurals = [
        word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeo" else word + ending
        for word in words
        if len(word) > 2
        for ending in ["es" if word.endswith(("s", "x", "ch", "sh")) else "s"]
    ]
    return frozenset(words + plurals)


STOP = _with_plurals(_LISTS["stop"])
GENERAL = _with_plurals(_LISTS["general"])
NOT_PLURAL = frozenset(_LISTS["not_plural"].split())
IRREGULAR: dict[str, str] = _LISTS["irregular"]


@cache
def stop_words(language: str) -> frozenset[str]:
    # Stopwords ISO's English list has "computer", "shell", "web" and "Li", so English has its own.
    if language == "en":
        return STOP
    return frozenset(stopwords(language)) | frozenset(_LISTS["boilerplate"].get(language, "").split())
