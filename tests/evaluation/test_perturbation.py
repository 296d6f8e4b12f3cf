import networkx as nx
import numpy as np
import pytest

from essgui.data.errors import EssguiError
from essgui.evaluation.perturbation import CHANGES
from tests.graphs import network_of


def pairs(network):
    return set(zip(*(ends.tolist() for ends in network.edge_ends), strict=True))


def changed(network, change, share, state=0):
    return CHANGES[change](network, share, np.random.default_rng(state))


@pytest.mark.parametrize("share", [0.05, 0.25, 0.6])
def test_each_change_touches_exactly_its_share(demo, share):
    network = demo.network
    before, count = pairs(network), round(share * network.edge_count)

    fewer = pairs(changed(network, "remove", share))
    assert fewer < before
    assert len(before - fewer) == count

    more = pairs(changed(network, "add", share))
    assert more > before
    assert len(more - before) == count

    shuffled = changed(network, "shuffle", share)
    assert np.array_equal(shuffled.degree, network.degree)
    assert len(before - pairs(shuffled)) == count - count % 2


@pytest.mark.parametrize("change", CHANGES)
def test_the_random_state_decides_the_change(demo, change):
    first, again, other = (pairs(changed(demo.network, change, 0.1, s)) for s in (1, 1, 2))
    assert first == again != other


def test_adding_can_fill_a_network_to_a_clique():
    path = network_of(nx.path_graph("ABCD"))
    assert changed(path, "add", 1.0).edge_count == 6


@pytest.mark.parametrize(
    ("graph", "change", "cause"),
    [
        (nx.complete_graph("ABCDEF"), "add", "too dense"),
        (nx.complete_graph("ABCDEF"), "shuffle", "keep every degree"),
        (nx.star_graph("ABCDEFGHI"), "shuffle", "keep every degree"),
    ],
)
def test_an_impossible_change_is_refused(graph, change, cause):
    with pytest.raises(EssguiError, match=cause):
        changed(network_of(graph), change, 0.25)
