"""Where the work stands, in a few words."""

import numpy as np

from essgui.data.arrays import Indices, Texts
from essgui.workspace.workspace import Workspace


def standing(workspace: Workspace, protein: int) -> str:
    """Where a protein stands in the run, and what is known of it, in a few words."""
    decision = workspace.decision(protein)
    rank = int(workspace.run.rank[protein]) if workspace.run is not None else 0
    if protein in workspace.seeds:
        places = ["seed"]
    else:
        place = f"pick {rank:,}" if rank <= workspace.step else f"joins at step {rank:,}"
        places = [place if rank else "", decision.action_words]
    known = (
        ""
        if places == ["seed"] and not workspace.key.status[protein]
        else workspace.key.words[protein]
    )
    known = f"{decision.result_words} in the lab" if decision.result_words else known
    return ", ".join(filter(None, [*places, known]))


def statuses(workspace: Workspace, proteins: Indices) -> Texts:
    """What is known of each protein: a lab result comes before the dataset's lists."""
    words, position = workspace.key.words[proteins], workspace.dataset.network.position
    words[np.isin(proteins, workspace.seeds) & (words == "untested")] = "seed"
    for decision in workspace.plan.decisions:
        if decision.essential is not None and decision.protein in position:
            result = "confirmed" if decision.essential else "ruled out"
            words[proteins == position[decision.protein]] = result
    return words


def summary(workspace: Workspace) -> list[str]:
    """The dataset, the step and the hits so far, for a status line."""
    network, run, step = workspace.dataset.network, workspace.run, workspace.step
    size = f"{network.size:,} proteins, {network.edge_count:,} interactions"
    parts = [f"{workspace.dataset.title}: {size}"]
    if run is not None:
        parts.append(f"step {step:,}")
        own = run.picks[:step][~run.by_hand[:step]]
        if workspace.key.complete and len(own):
            parts.append(f"{workspace.key.essential[own].sum():,} of {len(own):,} known essential")
    return parts
