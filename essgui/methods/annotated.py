"""Scores that need no seeds and draw on expression or on gene length."""

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.evidence import Evidence
from essgui.data.progress import Progress
from essgui.methods.centrality.local import clustering_coefficient
from essgui.methods.weights import ceppk_weights, coexpression, triangle_share


def pec(evidence: Evidence, progress: Progress) -> Floats:
    """The sum of ECC x PCC over a protein's interactions."""
    return evidence.network.sum_over_edges(ceppk_weights(evidence))


def weighted_degree(evidence: Evidence, progress: Progress) -> Floats:
    """WDC: the sum of (ECC0 + PCC) / 2 over a protein's interactions."""
    network = evidence.network
    return network.sum_over_edges((triangle_share(network) + coexpression(evidence)) / 2)


def coexpression_weighted_clustering(evidence: Evidence, progress: Progress) -> Floats:
    """CoEWC: the sum over neighbours v of PCC(u, v) x v's clustering coefficient."""
    network, pcc = evidence.network, coexpression(evidence)
    (u, v), clustering, n = network.edge_ends, clustering_coefficient(network), network.size
    total = np.bincount(u, pcc * clustering[v], n) + np.bincount(v, pcc * clustering[u], n)
    return total.astype(float)


def reading_frame_length(evidence: Evidence, progress: Progress) -> Floats:
    """ORFL. A gene of unknown length scores 0."""
    assert evidence.length is not None
    return np.nan_to_num(evidence.length)
