"""The user's choices: seeds, method and decisions. Each change makes a new plan, so undo is easy.

Proteins are named by identifier, so a choice outlives a cut-off that removes its protein.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from essgui.data.arrays import Indices
from essgui.data.network import Network
from essgui.methods.run import Steering

Action = Literal["", "reject", "skip", "add"]
_ACTION_WORDS = {"": "", "reject": "rejected", "skip": "skipped", "add": "added by hand"}


@dataclass(frozen=True)
class Decision:
    """What the user said about one protein.

    `step` is where the run stood. `essential` is a lab result, which overrules the action: a
    confirmed protein is a seed, and a refuted one is rejected.
    """

    protein: str
    action: Action = ""
    step: int = 0
    essential: bool | None = None
    note: str = ""

    @property
    def action_words(self) -> str:
        return _ACTION_WORDS[self.action]

    @property
    def result_words(self) -> str:
        return {None: "", True: "essential", False: "not essential"}[self.essential]


@dataclass(frozen=True)
class Plan:
    """`decisions` has at most one entry for a protein, in the order that they were made."""

    method: str = ""
    seeds: frozenset[str] = frozenset()
    decisions: tuple[Decision, ...] = ()

    @cached_property
    def by_protein(self) -> dict[str, Decision]:
        return {decision.protein: decision for decision in self.decisions}

    def decide(self, proteins: Iterable[str], **changes: Any) -> Plan:
        """Change these fields of each protein's decision, and keep the others."""
        decisions = dict(self.by_protein)
        for protein in proteins:
            old = decisions.get(protein, Decision(protein))
            if "action" in changes:
                decisions.pop(protein, None)  # additions at one step join in the order made
            decisions[protein] = replace(old, **changes)
        said = (d for d in decisions.values() if d.action or d.note or d.essential is not None)
        return replace(self, decisions=tuple(said))

    def resolve(self, network: Network) -> tuple[Indices, Steering]:
        """The seeds and steering in force on a network."""
        results = {d.protein: d.essential for d in self.decisions if d.essential is not None}
        seeds = {name for name in (*self.seeds, *results) if results.get(name, True)}
        refuted = [name for name, essential in results.items() if not essential]
        free = [
            d
            for d in self.decisions
            if d.essential is None and d.protein not in seeds and d.protein in network.position
        ]
        rejected, skipped, added = (
            [d for d in free if d.action == action] for action in ("reject", "skip", "add")
        )
        added.sort(key=lambda decision: decision.step)
        return locate(network, seeds), Steering(
            locate(network, [*refuted, *(d.protein for d in rejected)]),
            locate(network, [d.protein for d in skipped]),
            tuple((d.step, network.position[d.protein]) for d in added),
        )


def locate(network: Network, identifiers: Iterable[str]) -> Indices:
    """The sorted indices of those identifiers that the network has."""
    position = network.position
    return np.array(sorted(position[name] for name in identifiers if name in position), np.int64)
