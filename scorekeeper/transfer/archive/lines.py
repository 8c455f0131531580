"""Turns an archive's bytes into JSON objects, a line at a time and in bounded memory."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from scorekeeper.errors import Refusal, TooLarge
from scorekeeper.schemas import BadJson, read_json
from scorekeeper.transfer.archive.schemas import FORMAT

MAX_ARCHIVE_BYTES = 100 * 1024 * 1024
_MAX_LINE = 4 * 1024 * 1024
# Each list or object costs some thirty times its spelling in memory.
_MAX_BRACKETS = 200_000
_MAX_BLANK_LINES = 1_000
_UNDECODED = re.compile("[\udc80-\udcff]")
CUT_SHORT = "This archive was cut short: its last line is missing. Copy or export it again."


class ArchiveError(Refusal):
    def __init__(self, message: str, code: str = "bad_archive", line: int | None = None) -> None:
        where = {"line": line} if line else {}
        super().__init__(
            code, f"Line {line:,}: {message}" if line else message, field="file", **where
        )


def is_archive(opening: bytes) -> bool:
    """Whether a file that starts so is meant as an archive, and not as a score sheet."""
    text = opening.decode(json.detect_encoding(opening), "replace")
    return bool(re.search(rf'\A\s*\{{\s*"|"format": ?"{FORMAT}"', text))


def read_lines(file: IO[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. `file` must be seekable, and is left open."""
    if file.seek(0, io.SEEK_END) > MAX_ARCHIVE_BYTES:
        message = f"An archive can be up to {MAX_ARCHIVE_BYTES >> 20} MB, and this is larger."
        raise TooLarge(message)
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, "surrogateescape")
    number = blanks = 0
    try:
        while line := text.readline(_MAX_LINE + 1):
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


def _object(line: str, number: int) -> dict[str, Any]:
    if len(line) > _MAX_LINE:
        raise TooLarge(f"Line {number:,}: A line can be up to {_MAX_LINE >> 20} MB.")
    if line.count("[") + line.count("{") > _MAX_BRACKETS:
        raise TooLarge(f"Line {number:,}: A line can hold {_MAX_BRACKETS:,} lists and objects.")
    if not line.isascii() and _UNDECODED.search(line):
        raise ArchiveError("This is not UTF-8. Save the archive as UTF-8.", line=number)
    try:
        found = read_json(line)
    except RecursionError as error:
        raise ArchiveError("This is nested too deeply.", line=number) from error
    except json.JSONDecodeError as error:
        if not line.endswith("\n") and number > 1:
            raise ArchiveError(CUT_SHORT, "cut_short") from error
        message = f"This is not a whole JSON object (see character {error.pos + 1:,})."
        raise ArchiveError(f"{message} An archive has one on each line.", line=number) from error
    except ValueError as error:
        reason = f"This {error}." if isinstance(error, BadJson) else "A number is far too long."
        raise ArchiveError(reason, line=number) from error
    if not isinstance(found, dict):
        raise ArchiveError("Each line of an archive must be a JSON object.", line=number)
    return found
