"""How well people are told apart: B-cubed precision, recall and F1, averaged per person.

python -m benchmarks.names us-patents.parquet us-inventor-labels.csv.gz [--with-ids FILE...]
"""

import argparse
import hashlib
from dataclasses import replace
from pathlib import Path

import pandas as pd

from coatviz.corpus import CorpusOptions, build_corpus
from coatviz.corpus.reading import read_records

UNAIDED = CorpusOptions(thesaurus=())
LAST_LABELLED_YEAR = 2021
"""Of 2,429 later mentions two are labelled, so the rest count as strangers even where they are not."""


def b_cubed(truth: pd.Series, found: pd.Series, people: pd.Series) -> str:
    """Scores for `people`. An unlabelled mention counts against the precision of its cluster."""
    mentions = pd.DataFrame({"truth": truth, "found": found, "size": found.map(found.value_counts())})
    mentions = mentions[mentions["truth"].isin(people)]
    right = mentions.groupby(["truth", "found"])["size"].transform("size")
    precision = (right / mentions["size"]).groupby(mentions["truth"]).mean().mean()
    recall = (
        (right / mentions.groupby("truth")["size"].transform("size")).groupby(mentions["truth"]).mean().mean()
    )
    return f"{precision:.3f} | {recall:.3f} | {2 * precision * recall / (precision + recall):.3f}"


def tuning_people(mentions: pd.DataFrame) -> pd.Index:
    """The labelled people in half of the name blocks."""
    blocks = mentions["patentsview"].str.replace(r"-\d+$", "", regex=True)
    blocks = blocks.groupby(mentions["person"]).agg(lambda own: own.mode().iloc[0])
    return blocks.index[blocks.map(lambda block: hashlib.sha256(block.encode()).digest()[0] % 2 == 0)]


def is_in_labelled_years(mentions: pd.DataFrame) -> pd.Series:
    return (mentions["date"].dt.year <= LAST_LABELLED_YEAR) | mentions["person"].notna()


def score_on_labels(patents: str, labels: str) -> None:
    records = read_records(patents)
    resolved = build_corpus(records, UNAIDED).mentions
    resolved["date"] = records.table["date"].to_numpy()[records.mentions["record"]]
    mentions = pd.read_csv(labels, dtype="str").merge(resolved.drop_duplicates(["patent_id", "name"]))
    everyone, tuning = pd.Index(mentions["person"].dropna().unique()), tuning_people(mentions)
    report, labelled_years = everyone.difference(tuning), mentions[is_in_labelled_years(mentions)]
    for name, people, rows in (
        ("report blocks", report, mentions),
        (f"report blocks, grants to {LAST_LABELLED_YEAR}", report, labelled_years),
        ("tuning blocks", tuning, mentions),
        ("all blocks", everyone, mentions),
        (f"all blocks, grants to {LAST_LABELLED_YEAR}", everyone, labelled_years),
    ):
        for system, column in (
            ("coatviz", "inventor"),
            ("PatentsView", "patentsview"),
            ("exact name", "name"),
        ):
            print(f"| {name} | {len(people)} | {system} | {b_cubed(rows['person'], rows[column], people)} |")


def score_without_ids(path: str) -> None:
    """Hide a file's own ids, and score against them."""
    records = read_records(path)
    truth = records.mentions["inventor_id"].replace("", None)
    found = build_corpus(replace(records, mentions=records.mentions.assign(inventor_id="")), UNAIDED).mentions
    for system, column in (("coatviz", "inventor"), ("exact name", "name")):
        scores = b_cubed(truth, found[column], truth.dropna())
        print(f"| {Path(path).name}, ids hidden | {truth.nunique()} | {system} | {scores} |")


def labelled_files(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("patents")
    parser.add_argument("labels", help="columns: patent_id, name, person, patentsview")
    return parser


if __name__ == "__main__":
    parser = labelled_files(__doc__)
    parser.add_argument("--with-ids", nargs="*", default=[], metavar="FILE")
    arguments = parser.parse_args()
    print("| mentions | people | system | precision | recall | F1 |\n|---|--:|---|--:|--:|--:|")
    score_on_labels(arguments.patents, arguments.labels)
    for file in arguments.with_ids:
        score_without_ids(file)
