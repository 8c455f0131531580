"""A random request may be refused, but only in a way that the API's manual lists."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
# Each code of the client's own making, with its status.
REFUSALS = {code: int(status) for status, code in re.findall(r"(?m)^\| (4\d\d) \| `(\w+)`", MANUAL)}


def assert_listed_refusal(response):
    problem = response.json
    assert REFUSALS.get(problem["code"]) == response.status_code, problem
    assert problem["detail"]
