from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.data.evidence import Groups
from essgui.evaluation.enrichment import default_sources, enrich
from essgui.evaluation.phrases import shared_phrases
from essgui.methods.diamond import log_tail
from tests.graphs import network_from


@settings(max_examples=300)
@given(st.data(), st.sampled_from([2, 7, 60, 20000]))
def test_the_tail_agrees_with_scipy(data, total):
    marked, drawn = (data.draw(st.integers(0, total)) for _ in range(2))
    k = data.draw(st.integers(max(0, marked + drawn - total), min(marked, drawn)))
    (ours,) = log_tail(np.array([k]), np.array([marked]), np.array([drawn]), total)
    expected = stats.hypergeom.logsf(k - 1, total, marked, drawn)
    assert ours == pytest.approx(expected, rel=1e-9, abs=1e-9)


def test_a_table_worked_by_hand():
    sets = Groups.from_members({"hit": [0, 1], "half": [1, 2], "missed": [3]})
    dataset = replace(Dataset.of(network_from("A-B C-D")), gene_sets=sets)
    table = enrich(dataset, np.array([1, 0, 1])).table(dataset)
    assert list(table["term"]) == ["hit", "half"]
    assert list(table["members"]) == ["A, B", "B"]
    assert list(table["fold"]) == [2, 1]
    assert list(table["p"]) == pytest.approx([1 / 6, 5 / 6])
    assert list(table["fdr"]) == pytest.approx([3 / 6, 1])


def test_yeast_enrichment_agrees_with_scipy(dip, dip_draws):
    chosen, size = set(dip_draws[0]), dip.network.size
    sets = {
        (source, name): set(groups.members(number))
        for source, groups in (("gene set", dip.gene_sets), ("complex", dip.evidence.complexes))
        for number, name in enumerate(groups.names)
    }
    p = [stats.hypergeom.sf(len(s & chosen) - 1, size, len(s), len(chosen)) for s in sets.values()]
    expected = dict(zip(sets, zip(p, stats.false_discovery_control(p), strict=True), strict=True))
    table = enrich(dip, dip_draws[0]).table(dip)
    assert len(table) == sum(bool(members & chosen) for members in sets.values()) > 100
    assert table["p"].is_monotonic_increasing
    for row in table.itertuples():
        assert (row.p, row.fdr) == pytest.approx(expected[row.source, row.term], rel=1e-8)


def test_missing_terms_are_explained(demo):
    with pytest.raises(EssguiError, match="Add a file of gene sets"):
        enrich(Dataset.of(network_from("A-B")), np.array([0]))
    with pytest.raises(EssguiError, match=r"no gene sets\. Choose from: complexes, "):
        enrich(demo, np.array([0]), ["gene-sets"])
    with pytest.raises(EssguiError, match="no terms called 'go'"):
        enrich(demo, np.array([0]), ["go"])


def test_without_gene_sets_or_complexes_other_terms_stand_in(demo):
    assert default_sources(demo) == ("complexes",)
    bare = replace(demo, evidence=replace(demo.evidence, complexes=None))
    assert default_sources(bare) == ("compartments", "descriptions")


def test_descriptions_that_share_nothing_give_an_empty_table():
    dataset = Dataset.of(network_from("A-B"))
    names = replace(dataset.names, description=np.array(["kinase", "ligase"], object))
    dataset = replace(dataset, names=names)
    assert enrich(dataset, np.array([0])).table(dataset).empty


def test_phrases_come_from_the_first_clause_and_never_speak_of_essentiality():
    descriptions = [
        "Essential RNA helicase of the spliceosome; binds ATP",
        "Putative essential RNA helicase; binds ATP",
        "Spliceosome protein",
    ]
    phrases = shared_phrases(np.array(descriptions, object))
    found = {name: list(phrases.members(i)) for i, name in enumerate(phrases.names)}
    assert found == {"RNA helicase": [0, 1], "spliceosome": [0, 2]}


def test_a_complex_with_only_a_number_is_labelled_with_its_hub():
    sets = Groups.from_members({"complex 7": [0, 1, 2], "exosome complex 7": [0, 3]})
    dataset = replace(Dataset.of(network_from("A-B B-C D-E")), gene_sets=sets)
    labels = enrich(dataset, np.arange(3)).labels(dataset)
    assert list(labels) == ["complex 7 with B", "exosome complex 7"]
