"""Exports as downloads, for the pages and the API alike."""

import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from flask import Response, request, stream_with_context

from scorekeeper.db.times import now
from scorekeeper.errors import Invalid
from scorekeeper.transfer.service.exporting import Separator, export_archive, export_csv
from scorekeeper.web.context import current_group, is_hosting

_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv", "db": "application/vnd.sqlite3"}
_SEPARATORS: dict[str, Separator] = {"comma": ",", "semicolon": ";"}


def download(pieces: Iterator[bytes], ending: str, label: str | None = None) -> Response:
    response = Response(stream_with_context(pieces), mimetype=_TYPES[ending])
    return as_file(response, label or str(now().astimezone().date()), ending)


def as_file(response: Response, label: str, ending: str) -> Response:
    """Have the browser save it, under the group's name where there can be many groups."""
    group = (_plain(current_group().name) or "group") if is_hosting() else ""
    name = f"{_plain(f'scorekeeper {group} {label}')}.{ending}"
    names = {"filename": unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()}
    if not name.isascii():
        names["filename*"] = f"UTF-8''{quote(name)}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def _plain(text: str) -> str:
    """Its letters, accents and digits, which mean nothing to a header, a shell or a file system."""
    kept = (c if unicodedata.category(c).startswith(("L", "M", "Nd")) else " " for c in text)
    return "-".join("".join(kept).split())


def archive_download() -> Response:
    return download(export_archive(current_group().pk), "jsonl")


def csv_download() -> Response:
    return download(export_csv(current_group().pk, separator()), "csv")


def separator() -> Separator:
    name = request.args.get("separator") or "comma"
    if name not in _SEPARATORS:
        raise Invalid("separator", f"“separator” must be one of: {', '.join(_SEPARATORS)}.")
    return _SEPARATORS[name]
