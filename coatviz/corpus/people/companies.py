"""Company names: telling them from people's, and folding their spellings."""

import re
from functools import cache

import numpy as np
import pandas as pd
from anyascii import anyascii
lazy from cleanco.clean import prepare_default_terms

from coatviz.corpus.lists import items
from coatviz.corpus.reading import cells

_COMPANY = (
    r"(?i)\b(?:inc|incorporated|corp|corporation|company|ltd|limited|llc|gmbh|plc|pty|aktiengesellschaft|kaisha"
    r"|univ|university|universit[äaéy]\w*|universidad\w*|institute?|instituto|laborator(?:y|ies)|technolog\w+"
    r"|industries|electronics|pharmaceuticals?|foundation|hospital|holdings?|systems|research|academy|college"
    r"|consortium|collaboration|group)\b|公司|会社|會社|大学|大學|研究[所院]|学院|医院|회사|대학교|연구[원소]|ООО|ОАО"
)
_NOBODY = (
    r"(?i)^\PL*(?:|n/a|none|null|nan|unknown|anon(?:ymous)?|et al|no author name available|不公告发明人"
    r"|(?:the )?inventors? (?:has|have) waived.*"
    r"|(?:der )?erfinder (?:wird|hat) .*|verzicht des erfinders.*)\PL*$"
)
_SHORT_LEGAL_FORM = (
    r"(?i)[ ,](?:a\.?g|s\.?a\.?s?|a/?[bs]|[bn]\.?v|k\.?[gk]|co|oyj?|s\.?p\.?a|s\.?r\.?l|se|lp)\.?$"
)
_SHORT_FORMS = {
    "international": "int", "intl": "int", "university": "univ", "technology": "tech", "technologies": "tech",
    "institute": "inst", "manufacturing": "mfg", "laboratories": "lab", "laboratory": "lab", "labs": "lab",
    "industries": "ind", "industrial": "ind", "industry": "ind", "national": "nat", "research": "res",
    "chemical": "chem", "chemicals": "chem", "engineering": "eng", "general": "gen",
}  # fmt: skip
_FILLERS = frozenset({"the", "of", "and", "kabushiki", "kaisha", "kk", "aktiengesellschaft", "aktiebolag"})
_TAG = re.compile(r"\s*(?:\[[A-Z]{2}\]|\([A-Z]{2}\))")


def are_not_people(names: pd.Series, assignees: pd.Series) -> np.ndarray:
    """Companies and placeholders. "AB" or "Co" may end a person's name, so those must be assignees too."""
    is_doubtful = cells.matches(names, _SHORT_LEGAL_FORM)
    is_company = cells.matches(names, _COMPANY) | cells.matches(names, _NOBODY)
    if is_doubtful.any():
        known = set(map(company_key, items(assignees)[1].unique()))
        is_company[is_doubtful] |= names[is_doubtful].map(company_key).isin(known).to_numpy(bool)
    return is_company


def company_key(name: str) -> str:
    """The same for "ACME CORPORATION [US]", "Acme Corp." and "The Acme Co., Ltd."."""
    name = _TAG.sub("", name)
    if not name.isascii():
        name = re.sub("(?:股份)?有限(?:责任)?公司|株式会社|주식회사", "", name)
        if re.search("[\u3041-\u9fff가-힣]", name):
            return "".join(name.split())
        name = anyascii(name)
    words = [word for word in re.findall(r"\w+", re.sub(r"[.'/]", "", name.lower())) if word not in _FILLERS]
    while len(words) > 1 and words[-1] in _legal_forms():
        words.pop()
    words = [_SHORT_FORMS.get(word, word) for word in words]
    # Vendors move "University" to the front.
    return " ".join(sorted(words, key=lambda word: word == "univ")) or name


@cache
def _legal_forms() -> frozenset[str]:
    return frozenset(words[0] for size, words in prepare_default_terms() if size == 1)


def fold_assignees(column: pd.Series) -> pd.Series:
    """Each cell with every assignee under its commonest spelling, once."""
    cell_numbers, distinct = pd.factorize(column)
    rows, names = items(pd.Series(distinct))
    numbers, spellings = pd.factorize(cells.replace(names, _TAG.pattern), sort=True)
    uses = np.bincount(numbers, np.bincount(cell_numbers)[rows])
    keys = pd.Series([company_key(name) for name in spellings.tolist()], dtype="str")
    usual = pd.Series(uses).groupby(keys).transform("idxmax").to_numpy(np.int64)
    folded = cells.gather(pd.Series(spellings[usual[numbers]], rows), len(distinct))
    return folded.iloc[cell_numbers].set_axis(column.index)
