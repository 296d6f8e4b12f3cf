"""The settings of an evolution, and the three presets."""

from dataclasses import dataclass, replace
from typing import Any

from essgui.data.errors import EssguiError

FITNESSES = ("sspn", "auc")
# A head of 40 is the longest whose values cannot overflow double precision.
LIMITS = {
    "population": (10, 100_000),
    "generations": (1, 100_000),
    "genes": (1, 24),
    "head": (2, 40),
    "tail": (0, 100),
    "selected": (0.001, 1),
    "mutation": (0, 1),
    "transposition": (0, 1),
    "crossover": (0, 1),
    "size_penalty": (0, 0.1),
}
_MOST_SYMBOLS = 20_000_000


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's.

    Rates are the share of chromosomes that an operator changes in a generation; each of the two
    transpositions and of the two crossovers has that rate. `selected` is the share that breeds.
    A tail is lengthened to head + 1 if need be. Several genes are linked by a weighted sum.
    `size_penalty` is taken off the fitness for each expressed symbol.
    """

    population: int = 12_000
    generations: int = 500
    genes: int = 1
    head: int = 20
    tail: int = 40
    selected: float = 0.3
    mutation: float = 0.25
    transposition: float = 0.1
    crossover: float = 0.1
    fitness: str = "sspn"
    size_penalty: float = 0.0

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            value, whole = getattr(self, name), Settings.__annotations__[name] is int
            if not low <= value <= high or (whole and not hasattr(value, "__index__")):
                raise EssguiError(
                    f"The setting {name.replace('_', ' ')!r} must be a {'whole ' * whole}number "
                    f"from {low:,} to {high:,}, not {value}."
                )
        if self.fitness not in FITNESSES:
            raise EssguiError(f"The fitness is {' or '.join(FITNESSES)}, not {self.fitness!r}.")
        if self.population * self.genes * self.length > _MOST_SYMBOLS:
            raise EssguiError(
                f"That population would hold over {_MOST_SYMBOLS:,} symbols. Make it smaller, or "
                "use fewer or shorter genes."
            )

    @property
    def length(self) -> int:
        return self.head + max(self.tail, self.head + 1)


_LINKED = Settings(population=500, tail=0, mutation=0.8, fitness="auc")
PRESETS = {
    "quick": replace(_LINKED, generations=60, genes=6, head=3, size_penalty=0.0002),
    "thorough": replace(_LINKED, population=1000, generations=150, genes=12, head=3),
    "paper": Settings(),
}
PRESET_HINTS = {
    "quick": "A short sum of small terms, in seconds.",
    "thorough": "A longer sum of small terms: the most accurate.",
    "paper": "One long gene with the settings of Zhong et al. 2013. It takes minutes.",
}
DEFAULT_PRESET = "quick"


def preset_settings(preset: str = DEFAULT_PRESET, **changes: Any) -> Settings:
    """A preset with some of its settings changed. None changes nothing."""
    if preset.lower() not in PRESETS:
        raise EssguiError(f"There is no preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
    if unknown := changes.keys() - {*LIMITS, "fitness"}:
        raise EssguiError(
            f"There is no setting {min(unknown)!r}. Choose from: {', '.join(LIMITS)}, fitness."
        )
    return replace(PRESETS[preset.lower()], **{k: v for k, v in changes.items() if v is not None})
