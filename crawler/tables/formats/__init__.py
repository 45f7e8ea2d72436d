"""The formats that tables come in, one module each, and how a file shows which it is in."""

import re
from enum import Enum, auto
from pathlib import PurePosixPath

from ...files.unpack import JSON_SUFFIXES, PACKED_SUFFIXES, TABLE_SUFFIXES, is_workbook


class Format(Enum):
    CSV = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


def binary_format(name: str, head: bytes) -> Format | None:
    if head.startswith(b"PAR1"):
        return Format.PARQUET
    return Format.WORKBOOK if is_workbook(name, head) else None


def text_format(name: str, head: bytes) -> Format | None:
    """By the first bytes, or else by the name. None for PGN, and for what may be PGN."""
    suffixes = [suffix for suffix in PurePosixPath(name.lower()).suffixes if suffix not in PACKED_SUFFIXES]
    suffix = suffixes[-1] if suffixes else ""
    if re.match(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"[^"\n]*"\s*:', head) or (head and suffix in JSON_SUFFIXES):
        return Format.JSON
    has_header = (
        suffix != ".pgn"
        and not re.search(rb'\[\w+\s+"[^"]|\x00', head)
        and re.search(
            rb"(?i)[,;\t|].*(elo|rating|result|winner)|(elo|rating|result|winner).*[,;\t|]", head[:2048]
        )
    )
    return Format.CSV if head and (suffix in TABLE_SUFFIXES or has_header) else None
