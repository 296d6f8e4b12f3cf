"""A zip of JSON documents and CSV tables. Reading one never runs anything that is in it.

A document is any nesting of JSON values and DataFrames. Each DataFrame becomes a CSV file of
numbers, and `NAME.json` says where in the document it belongs. A column of text holds positions
in a list in that JSON file, so that any text comes back exactly and none can pass for a formula.
"""

import json
import zipfile
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.io import limits

MOST_BYTES = 2 * 2**30
MOST_JSON_BYTES = 256 * 2**20
MOST_FILES = 10_000
_CELLS_AT_ONCE = 250_000


def write_documents(
    stream: IO[bytes], documents: Mapping[str, Any], progress: Progress = SILENT
) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, document in documents.items():
            frames: list[tuple[list[str | int], pd.DataFrame]] = []
            content, tables = _without_frames(document, [], frames), []
            for number, (place, frame) in enumerate(frames, 1):
                file = f"{name}/{place[-1] if len(place) == 1 else f'table-{number}'}.csv"
                columns = _write_table(archive, file, frame, progress)
                tables.append({"at": place, "file": file, "rows": len(frame), "columns": columns})
            text = json.dumps({"content": content, "tables": tables}, default=_plain)
            archive.writestr(f"{name}.json", text)
            progress.check()
        # A file that could not be opened again must not count as saved.
        check_limits(archive)


def read_document(archive: zipfile.ZipFile, name: str, progress: Progress = SILENT) -> Any:
    stored = json.loads(_member(archive, f"{name}.json"))
    cells = sum(abs(table["rows"]) * len(table["columns"]) for table in stored["tables"])
    if cells > 2 * limits.CELLS:
        raise EssguiError(f"Its tables hold over {2 * limits.CELLS:,} values, which is the limit.")
    for table in stored["tables"]:
        progress.check()
        holder, last = stored, "content"
        for step in table["at"]:
            holder, last = holder[last], step
        holder[last] = _read_table(_member(archive, table["file"]), table["rows"], table["columns"])
    return stored["content"]


def check_limits(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    in_json = sum(member.file_size for member in members if member.filename.endswith(".json"))
    if (
        len(members) > MOST_FILES
        or sum(member.file_size for member in members) > MOST_BYTES
        or in_json > MOST_JSON_BYTES
    ):
        raise EssguiError(
            f"It is larger than a project may be: {MOST_BYTES / 2**30:g} GB unpacked, of which "
            f"{MOST_JSON_BYTES / 2**20:g} MB text, in {MOST_FILES:,} files."
        )


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        # Naming a size keeps a member that lies about its own from filling the memory.
        return member.read(archive.getinfo(name).file_size + 1)


def _without_frames(value: Any, place: list[str | int], frames: list[Any]) -> Any:
    if isinstance(value, pd.DataFrame):
        frames.append((place, value))
        return None
    if isinstance(value, Mapping):
        return {str(k): _without_frames(v, [*place, str(k)], frames) for k, v in value.items()}
    if isinstance(value, list):
        return [_without_frames(item, [*place, i], frames) for i, item in enumerate(value)]
    return value


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be stored in a project.")


def _write_table(
    archive: zipfile.ZipFile, file: str, frame: pd.DataFrame, progress: Progress
) -> list[dict[str, Any]]:
    columns, arrays = [], []
    for name, series in frame.items():
        column: dict[str, Any] = {"name": name, "type": str(series.dtype)}
        if isinstance(series.dtype, np.dtype) and series.dtype.kind in "biuf":
            numbers = series.to_numpy()
        else:
            numbers, values = series.factorize()
            column["values"] = values.tolist()
        columns.append(column)
        arrays.append(pa.array(numbers))
    table = pa.table(arrays, [_heading(i, column) for i, column in enumerate(columns)])
    with archive.open(file, "w", force_zip64=True) as member:
        for i, batch in enumerate(table.to_batches(1 + _CELLS_AT_ONCE // max(1, len(columns)))):
            progress.check()
            text = pa.BufferOutputStream()
            csv.write_csv(batch, text, csv.WriteOptions(include_header=i == 0))
            member.write(text.getvalue())
    return columns


def _heading(number: int, column: dict[str, Any]) -> str:
    name = str(column["name"])
    return name if name.isidentifier() else f"column {number + 1}"


def _read_table(text: bytes, rows: int, columns: list[dict[str, Any]]) -> pd.DataFrame:
    types = {
        str(i): np.dtype(np.int64 if "values" in column else column["type"])
        for i, column in enumerate(columns)
    }
    numbers = [np.empty(0, kind) for kind in types.values()]
    if rows and columns:
        table = csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(column_names=list(types), skip_rows=1, block_size=limits.LINE_BYTES),
            convert_options=csv.ConvertOptions(
                column_types={name: pa.from_numpy_dtype(kind) for name, kind in types.items()},
                null_values=[],
            ),
        )
        numbers = [column.to_numpy() for column in table.columns]
    data = {}
    for i, (column, values) in enumerate(zip(columns, numbers, strict=True)):
        if "values" in column:
            # A missing value has position -1.
            texts = np.fromiter([*column["values"], None], object)
            values = pd.Series(texts[values], dtype=column["type"])
        if len(values) != rows:
            raise ValueError("A table has lost or gained rows.")
        data[i] = values
    return pd.DataFrame(data, range(rows)).set_axis([c["name"] for c in columns], axis=1)
