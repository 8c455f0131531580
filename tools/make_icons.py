"""Draws the PNG icons from static/icons/icon.svg: python -m tools.make_icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, find_chromium

FOLDER = Path(__file__).parent.parent / "static" / "icons"
FELT = "#14503c"
# Android and iOS cut their own shape out of the last two, so those are filled to the corners.
ICONS = (
    ("icon-192", 192, "none"),
    ("icon-512", 512, "none"),
    ("maskable-512", 512, FELT),
    ("apple-touch-icon", 180, FELT),
)


def main() -> None:
    drawing = (FOLDER / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        for name, size, background in ICONS:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(
                f'<body style="margin:0;display:grid;background:{background}">{drawing}'
            )
            page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)
        browser.close()


if __name__ == "__main__":
    main()
