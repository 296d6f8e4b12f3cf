"""Labels, numbers, sets and names, each read against a small network."""

import numpy as np
import pytest

import essgui
from essgui.data.errors import InputError
from essgui.data.identifiers import find_proteins
from essgui.io.assembly import ON_BOTH_LISTS
from essgui.io.dataset_file import Question
from essgui.io.features import LEAK
from essgui.io.protein_lists import read_protein_list, split_names
from essgui.io.table_writer import write_table
from tests.reading import loaded, members, profiles, report, ring, with_status, written

NETWORK = "RPN1\tACT1\nACT1\tCDC28\nCDC28\tHO\nHO\tMIP1\n"


@pytest.mark.parametrize(
    "text",
    [
        "RPN1\nACT1\n",
        "RPN1, ACT1",
        "RPN1 ACT1",
        "rpn1;act1;\n",
        "RPN1, ZZZ9\nYYY8 ACT1",
        "Gene\nRPN1\nACT1\n",
        "Essential genes of my screen\n\nRPN1\nACT1\n",
        "# seeds\nRPN1 # like CDC28\nACT1\n",
        '"","x"\n"1","RPN1"\n"2","ACT1"\n',
        "RPN1\tproteasome subunit near HO\nACT1\tactin of the cell\n",
        "number,description,gene name\n1,binds HO,RPN1\n2,actin,ACT1\n",
        "RPN1\tkinase, binds HO\nACT1\tactin\n",
        "Essential:\nRPN1\nACT1\n",
        "Rpn1p Act1p",
        "Gene\nRPN1\nACT1\nNote: HO grew slowly\n",
        "RPN1\nACT1\n\nHO and MIP1 were not tested\n",
        "4932.RPN1\nsgd:ACT1\n",
    ],
)
def test_one_list_as_people_write_it(tmp_path, text):
    dataset = loaded(tmp_path, network=NETWORK, essential=text)
    assert with_status(dataset, "essential") == {"RPN1", "ACT1"}
    assert not with_status(dataset, "non-essential")


@pytest.mark.parametrize(
    ("heading", "yes", "no", "neither"),
    [
        ("status", "E", "N", "u"),
        ("ｓｔａｔｕｓ", "Ｅ", "ＮＥ", "ｕ"),
        (None, "E", "NE", "conditional"),
        ("essential", "yes", "no", "unknown"),
        ("essential", "1", "0", ""),
        ("Essential?", "TRUE", "FALSE", "NA"),
        ("label", "1.0", "0.0", "NaN"),
        ("phenotype", "inviable", "viable", "slow"),
        ("essential", "essential", "non-essential", "?"),
        ("viable", "no", "yes", ""),
        ("non_essential", "0", "1", ""),
    ],
)
def test_a_status_table_never_counts_every_row(tmp_path, heading, yes, no, neither):
    rows = [f"gene,{heading}"] * bool(heading)
    rows += [f"RPN1,{yes}", f"HO,{no}", f"MIP1,{neither}", f"ACT1,{yes}"]
    dataset = loaded(tmp_path, network=NETWORK, essential="\n".join(rows))
    assert with_status(dataset, "essential") == {"RPN1", "ACT1"}
    assert with_status(dataset, "non-essential") == {"HO"}


@pytest.mark.parametrize(("others", "word"), [(20, "Neutral"), (400, "Neutral"), (400, "")])
def test_essential_among_unfamiliar_classes_is_still_a_status(tmp_path, others, word):
    rows = [*(f"X{i},x{i},{word}" for i in range(others)), "RPN1,a,Essential", "HO,b,Advantage"]
    dataset = loaded(tmp_path, network=NETWORK, essential="\n".join(["locus,gene,Result", *rows]))
    assert with_status(dataset, "essential") == {"RPN1"}
    assert not with_status(dataset, "non-essential")


@pytest.mark.parametrize("heading", ["status", "Befund"])
def test_unknown_status_words_are_asked_about(tmp_path, heading):
    text = f"gene,{heading}\nRPN1,ja\nHO,nein\n" + "".join(f"X{i},nein\n" for i in range(6))
    network, path = written(tmp_path, "n.txt", NETWORK), written(tmp_path, "e.csv", text)
    with pytest.raises(Question, match=r"essential\.essential_values="):
        essgui.load(network=network, essential=path)
    chosen = {"path": path, "essential_values": ["ja"], "non_essential_values": ["nein"]}
    dataset = essgui.load(network=network, essential=chosen)
    assert (with_status(dataset, "essential"), with_status(dataset, "non-essential")) == (
        {"RPN1"},
        {"HO"},
    )


@pytest.mark.parametrize("heading", ["essentiality", "gene effect", "fitness"])
def test_a_column_of_scores_is_not_a_list_of_essentials(tmp_path, heading):
    text = f"gene,{heading}\nRPN1,-1.2\nHO,0.1\nACT1,-0.9\nMIP1,0.05\n"
    with pytest.raises(Question):
        loaded(tmp_path, network=NETWORK, essential=text)


@pytest.mark.parametrize(
    "text",
    [
        "gene,knockout obtained\nRPN1,no\nHO,yes\n",
        "gene;essentiell\nRPN1;ja\nHO;nein\n",
        "gene,x\nRPN1,dead\nHO,fine",
    ],
)
def test_a_status_that_could_mean_either_is_asked_about(tmp_path, text):
    with pytest.raises(Question, match="Which of these mean essential"):
        loaded(tmp_path, network=NETWORK, essential=text)


@pytest.mark.parametrize(
    "text",
    [
        "Essential:\nRPN1\nACT1\n\nNon-essential:\nHO\n",
        "# non-essential genes\nHO\n# essential genes\nRPN1\nACT1\n",
        "Essential: RPN1, ACT1\nNot essential: HO\n",
        "essential,nonessential\nRPN1,HO\nACT1,\n",
    ],
)
def test_both_lists_in_one_file(tmp_path, text):
    dataset = loaded(tmp_path, network=NETWORK, essential=text)
    assert with_status(dataset, "essential") == {"RPN1", "ACT1"}
    assert with_status(dataset, "non-essential") == {"HO"}


def test_a_protein_on_both_lists_is_essential_and_reported(tmp_path):
    dataset = loaded(tmp_path, network=NETWORK, essential="RPN1", non_essential="RPN1 HO")
    assert with_status(dataset, "essential") == {"RPN1"}
    assert report(dataset, "non_essential").listed[ON_BOTH_LISTS] == ["RPN1"]


def test_the_fly_gene_nan_survives_export_and_reload(tmp_path):
    dataset = loaded(tmp_path, network="nan\tiav\niav\tna\n", essential="nan\n")
    assert (dataset.network.size, with_status(dataset, "essential")) == (3, {"nan"})
    for suffix in ("csv", "xlsx"):
        write_table(essgui.expand(dataset, ["na"], method="cppk"), tmp_path / f"out.{suffix}")
        assert read_protein_list(tmp_path / f"out.{suffix}", dataset) == ["nan"]


def test_a_name_that_a_spreadsheet_made_a_date_is_not_guessed(tmp_path):
    dataset = loaded(tmp_path, network="OCT1\tMIP1\n", essential="1-Oct\nMIP1\n")
    assert with_status(dataset, "essential") == {"MIP1"}
    assert "1-Oct (probably OCT1)" in dataset.provenance.warnings[0]


def test_typed_seeds():
    names = split_names("A, B ZZZ")
    match = find_proteins(ring("ABC"), names)
    assert (list(match.found), match.unrecognised) == ([0, 1], ("ZZZ",))
    assert split_names('AAMP (14);"x"\r\n\u00a0y\tx') == ["AAMP (14)", "x", "y"]


@pytest.mark.parametrize(
    "text",
    [
        "gene,a,b,c\nRPN1,1.5,2,3\nACT1,3,,1200\n",
        "RPN1\t1.5\t2\t3\nACT1\t3\tNA\t1200\n",
        "gene;a;b;c\nRPN1;1,5;2;3\nACT1;3;#N/A;1.200,0\n",
        'gene,a,b,c\nRPN1,1.5,2,3\nACT1,3,n/a,"1,200"\n',
        "gene,0,10,20\nRPN1,1.5,2,3\nACT1,3,-,1.2E3\n",
        "a b c\nRPN1 1.5 2 3\nACT1 3 NaN 1200\n",
        "sample,RPN1,ACT1\na,1.5,3\nb,2,\nc,3,1200\nmean,2,600\n",
        "RPN1,ACT1\n1.5,3\n2,\n3,1200\n",
        "id,symbol,length,a,b,c,mean,std,note\nX1,RPN1,900,1.5,2,3,2,1,up\nX2,ACT1,600,3,,1200,9,9,x\n",
        "gene,a,b,c\nRPN1,1,2,3\nRPN1,2,,3\nACT1,3,Inf,1200\nTotal,9,9,9\n",
        "gene,a,b,c\n,TPM,TPM,TPM\nRPN1,1.5,2,3\nACT1,3,,1200\n",
        "#1.2\t\t\n2\t3\t\t\nName\tDescription\ta\tb\tc\t\np1\tRPN1\t1.5\t2\t3\t\t\np2\tACT1\t3\t\t1200\n\n\t\n",
    ],
)
def test_one_expression_table_as_people_write_it(tmp_path, text):
    dataset = loaded(tmp_path, network=NETWORK, expression=text)
    assert profiles(dataset) == {"RPN1": [1.5, 2, 3], "ACT1": [3, None, 1200]}


def test_a_series_whose_description_outlasts_a_block(tmp_path, monkeypatch):
    monkeypatch.setattr("essgui.io.content._BLOCK", 256)
    about = '!Sample_title\t"x"\t"y"\t"z"\n' * 60 + "!series_matrix_table_begin\n"
    text = about + '"ID_REF"\t"a"\t"b"\t"c"\n"HO"\t1\t2\t3\n!series_matrix_table_end\n'
    assert profiles(loaded(tmp_path, network="HO A", expression=text)) == {"HO": [1, 2, 3]}


def test_a_screen_of_several_organisms_gives_the_networks_own(tmp_path):
    text = "taxaID,gene,essentiality\n1,X1,E\n1,X2,E\n1,HO,E\n2,HO,NE\n2,ACT1,E\n"
    assert with_status(loaded(tmp_path, network=NETWORK, essential=text), "essential") == {"ACT1"}


def test_entrez_numbers_stay_whole_beside_a_blank_name(tmp_path):
    text = "gene,a,b,c\n7157,1,2,3\n4193,3,4,9\n,5,6,7\n"
    dataset = loaded(tmp_path, network="7157\t4193\n", expression=text)
    assert profiles(dataset) == {"7157": [1, 2, 3], "4193": [3, 4, 9]}
    assert report(dataset, "expression").removed == {"no name": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,a,b,c\nRPN1,1,2,3\n\nACT1,3,4*,5\nHO,1,1,2\n", r"line 4: '4\*' is not a number"),
        ("gene\ta\tb\tc\nRPN1\t1,234\t2\t3\n", r"line 2: .*expression\.decimal=comma"),
        ("gene,sample,value\nRPN1,a,1\nRPN1,b,2\nHO,a,3\nHO,b,5\n", "Pivot it"),
        ("gene,a,b\nRPN1,1,2\n", "at least 3 samples"),
    ],
)
def test_bad_expression(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        loaded(tmp_path, network=NETWORK, expression=text)


def test_low_or_no_coverage_is_a_plain_warning(tmp_path):
    few = loaded(tmp_path, network=NETWORK, expression="gene,a,b,c\nRPN1,1,2,3\n")
    assert "only 1 of the network's 5 proteins" in few.provenance.warnings[0]
    none = loaded(tmp_path, network=NETWORK, expression="gene,a,b,c\nYHR027C,1,2,3\n")
    assert none.evidence.expression is None
    assert "add a names file" in " ".join(none.provenance.warnings)


def test_a_feature_that_reproduces_the_key_is_left_out_and_named(tmp_path, demo):
    noise = np.random.default_rng(0).normal(size=demo.network.size)
    rows = zip(demo.network.proteins, demo.key.essential, noise, strict=True)
    text = "protein,flag,effect,noise\n" + "".join(
        f"{p},{1 - e},{z - 20 * e},{z + e}\n" for p, e, z in rows
    )
    dataset = essgui.load(demo, features=written(tmp_path, "f.csv", text))
    assert list(dataset.evidence.features) == ["noise"]
    assert report(dataset, "features").listed[LEAK] == ["flag", "effect"]


@pytest.mark.parametrize(
    "text",
    [
        "RPN1\tnucleus\nRPN1\tbud neck\nACT1\tbud neck\nHO\tnucleus\n",
        "nucleus,RPN1\nbud neck,RPN1\nbud neck,ACT1\nnucleus,HO\n",
        "RPN1\tnucleus, bud neck\nACT1\tbud neck\nHO\tnucleus\n",
        "RPN1 nucleus;bud neck\nACT1 bud neck\nHO nucleus\nMIP1\n",
        "RPN1\tnucleus\tbud neck\nACT1\tbud neck\nHO\tnucleus\n",
        "gene,score,location\nRPN1,5,nucleus|bud neck\nACT1,4,bud neck\nHO,3,nucleus\n",
        "name\tmembers\nnucleus\tRPN1;HO\nbud neck\tRPN1;ACT1\n",
        "nucleus\tRPN1\tHO\nbud neck\tRPN1\tACT1\n",
        "nucleus\thttp://x\tRPN1\tHO\t\t\n\nbud neck\t\tRPN1\tACT1\n\t\t\n",
        "RPN1\tnucleus\nRPN1\tbud neck\nACT1\tBud\u00a0neck.\nHO\tnucleus\n",
        "gene,nucleus,bud neck\nRPN1,1,1\nACT1,0,1\nHO,1,0\n",
    ],
)
def test_one_localisation_as_people_write_it(tmp_path, text):
    dataset = loaded(tmp_path, network=NETWORK, localisation=text)
    expected = {"nucleus": {"RPN1", "HO"}, "bud neck": {"RPN1", "ACT1"}}
    assert members(dataset, dataset.evidence.localisation) == expected


@pytest.mark.parametrize("mark", ["\t", " ", ","])
def test_complexes_one_to_a_row(tmp_path, mark):
    dataset = loaded(
        tmp_path, network=NETWORK, complexes="RPN1 ACT1 ZZZ\nHO MIP1\n".replace(" ", mark)
    )
    assert list(members(dataset, dataset.evidence.complexes).values()) == [
        {"RPN1", "ACT1"},
        {"HO", "MIP1"},
    ]


def test_gaf_rows_qualified_not_are_left_out(tmp_path):
    row = "DB\tX{0}\t{0}\t{1}\tGO:0005634\tREF\tIDA\t\t{2}\t\t\tprotein\ttaxon:1\t20240101\tDB\n"
    rows = [("RPN1", "located_in", "C"), ("HO", "NOT|located_in", "C"), ("ACT1", "enables", "F")]
    text = "!gaf-version: 2.2\n" + "".join(row.format(*cells) for cells in rows)
    dataset = loaded(tmp_path, network=NETWORK, localisation=text)
    assert members(dataset, dataset.evidence.localisation) == {"GO:0005634": {"RPN1"}}


def test_files_line_up_through_a_chain_of_names_files(tmp_path):
    dataset = essgui.load(
        network=written(
            tmp_path, "n.txt", "protein1 protein2 combined_score\n7.P1 7.P2 900\n7.P2 7.P3 100\n"
        ),
        names=[
            written(tmp_path, "tags.csv", "b01,thrA\nb02,thrB\nb03,thrC\n"),
            written(
                tmp_path,
                "info.txt",
                "#string_protein_id\tpreferred_name\n7.P1\tthrA\n7.P2\tthrB\n7.P3\tthrC\n",
            ),
        ],
        essential=written(tmp_path, "e.txt", "THRA thrC"),
        expression=written(tmp_path, "x.csv", "tag,a,b,c\nb02,1,2,3\n"),
    )
    assert with_status(dataset, "essential") == {"7.P1"}
    assert profiles(dataset) == {"7.P2": [1, 2, 3]}
    assert list(dataset.names.name) == ["thrA", "thrB"]
    assert find_proteins(dataset, ["b03", "b04"]).problems() == {
        "name not recognised": ["b04"],
        "no interaction in this network or at this cut-off": ["b03"],
    }


@pytest.fixture
def fly(tmp_path):
    names = "GeneID\tSymbol\tSynonyms\n1\tdl\tshared|out\n"
    names += "2\tDl\tshared|dl|Delta|both\n3\tw\t-\n9\tout\tboth\n"
    return loaded(tmp_path, network="1\t2\n2\t3\n", names=names)


@pytest.mark.parametrize(
    ("typed", "protein"),
    [("dl", "1"), ("Dl", "2"), ("W", "3"), ("delta", "2"), ("GeneID:3", "3"), ("old (3)", "3")],
)
def test_matching(fly, typed, protein):
    match = find_proteins(fly, [typed])
    assert (list(fly.network.proteins[match.found]), match.message()) == ([protein], "")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("DL", "Ambiguous (1): DL (could be 1 or 2)"),
        ("shared", "Ambiguous (1): shared (could be 1 or 2)"),
        ("both", "Ambiguous (1): both (could be 2 or 9)"),
        ("out", "No interaction"),
        ("HGNC:3", "Name not recognised"),
    ],
)
def test_a_doubtful_name_is_never_guessed(fly, typed, message):
    match = find_proteins(fly, [typed])
    assert not len(match.found)
    assert match.message().startswith(message)


@pytest.mark.parametrize("typed", ["2-Sep", "02-sep-24", "Sep-02", "2024-09-02", "2/9/2024"])
def test_dates_suggest_their_gene(typed):
    assert find_proteins(ring(["SEPTIN2", "A", "B"]), [typed]).dates == {typed: ("SEPTIN2",)}


def test_a_shared_name_in_a_two_column_map_is_ambiguous(tmp_path):
    dataset = loaded(tmp_path, network=NETWORK, names="RPN1,nas1\nHO,nas1\nACT1,end7\nACT1,HO\n")
    match = find_proteins(dataset, ["nas1", "end7", "HO"])
    assert list(match.ambiguous) == ["nas1"]
    assert list(dataset.network.proteins[match.found]) == ["ACT1", "HO"]
