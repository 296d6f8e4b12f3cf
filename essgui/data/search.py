"""Finding proteins by any part of their identifier, name, aliases or description."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from essgui.data.arrays import Mask
from essgui.data.dataset import Dataset


class Search:
    def __init__(self, dataset: Dataset) -> None:
        names = dataset.names
        rows = zip(
            dataset.network.proteins, names.name, names.aliases, names.description, strict=True
        )
        self._texts = pa.array(
            [" ".join((i, name, *aliases, about)).casefold() for i, name, aliases, about in rows],
            pa.large_string(),
        )

    def matches(self, query: str) -> Mask:
        """The proteins that have every word of the query, in any case."""
        found = np.ones(len(self._texts), bool)
        for word in query.casefold().split():
            found &= pc.match_substring(self._texts, word).to_numpy(zero_copy_only=False)
        return found
