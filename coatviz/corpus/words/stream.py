"""Texts as arrays of word numbers.

Arrow splits the texts at white space. Only the distinct pieces, a few in a hundred, pass through Python.
"""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from coatviz.corpus.reading import cells
from coatviz.corpus.reading.fields import MARKUP
from coatviz.corpus.words.spelling import BREAK, find_words, singular, word_key

TEXTS_IN_A_BLOCK = 8192
_PLAIN_WORD = re.compile(r"([A-Za-z][a-z]{2,30})([,.;:)]*)")

_LABELS_AND_SET_PHRASES = (
    r"(?:NOVELTY|USE|ADVANTAGES?|DETAILED DESCRIPTION|DESCRIPTION OF DRAWING\(S\)"
    r"|ACTIVITY|MECHANISM OF ACTION"
    r"|TECHNOLOGY FOCUS|PROBLEM TO BE SOLVED|SOLUTION|PURPOSE|CONSTITUTION|SELECTED DRAWING|FIELD|SUBSTANCE"
    r"|EFFECT|BACKGROUND|OBJECTIVES?|METHODS|RESULTS|CONCLUSIONS?) ?(?::|[-–] )"
    r"|(?:©|COPYRIGHT:|Copyright (?:©|\([cC]\)|\d{4})|\([cC]\) ?(?:19|20)\d\d)[^\n]{0,200}$"
    r"|INDEPENDENT CLAIMS?|\[No abstract available\]|\(Machine-translation by Google Translate[^)]*\)|##\w+##"
    r"|SEQ ID NO|(?i:computer[- ]program products?|non-transitory|subject matter|utility model"
    r"|(?:computer|machine|processor)[- ]readable(?: storage| recording)?(?: medi(?:um|a))?)"
)
_ADDRESSES = (
    r"(?i:(?:https?|ftp)://|www\.)[!-~]*|\b10\.\d{4,9}/[!-~]+|[\w.+-]+@[\w.-]+\.[a-z]{2,3}\b"
    r"|[\w.-]+\.(?:com|org|net|edu|gov|io)\b(?:/[!-~]*)?"
)
_NOT_WORDS = f"{_LABELS_AND_SET_PHRASES}|{_ADDRESSES}|{MARKUP}"


@dataclass
class Block:
    """Some texts, end to end. Word 0 is the break, and one opens each text."""

    words: np.ndarray
    starts: np.ndarray

    def texts(self) -> np.ndarray:
        """The text that each word is in."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def keep(self, kept: np.ndarray) -> None:
        self.starts = np.concatenate([[0], np.cumsum(kept)])[self.starts]
        self.words = self.words[kept]

    def counts(self, size: int) -> sparse.csr_array:
        """Texts × words, with an entry for each use. Adding them up means sorting, which can wait."""
        ones = np.ones(len(self.words), np.int32)
        return sparse.csr_array(
            (ones, self.words, self.starts.astype(np.int32)), (len(self.starts) - 1, size)
        )


@dataclass
class Stream:
    blocks: list[Block]
    keys: list[str]
    """Each word in lower case and the singular."""
    shown: list[str]
    """Each word as it is most often written."""


class _Pieces(dict[str, tuple[int, ...]]):
    """The numbers of the spellings in each piece, worked out when it is first asked for."""

    def __init__(self) -> None:
        self.spellings = {BREAK: 0}

    def __missing__(self, piece: str) -> tuple[int, ...]:
        spellings = self.spellings
        if plain := _PLAIN_WORD.fullmatch(piece):  # a short cut for most pieces
            found = (spellings.setdefault(plain[1], len(spellings)),) + (0,) * len(plain[2])
        else:
            found = tuple([spellings.setdefault(word, len(spellings)) for _, _, word in find_words(piece)])
        if len(piece) < 25:  # longer ones, such as whole Chinese sentences, do not come again
            self[piece] = found
        return found


def read_words(table: pd.DataFrame, wanted: np.ndarray, progress: Callable[[float], None]) -> Stream:
    """The title and abstract of each wanted row."""
    pieces = _Pieces()
    blocks: list[Block] = []
    parts = [slice(start, start + TEXTS_IN_A_BLOCK) for start in range(0, len(table), TEXTS_IN_A_BLOCK)]
    texts = (table.iloc[rows][wanted[rows]] for rows in parts if wanted[rows].any())
    with ThreadPoolExecutor(1) as pool:  # Arrow splits the next block while Python reads this one's pieces
        for encoded, starts in pool.map(_split, texts, buffersize=2):
            progress(len(blocks) / len(parts))
            blocks.append(_read_block(encoded, starts, pieces))
    uses = sum(np.bincount(block.words, minlength=len(pieces.spellings)) for block in blocks)
    numbers, keys, shown = _fold(list(pieces.spellings), np.asarray(uses))
    for block in blocks:
        block.words[:] = numbers[block.words]
    return Stream(blocks, keys, shown)


def _split(texts: pd.DataFrame) -> tuple[pa.DictionaryArray, np.ndarray]:
    """The pieces of the texts, end to end, and where each text starts."""
    # Capitals mark acronyms, except in a field that has nothing else.
    titles, abstracts = (
        cells.replace(cells.change(text, text.str.isupper().to_numpy(bool), _lower), _NOT_WORDS, " ; ")
        for text in (texts["title"], texts["abstract"])
    )
    split = pc.ascii_split_whitespace(cells.arrow("; " + titles + " ; " + abstracts + " ;").combine_chunks())
    return split.flatten().dictionary_encode(), split.offsets.to_numpy()


def _lower(text: pd.Series) -> pd.Series:
    return text.str.lower()


def _read_block(encoded: pa.DictionaryArray, starts: np.ndarray, pieces: _Pieces) -> Block:
    found = pa.array(list(map(pieces.__getitem__, encoded.dictionary.to_pylist())), pa.list_(pa.int32()))
    words = found.take(encoded.indices)
    return Block(np.array(words.flatten().to_numpy()), words.offsets.to_numpy()[starts])


def _fold(spellings: list[str], uses: np.ndarray) -> tuple[np.ndarray, list[str], list[str]]:
    """The word number of each spelling, and each word's key and shown form."""
    table = pd.DataFrame(
        {
            "key": [word_key(word) for word in spellings],
            "shown": [_without_opening_capital(word) for word in spellings],
            "uses": uses,
        }
    )
    forms = table.groupby(["key", "shown"], as_index=False)["uses"].sum()
    usual = forms.sort_values("uses", ascending=False, kind="stable").drop_duplicates("key")
    shown = dict(zip(usual["key"].tolist(), usual["shown"].tolist(), strict=True))
    known = table.groupby("key")["uses"].sum().to_dict()
    # The S of "MEMS" makes no plural.
    folded = {key: key if word.isupper() else singular(key, known) for key, word in shown.items()}
    numbers, keys = pd.factorize(table["key"].map(folded), sort=True)
    return numbers.astype(np.int32), keys.tolist(), [shown[key] for key in keys.tolist()]


def _without_opening_capital(word: str) -> str:
    """ "Battery" only opens a sentence, but "Li", "Li-ion" and "Fe2" are written so."""
    return word.lower() if word.istitle() and word[:3].isalpha() and len(word) > 2 else word
