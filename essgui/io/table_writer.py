"""Tables to CSV, TSV and Excel, with every name still text when a spreadsheet opens them."""

from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.io.atomic import replacing

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_EXCEL_ROWS = 1_048_575


def labelled(frame: pd.DataFrame, dataset: Dataset | None) -> pd.DataFrame:
    """The table with a last column that says so on every row, if the data is simulated."""
    return frame.assign(data="simulated") if dataset and dataset.simulated else frame


def table_text(frame: pd.DataFrame, separator: str = ",") -> str:
    """Numbers keep 10 digits. Text that a spreadsheet would run gets a leading apostrophe."""
    safe = frame.rename(columns=_inert)
    for column, dtype in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(column, safe.iloc[:, column].astype(object).map(_inert))
    return safe.to_csv(sep=separator, index=False, float_format="%.10g", lineterminator="\n")


def check_table_path(path: str | PathLike[str]) -> None:
    """Refuse an unknown extension or a missing folder, before any long work is done."""
    if Path(path).suffix.lower() not in (*_SEPARATORS, ".xlsx"):
        raise EssguiError(f"Cannot write a table to {path}: end its name in .csv, .tsv or .xlsx.")
    if not Path(path).parent.is_dir():
        raise EssguiError(f"Cannot write {path}: there is no folder {Path(path).parent}.")


def write_table(
    frame: pd.DataFrame, path: str | PathLike[str], progress: Progress = SILENT
) -> None:
    """The extension chooses the format."""
    check_table_path(path)
    separator = _SEPARATORS.get(Path(path).suffix.lower())
    content = table_text(frame, separator).encode() if separator else _workbook(frame, progress)
    progress.check()
    with replacing(path) as draft:
        draft.write_bytes(content)


def _inert(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _workbook(frame: pd.DataFrame, progress: Progress) -> bytes:
    import xlsxwriter

    if len(frame) > _EXCEL_ROWS:
        raise EssguiError(f"An Excel sheet cannot hold {len(frame):,} rows. Save it as CSV.")
    content = BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True})
    sheet = book.add_worksheet()
    text = book.add_format({"num_format": "@"})
    # Left alone, the library turns some strings into formulas and links.
    sheet.add_write_handler(
        str,
        lambda _, row, column, value, style=None: sheet.write_string(
            row, column, value, style or text
        ),
    )
    sheet.write_row(0, 0, [str(name) for name in frame], book.add_format({"bold": True}))
    for column, (_, values) in enumerate(frame.items()):
        progress.update(column / frame.shape[1] / 2)
        sheet.write_column(1, column, values.astype(object).where(values.notna(), None))
    sheet.freeze_panes(1, 0)
    sheet.autofit(400)
    book.close()
    return content.getvalue()
