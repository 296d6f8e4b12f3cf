"""Small helpers for the tests of the readers."""

import numpy as np

import essgui
from essgui.data.dataset import Dataset
from essgui.data.network import Network


def written(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def loaded(folder, **contents):
    """A dataset from the texts of its files, by role."""
    return essgui.load(**{r: written(folder, f"{r}.txt", text) for r, text in contents.items()})


def ring(names):
    """A dataset whose network holds just these proteins."""
    names = list(dict.fromkeys(names))
    return Dataset.of(Network.from_pairs(zip(names, names[1:] + names[:1], strict=True)))


def pairs(dataset):
    proteins = dataset.network.proteins
    return {
        frozenset(p) for p in zip(*(proteins[e] for e in dataset.network.edge_ends), strict=True)
    }


def edges(text):
    """From "A-B B-C"."""
    return {frozenset(pair.split("-")) for pair in text.split()}


def size(dataset):
    return dataset.network.size, dataset.network.edge_count


def with_status(dataset, word):
    return set(dataset.network.proteins[dataset.key.words == word])


def members(dataset, groups):
    proteins = dataset.network.proteins
    return {name: set(proteins[groups.members(i)]) for i, name in enumerate(groups.names)}


def profiles(dataset):
    rows = zip(dataset.network.proteins, dataset.evidence.expression.values, strict=True)
    return {
        p: [None if np.isnan(v) else v for v in row] for p, row in rows if not np.isnan(row).all()
    }


def report(dataset, role):
    return next(r for r in dataset.provenance.reports if r.role == role)
