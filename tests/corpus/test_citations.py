import pytest

from tests.corpus.made_up import build, patent

CITED = patent(
    "Ada Dahl",
    "Wear of blades, vanes and rotors in sand",
    patent_id="US7654321B2",
    aliases="10.1234/wear.5 | W99 | 2008 V74 P295",
    date="2008-01-01",
)


@pytest.mark.parametrize(
    ("reference", "resolves"),
    [
        ("US 7,654,321 B2", True),
        ("07654321", True),
        ("https://openalex.org/W99", True),
        ("Dahl A, 2008, J WEAR, DOI 10.1234/WEAR.5", True),
        ("Dahl A, 2008, J WEAR, V74, P295", True),
        ("Dahl A., Wear of Blades, Vanes and Rotors in Sand, J. Wear, 74, (2008)", True),
        ("Dahl, A., Wear of blades, vanes and rotors in sand (2008) J. Wear, 74", True),
        ("Eze I., Wear of blades, vanes and rotors in sand, Sand Press, (1971)", False),
        ("Dahl A., Wear of blades, J. Wear, (2008)", False),
        ("EP7654321A1", False),
    ],
)
def test_a_reference(reference, resolves):
    corpus = build(CITED, patent("Ines Eze", cites=f"{reference} | US1111111"))
    assert corpus.citations.tolist() == [[1, 0]] * resolves
    assert f"{resolves:d} of 2 references" in corpus.notes[-1]


def test_a_family_cites_once_and_never_itself():
    members = [patent("Ines Eze", family="7", cites="US7654321 | P2") for _ in range(2)]
    assert build(CITED, *members).citations.tolist() == [[1, 0]]
