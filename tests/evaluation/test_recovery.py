from threading import Event

import numpy as np
import pytest
from scipy import stats

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.evidence import Evidence
from essgui.data.progress import Progress
from essgui.evaluation.recovery import Recovery, recommend, recover, recovery_table
from essgui.figures.recovery import lead_plot, recovery_plot
from essgui.methods.method import Method
from essgui.methods.registry import METHODS
from tests.graphs import indices, network_from

CPPK, CDPK, DC = (METHODS[key] for key in ("cppk", "cdpk", "dc"))


@pytest.fixture
def known(demo):
    return demo.key.draw_seeds(40, np.random.default_rng(1))


def found_at(**places):
    """A finished result in a network of 5,000."""
    rows = {key: np.atleast_2d(where) for key, where in places.items()}
    count = next(iter(rows.values())).shape[1]
    return Recovery(5000, np.arange(count), tuple(METHODS[key] for key in rows), rows, len(rows))


def test_places_count_only_proteins_that_were_not_seeds():
    network = network_from("A-B B-C C-D D-E E-F F-G G-H")
    alphabetical = Method.of_scores("abc", "ABC", -np.arange(8.0))
    result = recover(Evidence(network), indices(network, "ACDFH"), [alphabetical])
    # Each is hidden alone, and only B, E and G can stand before it.
    assert result.places["abc"].tolist() == [[1, 2, 2, 3, 4]] * 4
    assert result.candidates == 4
    assert result.curve(alphabetical, [1, 2, 4])[0].tolist() == [0.2, 0.6, 1]


def test_a_hidden_seed_is_never_shown_to_the_method(demo, known):
    def recites(evidence, seeds, progress):
        return np.isin(np.arange(evidence.network.size), seeds) - np.arange(600) / 1000

    method = Method("recite", "Recite", "", "", "seeded", recites, "#000000")
    places = recover(demo.evidence, known, [method]).places["recite"]
    assert (places <= known + 1).all()
    assert (places >= known + 1 - np.arange(40)).all()


def test_methods_see_the_same_splits_whatever_their_company(demo, known):
    alone = recover(demo.evidence, known[::-1], [CPPK], random_state=3)
    together = recover(demo.evidence, known, [DC, CPPK], random_state=3)
    other = recover(demo.evidence, known, [CPPK], random_state=4)
    assert np.array_equal(alone.places["cppk"], together.places["cppk"])
    assert not np.array_equal(alone.places["cppk"], other.places["cppk"])


def test_the_interval_is_wilsons_on_the_proteins_however_many_repeats():
    places = np.r_[np.full(12, 5), np.full(28, 900)]
    expected = stats.binomtest(12, 40).proportion_ci(method="wilson")
    for repeats in (1, 25):
        share, low, high = found_at(cppk=np.tile(places, (repeats, 1))).curve(CPPK, [30])
        assert (share[0], low[0], high[0]) == pytest.approx((0.3, *expected))


def test_the_lead_is_a_paired_t_interval_widened_for_each_rival():
    places = np.random.default_rng(0).integers(1, 3000, (3, 40))
    result = found_at(cppk=places[0], cdpk=places[1], dc=places[2])
    credit = np.clip(1 - np.log(places) / np.log(2001), 0, 1)
    expected = stats.ttest_rel(credit[1], credit[0]).confidence_interval(0.975)
    assert result.lead(CDPK, CPPK)[1:] == pytest.approx(expected)


def test_a_clear_winner_is_recommended():
    result = found_at(cppk=np.arange(500, 540), dc=np.arange(1, 41), cdpk=np.arange(900, 940))
    method, sentence = recommend(result, CPPK)
    assert method == DC
    assert sentence.startswith("Try DC")
    assert recommend(result, DC) == (
        None,
        "Keep DC: it finds hidden seeds earlier than the other methods.",
    )


def test_a_better_mean_from_two_lucky_seeds_is_too_few_to_tell():
    result = found_at(cppk=np.full(40, 700), dc=np.r_[1, 2, np.full(38, 700)])
    assert result.lead(DC, CPPK).mean > 0
    method, sentence = recommend(result, CPPK)
    assert method is None
    assert "too few to tell" in sentence


def test_among_equally_good_methods_one_is_seldom_recommended():
    random = np.random.default_rng(0)
    keys = list(METHODS)[:20]
    results = [found_at(**{key: random.integers(1, 2000, 40) for key in keys}) for _ in range(100)]
    assert sum(recommend(result, CPPK).method is not None for result in results) <= 5


def test_partial_results_grow_and_recommend_nothing(demo, known):
    partials = []
    recover(demo.evidence, known, [DC, CPPK, CDPK], progress=Progress(on_partial=partials.append))
    assert [list(p.places) for p in partials] == [["dc"], ["dc", "cppk"], ["dc", "cppk", "cdpk"]]
    assert recommend(partials[1], DC) == (None, "Still comparing the methods.")


def test_it_can_be_stopped(demo, known):
    stop = Event()
    progress = Progress(on_partial=lambda _: stop.set(), stop=stop)
    with pytest.raises(Cancelled):
        recover(demo.evidence, known, [CPPK, CDPK], progress=progress)


def test_too_few_seeds_are_refused(demo, known):
    with pytest.raises(EssguiError, match="at least 5 of them in the network, and there are 4"):
        recover(demo.evidence, known[:4], [CPPK])


def test_the_table_stops_at_the_end_of_the_ranking(demo, known):
    table = recovery_table(recover(demo.evidence, known, [CPPK, DC]), CPPK, (30, 600, 900))
    assert table["top"].tolist() == [30, 568, 30, 568]
    assert table["recovery"].tolist()[1::2] == [1, 1]
    assert table["lead"].tolist()[:2] == [0, 0]
    assert ((table["low"] <= table["recovery"]) & (table["recovery"] <= table["high"])).all()


def test_the_plots_say_what_they_are():
    result = found_at(cppk=np.arange(500, 540), cdpk=np.arange(900, 940), dc=np.arange(1, 41))
    curves = recovery_plot(result, CPPK)
    assert curves.note.startswith("Not precision")
    assert {s.label: s.y[-1] for s in curves.series[1:]} == {"CPPK": 1, "CDPK": 0, "DC": 1}
    assert [s.label for s in curves.series if s.low is not None] == ["CPPK"]
    leads = lead_plot(result, CPPK)
    assert leads.categories == ("DC", "CDPK")
    assert leads.series[0].low > 0 > leads.series[1].high
    assert leads.note.startswith("Try DC")
    assert not lead_plot(found_at(cppk=np.arange(1, 9)), CPPK).series
