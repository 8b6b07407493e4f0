"""Records made in memory, so that these tests do not depend on any file format."""

import pandas as pd

from coatviz.corpus import CorpusOptions, build_corpus
from coatviz.corpus.reading import Records

TEXTS = ["title", "abstract", "assignee", "cpc", "link", "family", "priority", "cites", "aliases", "source"]


def patent(team, title="Turbine blade", **columns):
    """`team` is names between semicolons, each with an optional `=id`."""
    return {"team": team, "title": title, **columns}


def records_of(*patents, order="unknown"):
    rows = [
        dict.fromkeys(TEXTS, "") | {"patent_id": f"P{n}", "date": None} | row for n, row in enumerate(patents)
    ]
    table = pd.DataFrame(rows)
    seats = [
        (record, *name.partition("=")[::2], order)
        for record, team in enumerate(table.pop("team"))
        for name in filter(None, team.split("; "))
    ]
    mentions = pd.DataFrame(seats, columns=["record", "name", "inventor_id", "order"])
    table["date"] = pd.to_datetime(table["date"])
    return Records(
        table, mentions.astype({"record": int, "name": "str", "inventor_id": "str", "order": "str"})
    )


def build(*patents, order="unknown", **options):
    return build_corpus(records_of(*patents, order=order), CorpusOptions(**options))


def who(corpus, *names):
    """The inventor of each mention of these names, in the order of the records."""
    return corpus.mentions["inventor"][corpus.mentions["name"].isin(names)].tolist()
