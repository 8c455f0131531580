"""Starting a group, in a browser."""

from playwright.sync_api import expect


def start_group(page, name):
    page.get_by_label("Group name").fill(name)
    page.get_by_label("Group name").press("Enter")
    expect(page.get_by_role("heading", name="Keep the link safe")).to_be_visible()


def new_group(page, name):
    """Start it in this browser, and give its key."""
    page.goto("/groups/new")
    start_group(page, name)
    return page.get_by_role("textbox").input_value().rpartition("/")[2]
