import bz2
import gzip
import io
import json
import tarfile
import zipfile

import networkx as nx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import essgui
from essgui.data.errors import Cancelled, EssguiError, InputError
from essgui.data.progress import Progress
from essgui.data.provenance import ROLES
from essgui.io import content, limits
from essgui.io.dataset_file import Question
from essgui.io.roles import guess_files
from tests.reading import edges, loaded, pairs, report, ring, size, written


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffA,B\nB,C",
        "\ufeffSource,Target\nA,B\nB,C\n",
        "A\tpp\tB\nB\tpp\tC\n",
        "A pp B\nB pp C\nC pd D\nE\n",
        "B pp A C\n",
        "B\tinteracts with\tA\tC\n",
        '"A";"B"\n"B";"C"\n',
        "'A','B'\n'B','C'\n",
        "A , B\r\n\r\n B ,C \r\n,\r\n",
        "A\tB\rB\tC\r",
        "A   B\nB C  \n",
        "A|B\nB|C\n",
        "A\tB\nB\tC\nC\tB\nA\tA\n",
        "A;B;0,5\nB;C;0,25\n",
        "A B 0,5\nB C 0,25\n",
        "sep=;\nprotein A;protein B\nA;B\nB;C\n",
        "# made by hand\n# from to\nA B\n# a remark\nB C\n",
        "My yeast screen\n\nbait,prey,score\nA,B,1\nB,C,2\n",
        "My yeast screen,,\nExported:,2024-05-01,\n,,\nbait,prey,score\nA,B,1\nB,C,2\n",
        "Table S1. Interactions found\nA\tB\nB\tC\n",
        "score,target,source\n0.5,B,A\n0.7,C,B\n",
        '"","from","to"\n"1","A","B"\n"2","B","C"\n',
        '"from" "to"\n"1" "A" "B"\n"2" "B" "C"\n',
        ",0,1\n0,A,B\n1,B,C\n2,C,B\n",
        "0,1\nA,B\nB,C\n",
        "node1   node2\nA\tB\nB\tC\n",
        "A\tB\nB C\nB\tA\n",
        "from,to\nA,B\nfrom,to\nB,C\n",
        'from,to,note\nA,B,"two\nlines, here"\nB,C,\n',
        'from\tto\tnote\nA\tB\t"5 prime\nB\tC\tend\n',
        'from\tto\tnote\nA\tB\t"5 prime\nB\tC\t3 prime"\n',
        "from,to,type\nA,B,physical\nB,C,physical\nA,C,genetic\n",
        "source,interaction,target,weight\nA,pp,B,1\nB,pp,C,2\n",
        "A,B\nB,C\nD,#N/A\n#N/A,D\n",
        "A B {}\nB C {}\n",
        "D\nE\nF\nG\nB pp A C\n",
        "A -> B\nB -> C\n",
        "bait\tpreys\nB\tA, C\n",
        "Gene1,Gene2,Interacts\nA,B,yes\nB,C,yes\nA,C,no\n",
        "protein1,protein2,label\nA,B,1\nB,C,1\nA,C,0\n",
        "My export\n\n#node1\tnode2\nA\tB\nB\tC\n",
        "Details,,Values\nprotein A,protein B,score\nA,B,0.5\nB,C,0.5\n",
        "name,interaction,source,target\ne1,pp,A,B\ne2,pp,B,C\n",
        "#node1\tnode2\tcombined_score\nA\tB\t0.9\nB\tC\t0.5\nA\tC\t0.2\nTotal\t\t1.6\n",
        "A B {'weight': 1, 'x': 2}\nB C {'weight': 3, 'x': 2}\n",
        ",A,B,C\nA,0,1,0\nB,1,0,1\nC,0,1,0\n",
        'Creator "x"\ngraph [ node [ id 0 label "A" ] node [ id 1 label "B" ] '
        'node [ id 2 label "C" ]\n'
        "edge [ source 0 target 1 ] edge [ source 0 target 1 ] edge [ source 1 target 2 ] ]",
        '<graphml><key id="k" attr.name="name"/><graph>'
        + "".join(f'<node id="n{n}"><data key="k">{n}</data></node>' for n in "ABC")
        + '<edge source="nA" target="nB"/><edge source="nB" target="nC"/></graph></graphml>',
    ],
)
def test_one_network_as_people_write_it(tmp_path, text):
    assert pairs(loaded(tmp_path, network=text)) == edges("A-B B-C")


def test_a_quoted_triangle_has_no_header(tmp_path):
    text = '"P1";"P2"\n"P2";"P3"\n"P3";"P1"'
    assert pairs(loaded(tmp_path, network=text)) == edges("P1-P2 P2-P3 P1-P3")


@pytest.mark.parametrize("first", ["ID2-TCF3", "TCF3-ID2", "tagA-tagB", "REF2-PTA1", "to-per"])
def test_a_gene_named_like_a_heading_is_a_gene(tmp_path, first):
    assert pairs(loaded(tmp_path, network=first.replace("-", "\t") + "\nA\tB\n")) == edges(
        f"{first} A-B"
    )


def test_rows_of_several_proteins_are_asked_about(tmp_path):
    path = written(tmp_path, "n.txt", "A B C D\nB C\n")
    with pytest.raises(Question, match="layout=partner-rows"):
        essgui.load(network=path)
    for layout, expected in [("partner-rows", "A-B A-C A-D B-C"), ("pairs", "A-B B-C")]:
        assert pairs(essgui.load(network={"path": path, "layout": layout})) == edges(expected)


def test_a_comma_inside_a_gene_name_is_no_list(tmp_path):
    assert pairs(loaded(tmp_path, network="ADE5,7\tARG5,6\n")) == edges("ADE5,7-ARG5,6")


def test_names_that_differ_only_in_case_stay_apart_with_a_warning(tmp_path):
    dataset = loaded(tmp_path, network="Cdc28 A\nCDC28 B\n")
    assert size(dataset) == (4, 2)
    assert "Cdc28 and CDC28" in dataset.provenance.warnings[0]


def test_numbered_proteins_are_not_row_numbers(tmp_path):
    assert pairs(loaded(tmp_path, network="1 2 7\n2 3 7\n3 4 7\n")) == edges("1-2 2-3 3-4")


def test_identifiers_stay_text(tmp_path):
    dataset = loaded(tmp_path, network="nan\tNA\nnull\t007\n7157\t1e5\nTrue\tnan\n")
    assert pairs(dataset) == edges("nan-NA null-007 7157-1e5 True-nan")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("n.txt.gz", gzip.compress(b"7157\t4193\n")),
        ("N.TXT.GZ", gzip.compress(b"7157\t4193\n")),
        ("n [1].bz2", bz2.compress(b"7157\t4193\n")),
        ("n.zip", zipped(**{"a/n.txt": "7157 4193", "README": "x", "__MACOSX/._n.txt": "x"})),
        ("n.xls", b"7157\t4193\n"),
        ("n.xlsx", workbook(Notes=[["About this file"]], S1=[["from", "to"], [7157, 4193.0]])),
        ("n.zip", zipped(**{"n.xlsx": workbook(S=[[], [None, 7157, 4193]])})),
        ("n.txt", "7157\t4193\r\n".encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_containers(tmp_path, name, data):
    assert pairs(essgui.load(network=written(tmp_path, name, data))) == edges("7157-4193")


@pytest.mark.parametrize(
    ("name", "data", "option", "answer"),
    [
        ("n.zip", zipped(**{"a.txt": "A B", "b.txt": "C D"}), "member", "b.txt"),
        ("n.xlsx", workbook(One=[["A", "B"]], Two=[["C", "D"]]), "sheet", "Two"),
    ],
    ids=["zip", "workbook"],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(tmp_path, name, data, option, answer):
    path = written(tmp_path, name, data)
    with pytest.raises(Question, match=f'{name}: .*{answer}.*--set "network.{option}='):
        essgui.load(network=path)
    assert pairs(essgui.load(network={"path": path, option: answer})) == edges("C-D")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("n.txt", "", "holds no data"),
        ("n.txt", "from,to\n", "header but no rows"),
        ("n.txt", "A\nB\nC\n", "line 1: No interaction was found"),
        ("n.txt", "version https://git-lfs.example/spec/v1\noid sha256:ab\nsize 9\n", "pointer"),
        ("n.txt", "A\tA\n", "1 self-interactions"),
        ("n.txt", "A\tB\tgenetic\n", "--keep genetic"),
        (
            "n.txt",
            "protein1 protein2 combined_score\nA B 500\n\nB C high\n",
            "line 4: 'high' is not a number",
        ),
        ("n.txt", "<!DOCTYPE html><html>Not found", "web page"),
        ("n.xml", '<?xml version="1.0"?>\n<entrySet level="2">\n<entry id="1">', "PSI-MITAB"),
        ("n.cyjs", '{\n  "elements": {\n  "nodes": [],\n  "edges": []}}', "not CX2"),
        ("n.net", '*Vertices 2\n1 "A"\n2 "B"\n*Edges\n1 2\n', "Pajek"),
        ("n.mtx", "%%MatrixMarket matrix coordinate\n3 3 2\n1 2\n2 3\n", "Matrix Market"),
        ("n.fa", ">P1 first protein\nMKVLA\n>P2 second protein\nMKKKL\n", "FASTA"),
        ("n.tar", tarfile.TarInfo("n.txt").tobuf(), "Unpack it"),
        ("n.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text or Excel file"),
        ("n.gz", gzip.compress(b"A B\n" * 999)[:-12], "cut short"),
        ("n.xlsx", workbook(S=[["A", "B"]])[:-40], "cut short"),
        ("n.graphml", "<graphml>\n<graph>\n<node id='a'", "line 3: This GraphML file is damaged"),
        ("n.xml", '<!DOCTYPE graphml [<!ENTITY a "aa">]><graphml>&a;</graphml>', "entities"),
        ("n.cx2", json.dumps([{"edges": [{"id": 1}]}]), "'s' is missing"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_bad_input_names_the_file_and_the_cause(tmp_path, name, data, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        essgui.load(network=written(tmp_path, name, data))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        essgui.load(network=tmp_path / "absent.txt")
    with pytest.raises(InputError, match="is a folder"):
        essgui.load(network=tmp_path)


def test_an_archive_that_expands_without_bound_is_refused(tmp_path):
    path = written(tmp_path, "n.gz", gzip.compress(b"A B\n" * 2**20, 6) * 2000)
    with pytest.raises(InputError, match="unpacks to more than"):
        essgui.load(network=path)


def test_a_sheet_that_reaches_to_the_last_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save(tmp_path / "n.xlsx")
    with pytest.raises(InputError, match="XFD1000000"):
        essgui.load(network=tmp_path / "n.xlsx")


@pytest.mark.parametrize("limit", ["ROWS", "PROTEINS", "FILE_BYTES"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        loaded(tmp_path, network=f"A B\nB C\nC {limit}\n")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_of_many_blocks_reads_as_one_of_one(tmp_path, monkeypatch, end):
    monkeypatch.setattr(content, "_BLOCK", 256)
    rows = [f"é{i},é{i + 1},{i}," + (f'"a{end}b"' if i % 7 == 0 else "") for i in range(400)]
    path = written(tmp_path, "n.csv", end.join(["from,to,score,note", *rows]))
    assert pairs(essgui.load(network=path, min_score=100)) == edges(
        " ".join(f"é{i}-é{i + 1}" for i in range(100, 400))
    )


def test_a_late_fault_has_its_own_line_number(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 256)
    rows = [f"P{i} Q{i} {'oops' if i == 350 else 500}" if i % 90 else "" for i in range(2, 400)]
    with pytest.raises(InputError, match="line 350:"):
        loaded(tmp_path, network="\n".join(["protein1 protein2 combined_score", *rows]))


def test_progress_rises_and_a_cancel_stops_the_read(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 1024)
    path = written(tmp_path, "n.txt", "".join(f"P{i}\tQ{i}\n" for i in range(5000)))
    seen = []
    progress = Progress(lambda share, _: (seen.append(share), share > 0.5 and progress.stop.set()))
    with pytest.raises(Cancelled):
        essgui.load(network=path, progress=progress)
    assert len(seen) > 10
    assert seen == sorted(seen)
    assert seen[-1] < 0.6


def test_the_report_accounts_for_every_row(tmp_path):
    dataset = loaded(tmp_path, network="A pp B\nB pp A\nC pp C\nA pd D\nE\n")
    about = report(dataset, "network")
    assert size(dataset) == (2, 1)
    assert about.removed == {
        "protein-dna": 1,
        "a protein missing": 1,
        "self-interactions": 1,
        "duplicates": 1,
    }
    assert about.listed == {"left without an interaction": ["C", "D", "E"]}


NAMES = st.sampled_from(["nan", "NA", "null", "007", "7157", "Dl", "dl", "é-1", "4932.Y1", "a'b"])
NAMES |= st.from_regex(r"[A-Z]{1,3}[0-9]{2,4}[A-Za-z]?", fullmatch=True)
GRAPHS = st.lists(st.tuples(NAMES, NAMES).filter(lambda p: p[0] != p[1]), min_size=1, max_size=25)


@settings(max_examples=200)
@given(
    graph=GRAPHS,
    mark=st.sampled_from(["\t", ",", ";", " ", ", ", "  "]),
    header=st.sampled_from([None, ("source", "target"), ("#Protein_A", "Protein_B")]),
    quote=st.sampled_from(["", '"']),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    third=st.sampled_from(["", "sif", "score"]),
    packed=st.booleans(),
)
def test_any_network_in_any_text_form_reads_back(
    tmp_path_factory, graph, mark, header, quote, end, encoding, third, packed
):
    forms = {"": "{0} {1}", "sif": "{0} {2} {1}", "score": "{0} {1} {3}"}
    rows = [forms[third].format(*pair, "pp", "0.25").split() for pair in graph]
    lines = [mark.join(quote + cell + quote for cell in row) for row in rows]
    if header:
        lines.insert(0, mark.join(forms[third].format(*header, "interaction", "score").split()))
    data = end.join(lines).encode(encoding)
    path = written(
        tmp_path_factory.mktemp("n"),
        "n.txt" + ".gz" * packed,
        gzip.compress(data) if packed else data,
    )
    assert pairs(essgui.load(network=path)) == set(map(frozenset, graph))


def as_rows(header, row):
    return lambda graph: header + "".join(row.format(*pair) + "\n" for pair in graph)


def as_xgmml(graph):
    number = {name: i for i, name in enumerate(nx.Graph(graph))}
    nodes = "".join(f'<node id="{i}" label="{name}"/>' for name, i in number.items())
    joined = "".join(f'<edge source="{number[a]}" target="{number[b]}"/>' for a, b in graph)
    return f'<?xml version="1.0"?><graph label="n">{nodes}{joined}</graph>'


def as_cx2(graph):
    number = {name: i for i, name in enumerate(nx.Graph(graph))}
    nodes = [{"id": i, "v": {"name": name}} for name, i in number.items()]
    joined = [{"s": number[a], "t": number[b]} for a, b in graph]
    return json.dumps([{"CXVersion": "2.0"}, {"nodes": nodes}, {"edges": joined}])


DATABASE_FORMS = {
    "STRING links": as_rows("protein1 protein2 combined_score\n", "{} {} 900"),
    "STRING website export": as_rows("#node1\tnode2\tcombined_score\n", "{}\t{}\t0.9"),
    "BioGRID": as_rows(
        "#ID\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\t"
        "Experimental System Type\n",
        "1\t{}\t{}\tphysical",
    ),
    "PSI-MITAB": as_rows("", "db:{}\tdb:{}" + "\t-" * 7 + "\ttaxid:7" * 2 + "\t-" * 4),
    "HIPPIE": as_rows("", "{}\t1\t{}\t2\t0.75\texperiments:in vivo,Two-hybrid;pmids:1"),
    "Cytoscape edge table": as_rows('"SUID","interaction","name"\n', '"1","pp","{} (pp) {}"'),
    "XGMML": as_xgmml,
    "CX2": as_cx2,
}


@pytest.mark.parametrize("form", DATABASE_FORMS)
@settings(max_examples=25)
@given(graph=GRAPHS)
def test_any_network_in_a_databases_form_reads_back(tmp_path_factory, form, graph):
    dataset = loaded(tmp_path_factory.mktemp("n"), network=DATABASE_FORMS[form](graph))
    assert pairs(dataset) == set(map(frozenset, graph))
    assert report(dataset, "network").format == form


@given(graph=GRAPHS, write=st.sampled_from([nx.write_graphml, nx.write_gml, nx.write_edgelist]))
def test_what_networkx_writes_reads_back(tmp_path_factory, graph, write):
    path = tmp_path_factory.mktemp("n") / "network"
    write(nx.Graph(graph), path)
    assert pairs(essgui.load(network=path)) == set(map(frozenset, graph))


PIECES = st.sampled_from(
    [
        *[
            "A",
            "B",
            "C",
            "1",
            "2",
            "0.5",
            "1,5",
            "E",
            "N",
            "gene",
            "pp",
            "score",
            "-",
            "#",
            "!",
            "^",
            '"',
            "'",
            ",",
            ";",
            "|",
            "///",
            "nan",
            "é",
            "1-Oct",
            "²",
            "١",
            "1e999",
        ],
        *[
            "\t",
            "\t",
            "\n",
            "\n",
            "\n",
            "\r",
            " ",
            "\0",
            "\x0b",
            "\u2028",
            "#1.3\n",
            "graph [",
            "<graphml>",
            "[{",
        ],
        *["protein1 protein2 combined_score\n", "!series_matrix_table_begin\n", "PK\x03\x04"],
    ]
)


@settings(max_examples=250)
@given(
    data=st.binary(max_size=200) | st.lists(PIECES, max_size=40).map(lambda p: "".join(p).encode()),
    suffix=st.sampled_from([".txt", ".txt", ".txt", ".gz", ".gmt", ".sif"]),
)
def test_arbitrary_bytes_give_a_result_or_our_own_error(tmp_path_factory, data, suffix):
    path = written(tmp_path_factory.mktemp("b"), f"file{suffix}", data)
    assert all(file.role in ROLES for file in guess_files(path, has_network=True))
    for role in ROLES:
        try:
            dataset = essgui.load(None if role == "network" else ring("ABC12"), **{role: path})
        except EssguiError as error:
            message = str(error)
        else:
            message = dataset.provenance.lines()[0]
        assert path.name in message


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_gml_is_recognised_whatever_ends_its_lines(tmp_path, line_end):
    lines = ['Creator "me"', *nx.generate_gml(nx.path_graph("ABC"))]
    (tmp_path / "network.txt").write_bytes(line_end.join(lines).encode())
    assert list(essgui.load(network=tmp_path / "network.txt").network.proteins) == ["A", "B", "C"]
