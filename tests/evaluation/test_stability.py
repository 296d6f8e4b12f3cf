from itertools import combinations
from threading import Event

import numpy as np
import pytest

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.progress import Progress
from essgui.evaluation.stability import stability
from essgui.methods.registry import METHODS
from essgui.methods.run import Steering
from tests.graphs import indices

CPPK = METHODS["cppk"]


@pytest.fixture
def seeds(demo):
    return demo.key.draw_seeds(20, np.random.default_rng(2))


@pytest.mark.parametrize("key", ["ceppk", "combined", "rwr", "dc"])
def test_every_rerun_fills_the_top_with_candidates(demo, seeds, key):
    shares = stability(demo.evidence, METHODS[key], seeds, 30)
    assert np.array_equal(np.flatnonzero(np.isnan(shares)), seeds)
    assert np.nansum(shares) == pytest.approx(30)
    assert ((shares > 0) & (shares < 1)).any()


def test_a_candidate_that_hangs_on_one_seed_is_less_stable():
    clique = ["S1", "S2", "S3", "S4", "A", "B", "C"]
    network = Network.from_pairs(
        [*combinations(clique, 2), ("S5", "X")], alone=[f"Z{i}" for i in range(200)]
    )
    seeds = indices(network, ["S1", "S2", "S3", "S4", "S5"])
    shares = stability(Evidence(network), CPPK, seeds, 10)
    assert shares[indices(network, "ABC")].tolist() == [1, 1, 1]
    # S5 is dropped in a fifth of the reruns, and its one interaction in a twentieth.
    assert shares[network.position["X"]] == pytest.approx(0.76, abs=0.2)


def test_decided_proteins_have_no_stability_and_only_a_hand_pick_takes_a_place(demo, seeds):
    picks = CPPK.run(demo.evidence, seeds).picks
    steering = Steering(picks[:1], picks[1:2], ((3, int(picks[200])),))
    shares = stability(demo.evidence, CPPK, seeds, 30, steering)
    assert np.isnan(shares[picks[[0, 1, 200]]]).all()
    assert np.nansum(shares) == pytest.approx(29)


def test_only_the_random_state_changes_the_answer(demo, seeds, monkeypatch):
    first = stability(demo.evidence, CPPK, seeds)
    monkeypatch.setenv("ESSGUI_THREADS", "1")
    fresh = demo.evidence.with_network(demo.network)
    np.testing.assert_array_equal(stability(fresh, CPPK, seeds[::-1]), first)
    assert not np.array_equal(stability(fresh, CPPK, seeds, random_state=1), first, equal_nan=True)


def test_a_single_seed_is_never_dropped(demo, seeds):
    assert np.nansum(stability(demo.evidence, CPPK, seeds[:1], 5)) > 0


def test_it_can_be_stopped(demo, seeds, monkeypatch):
    monkeypatch.setenv("ESSGUI_THREADS", "1")
    stop = Event()
    with pytest.raises(Cancelled):
        stability(demo.evidence, CPPK, seeds, progress=Progress(lambda *_: stop.set(), stop=stop))


def test_an_empty_top_is_refused(demo, seeds):
    with pytest.raises(EssguiError, match="at least 1"):
        stability(demo.evidence, CPPK, seeds, 0)
