"""Rough seconds that the slow scores take on two cores, from the size of the network alone."""

import numpy as np

from essgui.data.network import Network


def _sweeps(network: Network) -> float:
    """Steps in one pass over the network for each protein."""
    return network.size * (2.0 * network.edge_count + 4 * network.size)


def betweenness(network: Network) -> float:
    return 4e-10 * _sweeps(network)


def closeness(network: Network) -> float:
    return 2e-11 * _sweeps(network)


def bottleneck(network: Network) -> float:
    return 3e-9 * network.size**2


def subgraph(network: Network) -> float:
    return 2e-9 * _sweeps(network)


def information(network: Network) -> float:
    core = int(np.count_nonzero(network.degree > 10))
    return 2e-11 * core**3
