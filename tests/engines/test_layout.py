"""What one engine draws differently from another."""

from tests.support.clients import EXAMPLE
from tests.support.page_checks import SMALL_TARGETS

# The link that a tap on each row's last figure would follow.
ROW_LINKS = """
return [...document.querySelectorAll('.sheet tbody tr')].map((row) => {
  row.scrollIntoView({ block: 'center' });
  const { x, y, width, height } = row.lastElementChild.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2).closest('a')?.textContent;
});
"""
SELECTABLE = """
const style = getComputedStyle(document.querySelector('.keys .button'));
return (style.getPropertyValue('-webkit-user-select') || style.userSelect) !== 'none';
"""


def test_quick_taps_on_a_key_cannot_select_its_text(phone, server):
    phone.open(server.api.start()["url"])
    phone.tap("You went out", "K")
    assert phone.run(SELECTABLE) is False


def test_a_tap_anywhere_on_a_row_of_the_sheet_opens_that_hand(phone, server):
    game = server.api.start()
    for _ in range(3):
        server.api.win(game, "Bo", 9)
    phone.open(game["url"])
    phone.expect(ROW_LINKS, ["3", "2", "1"])


def test_no_page_has_a_small_target_or_scrolls_sideways(phone, server):
    server.api.win(server.api.start(), "Ada", 300)
    game = server.api.hand(server.api.start(), **EXAMPLE)
    own = ("", "/seats", "/house-rules", "/review", "/suit", "/share")
    others = ("/games/new", "/history", "/players", "/rules", "/invite", "/settings", "/data")
    faults = {}
    for path in (*(game["url"] + path for path in own), *others):
        phone.open(path)
        assert "Not in this deck" not in phone.run("return document.title"), path
        phone.run("document.querySelectorAll('.more').forEach((more) => { more.open = true; })")
        faults[path] = phone.run(f"return ({SMALL_TARGETS})()")
        if phone.run("return document.documentElement.scrollWidth > innerWidth"):
            faults[path].append("scrolls sideways")
    assert {path: found for path, found in faults.items() if found} == {}
