"""Loading datasets, and saying what was read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from essgui.data.dataset import Dataset, Status
from essgui.data.errors import EssguiError
from essgui.data.network import Network
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import ROLES
from essgui.io import catalogue
from essgui.io.dataset_file import DatasetSpec, FileSpec, checked
from essgui.io.downloads import is_at_hand
from essgui.io.loading import find_spec, load_dataset

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

# A path, a path with settings ({"path": ..., "sheet": ...}), or a list of either.
Files = str | PathLike[str] | Mapping[str, Any] | Sequence[Any] | None


def describe(
    dataset: str | PathLike[str] | None = None,
    files: Mapping[str, Files] | None = None,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    aliases: bool | None = None,
    complete: bool | None = None,
) -> DatasetSpec:
    """The description that `load` follows. `settings` maps a role to its files' settings."""
    own = [
        checked(FileSpec, {"role": role, **_fields(file)}, None)
        for role, given in (files or {}).items()
        if given is not None
        for file in (given if isinstance(given, list | tuple) else [given])
    ]
    spec = find_spec(dataset or catalogue.DEMO) if dataset or not own else DatasetSpec()
    spec = spec.with_files(own)
    if networks := [file for file in own if file.role == "network"]:
        # A title such as Yeast DIP names a network, and this is another.
        title = f"{networks[0].name} with the annotations of {spec.title}" if spec.title else ""
        spec = spec.changed(title=title, description="", base=None)
    for role, options in (settings or {}).items():
        if options and not spec.of_role(role):
            raise EssguiError(
                f"There is no {role} file for the setting {next(iter(options))!r} to apply to."
            )
        changed = (file.changed(**options) if file.role == role else file for file in spec.files)
        spec = spec.changed(files=tuple(changed))
    if aliases:  # the catalogue switches them off file by file
        spec = spec.changed(files=tuple(file.changed(aliases=None) for file in spec.files))
    chosen = {"aliases": aliases, "complete": complete}
    return spec.changed(**{name: value for name, value in chosen.items() if value is not None})


def _fields(file: Any) -> dict[str, Any]:
    fields = dict(file) if isinstance(file, Mapping) else {"path": file}
    if not isinstance(fields.get("path"), str | PathLike):
        raise EssguiError(
            f"A file is given by its path, not by a {type(fields.get('path')).__name__}. For a "
            "graph or a table of edges in memory, use essgui.from_networkx."
        )
    return {**fields, "path": fspath(fields["path"])}


def load(
    dataset: str | PathLike[str] | Dataset | nx.Graph | pd.DataFrame | None = None,
    *,
    network: Files = None,
    essential: Files = None,
    non_essential: Files = None,
    expression: Files = None,
    localisation: Files = None,
    orthology: Files = None,
    complexes: Files = None,
    names: Files = None,
    gene_sets: Files = None,
    features: Files = None,
    min_score: float | None = None,
    organism: int | str | None = None,
    keep: str | Sequence[str] | None = None,
    aliases: bool | None = None,
    complete: bool | None = None,
    progress: Progress = SILENT,
) -> Dataset:
    """A catalogue dataset, a dataset or network file, a graph or your own files; add more to any.

    With no arguments it is the simulated demo. Each file is a path, or a dictionary of `path` and
    the settings of a dataset file. `min_score`, `organism` and `keep` filter the network.
    """
    if isinstance(dataset, str | PathLike):
        path = Path(dataset)
        if path.suffix.lower() == ".essgui":
            raise EssguiError(
                f"{path.name} is a project. Pass it to essgui.replay or essgui.report."
            )
        if network is None and (path.suffix.lower() != ".toml" if path.suffix else path.is_file()):
            dataset, network = None, path
    given = (network, essential, non_essential, expression, localisation, orthology, complexes)
    files = dict(zip(ROLES, (*given, names, gene_sets, features), strict=True))
    filters = {"min_score": min_score, "organism": organism, "keep": keep}
    settings = {"network": {name: value for name, value in filters.items() if value is not None}}
    if not isinstance(dataset, str | PathLike | None):
        dataset = as_dataset(dataset)
    if not isinstance(dataset, Dataset):
        return load_dataset(describe(dataset, files, settings, aliases, complete), progress)
    if network is not None:
        raise EssguiError("A loaded dataset has its network already. Load the new one by itself.")
    spec = describe(None, files, settings, aliases, complete).changed(base=None)
    return load_dataset(spec, progress, base=dataset)


def as_dataset(source: Any) -> Dataset:
    """From a dataset, a catalogue name, a dataset or network file, a graph or a table of edges."""
    if isinstance(source, Dataset):
        return source
    if isinstance(source, Network):
        return Dataset.of(source)
    if isinstance(source, str | PathLike):
        return load(source)
    if hasattr(source, "edges") or hasattr(source, "columns"):
        return from_networkx(source)
    raise EssguiError(
        "Expected a dataset, its name, a path, a networkx graph or a DataFrame of interactions, "
        f"not a {type(source).__name__}."
    )


def from_networkx(
    graph: nx.Graph | pd.DataFrame,
    essential: Iterable[Any] | None = None,
    non_essential: Iterable[Any] | None = None,
    name: str = "network",
) -> Dataset:
    """From a graph, or a DataFrame with two proteins on a row. Identifiers become text.

    Without lists of labels, a graph's own `status` or `essential` node attributes are used.
    """
    from essgui.io.in_memory import dataset_in_memory

    dataset = dataset_in_memory(graph, essential, non_essential, name)
    return (
        replace(dataset, simulated=True)
        if getattr(graph, "graph", {}).get("simulated") is True
        else dataset
    )


def to_networkx(dataset: Any) -> nx.Graph:
    """Each protein carries its `name`, `status` and `description`."""
    import networkx as nx

    dataset = as_dataset(dataset)
    proteins, names = dataset.network.proteins, dataset.names
    graph = nx.Graph(name=dataset.title, simulated=dataset.simulated)
    graph.add_nodes_from(
        (protein, {"name": name, "status": status, "description": description})
        for protein, name, status, description in zip(
            proteins, names.name, dataset.key.words, names.description, strict=True
        )
    )
    graph.add_edges_from(zip(*(proteins[end] for end in dataset.network.edge_ends), strict=True))
    return graph


def datasets() -> pd.DataFrame:
    """The catalogue. `at_hand` says whether a dataset opens with no download."""
    import pandas as pd

    return pd.DataFrame(
        {
            "name": entry.name,
            "title": entry.title,
            "description": entry.description,
            "megabytes": round(entry.size / 1e6, 1),
            "at_hand": all(map(is_at_hand, find_spec(entry.name).files)),
            "sources": "; ".join(
                f"{who} ({licence})" if licence else who for who, licence in entry.sources
            ),
        }
        for entry in catalogue.entries()
    )


def inspect(dataset: Any) -> dict[str, Any]:
    """What was read, matched and dropped, as plain data."""
    dataset = as_dataset(dataset)
    evidence, key, provenance = dataset.evidence, dataset.key, dataset.provenance
    expression = evidence.expression
    numbers = {"expression": expression and expression.values, "orthology": evidence.orthology}
    numbers |= {"length": evidence.length}
    sets = {"localisation": evidence.localisation, "complexes": evidence.complexes}
    sets |= {"gene_sets": dataset.gene_sets}
    covered = {
        role: int((~np.isnan(values.reshape(len(values), -1))).any(axis=1).sum())
        for role, values in numbers.items()
        if values is not None
    } | {role: len(np.unique(groups.protein)) for role, groups in sets.items() if groups}
    return {
        "name": dataset.name,
        "title": dataset.title,
        "simulated": dataset.simulated,
        "taxon": provenance.taxon,
        "proteins": dataset.network.size,
        "interactions": dataset.network.edge_count,
        "essential": key.count(Status.ESSENTIAL),
        "non_essential": key.count(Status.NON_ESSENTIAL),
        "unknown": key.count(Status.UNKNOWN),
        "answer_key": "complete" if key.complete else "partial" if key.essential.any() else "none",
        "samples": len(expression.samples) if expression else 0,
        "sets": {role: len(groups.names) for role, groups in sets.items() if groups},
        "features": list(evidence.features),
        "covered": covered,
        "warnings": provenance.warnings,
        "files": [report.model_dump(mode="json") for report in provenance.reports],
        "sources": [source.model_dump(mode="json") for source in provenance.sources],
    }
