"""Seed sets for a study, one set a line."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from essgui.data.dataset import Dataset
from essgui.data.errors import InputError
from essgui.data.identifiers import find_proteins
from essgui.io.content import read_text
from essgui.io.protein_lists import split_names

SeedDraws = Iterable[Iterable[str] | str] | str | PathLike[str] | None


def match_seed_draws(dataset: Dataset, draws: SeedDraws) -> tuple[tuple[int, ...], ...]:
    """From a file or lists of names. Every name must match, or a set would shrink unseen."""
    if draws is None:
        return ()
    file = draws if isinstance(draws, str | PathLike) else None
    lines = read_text(Path(draws)).split("\n") if isinstance(draws, str | PathLike) else draws
    matched = []
    for number, line in enumerate(lines, 1):
        if isinstance(line, str):
            line = [] if line.lstrip().startswith("#") else split_names(line)
        match = find_proteins(dataset, line)
        if problem := match.message():
            raise InputError(problem if file else f"Seed set {number}: {problem}", file, number)
        if len(match.found):
            matched.append(tuple(match.found.tolist()))
    if not matched:
        raise InputError("There is no seed set. Put each set's proteins on one line.", file)
    if file and len(matched) > 1 and max(map(len, matched)) == 1:
        raise InputError(
            "Each line has one protein, so this looks like one list of seeds. Put each set's "
            "proteins on one line.",
            file,
        )
    return tuple(matched)
