"""Bytes into text."""

import codecs
import io
import json

from .streams import Stream, stream_of

# Collections are joined from many files, so one file can hold both UTF-8 and Windows-1252.
_WINDOWS_1252 = "chessq.windows-1252"
codecs.register_error(
    _WINDOWS_1252,
    lambda error: (error.object[error.start : error.end].decode("cp1252", "replace"), error.end),  # pyright: ignore[reportAttributeAccessIssue]
)


def decode(value: bytes) -> str:
    return value.decode("utf-8", _WINDOWS_1252)


def open_text(stream: Stream) -> io.TextIOWrapper:
    """The stream as text, with every kind of line end turned into one."""
    return io.TextIOWrapper(io.BufferedReader(ascii_compatible(stream)), "utf-8-sig", _WINDOWS_1252)


def ascii_compatible(stream: Stream) -> Stream:
    """The stream itself, or a UTF-8 copy if it is in UTF-16."""
    encoding = json.detect_encoding(stream.head)
    if encoding.startswith("utf-8"):
        return stream
    return stream_of(
        (text.encode() for text in codecs.iterdecode(stream.chunks(), encoding, "replace")), stream
    )
