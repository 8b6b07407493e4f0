"""Fit the weights of the evidence that two names are one person, on the tuning blocks alone.

python -m benchmarks.name_weights us-patents.parquet us-inventor-labels.csv.gz
"""

from copy import copy
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.names import b_cubed, is_in_labelled_years, labelled_files, tuning_people
from coatviz.corpus.build import read_texts
from coatviz.corpus.people.clustering import Clustering, Mentions
from coatviz.corpus.people.evidence import WEIGHTS
from coatviz.corpus.people.listing import list_names
from coatviz.corpus.reading import read_records

JUDGED = ["small_corpus", "other_form", "colleagues", "decades_apart"]
"""The labels have too few cases of these, so they are held as they are."""
FITTED = [name for name in WEIGHTS if name not in JUDGED]
WRONG_MERGE = 1.5
"""How many missed merges a wrong one is worth."""


def prepare(patents: str, labels: str) -> tuple[Clustering, pd.DataFrame]:
    """A clustering before its rounds, and its labelled mentions. Report people count as strangers."""
    records = read_records(patents)
    table, bags = read_texts(records)
    listing, names = list_names(records.mentions, table, ())
    seats = listing[listing["listed_as"] == listing.index]
    mentions = Mentions(seats["record"].to_numpy(), seats["name"].to_numpy(), np.full(len(seats), -1), names)
    written = table[["patent_id", "date"]].iloc[seats["record"]].reset_index(drop=True)
    written["name"] = records.mentions["name"].array[seats.index]
    truth = written.reset_index().merge(pd.read_csv(labels, dtype="str")).drop_duplicates("index")
    truth["person"] = truth["person"].where(truth["person"].isin(tuning_people(truth)))
    return Clustering(mentions, table, bags.counts), truth.set_index("index")


def cluster(start: Clustering, truth: pd.DataFrame, weights: dict[str, float]) -> tuple[pd.DataFrame, str]:
    """Every weighed pair with a tuning person in it, each side labelled by its majority; and the scores."""
    clustering, found = copy(start), []
    persons = truth["person"][is_in_labelled_years(truth)].fillna("")
    groups = clustering.person
    with patch.dict(WEIGHTS, weights):
        for pairs in clustering.rounds():
            votes = pd.DataFrame({"group": groups[persons.index], "person": persons}).value_counts()
            label = votes.reset_index().drop_duplicates("group").set_index("group")["person"]
            pairs = pairs.assign(a=pairs["one"].map(label), b=pairs["other"].map(label))
            found.append(pairs.dropna(subset=["a", "b"]).query("a != '' or b != ''"))
            groups = clustering.person
    people = pd.Series(groups[truth.index], truth.index)
    return pd.concat(found, ignore_index=True), b_cubed(truth["person"], people, truth["person"].dropna())


def fit(pairs: pd.DataFrame) -> dict[str, float]:
    """Logistic regression with a unit normal prior. scikit-learn's cannot hold some weights fixed."""
    evidence, is_same = pairs[FITTED].to_numpy(float), (pairs["a"] == pairs["b"]).to_numpy()
    held = pairs[JUDGED].to_numpy(float) @ [WEIGHTS[name] for name in JUDGED]
    # Scores are averaged per person, so the prolific must not decide all.
    person = pairs["a"].mask(pairs["a"] == "", pairs["b"])
    say = np.where(is_same, 1, WRONG_MERGE) / np.sqrt(person.map(person.value_counts()).to_numpy(float))
    say /= say.mean()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = evidence @ weights + held
        value = say @ (np.logaddexp(0, odds) - is_same * odds) + weights @ weights / 2
        return value, (say * (expit(odds) - is_same)) @ evidence + weights

    return dict(zip(FITTED, minimize(loss, np.zeros(len(FITTED)), jac=True).x.round(2).tolist(), strict=True))


if __name__ == "__main__":
    arguments = labelled_files(__doc__).parse_args()
    start, truth = prepare(arguments.patents, arguments.labels)
    pairs, scores = cluster(start, truth, {})
    fitted = fit(pairs)
    print("| evidence | in use | fitted |\n|---|--:|--:|")
    for name, weight in WEIGHTS.items():
        print(f"| {name} | {weight} | {fitted.get(name, 'held')} |")
    print("\n| weights, on the tuning blocks | precision | recall | F1 |\n|---|--:|--:|--:|")
    print(f"| in use | {scores} |\n| fitted | {cluster(start, truth, fitted)[1]} |")
