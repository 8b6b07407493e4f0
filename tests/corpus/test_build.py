import json

import pandas as pd
import pytest

from coatviz.corpus import CorpusOptions, build_corpus, load_corpus, open_corpus, sample_path, save_corpus
from coatviz.errors import CoatvizError
from tests.corpus.made_up import build, patent, records_of


def test_every_row_left_out_has_a_reason_and_its_names_an_id():
    corpus = build(patent("Ada Dahl"), patent(""), patent("Ines Eze", ""), patent("Hiro Fujii", "A method"))
    assert corpus.left_out[["patent_id", "reason"]].to_numpy().tolist() == [
        ["P1", "no inventors"],
        ["P2", "no title or abstract"],
        ["P3", "no words left after stop words and frequency limits"],
    ]
    assert corpus.mentions["inventor"].tolist() == ["ada-dahl", "ines-eze", "hiro-fujii"]
    summary = json.loads(json.dumps(corpus.summary()))
    assert [summary[name] for name in ("records", "mentions", "patents", "inventors", "pairs")] == [
        4,
        3,
        1,
        1,
        0,
    ]


def test_working_in_parts_changes_nothing(monkeypatch):
    titles = [
        "Fuel cell anode",
        "Fuel cell anode",
        "Fuel cell stack",
        "Fuel cell seal",
        "Loom; shuttle",
        "Kiln",
    ]
    teams = ["Ada Dahl; Ines Eze", "A. Dahl; Ines Eze", "Ada M. Dahl", "Ines Eze", "Ada Dahl", "Ines K. Eze"]
    patents = [patent(*both) for both in zip(teams, titles, strict=True)]
    whole = build(*patents)
    monkeypatch.setattr("coatviz.corpus.words.stream.TEXTS_IN_A_BLOCK", 1)
    monkeypatch.setattr("coatviz.corpus.people.clustering.PAIRS_AT_ONCE", 5)
    parted = build(*patents)
    assert "fuel cell" in whole.terms
    assert parted.terms.tolist() == whole.terms.tolist()
    assert (parted.counts != whole.counts).nnz == 0
    assert parted.mentions.equals(whole.mentions)
    pd.testing.assert_frame_equal(parted.review, whole.review)


@pytest.mark.parametrize(
    ("patents", "options", "cause"),
    [
        ([patent("Ada Dahl", "The method of the invention")], {}, "only stop words"),
        ([patent("Ada Dahl", "")], {}, "only stop words"),
        ([patent("Ada Dahl")], {"min_patents": 2}, "frequency limits"),
        ([patent("Ada Dahl")], {"max_share": 1.5}, "at most 1"),
        ([patent("")], {}, "names a person"),
        ([patent("Altair Inc.")], {}, "names a person"),
    ],
)
def test_an_unusable_corpus_names_the_cause(patents, options, cause):
    with pytest.raises(CoatvizError, match=cause):
        build(*patents, **options)


def test_one_abstract_repeated():
    corpus = build(*[patent("Ada Dahl; Ines Eze", abstract="A ceramic rotor.")] * 80)
    assert (len(corpus.patents), corpus.counts.shape) == (80, (1, 4))


def test_a_team_of_500_twice():
    team = "; ".join(f"Ada {a}{b}{c}son" for a in "BCDFG" for b in "abcdefghij" for c in "klmnprstvw")
    corpus = build(patent(team), patent(team, "Rotor"))
    assert len(corpus.pairs) == 500 * 499 // 2


@pytest.mark.parametrize(
    "abstract", ["rotor, ", "x", "a-", "电池"], ids=["words", "one word", "hyphens", "Chinese"]
)
def test_an_abstract_of_a_megabyte(abstract):
    assert "turbine" in build(patent("Ada Dahl", abstract=abstract * (10**6 // len(abstract.encode())))).terms


def test_progress_only_goes_forward():
    shares = []
    build_corpus(records_of(patent("Ada Dahl")), progress=lambda step, share: shares.append(share))
    assert len(shares) > 3
    assert shares == sorted(shares)


def test_the_sample_has_no_abstracts_yet_obeys_the_options():
    assert "abstract" not in pd.read_parquet(sample_path())
    corpus = load_corpus(sample_path(), options=CorpusOptions(("catalysts",), min_patents=40, families=False))
    assert corpus.summary()["records"] == 5371
    assert corpus.counts.shape[0] < len(corpus.patents)
    assert "fuel cell" in corpus.terms
    assert not any("catalyst" in term.split() for term in corpus.terms)
    assert (corpus.counts > 0).sum(axis=0).min() == 40


@pytest.fixture
def stored(tmp_path):
    corpus = build(patent("Ada Dahl; Ines Eze", cites="P1"), patent("Dahl, Ada", "电池"), patent(""))
    save_corpus(corpus, tmp_path)
    return corpus


def test_a_stored_corpus_opens_whole(stored, tmp_path):
    opened = open_corpus(tmp_path)
    assert opened.summary() == stored.summary()
    assert opened.terms.tolist() == stored.terms.tolist()
    assert (opened.counts != stored.counts).nnz == (opened.teams != stored.teams).nnz == 0
    for name in ("patents", "inventors", "mentions", "left_out", "review"):
        pd.testing.assert_frame_equal(getattr(opened, name), getattr(stored, name), check_dtype=False)


def test_a_corpus_stored_again_has_the_same_checksums(stored, tmp_path, tmp_path_factory):
    save_corpus(open_corpus(tmp_path), again := tmp_path_factory.mktemp("again"))
    for path in tmp_path.iterdir():
        assert path.read_bytes() == (again / path.name).read_bytes(), path.name


def test_any_torn_file_is_reported(stored, tmp_path):
    for path in tmp_path.iterdir():
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(CoatvizError, match="damaged"):
            open_corpus(tmp_path)
        path.write_bytes(whole)


def test_a_newer_format_is_refused_by_name(stored, tmp_path):
    (tmp_path / "corpus.json").write_text('{"format": 99}')
    with pytest.raises(CoatvizError, match="format 99"):
        open_corpus(tmp_path)


def test_real_ids_and_citations(shared_data):
    nvidia = load_corpus(shared_data / "corpora/nvidia.csv.gz")
    assert nvidia.inventors["inventor"].str.contains(":|^[a-z0-9]{20,}$").all()
    assert 4150 < nvidia.counts.shape[0] <= 4243
    assert len(load_corpus(shared_data / "corpora/vispub.csv.gz").citations) > 20_000


def test_a_second_build_finds_no_words_again_and_is_as_a_first():
    patents = patent("Ada Dahl"), patent("Ines Eze", "A piston engine with a crankshaft")
    records, options, steps = records_of(*patents), CorpusOptions(stop_words=("piston",)), []
    build_corpus(records)
    again = build_corpus(records, options, lambda step, share: steps.append(step))
    fresh = build_corpus(records_of(*patents), options)
    assert "Finding words and phrases" not in steps
    assert again.terms.tolist() == fresh.terms.tolist()
    pd.testing.assert_frame_equal(again.patents, fresh.patents)
