"""Carries an uploaded file from its preview to its import, inside the page.

The server keeps nothing in between, so any process can take the next request, and a preview that
is walked away from leaves nothing to clear up.
"""

import base64
import zlib
from collections.abc import Iterator
from typing import IO

from scorekeeper.errors import Invalid
from scorekeeper.transfer.service.importing import PIECE, pieces_of

# Room for the largest workbook, which is compressed already, and for some 20,000 games.
MAX_CARRIED = 14 * 1024 * 1024


def pack(file: IO[bytes]) -> str:
    """The file as a hidden field's text. Empty if it is too large, and must be chosen again."""
    file.seek(0)
    packer, packed = zlib.compressobj(), bytearray()
    for piece in pieces_of(file):
        packed += packer.compress(piece)
        if len(packed) > MAX_CARRIED:
            return ""
    text = base64.b64encode(packed + packer.flush()).decode()
    return text if len(text) <= MAX_CARRIED else ""


def unpack(text: str) -> Iterator[bytes]:
    """In small pieces, so that the caller can stop at its limit however far this would unpack."""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b64decode(text, validate=True)
        for at in range(0, len(packed), PIECE):
            rest = packed[at : at + PIECE]
            while rest and not unpacker.eof:
                yield unpacker.decompress(rest, PIECE)
                rest = unpacker.unconsumed_tail
        yield unpacker.flush()
    except (ValueError, zlib.error):
        pass
    if not unpacker.eof:
        raise Invalid("file", "The file was damaged on its way here. Choose it again.")
