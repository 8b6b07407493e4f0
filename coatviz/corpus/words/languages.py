"""The language of each text, told by its script and its stop words, which are then removed."""

import re

import numpy as np
from scipy import sparse

from coatviz.corpus.words.lists import GENERAL, stop_words
from coatviz.corpus.words.stream import Stream

LATIN = {
    "en": "English", "de": "German", "fr": "French", "es": "Spanish", "pt": "Portuguese", "it": "Italian",
    "nl": "Dutch", "sv": "Swedish", "da": "Danish", "no": "Norwegian", "fi": "Finnish", "pl": "Polish",
    "cs": "Czech", "hu": "Hungarian", "ro": "Romanian", "tr": "Turkish",
}  # fmt: skip
SCRIPTS = {
    "zh": ("Chinese", "[\u3400-\u9fff]+$"),
    "ja": ("Japanese", ".*[\u3041-\u30ff]"),
    "ko": ("Korean", ".*[가-힣]"),
    "ru": ("Russian", "[а-яё]"),
    "el": ("Greek", "[ά-ώ]{3}"),
    "ar": ("Arabic", "[\u0620-\u06ff]"),
    "he": ("Hebrew", "[\u05d0-\u05ea]"),
    "th": ("Thai", "[\u0e00-\u0e7f]"),
}
LANGUAGE_NAMES = LATIN | {code: name for code, (name, _) in SCRIPTS.items()}
CODES = list(LANGUAGE_NAMES)
_HIRAGANA = re.compile("[\u3041-\u309f]+")
ENGLISH, CHINESE, JAPANESE = (CODES.index(code) for code in ("en", "zh", "ja"))


def remove_stop_words(stream: Stream) -> np.ndarray:
    """Turn each text's stop words into breaks, and return its language."""
    lower = [key.lower() for key in stream.keys]
    stops = np.zeros((len(lower), len(CODES)), bool)
    lists = [stop_words(code) for code in CODES]
    for number in np.flatnonzero(_among(lower, frozenset().union(*lists))):
        stops[number] = [lower[number] in words for words in lists]
    stops[:, ENGLISH] = _among(stream.keys, stop_words("en"))
    signs = _signs(stream.keys, stops)
    bits = 1 << np.arange(len(CODES), dtype=np.int32)
    stop_bits = (stops @ bits).astype(np.int32)
    stop_bits[list(map(_is_fragment, stream.keys))] = -1
    is_word = np.arange(len(stream.keys), dtype=np.int32).clip(max=1)
    languages = []
    for block in stream.blocks:
        counts = block.counts(len(stream.keys))
        language, present = _vote((counts @ signs).toarray(), counts @ is_word)
        languages.append(language)
        text_bits = (present @ bits).astype(np.int32)
        block.words[stop_bits[block.words] & text_bits[block.texts()] != 0] = 0
        # One break does the work of a run of them.
        kept = (block.words != 0) | (np.roll(block.words, 1) != 0)
        kept[block.starts[:-1]] = True
        block.keep(kept)
    return np.array(CODES)[np.concatenate(languages)]


def _among(keys: list[str], words: frozenset[str]) -> np.ndarray:
    return np.fromiter(map(words.__contains__, keys), bool, len(keys))


def _is_fragment(key: str) -> bool:
    """Variables and units such as "x" and "mm", and Japanese grammar, which is written in hiragana."""
    if _HIRAGANA.fullmatch(key):
        return True
    return key < "\u0590" and (len(key) < 2 or (len(key) == 2 and key.isalpha() and key.islower()))


def _signs(keys: list[str], stops: np.ndarray) -> sparse.csr_array:
    """Words × languages: 1 where the word speaks for the language."""
    signs = stops.copy()
    signs[stops[:, ENGLISH] | _among(keys, GENERAL), 1:] = False
    signs[[len(key) < 2 or not key.islower() for key in keys]] = False
    signs[:, len(LATIN) :] = False
    foreign = [(number, key) for number, key in enumerate(keys) if key >= "\u0370"]
    for code, (_, letters) in SCRIPTS.items():
        pattern = re.compile(letters)
        signs[[number for number, key in foreign if pattern.match(key)], CODES.index(code)] = True
    return sparse.csr_array(signs, dtype=np.int32)


def _vote(votes: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each text's language, and all the languages whose stop words it needs: some cells hold two."""
    rows = np.arange(len(votes))
    japanese = votes[:, JAPANESE] * 10 > votes[:, CHINESE]
    votes[japanese, JAPANESE] += votes[japanese, CHINESE]
    votes[japanese, CHINESE] = 0
    other = 1 + votes[:, 1 : len(LATIN)].argmax(axis=1)
    # One foreign-looking word, as in "die bonding", proves nothing.
    is_present = votes[rows, other] >= np.maximum(2, 0.12 * lengths)
    present = np.ones(votes.shape, bool)
    present[:, 1 : len(LATIN)] = False
    present[rows, other] = is_present
    # About a third of all words are stop words, while every word shows its script.
    votes[:, : len(LATIN)] *= 3
    return (votes * present).argmax(axis=1), present
