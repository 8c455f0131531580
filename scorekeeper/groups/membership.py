"""Which of a browser's groups a request is meant for."""

from collections.abc import Sequence

from flask import request

from scorekeeper.db.records import Group
from scorekeeper.errors import NotFound
from scorekeeper.groups import service as groups
from scorekeeper.web import csrf as browser
from scorekeeper.web.context import is_hosting, is_read, wants_json


def signed_for(admitted: Sequence[Group]) -> Group | None:
    """The group that was open when the page that sent this write was shown."""
    token = browser.sent_csrf_token()
    return next((group for group in admitted if browser.has_csrf_token(token, group)), None)


def with_id(admitted: Sequence[Group], group_id: str | None) -> Group:
    for group in admitted:
        if group.id == group_id:
            return group
    raise NotFound("This browser is not in that group. If it still exists, its link lets you in.")


def named_group(admitted: Sequence[Group]) -> Group | None:
    """The one that a script or a link of ours says it means."""
    group_id = _scripts_group() or _linked_group()
    return with_id(admitted, group_id) if admitted and group_id else None


def choose_group(admitted: Sequence[Group], named: Group | None, likeliest: Group) -> Group:
    """The one named; or else `likeliest`, unless the address has a game or player of another."""
    chosen = named or likeliest
    # A form stays with the group that it was opened under, whatever its address.
    if not named and len(admitted) > 1 and (is_read() or wants_json()):
        ids = request.view_args or {}
        in_order = [likeliest, *admitted]
        chosen = groups.owner_of(in_order, ids.get("game_id"), ids.get("player_id")) or chosen
    if chosen != admitted[0] and _is_a_persons_doing() and (cookie := browser.sent_cookie()):
        groups.switch_to(chosen, cookie)
    return chosen


def _scripts_group() -> str | None:
    """Our scripts say which they mean, since an import can leave one game's id in two groups."""
    return request.headers.get("X-Group") if is_hosting() else None


def _linked_group() -> str | None:
    """The id that `group_links` put in the address."""
    return request.args.get("group") if is_hosting() and is_read() and not wants_json() else None


def _is_a_persons_doing() -> bool:
    """A tab that is keeping itself up to date must not change the group of the tab in front."""
    # Plain HTTP has no Sec-Fetch headers. But a navigation asks for HTML, and a fetch for anything.
    if wants_json() or "text/html" not in request.headers.get("Accept", ""):
        return False
    # Our links name their group. A script that moves its page on, as to a rematch, does not.
    from_our_page = (request.referrer or "").partition("://")[2].startswith(f"{request.host}/")
    return not from_our_page or not is_read() or bool(_linked_group())
