"""The marks on a view that the gate reads. A route needs a group's key unless it is `public`."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask
from werkzeug.exceptions import HTTPException

View = TypeVar("View", bound=Callable[..., object])


def public(view: View) -> View:
    """Mark a view that anyone may ask for. It has no `current_group()`."""
    vars(view)["public"] = True
    return view


def long_job(view: View) -> View:
    """Mark a view whose work grows with the history, such as an export."""
    vars(view)["long_job"] = True
    return view


def body_limit(size: int) -> Callable[[View], View]:
    """Let a view take a body of up to `size` bytes, from a browser or script that is admitted.

    Only imports need this, so such a view is a long job, and counts toward the limit on imports.
    """

    def mark(view: View) -> View:
        vars(view)["body_limit"] = size
        return long_job(view)

    return mark


def largest_body(app: Flask, method: str, path: str) -> int:
    """The most that this address takes, for a server to ask before it reads a body."""
    ordinary: int = app.config["MAX_CONTENT_LENGTH"]
    try:
        endpoint, _ = app.url_map.bind("").match(path, method)
    except HTTPException:
        return ordinary
    return int(vars(app.view_functions[endpoint]).get("body_limit", ordinary))
