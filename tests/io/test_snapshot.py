import dataclasses
import zipfile
from collections.abc import Mapping
from io import BytesIO
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from essgui.data.dataset import Dataset
from essgui.data.evidence import Groups
from essgui.data.network import Network
from essgui.io.archive import read_document, write_documents
from essgui.io.snapshot import dataset_from_bytes, dataset_to_bytes, from_snapshot, snapshot
from tests.graphs import network_from

AWKWARD = ["<b>x</b>", "=1+1", "a&b/../c", "", " ", "NA", "nan", "007", 'a,"b"\r\n', "é\0\udc80"]


def assert_same(found, expected):
    """Field by field, so that a field added to a dataset cannot be forgotten in its snapshot."""
    assert type(found) is type(expected)
    if dataclasses.is_dataclass(expected):
        for field in dataclasses.fields(expected):
            if field.init:
                assert_same(getattr(found, field.name), getattr(expected, field.name))
    elif isinstance(expected, Mapping):
        assert_same(tuple(found.items()), tuple(expected.items()))
    elif isinstance(expected, tuple):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    elif isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(found, expected, strict=True)
        assert found.flags.c_contiguous
        assert found.flags.writeable
    else:
        assert found == expected


def stored(document):
    stream = BytesIO()
    write_documents(stream, {"a": document})
    return read_document(zipfile.ZipFile(stream), "a")


def test_the_demo_comes_back_exactly(demo):
    features = {"=mine": np.r_[np.nan, np.linspace(0, 1, demo.network.size - 1)]}
    evidence = dataclasses.replace(demo.evidence, features=features)
    dataset = dataclasses.replace(demo, evidence=evidence, gene_sets=Groups.from_members({}))
    assert_same(dataset_from_bytes(dataset_to_bytes(dataset)), dataset)


def test_a_real_dataset_comes_back_exactly(dip):
    again = dataset_from_bytes(dataset_to_bytes(dip))
    assert_same(again, dip)
    assert again.evidence.fingerprint == dip.evidence.fingerprint


@pytest.mark.parametrize("network", [Network.from_pairs(pairwise(AWKWARD)), network_from("A B")])
def test_a_bare_network_comes_back_exactly(network):
    assert_same(dataset_from_bytes(dataset_to_bytes(Dataset.of(network))), Dataset.of(network))


@given(arrays(st.sampled_from([np.float64, np.float32, np.int8, np.uint64, bool]), (7, 2)))
def test_numbers_keep_every_bit(values):
    pd.testing.assert_frame_equal(
        stored([pd.DataFrame(values)])[0], pd.DataFrame(values), check_exact=True
    )


def test_tables_keep_their_types_their_text_and_their_places():
    count = len(AWKWARD) - 1
    frame = pd.DataFrame(
        {
            "text": pd.Series([None, *AWKWARD[1:-1]], dtype="str"),
            "anything": pd.Series(AWKWARD[1:], dtype=object),
            "=kind": pd.Categorical(["a", "b", "a"] * 3),
            "count": pd.array([None, *range(count - 1)], "Int64"),
        }
    )
    again = stored({"x": [1, {"full": frame, "empty": frame[["text"]][:0]}], "n": np.int64(3)})
    pd.testing.assert_frame_equal(again["x"][1]["full"], frame)
    pd.testing.assert_frame_equal(again["x"][1]["empty"], frame[["text"]][:0])
    assert again["n"] == 3


@pytest.mark.parametrize(
    ("part", "spoil"),
    [
        ("interactions", lambda table: table + 1),
        ("interactions", lambda table: -table),
        ("complexes", lambda table: table + 1),
        ("proteins", lambda table: table[1:]),
        ("proteins", lambda table: table.assign(status=3)),
        ("expression", lambda table: table[1:]),
        ("identifiers", lambda names: names[::-1]),
        ("names", lambda names: range(len(names))),
    ],
)
def test_parts_that_do_not_fit_are_refused(demo, part, spoil):
    document = snapshot(demo)
    with pytest.raises(ValueError, match="do not fit"):
        from_snapshot(document | {part: spoil(document[part])})
