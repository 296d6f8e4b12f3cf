"""What the candidates have in common, and which of them to take to the bench."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.api.rankings import candidates_of
from essgui.api.seeds import Seeds, seed_indices
from essgui.api.values import listed
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import enrichment
from essgui.evaluation.clusters import cluster_terms, crowding, find_clusters
from essgui.evaluation.shortlist import PER_CLUSTER, draw_up
from essgui.io.table_writer import labelled
from essgui.workspace.candidates import Candidates


def shortlist(
    dataset: Any,
    seeds: Seeds = None,
    method: str | None = None,
    size: int = BENCH_BUDGET,
    per_cluster: int = PER_CLUSTER,
    *,
    novel: bool = False,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """The best `size` candidates with at most `per_cluster` from any cluster (0 for no limit).

    `novel` skips proteins known to be essential. `attrs["note"]` says what the limit trades away.
    """
    candidates = candidates_of(dataset, seeds, method, progress.part(0, 0.5))
    return shortlist_of(candidates, size, per_cluster, novel, progress.part(0.5, 1))


def shortlist_of(
    candidates: Candidates, size: int, per_cluster: int, novel: bool, progress: Progress = SILENT
) -> pd.DataFrame:
    dataset = candidates.dataset
    terms = cluster_terms(dataset, progress)
    known = dataset.key.essential if novel else None
    chosen = draw_up(
        dataset.network,
        candidates.run,
        find_clusters(dataset.evidence),
        terms,
        size,
        per_cluster,
        known,
    )
    table = labelled(chosen.table(dataset, candidates.method.key), dataset)
    notes = (chosen.trade_off(dataset.key), crowding(dataset, chosen.proteins))
    table.attrs["note"] = " ".join(filter(None, notes))
    return table


def enrich(
    dataset: Any,
    proteins: Seeds | pd.DataFrame,
    sources: str | Iterable[str] | None = None,
    *,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """The terms that these proteins have, most enriched first, against the whole network.

    `proteins` are names, or a table from `expand` or `shortlist`. `sources` are any of
    "gene-sets", "complexes", "compartments" and "descriptions"; the default is the first two, or
    the others if the dataset has neither.
    """
    loaded = as_dataset(dataset)
    if isinstance(proteins, pd.DataFrame):
        if "protein" not in proteins:
            raise EssguiError("The table has no column called 'protein'. Pass a list of names.")
        proteins = list(proteins["protein"])
    if proteins is None or (isinstance(proteins, list) and not proteins):
        raise EssguiError("There are no proteins to test for enrichment.")
    chosen = [source.lower().replace("_", "-") for source in listed(sources or ())]
    found = enrichment.enrich(loaded, seed_indices(loaded, proteins), chosen, progress)
    table = labelled(found.table(loaded), loaded)
    table.attrs["note"] = found.summary
    return table
