from itertools import combinations

import pytest
from coloraide import Color

from coatviz.analysis import palette
from coatviz.figures.style import paper

NOTICEABLE = 0.02  # in Oklab


def smallest_gap(colours, vision=None):
    seen = [
        Color(colour).filter(vision, method="brettel").clip("srgb") if vision else Color(colour)
        for colour in colours
    ]
    return min(a.distance(b, space="oklab") for a, b in combinations(seen, 2))


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("vision", [None, "protan", "deutan", "tritan"])
def test_themes_stay_apart_for_colour_blind_readers(dark, vision):
    assert smallest_gap([*palette.theme_colours(dark), palette.grey(dark)], vision) > 4 * NOTICEABLE


@pytest.mark.parametrize("dark", [False, True])
def test_themes_stand_out_from_the_page_and_their_topics_from_each_other(dark):
    for theme, colour in enumerate(palette.theme_colours(dark)):
        assert Color(colour).contrast(paper(dark)) >= 2
        assert palette.shades(theme, dark)[0] == colour
        assert smallest_gap(palette.shades(theme, dark)[:5]) > 4 * NOTICEABLE


@pytest.mark.parametrize("dark", [False, True])
def test_text_is_legible_on_every_shade(dark):
    for theme in range(palette.THEME_COUNT):
        for shade in palette.shades(theme, dark):
            assert Color(shade).contrast(palette.legible_on(shade)) >= 4.5
