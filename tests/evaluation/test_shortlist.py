from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from essgui.data.arrays import NO_PROTEINS
from essgui.data.dataset import AnswerKey
from essgui.data.errors import EssguiError
from essgui.data.ranking import Ranking
from essgui.evaluation.shortlist import draw_up
from essgui.methods.run import Run, Steering


def shortlist(clusters, size, per_cluster, added=()):
    """Protein 0 ranks first, protein 1 second, and so on."""
    ranking = Ranking.from_scores(-np.arange(len(clusters)))
    run = Run.along(ranking, NO_PROTEINS, Steering(added=added))
    return draw_up(run, np.array(clusters), np.array([*"abcdef"], object), size, per_cluster)


@given(st.lists(st.integers(0, 5), min_size=1), st.integers(1, 12), st.integers(0, 4))
def test_it_equals_a_walk_down_the_ranking(clusters, size, per_cluster):
    taken, expected = Counter(), []
    for protein, cluster in enumerate(clusters):
        if len(expected) < size and (not per_cluster or taken[cluster] < per_cluster):
            taken[cluster] += 1
            expected.append(protein)
    assert list(shortlist(clusters, size, per_cluster).proteins) == expected


def test_the_trade_is_stated_with_hits_only_for_a_complete_key():
    chosen, status = shortlist([0, 0, 0, 0, 1, 2], 3, 1), np.array([1, 1, 1, 1, 2, 1])
    trade = (
        "3 proteins from 3 clusters; without the limit, 1 cluster. "
        "The limit gives up 2 of the top 3 and reaches down to rank 6."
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
