"""The proteins on show and their interactions, for Cytoscape and other graph tools."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike

import numpy as np
import pandas as pd

from essgui import __version__
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.clusters import cluster_terms, find_clusters
from essgui.export.network_figure import printed_colours
from essgui.figures.legend import Shape
from essgui.figures.picture import Picture
from essgui.io.graph_writer import Graph, write_graph
from essgui.methods.run import Joined
from essgui.methods.weights import coexpression, cppk_weights
from essgui.workspace.candidates import Candidates
from essgui.workspace.drawing import Drawing
from essgui.workspace.plan import Decision
from essgui.workspace.workspace import Workspace

# Cytoscape's pixels to a unit of the picture, and a protein's width in them.
_UNIT, _PROTEIN = 44.0, 30.0
_SHAPES = {
    Shape.CIRCLE: "ellipse",
    Shape.SQUARE: "rectangle",
    Shape.DIAMOND: "diamond",
    Shape.TRIANGLE: "triangle",
    Shape.RING: "octagon",
    Shape.PLUS: "hexagon",
    Shape.CROSS: "vee",
}
_ROLES = {Joined.PICKED: "pick", Joined.BY_HAND: "added by hand", Joined.SKIPPED: "skipped"}


@dataclass(frozen=True, eq=False)
class Subgraph:
    """One step of a run. It never changes, so a job can take it along."""

    candidates: Candidates
    picture: Picture
    step: int

    @classmethod
    def of(cls, workspace: Workspace) -> Subgraph:
        candidates, picture = workspace.candidates(), workspace.section(Drawing).picture()
        if picture is None:
            raise EssguiError("The network is still being arranged. Try again in a moment.")
        return cls(candidates, picture, workspace.step)

    def save(self, path: str | PathLike[str], progress: Progress = SILENT) -> None:
        """As GraphML or CX2, by the file's extension."""
        dataset, method = self.candidates.dataset, self.candidates.method
        attributes = {
            "name": f"{dataset.title}: {method.name}, step {self.step}",
            "description": f"{method.name}: {method.explanation} Written by essgui {__version__}.",
            **({"data": "simulated"} if dataset.simulated else {}),
        }
        graph = Graph(attributes, self._nodes(progress.part(0, 0.2)), self._edges())
        write_graph(graph, path, progress.part(0.2, 1))

    def _nodes(self, progress: Progress) -> pd.DataFrame:
        dataset, run, picture = self.candidates.dataset, self.candidates.run, self.picture
        proteins, joined = picture.proteins, run.joined_by(self.step)
        role = np.full(run.size, "neighbour", object)
        role[proteins[picture.shapes == Shape.RING]] = "next in line"
        role[run.seeds] = "seed"
        role[run.joined[:joined]] = [_ROLES[Joined(how)] for how in run.how[:joined]]
        score = np.full(run.size, np.nan)
        score[run.joined[:joined]] = run.joined_scores[:joined]
        rank = pd.Series(run.rank[proteins], dtype="Int64")
        terms, cluster = cluster_terms(dataset, progress), find_clusters(dataset.evidence)[proteins]
        said = {decision.protein: decision for decision in self.candidates.decisions}
        identifiers = dataset.network.proteins[proteins]
        decisions = [said.get(protein, Decision(protein)) for protein in identifiers]
        x, y = np.round(_UNIT * picture.points.astype(float), 2).T
        return pd.DataFrame(
            {
                "name": identifiers,
                "label": dataset.names.name[proteins],
                "description": dataset.names.description[proteins],
                "role": role[proteins],
                "rank": rank.where(rank.between(1, self.step)),
                "score": score[proteins],
                "status": dataset.key.words[proteins],
                "lab_result": [decision.result_words or None for decision in decisions],
                "note": [decision.note or None for decision in decisions],
                "degree": dataset.network.degree[proteins],
                "cluster": cluster + 1,
                "cluster_term": terms[cluster],
                "colour": [
                    "#{:02X}{:02X}{:02X}".format(*rgb) for rgb in printed_colours(picture.colours)
                ],
                "shape": [_SHAPES[Shape(shape)] for shape in picture.shapes],
                "size": np.round(_PROTEIN * picture.sizes.astype(float), 2),
                "x": x,
                "y": y,
            }
        )

    def _edges(self) -> pd.DataFrame:
        """Every interaction among the proteins, though a dense picture draws only the closest."""
        evidence, weights = self.candidates.dataset.evidence, self.candidates.run.weights
        row = np.full(evidence.network.size, -1)
        row[self.picture.proteins] = np.arange(len(self.picture.proteins))
        source, target = (row[ends] for ends in evidence.network.edge_ends)
        columns = {"source": source, "target": target, "ecc": cppk_weights(evidence)}
        if evidence.expression is not None:
            columns["pcc"] = coexpression(evidence)
        if weights is not None:
            columns["weight"] = weights
        inside = (source >= 0) & (target >= 0)
        return pd.DataFrame({name: values[inside] for name, values in columns.items()})


def save_subgraph(workspace: Workspace, path: str | PathLike[str]) -> None:
    """Without a window: wait for the layout, then write it."""
    workspace.section(Drawing)
    workspace.jobs.wait()
    Subgraph.of(workspace).save(path)
