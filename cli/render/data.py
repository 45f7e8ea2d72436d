"""Renders sections as data for programs."""

import json
from collections.abc import Sequence

from ...warehouse import Row
from ..sections.model import Section


def as_json(sections: Sequence[Section]) -> str:
    whole: Row = {}
    pools: dict[str, Row] = {}
    for section in sections:
        part = whole if section.pool is None else pools.setdefault(section.pool, {"pool": section.pool})
        part.update(section.data)
    if pools:
        whole["pools"] = list(pools.values())
    return json.dumps(whole, indent=2, default=str, allow_nan=False) + "\n"
