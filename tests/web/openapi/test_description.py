"""The description covers the API, and nothing else."""

import re

import pytest
import schemathesis

from scorekeeper.app import BLUEPRINTS
from scorekeeper.web.openapi import describe

DESCRIPTION = describe(BLUEPRINTS)
OPERATIONS = {
    (method.upper(), path): operation
    for path, methods in DESCRIPTION["paths"].items()
    for method, operation in methods.items()
}


def nodes(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from nodes(item)


def test_it_is_served_to_whoever_has_the_key(api, outsider):
    assert api.ok("GET", "/openapi.json") == DESCRIPTION
    assert outsider.get("/api/v1/openapi.json").status_code == 401


def test_it_is_valid_openapi():
    schemathesis.openapi.from_dict(DESCRIPTION).validate()
    names = [operation["operationId"] for operation in OPERATIONS.values()]
    assert len(names) == len(set(names))


def test_it_has_the_routes_and_methods_of_the_url_map(app):
    served = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule.removeprefix("/api/v1")))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert served == set(OPERATIONS)


def test_every_shared_part_is_used_and_every_reference_leads_to_one():
    used = {node["$ref"] for node in nodes(DESCRIPTION) if "$ref" in node}
    assert used == {
        f"#/components/{kind}/{name}"
        for kind in ("schemas", "responses")
        for name in DESCRIPTION["components"][kind]
    }


def test_no_object_is_left_open_to_any_field():
    rest = {path: own for path, own in DESCRIPTION["paths"].items() if path != "/openapi.json"}
    for node in nodes([rest, DESCRIPTION["components"]]):
        if node.get("type") in ("object", ["object", "null"]):
            assert node.get("additionalProperties", True) is not True, node


@pytest.mark.parametrize(
    ("method", "path"), [at for at in OPERATIONS if "requestBody" in OPERATIONS[at]]
)
def test_a_request_is_described_with_the_fields_that_its_route_takes(api, method, path):
    operation = OPERATIONS[method, path]
    if content := operation["requestBody"]["content"].get("application/json"):
        described = set(content["schema"]["properties"])
    else:
        described = {parameter["name"] for parameter in operation["parameters"]}
    refusal = api.refused(method, re.sub(r"\{\w+\}", "1", path) + "?odd=1", {"odd": 1})
    assert set(re.search(r"There are: (.*)\.", refusal["detail"])[1].split(", ")) == described
