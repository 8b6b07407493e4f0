"""What the analyst can choose or type about reading. Light to import, for the command line's help."""

import re
from typing import NamedTuple


class Separator(NamedTuple):
    label: str
    pattern: str


SEPARATORS = {
    "|": Separator("Bar: A | B", r"\|"),
    ";": Separator("Semicolon or new line", r"[;；、\n\t][;；、\s]*"),
    "newline": Separator("New line only", r"\n\s*"),
    "comma": Separator("Comma: Ann Lee, Bo Kim", r"[,，]\s*(and |& )?| and | & "),
    "comma-pairs": Separator("Every second comma: Lee, A., Kim, B.", r"[,，]| and | & "),
    "and": Separator("The word “and”", r" and | & "),
    "/": Separator("Slash: A / B", r"/"),
    "space": Separator("Space: 张伟 王芳", r"\s+"),
    "list": Separator("Quoted list: ['A', 'B']", r"""^\[\s*['"]|['"]\s*,\s*['"]|['"]\s*\]$"""),
    "none": Separator("None: one name a cell", r"\x00"),
}
NAME_ORDERS = {"first-last": "Given name first", "last-first": "Surname first", "unknown": "Mixed or unknown"}
DATE_ORDERS = {"day-first": "Day first: 31/01", "month-first": "Month first: 01/31"}


def typed_list(text: str) -> tuple[str, ...]:
    """Words or phrases, as typed between commas or on their own lines."""
    return tuple(filter(None, map(str.strip, re.split(r"[,;，、\n]", text))))
