"""Turns a text file's bytes into text."""

import codecs
import re

from scorekeeper.transfer.sheets.errors import SheetError, wrong_kind
from scorekeeper.transfer.sheets.rows import Report

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_SAMPLE = 64 * 1024
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_USUAL_MARKS = re.compile(r"(?<=\w)’(?=\w)|(?<!\w)[‘“«„]|[–—…”»€£°º×½\xa0]")


def decode(data: bytes, report: Report) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data[:_SAMPLE]) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if marked:
            message = "Some of this file's text is damaged. Save it again as CSV (UTF-8)."
            row = data.count(b"\n", 0, error.start) + 1
            raise SheetError("damaged", message, row=row) from None
        encoding = _old_encoding(data)
        text = data.decode(encoding, errors="replace")
        if encoding != _LATIN[0]:
            report.notice(
                f"This file does not name its encoding, and was read as {encoding}. "
                "If a name looks wrong, save the sheet as CSV (UTF-8)."
            )
    sample = text[:_SAMPLE]
    if not marked and len(_CONTROLS.findall(sample)) * 50 > len(sample) + 100:
        raise wrong_kind("not text")
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _unmarked_utf16(sample: bytes) -> str | None:
    """Digits and separators leave a zero in every other byte."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 5 < len(sample) or not sample:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _old_encoding(data: bytes) -> str:
    """A sheet has too few words for a detector to tell the Latin encodings apart.

    So those go by which makes likely names, and the detector is kept for other scripts.
    """
    words = re.findall(rb"[A-Za-z\x80-\xff]+", data[:_SAMPLE])
    sample = b" ".join(dict.fromkeys(word for word in words if not word.isascii()))
    if re.search(rb"[\x80-\xff]{4}|(?<![^ ])[\x80-\xff]{3}(?![^ ])", sample):
        from charset_normalizer import from_bytes

        if found := from_bytes(data[:_SAMPLE], cp_isolation=_OTHER_SCRIPTS).best():
            return found.encoding
    return min(_LATIN, key=lambda name: _oddities(sample.decode(name, errors="replace")))


def _oddities(text: str) -> int:
    """Symbols, and capitals after small letters, are what a wrong encoding makes of accents."""
    text = _USUAL_MARKS.sub(" ", text)
    return sum(
        not char.isalpha() or (char.isupper() and before.islower())
        for before, char in zip(" " + text, text, strict=False)
        if not char.isascii()
    )
