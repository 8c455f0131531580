"""Makes each link on a page name that page's group, since another tab may open a different one.

This is done to the finished page, so that no template can forget it. Users' text is escaped by
then, and cannot pass for a tag.
"""

import re

from flask import Response, g

from scorekeeper.web.context import current_group, has_several_groups, is_hosting

_LINK = re.compile(r'(<a\b[^<>]*\shref=")(/[^"?#]*)(\?[^"#]*)?')
# A form that posts has its group in its token.
_QUERY_FORM = re.compile(r'<form\b(?![^<>]*\smethod=)[^<>]*\saction="/[^<>]*>')
_GAME = re.compile(r"/games/(?!new$)[\w-]+")


def keep_in_group(response: Response) -> Response:
    is_page = response.mimetype == "text/html" and not response.is_streamed
    if not is_page or not is_hosting() or "group" not in g:
        return response
    group, several = current_group().id, has_several_groups()

    def with_group(link: re.Match[str]) -> str:
        start, path, query = link.groups("")
        # With one group, addresses stay bare: if a second is joined later, each page names its
        # own. But nothing would show that a download was of the wrong one.
        if not several and "." not in path:
            return link[0]
        return f"{start}{path}{query}{'&amp;' if query else '?'}group={group}"

    # A game's page has no room to name its group, so a reload must not change it.
    if several and _GAME.fullmatch(response.location or ""):
        response.location += f"?group={group}"
    page = _LINK.sub(with_group, response.get_data(as_text=True))
    if several:
        page = _QUERY_FORM.sub(rf'\g<0><input type="hidden" name="group" value="{group}">', page)
    response.set_data(page)
    return response
