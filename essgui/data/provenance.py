"""Where a dataset came from, and what was kept and dropped on the way in."""

from pydantic import BaseModel


class Provenance(BaseModel, frozen=True):
    taxon: int | None = None
