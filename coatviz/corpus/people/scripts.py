"""One person listed in two scripts, as in "LIAO HONG; 廖宏"."""

import re

import numpy as np
import pandas as pd
from anyascii import anyascii
from rapidfuzz import fuzz
lazy from scipy.optimize import linear_sum_assignment

from coatviz.corpus.reading import cells

_OTHER_SCRIPT = r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Thai}]"
_ROMAJI = re.compile(r"(?:(?:[kgsztdnhbpmr]?y?|sh|ch|ts|[jfw])[aiueo]|[nhm]|([kstp])(?=\1|ch))+")
_SYLLABIC = re.compile("[·•\u3041-\u30ff가-힣]")
_SOUNDS_ALIKE = 75
_PLAUSIBLE = 45


def latin_twins(records: np.ndarray, names: pd.Series) -> np.ndarray:
    """For each mention, the mention on its record that gives the same name in Latin letters, or -1."""
    twins = np.full(len(names), -1)
    is_other = cells.matches(names, _OTHER_SCRIPT)
    in_both = np.isin(records, np.intersect1d(records[is_other], records[~is_other]))
    mentions = np.flatnonzero(in_both)
    written = dict(zip(mentions.tolist(), names[in_both].tolist(), strict=True))
    for team in np.split(mentions, np.flatnonzero(np.diff(records[mentions])) + 1) if written else ():
        others, latins = team[is_other[team]], team[~is_other[team]]
        for other, latin in _match([written[n] for n in others], [written[n] for n in latins]):
            twins[others[other]] = latins[latin]
    return twins


def _match(others: list[str], latins: list[str]) -> list[tuple[int, int]]:
    scores = np.array([[_likeness(sound, latin) for latin in latins] for sound in map(_sounds, others)])
    best = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    matches = {other: latin for other, latin in best if scores[other, latin] >= _SOUNDS_ALIKE}
    # Japanese characters have no one reading, and a foreign name in kana or Hangul is only near its sound.
    # Vendors list both scripts in one order, so what is left is paired in turn.
    rest = [other for other in range(len(others)) if other not in matches]
    free = [latin for latin in range(len(latins)) if latin not in matches.values()]
    if len(rest) == len(free):
        in_turn = list(zip(rest, free, strict=True))
        likely = sum(
            scores[other, latin] >= _PLAUSIBLE
            or _SYLLABIC.search(others[other]) is not None
            or all(map(_ROMAJI.fullmatch, _sounds(latins[latin])))
            for other, latin in in_turn
        )
        if 2 * (likely + len(matches)) >= len(others):
            matches.update(in_turn)
    return list(matches.items())


def _sounds(name: str) -> list[str]:
    """anyascii capitalises each Han or Hangul syllable, and the first is the surname."""
    words = re.findall(r"[a-z]+", anyascii(name).lower())
    if len(words) == 1 and len(syllables := re.findall(r"[A-Z][a-z]+", anyascii(name))) > 1:
        return [syllables[0].lower(), "".join(syllables[1:]).lower()]
    return words


def _likeness(sounds: list[str], latin: str) -> float:
    spelled = "".join(_sounds(latin))
    return max(fuzz.ratio("".join(order), spelled) for order in (sounds, sounds[1:] + sounds[:1]))
