"""Seeds as users give them: names, a file, or a random draw."""

import os.path
import warnings
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.data.arrays import NO_PROTEINS, Indices
from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.identifiers import find_proteins
from essgui.io.protein_lists import read_protein_list, split_names

Seeds = Iterable[Any] | PathLike[str] | None


def random_seeds(dataset: Any, count: int, random_state: int = RANDOM_STATE) -> list[str]:
    """The identifiers of `count` known essential proteins, drawn at random."""
    loaded = as_dataset(dataset)
    drawn = loaded.key.draw_seeds(count, np.random.default_rng(random_state))
    return list(loaded.network.proteins[drawn])


def seed_indices(
    dataset: Dataset, seeds: Seeds, on_unmatched: Callable[[str], None] = warnings.warn
) -> Indices:
    """Match a list of names, one string of them, a table or a file. None means no seeds."""
    if seeds is None:
        return NO_PROTEINS
    if isinstance(seeds, pd.DataFrame):
        if "protein" not in seeds and seeds.shape[1] != 1:
            raise EssguiError("Give the seeds as one column of that table, as in table['gene'].")
        seeds = seeds["protein"] if "protein" in seeds else seeds.iloc[:, 0]
    if isinstance(seeds, PathLike) or (isinstance(seeds, str) and _names_a_file(seeds)):
        names = read_protein_list(Path(seeds), dataset)
    elif isinstance(seeds, str):
        names = split_names(seeds)
    else:  # pandas reads a column of Entrez numbers with a gap as floats
        names = [str(name) for name in pd.Series(list(seeds)).dropna().convert_dtypes()]
    match = find_proteins(dataset, names)
    if not len(match.found):
        raise EssguiError(match.message() or "No seeds were given. Name at least one protein.")
    if message := match.message():
        on_unmatched(message)
    return match.found


def _names_a_file(text: str) -> bool:
    """A mistyped path is a missing file, and its folders are not names of proteins."""
    is_table = text.lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return is_table or os.path.isfile(text)  # noqa: PTH113  (Path raises on a long text)
