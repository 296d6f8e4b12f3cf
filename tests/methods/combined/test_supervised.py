import threading
import warnings

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.methods.combined.supervised import labels_around, supervised_scores

TRAIN, HELD_OUT = np.arange(0, 600, 2), np.arange(1, 600, 2)


def test_it_learns_real_labels_and_nothing_from_shuffled_ones(demo):
    def held_out_auc(labels):
        scores = supervised_scores(demo.evidence, TRAIN, labels[TRAIN])
        return roc_auc_score(labels[HELD_OUT], scores[HELD_OUT])

    shuffled = np.random.default_rng(0).permutation(demo.key.essential)
    assert held_out_auc(demo.key.essential) > 0.8
    assert held_out_auc(shuffled) == pytest.approx(0.5, abs=0.1)


def test_columns_from_neighbours_ignore_held_out_labels(demo):
    seen = np.isin(np.arange(600), TRAIN)
    flipped = demo.key.essential ^ ~seen
    expected = labels_around(demo.evidence, demo.key.essential, seen)
    np.testing.assert_array_equal(labels_around(demo.evidence, flipped, seen), expected)


def test_a_proteins_columns_ignore_its_own_label(demo):
    positive, seen = demo.key.essential, np.ones(600, bool)
    protein = next(p for p in demo.evidence.complexes.protein if positive[p])
    near = np.isin(np.arange(600), demo.network.neighbours(protein))
    near[demo.evidence.complexes.protein] = True
    # Swapping with a stranger keeps the share of essential proteins.
    swapped = positive.copy()
    swapped[[protein, np.flatnonzero(~positive & ~near)[0]]] = False, True
    before, after = (np.array(labels_around(demo.evidence, p, seen)) for p in (positive, swapped))
    assert after[:, protein] == pytest.approx(before[:, protein], abs=1e-8)
    assert not np.allclose(after, before)


def test_a_bare_network_gives_one_answer_on_any_number_of_cores(demo, monkeypatch):
    evidence, labels = Evidence(demo.network), demo.key.essential[TRAIN]
    monkeypatch.setenv("ESSGUI_THREADS", "3")
    scores = supervised_scores(evidence, TRAIN, labels)
    monkeypatch.setenv("ESSGUI_THREADS", "1")
    np.testing.assert_array_equal(supervised_scores(evidence, TRAIN[::-1], labels[::-1]), scores)
    assert ((scores > 0) & (scores < 1)).all()


def test_one_class_is_refused(demo):
    with pytest.raises(EssguiError, match="both essential and non-essential"):
        supervised_scores(demo.evidence, TRAIN, np.ones(300, bool))


def test_threads_leave_the_warning_filters_alone(demo, monkeypatch):
    labels = demo.key.essential[TRAIN]
    supervised_scores(demo.evidence, TRAIN, labels)
    swaps, enter = [], warnings.catch_warnings.__enter__

    def counted(context):
        swaps.append(threading.current_thread())
        return enter(context)

    monkeypatch.setenv("ESSGUI_THREADS", "2")
    monkeypatch.setattr(warnings.catch_warnings, "__enter__", counted)
    supervised_scores(demo.evidence, TRAIN, labels)
    assert set(swaps) <= {threading.current_thread()}
