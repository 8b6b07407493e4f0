"""Made-up corpora for every package's tests."""

from collections import Counter

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.corpus import Corpus, incidence

SUBJECTS = [
    "battery,anode,cathode,electrolyte,lithium,separator,fuel cell,charge",
    "engine,piston,cylinder,crankshaft,ignition,throttle,exhaust gas,valve",
    "sensor,probe,optical,detector,wavelength,sample,light source,calibration",
    "membrane,filter,pore,permeate,fiber,water,reverse osmosis,fouling",
    "catalyst,zeolite,platinum,alumina,oxide,reactor,noble metal,calcination",
    "shader,pixel,texture,triangle,rendering,frame,ray tracing,vertex",
]
GIVEN = ["Ada", "Björn", "Chiara", "Dmitri", "Élodie", "Farid", "Greta", "Hiro", "Ines", "Jonas"]
FAMILY = ["Abara", "Brandt", "Costa", "Dahl", "Eze", "Fujii", "Grau", "Horvat", "Iyer", "Joos", "Kemp"]


def corpus_of(texts, teams, *, documents=None, citations=(), **columns):
    """A corpus with a patent for each text (words split on spaces, or a list of terms) and team of names.

    `documents` groups patents into inventions; `columns` override those of `Corpus.patents`.
    """
    words = [text.split() if isinstance(text, str) else list(text) for text in texts]
    size = len(words)
    documents = np.arange(size) if documents is None else np.asarray(documents)
    bags = [Counter(words[row]) for row in np.unique(documents, return_index=True)[1]]
    terms = {term: number for number, term in enumerate(sorted({term for bag in bags for term in bag}))}
    cells = np.array([(row, terms[term], n) for row, bag in enumerate(bags) for term, n in bag.items()])
    rows, places, counts = cells.astype(np.int32).T
    names = {name: number for number, name in enumerate(sorted({name for team in teams for name in team}))}
    seats = np.array([(row, names[name]) for row, team in enumerate(teams) for name in team], np.int32)
    patents = {
        "patent_id": [f"US{9_000_000 + row}" for row in range(size)],
        "title": [" ".join(text[:4]).capitalize() for text in words],
        "abstract": [" ".join(text) for text in words],
        "date": pd.to_datetime([f"{2005 + row * 18 // size}-06-15" for row in range(size)]),
        "assignee": "",
        "cpc": "",
        "link": "",
        "language": "en",
        "document": documents,
        "grouped_by": np.where(np.bincount(documents)[documents] > 1, "same abstract", ""),
    }
    return Corpus(
        patents=pd.DataFrame(patents | columns),
        inventors=pd.DataFrame({"inventor": [f"p{n}" for n in names.values()], "name": list(names)}),
        teams=incidence(seats[:, 0], seats[:, 1], (size, len(names))),
        terms=np.array(list(terms), dtype=object),
        counts=sparse.csr_array((counts, (rows, places)), shape=(len(bags), len(terms))),
        citations=np.array(citations, np.int32).reshape(-1, 2),
    )


def planted_corpus(patents=120, topics=4, words=30, seed=0):
    """Patent n is about subject n % topics (at most 6), by one to four of that subject's ten people.

    A few teams borrow a person from the next subject, and each patent cites an earlier one on its subject.
    """
    random = np.random.default_rng(seed)
    subjects = np.arange(patents) % topics

    def someone(subject, seat):
        return f"{GIVEN[seat]} {FAMILY[(seat + subject % topics) % len(FAMILY)]}"

    texts, teams = [], []
    for subject in subjects:
        texts.append(random.choice(SUBJECTS[subject].split(","), words).tolist())
        team = [someone(subject, seat) for seat in random.permutation(10)[: random.integers(1, 5)]]
        teams.append([*team, someone(subject + 1, 0)] if topics > 1 and random.random() < 0.08 else team)
    return corpus_of(
        texts,
        teams,
        citations=[(row, row - topics) for row in range(topics, patents)],
        assignee=[["Altair Labs", "Borealis Works", "Cygnus Motors"][n % 3] for n in subjects],
        cpc=[
            ["H01M4/13", "F02B1/04", "G01N21/01", "B01D61/02", "B01J29/06", "G06T15/06"][n] for n in subjects
        ],
    )
