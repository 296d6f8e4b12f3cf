"""Files that hold the essential and the non-essential list side by side, or one under the other."""

from __future__ import annotations

import re

from essgui.data.progress import Progress
from essgui.io.content import text_blocks
from essgui.io.table import Table

_HEADING = r"(?P<no>no[nt][-_ ]?essential|dispensable|viable)|essential|inviable|lethal"
_NOUN = r"s?(?:[-_ ](?:gene|protein|orf)s?)?(?: ?\((?:n ?= ?)?\d+\))?"
_SECTION = re.compile(rf'^[#\[" ]*(?:{_HEADING}){_NOUN}(?::"?|[\]"\t,; ]*$)', re.I | re.M)
_COLUMN = re.compile(rf"(?:{_HEADING}){_NOUN}", re.I)


def both_lists(table: Table, progress: Progress) -> tuple[str, str] | None:
    """The text of the essential and of the non-essential part, if the file has both."""
    parts: tuple[list[str], list[str]] = ([], [])
    columns = [
        (c, found)
        for c, text in enumerate(table.header or ())
        if (found := _COLUMN.fullmatch(text))
    ]
    if len({bool(found["no"]) for _, found in columns}) == 2 and columns[0][0] == 0:
        for row in table.rows(progress):
            for column, found in columns:
                parts[bool(found["no"])].extend(row[column : column + 1])
        return "\n".join(parts[0]), "\n".join(parts[1])
    if table.container or table.format.key:
        return None
    text = (table.text or b"".join(text_blocks(table.file, progress))).decode()
    sections = list(_SECTION.finditer(text))
    ends = [*(section.start() for section in sections), len(text)]
    negative = table.file.role == "non_essential"
    parts[negative].append(text[: ends[0]])  # names above every heading are what the role says
    for section, end in zip(sections, ends[1:], strict=True):
        parts[bool(section["no"])].append(text[section.end() : end])
    essential, other = (re.sub(r"(?m)(^| )#.*", "", "\n".join(part)) for part in parts)
    return (essential, other) if (essential if negative else other).strip() else None
