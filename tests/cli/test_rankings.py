import io
import random
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import essgui


@pytest.fixture
def files(tmp_path):
    (tmp_path / "network.txt").write_text("A\tB\nA\tC\nB\tC\nC\tD\nX\tY\n")
    (tmp_path / "seeds.txt").write_text("A\nZZZ\n")
    return "--network", tmp_path / "network.txt", "--seeds", tmp_path / "seeds.txt"


def test_expand_on_a_graph_worked_by_hand(run, files):
    status, out, notes = run("expand", *files)
    table = pd.read_csv(io.StringIO(out))
    assert status == 0
    assert list(table.columns[:5]) == ["rank", "protein", "name", "score", "status"]
    assert table[["rank", "protein", "score", "score_from_seeds"]].to_numpy().tolist() == [
        [1, "B", 1, 1],
        [2, "C", 2, 1],
        [3, "D", 1, 0],
    ]
    assert list(table.supporting_picks[1:]) == ["B", "C"]
    assert "ZZZ" in notes
    assert "ends after 3 picks" in notes


def test_expand_on_dip_equals_the_reference_and_python(run, dip, reference):
    seeds = reference / "dip_seeds.txt"
    _, out, _ = run("expand", "--dataset", "yeast-dip", "--seeds", seeds, "--steps", 1000)
    table, expected = pd.read_csv(io.StringIO(out)), pd.read_csv(reference / "dip_ceppk.csv")
    assert list(table.protein) == list(expected.protein)
    np.testing.assert_allclose(table.score, expected.score, rtol=0, atol=1e-8)
    assert list(essgui.expand(dip, seeds, steps=1000).protein) == list(expected.protein)


def test_rank_leaves_the_seeds_cells_empty(run, files):
    table = pd.read_csv(io.StringIO(run("rank", *files, "--method", "dc,cppk")[1]))
    assert list(table.columns) == ["protein", "name", "dc", "cppk"]
    assert list(table.dc) == [2, 2, 3, 1, 1, 1]
    assert np.isnan(table.cppk[0])
    assert table.cppk[1] > table.cppk[2] > table.cppk[3] > table.cppk[4] == table.cppk[5]


def test_shuffling_the_rows_of_the_files_changes_nothing(run, tmp_path):
    rows = [[f"P{a}", f"P{b}"] for a, b in nx.powerlaw_cluster_graph(60, 3, 0.5, seed=1).edges]
    seeds, outputs, shuffler = ["P3", "P17", "P40"], set(), random.Random(0)
    for _ in range(3):
        for items in (rows, seeds, *rows):
            shuffler.shuffle(items)
        (tmp_path / "n.txt").write_text("\n".join(map("\t".join, rows)))
        (tmp_path / "s.txt").write_text("\n".join(seeds))
        files = ("--network", tmp_path / "n.txt", "--seeds", tmp_path / "s.txt")
        methods = "cdpk,dc,bc,cc,sc,ec,ic,bn,dmnc,lac,nc"
        outputs.add((run("expand", *files), run("rank", *files, "--method", methods)))
    ((expanded, ranked),) = outputs
    assert (expanded[1].count("\n"), ranked[1].count("\n")) == (58, 61)


def test_the_demo_is_labelled_in_every_row(run):
    table = pd.read_csv(io.StringIO(run("expand", "--random-seeds", 20, "--steps", 5)[1]))
    assert list(table.data) == ["simulated"] * 5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("expand", "needs seeds"),
        ("expand --random-seeds 100000", "Choose a number from 1 to"),
        ("expand --random-seeds 5 --method nope", "no method called 'nope'"),
        ("expand --seeds missing.txt", "missing.txt"),
        ("expand --random-seeds 5 --out table.doc", ".csv, .tsv or .xlsx"),
        ("expand --random-seeds 5 --out nowhere/table.csv", "no folder"),
        ("rank --method cppk", "needs seeds"),
        ("rank --method dc --method=nc", "as in --method a,b"),
        ("rank --method ,", "at least one method"),
        ("expand work.essgui --method dc", "its own method"),
        ("train --out a.csv --out-of-fold ./a.csv", "a file of its own"),
        ("expnad", "neither a file nor a command"),
    ],
)
def test_bad_input_exits_with_one_message(run, words, message):
    status, out, error = run(*words.split())
    assert (status, out) == (2, "")
    assert message in error


@pytest.mark.parametrize(
    "words",
    [
        "expand --network network.txt --seeds seeds.txt --out ./network.txt",
        "expand --network network.txt --seeds seeds.txt --out=seeds.txt",
        "expand --dataset mine.toml --seeds seeds.txt --out network.txt",
        "inspect --network network.txt --unmatched network.txt",
        "inspect --dataset mine.toml --save mine.toml",
    ],
)
def test_an_input_is_never_written_over(run, files, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    run("inspect", "--network", "network.txt", "--save", "mine.toml")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, error = run(*words.split())
    assert (status, {file: file.read_bytes() for file in before}) == (2, before)
    assert "would replace an input" in error


def test_an_earlier_result_may_be_written_over(run, files, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    assert run("expand", *files, "--out", tmp_path / "out.csv")[0] == 0
    assert list(pd.read_csv(tmp_path / "out.csv").protein) == ["B", "C", "D"]


def test_a_seedless_method_expands_without_seeds(run, files):
    out = run("expand", *files[:2], "--method", "dc", "--steps", 3)[1]
    assert list(pd.read_csv(io.StringIO(out)).protein) == ["C", "A", "B"]


def test_help_lists_every_command(run):
    status, out, _ = run("--help")
    assert status == 0
    assert all(command in out for command in ("expand", "study", "train", "report"))


def test_python_takes_a_graph_and_imports_no_qt():
    script = (
        "import sys, essgui, networkx as nx\n"
        "print(*essgui.expand(nx.path_graph(4), [0]).protein, 'PySide6' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.split() == ["1", "2", "3", "False"]


def test_python_takes_seeds_as_names_a_table_or_a_file(demo, tmp_path):
    (tmp_path / "seeds.txt").write_text("sim-1\nsim-2\n")
    expected = essgui.expand(demo, ["SIM000001", "SIM000002"], steps=5)
    table = pd.DataFrame({"gene": ["sim-1", "sim-2"]})
    for seeds in ("sim-1, sim-2", table, table.gene, str(tmp_path / "seeds.txt")):
        assert essgui.expand(demo, seeds, steps=5).equals(expected)


def test_a_column_of_numbers_with_a_gap_gives_seeds():
    assert list(essgui.expand(nx.path_graph(4), pd.Series([0, None, 1])).protein) == ["2", "3"]


def test_a_mistyped_path_is_not_read_as_names(demo):
    with pytest.raises(essgui.EssguiError, match=r"seeds\.txt: There is no such file"):
        essgui.expand(demo, "sim-1/seeds.txt")


@pytest.mark.parametrize("method", ["ceppk", "nc"])
def test_a_novel_shortlist_is_the_run_without_the_known_essentials(demo, method):
    seeds = essgui.random_seeds(demo, 20)
    expected = essgui.expand(demo, seeds, method, novel=True).protein[:10]
    listed = essgui.shortlist(demo, seeds, method, 10, per_cluster=0, novel=True)
    assert list(listed.protein) == list(expected)
    assert "essential" in set(essgui.shortlist(demo, seeds, method, 10).status)
