"""Slips on the command line that the parser would let through, at the cost of data or a result."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from essgui.data.errors import EssguiError

_OUTPUTS = ("out", "save", "out_of_fold", "unmatched")


def check_repeats(words: list[str], parameters: Iterable[Any]) -> None:
    """Refuse an option whose repeat would silently replace it."""
    words = [p for word in words for p in (word.split("=", 1) if word[:2] == "--" else [word])]
    for parameter in parameters:
        single = not parameter.multiple and not getattr(parameter, "is_flag", False)
        if single and sum(word in parameter.opts for word in words if word[:1] == "-") > 1:
            option = parameter.opts[0]
            hint = f", as in {option} a,b" if option in ("--method", "--model") else ""
            raise EssguiError(f"{option} is given more than once. Give it once{hint}.")


def check_outputs(options: Mapping[str, Any], data_files: Iterable[str]) -> None:
    """Refuse to write over an input, or to write two results to one file."""
    paths = {name: value for name, value in options.items() if isinstance(value, Path)}
    inputs = [*map(Path, data_files), *(p for name, p in paths.items() if name not in _OUTPUTS)]
    written: dict[Path, str] = {}
    for name, path in paths.items():
        if name not in _OUTPUTS:
            continue
        flag = f"--{name.replace('_', '-')}"
        if path.exists() and any(file.exists() and file.samefile(path) for file in inputs):
            raise EssguiError(f"{flag} {path} would replace an input file. Choose another name.")
        if (other := written.setdefault(path.resolve(), flag)) != flag:
            raise EssguiError(f"{other} and {flag} both name {path}. Give each a file of its own.")
