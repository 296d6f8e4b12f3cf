"""Public samples of each format, against answers worked out by other code."""

import csv
import gzip
import re
from collections import Counter

import numpy as np
import pytest

import essgui
from essgui.data.errors import InputError
from essgui.data.identifiers import find_proteins
from essgui.data.progress import SILENT
from essgui.io.dataset_file import FileSpec
from essgui.io.interactions import NO_INTERACTION
from essgui.io.name_tables import read_names, read_probes
from essgui.io.protein_lists import read_labels, read_protein_list
from essgui.io.roles import guess_files
from essgui.io.table import open_table
from tests.reading import members, pairs, profiles, report, ring, size, with_status, written

ENTREZ = {"proteins": [2, 3]}
EVERYTHING = {"organism": "all", "keep": ["genetic"]}
NO_RNA = {"without": {"Experimental System": ["*-RNA"]}}
PD = {"keep": ["protein-dna"]}
NETWORKS = [
    ("biogrid_yeast_sgt2.tab2.txt", {}, 35, 34, "CBK1 SGT2"),
    ("biogrid_yeast_sgt2.tab2.txt", ENTREZ, 35, 34, ""),
    ("biogrid_yeast_sgt2.tab2.txt", NO_RNA, 30, 29, ""),
    ("biogrid_yeast_sgt2.tab2.txt", ENTREZ | EVERYTHING, 260, 259, ""),
    ("biogrid_human_gene111808.tab3.txt", {}, 99, 98, "PMM1 RAB6A"),
    ("biogrid_human_gene111808.tab3.txt", ENTREZ, 99, 98, ""),
    ("biogrid_human_gene111808.tab3.txt", NO_RNA, 97, 96, ""),
    # The manifest's 115 and 114 take the "-" of ORF3b, which has no Entrez number, for a protein.
    ("biogrid_human_gene111808.tab3.txt", ENTREZ | EVERYTHING, 114, 113, ""),
    ("biogrid_indra_test.txt", {}, 34, 17, "WWP2 EEF2"),
    ("biogrid_indra_test.txt", ENTREZ, 34, 17, ""),
    ("biogrid_indra_test.txt", NO_RNA, 32, 16, ""),
    ("biogrid_indra_test.txt", ENTREZ | EVERYTHING, 99, 50, ""),
    ("biogrid_indra_test.txt", {"organism": 559292}, 8, 4, ""),
    ("dip_trailing_fields.mitab.txt", {}, 5, 3, "DIP-232N DIP-328N"),
    ("dip_trailing_fields.mitab.txt", {"database": "uniprot"}, 3, 2, ""),
    ("intact_15col_headerless.txt", {}, 6, 11, "P87060 O14170"),
    ("intact_15col_plain_header.tsv", {}, 116, 59, "Q9VVV6 Q9VJA1"),
    ("intact_15col_plain_header.tsv", {"organism": "all"}, 383, 198, ""),
    ("intact_42col.txt", {}, 40, 51, "Q8IZC7 P11802"),
    ("intact_42col.txt", {"merge_isoforms": True}, 39, 50, ""),
    ("biogrid_psicquic_15col.tsv", {}, 51, 50, "156 5579"),
    ("biogrid_psicquic_15col.tsv", {"organism": "all"}, 60, 58, ""),
    ("biogrid_psicquic_15col.tsv", {"without": {"12": ["*colocalization*"]}}, 43, 42, ""),
    ("string_9606.protein.links.v12.0.txt.gz", {}, 7, 6, ""),
    (
        "string_9606.protein.links.v12.0.txt.gz",
        {"min_score": 0},
        50,
        49,
        "9606.ENSP00000000233 9606.ENSP00000356607",
    ),
    ("string_9606.protein.links.detailed.v12.0.txt.gz", {}, 586, 608, ""),
    ("string_9606.protein.links.detailed.v12.0.txt.gz", {"min_score": 0}, 4168, 4999, ""),
    ("string_9606.protein.links.detailed.v12.0.txt.gz", {"min_score": 700}, 120, 115, ""),
    ("string_9606.protein.links.detailed.v12.0.txt.gz", {"min_score": 0.7}, 120, 115, ""),
    (
        "string_3750.protein.links.full.v12.0.txt.gz",
        {"min_score": 0},
        3,
        2,
        "3750.A0A076JVE4 3750.A0A097IC86",
    ),
    ("string_web_pairs_twice.tsv", {}, 41, 294, "ACTG1 ITGB8"),
    ("string_web_pairs_twice.tsv", {"min_score": 0.7}, 41, 294, ""),
    ("string_web_pairs_twice.tsv", {"min_score": 0.9}, 41, 294, ""),
    ("HuRI.tsv", {}, 4080, 9342, "ENSG00000000005 ENSG00000061656"),
    ("hippie.txt", {}, 13, 9, "ITA7_HUMAN ACHA_HUMAN"),
    ("hippie.txt", {"proteins": [2, 4]}, 13, 9, "3679 1134"),
    ("apms_geneid_symbol.tsv", {}, 1009, 1008, "PIK3CA MED19"),
    ("apms_geneid_symbol.tsv", {"proteins": ["GeneID1", "GeneID2"]}, 1010, 1009, ""),
    ("galFiltered.sif", {}, 274, 251, "YKR026C YGL122C"),
    ("galFiltered.sif", PD, 330, 358, "YKR026C YGL122C"),
    ("multi_target.sif", PD, 31, 26, "YPL075W YHR174W"),
    ("lone_node_first.sif", PD, 2, 1, "YNL314W YIR028W"),
    ("cytoscape_default_edge.csv", {}, 89, 137, "9606.ENSP00000225474 9606.ENSP00000295897"),
    ("cytoscape_default_edge.csv", {"min_score": 0.9}, 57, 69, ""),
    ("cytoscape_export.graphml", {}, 41, 118, "At5g09470 At2g45130"),
    ("cytoscape_group.xgmml", {}, 3, 2, "node0 node1"),
    ("glypican2.cx2", {}, 2, 1, "GPC2 MDK"),
    ("galFiltered.gml", PD, 331, 361, "YKR026C YGL122C"),
    ("cytoscape3_ecoli.xgmml.gz", PD, 85, 131, "Spot_42 puuE"),
    ("galFiltered.xgmml.gz", PD, 331, 361, "YGR074W YBR043C"),
]


def lines_of(path):
    raw = path.read_bytes()
    return (gzip.decompress(raw) if path.suffix == ".gz" else raw).decode("utf-8-sig").splitlines()


def table(path, role, **options):
    return open_table(FileSpec(role=role, path=str(path), **options))


def entries(path):
    found, about = read_names(table(path, "names"), lambda _: False, SILENT)
    return {entry.identifier: entry for entry in found}, about


@pytest.mark.parametrize(("name", "options", "proteins", "interactions", "example"), NETWORKS)
def test_network(formats, name, options, proteins, interactions, example):
    dataset = essgui.load(network={"path": formats / "networks" / name, **options})
    assert size(dataset) == (proteins, interactions)
    assert not example or frozenset(example.split()) in pairs(dataset)
    about = report(dataset, "network")
    assert about.rows == interactions + sum(about.removed.values())


def test_each_networks_first_answer_is_the_manifests(formats):
    """Read from the manifest itself, so that no figure is copied wrongly or left out."""
    checked = 0
    for row in csv.DictReader(lines_of(formats / "MANIFEST.tsv"), delimiter="\t"):
        if row["kind"] != "networks" or "lone_nodes_only" in row["file"]:
            continue
        proteins, interactions, with_lone, one, other, listed, loops = re.search(
            r"(\d+) proteins, (\d+) edges(?: \((\d+) proteins if.*?\))?; example (\S+) -- (\S+); "
            r"from (\d+) pairs, (\d+) self-loops",
            row["expected"],
        ).groups()
        unfiltered = {"min_score": 0} if "string_" in row["file"] else PD
        dataset = essgui.load(network={"path": formats / row["file"], **unfiltered})
        about = report(dataset, "network")
        removed = Counter(about.removed)
        assert size(dataset) == (int(proteins), int(interactions)), row["file"]
        assert frozenset((one, other)) in pairs(dataset), row["file"]
        assert removed["self-interactions"] == int(loops), row["file"]
        assert removed["duplicates"] == int(listed) - int(loops) - int(interactions), row["file"]
        if with_lone:
            groups = "group" in row["file"]  # the manifest counts the group among the lone nodes
            lone = about.listed.get(NO_INTERACTION, [])
            assert int(proteins) + len(lone) + groups == int(with_lone), row["file"]
        checked += 1
    assert checked == 25


def test_a_protein_with_no_entrez_number_is_counted_as_missing(formats):
    path = formats / "networks/biogrid_human_gene111808.tab3.txt"
    about = report(essgui.load(network={"path": path, **ENTREZ, **EVERYTHING}), "network")
    assert (about.rows, about.removed["a protein missing"]) == (159, 2)


@pytest.mark.parametrize(
    ("name", "rows", "genetic"),
    [("biogrid_human_gene111808.tab3.txt", 159, 3), ("biogrid_indra_test.txt", 50, 26)],
)
def test_biogrid_reads_the_same_without_its_header(formats, tmp_path, name, rows, genetic):
    path = formats / "networks" / name
    bare = essgui.load(network=written(tmp_path, "n.txt", "\n".join(lines_of(path)[1:])))
    assert pairs(bare) == pairs(essgui.load(network=path))
    about = report(bare, "network")
    assert (about.rows, about.removed["genetic"]) == (rows, genetic)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("string_9606.protein.links.v12.0.txt.gz", {"min_score": 700}, "700 or more.*--min-score"),
        ("string_3750.protein.links.full.v12.0.txt.gz", {}, "400 or more; the highest is 213"),
        ("string_3750.protein.links.full.v12.0.txt.gz", {"min_score": 700}, "700 or more"),
        ("multi_target.sif", {}, "--keep protein-dna"),
        ("lone_nodes_only.sif", {}, "two proteins on a row"),
    ],
)
def test_a_network_with_nothing_left_says_why(formats, name, options, message):
    with pytest.raises(InputError, match=message):
        essgui.load(network={"path": formats / "networks" / name, **options})


@pytest.mark.parametrize("name", ["galFiltered.gml", "galFiltered.xgmml.gz"])
def test_protein_dna_edges_are_dropped_from_graph_files_too(formats, name):
    dataset = essgui.load(network=formats / "networks" / name)
    typed = len(
        re.findall(
            r'(?:label\s+|name="interaction" value=)"pd"',
            "\n".join(lines_of(formats / "networks" / name)),
        )
    )
    assert report(dataset, "network").removed["protein-dna"] == typed > 100


def test_the_report_accounts_for_biogrid_rows(formats):
    about = report(essgui.load(network=formats / "networks/biogrid_yeast_sgt2.tab2.txt"), "network")
    assert (about.rows, about.choices["organism"]) == (392, "559292")
    assert about.removed == {
        "genetic": 310,
        "other organisms": 4,
        "self-interactions": 3,
        "duplicates": 41,
    }


@pytest.mark.parametrize(
    ("name", "options", "alone"),
    [
        ("HuRI.tsv", {}, 1),
        ("hippie.txt", {}, 1),
        ("lone_node_first.sif", PD, 2),
        ("intact_15col_plain_header.tsv", {"organism": "all"}, 1),
        ("cytoscape_group.xgmml", {}, 0),
    ],
)
def test_proteins_without_an_interaction_are_named(formats, name, options, alone):
    dataset = essgui.load(network={"path": formats / "networks" / name, **options})
    assert len(report(dataset, "network").listed.get(NO_INTERACTION, [])) == alone


@pytest.mark.parametrize(
    ("name", "typed", "protein"),
    [
        ("biogrid_yeast_sgt2.tab2.txt", "YOR007C", "SGT2"),
        ("intact_42col.txt", "CDK4", "P11802"),
        ("intact_15col_headerless.txt", "SPAC4D7.03", "O14170"),
        ("biogrid_psicquic_15col.tsv", "PRKCB", "5579"),
        ("dip_trailing_fields.mitab.txt", "Q07812", "DIP-232N"),
        ("hippie.txt", "1134", "ACHA_HUMAN"),
        ("string_web_pairs_twice.tsv", "ENSP00000458162", "ACTG1"),
    ],
)
def test_a_network_file_lends_its_own_names(formats, name, typed, protein):
    dataset = essgui.load(network=formats / "networks" / name)
    assert list(dataset.network.proteins[find_proteins(dataset, [typed]).found]) == [protein]


def test_string_info_and_aliases(formats):
    info, aliases = (
        formats / f"names/string_3750.protein.{k}.v12.0.txt.gz" for k in ("info", "aliases")
    )
    named, _ = entries(info)
    assert len(named) == len({e.symbol for e in named.values()}) == 10
    assert named["3750.A0A067XNN6"].symbol == "IAA24"
    dataset = essgui.load(
        ring(named), names={"path": aliases, "keep": ["structures-and-sequences"]}
    )
    owners = Counter(alias for known in dataset.names.aliases for alias in known)
    listed = {line.split("\t")[1] for line in lines_of(aliases)[1:]}
    match = find_proteins(dataset, listed)
    assert (report(dataset, "names").rows, len(listed), len(match.found)) == (155, 114, 10)
    assert not match.unrecognised
    assert set(match.ambiguous) == {alias for alias, count in owners.items() if count > 1}
    assert len(match.ambiguous) == 4
    assert "2.7.11.1" in match.ambiguous
    assert dataset.network.proteins[find_proteins(dataset, ["IAA24"]).found] == ["3750.A0A067XNN6"]


def test_uniprot_table(formats):
    path = formats / "names/uniprot_yeast_dip_mapping.tab"
    named, about = entries(path)
    assert about.rows == len(named) == 1486
    assert named["P25605"].symbol == "ILV6"
    assert {"YCL009C", "DIP-671N"} <= set(named["P25605"].identifiers)
    rows = list(csv.reader(lines_of(path), delimiter="\t"))[1:]
    unnamed = [row for row in rows if not row[9]]
    assert len(unnamed) == 125
    locus = next(i for i, text in enumerate(lines_of(path)[0].split("\t")) if "locus" in text)
    several = {row[0]: tags for row in rows if len(tags := re.findall(r"[\w-]+", row[locus])) > 1}
    assert len(several) == 3
    assert all(set(tags) <= set(named[entry].identifiers) for entry, tags in several.items())
    assert all(named[row[0]].symbol == "".join(row[4].split()[:1]).rstrip(";") for row in unnamed)
    dataset = essgui.load(ring(["DIP-671N", "DIP-1104N", "DIP-551N"]), names=path)
    assert list(dataset.names.name) == ["ILV2", "BCY1", "ILV6"]
    assert dataset.evidence.length[2] == 3 * 309 + 3


def test_ncbi_table_keeps_symbols_from_being_synonyms(formats):
    path = formats / "names/ncbi_fly.gene_info"
    named, _ = entries(path)
    assert len(named) == len({e.symbol for e in named.values()}) == 992
    assert named["30971"].symbol == "G9a"
    dataset = essgui.load(ring(named), names=path)
    symbols = ["CG1571", "Hmr", "rb", "swa"]
    assert list(dataset.names.name[find_proteins(dataset, symbols).positions]) == symbols
    assert dataset.network.proteins[find_proteins(dataset, ["FBgn0040372"]).found] == ["30971"]


def test_hgnc_table(formats):
    named, _ = entries(formats / "names/hgnc_sample.tsv")
    a1cf = named["HGNC:24086"]
    assert (len(named), a1cf.symbol, len(a1cf.synonyms)) == (3, "A1CF", 5)
    assert "29974" in a1cf.identifiers
    assert named["HGNC:37133"].synonyms[:3] == ["NCRNA00181", "A1BGAS", "A1BG-AS"]


@pytest.mark.parametrize(
    ("name", "column", "shape", "row", "sample", "value", "gaps"),
    [
        ("GSE3431_series_matrix.txt", 0, (641, 36), "10000_at", "GSM77298", 0.055618618, 0),
        ("GSE3431_plain.csv", 0, (685, 36), "10000_at", "GSM77298", 0.055618618, 0),
        ("v1_2_n5x10.gct", 0, (10, 5), "200814_at", "LJP005_A375_24H_X1_B19:A03", 11.3819, 0),
        (
            "v1_3_p100.gct",
            0,
            (96, 96),
            "10011_DYRK_Y321_IYQY[+80]IQSR",
            "PM7-27493-001A01-3",
            0.918157217057044,
            1,
        ),
    ],
)
def test_expression(formats, name, column, shape, row, sample, value, gaps):
    path = formats / "expression" / name
    rows = [re.split("[\t,]", line)[column].strip('"') for line in lines_of(path)[-shape[0] :]]
    dataset = essgui.load(ring(rows), expression=path)
    expression = dataset.evidence.expression
    assert expression.values.shape == shape
    assert profiles(dataset)[row][expression.samples.index(sample)] == value
    assert np.isnan(expression.values).sum() == gaps


def test_gct_is_matched_by_whichever_column_suits_the_network(formats):
    path = formats / "expression/v1_3_p100.gct"
    dataset = essgui.load(
        ring(line.split("\t")[2] for line in lines_of(path)[-96:]), expression=path
    )
    assert dataset.evidence.expression.values.shape == (86, 96)
    assert report(dataset, "expression").covered == 86


def test_numbered_probes_are_not_entrez_numbers(formats, tmp_path):
    path = formats / "expression/GSE285754_series_matrix.txt"
    network = ring(map(str, range(1, 758)))
    with pytest.raises(InputError, match="probe table"):
        essgui.load(network, expression=path)
    reversed_genes = "".join(f"{i},{758 - i}\n" for i in range(1, 758))
    dataset = essgui.load(
        network, expression=path, names=written(tmp_path, "p.csv", "probe,gene\n" + reversed_genes)
    )
    assert dataset.evidence.expression.values.shape == (757, 18)
    assert not np.isnan(dataset.evidence.expression.values).any()
    assert dataset.evidence.expression.samples[0] == "GSM8708195"
    assert profiles(dataset)["757"][0] == 25.99


def test_a_series_with_no_values_says_so(formats, demo):
    with pytest.raises(InputError, match="names 12 samples but holds no values"):
        essgui.load(demo, expression=formats / "expression/GSE99709_series_matrix.txt.gz")


def test_series_matrix_with_a_probe_table(formats):
    probes, series = (
        formats / f"expression/GSE3431_{n}" for n in ("probe_to_symbol.csv", "series_matrix.txt")
    )
    (genes,), about = read_probes(table(probes, "names"), SILENT)
    assert (about.rows, about.removed["probes with no gene"]) == (9335, 2400)
    assert sum("///" in gene for gene in genes.values()) == 512
    assert (genes["10063_i_at"], genes["10694_at"]) == ("VPS63 /// YPT6", "1-Oct")
    dataset = essgui.load(
        ring(g for g in genes.values() if "///" not in g), expression=series, names=probes
    )
    about = report(dataset, "expression")
    assert about.covered == 509
    assert about.choices["repeated proteins"].startswith(f"{527 - 509} ")
    assert "VPS63 /// YPT6" in about.listed["ambiguous"]


def test_geo_platform_annotation(formats):
    (symbols, *_), about = read_probes(table(formats / "expression/GPL97.annot", "names"), SILENT)
    assert (about.rows, len(symbols)) == (591, 591 - 39)
    assert sum("///" in symbol for symbol in symbols.values()) == 24
    assert len({symbol for symbol in symbols.values() if "///" not in symbol}) == 474
    assert (symbols["200000_s_at"], symbols["200067_x_at"]) == ("PRPF8", "SNX3///NR2E1")


@pytest.mark.parametrize("protein", ["AAAS", "8086"])
def test_depmap_matches_by_symbol_or_number(formats, protein):
    path = formats / "labels/depmap_Achilles_common_essentials.csv"
    assert len(read_protein_list(path)) == 2131
    assert with_status(essgui.load(ring([protein, "x", "y"]), essential=path), "essential") == {
        protein
    }


def test_deg_takes_the_organism_of_the_network(formats):
    path = formats / "labels/degannotation-e.dat"
    yeast = read_protein_list(path)
    assert (len(yeast), yeast[0]) == (1110, "TFC3")
    worm = read_labels(
        table(path, "essential", organism="Caenorhabditis elegans"), None, SILENT
    ).essential
    assert len(worm) == 88
    assert read_protein_list(path, ring(worm[:20])) == worm
    assert with_status(essgui.load(ring(["TIM12", "SIK1", "x"]), essential=path), "essential") == {
        "TIM12",
        "SIK1",
    }


def test_ogee(formats):
    labels = read_labels(table(formats / "labels/ogee_fly.csv", "essential"), None, SILENT)
    assert (labels.report.rows, len(labels.essential), len(labels.non_essential)) == (
        8277,
        181,
        8012,
    )
    assert labels.report.removed == {"status Conditional": 84}
    assert labels.essential[0] == "FBgn0000014"


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 1194),
        ({"only": {"Strain Background": ["S288C"]}}, 1118),
        ({"keep": ["other-mutants"]}, 1284),
    ],
)
def test_sgd_phenotypes(formats, options, count):
    labels = read_labels(
        table(formats / "labels/sgd_inviable_annotations.txt", "essential", **options), None, SILENT
    )
    assert (labels.report.rows, len(labels.essential), labels.essential[0]) == (
        1970,
        count,
        "YBL074C",
    )


@pytest.mark.parametrize(
    ("name", "sets", "genes", "first_size"),
    [("hallmark.v7.0.symbols.gmt", 50, 4384, 200), ("enrichr_KEGG_2016.gmt", 293, 7010, 20)],
)
def test_gmt(formats, name, sets, genes, first_size):
    rows = [line.split("\t") for line in lines_of(formats / "sets" / name)]
    dataset = essgui.load(
        ring(g for row in rows for g in row[2:] if g), gene_sets=formats / "sets" / name
    )
    found = members(dataset, dataset.gene_sets)
    assert (len(found), report(dataset, "gene_sets").covered, len(found[rows[0][0]])) == (
        sets,
        genes,
        first_size,
    )


@pytest.mark.parametrize(
    ("name", "rows", "negated", "terms", "objects", "symbols", "memberships", "term", "count"),
    [
        ("goa_human_sample.gaf.gz", 4959, 17, 1030, 800, 798, 2899, "GO:0002250", 208),
        ("mgi_missing_symbol.gaf", 26, 0, 19, 21, 19, 26, "GO:0003674", 3),
    ],
)
def test_gaf(formats, name, rows, negated, terms, objects, symbols, memberships, term, count):
    cells = [line.split("\t") for line in lines_of(formats / "sets" / name) if line[0] != "!"]
    file = {"path": formats / "sets" / name, "keep": ["root-terms"]}
    dataset = essgui.load(ring(row[1] for row in cells), gene_sets=file)
    about, found = report(dataset, "gene_sets"), members(dataset, dataset.gene_sets)
    assert (about.rows, about.removed.get("negated", 0), about.covered) == (rows, negated, objects)
    assert (len(found), sum(map(len, found.values())), len(found[term])) == (
        terms,
        memberships,
        count,
    )
    by_symbol = essgui.load(ring(row[2] for row in cells if row[2]), gene_sets=file)
    assert report(by_symbol, "gene_sets").covered == symbols


def test_every_sample_is_tested_here_and_gets_its_role(formats):
    from pathlib import Path

    roles = {"networks": "network", "labels": "essential", "sets": "gene_sets"}
    source = Path(__file__).read_text()
    for row in csv.DictReader(lines_of(formats / "MANIFEST.tsv"), delimiter="\t"):
        path = formats / row["file"]
        assert path.name in source or path.name.startswith(("string_3750.protein.", "GSE3431_"))
        role = (
            "names"
            if re.search("probe_to|annot$", path.name)
            else roles.get(row["kind"], row["kind"])
        )
        if path.name != "lone_nodes_only.sif":
            assert [file.role for file in guess_files(path, has_network=True)] == [role], path.name
