"""What a registry entry is, and how one is run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, Literal

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.methods.expansion import expand
from essgui.methods.run import UNSTEERED, Run, Steering
from essgui.methods.seedless import is_stored, settle_ties, stored_scores

# A method expected to take longer than this runs only when the user asks for it by name.
ON_REQUEST_SECONDS = 20.0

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
    - kind "seedless": (evidence, progress) -> a score for each protein

    `needs` names the fields of `Evidence` that must be present. A seedless method that is given by
    name reads only those and the network, since its scores are kept on disk under that key.
    `cost` names a function (network) -> seconds, and `sampler` a quicker, inexact `function`.
    A seeded method that `spreads` along interactions scores 0 where it cannot reach.
    """

    key: str
    name: str
    explanation: str
    citation: str
    kind: Literal["expansion", "seeded", "seedless"]
    function: str | Callable[..., Any]
    colour: str
    needs: tuple[str, ...] = ()
    cost: str | None = None
    sampler: str | None = None
    spreads: bool = False

    @classmethod
    def of_scores(
        cls,
        key: str,
        name: str,
        scores: Floats,
        explanation: str = "A score column of your own; higher is taken for more essential.",
        colour: str = "#8C8C8C",
    ) -> Method:
        """Fixed scores as one more method. Proteins whose score is NaN share the last rank."""

        def ranking(evidence: Evidence, progress: Progress) -> Ranking:
            known = Ranking.from_scores(np.where(np.isnan(scores), -np.inf, scores))
            return replace(known, scores=np.array(scores, float))

        return cls(key, name, explanation, "", "seedless", ranking, colour)

    @property
    def sampled(self) -> Method | None:
        """A quicker version for large networks, labelled as such."""
        if self.sampler is None:
            return None
        return replace(
            self,
            key=f"{self.key}-sampled",
            name=f"{self.name} (sampled)",
            explanation=f"{self.explanation.removesuffix('.')}, estimated from a random sample.",
            function=self.sampler,
            cost=None,
            sampler=None,
        )

    def wait(self, evidence: Evidence) -> float:
        """Roughly how many seconds `rank` would take now; 0 if it is quick or already computed."""
        if self.cost is None or evidence.remembers(self):
            return 0.0
        return 0.0 if is_stored(str(self.function), self.needs, evidence) else self._cost(evidence)

    def affordable(self, evidence: Evidence) -> Method:
        """The sampled version where the exact one runs only on request; otherwise the method.

        The choice depends on the network alone, never on the machine or on what is in the cache.
        """
        return (self.sampled or self) if self._cost(evidence) > ON_REQUEST_SECONDS else self

    def _cost(self, evidence: Evidence) -> float:
        if (cost := self.cost) is None:
            return 0.0
        return evidence.remember(cost, lambda: float(_named(cost)(evidence.network)))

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
        self._check(evidence, seeds)
        if self.kind == "seeded":
            seeds = np.unique(seeds)
            return _as_ranking(_named(self.function)(evidence, seeds, progress), seeds)
        return evidence.remember(self, lambda: self._seedless(evidence, progress), progress)

    def _seedless(self, evidence: Evidence, progress: Progress) -> Ranking:
        if callable(self.function):
            return _as_ranking(self.function(evidence, progress), NO_PROTEINS)

        def compute() -> Floats:
            return settle_ties(_named(self.function)(evidence, progress))

        return Ranking.from_scores(stored_scores(self.function, self.needs, evidence, compute))

    def run(
        self,
        evidence: Evidence,
        seeds: Indices,
        steering: Steering = UNSTEERED,
        progress: Progress = SILENT,
    ) -> Run:
        """The picks one at a time, for any kind of method.

        A protein that it has no score for, or cannot reach, is no candidate.
        """
        if self.kind != "expansion":
            ranking = self.rank(evidence, seeds, progress)
            unranked = np.isnan(ranking.scores) | (self.spreads & (ranking.scores == 0))
            return Run.along(ranking, np.unique(seeds), steering, np.flatnonzero(unranked))
        self._check(evidence, seeds)
        return expand(evidence.network, _named(self.function)(evidence), seeds, steering)

    def _check(self, evidence: Evidence, seeds: Indices) -> None:
        if reason := self.unavailable(evidence):
            raise EssguiError(f"{reason} Add that file to the dataset, or choose another method.")
        if self.uses_seeds and not len(seeds):
            raise EssguiError(f"{self.name} needs seeds: name some known essential proteins.")


def _named(function: str | Callable[..., Any]) -> Callable[..., Any]:
    return function if callable(function) else resolve_name(f"essgui.methods.{function}")


def _as_ranking(result: Any, seeds: Indices) -> Ranking:
    return result if isinstance(result, Ranking) else Ranking.from_scores(result, seeds)
