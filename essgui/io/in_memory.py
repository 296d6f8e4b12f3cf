"""Graphs and DataFrames, read by the same rules as files."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from essgui.data.dataset import Dataset
from essgui.io.assembly import Assembly
from essgui.io.dataset_file import DatasetSpec, FileSpec
from essgui.io.table import table_of_rows

Rows = list[list[str]]


def _text(value: Any) -> str:
    """pandas turns a column of Entrez numbers with a gap into floats."""
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    return "" if value is None else str(value)


def _from_graph(graph: Any) -> dict[str, Rows]:
    rows = [["source", "target", "interaction"]]
    rows += [[_text(a), _text(b), _text(kind)] for a, b, kind in graph.edges(data="interaction")]
    rows += [[_text(node), "", ""] for node, degree in graph.degree if not degree]
    tables, nodes = {"network": rows}, list(graph.nodes(data=True))
    status = [[_text(n), _text(about.get("status", about.get("essential")))] for n, about in nodes]
    if any(word.lower() in ("essential", "true", "1") for _, word in status):
        tables["essential"] = [["protein", "essential"], *status]
    names = [
        [_text(n), *(_text(about.get(k)) for k in ("name", "description"))] for n, about in nodes
    ]
    if any(name or description for _, name, description in names):
        tables["names"] = [["protein id", "name", "description"], *names]
    return tables


def _is_adjacency_matrix(frame: Any) -> bool:
    """Two unlabelled edges also make a square, but not one of zeros and ones down its diagonal."""
    square = len(frame) > 1 and list(frame.index) == list(frame.columns)
    return square and set(frame.to_numpy().diagonal()) in ({0}, {1}, {0, 1})


def dataset_in_memory(
    source: Any, essential: Iterable[Any] | None, non_essential: Iterable[Any] | None, name: str
) -> Dataset:
    if hasattr(source, "columns"):
        if _is_adjacency_matrix(source):
            source = (
                source.astype(float)
                .rename(index=_text, columns=_text)
                .rename_axis("")
                .reset_index()
            )
        cells = source.astype(object).where(source.notna(), None).to_numpy()
        tables = {"network": [[*map(str, source.columns)], *([*map(_text, row)] for row in cells)]}
    else:
        tables = _from_graph(source)
    for role, proteins in (("essential", essential), ("non_essential", non_essential)):
        if proteins is not None:
            tables.pop(role, None)
            if listed := [
                [_text(p)] for p in ([proteins] if isinstance(proteins, str) else proteins)
            ]:
                tables[role] = [["protein"], *listed]
    files = tuple(
        FileSpec(role=role, path=name, proteins=() if role == "network" else (1,), header=True)
        for role in tables
    )
    kind = type(source).__name__
    spec = DatasetSpec(name=name, title=name, files=files)
    return Assembly(
        spec, open=lambda file, _: table_of_rows(tables[file.role], file, kind)
    ).dataset()
