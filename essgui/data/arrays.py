"""Names for the arrays that the layers exchange. Proteins are positions in `Network.proteins`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Texts = NDArray[np.object_]

NO_PROTEINS: Indices = np.empty(0, np.int64)
