import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import essgui
from essgui.cli.main import main
from essgui.data.errors import EssguiError
from essgui.methods.method import Method

TOPS = [100, 200, 300, 400, 500, 600]
# Measured on yeast DIP by separate code: precision at TOPS, then AUC.
MEANS = {
    ("cppk", True): (1, 0.8425, 0.7632, 0.6904, 0.6436, 0.5927, 0.7028),
    ("cppk", False): (0.6850, 0.6447, 0.5872, 0.5545, 0.5112, 0.4868, 0.6749),
    ("ceppk", True): (1, 0.9250, 0.8207, 0.7471, 0.6735, 0.6189, 0.6960),
    ("ceppk", False): (0.8500, 0.7310, 0.6628, 0.5919, 0.5427, 0.5102, 0.6675),
    ("cdpk", False): (0.3595, 0.3712, 0.3898, 0.4021, 0.3928, 0.4008, 0.6691),
}
ROUNDED_MEANS = {
    "rwr": (0.514, 0.505, 0.491, 0.479, 0.463, 0.451, 0.684),
    "ion": (0.756, 0.732, 0.692, 0.669, 0.622, 0.595, 0.753),
}
# With no seeds: precision at TOPS and at 1,167, then AUC.
SEEDLESS = {
    "dc": (0.460, 0.410, 0.383, 0.395, 0.402, 0.418, 0.4002, 0.6705),
    "bc": (0.440, 0.385, 0.373, 0.362, 0.354, 0.367, 0.3505, 0.6256),
    "cc": (0.410, 0.395, 0.390, 0.383, 0.378, 0.380, 0.3548, 0.6293),
    "sc": (0.370, 0.385, 0.397, 0.395, 0.384, 0.368, 0.3676, 0.6385),
    "ec": (0.370, 0.385, 0.397, 0.395, 0.384, 0.368, 0.3676, 0.6386),
    "ic": (0.440, 0.400, 0.393, 0.403, 0.414, 0.418, 0.4010, 0.6679),
    "bn": (0.400, 0.355, 0.357, 0.332, 0.334, 0.315, None, 0.5522),
    "dmnc": (0.570, 0.450, 0.450, 0.448, 0.448, 0.433, 0.3762, 0.6602),
    "lac": (0.590, 0.600, 0.587, 0.570, 0.532, 0.510, 0.4490, 0.6901),
    "nc": (0.550, 0.630, 0.607, 0.575, 0.558, 0.515, 0.4353, 0.6889),
    "mcc": (0.720, 0.680, 0.613, 0.588, 0.554, 0.503, None, 0.6892),
    "pec": (0.750, 0.690, 0.667, 0.618, 0.574, 0.547, 0.4070, 0.6341),
    "wdc": (0.690, 0.665, 0.633, 0.615, 0.594, 0.567, 0.4636, 0.6886),
    "coewc": (0.730, 0.720, 0.680, 0.637, 0.596, 0.570, 0.4490, 0.6512),
    "ion": (0.780, 0.750, 0.720, 0.700, 0.652, 0.623, 0.5124, 0.7524),
}


@pytest.fixture
def command(capfd):
    """Runs `essgui` and gives its status, its table and its notes."""

    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        out, notes = capfd.readouterr()
        return ended.value.code, pd.read_csv(io.StringIO(out)) if out else None, notes

    return run


@pytest.fixture(scope="module")
def seeds(demo):
    return essgui.random_seeds(demo, 20)


def figures_of(table, method):
    rows = table[table["method"] == method].set_index("top")
    return (*rows.loc[TOPS, "precision"], rows["auc"].iloc[0])


@pytest.mark.parametrize("included", [False, True])
def test_the_repeats_study_gives_the_reference_means(command, reference, included):
    draws = ["--seed-draws", reference / "dip_seed_draws.txt", *["--include-seeds"] * included]
    status, table, _ = command("study", "repeats", "--dataset", "yeast-dip", *draws)
    assert status == 0
    assert set(table["seeds"]) == {"included" if included else "excluded"}
    for (method, with_seeds), expected in MEANS.items():
        if with_seeds == included:
            assert figures_of(table, method) == pytest.approx(expected, abs=1e-4)


def test_other_methods_give_their_reference_means(dip, reference):
    table = essgui.study(dip, "repeats", "rwr,ion", seed_draws=reference / "dip_seed_draws.txt")
    for method, expected in ROUNDED_MEANS.items():
        assert figures_of(table, method) == pytest.approx(expected, abs=5.001e-4)


def test_seedless_methods_give_their_reference_figures(dip):
    table = essgui.compare(dip, methods=SEEDLESS, tops=[*TOPS, 1167]).set_index("method")
    for method, (*precision, at_1167, auc) in SEEDLESS.items():
        row = table.loc[method]
        assert [row[f"precision_{top}"] for top in TOPS] == pytest.approx(precision, abs=5.001e-4)
        assert row["auc"] == pytest.approx(auc, abs=5.001e-5)
        assert at_1167 is None or row["precision_1167"] == pytest.approx(at_1167, abs=5.001e-5)


def test_a_users_own_score_is_one_more_method(demo, seeds):
    scores = demo.evidence.orthology.copy()
    scores[::9] = np.nan
    own = replace(demo, evidence=replace(demo.evidence, features={"My score": scores}))
    table = essgui.compare(own, seeds, "cppk,My score").set_index("method")
    judged = ~np.isin(demo.network.proteins, seeds)
    expected = roc_auc_score(demo.key.essential[judged], np.nan_to_num(scores, nan=-1)[judged])
    row = table.loc["my score"]
    assert row["auc"] == pytest.approx(expected)
    assert row["auc_difference"] == pytest.approx(expected - table.loc["cppk", "auc"])
    assert row["auc_difference_low"] < row["auc_difference"] < row["auc_difference_high"]


def test_overlap_and_unique_proteins_follow_the_candidate_lists(demo, seeds):
    cppk, cdpk = (set(essgui.expand(demo, seeds, key, 40)["protein"]) for key in ("cppk", "cdpk"))
    overlap = essgui.compare(demo, seeds, "cppk,cdpk", cutoff=40, table="overlap")
    assert overlap["cdpk"].tolist() == [len(cppk & cdpk), 40]
    unique = essgui.compare(demo, seeds, "cppk,cdpk", cutoff=40, table="unique")
    only = unique.groupby("method")["protein"].agg(set).to_dict()
    assert only == {"cppk": cppk - cdpk, "cdpk": cdpk - cppk}


def test_without_a_complete_key_there_is_recovery_and_no_precision(demo, seeds, tmp_path):
    bare = replace(demo, key=replace(demo.key, status=0 * demo.key.status, complete=False))
    table = essgui.compare(bare, seeds, "cppk,dc", include_seeds=True, figures=tmp_path)
    assert not [column for column in table if column.startswith(("prec", "au", "ppv"))]
    assert "seed recovery and not precision" in table.attrs["note"]
    same = essgui.recovery(bare, seeds, "cppk,dc", current="cppk")
    assert table["recovery"].tolist() == same["recovery"].tolist()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lead.png", "recovery.png"]
    with pytest.raises(EssguiError, match="at least 5"):
        essgui.compare(bare, seeds[:3], "cppk,dc")


def test_a_method_that_gives_up_is_named_and_the_rest_are_compared(demo, seeds, monkeypatch):
    def give_up(*_):
        raise EssguiError("MCC gave up.")

    monkeypatch.setattr("essgui.methods.centrality.cliques.maximal_cliques", give_up)
    unseen = replace(demo, evidence=demo.evidence.with_network(demo.network))
    table = essgui.compare(unseen, seeds, "mcc,cppk,dc")
    assert table["method"].tolist() == ["cppk", "dc"]
    assert "MCC gave up." in table.attrs["note"]


def test_a_slow_method_runs_only_when_named(demo, monkeypatch):
    monkeypatch.setattr(Method, "_cost", lambda method, _: 300.0 * (method.key == "bc"))
    unseen = replace(demo, evidence=demo.evidence.with_network(demo.network))
    monkeypatch.setattr("essgui.methods.method.is_stored", lambda *_: False)
    table = essgui.compare(unseen)
    assert {"bc", "bc-sampled"} & set(table["method"]) == {"bc-sampled"}
    assert "BC takes about 5 min" in table.attrs["note"]
    told = []
    assert essgui.compare(unseen, methods="bc", on_slow=told.append)["method"].tolist() == ["bc"]
    assert told == [
        "BC takes about 5 min on this network. The method bc-sampled is a quick estimate of it."
    ]


def test_combined_can_be_studied_on_changed_networks(demo):
    table = essgui.study(demo, "robustness", "combined", repeats=2, percents=[10], tops=[30])
    assert table["setting"].tolist() == ["unchanged", "remove 10%", "add 10%", "shuffle 10%"]
    assert (table["precision"] > 2 * demo.key.essential.mean()).all()


def test_the_command_line_and_python_agree(command):
    _, table, notes = command("compare", "--random-seeds", 30, "--method", "cppk,nc")
    expected = essgui.compare("demo", essgui.random_seeds("demo", 30), ["cppk", "nc"])
    pd.testing.assert_frame_equal(table, expected, check_dtype=False, atol=1e-9)
    assert set(table["data"]) == {"simulated"}
    assert "seeds (30) are removed" in notes


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("compare --method cppk", "CPPK needs seeds"),
        ("compare --method dc --against cppk", "CPPK needs seeds"),
        ("compare --method ,", "at least one method"),
        ("compare --table venn", "no table called 'venn'"),
        ("compare --top ten", "whole numbers"),
        ("study bootstrap", "no study called 'bootstrap'"),
        ("study robustness --percent 150", "between 0 and 100"),
        ("study repeats --seed-draws absent.txt", "no such file"),
        ("study repeats --figures plots --figure-format gif", "png, svg, pdf"),
        ("reproduce --paper nature", "cppk, gep, both"),
    ],
)
def test_bad_input_is_explained(command, words, cause):
    status, table, notes = command(*words.split())
    assert (status, table) == (2, None)
    assert cause in notes
