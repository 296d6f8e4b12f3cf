"""Find probably essential proteins in an interaction network, and see why.

>>> import essgui
>>> dataset = essgui.load("demo")
>>> candidates = essgui.expand(dataset, essgui.random_seeds(dataset, 40), steps=30)
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Imported on first use, so that `import essgui` and the window start without the heavy libraries.
_HOMES = {
    "load": "api.datasets",
    "datasets": "api.datasets",
    "inspect": "api.datasets",
    "from_networkx": "api.datasets",
    "to_networkx": "api.datasets",
    "random_seeds": "api.seeds",
    "expand": "api.rankings",
    "rank": "api.rankings",
    "list_methods": "api.rankings",
    "compare": "api.comparisons",
    "study": "api.comparisons",
    "reproduce": "api.papers",
    "recovery": "api.estimates",
    "stability": "api.estimates",
    "train": "api.models",
    "predict": "api.models",
    "GEPClassifier": "methods.gep.estimator",
    "enrich": "api.candidates",
    "shortlist": "api.candidates",
    "replay": "api.projects",
    "report": "api.projects",
    "simulate": "data.simulated",
    "EssguiError": "data.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'essgui' has no attribute {name!r}")
    return getattr(import_module(f"essgui.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
