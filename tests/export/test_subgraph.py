import json

import networkx as nx
import pytest
from ndex2.cx2 import RawCX2NetworkFactory

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.progress import Progress
from essgui.export.subgraph import Subgraph, save_subgraph
from essgui.io import graph_writer
from essgui.workspace.drawing import Drawing


def reopened(path):
    """As networkx or NDEx's client reads it, with identifiers for nodes."""
    if path.suffix == ".graphml":
        return nx.read_graphml(path)
    network = RawCX2NetworkFactory().get_cx2network(json.loads(path.read_text()))
    graph, nodes = nx.Graph(**network.get_network_attributes()), network.get_nodes()
    for node in nodes.values():
        graph.add_node(node["v"]["name"], x=node["x"], y=node["y"], **node["v"])
    for edge in network.get_edges().values():
        graph.add_edge(*(nodes[edge[end]]["v"]["name"] for end in "st"), **edge["v"])
    return graph


@pytest.fixture(params=["graphml", "cx2"])
def path(request, tmp_path):
    return tmp_path / f"subgraph.{request.param}"


def test_the_subgraph_comes_back_with_attributes_and_positions(steered, path, monkeypatch):
    monkeypatch.setattr(graph_writer, "_BATCH", 7)
    save_subgraph(steered, path)
    graph, network = reopened(path), steered.dataset.network
    picture = steered.section(Drawing).picture()
    whole = nx.Graph(zip(*(network.proteins[ends] for ends in network.edge_ends), strict=True))
    expected = whole.subgraph(network.proteins[picture.proteins])
    assert set(graph) == set(expected)
    assert set(map(frozenset, graph.edges)) == set(map(frozenset, expected.edges))
    assert graph.graph["data"] == "simulated"

    for u, v, edge in graph.edges(data=True):
        shared = len(set(whole[u]) & set(whole[v]))
        assert edge["ecc"] == pytest.approx((shared + 1) / min(whole.degree[u], whole.degree[v]))
        assert edge["weight"] == pytest.approx(edge["ecc"] * edge["pcc"])
    for name, point in zip(network.proteins[picture.proteins], picture.points, strict=True):
        assert (graph.nodes[name]["x"], graph.nodes[name]["y"]) == pytest.approx(
            44 * point, abs=0.01
        )

    table = steered.candidates().table(25)
    assert nx.get_node_attributes(graph, "rank") == dict(
        zip(table["protein"], table["rank"], strict=True)
    )
    roles = [role for _, role in graph.nodes(data="role")]
    counts = [roles.count(role) for role in ("seed", "pick", "added by hand", "skipped")]
    assert counts == [21, 24, 1, 1]
    assert graph.nodes[table["protein"][4]]["role"] == "added by hand"
    assert list(nx.get_node_attributes(graph, "lab_result").values()) == ["essential"]


def test_odd_names_come_back_as_they_were(odd_workspace, odd_names, path):
    save_subgraph(odd_workspace, path)
    graph = reopened(path)
    assert dict(graph.nodes(data="label")) == {name: name for name in ("S", *odd_names)}
    assert graph.nodes["<b>x</b>"]["note"].startswith("</table><b>x</b>")


def test_a_cancelled_export_keeps_the_old_file(steered, path):
    save_subgraph(steered, path)
    before, progress = path.read_bytes(), Progress()
    steered.go_to(5)
    progress.stop.set()
    with pytest.raises(Cancelled):
        Subgraph.of(steered).save(path, progress)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


def test_an_unknown_extension_is_explained(steered, tmp_path):
    with pytest.raises(EssguiError, match=r"\.graphml or \.cx2"):
        save_subgraph(steered, tmp_path / "subgraph.sif")
