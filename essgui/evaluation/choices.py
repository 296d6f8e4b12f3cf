"""Which methods a dataset offers, and which of them should run only when asked for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from essgui.data.evidence import Evidence
from essgui.methods.method import ON_REQUEST_SECONDS, Method
from essgui.methods.registry import METHODS, own_methods


class Choice(NamedTuple):
    """`missing` says which input the method lacks; `wait` is its expected time in seconds."""

    method: Method
    missing: str = ""
    wait: float = 0.0

    @property
    def on_request(self) -> bool:
        return self.wait > ON_REQUEST_SECONDS

    @property
    def wait_text(self) -> str:
        minutes = self.wait / 60
        return f"about {minutes:.0f} min" if minutes < 90 else f"about {minutes / 60:.1f} hours"

    @property
    def warning(self) -> str:
        """For a slow method: how slow, and what to use instead."""
        if not self.on_request:
            return ""
        sampled = self.method.sampled
        instead = f" The method {sampled.key} is a quick estimate of it." if sampled else ""
        return f"{self.method.name} takes {self.wait_text} on this network.{instead}"


def choices(evidence: Evidence, methods: Iterable[Method] | None = None) -> Iterator[Choice]:
    """These methods, or all and the user's own. A slow one is followed by its sampled version."""
    every = (*METHODS.values(), *own_methods(evidence).values())
    for method in every if methods is None else methods:
        if missing := method.unavailable(evidence):
            yield Choice(method, missing)
            continue
        yield Choice(method, wait=method.wait(evidence))
        if (quick := method.affordable(evidence)) != method:
            yield Choice(quick)


def exact_key(method: Method) -> str:
    """A method's key, or for a sampled version that of the method it estimates."""
    return method.key.removesuffix("-sampled")


def runnable(offered: Iterable[Choice]) -> list[Method]:
    """Those that have their inputs and need no asking."""
    return [choice.method for choice in offered if not (choice.missing or choice.on_request)]
