"""A small graph with its attributes, positions and look, as GraphML or CX2 for Cytoscape."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import pandas as pd

from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.data.text import xml_safe
from essgui.io.atomic import replacing

_TYPES = {"b": "boolean", "i": "integer", "f": "double"}
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_ENDS = ["source", "target"]
_BATCH = 5000
# Cytoscape's visual properties, and the columns that they take their values from.
_NODE_LOOK = {
    "NODE_LABEL": "label",
    "NODE_BACKGROUND_COLOR": "colour",
    "NODE_WIDTH": "size",
    "NODE_HEIGHT": "size",
}
_DEFAULT_LOOK = {
    "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
    "node": {
        "NODE_SHAPE": "ellipse",
        "NODE_BORDER_WIDTH": 0.0,
        "NODE_LABEL_FONT_SIZE": 10,
        "NODE_LABEL_COLOR": "#000000",
        "NODE_LABEL_POSITION": {
            "HORIZONTAL_ALIGN": "center",
            "VERTICAL_ALIGN": "top",
            "HORIZONTAL_ANCHOR": "center",
            "VERTICAL_ANCHOR": "bottom",
            "MARGIN_X": 0.0,
            "MARGIN_Y": 0.0,
            "JUSTIFICATION": "center",
        },
    },
    "edge": {"EDGE_LINE_COLOR": "#8A8F98", "EDGE_WIDTH": 1.0, "EDGE_OPACITY": 0.4},
}


@dataclass(frozen=True, eq=False)
class Graph:
    """Every further column of the tables is an attribute; an empty cell leaves it out.

    `nodes` has `name` (the identifier), `label`, `x`, `y`, `size`, `colour` and `shape`.
    `edges` has `source` and `target`, which are row numbers in `nodes`.
    """

    attributes: Mapping[str, str]
    nodes: pd.DataFrame
    edges: pd.DataFrame


def write_graph(graph: Graph, path: str | PathLike[str], progress: Progress = SILENT) -> None:
    """The extension chooses the format."""
    writer = {".graphml": _graphml, ".cx2": _cx2}.get(Path(path).suffix.lower())
    if writer is None:
        raise EssguiError(f"Cannot write a network to {path}: end its name in .graphml or .cx2.")
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(writer(graph, progress))


def _graphml(graph: Graph, progress: Progress) -> Iterator[str]:
    """Line by line: a library's tree of a million interactions would take gigabytes."""
    tables = {
        "graph": pd.DataFrame([graph.attributes]),
        "node": graph.nodes,
        "edge": graph.edges.drop(columns=_ENDS),
    }
    keys: dict[str, dict[str, str]] = {owner: {} for owner in tables}
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, table in tables.items():
        for name, kind in _types(table).items():
            key = keys[owner][name] = f"{owner[0]}{len(keys[owner])}"
            about = f'attr.name="{_xml(name)}" attr.type="{kind.replace("integer", "int")}"'
            yield f'<key id="{key}" for="{owner}" {about}/>\n'

    def data(owner: str, row: Mapping[str, Any]) -> str:
        own = keys[owner]
        return "".join([f'<data key="{own[name]}">{_xml(v)}</data>' for name, v in row.items()])

    yield f'<graph edgedefault="undirected">{data("graph", graph.attributes)}\n'
    ids = [_xml(name) for name in graph.nodes["name"]]
    for name, node in zip(ids, _records(graph.nodes), strict=True):
        yield f'<node id="{name}">{data("node", node)}</node>\n'
    for batch in _batches(graph.edges, progress):
        for edge in batch:
            ends = f'source="{ids[edge.pop("source")]}" target="{ids[edge.pop("target")]}"'
            yield f"<edge {ends}>{data('edge', edge)}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _xml(value: Any) -> str:
    if isinstance(value, str):
        return escape(xml_safe(value), _ENTITIES)
    return str(value).lower()


def _cx2(graph: Graph, progress: Progress) -> Iterator[str]:
    types = {
        "networkAttributes": dict.fromkeys(graph.attributes, "string"),
        "nodes": _types(graph.nodes.drop(columns=["x", "y"])),
        "edges": _types(graph.edges.drop(columns=_ENDS)),
    }
    look: dict[str, Any] = {
        name: {
            "type": "PASSTHROUGH",
            "definition": {"attribute": column, "type": types["nodes"][column]},
        }
        for name, column in _NODE_LOOK.items()
    }
    shapes = [{"v": shape, "vp": shape} for shape in graph.nodes["shape"].unique()]
    look["NODE_SHAPE"] = {
        "type": "DISCRETE",
        "definition": {"attribute": "shape", "type": "string", "map": shapes},
    }
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [
            {owner: {name: {"d": d} for name, d in own.items()} for owner, own in types.items()}
        ],
        "networkAttributes": [dict(graph.attributes)],
        "visualProperties": [{"default": _DEFAULT_LOOK, "nodeMapping": look, "edgeMapping": {}}],
        "nodes": [
            {"id": number, "x": node.pop("x"), "y": node.pop("y"), "v": node}
            for number, node in enumerate(_records(graph.nodes))
        ],
    }
    counts = {name: len(aspect) for name, aspect in aspects.items()} | {"edges": len(graph.edges)}
    opening = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": count} for name, count in counts.items()]},
        *({name: aspect} for name, aspect in aspects.items()),
    ]
    yield json.dumps(opening)[:-1] + ', {"edges": ['
    numbers = itertools.count()
    for place, batch in enumerate(_batches(graph.edges, progress)):
        edges = [
            {"id": next(numbers), "s": edge.pop("source"), "t": edge.pop("target"), "v": edge}
            for edge in batch
        ]
        yield ", " * (place > 0) + json.dumps(edges)[1:-1]
    yield ']}, {"status": [{"error": "", "success": true}]}]\n'


def _types(table: pd.DataFrame) -> dict[str, str]:
    return {str(name): _TYPES.get(table[name].dtype.kind, "string") for name in table}


def _batches(table: pd.DataFrame, progress: Progress) -> Iterator[list[dict[str, Any]]]:
    for start in range(0, len(table), _BATCH):
        progress.update(start / len(table))
        yield _records(table.iloc[start : start + _BATCH])


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of plain Python values, without those that are missing or infinite."""
    finite = table.replace([math.inf, -math.inf], math.nan)
    cells = finite.astype(object).where(finite.notna(), None)
    names = [str(name) for name in cells]
    return [
        {name: value for name, value in zip(names, row, strict=True) if value is not None}
        for row in cells.to_numpy().tolist()
    ]
