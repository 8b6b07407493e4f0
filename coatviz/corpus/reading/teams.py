"""A cell of inventors -> a name for each. A wrong split makes a wrong network that looks right."""

import re

import numpy as np
import pandas as pd

from coatviz.corpus.reading.cells import (
    blanks,
    change,
    each_distinct,
    matches,
    one_line,
    replace,
    sample,
    side_by_side,
    split,
)
from coatviz.corpus.reading.choices import SEPARATORS

_CUT = "\x00"  # tidied text has none
_SUFFIX = r"(?:(?i:[js]n?r|ph\.? ?d|esq|inc|ltd|llc)\.?|II|III|IV|2nd|3rd)"
_UNSPACED = r"[\p{Han}\p{Hangul}]"


def guess_separator(column: pd.Series, usual: str = "") -> str:
    """`usual` is the vendor's, which settles what commas mean."""
    cells = sample(column)

    def count(pattern: str) -> int:
        return int(matches(cells, pattern).sum())

    if count(r"""^\[\s*['"].*['"]\s*\]$""") * 2 > len(cells):
        return "list"
    commas = cells[matches(cells, "[,，]")]
    commas_part_people = _commas_part_people(commas) if len(commas) else False
    bars, semicolons = count(r"\|"), count(r"[;；、\n\t]\s*\S")
    # A rare semicolon is a slip in a column of commas, and a rare bar one in a column of semicolons.
    if (bars + semicolons) * 10 > (len(commas) if commas_part_people else 0):
        return "|" if bars * 4 > semicolons else ";"
    if usual or commas_part_people:
        return usual or "comma"
    if count(" and | & ") * 10 > len(cells):
        return "and"
    if count(r"[\pL.]\s*/\s*\pL") * 10 > len(cells):
        return "/"
    if count(rf"^{_UNSPACED}{{2,4}}(\s+{_UNSPACED}{{2,4}}){{2,}}$") * 20 > len(cells):
        return "space"
    return "comma-pairs" if count(",.*,.*,") * 20 > len(commas) else ";"


def _commas_part_people(cells: pd.Series) -> bool:
    """In "Ann Lee, Bo Kim" every part is a whole name. In "Lee, Ann" it is not."""
    parts = split(replace(cells, rf",\s*{_SUFFIX}\s*(,|$)", r"\1"), "[,，]")
    parts = parts[parts != ""]
    whole = pd.Series(matches(parts, rf"\pL\pL.*[ .]\pL|\pL[ .]+\pL\pL|^{_UNSPACED}{{2,}}$"), parts.index)
    by_cell = whole.groupby(level=0)
    return bool((by_cell.all() & (by_cell.size() > 1)).mean() > 0.5)


def guess_name_order(names: pd.Series) -> str:
    """Commas and initials show where the surname is. Patent offices' names in capitals begin with it."""
    names = replace(sample(names), rf"\s*[\[(].*|,?\s+{_SUFFIX}$")
    surname_first = matches(names, r",|\pL\pL (\p{Lu}\.?[ -]?){1,2}$").sum()
    surname_last = matches(names, r"^[^,]*(^|[ .])\p{Lu}[ .]+\pL\pL[^, ]*$").sum()
    if surname_first != surname_last:
        return "last-first" if surname_first > surname_last else "first-last"
    return "first-last" if matches(names, r"\p{Ll}").sum() * 2 > len(names) else "unknown"


def whole_names(first: pd.Series, last: pd.Series) -> pd.Series:
    """Semicolons part people only where both cells have them: USPTO has the surname "Kemp; III"."""
    is_list = matches(first, ";") & matches(last, ";")
    return side_by_side(
        [change(part, is_list, lambda some: replace(some, ";+", "|")) for part in (first, last)]
    )


def split_teams(column: pd.Series, ids: pd.Series | None, separator: str) -> pd.DataFrame:
    """name and inventor_id, under the index of the cell that each came from."""
    names = _split_names(column, separator)
    inventor_ids = blanks(names.index) if ids is None else _ids_in_step(names, ids)
    names = one_line(replace(names, r"^[,;\s]+|[,;\s]+$"))
    people = pd.DataFrame({"name": names.array, "inventor_id": inventor_ids.array}, names.index)
    return people[matches(names, r"\pL") & ~matches(names, r"(?i)^(et\.? al\.?|others)$")]


def _split_names(column: pd.Series, separator: str) -> pd.Series:
    pattern = SEPARATORS[separator].pattern
    if separator == "comma-pairs":
        return split(each_distinct(column, _cut_second_commas), _CUT)
    if separator == "none":
        return split(column, pattern)
    if separator != "|":
        column = replace(replace(column, pattern, _CUT), r"^\x00|\x00$")
        column = replace(column, rf"\s*\x00\s*({_SUFFIX})\s*(\x00|$)", r", \1\2")
        # USPTO's "Johnstone; III, Albert E."
        column = replace(column, rf"((?:^|\x00)\s*[^\x00\s,]+)\x00\s*({_SUFFIX},)", r"\1 \2")
        pattern = r"\x00|\|"
    return _split_run_ins(split(column, pattern))


def _split_run_ins(names: pd.Series) -> pd.Series:
    """Some cells use another separator than their column. It is believed if it gives only whole names."""
    name = r"\s*[^\s,;]{2,}\s+[^\s,;][^,;]*"
    run_in = matches(names, rf"^{name}((,{name}){{2,}}|(;{name})+)$")
    if not run_in.any():
        return names
    return split(change(names, run_in, lambda some: replace(some, "[,;]", _CUT)), _CUT)


def _cut_second_commas(cell: str) -> str:
    people: list[list[str]] = []
    for part in re.split(SEPARATORS["comma-pairs"].pattern, cell):
        if not part.strip():
            continue
        if people and re.fullmatch(_SUFFIX, part.strip()):
            people[-1][-1] += f",{part}"
        elif people and len(people[-1]) == 1:
            people[-1].append(part)
        else:
            people.append([part])
    return _CUT.join(",".join(person) for person in people)


def _ids_in_step(names: pd.Series, ids: pd.Series) -> pd.Series:
    """A row's ids are used only if there is one for each name. Out of step, they would merge strangers."""
    if matches(ids, r"\|").any():
        items = split(ids, r"\|")
    else:
        items = split(replace(ids, r"""^\[['"]?|['"]?\]$|[;,]\s*$"""), r"""['"]?[;,\n][; ]*['"]?""")
    rows, id_rows = names.index.to_numpy(), items.index.to_numpy()
    size = int(ids.index.max()) + 1
    in_step = np.bincount(rows, minlength=size) == np.bincount(id_rows, minlength=size)
    return change(blanks(names.index), in_step[rows], lambda _: items[in_step[id_rows]])
