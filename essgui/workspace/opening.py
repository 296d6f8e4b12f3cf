"""Starting points: getting the program ready, and a dataset with seeds already chosen."""

import numpy as np

from essgui.data.dataset import Dataset, Status
from essgui.data.defaults import EXAMPLE_SEEDS, RANDOM_STATE
from essgui.data.progress import Progress
from essgui.data.simulated import simulate
from essgui.evaluation.choices import choices
from essgui.figures.layout import arrange
from essgui.figures.scene import Scene
from essgui.figures.ties import Ties
from essgui.methods.registry import default_method
from essgui.workspace.drawing import rehearse
from essgui.workspace.workspace import Workspace

_EXAMPLE_STEP = 10


def warm_up(progress: Progress) -> None:
    """Load or compile the kernels that stepping needs, by taking a step on a tiny organism."""
    dataset = simulate(60)
    progress.update(0.2)
    run = default_method(dataset.evidence).run(dataset.evidence, np.arange(3))
    progress.update(0.4)
    ties = Ties.of(dataset.evidence)
    positions = arrange(ties, run, progress=progress.part(0.4, 0.7))
    rehearse(Scene(dataset, run, ties).picture(positions, 1))


def prepared(dataset: Dataset) -> Dataset:
    """With what the window's menus and tables ask of it at once already worked out."""
    list(choices(dataset.evidence))
    dataset.network.position  # noqa: B018
    return dataset


def start_example(workspace: Workspace, dataset: Dataset) -> None:
    """Open a dataset a few steps into a run from random known essentials.

    A short list is no answer key, but all that the user knows: then all of it is the seeds.
    """
    known = dataset.key.count(Status.ESSENTIAL)
    count = min(EXAMPLE_SEEDS, max(1, known // 5)) if dataset.key.complete else known
    if not known:
        workspace.set_dataset(dataset)
        return
    seeds = dataset.key.draw_seeds(count, np.random.default_rng(RANDOM_STATE))
    state = {"seeds": list(dataset.network.proteins[seeds]), "step": _EXAMPLE_STEP}
    workspace.restore(dataset, state)
    chosen = "drawn at random from" if count < known else "all"
    workspace.said.emit(f"The seeds are {chosen} the {known:,} known essential proteins.")
