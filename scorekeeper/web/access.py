"""The gate. Every route needs a group's key unless it is marked `public`."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, redirect, request, url_for
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from scorekeeper.db.records import Group
from scorekeeper.errors import Refusal
from scorekeeper.groups import membership
from scorekeeper.groups import service as groups
from scorekeeper.web import csrf as browser
from scorekeeper.web import rate_limit as throttle
from scorekeeper.web.addresses import host_name, is_loopback, is_own_host
from scorekeeper.web.context import is_hosting, is_read, settings, wants_json

View = TypeVar("View", bound=Callable[..., object])

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


class UnknownHost(Refusal):
    status = 400


class NotAdmitted(Refusal):
    status = 401


class Forged(Refusal):
    status = 403


def public(view: View) -> View:
    """Mark a view that anyone may ask for. It has no `current_group()`."""
    vars(view)["public"] = True
    return view


def body_limit(size: int) -> Callable[[View], View]:
    """Let a view take a body of up to `size` bytes, from a browser or script that is admitted.

    Only imports need this, so each write to such a view counts toward the rate limit on imports.
    """

    def mark(view: View) -> View:
        vars(view)["body_limit"] = size
        return view

    return mark


def largest_body(app: Flask, method: str, path: str) -> int:
    """The most that this address takes, for a server to ask before it reads a body."""
    ordinary: int = app.config["MAX_CONTENT_LENGTH"]
    try:
        endpoint, _ = app.url_map.bind("").match(path, method)
    except HTTPException:
        return ordinary
    return int(vars(app.view_functions[endpoint]).get("body_limit", ordinary))


def attach(app: Flask) -> None:
    browser.attach(app)
    app.before_request(_guard)


def admit_browser(group: Group) -> bool:
    cookie = groups.admit(group, browser.sent_cookie())
    if cookie:
        browser.give_cookie(cookie)
    return cookie is not None


def _guard() -> None:
    name = host_name(request.environ.get("HTTP_HOST", "localhost"))
    if not is_own_host(name, settings()):
        raise UnknownHost(
            "unknown_host",
            f"This server does not answer to the name “{name[:100]}”. "
            "To allow it, add it to SCOREKEEPER_ALLOWED_HOSTS.",
        )
    if request.endpoint is None:
        return
    marks = vars(current_app.view_functions[request.endpoint])
    admitted = [] if "public" in marks else _identify()
    if admitted:
        g.admitted, g.group = admitted, admitted[0]
        if "body_limit" in marks:
            request.max_content_length = marks["body_limit"]
    # Checked here, because a view that never reads its body would not notice.
    if (request.content_length or 0) > (request.max_content_length or 0):
        raise RequestEntityTooLarge
    # First, since a token for a group that is gone would be refused as merely out of date.
    named = membership.named_group(admitted)
    signer = None if is_read() or g.get("by_key") else _refuse_forgery(admitted)
    if admitted:
        g.group = membership.choose_group(admitted, named, signer or admitted[0])
        if "body_limit" in marks and not is_read():
            throttle.count_import()


def _identify() -> list[Group]:
    """The groups that this request may use, the open one first. Never empty."""
    if settings().access == "open":
        return [groups.home_group()]
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    # Any other scheme is meant for a proxy that asks for a password of its own.
    if scheme.lower() == "bearer" and wants_json():
        g.by_key = True
        if group := groups.group_with_key(key.strip()):
            return [group]
        throttle.count_bad_key()
    elif admitted := groups.groups_of_browser(browser.sent_cookie()):
        return admitted
    elif home := _first_use():
        return [home]
    elif is_hosting() and request.path == "/":
        abort(redirect(url_for("groups.start")))
    raise NotAdmitted("unauthorized", "This needs the group's key, from its invite link.")


def _first_use() -> Group | None:
    """Let the server's own browser straight in, while there is no game to protect."""
    allowed = settings().admit_first_use and settings().access == "link"
    proxied = settings().public_url or settings().trusted_proxies
    if not allowed or proxied or wants_json() or request.method != "GET":
        return None
    if not is_loopback(request.remote_addr or "") or not is_loopback(host_name(request.host)):
        return None
    if any(header.lower().startswith(_PROXY_HEADERS) for header, _ in request.headers):
        return None
    home = groups.home_group()
    return home if not home.has_played and admit_browser(home) else None


def _refuse_forgery(admitted: list[Group]) -> Group | None:
    """Give the group whose page sent this write. A public view has none."""
    if signer := membership.signed_for(admitted):
        return signer
    if not admitted and browser.has_csrf_token(browser.sent_csrf_token(), None):
        return None
    if wants_json() and settings().access == "open":
        # With no key to send, scripts have no token either. Another site's page gives its origin.
        origin = request.headers.get("Origin")
        own = {request.host, urlsplit(settings().public_url or "").netloc} - {""}
        if origin is None or origin.partition("://")[2] in own:
            return None
    raise Forged(
        "csrf_failed",
        "This page is out of date, or cookies are blocked, so nothing was saved. "
        "Go back, reload the page and try again.",
    )
