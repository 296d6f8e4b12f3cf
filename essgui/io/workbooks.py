"""Excel and OpenDocument sheets, as rows of text."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from typing import Any

from essgui.data.errors import EssguiError, InputError
from essgui.io import limits
from essgui.io.content import check_expansion, too_large
from essgui.io.dataset_file import FileSpec, Question

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOTES = re.compile(r"note|read ?me|legend|about|info|meta|cover|content|description", re.I)
_ROLE_WORDS = {
    "non_essential": r"no[nt].?ess|dispensab|(?<![a-z])(neg(v\d|atives?)?|viable)(?![a-z])",
    "essential": r"^(?!.*no[nt].?ess).*(essential|seed|lethal|inviable|ceg)",
    "expression": r"express|rna.?seq|tpm|fpkm",
    "localisation": r"locali[sz]|location|compartment",
    "orthology": r"ortholog",
    "complexes": r"complex",
    "gene_sets": r"gene.?sets|pathway",
    "names": r"names|alias|synonym|mapping|symbols",
    "features": r"features",
    "network": r"network|interact|edge|ppi",
}


def role_words(name: str) -> list[str]:
    """The roles that the name of a sheet or a file hints at."""
    return [role for role, words in _ROLE_WORDS.items() if re.search(words, name, re.IGNORECASE)]


def read_sheet(raw: bytes, file: FileSpec) -> tuple[list[list[str]], str, list[str]]:
    """The rows of the sheet that is meant, its name, and the names of all the sheets."""
    from python_calamine import CalamineWorkbook

    try:
        if raw.startswith(SIGNATURES[0]):
            _check_size(raw, file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        wanted = [file.sheet] if file.sheet in book.sheet_names else book.sheet_names
        sheets = {name: _sheet(book, name) for name in wanted}
        name = _choose([name for name, (sheet, _) in sheets.items() if sheet.height], file)
        sheet, merged = sheets[name]
        rows = [[_text(cell) for cell in row] for row in sheet.to_python()]
        above, beside = sheet.start or (0, 0)
        # A cell that is merged down its column, such as a bait, holds for each of its rows.
        for (top, left), (bottom, right) in merged:
            if left == right and top >= above and 0 <= (column := left - beside) < sheet.width:
                for row in rows[top - above : bottom - above + 1]:
                    row[column] = rows[top - above][column]
    except (EssguiError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise InputError(
            f"The workbook can't be read ({error}). Save it again, or as CSV.", file.path
        ) from None
    return [[]] * above + rows, name, book.sheet_names


def _sheet(book: Any, name: str) -> tuple[Any, list[Any]]:
    """A sheet and its merged ranges, which the library cannot give for OpenDocument."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _check_size(raw: bytes, file: FileSpec) -> None:
    """A sheet is held as a full rectangle, however few of its cells are filled."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        check_expansion(file.path, len(raw), unpacked)
        if unpacked > 2 * limits.DOCUMENT_BYTES:
            raise too_large(file.path, 2 * limits.DOCUMENT_BYTES)
        for name in archive.namelist():
            with archive.open(name) as member:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
            if corner:
                width = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > limits.CELLS:
                    raise InputError(
                        f"A sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the "
                        f"limit of {limits.CELLS:,} cells. Copy the table to a new workbook.",
                        file.path,
                    )


def _choose(filled: list[str], file: FileSpec) -> str:
    if not filled:
        raise InputError("The sheet is empty.", file.path)
    if file.sheet in filled:
        return str(file.sheet)
    if file.sheet is None:
        named = [name for name in filled if file.role in role_words(name)]
        for sheets in (filled, named, [name for name in filled if not _NOTES.search(name)]):
            if len(sheets) == 1:
                return sheets[0]
    cause = f"The workbook has the sheets {', '.join(filled)}. Which of them is meant?"
    raise Question(cause, file, "sheet", filled)


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date):
        return cell.strftime("%Y-%m-%d")
    return str(cell)
