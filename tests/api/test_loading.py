import networkx as nx
import numpy as np
import pandas as pd
import pytest

import essgui
from essgui.api.datasets import as_dataset
from essgui.data.provenance import Provenance
from essgui.io import assembly
from tests.reading import edges, pairs, with_status, written


def test_a_graph_goes_out_and_comes_back(demo):
    back = essgui.from_networkx(essgui.to_networkx(demo))
    assert pairs(back) == pairs(demo)
    assert back.simulated
    np.testing.assert_array_equal(back.key.status, demo.key.status)
    np.testing.assert_array_equal(back.names.name, demo.names.name)


def test_graphs_and_frames_follow_the_rules_for_files():
    graph = nx.MultiDiGraph([(1, 2), (2, 1), (2, 3), (3, 3)])
    graph.add_node(9)
    frame = pd.DataFrame({"weight": [0.5, 0.7, 0.1], "source": [1, 2, 3], "target": [2, 3, np.nan]})
    assert pairs(as_dataset(graph)) == pairs(as_dataset(frame)) == edges("1-2 2-3")
    assert with_status(essgui.from_networkx(graph, essential=[2]), "essential") == {"2"}


@pytest.mark.parametrize("nodes", ["ABC", [0, 1, 2]])
def test_load_takes_a_graph_or_its_adjacency_matrix(tmp_path, nodes):
    graph, (a, b, c) = nx.path_graph(nodes), nodes
    for source in (graph, nx.to_pandas_adjacency(graph)):
        dataset = essgui.load(source, essential=written(tmp_path, "e.txt", f"{b}"))
        assert (pairs(dataset), with_status(dataset, "essential")) == (
            edges(f"{a}-{b} {b}-{c}"),
            {f"{b}"},
        )


def test_as_dataset_takes_a_network_file_and_refuses_nonsense(tmp_path):
    assert pairs(as_dataset(written(tmp_path, "n.sif", "A pp B"))) == edges("A-B")
    with pytest.raises(essgui.EssguiError, match="not a list"):
        as_dataset([1, 2])


def test_load_takes_a_network_file_with_more_files_but_no_project(tmp_path):
    network, essential = written(tmp_path, "n.txt", "A B"), written(tmp_path, "e.txt", "B")
    assert with_status(essgui.load(network, essential=essential), "essential") == {"B"}
    with pytest.raises(essgui.EssguiError, match=r"is a project.*replay"):
        essgui.load("work.essgui")


def test_provenance_survives_json(tmp_path):
    provenance = essgui.load(network=written(tmp_path, "n.txt", "A B\nC C\n")).provenance
    assert Provenance.model_validate_json(provenance.model_dump_json()) == provenance
    assert provenance.unmatched_table()["identifier"].tolist() == ["C"]
    assert len(provenance.sources[0].sha256) == 64


@pytest.mark.parametrize("slow_to_check", [0, 10**9])
def test_a_load_is_cached_until_the_file_changes(tmp_path, monkeypatch, slow_to_check):
    monkeypatch.setattr("essgui.io.loading._SLOW_TO_CHECK", slow_to_check)
    rows = "".join(f"cached{i}\tcached{i + 1}\n" for i in range(6000))
    path = written(tmp_path, "n.txt", rows)
    first, reads = essgui.load(network=path), []
    read = assembly.Assembly.dataset
    monkeypatch.setattr(assembly.Assembly, "dataset", lambda self: reads.append(1) or read(self))
    assert (essgui.load(network=path).provenance, reads) == (first.provenance, [])
    path.write_text(rows.replace("cached1\t", "cachedX\t"))
    assert "cachedX" in essgui.load(network=path).network.position
