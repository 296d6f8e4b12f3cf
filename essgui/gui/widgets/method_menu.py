"""How methods are named and explained in menus, from the registry."""

from essgui.data.evidence import Evidence
from essgui.evaluation.choices import Choice
from essgui.methods.method import Method


def method_title(method: Method, evidence: Evidence) -> str:
    """The name, with what is missing or how long a slow one would take."""
    if reason := method.unavailable(evidence):
        return reason.rstrip(".")
    choice = Choice(method, wait=method.wait(evidence))
    return f"{method.name} ({choice.wait_text})" if choice.on_request else method.name


def method_hint(method: Method, evidence: Evidence) -> str:
    lines = (method.unavailable(evidence), method.explanation, method.citation)
    return "\n".join(filter(None, lines))
