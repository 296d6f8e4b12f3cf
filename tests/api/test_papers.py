from dataclasses import replace

import pandas as pd
import pytest

import essgui
from essgui.data.errors import EssguiError


@pytest.fixture(scope="module")
def exhibits(dip, reference):
    draws = reference / "dip_seed_draws.txt"
    return essgui.reproduce(dataset=dip, seed_draws=draws)


def test_table_1_is_reproduced_but_for_its_last_cell(exhibits):
    table = exhibits["table-1"].set_index(["method", "top"])
    assert len(table) == 66
    gap = table["difference"].abs()
    assert gap[["bc", "sc", "ec", "ic", "nc"]].max() < 0.001
    assert gap[["dc", "cc", "dmnc", "lac"]].max() <= 0.01
    assert gap["cppk"].drop(600).max() < 0.02
    assert table.loc[("cppk", 600), "ours"] == pytest.approx(0.5927, abs=1e-4)
    assert table.loc[("cppk", 600), "high"] < table.loc[("cppk", 600), "published"]


def test_table_2_is_shown_both_ways(exhibits):
    table = exhibits["table-2"].set_index(["method", "top"])
    assert table.loc[[("nc", 600), ("cppk", 600)], "ours"].tolist() == pytest.approx(
        [0.486, 0.487], abs=5e-4
    )
    baselines = table.query("method != 'cppk'")
    assert baselines["difference"].mean() == pytest.approx(0.02, abs=0.01)
    as_misses = baselines["seeds_as_misses"] - baselines["published"]
    assert as_misses.abs().mean() < baselines["difference"].abs().mean()


def test_the_papers_statements_are_measured(exhibits):
    ours = exhibits["statements"].set_index("statement")["ours"]
    assert round(ours["Share of essential proteins with an essential neighbour"], 2) == 0.86
    assert ours["AUC of CPPK, seeds included"] == pytest.approx(0.7028, abs=1e-4)
    assert ours["Mean precision of EPC from 100 to 600"] == pytest.approx(0.38, abs=0.02)


def test_a_bare_network_gets_the_figures_that_need_no_expression(monkeypatch):
    monkeypatch.setattr("essgui.evaluation.protocols.REPEATS", 2)
    small = essgui.simulate(120)
    bare = replace(small, evidence=type(small.evidence)(small.network))
    exhibits = essgui.reproduce(dataset=bare)
    assert {"figure-5a", "figure-6a", "figure-8b"} & set(exhibits) == {"figure-5a"}
    assert [series.label for series in exhibits["figure-11"].series] == ["CPPK", "EPC"]
    with pytest.raises(EssguiError, match="complete answer key"):
        essgui.reproduce(dataset=replace(bare, key=replace(bare.key, complete=False)))


def test_both_papers_share_one_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("essgui.evaluation.protocols.REPEATS", 2)
    monkeypatch.setattr("essgui.export.exhibits.save_plot", lambda _, path: path.touch())
    monkeypatch.setattr("essgui.evaluation.protocols.FOLD_REPEATS", 1)
    # That paper's own evaluation is slow, and has tests of its own.
    made = {"gep-table-1": pd.DataFrame({"auc": [0.5]})}
    monkeypatch.setattr("essgui.api.gep_paper.reproduce_gep", lambda *_, **__: made)
    small = essgui.simulate(60)
    exhibits = essgui.reproduce(tmp_path, "both", dataset=small, population=30, generations=2)
    assert {"table-1", "gep-table-1"} <= set(exhibits)
    assert {path.stem for path in tmp_path.iterdir()} == set(exhibits)
