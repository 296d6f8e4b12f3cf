"""Subgraph centrality: the diagonal of exp(A), without a dense matrix.

The score of u is the squared length of row u of E = exp(A / 2), and E times a few columns is a
series of sparse products. In a dense network a few directions hold nearly all of every row, so
they are measured first. Random probes tell how much of each row is left over, and the proteins
with too much left are computed one by one.
"""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.defaults import RANDOM_STATE
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import ONE_BLAS_THREAD, parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.lanes import WIDTH, blank, load, repeat, store
from essgui.methods.centrality.parts import Part, batches, components
from essgui.methods.centrality.quadrature import log_closed_walks, series_length

_LOG_LARGEST = 700.0
_LOG_NEGLIGIBLE = np.log(1e-12)
_ROUNDS = 4
_RESCALE = 1e120


def subgraph(evidence: Evidence, progress: Progress) -> Floats:
    """Closed walks from each protein, one of length k counting 1 / k!.

    If any score is too large for a floating-point number, all are given as natural logarithms.
    """
    return _subgraph(evidence.network, True, progress)


def sampled_subgraph(evidence: Evidence, progress: Progress) -> Floats:
    """The leading directions, plus the probes' unbiased estimate of the rest."""
    return _subgraph(evidence.network, False, progress)


def _subgraph(network: Network, exact: bool, progress: Progress) -> Floats:
    logs, done = np.zeros(network.size), 0.0
    for part in components(network):
        if part.size == 1:
            break
        share = len(part.indices) / len(network.indices)
        logs[part.proteins] = _log_scores(part, exact, progress.part(done, done + share))
        done += share
    return logs if logs.max() > _LOG_LARGEST else np.exp(logs)


def _log_scores(part: Part, exact: bool, progress: Progress) -> Floats:
    radius = _eigenvalue_bound(part)
    logs, left = np.zeros(part.size), np.arange(part.size)
    if part.size > 4 * _ROUNDS * WIDTH:
        known, rest = _leading_directions(part, radius, progress)
        logs = np.logaddexp(known, rest)
        left = np.flatnonzero(~(rest < known + _LOG_NEGLIGIBLE) if exact else logs < 0)

    def one_by_one(rows: Indices) -> Floats:
        return log_closed_walks(part, radius, rows, progress)

    if len(left):
        logs[left] = np.concatenate(list(parallel_map(one_by_one, batches(left, WIDTH), progress)))
    return logs


@ONE_BLAS_THREAD
def _leading_directions(part: Part, radius: float, progress: Progress) -> tuple[Floats, Floats]:
    """Logarithms of each score's exact share in a few directions, and of the estimated rest."""
    random = np.random.default_rng(RANDOM_STATE)
    basis, known = np.zeros((part.size, 0)), np.full(part.size, -np.inf)
    for round_ in range(_ROUNDS + 1):
        probes = random.standard_normal((part.size, WIDTH)) / np.sqrt(WIDTH)
        for _ in range(2):
            probes -= basis @ (basis.T @ probes)
        missed, log_scale = _half_exponential(part, radius, probes, progress)
        rest = _log_square_lengths(missed, log_scale)
        if round_ == _ROUNDS or np.sum(~(rest < known + _LOG_NEGLIGIBLE)) <= 16 * WIDTH:
            break
        fresh = missed / np.abs(missed).max()
        for _ in range(3):  # what is new in them may be as small as the rounding error
            fresh = np.linalg.qr(fresh - basis @ (basis.T @ fresh))[0]
        basis = np.c_[basis, fresh]
        found = _half_exponential(part, radius, fresh, progress)
        known = np.logaddexp(known, _log_square_lengths(*found))
    return known, rest


def _log_square_lengths(rows: Floats, log_scale: float) -> Floats:
    largest = np.maximum(np.abs(rows).max(axis=1), np.finfo(float).tiny)
    scaled = rows / largest[:, None]
    with np.errstate(divide="ignore"):
        return np.log(np.einsum("ij,ij->i", scaled, scaled)) + 2 * (np.log(largest) + log_scale)


def _eigenvalue_bound(part: Part) -> float:
    """No eigenvalue exceeds the largest ratio (A x) / x of a positive vector x."""
    vector = np.sqrt(part.degree)
    for _ in range(min(part.size, 20)):
        vector += part.spread(vector)
        vector /= vector.max()
    return float(np.max(part.spread(vector) / vector))


def _half_exponential(
    part: Part, radius: float, columns: Floats, progress: Progress
) -> tuple[Floats, float]:
    """exp(A / 2) times the columns, and the logarithm of a factor taken out of the product.

    The power series has no negative term, so even the smallest entries come out right.
    """
    total, term, spare = blank(part.size), blank(part.size), blank(part.size)
    total[:] = term[:] = columns
    terms = series_length(radius)
    stride = 2 * int(np.clip(5e6 // len(part.indices), 1, 16))
    log_scale = 0.0
    for first in range(1, terms, stride):
        progress.check()
        _add_terms(part.indptr, part.indices, total, term, spare, first, min(first + stride, terms))
        if radius > 500 and np.abs(total).max() > _RESCALE:
            total /= _RESCALE
            term /= _RESCALE
            log_scale += np.log(_RESCALE)
    return total, log_scale


@kernel
def _add_terms(
    indptr: Indices,
    indices: Indices,
    total: Floats,
    term: Floats,
    spare: Floats,
    first: int,
    end: int,
) -> None:
    for k in range(first, end):
        factor = repeat(0.5 / k)
        for u in range(len(total)):
            walks = repeat(0.0)
            for slot in range(indptr[u], indptr[u + 1]):
                walks = walks + load(term, indices[slot])
            store(spare, u, walks * factor)
            store(total, u, load(total, u) + walks * factor)
        term, spare = spare, term
