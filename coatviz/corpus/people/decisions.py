"""Merging and splitting people, as changes to the thesaurus."""

from collections.abc import Collection

import pandas as pd

from coatviz.corpus.corpus import Corpus
from coatviz.corpus.people.names import tidy
from coatviz.corpus.people.thesaurus import ON_PATENT, Rules, overlaid
from coatviz.corpus.reading import cells
from coatviz.errors import CoatvizError


def merge(corpus: Corpus, rules: Rules, keep: str, other: str) -> Rules:
    """The rules that make two inventors (given by id) one, under the name of `keep`."""
    kept, absorbed = _mentions(corpus, keep), _mentions(corpus, other)
    if keep == other:
        raise CoatvizError("Choose two different people.")
    if shared := set(kept["patent_id"]) & set(absorbed["patent_id"]):
        raise CoatvizError(f"These two are both named on {min(shared)}, so they are two people.")
    both = pd.concat([kept, absorbed])
    # A rule for a name holds whatever its case or country tag.
    ours, theirs = ({*side["label"].str.lower()} for side in (kept, absorbed))
    bearers = cells.each_distinct(corpus.mentions["name"], tidy).str.lower().isin(ours | theirs)
    if bearers.sum() > len(both) or ours & theirs:
        return overlaid(rules, _one_by_one(both))
    # No one else bears these names, so the rule can serve other files too.
    superseded = {label.lower() for label, _ in _one_by_one(both)}
    rules = tuple(rule for rule in rules if rule[0].lower() not in superseded)
    target = kept["label"].mode().iloc[0]
    return overlaid(rules, tuple((label, target) for label in both["label"].unique()))


def split(corpus: Corpus, rules: Rules, inventor: str, patent_ids: Collection[str]) -> Rules:
    """The rules that give some of an inventor's patents to another person."""
    mentions = _mentions(corpus, inventor)
    is_other = mentions["patent_id"].isin(patent_ids)
    if is_other.all() or not is_other.any():
        raise CoatvizError("Choose some of this person's patents, but not all of them.")
    return overlaid(rules, _one_by_one(mentions[is_other]) + _one_by_one(mentions[~is_other]))


def admit(rules: Rules, name: str) -> Rules:
    """The rules that count a name as a person, though it looks like a company's."""
    return overlaid(rules, ((name, name),))


def forget(rules: Rules, target: str) -> Rules:
    return tuple(rule for rule in rules if rule[1] != target)


def _mentions(corpus: Corpus, inventor: str) -> pd.DataFrame:
    mentions = corpus.mentions[corpus.mentions["inventor"] == inventor]
    if mentions.empty:
        raise CoatvizError("That person is no longer in the corpus. Choose again.")
    return mentions.assign(label=mentions["name"].map(tidy))


def _one_by_one(mentions: pd.DataFrame) -> Rules:
    """A rule for each mention. The first patent's number sets the person apart from namesakes."""
    target = f"{mentions['label'].mode().iloc[0]} ({mentions['patent_id'].iloc[0]})"
    return tuple((label, target) for label in mentions["label"] + ON_PATENT + mentions["patent_id"])
