"""The most enriched terms as bars."""

import math

import numpy as np

from essgui.data.arrays import Texts
from essgui.evaluation.enrichment import SIGNIFICANT, Enrichment
from essgui.figures.plot import NEUTRAL, Plot, Series

TERMS_SHOWN = 12
_SIGNIFICANT_COLOUR = "#0072B2"


def enrichment_plot(
    enrichment: Enrichment, labels: Texts, subject: str, count: int = TERMS_SHOWN
) -> Plot:
    """Row i of the plot is term i of `enrichment`. `subject` names the proteins tested."""
    title = f"Enrichment of {subject}"
    shown = min(count, len(enrichment.term))
    if not shown:
        return Plot(title, note="None of these proteins has a term.")
    rows, strength = np.arange(shown), -enrichment.log_fdr[:shown] / math.log(10)
    passed = rows < enrichment.significant
    kinds = (
        (f"FDR ≤ {SIGNIFICANT}", passed, _SIGNIFICANT_COLOUR),
        ("Not significant", ~passed, NEUTRAL),
    )
    series = tuple(
        Series(label, strength[mine], rows[mine], colour, "bars")
        for label, mine, colour in kinds
        if mine.any()
    )
    names = tuple(
        f"{labels[row]} ({len(enrichment.members[row])}/{enrichment.term_size[row]})"
        for row in rows
    )
    return Plot(
        title,
        "−log10 FDR (false discovery rate)",
        series=series,
        x_range=(0, 1.04 * max(strength.max(), -math.log10(SIGNIFICANT))),
        categories=names,
        note=f"In brackets: members here / in the network. Hypergeometric test against "
        f"{enrichment.background:,} proteins, Benjamini-Hochberg over {enrichment.tested:,} terms.",
    )
