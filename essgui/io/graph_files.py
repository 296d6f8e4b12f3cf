"""GraphML, XGMML, GML and CX2, each turned into the rows of an edge list."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from essgui.data.errors import InputError
from essgui.data.progress import Progress
from essgui.io.content import decoded

Attributes = dict[str, Any]
_NAME_KEYS = ("name", "shared name", "label", "canonicalName", "n")
_DAMAGE = (SyntaxError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_TICK = 5000


@dataclass
class _Graph:
    names: dict[Any, Any] = field(default_factory=dict)
    edges: list[tuple[Any, Any, Attributes]] = field(default_factory=list)

    def add_node(self, key: Any, attributes: Attributes) -> None:
        given = (attributes.get(name) for name in _NAME_KEYS)
        self.names[key] = next((name for name in given if name not in (None, "")), key)

    def rows(self, progress: Progress) -> list[list[str]]:
        """With a header. A protein with no interaction has a row to itself."""
        keys = dict.fromkeys(key for *_, attributes in self.edges for key in attributes)
        columns = [key for key in keys if key not in ("source", "target")][:100]
        rows = [["source", "target", *map(str, columns)]]
        for a, b, attributes in self.edges:
            progress.check()
            ends = [str(self.names.get(end, end)) for end in (a, b)]
            rows.append(ends + [str(attributes.get(key, "")) for key in columns])
        joined = {end for edge in self.edges for end in edge[:2]}
        blanks = [""] * (len(columns) + 1)
        return rows + [[str(n), *blanks] for key, n in self.names.items() if key not in joined]


def _xml(raw: bytes, _: str, progress: Progress) -> _Graph:
    from defusedxml.ElementTree import iterparse

    graph, titles, stream = _Graph(), {}, io.BytesIO(raw)
    defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
    pending: list[tuple[Attributes, Attributes]] = []
    for count, (_, element) in enumerate(iterparse(stream)):
        if count % _TICK == 0:
            progress.update(stream.tell() / len(raw))
        tag, own = _tag(element), element.attrib
        if tag == "key":
            titles[own.get("id")] = own.get("attr.name", own.get("id"))
            for child in element:
                if _tag(child) == "default" and own.get("for") in defaults:
                    defaults[own["for"]][own.get("id")] = (child.text or "").strip()
        elif tag in ("node", "edge"):
            data = {}
            for child in element:
                if _tag(child) == "data":
                    data[child.get("key")] = (child.text or "").strip() or _yed_label(child)
                elif _tag(child) == "att" and "value" in child.attrib:
                    data[child.get("name")] = child.get("value")
            if tag == "edge" or not any(_tag(inner) == "graph" for inner in element.iter()):
                pending.append(({**own, "tag": tag}, data))
            element.clear()
    for own, data in pending:  # keys may be declared after their use
        progress.check()
        data = {titles.get(key, key): value for key, value in (defaults[own["tag"]] | data).items()}
        if own["tag"] == "edge":
            graph.edges.append(
                (own["source"], own["target"], {"label": own.get("label", ""), **data})
            )
        elif "id" in own:
            graph.add_node(own["id"], {"name": own["label"]} if own.get("label") else data)
    return graph


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _yed_label(data: Any) -> str:
    return next((part.text or "" for part in data.iter() if _tag(part) == "NodeLabel"), "")


def _gml(raw: bytes, path: str, progress: Progress) -> _Graph:
    import networkx as nx

    # networkx refuses a repeated edge unless the file calls itself a multigraph.
    text = re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", decoded(raw, path), count=1)
    lines = text.split("\n")

    def watched() -> Iterator[str]:
        for count, line in enumerate(lines):
            if count % _TICK == 0:
                progress.update(count / len(lines))
            yield line

    try:
        parsed, graph = nx.parse_gml(watched(), label=None), _Graph()
    except nx.NetworkXError as error:
        raise ValueError(error) from None
    for key, attributes in parsed.nodes(data=True):
        graph.add_node(key, attributes)
    graph.edges = [(a, b, _flat(attributes)) for a, b, attributes in parsed.edges(data=True)]
    return graph


def _cx(raw: bytes, path: str, progress: Progress) -> _Graph:
    aspects: dict[str, list[Any]] = {}
    for fragment in json.loads(decoded(raw, path)):
        for aspect, elements in fragment.items():
            if isinstance(elements, list):
                aspects.setdefault(aspect, []).extend(elements)
    progress.update(0.5)

    def spelled_out(kind: str) -> Iterator[tuple[Attributes, Attributes]]:
        declared = [
            d for ds in aspects.get("attributeDeclarations", ()) for d in ds.get(kind, {}).items()
        ]
        full = {"i": "interaction"} | {about["a"]: name for name, about in declared if "a" in about}
        defaults = {name: about["v"] for name, about in declared if "v" in about}
        for element in aspects.get(kind, ()):
            own = element.get("v", {key: element[key] for key in "ni" if key in element})
            yield element, defaults | {full.get(key, key): value for key, value in own.items()}

    graph = _Graph()
    for node, attributes in spelled_out("nodes"):
        graph.add_node(node.get("id", node.get("@id")), attributes)
    graph.edges = [(edge["s"], edge["t"], _flat(about)) for edge, about in spelled_out("edges")]
    return graph


def _flat(attributes: Attributes) -> Attributes:
    return {key: value for key, value in attributes.items() if not isinstance(value, dict | list)}


_READERS: dict[str, tuple[str, Callable[[bytes, str, Progress], _Graph]]] = {
    "GraphML": (r"\A\s*<.*?\bgraphml\b", _xml),
    "XGMML": (r"\A\s*<(?:.*?<)?(?:graph|!DOCTYPE graph)\b", _xml),
    "GML": (r"^[ \t]*graph\s*\[", _gml),
    "CX2": (r"\A\s*\[\s*\{", _cx),
}


def graph_format(start: bytes) -> str | None:
    """Which kind of graph file begins like this, if any."""
    text = start[:4096].decode("ascii", "ignore").replace("\0", "").replace("\r", "\n")
    found = (name for name, (sign, _) in _READERS.items() if re.search(sign, text, re.S | re.M))
    return next(found, None)


def graph_rows(kind: str, raw: bytes, path: str, progress: Progress) -> list[list[str]]:
    from defusedxml import DefusedXmlException

    try:
        return _READERS[kind][1](raw, path, progress).rows(progress)
    except DefusedXmlException:
        raise InputError(
            "It defines XML entities, which can expand without bound. Export the network again.",
            path,
        ) from None
    except _DAMAGE as error:
        line = getattr(error, "position", [getattr(error, "lineno", None)])[0]
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
        raise InputError(
            f"This {kind} file is damaged or cut short ({cause}). Export the network again.",
            path,
            line,
        ) from None
