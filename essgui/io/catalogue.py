"""The datasets that come ready described. Listing them imports nothing heavy."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

DEMO = "demo"
_ORDER = ("yeast-dip", "yeast-gavin", "yeast-mips", "ecoli-string", "human-menche")


@dataclass(frozen=True)
class Entry:
    """`sources` holds each citation with its licence; `size` is the bytes to download."""

    name: str
    title: str
    description: str
    sources: tuple[tuple[str, str], ...] = ()
    size: int = 0


def described(name: str) -> dict[str, Any]:
    """The content of a catalogue entry's dataset file, with what it takes from its base."""
    text = files("essgui.io").joinpath("catalogue_entries", f"{name}.toml").read_text("utf-8")
    own = {"name": name, **tomllib.loads(text)}
    del own["version"]
    if "base" not in own:
        return own
    base, roles = described(own.pop("base")), {file["role"] for file in own["files"]}
    kept = [file for file in base["files"] if file["role"] not in roles]
    return {**base, **own, "files": own["files"] + kept}


def names() -> list[str]:
    return [DEMO, *_ORDER]


def entries() -> list[Entry]:
    """The demo, then the real datasets."""
    listed = [Entry(DEMO, "Demo (simulated)", "A simulated organism that needs no download.")]
    for name in _ORDER:
        about = described(name)
        sources = {file["citation"]: file.get("licence", "") for file in about["files"]}
        size = sum({file["path"]: file["size"] for file in about["files"]}.values())
        listed.append(Entry(name, about["title"], about["description"], (*sources.items(),), size))
    return listed
