"""Names as people type them, and when two spellings are one player."""

import re
import unicodedata

from scorekeeper.errors import Invalid
from scorekeeper.scoring.limits import MAX_NAME

# These would turn the text around a name back to front.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_name(typed: str, field: str = "players") -> str:
    name = " ".join(_DIRECTION_MARKS.sub("", unicodedata.normalize("NFC", typed)).split())
    if len(name) > MAX_NAME:
        message = f"A name can have up to {MAX_NAME} characters; “{name[:20]}…” has {len(name)}."
        raise Invalid(field, message, "invalid_name")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Invalid(field, "A name cannot hold control characters.", "invalid_name")
    if not name_key(name):
        raise Invalid(field, "A name cannot be empty.", "invalid_name")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, Unicode form or invisible marks."""
    if not name.isascii():
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
        name = "".join(c for c in folded if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    return " ".join(name.lower().split())
