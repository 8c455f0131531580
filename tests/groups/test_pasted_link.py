"""An installed app has its own cookies and no address bar, so its link has to be pasted."""

from dataclasses import replace
from html import unescape

import pytest

from scorekeeper.web import rate_limit as rates
from tests.support.clients import Member, text_of

WRONG = "0" * 32


def paste(client, typed, path="/history"):
    visitor = Member(client, "none")
    return visitor.submit(visitor.get(path), "Join", {"link": typed})


def is_in(client):
    return client.get("/invite").status_code == 200


@pytest.mark.parametrize(
    "form",
    [
        "http://localhost/join/{key}",
        "https://elsewhere.test:8443/join/{key}",
        "192.168.1.7:8000/join/{key}/",
        "//elsewhere.test/join/{key}?next=//elsewhere.test#top",
        " \thttp://localhost/join/{key}\u00a0\n",
        "Come and play: <http://localhost/join/{key}>.",
        "{key}",
        "  {capitals} ",
    ],
)
def test_a_pasted_link_or_key_lets_the_browser_in_and_leads_only_here(outsider, group, form):
    page = paste(outsider, form.format(key=group.key, capitals=group.key.upper()))
    assert page.history[0].location == "/"
    assert is_in(outsider)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("  ", "Paste the link first"),
        ("http://elsewhere.test/games/new", "not an invite link"),
        ('"><b>http://[', "not an invite link"),
        (f"http://localhost/watch/{WRONG}", "only for watching"),
        (f"http://localhost/join/{WRONG[:20]}", "not copied whole"),
        (f"http://localhost/join/{WRONG}0", "not copied whole"),
        (f"http://localhost/join/{WRONG}", "has been replaced"),
        (WRONG, "has been replaced"),
    ],
)
def test_a_bad_link_is_told_its_cause_and_stays_as_typed(outsider, typed, cause):
    page = paste(outsider, typed)
    assert page.status_code == 401
    assert cause in text_of(page)
    assert f'value="{typed}"' in unescape(page.text)
    assert "<b>http" not in page.text
    assert not is_in(outsider)


def test_wrong_keys_pasted_or_opened_share_a_limit_that_a_good_key_passes(
    make_app, group, monkeypatch
):
    monkeypatch.setattr(rates, "BAD_KEYS", replace(rates.BAD_KEYS, most=3))
    client = make_app(ACCESS="groups").test_client()
    assert client.get(f"/join/{WRONG}").status_code == 401
    pages = [client.get("/join", query_string={"link": WRONG}) for _ in range(3)]
    assert [page.status_code for page in pages] == [401, 401, 429]
    assert "Too many wrong links" in text_of(pages[-1])
    assert f'value="{WRONG}"' in pages[-1].text
    assert int(pages[-1].headers["Retry-After"]) > 0
    paste(client, group.key)
    assert is_in(client)


def test_the_page_that_an_app_opens_on_a_shared_site_leads_to_the_field(make_app, group):
    client = make_app(ACCESS="groups").test_client()
    assert 'href="/join"' in client.get("/", follow_redirects=True).text
    assert "aria-invalid" not in client.get("/join").text
    assert "You are now in Home." in text_of(paste(client, group.key, "/join"))


def test_the_locked_page_sets_no_cookie_that_could_replace_an_admitted_one(outsider):
    # A form on another site is sent without our cookie, and its answer is the locked page.
    assert "Set-Cookie" not in outsider.post("/games/new").headers


def test_an_open_server_needs_no_link(make_app):
    assert make_app(ACCESS="open").test_client().get("/join?link=any").location == "/"
