"""Looks through a workbook's zip and XML in constant memory, before anything is loaded."""

import zipfile
from contextlib import suppress
from typing import IO
from xml.parsers import expat

from scorekeeper.transfer.sheets import limits
from scorekeeper.transfer.sheets.errors import SheetError, SheetTooLarge, wrong_kind
from scorekeeper.transfer.sheets.rows import too_many

_CHUNK = 64 * 1024
_LONGEST_ELEMENT = 1024 * 1024
_DEEPEST = 50
# Rows and texts are loaded one at a time. Everything else stays in memory, as objects.
_MOST_IN_A_ROW = 50_000
_MOST_ELSEWHERE = 200_000
_MOST_TEXTS = 500_000
_STREAMED = {"worksheet": ("row", 3), "sst": ("si", 2)}
_NEVER_LOADED = ("calcChain", "pivotCacheRecords")


def check_packing(archive: zipfile.ZipFile) -> bool:
    """Refuse what is not a workbook or would be costly to load. Say whether it has formulas."""
    parts = archive.infolist()
    if len(parts) > limits.MAX_WORKBOOK_PARTS:
        raise too_many(limits.MAX_WORKBOOK_PARTS, "parts")
    # zipfile stops at a part's stated size, so a false size gains nothing.
    if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        megabytes = limits.MAX_UNPACKED_BYTES >> 20
        raise SheetTooLarge(f"A workbook can unpack to {megabytes} MB, and this one is larger.")
    names = archive.namelist()
    if "mimetype" in names:
        raise wrong_kind("an OpenDocument file (.ods)")
    plain = all(p.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts)
    if not plain or not any(n.startswith("xl/") and n.endswith(".xml") for n in names):
        raise wrong_kind("a zip, or a document that is not an Excel workbook")
    survey = _Survey()
    for part in parts:
        with archive.open(part) as stream:
            survey.read(stream, part.filename)
    return survey.has_formulas


class _Survey:
    def __init__(self) -> None:
        self.has_formulas = False
        self.rows = self.texts = self.elsewhere = 0

    def read(self, stream: IO[bytes], name: str) -> None:
        self.depth = self.in_item = self.since_element = 0
        self.root, self.name, self.item_depth = "", name, 0
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        # A part that is not XML is a picture or the like, or else fails again when loaded.
        with suppress(expat.ExpatError):
            while chunk := stream.read(_CHUNK):
                self.since_element += len(chunk)
                parser.Parse(chunk)
                if self.since_element > _LONGEST_ELEMENT:
                    raise _too_involved()

    def _doctype(self, *_: object) -> None:
        raise SheetError("damaged", "This workbook holds XML that no spreadsheet writes (a DTD).")

    def _start(self, name: str, _: object) -> None:
        tag = name.rpartition(":")[2]
        self.root = self.root or tag
        self.depth += 1
        self.since_element = 0
        if self.item_depth:
            self.in_item += 1
            self.has_formulas |= tag == "f"
        elif _STREAMED.get(self.root) == (tag, self.depth):
            self.item_depth, self.in_item = self.depth, 0
            self.rows += tag == "row"
            self.texts += tag == "si"
            if self.rows > limits.MAX_ROWS:
                raise too_many(limits.MAX_ROWS, "rows")
        elif not (self.root in _NEVER_LOADED and self.root in self.name):
            self.elsewhere += 1
        if (
            self.depth > _DEEPEST
            or self.in_item > _MOST_IN_A_ROW
            or self.elsewhere > _MOST_ELSEWHERE
            or self.texts > _MOST_TEXTS
        ):
            raise _too_involved()

    def _end(self, _: str) -> None:
        if self.depth == self.item_depth:
            self.item_depth = 0
        self.depth -= 1


def _too_involved() -> SheetTooLarge:
    return SheetTooLarge(
        "This workbook holds far more than a score sheet needs. Save the scores alone, as CSV."
    )
