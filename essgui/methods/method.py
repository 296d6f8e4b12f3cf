"""What a registry entry is, and how one is run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Indices
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.methods.expansion import expand
from essgui.methods.run import UNSTEERED, Run, Steering

_INPUTS = {
    "expression": "an expression matrix",
    "orthology": "ortholog counts",
    "length": "gene lengths, from a names file that has them",
}


@dataclass(frozen=True)
class Method:
    """One way to rank proteins.

    `function` is a callable, or "module:name" under `essgui.methods`, imported on first use:

    - kind "expansion": (evidence) -> a weight for each interaction
    - kind "seeded": (evidence, seeds, progress) -> a score for each protein, or a `Ranking`
    - kind "seedless": (evidence, progress) -> a score for each protein, or a `Ranking`

    `needs` names the fields of `Evidence` that must be present.
    """

    key: str
    name: str
    explanation: str
    citation: str
    kind: Literal["expansion", "seeded", "seedless"]
    function: str | Callable[..., Any]
    colour: str
    needs: tuple[str, ...] = ()

    @property
    def uses_seeds(self) -> bool:
        return self.kind != "seedless"

    def unavailable(self, evidence: Evidence) -> str | None:
        """Why the method cannot run on this evidence, or None if it can."""
        missing = [_INPUTS[need] for need in self.needs if getattr(evidence, need) is None]
        return f"{self.name} needs {' and '.join(missing)}." if missing else None

    def rank(
        self, evidence: Evidence, seeds: Indices = NO_PROTEINS, progress: Progress = SILENT
    ) -> Ranking:
        """Rank every protein. A seedless method ignores `seeds` and is computed only once."""
        if self.kind == "expansion":
            return self.run(evidence, seeds).ranking
        function = self._prepare(evidence, seeds)
        if self.kind == "seeded":
            seeds = np.unique(seeds)
            return _as_ranking(function(evidence, seeds, progress), seeds)
        return evidence.remember(
            self, lambda: _as_ranking(function(evidence, progress), NO_PROTEINS), progress
        )

    def run(
        self,
        evidence: Evidence,
        seeds: Indices,
        steering: Steering = UNSTEERED,
        progress: Progress = SILENT,
    ) -> Run:
        """The picks one at a time, for any kind of method."""
        if self.kind != "expansion":
            return Run.along(self.rank(evidence, seeds, progress), np.unique(seeds), steering)
        return expand(evidence.network, self._prepare(evidence, seeds)(evidence), seeds, steering)

    def _prepare(self, evidence: Evidence, seeds: Indices) -> Callable[..., Any]:
        if reason := self.unavailable(evidence):
            raise EssguiError(f"{reason} Add that file to the dataset, or choose another method.")
        if self.uses_seeds and not len(seeds):
            raise EssguiError(f"{self.name} needs seeds: name some known essential proteins.")
        if callable(self.function):
            return self.function
        return resolve_name(f"essgui.methods.{self.function}")


def _as_ranking(result: Any, seeds: Indices) -> Ranking:
    return result if isinstance(result, Ranking) else Ranking.from_scores(result, seeds)
