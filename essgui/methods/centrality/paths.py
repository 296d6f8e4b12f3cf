"""Closeness and betweenness, by breadth-first searches from 64 sources at once, a bit for each."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.defaults import RANDOM_STATE
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.lanes import WIDTH, blank, count_bits, load, only, repeat, store
from essgui.methods.centrality.parts import Part, batches, component_sizes, hubs_first, part_of

SAMPLED_SOURCES = 2048
_WORD = 64


def closeness(evidence: Evidence, progress: Progress) -> Floats:
    """(n - 1) / the sum of distances to all others, an unreachable protein being n away."""
    network, n = evidence.network, evidence.network.size
    part = part_of(network, hubs_first(network))

    def distances_from(sources: Indices) -> Indices:
        return _distance_sums(part.indptr, part.indices, sources)

    total = n * (n - component_sizes(network))
    work = batches(_close_together(part, np.arange(n)), 4 * _WORD)
    total[part.proteins] += sum(parallel_map(distances_from, work, progress))
    return (n - 1) / np.maximum(total, 1)


def betweenness(evidence: Evidence, progress: Progress) -> Floats:
    """The sum, over pairs of other proteins, of the share of their shortest paths through u."""
    return _betweenness(evidence.network, evidence.network.size, progress)


def sampled_betweenness(evidence: Evidence, progress: Progress) -> Floats:
    """An unbiased estimate from the paths that start at a random sample of proteins."""
    return _betweenness(evidence.network, SAMPLED_SOURCES, progress)


def sample_of(size: int, count: int) -> Indices:
    """`count` of the numbers below `size`, or all of them; the same on every run."""
    return np.sort(np.random.default_rng(RANDOM_STATE).permutation(size)[:count])


def _betweenness(network: Network, source_count: int, progress: Progress) -> Floats:
    # Every path from a leaf runs through its one neighbour, which therefore stands in for it.
    leaves = np.bincount(
        network.indices[network.indptr[:-1][network.degree == 1]], None, network.size
    )
    scores = leaves * (component_sizes(network) - 1 - leaves) + leaves * (leaves - 1) / 2
    part = part_of(network, hubs_first(network)[: np.count_nonzero(network.degree > 1)])
    weight = 1.0 + leaves[part.proteins]

    def dependencies(sources: Indices) -> Floats:
        scratch = blank(part.size), blank(part.size), blank(part.size), blank(part.size)
        return _dependencies(part.indptr, part.indices, weight, sources, *scratch).sum(axis=1)

    sources = _close_together(part, sample_of(part.size, source_count))
    for found in parallel_map(dependencies, batches(sources, _WORD), progress):
        scores[part.proteins] += found * (part.size / len(sources) / 2)
    return scores


def _close_together(part: Part, sources: Indices) -> Indices:
    """Neighbours of one hub reach any protein at nearly the same level, and so share its work."""
    hub = np.arange(part.size)
    np.minimum.at(hub, np.repeat(hub, part.degree), part.indices.astype(np.int64))
    return sources[np.argsort(hub[sources], kind="stable")]


@kernel
def _levels(indptr: Indices, indices: Indices, sources: Indices) -> tuple[Indices, ...]:
    """Entries `starts[d]` to `starts[d + 1]`: a protein, and the sources that are d from it."""
    n = len(indptr) - 1
    protein, bits = (
        np.empty(n * len(sources) + 1, np.uint32),
        np.empty(n * len(sources) + 1, np.uint64),
    )
    starts = np.zeros(n + 2, np.int64)
    seen, fresh = np.zeros(n, np.uint64), np.zeros(n, np.uint64)
    everyone = np.uint64(0)
    for i, source in enumerate(sources):
        protein[i], bits[i] = source, np.uint64(1) << np.uint64(i)
        seen[source] = bits[i]
        everyone |= bits[i]
    level, start, end = 0, 0, len(sources)
    while start < end:
        level += 1
        starts[level] = filled = end
        reach = 0
        for i in range(start, end):
            reach += indptr[protein[i] + 1] - indptr[protein[i]]
        if 6 * reach < len(indices) + n:
            # A small frontier tells its neighbours.
            for i in range(start, end):
                for slot in range(indptr[protein[i]], indptr[protein[i] + 1]):
                    v = indices[slot]
                    news = bits[i] & ~seen[v]
                    protein[filled] = v
                    filled += (fresh[v] == 0) & (news != 0)
                    fresh[v] |= news
            for i in range(end, filled):
                bits[i], fresh[protein[i]] = fresh[protein[i]], 0
        else:
            # With a large one it is quicker for the unfinished proteins to ask theirs.
            for u in range(n):
                if seen[u] != everyone:
                    news = np.uint64(0)
                    for slot in range(indptr[u], indptr[u + 1]):
                        news |= seen[indices[slot]]
                    protein[filled], bits[filled] = u, news & ~seen[u]
                    filled += bits[filled] != 0
        for i in range(end, filled):
            seen[protein[i]] |= bits[i]
        start, end = end, filled
    return protein, bits, starts[: level + 1]


@kernel
def _distance_sums(indptr: Indices, indices: Indices, sources: Indices) -> Indices:
    total = np.zeros(len(indptr) - 1, np.int64)
    for first in range(0, len(sources), _WORD):
        protein, bits, starts = _levels(indptr, indices, sources[first : first + _WORD])
        for level in range(1, len(starts) - 1):
            for i in range(starts[level], starts[level + 1]):
                total[protein[i]] += level * count_bits(bits[i])
    return total


@kernel
def _dependencies(
    indptr: Indices,
    indices: Indices,
    weight: Floats,
    sources: Indices,
    paths: Floats,
    onward: Floats,
    pending: Floats,
    total: Floats,
) -> Floats:
    """Brandes's two passes, a source in each lane.

    A level is summed into `pending` before any of it is written. Of a protein's neighbours, only
    those one level nearer (or, going back, one further) then hold anything but 0.
    """
    protein, bits, starts = _levels(indptr, indices, sources)
    source_weight = np.zeros((1, WIDTH))
    for first in range(0, len(sources), WIDTH):
        shift = np.uint64(first)
        paths.fill(0)
        onward.fill(0)
        for lane, source in enumerate(sources[first : first + WIDTH]):
            paths[source, lane], source_weight[0, lane] = 1, weight[source]
        for level in range(1, len(starts) - 1):
            entries = slice(starts[level], starts[level + 1])
            here, lanes = _sum_level(
                indptr, indices, protein[entries], bits[entries], shift, paths, pending
            )
            for i, u in enumerate(here):
                store(paths, u, load(paths, u) + only(lanes[i], load(pending, i)))
        for level in range(len(starts) - 2, 0, -1):
            entries = slice(starts[level], starts[level + 1])
            here, lanes = _sum_level(
                indptr, indices, protein[entries], bits[entries], shift, onward, pending
            )
            for i, u in enumerate(here):
                beyond, count = load(pending, i), load(paths, u)
                store(
                    onward, u, load(onward, u) + only(lanes[i], beyond + repeat(weight[u]) / count)
                )
                share = only(lanes[i], beyond * count * load(source_weight, 0))
                store(total, u, load(total, u) + share)
    return total


@kernel
def _sum_level(
    indptr: Indices,
    indices: Indices,
    proteins: Indices,
    bits: Indices,
    shift: int,
    values: Floats,
    sums: Floats,
) -> tuple[Indices, Indices]:
    """The proteins that these 16 sources reach at a level, and their lanes. Fills `sums`."""
    here, lanes = np.empty(len(proteins), np.uint32), np.empty(len(proteins), np.uint16)
    count = 0
    for i in range(len(proteins)):
        here[count], lanes[count] = proteins[i], bits[i] >> shift
        count += lanes[count] != 0
    for i in range(count):
        total = repeat(0.0)
        for slot in range(indptr[here[i]], indptr[here[i] + 1]):
            total = total + load(values, indices[slot])
        store(sums, i, total)
    return here[:count], lanes
