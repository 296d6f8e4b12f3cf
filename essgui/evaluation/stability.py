"""How much a candidate's place depends on the luck of the seeds and of the measured network."""

from dataclasses import replace

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.defaults import BENCH_BUDGET, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.perturbation import add_interactions, remove_interactions
from essgui.methods.expansion import expand
from essgui.methods.method import Method
from essgui.methods.run import UNSTEERED, Steering

NETWORKS = 8
SEED_SETS = 5
SEEDS_DROPPED = 0.2
INTERACTIONS_CHANGED = 0.05


def stability(
    evidence: Evidence,
    method: Method,
    seeds: Indices,
    top: int = BENCH_BUDGET,
    steering: Steering = UNSTEERED,
    *,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> Floats:
    """For each protein, the share of 40 reruns in which it is among the first `top` picks.

    Each rerun drops a fifth of the seeds, and replaces a twentieth of the interactions with
    random ones. A seedless method is rerun once on each of the 8 changed networks. Seeds, and
    proteins that the user has decided on, get NaN.
    """
    if top < 1:
        raise EssguiError("Stability needs a top of at least 1.")
    seeds, method = np.unique(seeds).astype(np.int64), method.affordable(evidence)
    random = np.random.default_rng(random_state)
    reruns = SEED_SETS if method.uses_seeds else 1
    dropping = round(SEEDS_DROPPED * len(seeds)) if method.uses_seeds else 0
    dropped = [
        [random.permutation(seeds)[:dropping] for _ in range(reruns)] for _ in range(NETWORKS)
    ]
    quiet = Progress(stop=progress.stop)

    def picks_on(number: int) -> Indices:
        changed = _changed(evidence, number, random_state, quiet)
        weights, picks = None, []
        for left_out in dropped[number]:
            quiet.check()
            # A dropped seed may join again like any protein, but takes no candidate's place.
            steered = replace(steering, skipped=np.r_[steering.skipped, left_out])
            kept = np.setdiff1d(seeds, left_out)
            if weights is None:
                run = method.run(changed, kept, steered, quiet)
            else:
                run = expand(changed.network, weights, kept, steered, top)
            weights = run.weights
            picks.append(run.picks[:top])
        return np.concatenate(picks)

    if method.uses_seeds:
        picks = list(parallel_map(picks_on, range(NETWORKS), progress))
    else:
        # A centrality uses every core itself, and several at once could exhaust the memory.
        picks = []
        for number in range(NETWORKS):
            progress.update(number / NETWORKS)
            picks.append(picks_on(number))
    picked = np.concatenate(picks)
    share = np.bincount(picked, minlength=evidence.network.size) / (NETWORKS * reruns)
    share[np.r_[seeds, steering.touched]] = np.nan
    return share


def _changed(evidence: Evidence, number: int, random_state: int, progress: Progress) -> Evidence:
    """One of the changed networks. They are kept, with their weights, for the next seeds."""

    def change() -> Evidence:
        random = np.random.default_rng([random_state, number])
        thinned = remove_interactions(evidence.network, INTERACTIONS_CHANGED, random)
        return evidence.with_network(add_interactions(thinned, INTERACTIONS_CHANGED, random))

    return evidence.remember(("changed network", number, random_state), change, progress)
