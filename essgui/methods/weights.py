"""Values for each interaction. CPPK, CEPPK and CDPK differ only in which of these they sum."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.network import Network

MIN_SHARED_SAMPLES = 3


def edge_clustering(network: Network) -> Floats:
    """How likely each interaction is to lie inside a cluster.

    ECC(u, v) = (common neighbours + 1) / min(degree u, degree v)   (Li et al. 2014, eq. 1)
    """
    u, v = network.edge_ends
    return (network.common_neighbours + 1) / np.minimum(network.degree[u], network.degree[v])


def triangle_share(network: Network) -> Floats:
    """The share of an interaction's possible triangles that exist; NC, WDC and ION use it.

    ECC0(u, v) = common neighbours / (min(degree u, degree v) - 1), and 0 where that is 0 / 0.
    """
    u, v = network.edge_ends
    possible = np.minimum(network.degree[u], network.degree[v]) - 1
    return network.common_neighbours / np.maximum(possible, 1)


def coexpression(evidence: Evidence) -> Floats:
    """PCC: the signed Pearson correlation of the two ends' profiles, over the samples both have.

    It is 0 when a profile is absent or constant, or fewer than three samples are shared.
    """
    network, expression = evidence.network, evidence.expression
    if expression is None:
        return np.zeros(network.edge_count)
    values = np.ascontiguousarray(expression.values, float)
    return evidence.remember("coexpression", lambda: _correlate(values, *network.edge_ends))


def cppk_weights(evidence: Evidence) -> Floats:
    return evidence.remember("cppk weights", lambda: edge_clustering(evidence.network))


def ceppk_weights(evidence: Evidence) -> Floats:
    return evidence.remember(
        "ceppk weights", lambda: cppk_weights(evidence) * coexpression(evidence)
    )


def cdpk_weights(evidence: Evidence) -> Floats:
    return np.ones(evidence.network.edge_count)


@kernel
def _correlate(values: Floats, u: Indices, v: Indices) -> Floats:
    correlation = np.zeros(len(u))
    for e in range(len(u)):
        shared = 0
        x0 = y0 = sx = sy = sxx = syy = sxy = 0.0
        for sample in range(values.shape[1]):
            x, y = values[u[e], sample], values[v[e], sample]
            if np.isfinite(x + y):
                # Measuring from the first shared sample keeps precision on large values, and
                # makes the variance of a constant profile exactly 0.
                if shared == 0:
                    x0, y0 = x, y
                x, y = x - x0, y - y0
                shared += 1
                sx, sy, sxx, syy, sxy = sx + x, sy + y, sxx + x * x, syy + y * y, sxy + x * y
        spread = (shared * sxx - sx * sx) * (shared * syy - sy * sy)
        if shared >= MIN_SHARED_SAMPLES and spread > 0:
            correlation[e] = (shared * sxy - sx * sy) / np.sqrt(spread)
    return correlation
