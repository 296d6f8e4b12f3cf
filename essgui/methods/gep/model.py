"""A trained formula, and the plain JSON that it is saved as."""

import json
import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    FiniteFloat,
    PlainValidator,
    ValidationError,
    model_validator,
)

from essgui.data.arrays import Floats
from essgui.data.errors import EssguiError, InputError
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.io.atomic import replacing
from essgui.methods.features import Source, feature_table, find_inputs
from essgui.methods.gep.formula import (
    CHAINED,
    OPERATIONS,
    UNARY,
    Formula,
    evaluate,
    features_in,
    size,
)
from essgui.methods.gep.printing import as_latex, as_text

FORMAT, VERSION = "essgui model", 1
# Far beyond anything that evolves.
_LARGEST_FILE, _LARGEST_FORMULA, _DEEPEST = 1_000_000, 5000, 125


def _formula(value: Any, depth: int = 0) -> Formula:
    if isinstance(value, str):
        return value
    if type(value) in (int, float) and abs(value) < 1e300 and math.isfinite(value):
        return float(value)
    if not (isinstance(value, list | tuple) and value and value[0] in tuple(OPERATIONS)):
        raise ValueError(f"{value!r:.40} is not a number, a feature or a known function")
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    function, *parts = value
    needed = 1 if function in UNARY else 2
    if len(parts) < needed or (len(parts) > needed and function not in CHAINED):
        raise ValueError(f"{function} cannot take {len(parts)} arguments")
    return (function, *(_formula(part, depth + 1) for part in parts))


class Input(BaseModel):
    """A feature that a formula uses. Its source and name find it in another dataset."""

    model_config = ConfigDict(frozen=True)

    source: Source
    title: str


class Model(BaseModel):
    """A protein is called essential when the formula's value is above `threshold`.

    `training` holds the AUC and SSPN on the proteins that it learned from, and `origin` the
    dataset, settings and random state that gave it.
    """

    model_config = ConfigDict(frozen=True)

    formula: Annotated[Any, PlainValidator(_formula)]
    threshold: FiniteFloat
    features: dict[str, Input]
    training: dict[str, FiniteFloat] = {}
    trained_on: str = ""
    simulated: bool = False
    origin: dict[str, float | int | str] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.size > _LARGEST_FORMULA:
            raise ValueError(f"the formula has over {_LARGEST_FORMULA:,} parts")
        if odd := set(features_in(self.formula)) ^ self.features.keys():
            raise ValueError(f"the formula and the list of features disagree about {min(odd)!r}")
        return self

    @property
    def size(self) -> int:
        return size(self.formula)

    @property
    def titles(self) -> dict[str, str]:
        return {name: feature.title for name, feature in self.features.items()}

    @property
    def text(self) -> str:
        return as_text(self.formula)

    @property
    def latex(self) -> str:
        return as_latex(self.formula, self.titles)

    def inputs(self, evidence: Evidence, progress: Progress = SILENT) -> dict[str, Floats]:
        """Its features on any dataset, each scaled by its largest absolute value there."""
        wanted = {name: (feature.source, feature.title) for name, feature in self.features.items()}
        table = feature_table(evidence, find_inputs(evidence, wanted), progress)
        return dict(zip(wanted, table.values.T, strict=True))

    def scores(self, columns: Mapping[str, Floats], count: int) -> Floats:
        """From each feature's scaled values for `count` proteins."""
        with np.errstate(all="ignore"):
            values = evaluate(self.formula, columns) + np.zeros(count)
        if not np.isfinite(values).all():
            raise EssguiError(
                "The model's formula has no finite value for some proteins. If its file was "
                "edited, look for a division by zero, or a root or logarithm of a negative number."
            )
        return values

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **self.model_dump(mode="json")}

    @classmethod
    def from_json(cls, content: Any, file: str | PathLike[str] | None = None) -> Self:
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError("This is not a model saved by essgui.", file)
        if (version := content.get("version")) != VERSION:
            newer = isinstance(version, int) and version > VERSION
            raise InputError(
                "This model was saved by a newer essgui. Update essgui to use it."
                if newer
                else "This model is damaged: it has no valid version number.",
                file,
            )
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            fault = error.errors()[0]
            parts = [*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")]
            raise InputError(f"This model is damaged: {': '.join(parts)}.", file) from None

    def save(self, path: str | PathLike[str]) -> None:
        """One line for each entry, and the formula's text for people to read."""
        entries = self.as_json() | {"text": self.text}
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
        with replacing(path) as draft:
            draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                raw = file.read(_LARGEST_FILE + 1)
            if len(raw) > _LARGEST_FILE:
                raise InputError("This is not a model saved by essgui: it is over 1 MB.", path)
            return cls.from_json(json.loads(raw), path)
        except OSError as error:
            raise InputError(f"Could not read this model: {error.strerror}.", path) from None
        except (ValueError, RecursionError) as error:
            cause = "This is not a model saved by essgui, or it is damaged: it is not valid JSON."
            raise InputError(cause, path, getattr(error, "lineno", None)) from None
