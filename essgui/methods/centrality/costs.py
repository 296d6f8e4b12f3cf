"""Rough seconds that the slow scores take on two cores, from the degrees alone.

The constants are fitted to networks of 5,000 to 50,000 proteins and up to a million interactions.
"""

import numpy as np

from essgui.data.network import Network

# Past this mean degree of a neighbour, a few leading directions settle every subgraph centrality.
_DENSE = 55


def betweenness(network: Network) -> float:
    return 4.5e-10 * network.size * _sweep(network)


def closeness(network: Network) -> float:
    return 1.2e-11 * network.size * _sweep(network)


def bottleneck(network: Network) -> float:
    return 1.4e-8 * network.size**2


def subgraph(network: Network) -> float:
    degree = network.degree.astype(float)
    neighbours_degree = np.sum(degree**2) / max(1, degree.sum())
    if neighbours_degree > _DENSE:
        return 7e-9 * neighbours_degree * _sweep(network)
    return 2e-9 * network.size * _sweep(network)


def information(network: Network) -> float:
    core = np.sum(network.degree / (network.degree + 22))
    return 2.5e-11 * float(core) ** 3


def _sweep(network: Network) -> float:
    """Steps in one pass over the network. They get slower as the proteins outgrow the cache."""
    return (2 * network.edge_count + 4 * network.size) * (1 + network.size / 30_000)
