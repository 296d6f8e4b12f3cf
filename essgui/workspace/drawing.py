"""The state behind the network picture: positions, colours, sizes and what is shown."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats
from essgui.data.dataset import Dataset
from essgui.data.progress import Progress
from essgui.figures.labels import place_labels
from essgui.figures.layout import arrange
from essgui.figures.picture import Picture
from essgui.figures.raster import Raster, draw_proteins
from essgui.figures.scene import Scene
from essgui.figures.styling import Colouring, sizes_by_score
from essgui.figures.ties import Ties
from essgui.methods.method import Method
from essgui.workspace.clusters import Clusters
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

ALL_COMPARTMENTS = "*"
_Style = tuple[Colouring | None, Floats | None]


@dataclass(frozen=True)
class Look:
    """`colour_by` and `size_by` are method keys; `compartment` is a name or `ALL_COMPARTMENTS`."""

    neighbours: bool = False
    cluster_labels: bool = True
    colour_by: str = ""
    compartment: str = ""
    size_by: str = ""


class Drawing(Section):
    """`arrangement` counts the layouts made, so that a view knows when to fit itself anew."""

    key = "drawing"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.arrangement = 0
        self._clusters = workspace.section(Clusters)
        self._clusters.changed.connect(self._redraw)
        workspace.run_changed.connect(self._refresh)
        workspace.judging_changed.connect(self._redraw)
        workspace.methods_changed.connect(self._restyle)

    def restore(self, state: State) -> None:
        self.look = Look(**state.get("kept", {}))
        saved = state.get("positions")
        # Any other layout in memory would have the window's thread compile a kernel anew.
        self.positions: Floats | None = None if saved is None else np.array(saved, float, order="C")
        self._arranged_for = self._subject() if saved is not None else None
        self.arrangement += 1
        self._ties: Ties | None = None
        self._colouring: Colouring | None = None
        self._sizes: Floats | None = None
        self._scene: Scene | None = None
        self._refresh()

    def save(self) -> State:
        state: State = {"kept": asdict(self.look)}
        if self.positions is not None and self._arranged_for == self._subject():
            state["positions"] = pd.DataFrame(self.positions, columns=["x", "y"])
        return state

    @property
    def scene(self) -> Scene | None:
        workspace = self.workspace
        if self._scene and self._scene.run is not workspace.run:
            self._scene = None
        if self._scene is None and self._ties and workspace.run is not None:
            named = (
                self._clusters.cluster,
                self._clusters.terms if self.look.cluster_labels else None,
            )
            looks = (self.look.neighbours, self._colouring, self._sizes, *named)
            self._scene = Scene(workspace.dataset, workspace.run, self._ties, *looks)
        return self._scene

    def picture(self) -> Picture | None:
        """The current step. None until there is a run and its layout job has finished."""
        if self.scene is None or self.positions is None:
            return None
        picture = self.scene.picture(self.positions, self.workspace.step, self.workspace.selection)
        if self._sizes is not None:
            size = f"Size shows {self.workspace.find_method(self.look.size_by).name}."
            picture = replace(picture, caption=f"{picture.caption} {size}".strip())
        return picture

    @property
    def absence(self) -> str:
        """Why there is no picture."""
        workspace = self.workspace
        if not len(workspace.seeds):
            ways = "Paste, File or Random" if workspace.key.essential.any() else "Paste or File"
            return (
                "Choose seeds: proteins that you know to be essential.\n"
                f"Tick them in the table, or use {ways} below it."
            )
        if "warm up" in workspace.jobs.running:
            return "Getting ready…\nThe very first start compiles code, for up to half a minute."
        if "run" in workspace.jobs.running:
            return f"Running {workspace.method.name}…"
        if "layout" in workspace.jobs.running:
            return "Arranging the network…"
        return "Stopped. Choose Expansion > Run again."

    def select_cluster(self, protein: int) -> None:
        """Select the proteins on show that share this one's cluster."""
        picture, cluster = self.picture(), self._clusters.cluster
        if picture and cluster is not None:
            self.workspace.select(picture.proteins[cluster[picture.proteins] == cluster[protein]])

    def set_look(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)
        self._colouring = self._sizes = None
        self._restyle()
        self._redraw()

    def move(self, protein: int, x: float, y: float) -> None:
        if self.positions is not None:
            self.positions = self.positions.copy()
            self.positions[protein] = x, y
            self.workspace.touch()
            self.changed.emit()

    def tidy(self) -> None:
        """Lay the picture out afresh for the run as it now is."""
        self._arranged_for = None
        self._refresh()

    def _subject(self) -> tuple[str, frozenset[str]]:
        """Steering and lab results are not part of it: they move nothing."""
        return self.workspace.plan.method, self.workspace.plan.seeds

    def _redraw(self) -> None:
        self._scene = None
        self.changed.emit()

    def _refresh(self) -> None:
        workspace, run, subject = self.workspace, self.workspace.run, self._subject()
        self._scene = None
        workspace.jobs.cancel("layout")
        if run is not None and (self._ties is None or subject != self._arranged_for):
            dataset, start = workspace.dataset, self.positions
            kept = start if subject == self._arranged_for else None

            def work(progress: Progress) -> tuple[Ties, Floats]:
                ties = Ties.of(dataset.evidence, progress)
                positions = arrange(ties, run, start, progress) if kept is None else kept
                rehearse(Scene(dataset, run, ties).picture(positions, 0))
                return ties, positions

            def arrive(result: tuple[Ties, Floats]) -> None:
                self._ties, self.positions = result
                self._arranged_for = subject
                self.arrangement += 1
                self._clusters.request()
                self._redraw()

            workspace.jobs.start(
                "layout", "Arranging the network", work, arrive, on_end=self.changed.emit
            )
        self._restyle()
        self._redraw()

    def _restyle(self) -> None:
        workspace, look = self.workspace, self.look
        dataset, seeds = workspace.dataset, workspace.seeds
        colour_by, size_by = self._scorer(look.colour_by), self._scorer(look.size_by)
        if not (colour_by or size_by or look.compartment):
            workspace.jobs.cancel("node style")
            self._colouring = self._sizes = None
            return
        style: _Style = (None, None)

        def work(progress: Progress) -> _Style:
            colouring, sizes = _by_compartment(dataset, look.compartment), None
            if colour_by:
                scores = colour_by.rank(dataset.evidence, seeds, progress).scores
                colouring = Colouring.by_score(colour_by.name, scores)
            if size_by:
                sizes = sizes_by_score(size_by.rank(dataset.evidence, seeds, progress).scores)
            return colouring, sizes

        def arrive(found: _Style) -> None:
            nonlocal style
            style = found

        def end() -> None:
            """The old style stays until now, against flicker, but must not outlast a stop."""
            self._colouring, self._sizes = style
            self._redraw()

        workspace.jobs.start(
            "node style", "Scoring for colours and sizes", work, arrive, on_end=end
        )

    def _scorer(self, key: str) -> Method | None:
        method = self.workspace.usable_method(key)
        return method if method and (len(self.workspace.seeds) or not method.uses_seeds) else None


def _by_compartment(dataset: Dataset, name: str) -> Colouring | None:
    groups = dataset.evidence.localisation
    if groups is None or name not in (ALL_COMPARTMENTS, *groups.names):
        return None
    only = None if name == ALL_COMPARTMENTS else name
    return Colouring.by_compartment(groups, dataset.network.size, only)


def rehearse(picture: Picture) -> None:
    """Draw once, tiny, so that the window's thread never waits for a kernel to compile."""
    black, points = (0, 0, 0), picture.points
    pixels = Raster().draw(picture, picture.positions, (4, 4), black, black)
    draw_proteins(pixels, points, picture.sizes, picture.shapes, picture.colours, black, black)
    place_labels(points[:1], np.ones(1), points[:1], np.ones(1, bool), points, 1.0, (4, 4))
