"""Exports as downloads, for the pages and the API alike."""

from collections.abc import Iterator

from flask import Response, request, stream_with_context

from scorekeeper.db.times import now
from scorekeeper.errors import Invalid
from scorekeeper.transfer.service.exporting import Separator, export_archive, export_csv
from scorekeeper.web.context import current_group
from scorekeeper.web.headers import as_file

_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv", "db": "application/vnd.sqlite3"}
_SEPARATORS: dict[str, Separator] = {"comma": ",", "semicolon": ";"}


def download(pieces: Iterator[bytes], ending: str, label: str | None = None) -> Response:
    response = Response(stream_with_context(pieces), mimetype=_TYPES[ending])
    return as_file(response, label or str(now().astimezone().date()), ending)


def archive_download() -> Response:
    return download(export_archive(current_group().pk), "jsonl")


def csv_download() -> Response:
    return download(export_csv(current_group().pk, separator()), "csv")


def separator() -> Separator:
    name = request.args.get("separator") or "comma"
    if name not in _SEPARATORS:
        raise Invalid("separator", f"“separator” must be one of: {', '.join(_SEPARATORS)}.")
    return _SEPARATORS[name]
