"""Finding a corpus's terms in any text."""

import re
from collections.abc import Iterable

import numpy as np

from coatviz.corpus.corpus import Corpus
from coatviz.corpus.words.spelling import UNSPACED, find_words, join_words, singular, term_key, word_key
from coatviz.once import once

LONGEST_PHRASE = 4


class TermFinder:
    def __init__(self, terms: np.ndarray) -> None:
        self.keys = [term_key(term) for term in terms]
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        # People type "ai" for "AI", and "Co" must still differ from "CO".
        self.numbers = {key.lower(): number for key, number in self.numbers.items()} | self.numbers
        self.words = dict.fromkeys((word for key in self.keys for word in key.split()), 1)

    def find(self, text: str) -> list[tuple[int, int, int]]:
        words = [(start, end, self._key(word)) for start, end, word in find_words(text)]
        found, place = [], 0
        while place < len(words):
            phrase, length = "", 0
            for size, (_, _, word) in enumerate(words[place : place + LONGEST_PHRASE], 1):
                if not word:
                    break
                phrase = join_words(phrase, word) if phrase else word
                if phrase in self.numbers:
                    length, number = size, self.numbers[phrase]
            if length:
                found.append((words[place][0], words[place + length - 1][1], number))
            place += length or 1
        return found

    def containing(self, phrases: Iterable[str]) -> np.ndarray:
        """Whether each term is one of the words or phrases, or has one inside it."""
        wanted = set()
        for phrase in phrases:
            if re.match(f"[{UNSPACED}]", phrase):
                wanted.add(re.escape(phrase))
            elif words := [self._key(word).lower() for _, _, word in find_words(phrase) if word]:
                wanted.add(rf"(?<!\S){re.escape(' '.join(words))}s?(?!\S)")
        pattern = re.compile("|".join(wanted) or "(?!)")
        return np.array([bool(pattern.search(key.lower())) for key in self.keys], bool)

    def _key(self, word: str) -> str:
        key = word_key(word)
        return key if key in self.words else singular(key, self.words)


@once
def _finder(corpus: Corpus) -> TermFinder:
    return TermFinder(corpus.terms)


def find_terms(corpus: Corpus, text: str) -> list[tuple[int, int, int]]:
    """(start, end, term number) for each of the corpus's terms in the text, longest phrase first."""
    return _finder(corpus).find(text)
