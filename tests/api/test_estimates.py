import io
import subprocess
import sys

import pandas as pd
import pytest

import essgui
from essgui.data.errors import EssguiError


def test_recovery_needs_no_answer_key(demo):
    seeds = essgui.random_seeds(demo, 40)
    edges = pd.DataFrame(dict(enumerate(demo.network.proteins[e] for e in demo.network.edge_ends)))
    table = essgui.recovery(edges, seeds, "dc,combined", cutoffs=[30, 100])
    assert table["method"].tolist() == ["cppk", "cppk", "dc", "dc", "combined", "combined"]
    assert table["top"].tolist() == [30, 100] * 3
    assert (table["recovery"][:2] > table["chance"][:2]).all()


def test_one_cutoff_need_not_be_a_list(demo):
    seeds = essgui.random_seeds(demo, 20)
    assert list(essgui.recovery(demo, seeds, "cppk", current="cppk", cutoffs=30).top) == [30]
    assert essgui.compare(demo, None, "dc", tops=30).equals(
        essgui.compare(demo, None, "dc", tops=[30])
    )


def test_recovery_recommends_a_method_that_is_clearly_ahead(demo):
    table = essgui.recovery(demo, methods="combined", current="orfl")
    assert table.attrs["recommended"] == "combined"
    assert table.attrs["note"].startswith("Try Combined")
    assert set(table["data"]) == {"simulated"}


def test_a_method_that_was_asked_for_and_cannot_run_is_an_error(catalogued):
    with pytest.raises(EssguiError, match="CEPPK needs an expression matrix"):
        essgui.recovery(catalogued("ecoli-string"), methods="ceppk")


def test_stability_agrees_with_the_column_of_the_candidates(demo):
    seeds = essgui.random_seeds(demo, 20)
    table = essgui.stability(demo, seeds, top=30)
    candidates = essgui.expand(demo, seeds, steps=30, stability=30)
    assert table["protein"][:30].tolist() == candidates["protein"].tolist()
    assert table["stability"][:30].tolist() == candidates["stability_top_30"].tolist()
    assert table["stability"].sum() == pytest.approx(30)


def test_the_command_gives_the_same_table_and_its_advice_apart():
    words = ["recovery", "--random-seeds", "20", "--method", "dc", "--random-state", "3"]
    done = subprocess.run(
        [sys.executable, "-m", "essgui", *words], capture_output=True, text=True, check=True
    )
    demo = essgui.load("demo")
    expected = essgui.recovery(demo, essgui.random_seeds(demo, 20, 3), "dc", random_state=3)
    printed = pd.read_csv(io.StringIO(done.stdout))
    pd.testing.assert_frame_equal(printed, expected, check_dtype=False)
    assert expected.attrs["note"] in done.stderr
