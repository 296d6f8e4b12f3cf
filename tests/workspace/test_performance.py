import numpy as np
import pytest

from essgui.data.errors import EssguiError
from essgui.methods.method import Method
from essgui.workspace.performance import Performance
from essgui.workspace.workspace import Workspace


@pytest.fixture(params=["complete key", "partial key"])
def workspace(request, demo):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_judging(complete=request.param == "complete key")
    workspace.set_seeds(np.flatnonzero(demo.key.essential)[:20])
    workspace.jobs.wait()
    yield workspace
    assert workspace.jobs.close()


def curves(performance):
    performance.workspace.jobs.wait()
    return {series.label for series in performance.plots()[0].series}


def test_baselines_that_were_stopped_go_on_with_run_again(workspace):
    performance = workspace.section(Performance)
    workspace.jobs.cancel()
    assert "DC" not in curves(performance)
    workspace.rerun()
    assert {"DC", "BC", "NC", "Combined"} <= curves(performance)


def test_a_baseline_that_gives_up_holds_up_no_other(workspace):
    def give_up(*_):
        raise EssguiError("It gave up.")

    said = []
    workspace.said.connect(said.append)
    workspace.add_method(Method("quitter", "Quitter", "", "", "seedless", give_up, "#000000"))
    performance = workspace.section(Performance)
    performance.tick("quitter", True)
    performance.tick("lac", True)
    assert "LAC" in curves(performance)
    assert (said, "quitter" in performance.baselines) == (["It gave up."], False)
