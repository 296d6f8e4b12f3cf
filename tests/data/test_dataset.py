import numpy as np
import pytest

from essgui.data.dataset import AnswerKey
from essgui.data.errors import EssguiError
from essgui.data.ranking import Ranking
from essgui.data.search import Search
from essgui.data.simulated import simulate


@pytest.mark.parametrize(
    ("essential", "negatives", "complete"),
    [(4, 0, False), (5, 0, True), (1, 1, True), (0, 50, False)],
)
def test_a_key_is_complete_with_negatives_or_a_twentieth_of_the_network(
    essential, negatives, complete
):
    status = np.repeat([1, 2, 0], [essential, negatives, 100 - essential - negatives])
    key = AnswerKey.from_status(status)
    assert key.complete == complete
    assert key.words[-1] == ("unknown" if complete else "untested")


def test_drawing_more_seeds_than_are_known_names_the_limit():
    with pytest.raises(EssguiError, match="from 1 to 2"):
        AnswerKey.from_status(np.array([1, 1, 0])).draw_seeds(3, np.random.default_rng(0))


def test_scores_that_differ_by_rounding_error_tie_in_identifier_order():
    ranking = Ranking.from_scores(np.array([0.3, 0.1 + 0.2, 5.0, 1e-30, 2e-30]), np.array([2]))
    assert list(ranking.order) == [0, 1, 4, 3]
    assert list(ranking.level) == [0, 0, 1, 2]
    assert np.isnan(ranking.scores[2])


def test_search_needs_every_word_in_any_field(dip):
    def found(query):
        return set(dip.names.name[Search(dip).matches(query)])

    assert "CDC28" in found("ybr160w") & found("cdc28") & found("CDK1")
    assert "CDC28" in found("kinase cyclin-dependent")
    assert not found("cdc28 no-such-word")


def test_the_demo_is_reproducible_labelled_and_organism_like():
    demo = simulate()
    assert demo.simulated
    assert "simulated" in demo.title
    assert demo.evidence.fingerprint == simulate().evidence.fingerprint
    assert demo.evidence.fingerprint != simulate(random_state=1).evidence.fingerprint
    assert all(name.startswith("sim-") for name in demo.names.name)
    degree, essential = demo.network.degree, demo.key.essential
    assert degree.min() > 0
    assert degree.max() > 10 * np.median(degree)
    u, v = demo.network.edge_ends
    assert essential[v[essential[u]]].mean() > 1.8 * essential.mean()


@pytest.mark.parametrize(("proteins", "interactions"), [(300, 900), (3000, 60_000)])
def test_the_demo_takes_a_size(proteins, interactions):
    network = simulate(proteins, interactions).network
    assert network.size == proteins
    assert network.edge_count == pytest.approx(interactions, rel=0.1)
