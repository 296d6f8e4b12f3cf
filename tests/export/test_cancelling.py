from functools import partial

import numpy as np
import pandas as pd
import pytest

from essgui.data.errors import Cancelled
from essgui.data.progress import Progress
from essgui.export.figures import save_plot
from essgui.export.network_figure import save_picture
from essgui.figures.plot import Plot, Series
from essgui.io.table_writer import write_table
from essgui.workspace.drawing import Drawing

TABLE = pd.DataFrame(np.eye(9))
PLOT = Plot("Title", "x", "y", (Series("Line", np.arange(3.0), np.arange(3.0)),))


@pytest.mark.parametrize("name", ["network.png", "network.svg", "plot.pdf", "table.xlsx"])
def test_an_export_stops_when_told_and_leaves_the_old_file(steered, tmp_path, name):
    path, seen = tmp_path / name, []
    path.write_text("old")
    drawing = steered.section(Drawing)
    steered.jobs.wait()
    write = {
        "network": partial(save_picture, drawing.picture()),
        "plot": partial(save_plot, PLOT),
        "table": partial(write_table, TABLE),
    }[path.stem]
    progress = Progress(lambda share, _: (seen.append(share), share > 0.2 and progress.stop.set()))
    with pytest.raises(Cancelled):
        write(path, progress=progress)
    assert seen[-2] <= 0.2 < seen[-1]
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_table_that_was_cancelled_is_not_written(tmp_path):
    progress = Progress()
    progress.stop.set()
    with pytest.raises(Cancelled):
        write_table(TABLE, tmp_path / "table.csv", progress)
    assert not list(tmp_path.iterdir())


def test_a_table_of_candidates_stops_when_told(steered):
    progress = Progress()
    progress.stop.set()
    with pytest.raises(Cancelled):
        steered.candidates().table(600, progress=progress)
