from dataclasses import replace

import numpy as np
import pytest

from essgui.data.dataset import AnswerKey, Dataset
from essgui.workspace.performance import Performance
from essgui.workspace.wording import summary
from essgui.workspace.workspace import Workspace
from tests.graphs import indices, network_from


def dataset_of(text, essential=""):
    network = network_from(text)
    status = np.array([1 if name in essential else 2 for name in network.proteins])
    return replace(Dataset.of(network), key=AnswerKey.from_status(status))


@pytest.fixture
def chain():
    """Seed A on the path A-B-C-D, with a branch A-Y-Z. CDPK goes in alphabetical order."""
    workspace = Workspace()
    workspace.set_dataset(dataset_of("A-B B-C C-D A-Y Y-Z", essential="ABZ"))
    workspace.set_method("cdpk")
    workspace.set_seeds(at(workspace, "A"))
    assert picks(workspace) == "BCDYZ"
    yield workspace
    assert workspace.jobs.close()


def at(workspace, names):
    return indices(workspace.dataset.network, names)


def picks(workspace):
    workspace.jobs.wait()
    return "".join(workspace.dataset.network.proteins[workspace.run.picks])


def test_a_rejected_protein_supports_nobody(chain):
    chain.steer(at(chain, "B"), "reject")
    assert picks(chain) == "YZ"


def test_a_skipped_protein_takes_no_rank_but_supports_its_neighbours(chain):
    chain.steer(at(chain, "B"), "skip")
    assert picks(chain) == "CDYZ"
    assert chain.candidates().table(1)["supporting_picks"][0] == "B"


def test_a_hand_pick_joins_now_is_marked_and_is_not_credited(chain):
    chain.go_to(1)
    chain.steer(at(chain, "Z"), "add")
    assert (picks(chain), chain.step) == ("BZYCD", 2)  # Y now has two links
    assert list(chain.candidates().table(3)["picked_by"]) == ["cdpk", "hand", "cdpk"]
    assert list(chain.judge(chain.run.ranking).hits) == [True, False, False, False]
    assert summary(chain)[-1] == "1 of 1 known essential"


def test_lab_results_make_seeds_and_rejections_and_outlast_other_decisions(chain):
    chain.record_result(at(chain, "D"), True)
    chain.record_result(at(chain, "B"), False)
    chain.annotate(at(chain, "C"), "slow growth")
    chain.steer(at(chain, "BD"), "skip")
    assert list(chain.seeds) == list(at(chain, "AD"))
    assert picks(chain) == "CYZ"
    assert list(chain.candidates().table(2)["note"]) == ["slow growth", ""]


def test_undo_and_redo_walk_through_seeds_method_and_decisions(chain):
    chain.steer(at(chain, "B"), "reject")
    chain.set_method("cppk")
    chain.tick_seeds(at(chain, "D"), True)
    last = picks(chain)
    for _ in range(3):
        chain.undo()
    assert (picks(chain), chain.method.key, chain.history.redo_label) == (
        "BCDYZ",
        "cdpk",
        "Reject B",
    )
    for _ in range(3):
        chain.redo()
    assert picks(chain) == last


def test_seeds_that_a_stricter_network_lacks_come_back_with_it(chain):
    whole = chain.dataset
    chain.tick_seeds(at(chain, "Z"), True)
    chain.set_dataset(dataset_of("A-B B-C"), keep_work=True)
    assert picks(chain) == "BC"
    chain.set_dataset(whole, keep_work=True)
    assert list(chain.seeds) == list(at(chain, "AZ"))


def test_the_markers_follow_the_step_on_both_curves(chain):
    performance = chain.section(Performance)
    chain.jobs.wait()
    # B is one of the two essentials left to find, and C one of three others.
    assert performance.marks(2) == (2, pytest.approx((1 / 3, 1 / 2)))
    chain.set_judging(include_seeds=True)
    assert performance.marks(2) == (3, pytest.approx((1 / 3, 2 / 3)))


def test_a_pinned_run_stays_in_the_plots_when_the_files_and_seeds_change(chain):
    performance = chain.section(Performance)
    performance.pin()
    chain.set_dataset(chain.dataset, keep_work=True)
    chain.set_seeds(at(chain, "Z"))
    chain.jobs.wait()
    curves = {series.label: series.y for series in performance.plots()[0].series}
    assert curves["Pinned CDPK, 1 seeds"] == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4, 2 / 5])
    assert curves["CDPK"] == pytest.approx([0, 1 / 2, 2 / 3, 2 / 4, 2 / 5])


def test_without_a_complete_key_no_plot_shows_a_precision(demo):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_judging(complete=False)
    workspace.set_seeds(np.flatnonzero(demo.key.essential)[:20])
    performance = workspace.section(Performance)
    workspace.go_to(5)
    workspace.jobs.wait()
    first, second = performance.plots()
    assert first.title == "Recovery of hidden seeds"
    assert first.series
    assert "Recovery" in second.title
    assert "essential" not in " ".join(summary(workspace))


def test_a_hand_pick_made_while_the_run_is_computed_joins_at_the_step_on_show(chain):
    chain.go_to(2)
    chain.set_method("cppk")
    assert chain.run is None
    chain.steer(at(chain, "Z"), "add")
    assert (picks(chain).index("Z"), chain.step) == (2, 3)


@pytest.mark.parametrize("rule", ["complete", "include_seeds", "skip_unknown"])
def test_a_change_of_the_rules_is_unsaved_work(chain, rule):
    chain.touch(False)
    chain.set_judging(**{rule: chain.save()[rule]})
    assert not chain.modified
    chain.set_judging(**{rule: not chain.save()[rule]})
    assert chain.modified
