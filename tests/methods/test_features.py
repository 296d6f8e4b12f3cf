from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.methods.features import (
    PAPER_SCORES,
    choose_features,
    feature_table,
    missing_features,
    sampling_note,
)
from essgui.methods.registry import METHODS

METHOD_KEYS = [key for key, method in METHODS.items() if not method.uses_seeds]


def names(evidence, listed=None):
    return [feature.name for feature in choose_features(evidence, listed)]


def test_dip_has_the_papers_ten_scores_and_22_compartments(dip, reference):
    table = feature_table(dip.evidence, choose_features(dip.evidence))
    scores = pd.read_csv(reference / "dip_scores.csv", index_col=0).loc[dip.network.proteins]
    scores = scores[list(PAPER_SCORES)]
    assert table.values.shape == (5093, 32)
    assert np.allclose(table.values[:, :10], scores / scores.abs().max(), atol=1e-6)
    assert set(np.unique(table.values[:, 10:])) == {0, 1}
    assert table.values[:, 10:].any(axis=1).sum() == 4419
    assert not missing_features(dip.evidence)


def test_a_bare_network_uses_what_it_has_and_says_what_is_missing(demo):
    bare = Evidence(demo.network)
    assert names(bare) == ["dc", "bc", "cc", "sc", "ec", "ic", "nc"]
    for cause in ("PeC needs", "WDC needs", "ION needs", "localisation"):
        assert cause in missing_features(bare)
    for listed, message in (
        (["ion"], "ION needs ortholog counts"),
        (["compartments"], "no features in 'compartments'"),
        (["size"], "no feature called 'size'"),
        ([" "], "at least one"),
    ):
        with pytest.raises(EssguiError, match=message):
            names(bare, listed)


def test_own_columns_get_distinct_names_a_scale_and_the_median_for_gaps(demo):
    column = np.r_[-8, 2, 4, np.full(597, np.nan)]
    own = {"DC": column, "5' UTR": column, "nucleus": np.zeros(600), "if": np.full(600, np.nan)}
    evidence = replace(demo.evidence, features=own)
    table = feature_table(evidence, choose_features(evidence, ["own"]))
    assert table.names == ["dc_", "x5_utr", "nucleus_", "if_"]
    assert table.values[:4, 0].tolist() == [-1, 0.25, 0.5, 0.25]
    assert not table.values[:, 2:].any()
    assert names(evidence, ["5' utr", " Nucleus", "LAC", "dc"]) == [
        "dc",
        "lac",
        "nucleus",
        "x5_utr",
    ]


def test_a_sampled_score_is_labelled(demo, monkeypatch):
    assert not sampling_note(demo.evidence, ["dc", "bc"])
    monkeypatch.setattr("essgui.methods.method.ON_REQUEST_SECONDS", 0)
    table = feature_table(demo.evidence, choose_features(demo.evidence, ["dc", "bc"]))
    assert [feature.title for feature in table.features] == ["DC", "BC (sampled)"]
    assert sampling_note(demo.evidence, table.names).endswith("from a sample: BC.")


def test_scores_stay_in_the_range_that_simplification_assumes(demo):
    table = feature_table(demo.evidence, choose_features(demo.evidence, [*METHOD_KEYS, "default"]))
    for feature, column in zip(table.features, table.values.T, strict=True):
        assert np.abs(column).max() == 1
        assert feature.domain == "signed" or column.min() >= 0
