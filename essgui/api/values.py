"""Arguments in the forms that people write them."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np

from essgui.data.errors import EssguiError


def listed(words: str | Iterable[str]) -> list[str]:
    """From a list of words, or one string of them separated by commas."""
    given = words.split(",") if isinstance(words, str) else words
    return [word.strip() for word in given if word.strip()]


def several(values: Any) -> tuple[Any, ...]:
    """One value or a sequence of them, as a tuple."""
    return tuple(np.atleast_1d(values).tolist())


def check_steps(steps: int) -> None:
    if not isinstance(steps, Integral) or steps < 1:
        raise EssguiError(f"The number of steps must be a whole number from 1, not {steps!r}.")
