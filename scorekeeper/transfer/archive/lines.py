"""Turns an archive's bytes into JSON objects, a line at a time and in bounded memory."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from scorekeeper.transfer.archive.values import FORMAT, MAX_ARCHIVE_BYTES, MAX_LINE, ArchiveError

# Windows PowerShell saves a command's output as UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Each list or object costs some thirty times its spelling in memory.
_MAX_BRACKETS = 200_000
_MAX_BLANK_LINES = 1_000
_UNDECODED = re.compile("[\udc80-\udcff]")
CUT_SHORT = "This archive was cut short: its last line is missing. Copy or export it again."


def is_archive(opening: bytes) -> bool:
    """Whether a file that starts so is meant as an archive, and not as a score sheet."""
    text = opening.decode(_encoding(opening), "replace")
    return bool(re.search(rf'\A\s*\{{\s*"|"format": ?"{FORMAT}"', text))


def read_lines(file: IO[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. `file` must be seekable, and is left open."""
    if file.seek(0, io.SEEK_END) > MAX_ARCHIVE_BYTES:
        message = f"An archive can be up to {MAX_ARCHIVE_BYTES >> 20} MB, and this is larger."
        raise ArchiveError(message, "too_large")
    file.seek(0)
    encoding = _encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, "surrogateescape")
    number = blanks = 0
    try:
        while line := text.readline(MAX_LINE + 1):
            number += 1
            blanks = blanks + 1 if line.isspace() else 0
            if blanks > _MAX_BLANK_LINES:
                raise ArchiveError(f"Over {_MAX_BLANK_LINES:,} lines are blank.", line=number)
            if not blanks:
                yield number, _object(line, number)
    except UnicodeError as error:
        raise ArchiveError(f"This file is not sound {encoding.upper()} text.") from error
    finally:
        if not file.closed:
            text.detach()


def _encoding(opening: bytes) -> str:
    return next((name for mark, name in _MARKS.items() if opening.startswith(mark)), "utf-8-sig")


def _object(line: str, number: int) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise ArchiveError(f"A line can be up to {MAX_LINE >> 20} MB.", "too_large", number)
    if line.count("[") + line.count("{") > _MAX_BRACKETS:
        message = f"A line can hold up to {_MAX_BRACKETS:,} lists and objects."
        raise ArchiveError(message, "too_large", number)
    if not line.isascii() and _UNDECODED.search(line):
        raise ArchiveError("This is not UTF-8. Save the archive as UTF-8.", line=number)
    try:
        found = _decode(line)
    except RecursionError as error:
        raise ArchiveError("This is nested too deeply.", line=number) from error
    except json.JSONDecodeError as error:
        if not line.endswith("\n") and number > 1:
            raise ArchiveError(CUT_SHORT, "cut_short") from error
        message = f"This is not a whole JSON object (see character {error.pos + 1:,})."
        raise ArchiveError(f"{message} An archive has one on each line.", line=number) from error
    except ValueError as error:
        reason = str(error) if isinstance(error, ArchiveError) else "A number is far too long."
        raise ArchiveError(reason, line=number) from error
    if not isinstance(found, dict):
        raise ArchiveError("Each line of an archive must be a JSON object.", line=number)
    return found


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ArchiveError("An object gives the same field twice.")
    return found


def _number(text: str) -> float:
    """Some tools write every number with a point."""
    return int(value) if (value := float(text)).is_integer() else value


_decode = json.JSONDecoder(object_pairs_hook=_unrepeated, parse_float=_number).decode
