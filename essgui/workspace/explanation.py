"""Why the protein in focus has its score."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.dataset import Dataset
from essgui.data.progress import Progress
from essgui.data.text import counted
from essgui.figures.legend import HIGHLIGHT
from essgui.figures.plot import Plot, Series
from essgui.figures.scene import focus_of
from essgui.methods.support import Support, support
from essgui.methods.weights import coexpression, cppk_weights
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

_PROFILE_COLOURS = ("#1480C4", "#009E73", "#E69F00")


@dataclass(frozen=True, eq=False)
class Why:
    """`ecc` and `pcc` go with the support. `parts` is what each kind of evidence contributed."""

    protein: int
    summary: str
    support: Support
    ecc: Floats
    pcc: Floats | None
    parts: dict[str, float]
    profiles: Plot


class Explanation(Section):
    key = "explanation"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.run_changed.connect(self._refresh)

    def restore(self, state: State) -> None:
        self._ready = False
        self._refresh()

    @property
    def protein(self) -> int:
        """The one selected, else the newest pick, else the next; -1 if there is none."""
        workspace = self.workspace
        if workspace.run is None:
            return int(workspace.selection[0]) if len(workspace.selection) == 1 else -1
        return focus_of(workspace.run, workspace.step, workspace.selection)

    def why(self) -> Why | None:
        workspace, run, protein = self.workspace, self.workspace.run, self.protein
        if run is None or protein < 0 or not self._ready:
            return None
        dataset, evidence = workspace.dataset, workspace.dataset.evidence
        backing = support(dataset.network, run, protein, workspace.step)
        seeds, count = int(backing.from_seed.sum()), len(backing.neighbours)
        is_seed = run.turn[protein] < 0
        summary = (
            f"Partners in the set: {counted(seeds, 'seed')}, {counted(count - seeds, 'pick')}."
        )
        if run.source is not None and not is_seed:
            summary = f"{workspace.method.name} score {run.source.scores[protein]:.4g}. {summary}"
        elif count and not is_seed:
            joined = run.turn[protein] < run.joined_by(workspace.step)
            summary = f"Score{'' if joined else ' now'} {_sources(backing)}."
        return Why(
            protein,
            summary,
            backing,
            cppk_weights(evidence)[backing.edges],
            coexpression(evidence)[backing.edges] if evidence.expression else None,
            {} if is_seed else {kind: float(part[protein]) for kind, part in self._parts.items()},
            profile_plot(dataset, protein, backing.neighbours),
        )

    def _refresh(self) -> None:
        workspace = self.workspace
        evidence, seeds = workspace.dataset.evidence, workspace.seeds
        learned = workspace.method.key == "combined"
        self._parts: dict[str, Floats] = {}
        workspace.jobs.cancel("explanation")

        def work(progress: Progress) -> dict[str, Floats]:
            cppk_weights(evidence)
            coexpression(evidence)
            if not learned:
                return {}
            from essgui.methods.combined.ranker import contributions

            return contributions(evidence, seeds, progress)

        def arrive(parts: dict[str, Floats]) -> None:
            self._parts, self._ready = parts, True
            self.changed.emit()

        if workspace.run is not None and (learned or not self._ready):
            workspace.jobs.start("explanation", "Weighing the evidence", work, arrive)
        self.changed.emit()


def profile_plot(dataset: Dataset, protein: int, supporters: Indices) -> Plot:
    """A protein's expression over that of its strongest supporters, each standardised."""
    expression, names = dataset.evidence.expression, dataset.names.name
    title = f"Expression of {names[protein]}"
    if expression is None:
        return Plot(title, note="This dataset has no expression data.")
    samples, series = np.arange(1, len(expression.samples) + 1), list[Series]()
    for member in (protein, *supporters[: 3 * len(_PROFILE_COLOURS)]):
        values = expression.values[member]
        known = values[np.isfinite(values)]
        if len(known) and len(series) <= len(_PROFILE_COLOURS):
            scaled = (values - known.mean()) / (known.std() or 1.0)
            shade = _PROFILE_COLOURS[len(series) - 1] if series else HIGHLIGHT
            series.append(Series(names[member], samples, scaled, shade, bold=not series))
        elif member == protein:
            return Plot(title, note=f"There is no expression profile for {names[protein]}.")
    return Plot(title, "Sample", "Expression (z-score)", tuple(series))


def _sources(backing: Support) -> str:
    """The score, and how much of it comes from seeds and how much from picks."""
    parts = [
        (backing.weights[own].sum(), counted(int(own.sum()), noun))
        for own, noun in ((backing.from_seed, "seed"), (~backing.from_seed, "pick"))
        if own.any()
    ]
    total = f"{backing.weights.sum():#.3g}"
    if len(parts) == 1:
        return f"{total}, all from {parts[0][1]}"
    return f"{total}: " + ", ".join(f"{part:#.3g} from {who}" for part, who in parts)
