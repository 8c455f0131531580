"""Rows from an xlsx workbook."""

import datetime as dt
import io
import re
import threading
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat, zip_longest
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from scorekeeper.transfer.sheets import limits
from scorekeeper.transfer.sheets.errors import SheetError, quoted
from scorekeeper.transfer.sheets.files.packing import check_packing
from scorekeeper.transfer.sheets.layout.dates import is_date
from scorekeeper.transfer.sheets.layout.figures import is_figure
from scorekeeper.transfer.sheets.rows import Allowance, ColumnSum, Report, Row, too_many

_COLUMN_SUM = re.compile(
    r"=(SUM\(|SUBTOTAL\(\d+,)(\$?([A-Z]+)\$?\d+:\$?\3\$?\d+|\w*\[[^\]]+\])\)", re.IGNORECASE
)
_EXCEL_ROWS = 1_048_576
# Warning filters belong to the whole process, and one workbook at a time bounds memory too.
_ONE_AT_A_TIME = threading.Lock()


def read_workbook(data: bytes, report: Report) -> list[list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            has_formulas = check_packing(archive)
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            return list(_worksheets(data, has_formulas, report))
    except SheetError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a broken file: it lets through whatever it meets.
        message = "This workbook is damaged. Open it in a spreadsheet and save it again."
        raise SheetError("damaged", message) from error


def _worksheets(data: bytes, has_formulas: bool, report: Report) -> Iterator[list[Row]]:
    def load(data_only: bool) -> list[Any]:
        file = io.BytesIO(data)
        book = openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
        return list(book.worksheets)

    # A load gives either formulas or their saved results, and some programs save no results.
    sheets = load(data_only=True)
    twins = load(data_only=False) if has_formulas else repeat(None)
    allowance, padding = Allowance(), _Padding()
    for sheet, twin in zip(sheets, twins, strict=False):
        if sheet.sheet_state != "visible":
            report.notice(f"The hidden worksheet {quoted(sheet.title)} was not read.")
            continue
        pairs = zip(padding.count(sheet), _values(twin) if twin else repeat(()), strict=False)
        lines = ([_text(*cell) for cell in zip_longest(*pair)] for pair in pairs)
        is_named = len(sheets) > 1 or is_date(sheet.title)
        yield list(allowance.keep(lines, sheet.title if is_named else None))


def _values(sheet: Any) -> Iterator[tuple[object, ...]]:
    # Programs often state a worksheet's size wrongly.
    sheet.reset_dimensions()
    yield from sheet.iter_rows(values_only=True)


class _Padding:
    """Bounds the empty rows and cells that openpyxl makes up on its way to a far-off one."""

    def __init__(self) -> None:
        self.rows = self.cells = 0

    def count(self, sheet: Any) -> Iterator[tuple[object, ...]]:
        for values in _values(sheet):
            self.rows += 1
            self.cells += len(values)
            if self.rows > 2 * _EXCEL_ROWS:
                raise too_many(limits.MAX_ROWS, "rows")
            if self.cells > 2 * limits.MAX_CELLS:
                raise too_many(limits.MAX_CELLS, "cells")
            yield values


def _text(value: object, formula: object) -> str:
    formula = getattr(formula, "text", formula)
    if not (isinstance(formula, str) and formula.startswith("=")):
        return _plain(value)
    # Programs that cannot calculate save 0 as every result.
    if value == 0 and (is_figure(formula) or _COLUMN_SUM.fullmatch(formula)):
        value = None
    # A formula that gives "" has no result either; `IF(…,"")` is how people keep a cell blank.
    text = formula if value is None and '""' not in formula else _plain(value)
    return ColumnSum(text) if _COLUMN_SUM.fullmatch(formula) else text


def _plain(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return unescape(value).encode(errors="replace").decode() if "_x" in value else value
        case bool():
            return str(value).upper()
        case float():
            # Never three decimals, which could pass for thousands.
            return f"{value:.0f}" if value.is_integer() else f"{value:.8f}"
        case dt.datetime() if value.time() == dt.time():
            return value.date().isoformat()
        case _:
            return str(value)
