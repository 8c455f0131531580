"""Who a rate limit is counted against. Limits apply only under `--access groups`."""

from ipaddress import IPv6Network

from flask import current_app, request

from scorekeeper.web import rates
from scorekeeper.web.addresses import parse_address
from scorekeeper.web.context import current_group, is_hosting
from scorekeeper.web.csrf import sign


def count_bad_key() -> None:
    """Call this once a key has been found wrong, just before refusing it. May raise a 429.

    A good key is never held back, so a neighbour's stale link cannot shut a table out.
    """
    _count(rates.BAD_KEYS, _client())


def count_new_group() -> None:
    _count(rates.NEW_GROUPS, _client())


def count_import() -> None:
    _count(rates.IMPORTS, current_group().id)


def _count(rate: rates.Rate, who: str) -> None:
    if is_hosting():
        rates.count_attempt(rate, sign(current_app.config["SECRET_KEY"], f"rate {who}"))


def _client() -> str:
    address = parse_address(request.remote_addr or "")
    if address and address.version == 6:
        # One subscriber has a whole /64 to choose from.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)
