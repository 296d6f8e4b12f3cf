"""Telling the samples of an expression table from its other numbers, by their headings."""

import re

from essgui.io.formats import plain

_CENTRE = re.compile(
    r"(.* )?((row|base)?means?|average|avg)( .*)?|.* median|median (?!nerve|eminence).*"
)
_SPREAD = re.compile(r"(.* )?(sd|std|se|sem|cv|var)( .*)?")  # with no mean, SD may be a medium
_SUMMARY = re.compile(
    r"(row |base ?)?(means?|average|avg|median|sd|std|sem?|var|cv|sum|total|min|max|minimum"
    r"|maximum)( (expression|value))?|log2? ?(fc|fold ?change)|fold change|aveexpr|logcpm|stat"
    r"|(.* )?(std? ?dev|variance|standard (deviation|error)|lfcse|[pq] ?(val|value|adj)|fdr)"
    r"( .*)?"
)
_ANNOTATION = re.compile(
    r"(.* )?(id|geneid|entrez\w*|taxon|index)|.*length( bp)?|gc( content)?"
    r"|(gene )?(start|end|stop)( position| bp)?|chr(om(osome)?)?( name)?|strand|g?weight"
)
_TEST_STATISTICS = {"t", "b", "f", "lr"}  # of limma and edgeR, beside their logFC
_UNIT = re.compile(
    r"[np]?tpm|[fr]pkm|cpm|(raw |expected |est )?counts?|numreads|coverage"
    r"|((tpm|fpkm|fpkm uq) )?unstranded|stranded (first|second)"
)
_MARKED_AS_SAMPLES = (r"gsm\d+.*", r"lfq intensity .+")  # by GEO and by MaxQuant
FEWEST_SAMPLES = 3


def is_summary(heading: str) -> bool:
    return bool(_SUMMARY.fullmatch(plain(heading)))


def sample_columns(headings: dict[int, str]) -> list[int]:
    """Of these columns of numbers, those that are samples."""
    words = {column: plain(heading) for column, heading in headings.items()}
    for mark in _MARKED_AS_SAMPLES:
        if len(marked := [c for c in words if re.fullmatch(mark, words[c])]) >= FEWEST_SAMPLES:
            return marked
    present = set(words.values())
    statistics = _TEST_STATISTICS if "logfc" in present and "a" not in present else set()
    kept = [
        column
        for column, word in words.items()
        if not (is_summary(word) or _ANNOTATION.fullmatch(word) or word in statistics)
    ]
    # Each condition's mean will do for a sample, unless the replicates are there too.
    if means := [c for c in kept if _CENTRE.fullmatch(words[c])]:
        kept = [c for c in kept if not _SPREAD.fullmatch(words[c])]
        replicates = [c for c in kept if c not in means]
        kept = replicates if len(replicates) >= FEWEST_SAMPLES else kept
    if len({words[c] for c in kept if _UNIT.fullmatch(words[c])}) == len(kept):
        return kept[:1]  # one sample in several units
    return kept
