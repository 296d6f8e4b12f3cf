import json
import shutil
from pathlib import Path

import pytest

import essgui
from essgui.cli.main import main
from tests.reading import written

EXAMPLES = Path(__file__).parents[2] / "resources/examples"


@pytest.fixture
def run(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ending:
            main([*map(str, words)])
        return ending.value.code, *capsys.readouterr()

    return run


def facts(run, *words):
    status, out, err = run("inspect", "--json", *words)
    assert status == 0, err
    return json.loads(out)


def test_inspect_yeast(run, data_folder):
    status, out, err = run("inspect", "--dataset", "yeast-dip")
    assert (status, err) == (0, "")
    assert (
        "5,093 proteins, 24,743 interactions\n1,167 essential, 3,591 not essential, 335 unknown"
        in out
    )
    assert "CC BY-ND 3.0" in out


def test_no_data_is_the_demo_and_says_so(run):
    _, out, err = run("inspect")
    assert "simulated" in out
    assert "simulated demo" in err


def test_datasets_lists_the_catalogue(run):
    names = [line.partition(",")[0] for line in run("datasets")[1].splitlines()]
    assert names == [
        "name",
        "demo",
        "yeast-dip",
        "yeast-gavin",
        "yeast-mips",
        "ecoli-string",
        "human-menche",
    ]


def test_the_example_files_are_marked_simulated(run):
    assert facts(run, "--network", EXAMPLES / "simulated_network.tsv")["simulated"]
    whole = facts(run, "--dataset", EXAMPLES / "simulated.toml")
    assert (whole["simulated"], whole["warnings"], whole["samples"]) == (True, [], 12)


def test_flags_a_saved_dataset_file_and_the_recorded_command_agree(run, tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "first")
    flags = ["--network", folder / "simulated_network.tsv", "--min-score", "0.7"]
    flags += [
        "--essential",
        folder / "simulated_screen.csv",
        "--names",
        folder / "simulated_names.tsv",
    ]
    flags += ["--set", "essential.essential_values=essential,unknown", "--answer-key", "partial"]
    by_flags = facts(run, *flags, "--save", folder / "mine.toml")
    assert (by_flags["unknown"], by_flags["answer_key"]) == (0, "partial")
    moved = folder.rename(tmp_path / "moved") / "mine.toml"
    assert facts(run, "--dataset", moved)["files"] == by_flags["files"]
    assert facts(run, *essgui.load(moved).provenance.arguments) == by_flags


def test_a_file_added_to_a_catalogue_dataset_takes_its_role_over(run, tmp_path, data_folder):
    mine = written(tmp_path, "mine.txt", "YBR160W YFL039C ZZZ")
    words = ["--dataset", "yeast-gavin", "--essential", mine, "--unmatched", tmp_path / "u.csv"]
    found = facts(run, *words)
    assert (found["non_essential"], found["answer_key"], found["samples"]) == (0, "partial", 36)
    assert "name not recognised,ZZZ" in (tmp_path / "u.csv").read_text()


def test_own_files_beside_a_catalogue_dataset_may_use_gene_names(tmp_path, data_folder):
    dataset = essgui.load("yeast-dip", essential=written(tmp_path, "mine.txt", "CDC28 ACT1"))
    assert list(dataset.network.proteins[dataset.key.essential]) == ["YBR160W", "YFL039C"]
    assert essgui.inspect(dataset)["covered"]["expression"] == 4978


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--dataset", "yeast"], "no dataset called 'yeast'"),
        (["--essential", "e.txt"], "no network"),
        (["--network", "absent.txt"], "absent.txt: There is no such file"),
        (["--network", "e.txt", "--set", "network.shete=1"], "no such setting"),
        (["--network", "e.txt", "--set", "sheet"], "ROLE.SETTING=VALUE"),
        (["--network", "e.txt", "--set", "network.proteins=1,9"], "no column '9'"),
        (["--network", "e.txt", "--min-score", "1"], "needs a column of scores"),
        (["--network", "e.txt", "--keep", "gentic"], "genetic, protein-dna"),
        (["--network", "e.txt", "--organism", "9606"], "no column of organisms"),
        (["--dataset", "work.essgui"], "is a project"),
        (["--dataset", "e.txt"], "not a valid dataset file"),
        (["--dataset", "new.toml"], "version 2.*Update essgui"),
        (["--dataset", "role.toml"], "files 1 role.*one of network"),
    ],
)
def test_bad_input_is_one_message_and_status_2(run, tmp_path, monkeypatch, words, message):
    import re

    monkeypatch.chdir(tmp_path)
    written(tmp_path, "e.txt", "A B\n")
    written(tmp_path, "new.toml", "version = 2\nfuture = true")
    written(tmp_path, "role.toml", '[[files]]\nrole = "edges"\npath = "e.txt"')
    status, out, err = run("inspect", *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.search(message, err)
