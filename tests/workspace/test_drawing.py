import numpy as np
import pytest

from essgui.methods.method import Method
from essgui.workspace.drawing import Drawing
from essgui.workspace.workspace import Workspace


@pytest.fixture
def drawing(demo):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_seeds(range(10))
    yield workspace.section(Drawing)
    assert workspace.jobs.close()


def sizes(drawing):
    drawing.workspace.jobs.wait()
    return drawing.picture().sizes[np.argsort(drawing.picture().proteins)]


def test_sizes_follow_scores_that_are_replaced(drawing, demo):
    rising = np.arange(demo.network.size, dtype=float)
    drawing.workspace.add_method(Method.of_scores("mine", "Mine", rising))
    drawing.set_look(size_by="mine")
    before = sizes(drawing)
    drawing.workspace.add_method(Method.of_scores("mine", "Mine", -rising))
    after = sizes(drawing)
    assert before[0] < before[-1]
    assert after[0] > after[-1]


def test_scores_from_other_seeds_are_not_shown_after_a_stop(drawing):
    drawing.set_look(size_by="cppk")
    drawing.workspace.jobs.wait()
    assert "Size shows CPPK" in drawing.picture().caption
    drawing.workspace.set_seeds(range(20, 30))
    drawing.workspace.jobs.cancel("node style")
    drawing.workspace.jobs.wait()
    assert "Size shows" not in drawing.picture().caption
