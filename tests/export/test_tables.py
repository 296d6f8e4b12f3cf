"""Each table of the bench, opened again by a library other than the one that wrote it."""

import csv

import openpyxl
import pytest

from essgui.evaluation.enrichment import enrich
from essgui.io.table_writer import write_table
from essgui.workspace.shortlists import Shortlists


@pytest.fixture(params=["candidates", "shortlist", "enrichment"])
def table(request, odd_workspace):
    workspace, dataset = odd_workspace, odd_workspace.dataset
    return {
        "candidates": workspace.candidates().table(30),
        "shortlist": workspace.section(Shortlists).saved[0].table(workspace.plan.decisions),
        "enrichment": enrich(dataset, workspace.run.picks).table(dataset),
    }[request.param]


def test_excel_keeps_names_as_text_and_numbers_as_numbers(table, tmp_path):
    write_table(table, tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    columns = {cells[0].value: cells[1:] for cells in sheet.iter_cols()}
    assert list(columns) == list(table)
    name, number = ("term", "p") if "term" in table else ("protein", "score")
    assert {"<b>x</b>", "=1+1"} <= set(table[name])
    assert [(cell.value, cell.data_type, cell.number_format) for cell in columns[name]] == [
        (text, "s", "@") for text in table[name]
    ]
    assert [cell.value for cell in columns[number]] == pytest.approx(list(table[number]))
    assert not [c for cells in columns.values() for c in cells if c.data_type == "f" or c.hyperlink]


@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("tsv", "\t")])
def test_text_tables_hold_no_formula(table, tmp_path, suffix, separator):
    write_table(table, tmp_path / f"t.{suffix}")
    with (tmp_path / f"t.{suffix}").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    name = "term" if "term" in table else "protein"
    assert [row[name] for row in rows] == [text.replace("=1+1", "'=1+1") for text in table[name]]
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
