"""A large symmetric matrix that stores one triangle, and is inverted in place in short steps."""

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.progress import Progress


class Triangle:
    """Entry (i, j), for j <= i, is `values[offset[i] + j]`.

    The rows are stored in bands that run to the end of their diagonal block, so each band is an
    ordinary matrix that BLAS can work on.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        height = 128 if size < 2500 else 256
        self._spans = [slice(top, min(top + height, size)) for top in range(0, size, height)]
        widths = np.minimum((np.arange(size) // height + 1) * height, size)
        self.offset = np.r_[0, np.cumsum(widths)]
        self.values = np.zeros(self.offset[-1])
        self._bands = [
            self.values[self.offset[span.start] : self.offset[span.stop]].reshape(-1, span.stop)
            for span in self._spans
        ]

    def invert(self, progress: Progress) -> None:
        """Invert a positive definite matrix by the sweep operator, a block of pivots at a time."""
        bands = list(zip(self._spans, self._bands, strict=True))
        room = np.empty(max((band.size for band in self._bands), default=0))
        for k, (pivots, pivot_band) in enumerate(bands):
            block = np.tril(pivot_band[:, pivots])
            inverse = np.linalg.inv(block + np.tril(block, -1).T)
            column = np.vstack([pivot_band.T, *(band[:, pivots] for _, band in bands[k + 1 :])])
            progress.check()
            swept = column @ inverse
            for i, (span, band) in enumerate(bands):
                progress.update((k + (i / len(bands)) ** 2) / len(bands))
                if i != k:
                    update = room[: band.size].reshape(band.shape)
                    band -= np.matmul(swept[span], column[: span.stop].T, out=update)
                if i > k:
                    band[:, pivots] = swept[span]
            pivot_band[:] = swept[: pivots.stop].T
            pivot_band[:, pivots] = -inverse
        np.negative(self.values, out=self.values)

    def times(self, vector: Floats) -> Floats:
        """The product of the inverted matrix, whose diagonal blocks are whole, and a vector."""
        product = np.zeros(self.size)
        for span, band in zip(self._spans, self._bands, strict=True):
            product[span] += band @ vector[: span.stop]
            product[: span.start] += vector[span] @ band[:, : span.start]
        return product
