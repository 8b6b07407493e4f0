import pytest

from coatviz.corpus.people import decisions, dossier
from coatviz.corpus.people.drafting import as_merged
from coatviz.corpus.people.thesaurus import change_saved_rules, parse_thesaurus, thesaurus_file
from coatviz.errors import CoatvizError
from tests.corpus.made_up import build, patent, who
from tests.corpus.people.test_resolve import DRUGS, ENGINES

PATENTS = [
    patent("Ada Dahl; Wei Wang", **ENGINES),
    patent("Ada Dahl; Wei Wang", **ENGINES),
    patent("Ada Brandt; Wei Wang", **DRUGS),
]


def test_a_merge_lasts_and_serves_other_files():
    corpus = build(*PATENTS)
    change_saved_rules(lambda rules: decisions.merge(corpus, rules, "ada-dahl", "ada-brandt"))
    assert set(who(build(*PATENTS), "Ada Dahl", "Ada Brandt")) == {"ada-dahl"}
    assert build(patent("ADA BRANDT [SE]")).inventors["name"].tolist() == ["Ada Dahl"]
    change_saved_rules(lambda rules: decisions.forget(rules, "Ada Dahl"))
    assert len(set(who(build(*PATENTS), "Ada Dahl", "Ada Brandt"))) == 2


def test_merges_made_one_after_another_on_a_draft_give_the_people_that_it_showed():
    patents = [*PATENTS, patent("Ada Lund; Hiro Fujii", "Loom")]
    draft, rules = build(*patents), ()
    for keep, other in (("ada-brandt", "ada-lund"), ("wei-wang", "wei-wang~2"), ("ada-dahl", "ada-brandt")):
        rules, draft = decisions.merge(draft, rules, keep, other), as_merged(draft, keep, other)
    built = build(*patents, thesaurus=rules)
    assert dossier.people(draft, "")["records"].tolist() == dossier.people(built, "")["records"].tolist()
    assert [*draft.mentions["inventor"].factorize()[0]] == [*built.mentions["inventor"].factorize()[0]]


def test_a_draft_passes_doubts_on_to_the_kept_person():
    corpus = build(patent("Ada Dahl=a"), patent("Ada Dahl=b"), patent("Ida Lund=c"))
    assert dossier.cases(corpus, "kept apart", "")["inventor_a"].tolist() == ["a"]
    doubts = dossier.cases(as_merged(corpus, "c", "a"), "kept apart", "")
    assert doubts[["inventor_a", "name_a", "inventor_b"]].to_numpy().tolist() == [["c", "Ida Lund", "b"]]


def test_merging_namesakes_binds_no_other_bearer_of_the_name():
    rules = decisions.merge(build(*PATENTS), (), "wei-wang", "wei-wang~2")
    stranger = patent("Wei Wang", "Loom", assignee="Borealis Mills", cpc="D03D1/00")
    assert who(build(*PATENTS, stranger, thesaurus=rules), "Wei Wang") == ["wei-wang"] * 3 + ["wei-wang~2"]


def test_a_merge_binds_no_stranger_whose_name_differs_in_case_alone():
    patents = [PATENTS[2], patent("WEI WANG [CN]", "Loom", assignee="Borealis Mills"), patent("Bill Wang")]
    corpus = build(*patents)
    rules = decisions.merge(corpus, (), who(corpus, "Wei Wang")[0], "bill-wang")
    assert len(set(who(build(*patents, thesaurus=rules), "Wei Wang", "WEI WANG [CN]"))) == 2


def test_an_accent_far_down_a_long_thesaurus_survives():
    rules = (*((f"Ada Dahl @ P{n}", "Ada Dahl") for n in range(9000)), ("Jörg Kühnel", "J. Kühnel"))
    assert parse_thesaurus(thesaurus_file(rules)) == rules


def test_a_split_can_be_merged_again():
    rules = decisions.split(build(*PATENTS), (), "ada-dahl", ["P1"])
    corpus = build(*PATENTS, thesaurus=rules)
    assert who(corpus, "Ada Dahl") == ["ada-dahl", "ada-dahl~2"]
    rules = decisions.merge(corpus, rules, "ada-dahl", "ada-dahl~2")
    assert who(build(*PATENTS, thesaurus=rules), "Ada Dahl") == ["ada-dahl"] * 2


def test_two_people_on_a_patent_cannot_be_merged():
    with pytest.raises(CoatvizError, match="both named on P0"):
        decisions.merge(build(*PATENTS), (), "ada-dahl", "wei-wang")
    corpus = build(PATENTS[0], thesaurus=(("wei wang", "ada dahl"),))
    assert len(corpus.pairs) == 1
    assert "against the thesaurus" in corpus.notes[-1]


def test_rules_outrank_ids_chain_and_ignore():
    rules = (("a. dahl", "ada brandt"), ("ada brandt", "ada dahl"), ("hiro fujii", ""))
    corpus = build(
        patent("A. Dahl=1; Hiro Fujii=4"), patent("Ada Brandt=2"), patent("Ada Dahl=3"), thesaurus=rules
    )
    assert corpus.inventors["name"].tolist() == ["Ada Dahl"]


def test_a_person_named_like_a_company_can_be_admitted():
    assert (
        len(build(patent("Ada College; Ines Eze"), thesaurus=decisions.admit((), "Ada College")).pairs) == 1
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_round_trips_with_no_formula(encoding):
    rules = (("Horvát, É.", "Élodie Horvát"), ("=cmd()", ""), ('Al "Red" Kemp', "Al Kemp"))
    text = thesaurus_file(rules).decode()
    assert text.startswith("label\treplace by\n")
    assert "\n=" not in text
    assert parse_thesaurus(text.replace("\n", "\r\n").encode(encoding)) == rules


@pytest.mark.parametrize("delimiter", "\t,;")
def test_a_file_as_a_spreadsheet_saves_it(delimiter):
    text = 'Our inventors, 2024|\n|\nLabel|Replace by\n"Dahl, E\u0301."|Ada\xa0Dahl\n\nproject team|\n'
    rules = parse_thesaurus(text.replace("|", delimiter).encode())
    assert rules == (("Dahl, É.", "Ada Dahl"), ("project team", ""))


@pytest.mark.parametrize("data", [b"", b"name,other\na,b", b"\x00\xff\x01"])
def test_another_file_is_refused(data):
    with pytest.raises(CoatvizError, match="thesaurus"):
        parse_thesaurus(data)
