"""Sets of proteins whose descriptions share a phrase. They stand in where gene sets are scarce."""

import re
from collections import defaultdict
from collections.abc import Iterator

from essgui.data.arrays import Texts
from essgui.data.evidence import Groups
from essgui.data.progress import SILENT, Progress

_LONGEST = 4
_NEARLY_ALL = 0.85
_CLAUSE_END = re.compile(r";|\. ")
_PIECE_END = re.compile(r"[,:()\[\]]")
# A phrase never spans these. The words of essentiality are here so that no label pre-empts a test.
_JOINING = re.compile(
    "a|an|and|are|as|at|be|between|both|by|during|for|from|has|in|into|involved|is|it|its|may|of|"
    "on|one|or|required|that|the|to|two|via|which|with|(non-?)?essential|putative|probable|"
    "predicted|possible|conserved|hypothetical|uncharacterized|unknown"
)
# These say nothing by themselves, and add nothing at the start of a phrase.
_EMPTY = re.compile(
    r".|\d+|activity|alpha|associated|beta|binding|chain|complex|component|containing|core|domain|"
    "factor|family|function|gamma|homolog|large|like|member|proteins?|related|role|small|"
    "subunits?|system|type"
)


def shared_phrases(descriptions: Texts, progress: Progress = SILENT) -> Groups:
    """Phrases of up to four words from the first clause of at least two descriptions.

    A phrase gives way to a longer form of it that has nearly all of its proteins, and to any
    longer phrase that has exactly those.
    """
    members: dict[str, list[int]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for protein, description in enumerate(descriptions):
        if protein % 1000 == 0:
            progress.update(protein / len(descriptions))
        for phrase in _phrases(description):
            key = phrase.casefold()
            if members[key][-1:] != [protein]:
                members[key].append(protein)
            # A capital stays only if the phrase has it in the middle of a sentence too.
            if spelling.setdefault(key, phrase) == phrase[0].upper() + phrase[1:]:
                spelling[key] = phrase
    shared = sorted((key for key in members if len(members[key]) > 1), key=len)
    absorbed = {
        part
        for key in shared
        for part in (key.partition(" ")[2], key.rpartition(" ")[0])
        if len(members[key]) >= _NEARLY_ALL * len(members.get(part, ()))
    }
    longest = {tuple(members[key]): spelling[key] for key in shared if key not in absorbed}
    return Groups.from_members({phrase: proteins for proteins, phrase in longest.items()})


def _phrases(description: str) -> Iterator[str]:
    for piece in _PIECE_END.split(_CLAUSE_END.split(description, 1)[0]):
        words = piece.rstrip(".").split()
        lowered = [word.casefold() for word in words]
        joining = [_JOINING.fullmatch(word) for word in lowered]
        for start, first in enumerate(lowered):
            if _EMPTY.fullmatch(first):
                continue
            for end in range(start, min(start + _LONGEST, len(words))):
                if joining[end]:
                    break
                if end > start or len(first) > 2:
                    yield " ".join(words[start : end + 1])
