"""Running a study: every method on the same seed sets and the same changed networks."""

import time
from collections.abc import Sequence

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.dataset import AnswerKey
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.metrics import judge
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.comparison import rank_each
from essgui.evaluation.findings import CURVE, Findings, curve_ranks, measure
from essgui.evaluation.protocols import Protocol, Trial
from essgui.methods.method import Method

PAPER_METHODS = ("ceppk", "cppk", "cdpk")
_PARTIAL_SECONDS = 0.3
_WARM_UP_SHARE = 0.05


def run_study(
    evidence: Evidence,
    key: AnswerKey,
    methods: Sequence[Method],
    protocol: Protocol,
    progress: Progress = SILENT,
) -> Findings:
    """Judge each trial with the seeds excluded and included. Partial findings come as it runs."""
    protocol = protocol.fitted(key)
    trials = tuple(protocol.trials(key))
    # What does not depend on the seeds is computed here, once, on all cores.
    warm = rank_each(evidence, trials[0].seeds, methods, progress.part(0, _WARM_UP_SHARE))
    able, problems = tuple(warm.require()), dict(warm.problems)
    most_seeds = max(len(trial.seeds) for trial in trials)
    ranks = curve_ranks(protocol.cutoffs, evidence.network.size - most_seeds)
    shape = (len(able), 2, CURVE.start + len(ranks))
    quiet = Progress(stop=progress.stop)

    def attempt(trial: Trial) -> tuple[Floats, dict[str, str]]:
        seen = evidence
        if trial.setting.change:
            seen = evidence.with_network(protocol.changed(evidence.network, trial))
        measured, failures = np.full(shape, np.nan), {}
        for place, method in enumerate(able):
            quiet.check()
            try:
                ranking = method.rank(seen, trial.seeds, quiet)
            except EssguiError as error:
                failures[method.key] = f"{method.name} has no result for some settings. {error}"
                continue
            for included in range(1 + key.complete):
                outcome = judge(
                    ranking,
                    key,
                    trial.seeds,
                    include_seeds=bool(included),
                    skip_unknown=protocol.skip_unknown,
                )
                measured[place, included] = measure(outcome, ranks, key.complete)
        return measured, failures

    values = np.empty((len(trials), *shape))

    def findings(done: int) -> Findings:
        return Findings(protocol, key.complete, able, trials, ranks, values[:done], dict(problems))

    running, shown = progress.part(_WARM_UP_SHARE, 1), -np.inf
    for done, (measured, failures) in enumerate(parallel_map(attempt, trials, running), 1):
        values[done - 1] = measured
        problems = failures | problems
        stage = f"{protocol.study.capitalize()}: trial {done:,} of {len(trials):,}"
        running.update(done / len(trials), stage)
        if time.monotonic() - shown > _PARTIAL_SECONDS:
            progress.partial(findings(done))
            shown = time.monotonic()
    return findings(len(trials))
