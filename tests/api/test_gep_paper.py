import pytest

from essgui.api import gep_paper
from essgui.methods.learners import LEARNERS

SMALL = {"population": 200, "generations": 5, "folds": 2}
PLACES = ("nucleus", "endoplasmic reticulum", "cytoplasm", "vacuole")


def test_single_features_on_dip_give_the_papers_table_1(dip, monkeypatch):
    quick = {key: LEARNERS[key] for key in ("gep", "naive-bayes")}
    monkeypatch.setattr(gep_paper, "LEARNERS", quick)
    results = gep_paper.reproduce_gep(dip, **SMALL)
    table = results["gep-table-1"].set_index("method")
    assert list(table.index[:2]) == ["GEP (50% training data)", "GEP (out-of-fold)"]
    for measure in ("sn", "sp", "acc", "mcc"):
        ours, theirs = table[measure][2:], table[f"published_{measure}"][2:]
        assert ours.tolist() == pytest.approx(theirs.tolist(), abs=0.01)
    assert "not the paper's size" in table.attrs["note"]
    bayes = results["gep-table-2"].set_index("model").loc["Naive Bayes"]
    assert bayes["auc"] == pytest.approx(bayes["published_auc"], abs=0.03)
    found = results["gep-features"].query("published_formula == 'yes'")["title"]
    assert set(found) == {"ION", "WDC", "SC", *PLACES}


def test_other_data_gets_every_exhibit_without_the_papers_numbers(demo):
    results = gep_paper.reproduce_gep(demo, **SMALL)
    assert len(results["gep-figure-1"].series) == 1 + 2
    assert len(results["gep-figure-2"].series) == 1 + 12
    assert results["gep-table-2"]["auc"].count() == len(LEARNERS) - 1
    for name in ("gep-table-1", "gep-table-2", "gep-features", "gep-formulas"):
        assert not [column for column in results[name] if "published" in column]
        assert set(results[name]["data"]) == {"simulated"}
