"""Score sheets in (CSV, TSV, xlsx) and spreadsheets out (CSV).

    try:
        reading = read_sheet(data)
    except SheetQuestion as question:  # ask, then read again with the answer
        reading = read_sheet(data, **{question.option: answer})
    except SheetError as error:  # str(error) is fit to show
        ...
    file.writelines(write_sheet(reading.games))

One file can raise both questions, one after the other.
"""

from scorekeeper.transfer.sheets.errors import SheetError, SheetQuestion, SheetTooLarge
from scorekeeper.transfer.sheets.games import LeftOut, SheetGame, SheetHand, SheetReading
from scorekeeper.transfer.sheets.limits import MAX_SHEET_BYTES
from scorekeeper.transfer.sheets.reader import read_sheet
from scorekeeper.transfer.sheets.writer import write_sheet

__all__ = [
    "MAX_SHEET_BYTES",
    "LeftOut",
    "SheetError",
    "SheetGame",
    "SheetHand",
    "SheetQuestion",
    "SheetReading",
    "SheetTooLarge",
    "read_sheet",
    "write_sheet",
]
