from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from essgui.data.dataset import AnswerKey, Status
from essgui.data.errors import Cancelled, EssguiError
from essgui.data.progress import Progress
from essgui.evaluation.protocols import STUDIES, Protocol, percentages, whole_numbers
from essgui.evaluation.studies import run_study
from essgui.figures.studies import study_plots
from essgui.methods.method import Method
from essgui.methods.registry import METHODS

CPPK, DC = METHODS["cppk"], METHODS["dc"]


def run(dataset, protocol, methods=(CPPK, DC), **options):
    return run_study(dataset.evidence, dataset.key, methods, protocol, **options)


def spy(seen, key="spy"):
    """A method that notes the seeds and the network that it is shown."""

    def scores(evidence, seeds, progress):
        edges = frozenset(zip(*(ends.tolist() for ends in evidence.network.edge_ends), strict=True))
        seen.append((tuple(seeds), edges))
        return evidence.network.degree

    return Method(key, key, "", "", "seeded", scores, "#000000")


@pytest.fixture
def one_thread(monkeypatch):
    monkeypatch.setenv("ESSGUI_THREADS", "1")


def test_means_and_intervals_are_those_of_the_trials(demo):
    findings = run(demo, Protocol("repeats", (20,), 6))
    degree, essential = demo.network.degree, demo.key.essential
    by_degree = sorted(range(demo.network.size), key=lambda p: (-degree[p], p))
    precisions = [
        essential[[p for p in by_degree if p not in trial.seeds][:50]].mean()
        for trial in findings.trials
    ]
    row = findings.table().set_index(["method", "top"]).loc["dc", 50]
    interval = stats.ttest_1samp(precisions, 0).confidence_interval()
    assert row["precision"] == pytest.approx(np.mean(precisions))
    assert (row["precision_low"], row["precision_high"]) == pytest.approx(interval)
    trials = findings.trial_table().query("method == 'dc' and top == 50")
    assert trials["precision"].tolist() == pytest.approx(precisions)


@pytest.mark.parametrize("study", STUDIES)
def test_results_do_not_depend_on_the_thread_count(demo, monkeypatch, study):
    results = []
    for threads in "1", "5":
        monkeypatch.setenv("ESSGUI_THREADS", threads)
        results.append(run(demo, Protocol(study, repeats=2)).values)
    np.testing.assert_array_equal(*results)
    other = run(demo, Protocol(study, repeats=2, random_state=1)).values
    assert not np.array_equal(other, results[0], equal_nan=True)


def test_every_method_sees_the_same_seeds_and_changed_networks(demo, one_thread):
    first, second = [], []
    protocol = Protocol("robustness", repeats=2, percents=(10,))
    run(demo, protocol, [spy(first, "a"), spy(second, "b")])
    assert first == second
    assert len({seeds for seeds, _ in first}) == 2
    assert len({edges for _, edges in first}) == 1 + 2 * 3


def test_each_essential_protein_is_a_seed_once_in_each_repeat(demo):
    findings = run(demo, Protocol("cross-validation"))
    assert len(findings.trials) == 50
    for repeat in range(1, 6):
        seeds = np.concatenate([t.seeds for t in findings.trials if t.repeat == repeat])
        assert sorted(seeds) == np.flatnonzero(demo.key.essential).tolist()
    table = findings.table().query("method == 'cppk' and top == 100").set_index("setting")
    assert table["trials"].tolist() == [50, 10, 10, 10, 10, 10]
    assert table["precision"].iloc[0] == pytest.approx(table["precision"].iloc[1:].mean())


def test_studies_share_their_draws(demo):
    repeats = run(demo, Protocol("repeats", (20,), 3)).table()
    counts = run(demo, Protocol("seed-count", (10, 20), 3)).table().query("setting == '20 seeds'")
    changed = run(demo, Protocol("robustness", (20,), 3, percents=(5,))).table()
    unchanged = changed.query("setting == 'unchanged'")
    assert list(repeats["precision"]) == list(counts["precision"]) == list(unchanged["precision"])


def test_a_partial_key_gives_recovery_and_never_precision(demo):
    known = np.flatnonzero(demo.key.essential)[:40]
    status = np.zeros(demo.network.size, np.int8)
    status[known] = Status.ESSENTIAL
    partial = replace(demo, key=AnswerKey(status, complete=False))
    findings = run(partial, Protocol("repeats", repeats=3, skip_unknown=True))
    table = findings.table(include_seeds=True)
    assert not [column for column in table if column.startswith(("precision", "au"))]
    found = [
        np.isin(CPPK.run(demo.evidence, trial.seeds).picks[:100], known).sum() / 20
        for trial in findings.trials
    ]
    assert table.set_index(["method", "top"]).loc[("cppk", 100), "recovery"] == pytest.approx(
        np.mean(found)
    )
    for plot in study_plots(findings, include_seeds=True).values():
        assert plot.series
        assert "Precision" not in plot.title + plot.y_label


def test_a_method_that_gives_up_does_not_sink_the_others(demo):
    def picky(evidence, seeds, progress):
        if len(seeds) > 10:
            raise EssguiError("Too many seeds.")
        return evidence.network.degree

    def hopeless(evidence, progress):
        raise EssguiError("Too dense.")

    methods = [Method("picky", "Picky", "", "", "seeded", picky, "#000000"), CPPK]
    methods.append(Method("hopeless", "Hopeless", "", "", "seedless", hopeless, "#000000"))
    findings = run(demo, Protocol("seed-count", (10, 20), 2), methods)
    settings = findings.table().groupby("method")["setting"].agg(set).to_dict()
    assert settings == {"picky": {"10 seeds"}, "cppk": {"10 seeds", "20 seeds"}}
    assert findings.problems["hopeless"] == "Too dense."
    assert "Too many seeds." in findings.problems["picky"]


def test_partial_findings_arrive_and_the_study_can_be_stopped(demo, one_thread):
    arrived, seen = [], []
    progress = Progress(on_partial=lambda found: (arrived.append(found), progress.stop.set()))
    with pytest.raises(Cancelled):
        run(demo, Protocol("seed-count"), [spy(seen)], progress=progress)
    (findings,) = arrived
    assert not findings.finished
    assert set(findings.table()["trials"]) == {1}
    assert len(seen) < 4
    assert all(plot.series for plot in study_plots(findings).values())


def test_score_columns_that_differ_in_punctuation_get_a_figure_each(demo):
    methods = [Method.of_scores(key, key, demo.network.degree) for key in ("drug +", "drug -")]
    plots = study_plots(run(demo, Protocol("seed-count", (10,), 1), methods))
    assert [plot.title for name, plot in plots.items() if "-of-" in name] == [
        "Precision of drug + by number of seeds",
        "Precision of drug - by number of seeds",
    ]


def test_cutoffs_beyond_the_network_give_way_to_its_length(demo):
    table = run(demo, Protocol("repeats", (20,), 2, cutoffs=(5000,))).table()
    assert set(table["top"]) == {demo.network.size - 20}


@pytest.mark.parametrize(
    ("protocol", "cause"),
    [
        (Protocol("repeat"), "no study called 'repeat'"),
        (Protocol("repeats", (100_000,)), "some must be left to find"),
        (Protocol("repeats", (0,)), "seed counts from 1"),
        (Protocol("repeats", (10, 20)), "Only the seed-count study"),
        (Protocol("repeats", repeats=0), "at least one repeat"),
        (Protocol("repeats", repeats=10**9), "the limit is 5,000"),
        (Protocol("repeats", cutoffs=(0,)), "cut-offs of 1 or more"),
        (Protocol("repeats", repeats=2, seed_draws=((1, 2),)), "at most 1 repeats"),
        (Protocol("repeats", seed_draws=(tuple(range(600)),)), "leaves none to find"),
        (Protocol("seed-count", seed_draws=((1, 2),)), "repeats and robustness"),
        (Protocol("cross-validation", folds=1), "from 2 to"),
        (Protocol("robustness", changes=("swap",)), "remove, add, shuffle"),
        (Protocol("robustness", percents=(float("nan"),)), "between 0 and 100"),
    ],
)
def test_impossible_settings_are_refused(demo, protocol, cause):
    with pytest.raises(EssguiError, match=cause):
        run(demo, protocol)


def test_typed_lists():
    assert whole_numbers(" 50, 100;150 ", "counts") == (50, 100, 150)
    assert percentages("5%, 12.5 %") == (5, 12.5)
    for text in ("", "ten", "1.5", "-3"):
        with pytest.raises(EssguiError, match="counts as whole numbers"):
            whole_numbers(text, "counts")
    with pytest.raises(EssguiError, match="percentages"):
        percentages("five")
