"""Where the work stands, in a few words."""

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
