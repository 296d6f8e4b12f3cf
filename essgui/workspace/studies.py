"""The Studies tab's state: each study's settings and its latest findings."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from essgui.data.arrays import Indices
from essgui.data.dataset import AnswerKey, Status
from essgui.data.errors import EssguiError
from essgui.evaluation.findings import CURVE, Findings
from essgui.evaluation.protocols import STUDIES, Protocol
from essgui.evaluation.studies import PAPER_METHODS, run_study
from essgui.methods.registry import find_method
from essgui.workspace.offer import Offer
from essgui.workspace.plan import locate
from essgui.workspace.section import Section, State

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

# A study, and the two rules that decide what its trials measure.
_Slot = tuple[str, bool, bool]


class Studies(Section):
    """Findings are kept under the rules that they were made by, and shown only under those.

    A study that is stopped keeps the trials that it has done.
    """

    key = "studies"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.offer = Offer(workspace, "study methods", lambda m: m.key in PAPER_METHODS, False)
        for signal in (workspace.judging_changed, workspace.plan_changed):
            signal.connect(self._announce)

    @property
    def answer_key(self) -> AnswerKey:
        """A partial key also knows the seeds and the lab's results."""
        workspace = self.workspace
        return self._key(workspace.key.complete, workspace.known_essential)

    def findings(self, study: str) -> Findings | None:
        return self._findings.get(self._slot(study), (None,))[0]

    def outdated(self, study: str) -> bool:
        """Whether the findings drew on other known essential proteins than today's."""
        found = self._findings.get(self._slot(study))
        return bool(
            found and not np.array_equal(found[1], np.flatnonzero(self.answer_key.essential))
        )

    def running(self, study: str) -> bool:
        return _job(study) in self.workspace.jobs.running

    def set_protocol(self, protocol: Protocol) -> None:
        self.protocols[protocol.study] = protocol

    def run(self, study: str) -> None:
        """Raises at once if the settings are impossible, and the last findings then stay."""
        workspace, key, slot = self.workspace, self.answer_key, self._slot(study)
        protocol = replace(self.protocols[study], skip_unknown=slot[2]).fitted(key)
        evidence, methods = workspace.dataset.evidence, self.offer.methods
        if not methods:
            raise EssguiError("Tick at least one method.")

        def arrive(findings: Findings) -> None:
            self._findings[slot] = (findings, np.flatnonzero(key.essential))
            workspace.touch()
            self.changed.emit()

        workspace.jobs.start(
            _job(study),
            f"Study: {study}",
            lambda progress: run_study(evidence, key, methods, protocol, progress),
            arrive,
            on_partial=arrive,
            on_end=self.changed.emit,
        )
        self.changed.emit()

    def stop(self, study: str) -> None:
        self.workspace.jobs.cancel(_job(study))

    def save(self) -> State:
        # Given seed sets are positions in this network, so they cannot outlive a change to it.
        protocols = [asdict(replace(p, seed_draws=())) for p in self.protocols.values()]
        return {
            "kept": {"ticks": dict(self.offer.ticks), "protocols": protocols},
            "draws": {study: p.seed_draws for study, p in self.protocols.items()},
            "findings": [self._stored(*pair) for pair in self._findings.values()],
        }

    def restore(self, state: State) -> None:
        kept = state.get("kept", {})
        self.offer.reset(kept.get("ticks", {}))
        self.protocols = {study: Protocol(study) for study in STUDIES}
        for fields in kept.get("protocols", ()):
            draws = state.get("draws", {}).get(fields["study"], ())
            self.set_protocol(_protocol(fields | {"seed_draws": draws}))
        self._findings: dict[_Slot, tuple[Findings, Indices]] = {}
        for stored in state.get("findings", ()):
            findings, known = self._restored(stored)
            protocol = findings.protocol
            slot = (protocol.study, findings.complete_key, protocol.skip_unknown)
            self._findings[slot] = (findings, known)

    def _announce(self) -> None:
        self.changed.emit()

    def _slot(self, study: str) -> _Slot:
        complete = self.workspace.key.complete
        return study, complete, complete and self.workspace.skip_unknown

    def _key(self, complete: bool, known: Indices) -> AnswerKey:
        if complete:
            return replace(self.workspace.key, complete=True)
        status = np.full(self.workspace.dataset.network.size, Status.UNKNOWN, np.int8)
        status[known] = Status.ESSENTIAL
        return AnswerKey(status, complete=False)

    def _stored(self, findings: Findings, known: Indices) -> State:
        return {
            "protocol": asdict(findings.protocol),
            "complete": findings.complete_key,
            "known": list(self.workspace.dataset.network.proteins[known]),
            "methods": [method.key for method in findings.methods],
            "ranks": findings.ranks.tolist(),
            "values": pd.DataFrame({"value": findings.values.ravel()}),
            "problems": dict(findings.problems),
        }

    def _restored(self, stored: State) -> tuple[Findings, Indices]:
        dataset, protocol = self.workspace.dataset, _protocol(stored["protocol"])
        known, ranks = locate(dataset.network, stored["known"]), np.array(stored["ranks"])
        methods = tuple(find_method(key, dataset.evidence) for key in stored["methods"])
        trials = tuple(protocol.trials(self._key(stored["complete"], known)))
        shape = (-1, len(methods), 2, CURVE.start + len(ranks))
        values = stored["values"]["value"].to_numpy().reshape(shape)
        parts = (stored["complete"], methods, trials, ranks, values, stored["problems"])
        return Findings(protocol, *parts), known


def _job(study: str) -> str:
    return f"study {study}"


def _protocol(fields: State) -> Protocol:
    """From JSON, where tuples have become lists."""
    plain: State = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    return replace(Protocol(**plain), seed_draws=tuple(map(tuple, fields["seed_draws"])))
