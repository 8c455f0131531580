"""Cookies, HSTS and logs, with no proxy in the way."""

import logging

import pytest

from scorekeeper.groups import service as groups

HSTS = "Strict-Transport-Security"


def test_an_https_public_url_makes_every_cookie_secure_and_turns_on_hsts(make_app, group):
    client = make_app(ACCESS="groups", PUBLIC_URL="https://cards.test").test_client()
    response = client.get(f"/join/{group.key}")
    cookies = response.headers.getlist("Set-Cookie")
    assert len(cookies) == 2
    assert all(cookie.startswith("__Host-") and "Secure" in cookie for cookie in cookies)
    assert response.headers[HSTS] == "max-age=31536000"
    assert f"https://cards.test/join/{group.key}" in client.get("/invite").text


@pytest.mark.parametrize(("proxies", "believed"), [("127.0.0.1", True), ("192.0.2.1", False)])
def test_only_a_trusted_proxy_can_say_that_a_request_was_https(make_app, group, proxies, believed):
    client = make_app(TRUSTED_PROXIES=proxies).test_client()
    response = client.get(f"/join/{group.key}", headers={"X-Forwarded-Proto": "https"})
    assert ("Secure" in response.headers["Set-Cookie"]) == believed
    assert (HSTS in response.headers) == believed


def test_a_crash_is_logged_with_its_traceback_and_without_the_key(app, group, monkeypatch, caplog):
    def crash(found, _cookie):
        raise RuntimeError(f"could not admit to {found}")

    monkeypatch.setattr(groups, "admit", crash)
    app.testing = False
    response = app.test_client().get(f"/join/{group.key}")
    logging.getLogger("waitress").error("Exception while serving %s", f"/watch/{group.key[:-2]}")
    assert response.status_code == 500
    assert all(part in caplog.text for part in ("Traceback", "/join/[key]", "/watch/[key]"))
    assert group.key[:-2] not in caplog.text + response.text
