"""When two spellings are one player."""

import unicodedata


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, Unicode form or invisible marks."""
    if not name.isascii():
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
        name = "".join(c for c in folded if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    return " ".join(name.lower().split())
