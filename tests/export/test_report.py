import hashlib
import io
import shlex
import shutil
import subprocess
from urllib.parse import unquote, urlsplit

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import essgui
from essgui.cli.main import main
from essgui.data.errors import Cancelled, EssguiError
from essgui.data.progress import Progress
from essgui.export.report import gather, render, write_report
from essgui.io.table_writer import table_text
from essgui.workspace.project import save_project
from essgui.workspace.workspace import Workspace


def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def names_in(page, section):
    return [cell.get_text() for cell in page.select(f"#{section} tbody strong")]


def run_command(words):
    with pytest.raises(SystemExit) as ended:
        main(words)
    assert ended.value.code == 0


def repeat(page, folder, monkeypatch):
    """Follow each of the page's recipes to the letter, and return the tables as CSV."""
    monkeypatch.chdir(folder)
    tables = []
    for recipe in page.select(".recipe"):
        for link in recipe.select("a[download]"):
            text = unquote(link["href"].partition(",")[2])
            (folder / link["download"]).write_text(text, "utf-8")
        program, *words = shlex.split(recipe.select_one(".command").get_text())
        assert program == "essgui"
        run_command(words)
        variables = {}
        exec(recipe.select_one(".python").get_text(), variables)
        tables += [
            (folder / "candidates.csv").read_text("utf-8-sig"),
            table_text(variables["candidates"]),
        ]
    return tables


def working_on(dataset, seeds, step):
    workspace = Workspace()
    workspace.set_dataset(dataset)
    workspace.set_seeds(seeds)
    workspace.jobs.wait()
    workspace.go_to(step)
    return workspace


@pytest.fixture
def in_chromium(tmp_path):
    """The page as a browser has built it."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        pytest.skip("needs chromium on the PATH")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]

    def load(path):
        command = [browser, *options, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
        shown = subprocess.run(
            [*command, path.as_uri()], capture_output=True, check=True, timeout=240
        )
        return BeautifulSoup(shown.stdout.decode(), "html.parser")

    return load


def test_a_browser_shows_odd_names_as_text_and_loads_nothing(
    odd_workspace, odd_names, tmp_path, in_chromium
):
    write_report(odd_workspace, tmp_path / "report.html")
    page = in_chromium(tmp_path / "report.html")
    assert not page.select("b, script, img, link, iframe, object, [src]")
    assert page.h1.get_text().endswith("<b>x</b>")
    for section in ("candidates", "shortlists"):
        assert sorted(names_in(page, section)) == sorted(odd_names)
    for section in ("network", "enrichment", "decisions", "data", "methods"):
        assert "<b>x</b>" in page.select_one(f"#{section}").get_text()
    assert len(page.select("figure > svg")) == 4
    assert "https://example.org/net.tsv" in page.get_text()
    assert "secret" not in str(page)
    addresses = [link["href"] for link in page.select("a[href]")]
    assert all(page.select_one(address) for address in addresses if address.startswith("#"))
    outward = [urlsplit(address) for address in addresses if not address.startswith("#")]
    assert {address.scheme for address in outward} == {"https"}
    assert not [a for a in outward if set(a.path + a.query) & set('<>"$ ') or ".." in a.path]


def test_a_steered_project_is_reported_and_repeated(steered, tmp_path, monkeypatch):
    project = tmp_path / "-my work's.essgui"
    save_project(steered, project)
    run_command(["report", str(project), "--out", str(tmp_path / "report.html")])
    page, table = parsed(tmp_path / "report.html"), steered.candidates().table(25)
    assert names_in(page, "candidates") == list(table["name"])
    assert "added by hand" in page.select("#candidates tbody tr")[4].get_text()
    assert len(names_in(page, "decisions")) == 4
    hits = (table["status"][table["picked_by"] != "hand"] == "essential").sum()
    assert page.select_one(".headline").get_text() == (
        "From 21 seeds, CEPPK picked 24 candidates, beside 1 added by hand. "
        f"Of the method's picks, {hits} are known to be essential."
    )
    assert all("imulated data" in figure.get_text() for figure in page.select("figure"))
    assert "Li et al. 2014" in page.select_one("#methods ol").get_text()
    assert repeat(page, tmp_path, monkeypatch) == [table_text(table)] * 2


def test_work_changed_since_saving_is_not_credited_to_the_project(steered, tmp_path):
    save_project(steered, tmp_path / "old.essgui")
    steered.steer(steered.run.picks[:1], "reject")
    write_report(steered, tmp_path / "report.html", tmp_path / "old.essgui")
    recipes = parsed(tmp_path / "report.html").select_one("#repeat").get_text()
    assert "old.essgui" not in recipes
    assert "had not been saved" in recipes


def test_a_run_on_own_files_is_repeated_from_them(tmp_path, monkeypatch):
    odd = ["<b>x</b>", "=1+1", "a&b/../c", "it's", "007", "two words"]
    names = [*odd, *(f"P{n}" for n in range(40))]
    pairs = np.random.default_rng(0).choice(names, (200, 2))
    network = tmp_path / "my net.tsv"
    network.write_text("source\ttarget\n" + "".join(f"{a}\t{b}\n" for a, b in pairs))
    dataset = essgui.load(network=network)
    workspace = working_on(dataset, [dataset.network.position[name] for name in odd], 12)
    workspace.set_method("rwr")
    workspace.jobs.wait()
    write_report(workspace, tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    assert hashlib.sha256(network.read_bytes()).hexdigest() in page.select_one("#data").get_text()
    assert "Enrichment needs gene sets" in page.select_one("#enrichment").get_text()
    assert tmp_path.name not in (tmp_path / "report.html").read_text("utf-8")
    assert "in a folder with my net.tsv" in page.select_one("#repeat").get_text()
    (tmp_path / "elsewhere").mkdir()
    network.rename(tmp_path / "elsewhere" / network.name)
    expected = table_text(workspace.candidates().table(12))
    assert repeat(page, tmp_path / "elsewhere", monkeypatch) == [expected] * 2


def test_without_a_complete_key_recovery_replaces_precision(catalogued, tmp_path, monkeypatch):
    ecoli = catalogued("ecoli-string")
    workspace = working_on(ecoli, ecoli.key.draw_seeds(40, np.random.default_rng(0)), 0)
    workspace.set_judging(complete=False)
    write_report(workspace, tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    figures = " ".join(figure.get_text() for figure in page.select("#performance figure"))
    assert "Recovery of hidden seeds" in figures
    assert "Precision at" not in figures
    assert "Known essential:" not in page.get_text()
    assert "picks are in one cluster (ribosom" in page.select_one(".notice").get_text()
    assert all(source.sha256 in page.get_text() for source in ecoli.provenance.sources)
    for text in repeat(page, tmp_path, monkeypatch):
        table = pd.read_csv(io.StringIO(text))
        assert list(table["name"]) == names_in(page, "candidates")
        assert list(table["status"]) == list(workspace.candidates().table(30)["status"])


def test_the_page_shows_the_work_as_it_was_gathered(steered, tmp_path):
    contents, names = gather(steered), list(steered.candidates().table(25)["name"])
    steered.set_seeds([0])
    render(contents, tmp_path / "report.html")
    assert names_in(parsed(tmp_path / "report.html"), "candidates") == names


def test_seeds_with_no_neighbour_still_give_a_page(tmp_path):
    dataset = essgui.from_networkx(pd.DataFrame({"a": ["A", "C"], "b": ["B", "D"]}))
    write_report(working_on(dataset, [0, 1], 0), tmp_path / "report.html")
    assert "There is no candidate" in parsed(tmp_path / "report.html").select_one(".headline").text


def test_a_refused_or_cancelled_report_leaves_nothing(steered, tmp_path):
    with pytest.raises(EssguiError, match="Choose some seeds"):
        write_report(Workspace(), tmp_path / "report.html")
    with pytest.raises(EssguiError, match=r"end its name in \.html"):
        write_report(steered, tmp_path / "report.pdf")
    progress = Progress(lambda *_: progress.stop.set())
    with pytest.raises(Cancelled):
        write_report(steered, tmp_path / "report.html", progress=progress)
    assert not list(tmp_path.iterdir())
