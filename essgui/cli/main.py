"""The entry point of `essgui`, `python -m essgui` and `python main.py`."""

import gc
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from essgui import __version__
from essgui.cli.arguments import check_repeats
from essgui.data.errors import EssguiError

# Only the command that was asked for is imported.
COMMANDS = {
    "open": "window:open_window",
    "datasets": "datasets:datasets",
    "inspect": "datasets:inspect",
    "methods": "rankings:methods",
    "expand": "rankings:expand",
    "rank": "rankings:rank",
    "compare": "comparisons:compare",
    "recovery": "estimates:recovery",
    "study": "comparisons:study",
    "reproduce": "comparisons:reproduce",
    "train": "models:train",
    "predict": "models:predict",
    "shortlist": "candidates:shortlist",
    "enrich": "candidates:enrich",
    "report": "report:report",
}


def program() -> None:
    """`main` as a whole process, which need not search the libraries' objects for garbage."""
    gc.set_threshold(1_000_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them is slow
    try:
        main()
    finally:
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, or open the window when none is named. Bad input exits with status 2."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not words:
            from essgui.gui.launch import launch

            sys.exit(launch())
        if words == ["--version"]:
            print(f"essgui {__version__}")
            sys.exit(0)
        _run(words)
    except EssguiError as error:
        print(f"essgui: {error}", file=sys.stderr)
        sys.exit(2)


def _run(words: list[str]) -> None:
    import typer

    if words[0] not in (*COMMANDS, "--help", "-h"):
        if not words[0].startswith("-") and not os.path.lexists(words[0]):
            raise EssguiError(
                f"{words[0]!r} is neither a file nor a command. The commands are: "
                f"{', '.join(COMMANDS)}."
            )
        words = ["open", *words]
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_overview)
    for name in [words[0]] if words[0] in COMMANDS else COMMANDS:
        app.command(name)(resolve_name(f"essgui.cli.{COMMANDS[name]}"))
    group = typer.main.get_group(app)
    if words[0] in COMMANDS:
        check_repeats(words[1:], group.commands[words[0]].params)
    group(words, prog_name="essgui")


def _overview() -> None:
    """Find probably essential proteins, and see why. With no command, the window opens."""
