"""The real datasets, against counts made by other code."""

import csv
import re
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

import essgui
from essgui.data.identifiers import find_proteins
from essgui.io import catalogue
from essgui.io.assembly import ON_BOTH_LISTS
from essgui.io.features import LEAK
from essgui.io.loading import find_spec
from tests.reading import pairs, report, size, with_status


def counts(dataset):
    facts = essgui.inspect(dataset)
    return [facts[k] for k in ("proteins", "interactions", "essential", "non_essential", "unknown")]


def test_yeast_dip(dip):
    facts = essgui.inspect(dip)
    assert counts(dip) == [5093, 24743, 1167, 3591, 335]
    assert nx.number_connected_components(essgui.to_networkx(dip)) == 21
    assert (facts["samples"], facts["covered"]["expression"]) == (36, 4978)
    assert (facts["sets"]["localisation"], facts["covered"]["localisation"]) == (22, 4419)
    assert report(dip, "complexes").rows == 745
    assert facts["warnings"] == []


def test_yeast_values_are_the_files_own(dip, data_folder):
    import pandas as pd

    table = pd.read_csv(data_folder / "yeast/expression_gse3431.csv", index_col=0).iloc[:, :36]
    repeats = table.index.value_counts()
    assert ((repeats > 1).sum(), (repeats - 1).sum()) == (179, 204)
    expected = table.groupby(level=0).mean().reindex(dip.network.proteins)
    np.testing.assert_allclose(dip.evidence.expression.values, expected, rtol=1e-12)
    orthology = pd.read_csv(data_folder / "yeast/orthology.txt", sep="\t", header=None, index_col=1)
    np.testing.assert_array_equal(dip.evidence.orthology, orthology[3][dip.network.proteins])
    (cdc28,) = find_proteins(dip, ["cdc28"]).found
    assert (dip.network.proteins[cdc28], dip.names.name[cdc28]) == ("YBR160W", "CDC28")
    assert dip.evidence.length[cdc28] == 3 * (298 + 1)
    assert "kinase" in dip.names.description[cdc28]


def test_the_label_column_of_the_orthology_file_is_never_a_feature(dip, data_folder):
    path = data_folder / "yeast/orthology.txt"
    as_features = essgui.load(dip, features=path)
    assert list(as_features.evidence.features) == ["orthology column 4"]
    assert report(as_features, "features").listed[LEAK] == ["column 3"]
    with_no_key = essgui.load(network=data_folder / "yeast/dip.txt", orthology=path)
    np.testing.assert_array_equal(with_no_key.evidence.orthology, dip.evidence.orthology)


def test_the_workbook_gives_both_lists(dip, data_folder):
    book = data_folder / "yeast/essentiality.xls"
    dataset = essgui.load(network=data_folder / "yeast/dip.txt", essential=book, non_essential=book)
    np.testing.assert_array_equal(dataset.key.status, dip.key.status)


def test_huh_locations_keep_their_spaces(dip, data_folder):
    file = {"path": data_folder / "yeast/localisation_huh2003.txt", "keep": ["no-term"]}
    dataset = essgui.load(dip, localisation=file, aliases=False)
    assert report(dataset, "localisation").covered == 3628
    assert {"vacuolar membrane", "nucleus", "ER to Golgi"} <= set(
        dataset.evidence.localisation.names
    )


@pytest.mark.parametrize("name", ["gavin", "mips"])
def test_other_yeast_networks(catalogued, data_folder, name):
    lines = (data_folder / f"yeast/{name}.txt").read_text().splitlines()[1:]
    dataset = catalogued(f"yeast-{name}")
    assert pairs(dataset) == {pair for line in lines if len(pair := frozenset(line.split())) == 2}
    assert dataset.key.complete
    assert len(dataset.evidence.expression.samples) == 36


def test_ecoli(catalogued):
    dataset = catalogued("ecoli-string")
    assert counts(dataset)[:3] == [2210, 29591, 208]
    assert report(dataset, "essential").alternatives["status"]["E"] == 234
    assert size(essgui.load("ecoli-string", min_score=0)) == (3043, 42658)
    assert dataset.network.proteins[find_proteins(dataset, ["thrA"]).found] == ["511145.b0002"]
    assert find_proteins(dataset, ["thrB"]).no_interaction == ("thrB",)
    ribosomal = [bool(re.fullmatch("rp[slm][A-Z]", name)) for name in dataset.names.name]
    assert (sum(ribosomal), dataset.key.essential[ribosomal].sum()) == (54, 53)
    assert any("ribosom" in credit for credit in dataset.provenance.credits)


def test_human(catalogued, data_folder):
    dataset = catalogued("human-menche")
    assert counts(dataset)[:4] == [13397, 138427, 1418, 388]
    negatives = report(dataset, "non_essential")
    assert (negatives.covered, len(negatives.listed[ON_BOTH_LISTS])) == (390, 2)
    assert len(dataset.evidence.expression.samples) == 61
    assert report(dataset, "expression").covered > 12_500
    strict = essgui.load(dataset, essential=data_folder / "human/CEGv2.txt", aliases=False)
    assert len(with_status(strict, "essential")) == 639


def test_entries_point_at_the_published_files(data_folder):
    with (data_folder / "MANIFEST.tsv").open() as stream:
        published = {row["file"]: row for row in csv.DictReader(stream, delimiter="\t")}
    for name in catalogue.names():
        for file in find_spec(name).files:
            row = published[file.path]
            assert (file.url, file.sha256, file.size) == (
                row["url"],
                row["sha256"],
                int(row["bytes"]),
            )
            assert file.citation


def test_listing_the_catalogue_imports_nothing_heavy():
    code = (
        "import sys; from essgui.io.catalogue import entries; assert len(entries()) == 6;"
        "assert not {'numpy', 'pandas', 'pydantic'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
