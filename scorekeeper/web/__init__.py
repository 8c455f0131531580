"""HTTP only: access, forms, pages and the JSON API."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from werkzeug.routing import BaseConverter

from scorekeeper.web import access, assets, errors, headers, logs, proxy, wording


class IdConverter(BaseConverter):
    """`<id:game_id>`: anything else is a 404 before it reaches the database."""

    regex = "[A-Za-z0-9_-]{1,64}"


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Ours are all known before any template loads, and Jinja's live view of them is slow to
        # copy, which it does for every page and every import.
        return {**self.globals, **(d or {})}


def attach(app: Flask) -> None:
    app.jinja_environment = Templates
    app.url_map.converters["id"] = IdConverter
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    for part in (access, assets, headers, logs, errors, proxy, wording):
        part.attach(app)
