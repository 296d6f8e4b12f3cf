"""Slips on the command line that the parser would let through, at the cost of data or a result."""

import os.path
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from essgui.data.errors import EssguiError

_OUTPUTS = ("--out", "--save", "--out-of-fold")


def check_arguments(words: list[str], parameters: Iterable[Any]) -> None:
    """Refuse an option whose repeat would silently replace it, and writing over an input."""
    words = [p for word in words for p in (word.split("=", 1) if word[:2] == "--" else [word])]
    for parameter in parameters:
        single = not parameter.multiple and not getattr(parameter, "is_flag", False)
        if single and sum(word in parameter.opts for word in words if word[:1] == "-") > 1:
            option = parameter.opts[0]
            hint = f", as in {option} a,b" if option in ("--method", "--model") else ""
            raise EssguiError(f"{option} is given more than once. Give it once{hint}.")
    files = [
        (flag, word)
        for flag, word in zip(["", *words], words, strict=False)
        if os.path.lexists(word)
    ]
    for flag, output in files:
        if (
            flag in _OUTPUTS
            and sum(Path(output).resolve() == Path(other).resolve() for _, other in files) > 1
        ):
            raise EssguiError(f"{flag} {output} would replace an input file. Choose another name.")
