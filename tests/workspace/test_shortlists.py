import json
from dataclasses import replace

import numpy as np
import pytest

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.workspace.clusters import Clusters
from essgui.workspace.shortlists import Shortlists
from essgui.workspace.workspace import Workspace
from tests.graphs import network_from


@pytest.fixture
def workspace(demo):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_seeds(demo.key.draw_seeds(20, np.random.default_rng(1)))
    workspace.section(Clusters).request()
    workspace.jobs.wait()
    return workspace


def test_a_saved_list_is_frozen_and_counts_lab_results(workspace):
    shortlists = workspace.section(Shortlists)
    shortlists.set_limits(10, 2)
    proteins, saved = shortlists.draft().proteins, shortlists.freeze()
    before = saved.table(())
    assert saved.tally(()) == "None of the 10 has been tested yet."

    workspace.record_result(proteins[:2], True)
    workspace.record_result(proteins[2:3], False)
    workspace.record_result(workspace.run.picks[-1:], True)
    assert not set(proteins[:3]) & set(shortlists.draft().proteins)
    after = saved.table(workspace.plan.decisions)
    assert after.drop(columns="lab_result").equals(before.drop(columns="lab_result"))
    assert list(after["lab_result"][:4]) == ["essential", "essential", "not essential", ""]
    assert saved.tally(workspace.plan.decisions) == "2 of 3 tested were essential; 7 still to test."
    workspace.undo()
    workspace.undo()
    assert saved.tally(workspace.plan.decisions).startswith("2 of 2 tested")


def test_picks_by_hand_are_counted_apart(workspace):
    shortlists = workspace.section(Shortlists)
    shortlists.set_limits(2, 0)
    workspace.steer(workspace.run.picks[200:201], "add")
    (mine, its), saved = shortlists.draft().proteins, shortlists.freeze()
    workspace.record_result([mine], True)
    workspace.record_result([its], False)
    assert saved.tally(workspace.plan.decisions) == (
        "1 of 2 tested were essential (the method's picks: 0 of 1; picks by hand: 1 of 1)."
    )


def test_saved_lists_outlive_a_reload_and_a_change_of_network(workspace, demo):
    workspace.touch(False)
    saved = workspace.section(Shortlists).freeze()
    assert workspace.modified
    other = Workspace()
    other.restore(demo, json.loads(json.dumps(workspace.save(), allow_nan=False)))
    assert other.section(Shortlists).saved == (saved,)
    other.set_dataset(Dataset.of(network_from("A-B")), keep_work=True)
    assert other.section(Shortlists).saved == (saved,)
    other.set_dataset(replace(demo))
    assert other.section(Shortlists).saved == ()
    with pytest.raises(EssguiError, match="no shortlist to save"):
        other.section(Shortlists).freeze()
    assert other.jobs.close()


def test_titles_stay_distinct_after_a_deletion(workspace):
    shortlists = workspace.section(Shortlists)
    first, _ = shortlists.freeze(), shortlists.freeze()
    shortlists.discard(first)
    shortlists.freeze()
    assert [saved.title for saved in shortlists.saved] == ["Shortlist 2", "Shortlist 3"]
