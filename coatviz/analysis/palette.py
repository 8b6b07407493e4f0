"""Colours for themes and their topics, on a light or a dark page."""

from functools import cache

lazy from coloraide import Color

# Searched for the widest smallest gap under normal, protan, deutan and tritan vision, the grey included.
# A theme keeps about the same hue in both modes.
_LIGHT = "#3d6ea4 #7cc22a #ee85f8 #79191d #2ea29f #b6770b #9964e5 #f55a79 #103baf #615e03 #a54769 #592773"
_DARK = "#3862c4 #9bb529 #fa6ebc #d24011 #7ffdd1 #ba8970 #c1cbfc #fdad97 #4eb2f1 #eee924 #b05788 #8a72f7"
THEME_COUNT = len(_LIGHT.split())


def theme_colours(dark: bool = False) -> list[str]:
    return (_DARK if dark else _LIGHT).split()


def grey(dark: bool = False) -> str:
    """For whatever has no topic, or is not the chosen one."""
    return "#4a505a" if dark else "#c4c8ce"


def legible_on(colour: str) -> str:
    return max(("#000000", "#ffffff"), key=Color(colour).contrast)


@cache
def shades(theme: int, dark: bool = False) -> list[str]:
    """Colours for a theme's topics: its own first, then each as far as can be from those before it."""
    base = Color(theme_colours(dark)[theme]).convert("oklch")
    chroma = (base["chroma"] + 0.14) / 2
    spare = [
        Color("oklch", [lightness + 0.13 * dark, chroma, base["hue"] + turn])
        .convert("srgb")
        .clip()
        .convert("oklab")
        for lightness in (0.38, 0.48, 0.58, 0.68, 0.77)
        for turn in (-24, 0, 24)
    ]
    chosen, gaps = [base], [float("inf")] * len(spare)
    while len(chosen) < len(spare):
        gaps = [
            min(gap, colour.distance(chosen[-1], space="oklab"))
            for gap, colour in zip(gaps, spare, strict=True)
        ]
        chosen.append(spare[gaps.index(max(gaps))])
    return [colour.convert("srgb").clip().to_string(hex=True) for colour in chosen]
