"""A dataset as JSON values and tables, from which exactly the same dataset is made again."""

import pickle
from typing import Any

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats, Indices, Texts
from essgui.data.dataset import AnswerKey, Dataset, Status
from essgui.data.evidence import Evidence, Expression, Groups
from essgui.data.names import Names
from essgui.data.network import Network
from essgui.data.provenance import Provenance

PICKLED_BY = f"numpy {np.__version__}, pandas {pd.__version__}"
_NUMBERS = ("orthology", "length")


def dataset_to_bytes(dataset: Dataset) -> bytes:
    """Only for the disk cache, which is the user's own and holds compiled code too."""
    return pickle.dumps(snapshot(dataset), pickle.HIGHEST_PROTOCOL)


def dataset_from_bytes(raw: bytes) -> Dataset:
    return from_snapshot(pickle.loads(raw))


def snapshot(dataset: Dataset) -> dict[str, Any]:
    """Tables name a protein by its position in "identifiers"."""
    evidence, names, expression = dataset.evidence, dataset.names, dataset.evidence.expression
    numbers = {name: getattr(evidence, name) for name in _NUMBERS}
    document = {
        "name": dataset.name,
        "title": dataset.title,
        "simulated": dataset.simulated,
        "complete": dataset.key.complete,
        "provenance": dataset.provenance.model_dump(mode="json"),
        "identifiers": tuple(dataset.network.proteins),
        "names": tuple(names.name),
        "descriptions": tuple(names.description),
        "aliases": names.aliases,
        "outside": names.outside,
        "interactions": pd.DataFrame(dict(zip("ab", dataset.network.edge_ends, strict=True))),
        "proteins": pd.DataFrame(
            {"status": dataset.key.status} | {k: v for k, v in numbers.items() if v is not None}
        ),
        "features": pd.DataFrame(dict(evidence.features)),
        "expression": expression and pd.DataFrame(expression.values, columns=expression.samples),
    }
    for role, groups in [
        ("localisation", evidence.localisation),
        ("complexes", evidence.complexes),
        ("gene_sets", dataset.gene_sets),
    ]:
        document[role] = groups and pd.DataFrame({"group": groups.group, "protein": groups.protein})
        document[f"{role}_names"] = groups and groups.names
    return document


def from_snapshot(document: dict[str, Any]) -> Dataset:
    """Raises ValueError, KeyError or TypeError for anything that `snapshot` cannot have made.

    Compiled code trusts every position that it is given, so all are checked here.
    """
    identifiers = document["identifiers"]
    n = len(identifiers)
    proteins = _texts(identifiers, n)
    _require(n > 0 and (proteins[:-1] < proteins[1:]).all())
    a, b = (_positions(document["interactions"][end], n) for end in "ab")
    table, expression = document["proteins"], document["expression"]
    _require(len(table) == len(document["aliases"]) == n)
    if expression is not None:
        expression = Expression(tuple(_texts(list(expression))), _numbers(expression, n))
    evidence = Evidence(
        Network.from_indices(proteins, a, b),
        expression=expression,
        orthology=_numbers(table["orthology"], n) if "orthology" in table else None,
        localisation=_groups(document, "localisation", n),
        complexes=_groups(document, "complexes", n),
        length=_numbers(table["length"], n) if "length" in table else None,
        features={str(name): _numbers(column, n) for name, column in document["features"].items()},
    )
    names = Names(
        _texts(document["names"], n),
        _texts(document["descriptions"], n),
        tuple(map(tuple, document["aliases"])),
        tuple(map(tuple, document["outside"])),
    )
    return Dataset(
        str(document["name"]),
        str(document["title"]),
        evidence,
        AnswerKey(_positions(table["status"], len(Status)), bool(document["complete"])),
        names,
        _groups(document, "gene_sets", n),
        bool(document["simulated"]),
        Provenance.model_validate(document["provenance"]),
    )


def _groups(document: dict[str, Any], role: str, n: int) -> Groups | None:
    if (table := document[role]) is None:
        return None
    names = tuple(_texts(document[f"{role}_names"]))
    return Groups(names, _positions(table["group"], len(names)), _positions(table["protein"], n))


def _texts(values: list[str], count: int | None = None) -> Texts:
    _require(count in (None, len(values)) and all(isinstance(value, str) for value in values))
    return np.array(values, object)


def _numbers(table: pd.DataFrame | pd.Series, rows: int) -> Floats:
    _require(len(table) == rows)
    values = np.array(table.to_numpy(), order="C")
    _require(values.dtype.kind in "iuf")
    return values


def _positions(column: pd.Series, limit: int) -> Indices:
    values = column.to_numpy(copy=True)
    _require(values.dtype.kind in "iu" and ((values >= 0) & (values < limit)).all())
    return values


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("The parts of the dataset do not fit together.")
