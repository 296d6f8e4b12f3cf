"""The open dataset's clusters and their labels, computed when first wanted."""

from essgui.data.arrays import Indices, Texts
from essgui.data.progress import Progress
from essgui.evaluation.clusters import cluster_terms, crowding, find_clusters
from essgui.workspace.section import Section, State


class Clusters(Section):
    """`cluster` (a protein's) and `terms` (a cluster's) are None until `request` has finished."""

    key = "clusters"

    def restore(self, state: State) -> None:
        self.cluster: Indices | None = None
        self.terms: Texts | None = None
        self.changed.emit()

    @property
    def settled(self) -> bool:
        """False while the work is under way."""
        return self.key not in self.workspace.jobs.running

    def request(self) -> None:
        """Start the work unless it is done or under way. `changed` follows."""
        workspace = self.workspace
        if self.terms is not None or not workspace.is_open or not self.settled:
            return
        dataset = workspace.dataset

        def work(progress: Progress) -> tuple[Texts, Indices]:
            return cluster_terms(dataset, progress), find_clusters(dataset.evidence, progress)

        def arrive(found: tuple[Texts, Indices]) -> None:
            self.terms, self.cluster = found

        workspace.jobs.start(self.key, "Finding clusters", work, arrive, on_end=self.changed.emit)

    def crowding(self) -> str:
        """The warning for the picks so far, or nothing. Quick enough for every step."""
        workspace = self.workspace
        if self.terms is None or workspace.run is None:
            return ""
        return crowding(workspace.dataset, workspace.run.picks[: workspace.step])
