"""Reads a request's JSON, and refuses what has the wrong shape by the name of its field."""

import json
import re
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, TypeVar

from flask import request

from scorekeeper.errors import Invalid
from scorekeeper.games.service.changes import Key, Write
from scorekeeper.games.service.usual import GOAL_KEYS
from scorekeeper.web.context import current_group

T = TypeVar("T")

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_MAX_BRACKETS = 200


class Body:
    """A JSON object that may have only the fields named. Null is the same as leaving one out."""

    def __init__(self, *fields: str) -> None:
        self.values = _read_json()
        for name in self.values:
            if name not in fields:
                known = ", ".join(fields) or "none"
                raise Invalid(None, f"There is no field “{name[:40]}” here. There are: {known}.")

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.required(name, kind)

    def required(self, name: str, kind: type[T]) -> T:
        value = self.values.get(name)
        if type(value) is not kind:
            fault = "is missing. It must" if value is None else "must"
            raise Invalid(name, f"“{name}” {fault} be {_KINDS[kind]}.")
        return value

    def names(self, name: str) -> list[str] | None:
        names = self.optional(name, list)
        if names and not all(isinstance(item, str) for item in names):
            raise Invalid(name, f"“{name}” must be a list of names or ids.")
        return names

    def by_player(self, name: str, *kinds: type) -> dict[str, Any] | None:
        given = self.optional(name, dict)
        if given is None:
            return None
        for player, value in given.items():
            if value is not None and type(value) not in kinds:
                expected = " or ".join(_KINDS[kind] for kind in kinds)
                raise Invalid(name, f"In “{name}”, the entry for {player[:40]} must be {expected}.")
        return {player: value for player, value in given.items() if value is not None}

    def moment(self, name: str) -> date | None:
        """A date and time, or a date alone."""
        text = self.optional(name, str)
        if text is None:
            return None
        try:
            return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
        except ValueError as error:
            message = f"“{name}” must be an ISO 8601 date or time, like 2026-11-14T20:30:00Z."
            raise Invalid(name, message) from error

    def goal(self) -> dict[str, Any]:
        return {key: self.values[key] for key in GOAL_KEYS if self.values.get(key) is not None}

    def key(self) -> Key | None:
        text = self.optional("key", str)
        if text is None:
            return None
        return Key(text, json.dumps([request.method, request.path, self.values], sort_keys=True))

    def write(self, game_id: str, *, needs_revision: bool = False) -> Write:
        read = self.required if needs_revision else self.optional
        preview = bool(self.optional("preview", bool))
        return Write(current_group().pk, game_id, read("revision", int), self.key(), preview)


def query_number(name: str, low: int, high: int) -> int | None:
    text = request.args.get(name)
    if not text:
        return None
    if not re.fullmatch("[0-9]{1,10}", text) or not low <= int(text) <= high:
        raise Invalid(name, f"“{name}” must be a whole number from {low:,} to {high:,}.")
    return int(text)


def _whole(text: str) -> float:
    """JSON has one kind of number, so 50.0 is 50."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Invalid(None, f"The body gives {json.dumps(name[:40])} twice.", "invalid_json")
        found[name] = value
    return found


_decode = json.JSONDecoder(parse_float=_whole, object_pairs_hook=_once_each).decode


def _read_json() -> Mapping[str, Any]:
    raw = request.get_data(cache=False)
    try:
        text = raw.decode("utf-8-sig").strip() or "{}"
        values = _decode(text)
        if "\\u" in text or text.count("[") + text.count("{") > _MAX_BRACKETS:
            _check_storable(values, 0)
    except (ValueError, RecursionError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Invalid(None, f"The body is not valid JSON: {reason}.", "invalid_json") from error
    if not isinstance(values, dict):
        raise Invalid(None, "The body must be a JSON object.", "invalid_json")
    return values


def _check_storable(value: object, depth: int) -> None:
    """JSON escapes can spell a NUL or half a character, and databases hold neither."""
    if depth > 10:
        raise RecursionError
    if isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        raise ValueError("it holds a NUL or a lone surrogate")
    if isinstance(value, dict):
        value = [*value, *value.values()]
    for item in value if isinstance(value, list) else ():
        _check_storable(item, depth + 1)
