from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from essgui.data.arrays import NO_PROTEINS
from essgui.data.dataset import AnswerKey
from essgui.data.errors import EssguiError
from essgui.data.network import Network
from essgui.data.ranking import Ranking
from essgui.evaluation.shortlist import draw_up
from essgui.methods.expansion import expand
from essgui.methods.run import Run, Steering
from tests.graphs import graphs, indices, network_from, network_of


def shortlist(clusters, size, per_cluster, added=()):
    """Protein 0 ranks first, protein 1 second, and so on."""
    ranking = Ranking.from_scores(-np.arange(len(clusters)))
    run = Run.along(ranking, NO_PROTEINS, Steering(added=added))
    network = Network.from_pairs([], map(str, range(len(clusters))))
    return draw_up(
        network, run, np.array(clusters), np.array([*"abcdef"], object), size, per_cluster
    )


@given(st.lists(st.integers(0, 5), min_size=1), st.integers(1, 12), st.integers(0, 4))
def test_it_equals_a_walk_down_the_ranking(clusters, size, per_cluster):
    taken, expected = Counter(), []
    for protein, cluster in enumerate(clusters):
        if len(expected) < size and (not per_cluster or taken[cluster] < per_cluster):
            taken[cluster] += 1
            expected.append(protein)
    assert list(shortlist(clusters, size, per_cluster).proteins) == expected


@given(graphs(), st.integers(1, 8), st.integers(1, 3))
def test_an_expansion_equals_one_that_never_looks_at_a_full_cluster(graph, size, per_cluster):
    network = network_of(graph)
    cluster = dict(zip(network.proteins, np.arange(network.size) % 3, strict=True))
    joined, taken = ["P0"], Counter()
    while len(joined) <= size:
        free = [p for p in sorted(set(graph) - set(joined)) if taken[cluster[p]] < per_cluster]
        links = {p: count for p in free if (count := len(set(graph[p]) & set(joined)))}
        if not links:
            break
        joined.append(max(links, key=links.get))
        taken[cluster[joined[-1]]] += 1
    run = expand(network, np.ones(network.edge_count), indices(network, ["P0"]))
    chosen = draw_up(network, run, np.array([*cluster.values()]), None, size, per_cluster)
    assert list(network.proteins[chosen.proteins]) == joined[1:]


def test_a_full_cluster_brings_in_no_hanger_on_but_a_skipped_protein_still_supports():
    network = network_from("S-A A-B B-H S-Z")
    cluster, seeds = np.array([0, 0, 1, 2, 3]), indices(network, "S")

    def listed(**steering):
        run = expand(network, np.ones(network.edge_count), seeds, Steering(**steering))
        return "".join(network.proteins[draw_up(network, run, cluster, None, 5, 1).proteins])

    assert listed() == "AZ"
    assert listed(skipped=indices(network, "B")) == "AHZ"
    assert listed(added=((1, network.position["B"]),)) == "ABHZ"


def test_the_trade_is_stated_with_hits_only_for_a_complete_key():
    chosen, status = shortlist([0, 0, 0, 0, 1, 2], 3, 1), np.array([1, 1, 1, 1, 2, 1])
    trade = (
        "3 proteins from 3 clusters; without the limit, 1 cluster. "
        "The limit gives up 2 of the top 3."
    )
    assert list(chosen.given_up) == [1, 2]
    assert chosen.trade_off(AnswerKey(status, False)) == trade
    assert chosen.trade_off(AnswerKey(status, True)) == (
        f"{trade} Known essential: 2 of 3, against 3 of 3 without the limit."
    )


def test_a_pick_by_hand_passes_the_limit_and_earns_the_method_nothing():
    chosen = shortlist([0, 0, 1, 0], 3, 1, added=((1, 3),))
    assert list(chosen.proteins) == [0, 3, 2]
    assert "1 of 2 (picks by hand aside)" in chosen.trade_off(
        AnswerKey(np.array([1, 2, 2, 1]), True)
    )


def test_a_list_that_cannot_be_filled_says_so():
    trade = shortlist([0, 0, 0], 3, 2).trade_off(AnswerKey(np.zeros(3, int), False))
    assert "No more candidates are left within the limit." in trade


@pytest.mark.parametrize(("size", "per_cluster"), [(0, 3), (5, -1)])
def test_impossible_limits_are_refused(size, per_cluster):
    with pytest.raises(EssguiError):
        shortlist([0], size, per_cluster)
