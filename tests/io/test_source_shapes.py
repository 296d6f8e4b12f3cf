"""Invented rows in the layouts that public sources and common programs write. ¦ is a tab."""

import zipfile

import openpyxl
import pytest

import essgui
from essgui.data.errors import InputError
from essgui.data.identifiers import find_proteins
from essgui.io.dataset_file import Question
from essgui.io.roles import guess_files
from tests.reading import edges, members, pairs, profiles, report, ring, with_status, written

GENES = "TP53 MDM2 CDK4 RB1 ATM"


@pytest.fixture
def saved(tmp_path):
    return lambda text, name="file.txt": written(tmp_path, name, text.replace("¦", "\t"))


def mitab(a, b, score="-", kinds=("protein", "protein")):
    types = [f'psi-mi:"MI:0000"({kind})' for kind in kinds]
    cells = [f"db:{a}", f"db:{b}", *"-" * 7, "taxid:7", "taxid:7", *"---", score, *"-" * 5, *types]
    return "¦".join(cells) + "\n"


NETWORKS = {
    "BioGRID tab1": "A line of the legend\n" * 25
    + "INTERACTOR_A¦INTERACTOR_B¦OFFICIAL_SYMBOL_A¦OFFICIAL_SYMBOL_B¦EXPERIMENTAL_SYSTEM\n"
    + "Y1¦Y2¦A¦B¦Two-hybrid\nY2¦Y3¦B¦C¦PCA\nY1¦Y3¦A¦C¦Synthetic Lethality\n" * 10,
    "STRING API with no header": "".join(
        f"7.P{a}¦7.P{b}¦{a}¦{b}¦7¦{score}{'¦0' * 7}\n"
        for a, b, score in [("A", "B", 0.9), ("B", "C", 0.5), ("A", "C", 0.2)]
    ),
    "IntAct with nucleic acids": mitab("A", "B")
    + mitab("B", "C", kinds=("peptide", "protein"))
    + mitab("A", "D", kinds=("protein", "gene"))
    + mitab("E", "A", kinds=("messenger rna", "protein")),
    "SGD's table of interactions": "Interactor¦Systematic Name¦Interactor¦Systematic Name¦Type\n"
    "B¦Y2¦A¦Y1¦Physical\nB¦Y2¦C¦Y3¦Physical\nB¦Y2¦D¦Y4¦Genetic\n",
    "HPRD": "A¦01¦NP_1.1¦B¦02¦NP_2.1¦in vivo\nB¦02¦NP_2.1¦C¦03¦NP_3.1¦in vitro\n"
    "B¦02¦NP_2.1¦A¦01¦NP_1.1¦in vivo\n",
    "FlyBase": "## Interactions\n\n##gene_FBgn1¦gene_symbol1¦gene_FBgn2¦gene_symbol2\n"
    "FBgn1¦A¦FBgn2¦B\nFBgn2¦B¦FBgn3¦C\n## Finished\n",
    "GeneMANIA": "Gene 1¦Gene 2¦Weight¦Network group\nA¦B¦0.1¦Physical Interactions\n"
    "B¦C¦0.1¦Predicted\nA¦C¦0.2¦Genetic Interactions\n",
    "Pathway Commons": "PARTICIPANT_A¦INTERACTION_TYPE¦PARTICIPANT_B\nA¦interacts-with¦B\n"
    "B¦in-complex-with¦C\nCHEBI:1¦chemical-affects¦C\n",
    "a taxon for each protein": "gene_a,gene_b,taxid_a,taxid_b\nA,B,7,7\nB,C,7,7\nA,V,7,9\n",
    "GraphML with a default type": '<graphml><key id="t" for="edge" attr.name="interaction">'
    '<default>pd</default></key><graph><edge source="A" target="C"/>'
    + "".join(f'<edge source="B" target="{n}"><data key="t">pp</data></edge>' for n in "AC")
    + "</graph></graphml>",
}


@pytest.mark.parametrize("source", NETWORKS)
def test_network(saved, source):
    assert pairs(essgui.load(network=saved(NETWORKS[source]))) == edges("A-B B-C")


def test_two_names_for_one_protein_are_not_a_pair(saved):
    path = saved("Query strain¦Query allele¦Array strain¦Array allele\nY1¦a1¦Y2¦b1\nY1¦a1¦Y3¦c1\n")
    with pytest.raises(Question, match=r"two names for one protein.*proteins=1,3"):
        essgui.load(network=path)
    assert pairs(essgui.load(network={"path": path, "proteins": "1,3"})) == edges("Y1-Y2 Y1-Y3")


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("author score:12.5|intact-miscore:0.35", "author score:0.01|intact-miscore:0.9"),
        ("author score:12.5", "intact-miscore:0.9"),
        ("score:1e-05", "score:0.9"),
    ],
)
def test_a_mitab_cut_off_applies_to_one_kind_of_score(saved, low, high):
    path = saved(mitab("A", "B", low) + mitab("B", "C", high))
    assert pairs(essgui.load(network=path, min_score=0.5)) == edges("B-C")


def test_isoforms_of_long_accessions_merge_too(saved):
    path = saved(mitab("A0A000A001-2", "P00001-PRO_0000001") + mitab("A0A000A001", "P00001"))
    dataset = essgui.load(network={"path": path, "merge_isoforms": True})
    assert pairs(dataset) == edges("A0A000A001-P00001")


def deg(gene, organism, tag="-", accession="-"):
    cells = ["DEG1001", "DEG10010001", gene, *"----", organism, "-", "-", tag, "-", accession]
    return ";".join(f'"{cell}"' for cell in cells) + "\n"


@pytest.mark.parametrize("names", ["7.TAG_1 7.TAG_2", "P00001 P00002"])
def test_deg_is_matched_by_locus_tag_or_accession(saved, names):
    text = deg("dnaA", "Mine", "locus_tag:TAG_1", "P00001")
    text += deg("-", "Mine", "locus_tag:TAG_2", "P00002") + 3 * deg("dnaA", "Other")
    dataset = essgui.load(ring([*names.split(), "x"]), essential=saved(text))
    assert with_status(dataset, "essential") == set(names.split())


def test_a_relative_with_more_rows_is_not_taken_for_the_networks_organism(saved):
    mouse = "".join(f"10090¦{gene}¦Y\n" for gene in ("Atm", "Rb1", "Cdk4"))
    path = saved("taxID¦locus¦essential\n9606¦TP53¦Y\n9606¦MDM2¦N\n" + mouse)
    assert with_status(essgui.load(ring(GENES.split()), essential=path), "essential") == {"TP53"}
    studies = deg("dnaA", "Mine") + deg("ftsZ", "Mine") + 5 * deg("gyrA", "Other")
    dataset = essgui.load(ring(["dnaA", "ftsZ", "gyrA"]), essential=saved(studies))
    assert with_status(dataset, "essential") == {"dnaA", "ftsZ"}


def test_the_networks_taxon_decides_and_a_close_call_is_a_warning(saved):
    screen = saved("taxID¦locus¦essential\n8¦dnaA¦Y\n8¦ftsZ¦Y\n7¦gyrA¦Y\n7¦ftsZ¦Y\n")
    dataset = essgui.load(ring(["8.dnaA", "8.ftsZ", "8.gyrA"]), essential=screen)
    assert "nearly as well" in dataset.provenance.warnings[0]
    dataset = essgui.load(network=saved("8.dnaA 8.ftsZ\n8.ftsZ 8.gyrA", "n.txt"), essential=screen)
    assert with_status(dataset, "essential") == {"8.dnaA", "8.ftsZ"}
    assert not dataset.provenance.warnings


def test_a_gene_in_neither_the_essential_nor_the_non_essential_column_is_unknown(saved):
    path = saved(
        "Gene¦Essential¦Non-essential¦Unclear\n"
        "TP53¦TRUE¦FALSE¦FALSE\nMDM2¦FALSE¦TRUE¦FALSE\nRB1¦FALSE¦FALSE¦TRUE\n"
    )
    dataset = essgui.load(ring(GENES.split()), essential=path)
    assert with_status(dataset, "essential") == {"TP53"}
    assert with_status(dataset, "non-essential") == {"MDM2"}
    assert [file.role for file in guess_files(path, True)] == ["essential"]


def test_a_final_call_comes_before_counts_of_essential_sites(saved):
    path = saved("ORF¦Sites in essential state¦Final Call\nTP53¦30¦ES\nMDM2¦2¦NE\nRB1¦4¦NE\n")
    assert with_status(essgui.load(ring(GENES.split()), essential=path), "essential") == {"TP53"}


def test_yeast_genes_with_a_comma_stay_whole(saved):
    genes = ["ACT1", "ADE5,7", "ARG5,6", "HO"]
    dataset = essgui.load(
        ring(f"Y{i}" for i in range(4)),
        names=saved("".join(f"Y{i}¦{gene}\n" for i, gene in enumerate(genes)), "names.txt"),
        essential=saved("ACT1\nADE5,7\nARG5,6\n"),
        gene_sets=saved("purines¦na¦ADE5,7¦HO,1.0\n", "sets.gmt"),
    )
    assert list(dataset.names.name) == genes
    assert with_status(dataset, "essential") == {"Y0", "Y1", "Y2"}
    assert members(dataset, dataset.gene_sets) == {"purines": {"Y1", "Y3"}}


def numbers_under(headings):
    count = len(headings.split(","))
    return f"gene¦{headings.replace(',', '¦')}\nTP53{'¦1' * count}\nMDM2{'¦2' * count}\n"


@pytest.mark.parametrize(
    ("samples", "others"),
    [
        ("WT_1,WT_2,KO_1", "baseMean,log2FoldChange,lfcSE,stat,pvalue,padj"),
        ("s1,s2,s3", "logFC,AveExpr,t,P.Value,adj.P.Val,B"),
        ("A,B,C", "logFC"),
        ("s1,s2,s3", "mean_expr,Mean TPM,Std. Dev.,WT_sd,Average of replicates"),
        ("WT mean,KO mean,OE mean", "WT sd,KO sd,OE sd"),
        ("SD 10 min,std diet,median nerve", "gene_length,start_position,Gene end (bp),GC content"),
        ("GSM1,GSM2,GSM3", "GI"),
        ("LFQ intensity a,LFQ intensity b,LFQ intensity c", "Peptides,Score,Intensity"),
    ],
)
def test_only_samples_are_read_as_samples(saved, samples, others):
    path = saved(numbers_under(f"{samples},{others}"))
    dataset = essgui.load(ring(GENES.split()), expression=path)
    assert dataset.evidence.expression.samples == tuple(samples.split(","))
    assert report(dataset, "expression").listed["columns not read"] == others.split(",")
    assert [file.role for file in guess_files(path, True)] == ["expression"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (numbers_under("logFC,logCPM,LR,F,PValue,FDR"), "results of a test"),
        (numbers_under("Length,EffectiveLength,TPM,NumReads"), "at least 3 samples"),
        (numbers_under("effective_length,expected_count,TPM,FPKM"), "at least 3 samples"),
        ("Gene¦Tissue¦TPM¦pTPM¦nTPM\nATM¦lung¦1¦2¦3\nATM¦skin¦4¦5¦6\n", "Pivot it"),
    ],
    ids=["edgeR", "Salmon", "RSEM", "Protein Atlas"],
)
def test_numbers_that_are_no_series_of_samples_are_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        essgui.load(ring(GENES.split()), expression=saved(text))


@pytest.mark.parametrize(
    ("written_as", "protein"),
    [("TP53|7157", "TP53"), ("TP53|7157", "7157"), ("ENSG00000000001.5_TP53", "TP53")],
)
def test_rows_named_by_two_identifiers(saved, written_as, protein):
    path = saved(f"gene¦a¦b¦c\n{written_as}¦1¦2¦3\n")
    assert profiles(essgui.load(ring([protein, "x", "y"]), expression=path)) == {protein: [1, 2, 3]}


SERIES = '!series_matrix_table_begin\n"ID_REF"¦"GSM1"¦"GSM2"¦"GSM3"\n12¦1¦2¦3\n17¦4¦5¦6\n'


@pytest.mark.parametrize(
    "platform",
    [
        "ID¦GENE¦GENE_SYMBOL\n12¦99¦TP53\n17¦¦\n",
        "ID¦gene_assignment\n12¦NM_1 // TP53 // a b // 99 /// NM_2 // TP53 // a b // 99\n17¦---\n",
    ],
    ids=["Agilent", "Affymetrix"],
)
def test_numbered_probes_with_gaps_go_through_their_platform(saved, platform):
    names = saved("#ID = probe\n" + platform, "platform.txt")
    dataset = essgui.load(ring(["12", "17", "TP53"]), expression=saved(SERIES), names=names)
    assert profiles(dataset) == {"TP53": [1, 2, 3]}


def test_a_series_is_read_by_entrez_number_only_if_the_user_says_so(saved):
    network, path = ring(["12", "17", "x"]), saved(SERIES)
    with pytest.raises(InputError, match=r"probe table.*expression\.proteins=1"):
        essgui.load(network, expression=path)
    dataset = essgui.load(network, expression={"path": path, "proteins": 1})
    assert profiles(dataset) == {"12": [1, 2, 3], "17": [4, 5, 6]}


LOCATIONS = {
    "UniProt locations": "Entry¦Gene Names¦Subcellular location [CC]\n"
    "P1¦TP53 RB1¦SUBCELLULAR LOCATION: Nucleus {ECO:1|PubMed:1, ECO:1|Ref.2}. Membrane; Multi-pass "
    "membrane protein {ECO:2|Ref.3}. Note=It moves, mostly. Or not.\n"
    "P2¦MDM2¦SUBCELLULAR LOCATION: [Isoform 1]: Nucleus.; SUBCELLULAR LOCATION: Nucleus.\n"
    "P3¦ATM¦\n",
    "UniProt GO terms": "Entry¦Gene Names¦Gene Ontology (cellular component)\n"
    "P1¦TP53 RB1¦Membrane [GO:2]; Nucleus [GO:1]\nP2¦MDM2¦Nucleus [GO:1]\n",
    "STRING enrichment terms": "#string_protein_id¦category¦term¦description\n"
    "7.TP53¦Cellular Component (Gene Ontology)¦GO:1¦Nucleus\n"
    "7.TP53¦Cellular Component (Gene Ontology)¦GO:2¦Membrane\n"
    "7.MDM2¦Cellular Component (Gene Ontology)¦GO:1¦Nucleus\n"
    "7.MDM2¦Biological Process (Gene Ontology)¦GO:3¦Transport\n",
    "gene2go": "#tax_id¦GeneID¦GO_ID¦Qualifier¦GO_term¦Category\n"
    "7¦TP53¦GO:1¦located_in¦Nucleus¦Component\n7¦TP53¦GO:2¦located_in¦Membrane¦Component\n"
    "7¦MDM2¦GO:1¦located_in¦Nucleus¦Component\n7¦MDM2¦GO:2¦NOT located_in¦Membrane¦Component\n"
    "7¦MDM2¦GO:3¦enables¦binding¦Function\n",
    "a category beside the term": "gene¦category¦term\n"
    "TP53¦place¦Nucleus\nTP53¦place¦Membrane\nMDM2¦place¦Nucleus\n",
    "a set in each column": "Membrane,Nucleus\nTP53,TP53\n,MDM2\n",
}


@pytest.mark.parametrize("source", LOCATIONS)
def test_locations(saved, source):
    dataset = essgui.load(ring(GENES.split()), localisation=saved(LOCATIONS[source]))
    expected = {"Nucleus": {"TP53", "MDM2"}, "Membrane": {"TP53"}}
    assert members(dataset, dataset.evidence.localisation) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.gmx", "GO:1¦GO:2\nna¦na\nTP53¦RB1\nMDM2\n"),
        ("compartments.tsv", "E1¦TP53¦GO:1¦a b¦5\nE2¦MDM2¦GO:1¦a b¦4\nE3¦RB1¦GO:2¦c¦4\n"),
        (
            "s.gpad",
            "DB¦TP53¦enables¦GO:1¦R¦ECO:1¦¦¦2020¦DB\nDB¦MDM2¦enables¦GO:1¦R¦ECO:1¦¦¦2020¦DB\n"
            "DB¦RB1¦enables¦GO:2¦R¦ECO:1¦¦¦2020¦DB\nDB¦ATM¦NOT|enables¦GO:2¦R¦ECO:1¦¦¦2020¦DB\n",
        ),
    ],
    ids=["GMX", "COMPARTMENTS", "GPAD"],
)
def test_gene_sets(saved, name, text):
    dataset = essgui.load(ring(GENES.split()), gene_sets=saved(text, name))
    assert members(dataset, dataset.gene_sets) == {"GO:1": {"TP53", "MDM2"}, "GO:2": {"RB1"}}


@pytest.mark.parametrize(
    "text",
    [
        "ComplexName¦Organism¦subunits(Gene name)\n1,3-x¦Human¦TP53;MDM2\ny¦Mouse¦Atm;Rb1\n",
        "Name¦Complex\nTP53¦1,3-x\nMDM2¦1,3-x\n",
        "#Complex ac¦Recommended name¦Identifiers (and stoichiometry) of molecules in complex¦"
        "Expanded participant list\nCPX-2¦1,3-x¦CPX-1(1)|MDM2(2)¦TP53-1(1)|MDM2(2)\n",
    ],
    ids=["CORUM", "CYC2008", "Complex Portal"],
)
def test_complexes(saved, text):
    dataset = essgui.load(ring([*GENES.split(), "1", "2"]), complexes=saved(text))
    assert members(dataset, dataset.evidence.complexes) == {"1,3-x": {"TP53", "MDM2"}}


def test_a_file_whose_rows_are_all_filtered_out_says_so(saved):
    path = saved("DB¦X¦TP53¦¦GO:1¦REF¦IDA¦¦F¦¦¦protein¦taxon:1¦20240101¦DB\n")
    dataset = essgui.load(ring(GENES.split()), localisation=path)
    assert "Every row was left out (other-aspects)" in dataset.provenance.warnings[0]


def test_uniprots_mapping_file_gives_no_gi_number_for_an_entrez_number(saved):
    text = "P1¦Gene_Name¦TP53\nP1¦GI¦4193\nP1¦NCBI_TaxID¦9606\nP2¦GeneID¦4193\n"
    dataset = essgui.load(ring(["P1", "P2", "P3"]), names=saved(text))
    assert list(find_proteins(dataset, ["TP53", "4193", "9606"]).positions) == [0, 1, -1]


def test_the_node_table_of_an_extended_sif_holds_no_interaction(saved):
    path = saved(
        "PARTICIPANT_A¦INTERACTION_TYPE¦PARTICIPANT_B¦INTERACTION_DATA_SOURCE\n"
        "TP53¦interacts-with¦MDM2¦One\nCDK4¦in-complex-with¦RB1¦Two\n\n"
        "PARTICIPANT¦PARTICIPANT_TYPE¦PARTICIPANT_NAME¦UNIFICATION_XREF\n"
        "TP53¦ProteinReference¦P53_HUMAN¦x\nRB1¦ProteinReference¦RB_HUMAN¦y\n"
    )
    assert pairs(essgui.load(network=path)) == edges("TP53-MDM2 CDK4-RB1")


def test_a_bait_in_merged_cells_has_all_its_prey(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], [None, "bait", "prey"], *([None, *pair] for pair in ("AX", " Y", " Z", "BX"))]:
        book.active.append(row)
    book.active.merge_cells("B3:B5")
    book.save(tmp_path / "pulldown.xlsx")
    assert pairs(essgui.load(network=tmp_path / "pulldown.xlsx")) == edges("A-X A-Y A-Z B-X")


@pytest.mark.parametrize(
    "text", ['version = 1\n\n[[files]]\nrole = "network"\npath = "a b.txt"\n', 'base = "demo"\n']
)
def test_a_dataset_file_is_not_taken_for_a_network(saved, text):
    with pytest.raises(InputError, match="This is a dataset file"):
        essgui.load(network=saved(text, "mine.toml"))


def test_an_opendocument_sheet(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, pair))}</table:table-row>"
        for pair in ("AB", "BC")
    )
    with zipfile.ZipFile(tmp_path / "n.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Pairs">{rows}</table:table>')
    assert pairs(essgui.load(network=tmp_path / "n.ods")) == edges("A-B B-C")


def test_an_accent_in_a_workbook_is_one_letter_however_it_is_stored(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Rel\u00e9", "B"], ["Rele\u0301", "C"]):
        book.active.append(row)
    book.save(tmp_path / "n.xlsx")
    assert list(essgui.load(network=tmp_path / "n.xlsx").network.proteins) == [
        "B",
        "C",
        "Rel\u00e9",
    ]
