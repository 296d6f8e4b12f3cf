import io

import pandas as pd
import pytest

import essgui
from essgui.cli.main import main
from essgui.data.errors import EssguiError
from essgui.io.table_writer import table_text
from essgui.workspace.project import save_project
from essgui.workspace.workspace import Workspace


@pytest.fixture
def command(capsys):
    def run(*words, status=0):
        try:
            main([str(word) for word in words])
        except SystemExit as ended:
            code = ended.code
        printed = capsys.readouterr()
        assert code == status, printed.err
        return printed

    return run


def test_shortlist_is_the_same_from_the_command_line_and_python(command):
    printed = command("shortlist", "--random-seeds", 20, "--size", 12, "--per-cluster", 2)
    seeds = essgui.random_seeds("demo", 20)
    table = essgui.shortlist("demo", seeds, size=12, per_cluster=2)
    assert printed.out == table_text(table)
    assert "12 proteins from" in printed.err
    assert table["cluster"].value_counts().max() == 2
    run = essgui.expand("demo", seeds).set_index("rank")
    assert list(run["protein"][table["unlimited_rank"]]) == list(table["protein"])


def test_a_seedless_method_needs_no_seeds(demo):
    table = essgui.shortlist(demo, method="dc", size=5, per_cluster=0)
    assert list(table["score"]) == sorted(demo.network.degree)[:-6:-1]


def test_enrich_takes_candidates_or_a_list(command, tmp_path):
    picks = essgui.expand("demo", essgui.random_seeds("demo", 20), steps=40)
    expected = table_text(essgui.enrich("demo", picks))
    assert command("enrich", "--random-seeds", 20, "--top", 40).out == expected
    (tmp_path / "mine.txt").write_text("\n".join([*picks["name"], "ZZZ"]))
    printed = command("enrich", "--proteins", tmp_path / "mine.txt")
    assert printed.out == expected
    assert "ZZZ" in printed.err


def test_a_project_brings_its_decisions(command, demo, tmp_path):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_seeds(range(10))
    workspace.jobs.wait()
    workspace.steer(workspace.run.picks[:3], "reject")
    workspace.jobs.wait()
    save_project(workspace, tmp_path / "work.essgui")
    picks = list(demo.network.proteins[workspace.run.picks[:30]])
    listed = command("shortlist", tmp_path / "work.essgui", "--per-cluster", 0).out
    assert list(pd.read_csv(io.StringIO(listed))["protein"]) == picks
    assert command("enrich", tmp_path / "work.essgui").out == table_text(essgui.enrich(demo, picks))


def test_a_projects_stability_follows_the_random_state(command, demo, tmp_path):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_seeds(range(10))
    workspace.jobs.wait()
    save_project(workspace, tmp_path / "work.essgui")
    seeds = demo.network.proteins[:10]
    usual, other = (
        table_text(essgui.expand(demo, seeds, stability=30, random_state=state)) for state in (0, 1)
    )
    printed = command("expand", tmp_path / "work.essgui", "--stability", 30, "--random-state", 1)
    assert printed.out == other != usual


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["shortlist"], "needs seeds"),
        (["enrich", "--random-seeds", 5, "--terms", "go"], "Choose from: gene-sets"),
        (["enrich", "--random-seeds", 5, "--proteins", "x.txt"], "leave out"),
        (["report", "missing.essgui", "--out", "x.html"], "missing.essgui"),
    ],
)
def test_bad_input_gets_one_message(command, words, message):
    assert message in command(*words, status=2).err


@pytest.mark.parametrize("proteins", [[], None, pd.DataFrame({"gene": ["sim-1"]})])
def test_enrich_refuses_an_empty_or_unknown_list(demo, proteins):
    with pytest.raises(EssguiError, match=r"no proteins|no column"):
        essgui.enrich(demo, proteins)
