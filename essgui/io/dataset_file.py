"""The dataset file: which files make a dataset, and how each is to be read."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from essgui.data.errors import InputError
from essgui.data.provenance import ROLES

VERSION = 1
ColumnName = int | str  # a heading, or a position counted from 1
Model = TypeVar("Model", bound=BaseModel)


class Question(InputError):
    """A file that can be read in more than one way. Setting `option` settles it."""

    def __init__(
        self, cause: str, file: FileSpec, option: str, choices: list[str], line: int | None = None
    ) -> None:
        self.role, self.option, self.choices = file.role, option, choices
        example = choices[0] if choices else "..."
        fix = f'Choose in the dataset editor, or add --set "{file.role}.{option}={example}".'
        super().__init__(f"{cause} {fix}", file.path, line)
        self.question = cause


class FileSpec(BaseModel):
    """One file. Whatever is left unset is worked out from its content."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    role: str
    path: str
    format: str | None = None
    member: str | None = None
    sheet: str | None = None
    separator: Literal["tab", "comma", "semicolon", "bar", "space", "first-space"] | None = None
    decimal: Literal["point", "comma"] | None = None
    header: bool | None = None
    proteins: tuple[ColumnName, ...] = ()
    values: tuple[ColumnName, ...] = ()
    layout: (
        Literal["protein-rows", "protein-columns", "set-rows", "pairs", "partner-rows"] | None
    ) = None
    organism: str | None = None
    min_score: float | None = Field(default=None, allow_inf_nan=False)
    keep: tuple[str, ...] = ()
    only: dict[str, tuple[str, ...]] = {}
    without: dict[str, tuple[str, ...]] = {}
    database: str | None = None
    merge_isoforms: bool = False
    essential_values: tuple[str, ...] | None = None
    non_essential_values: tuple[str, ...] | None = None
    aliases: bool | None = None
    url: str = ""
    sha256: str = ""
    size: int = 0
    citation: str = ""
    licence: str = ""
    note: str = ""

    @field_validator("role")
    @classmethod
    def _known_role(cls, role: str) -> str:
        role = role.strip().lower().replace("-", "_").replace("localization", "localisation")
        if role not in ROLES:
            raise ValueError(f"must be one of {', '.join(ROLES)}")
        return role

    @field_validator("organism", "sheet", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        return str(value) if isinstance(value, int) else value

    @field_validator(
        "proteins", "values", "keep", "essential_values", "non_essential_values", mode="before"
    )
    @classmethod
    def _as_list(cls, value: Any, about: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        items = value if isinstance(value, list | tuple) else [value]
        return items if about.field_name in ("proteins", "values") else [*map(str, items)]

    @property
    def name(self) -> str:
        return Path(self.path).name

    def changed(self, **options: Any) -> FileSpec:
        return checked(FileSpec, {**self.model_dump(exclude_defaults=True), **options}, self.path)


class DatasetSpec(BaseModel):
    """`base` names a catalogue dataset, or the demo, that the files add to."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: str = ""
    title: str = ""
    description: str = ""
    base: str | None = None
    taxon: int | None = None
    simulated: bool = False
    aliases: bool = True
    complete: bool | None = None
    files: tuple[FileSpec, ...] = ()

    def of_role(self, *roles: str) -> list[FileSpec]:
        return [file for file in self.files if file.role in roles]

    def changed(self, **fields: Any) -> DatasetSpec:
        return self.model_copy(update=fields)

    def with_files(self, files: list[FileSpec]) -> DatasetSpec:
        """Names and features add to those already there; other files take their role over."""
        replaced = {file.role for file in files} - {"names", "features"}
        if "essential" in replaced:
            replaced.add("non_essential")  # negatives belong to the screen that they came from
        return self.changed(files=(*(f for f in self.files if f.role not in replaced), *files))

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def checked(model: type[Model], fields: Mapping[str, Any], file: str | Path | None) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(p + 1) if isinstance(p, int) else p for p in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            owner = FileSpec if len(fault["loc"]) > 1 else model
            cause = f"no such setting. The settings are {', '.join(owner.model_fields)}"
        raise InputError(f"Setting '{place}': {cause}.", file) from None


def read_dataset_file(path: Path) -> DatasetSpec:
    """Paths in it are taken from its own folder, unless the file has an address to come from."""
    from essgui.io.content import read_text

    try:
        fields = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"This is not a valid dataset file: {error}. A data file goes after its own flag, "
            "such as --network.",
            path,
        ) from None
    version = fields.pop("version", VERSION)
    if str(version) != str(VERSION):
        raise InputError(
            f"This dataset file has version {version!r}, and this essgui reads version {VERSION}. "
            "Update essgui to open it.",
            path,
        )
    spec = checked(DatasetSpec, {"name": path.stem, **fields}, path)
    files = [
        file if file.url else file.changed(path=str(path.parent / Path(file.path).expanduser()))
        for file in spec.files
    ]
    return spec.changed(files=tuple(files))


def dataset_text(spec: Mapping[str, Any]) -> str:
    """The dataset file for `DatasetSpec.plain()` or `Provenance.spec`."""
    import tomli_w

    settings = {key: value for key, value in spec.items() if key != "files"}
    files = ["[[files]]\n" + _file_text(file) for file in spec.get("files", ())]
    return "\n".join([tomli_w.dumps({"version": VERSION, **settings}), *files])


def _file_text(file: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps({"files": file}).removeprefix("[files]\n")


def write_dataset_file(spec: DatasetSpec, path: Path) -> None:
    """Files in or below its folder get relative paths, so that the folder can be moved."""
    from essgui.io.atomic import replacing

    folder = path.parent.resolve()
    plain = spec.plain()
    for file in plain.get("files", ()):
        if not file.get("url"):
            place = Path(file["path"]).resolve()
            inside = place.is_relative_to(folder)
            file["path"] = (place.relative_to(folder) if inside else place).as_posix()
    with replacing(path) as scratch:
        scratch.write_text(dataset_text(plain), encoding="utf-8")
