"""Eigenvector centrality."""

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.parallel import ONE_BLAS_THREAD
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import Part, components

_SAME_EIGENVALUE = 1e-10
_STEPS, _RESTARTS = 40, 500
_POLISH = 30


@ONE_BLAS_THREAD
def eigenvector(evidence: Evidence, progress: Progress) -> Floats:
    """The principal eigenvector of the adjacency matrix: non-negative, of unit length.

    It is exactly 0 outside the component with the largest eigenvalue. When several share that,
    it is the all-ones vector projected on their eigenvectors.
    """
    scores, eigenvalue = np.zeros(evidence.network.size), np.zeros(evidence.network.size)
    leading = 0.0
    for part in components(evidence.network):
        if part.degree[0] >= leading:  # no eigenvalue exceeds the largest degree
            value, vector = principal_pair(part, progress)
            scores[part.proteins], eigenvalue[part.proteins] = vector * vector.sum(), value
            leading = max(leading, value * (1 - _SAME_EIGENVALUE))
    scores[eigenvalue < leading] = 0
    return scores / np.linalg.norm(scores)


def principal_pair(part: Part, progress: Progress) -> tuple[float, Floats]:
    """The largest eigenvalue of one component and its eigenvector, by restarted Lanczos."""
    vector = np.full(part.size, part.size**-0.5)
    if part.degree.min() == part.degree.max():
        return float(part.degree[0]), vector
    for _ in range(_RESTARTS):
        value, vector = _lanczos(part, vector, progress)
        if np.linalg.norm(part.spread(vector) - value * vector) < 1e-13 * value:
            # Entries below the rounding error are noise until rebuilt from their neighbours.
            for _ in range(_POLISH):
                vector = part.spread(vector) / value
            return value, vector
    raise EssguiError(
        "Eigenvector centrality does not settle on this network, which is close to a long chain. "
        "Choose another method."
    )


def _lanczos(part: Part, start: Floats, progress: Progress) -> tuple[float, Floats]:
    steps = min(_STEPS, part.size)
    basis, projected = np.zeros((steps + 1, part.size)), np.zeros((steps, steps))
    basis[0] = start
    for step in range(steps):
        progress.check()
        known, image = basis[: step + 1], part.spread(basis[step])
        for _ in range(2):  # one pass leaves too much of the known directions behind
            overlap = known @ image
            projected[step, : step + 1] += overlap
            image -= overlap @ known
        length = np.linalg.norm(image)
        if length < 1e-14 * projected[0, 0]:
            break
        basis[step + 1] = image / length
    values, vectors = np.linalg.eigh(projected[: step + 1, : step + 1])
    vector = np.abs(vectors[:, -1] @ known)
    return float(values[-1]), vector / np.linalg.norm(vector)
