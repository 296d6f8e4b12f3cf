import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from essgui.data.dataset import Dataset
from essgui.data.errors import Cancelled
from essgui.data.evidence import Evidence, Groups
from essgui.data.names import Names
from essgui.data.progress import Progress
from essgui.evaluation.clusters import cluster_terms, crowding, find_clusters
from essgui.evaluation.louvain import partition, similarity
from essgui.methods.registry import find_method
from tests.graphs import graphs, network_from, network_of


def ring_of_cliques(count=12, size=6):
    graph = nx.ring_of_cliques(count, size)
    return Dataset.of(network_of(nx.relabel_nodes(graph, lambda n: f"P{n:03d}")))


def named(dataset, names=None, descriptions=None):
    bare = dataset.names
    return replace(
        dataset,
        names=Names(
            np.array([*(names or ()), *bare.name[len(names or ()) :]], object),
            np.array([*(descriptions or ()), *bare.description[len(descriptions or ()) :]], object),
            bare.aliases,
        ),
    )


def clusters_of(dataset, pattern):
    members = [bool(re.fullmatch(pattern, name)) for name in dataset.names.name]
    return find_clusters(dataset.evidence)[members]


def test_each_clique_of_a_long_ring_is_a_cluster():
    """Modularity merges neighbouring cliques of so long a ring."""
    cluster = find_clusters(ring_of_cliques(150).evidence)
    assert list(cluster) == list(np.repeat(np.arange(150), 6))


def test_similarity_worked_by_hand():
    assert similarity(network_from("A-B A-C B-C C-D")) == pytest.approx(
        [3 / 3, 3 / 12**0.5, 3 / 12**0.5, 2 / 8**0.5]
    )


@given(graphs(largest=25))
def test_clusters_are_connected_and_gain_nothing_by_merging(graph):
    network, cost = network_of(graph), 0.2
    cluster = partition(network, similarity(network), cost)
    sizes = np.bincount(cluster)
    assert sizes.min() > 0
    for number in range(len(sizes)):
        assert nx.is_connected(graph.subgraph(network.proteins[cluster == number]))
    between = np.zeros((len(sizes),) * 2)
    u, v = network.edge_ends
    np.add.at(between, (cluster[u], cluster[v]), similarity(network))
    gain = between + between.T - cost * np.outer(sizes, sizes)
    assert np.triu(gain, 1).max() < 1e-9


def test_a_large_cluster_is_divided_again_and_the_largest_come_first():
    graph = nx.stochastic_block_model([10, 70, 80], [[1, 0, 0], [0, 1, 0.2], [0, 0.2, 1]], seed=0)
    graph.add_edges_from((160, member) for member in range(10, 16))  # a hanger-on
    network = network_of(nx.relabel_nodes(graph, lambda n: f"P{n:03d}"))
    assert len(set(partition(network, similarity(network), 0.01)[10:])) == 1
    assert list(find_clusters(Evidence(network))) == [2] * 10 + [1] * 70 + [0] * 80 + [1]


def test_a_cancelled_search_is_not_remembered():
    evidence, progress = Evidence(network_from("A-B C")), Progress()
    progress.stop.set()
    with pytest.raises(Cancelled):
        find_clusters(evidence, progress)
    assert list(find_clusters(evidence)) == [0, 0, 1]


def test_yeast_complexes_are_clusters_of_their_own(dip):
    complexes = {
        "proteasome": r"PRE\d+|PUP\d|SCL1|RP[NT]\d+",
        "exosome": r"RRP4\d?|RRP6|SKI6|MTR3|CSL4|DIS3",
        "anaphase-promoting": r"APC\d+|CDC(16|23|26|27)",
    }
    sizes, terms = np.bincount(find_clusters(dip.evidence)), cluster_terms(dip)
    for word, pattern in complexes.items():
        members = clusters_of(dip, pattern)
        (number,) = set(members)
        assert sizes[number] < 2 * len(members)
        assert word in terms[number].lower()


def test_the_ribosome_is_one_cluster_and_crowds_the_picks(catalogued):
    ecoli = catalogued("ecoli-string")
    assert len(set(clusters_of(ecoli, "rp[lsm][A-Z]"))) == 1
    seeds = ecoli.key.draw_seeds(40, np.random.default_rng(0))
    picks = find_method("cppk").run(ecoli.evidence, seeds).picks[:30]
    assert re.search(r"30 picks are in one cluster \(.*ribosom", crowding(ecoli, picks))


def test_the_human_ribosome_and_spliceosome_are_apart(catalogued):
    human = catalogued("human-menche")
    (ribosome,) = set(clusters_of(human, r"RP[LS]\d+"))
    assert ribosome not in clusters_of(human, r"SF3B\d|PRPF8")


def test_labels_fall_back_from_terms_to_descriptions_names_and_the_hub():
    dataset = named(
        ring_of_cliques(),
        [*"ABCDEFGHIJKL", *(f"nuo{letter}" for letter in "ABCDE")],
        [""] * 6 + [f"Essential subunit {n} of the ATP synthase; more words" for n in range(6)],
    )
    sets = Groups.from_members({"splicing": range(5), "complex 7": range(18, 24)})
    labels = cluster_terms(replace(dataset, gene_sets=sets))
    assert list(labels[:4]) == ["splicing", "ATP synthase", "nuo… genes", "around P018"]


def test_crowding_needs_over_half_of_at_least_five_picks():
    dataset = ring_of_cliques()
    assert crowding(dataset, np.array([0, 1, 2, 10, 20, 30])) == ""
    assert crowding(dataset, np.array([0, 1, 2, 3])) == ""
    assert crowding(dataset, np.array([0, 1, 2, 10, 20])).startswith(
        "3 of the 5 picks are in one cluster (around P000)."
    )
