"""The table that classifiers learn from: a row for each protein and a column for each feature."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.methods.gep.genes import FUNCTIONS
from essgui.methods.method import Method
from essgui.methods.registry import METHODS

Source = Literal["score", "compartment", "own"]
# What holds of a feature's values in any dataset, so that formulas may be shortened by it.
Domain = Literal["signed", "non-negative", "binary"]

PAPER_SCORES = ("dc", "bc", "cc", "sc", "ec", "ic", "nc", "pec", "wdc", "ion")
# Words that stand for several features when the user lists them.
GROUPS = ("default", "scores", "compartments", "own")
NO_COMPARTMENTS = "Compartments need a localisation file."


@dataclass(frozen=True)
class Feature:
    """`name` is its word in formulas. `unavailable` says why this dataset cannot give it."""

    name: str
    title: str
    explanation: str
    source: Source
    domain: Domain
    compute: Callable[[Progress], Any] | None = field(default=None, compare=False, repr=False)
    unavailable: str | None = None

    @property
    def by_default(self) -> bool:
        """The paper's features, and the user's own."""
        return self.source != "score" or self.name in PAPER_SCORES


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """Each column is divided by its largest absolute value."""

    features: tuple[Feature, ...]
    values: Floats

    @cached_property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @cached_property
    def columns(self) -> dict[str, Floats]:
        return dict(zip(self.names, np.ascontiguousarray(self.values.T), strict=True))

    def rows(self, proteins: Indices) -> FeatureTable:
        return FeatureTable(self.features, self.values[proteins])


def list_features(evidence: Evidence) -> list[Feature]:
    """Every score that needs no seeds, the paper's first; the compartments; the user's own."""
    keys = dict.fromkeys([*PAPER_SCORES, *(k for k, m in METHODS.items() if not m.uses_seeds)])
    features = [_score(METHODS[key], evidence) for key in keys]
    taken = set(METHODS)

    def located(group: int, _: Progress) -> Indices:
        assert evidence.localisation is not None
        return np.bincount(evidence.localisation.members(group), minlength=evidence.network.size)

    for group, title in enumerate(evidence.localisation.names if evidence.localisation else ()):
        explanation = f"1 if the protein is found in this compartment ({title}), otherwise 0."
        name, compute = formula_name(title, taken), partial(located, group)
        features.append(Feature(name, title, explanation, "compartment", "binary", compute))
    for title, values in evidence.features.items():
        explanation = "A column of your own. A protein without a value gets the median."
        name, compute = formula_name(title, taken), partial(lambda v, _: v, values)
        features.append(Feature(name, title, explanation, "own", "signed", compute))
    return features


def _score(method: Method, evidence: Evidence) -> Feature:
    def compute(progress: Progress) -> Floats:
        return method.affordable(evidence).rank(evidence, progress=progress).scores

    # Only correlations of expression can be negative.
    domain: Domain = "signed" if "expression" in method.needs else "non-negative"
    missing = method.unavailable(evidence)
    return Feature(method.key, method.name, method.explanation, "score", domain, compute, missing)


def formula_name(title: str, taken: set[str]) -> str:
    """A title as a variable's name that is not yet in `taken`, to which it is added."""
    name = _word(title)
    name = name if name[:1].isalpha() else f"x{name}"
    while name in taken or name in (*FUNCTIONS, *GROUPS) or keyword.iskeyword(name):
        name += "_"
    taken.add(name)
    return name


def _word(title: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", title).casefold()).strip("_")


def choose_features(evidence: Evidence, names: Iterable[str] | None = None) -> list[Feature]:
    """By name, title or one of `GROUPS`. Their order has no effect."""
    features = list_features(evidence)
    usable = [feature for feature in features if not feature.unavailable]
    meaning = {_word(f.title): [f] for f in reversed(features)} | {f.name: [f] for f in features}
    meaning["default"] = [f for f in usable if f.by_default]
    for group, source in zip(GROUPS[1:], ("score", "compartment", "own"), strict=True):
        meaning[group] = [f for f in meaning["default"] if f.source == source]
    listed = ["default"] if names is None else names
    chosen: set[Feature] = set()
    for name in filter(None, map(str.strip, listed)):
        if (found := meaning.get(name, meaning.get(_word(name)))) is None:
            choices = ", ".join([*GROUPS, *(feature.name for feature in usable)])
            raise EssguiError(f"There is no feature called {name!r}. Choose from: {choices}.")
        reason = found[0].unavailable if found else f"This dataset has no features in {name!r}."
        if reason:
            raise EssguiError(f"{reason} Add that file to the dataset, or leave the feature out.")
        chosen.update(found)
    if not chosen:
        raise EssguiError("Choose at least one feature to learn from.")
    return [feature for feature in features if feature in chosen]


def missing_features(evidence: Evidence) -> str:
    """Which of the paper's features this dataset cannot give, and why; empty if it has all."""
    reasons = [METHODS[key].unavailable(evidence) for key in PAPER_SCORES]
    reasons.append(None if evidence.localisation else NO_COMPARTMENTS)
    return " ".join(filter(None, reasons))


def sampling_note(evidence: Evidence, names: Iterable[str]) -> str:
    """Which of these features are estimates on a network this large; empty if none is."""
    scores = [METHODS[name] for name in names if name in METHODS]
    sampled = ", ".join(method.name for method in scores if method.affordable(evidence) != method)
    return sampled and f"On a network this large, these are estimated from a sample: {sampled}."


def find_inputs(evidence: Evidence, wanted: Mapping[str, tuple[Source, str]]) -> list[Feature]:
    """The features that a model knows by name, source and title. Names all that are missing."""
    features, found, reasons = list_features(evidence), [], []
    for name, (source, title) in wanted.items():
        alike = [
            f
            for f in features
            if f.source == source
            and (f.name == name if source == "score" else _word(f.title) == _word(title))
        ]
        feature = max(alike, key=lambda f: f.title == title, default=None)
        if feature and not feature.unavailable:
            found.append(feature)
        else:
            kind = {"own": "column"}.get(source, source)
            reasons.append(str(feature.unavailable) if feature else f"It has no {kind} {title!r}.")
    if reasons:
        raise EssguiError(
            f"This dataset lacks features that the model uses. {' '.join(reasons)} Add them to "
            "the dataset, or train a model without them."
        )
    return found


def feature_table(
    evidence: Evidence, features: Sequence[Feature], progress: Progress = SILENT
) -> FeatureTable:
    """No label is involved, so one table serves every fold."""
    values = np.empty((evidence.network.size, len(features)))
    titled = []
    for done, feature in enumerate(features):
        if feature.source == "score":
            feature = replace(feature, title=METHODS[feature.name].affordable(evidence).name)
        part = progress.part(done / len(features), (done + 1) / len(features))
        part.update(0, f"Computing {feature.title}")
        assert feature.compute, "only features from `list_features` can be computed"
        values[:, done] = _scaled(np.asarray(feature.compute(part), float))
        titled.append(feature)
    return FeatureTable(tuple(titled), values)


def _scaled(values: Floats) -> Floats:
    known = values[np.isfinite(values)]
    if not known.any():
        return np.zeros(len(values))
    filled = np.where(np.isnan(values), np.median(known), values).clip(known.min(), known.max())
    return filled / np.abs(known).max()
