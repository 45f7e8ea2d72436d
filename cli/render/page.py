"""Renders sections as one HTML page that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..sections.model import Section, detailed
from ..text import harmless
from .figures import as_svg


def as_html(sections: Sequence[Section], title: str) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(svg=as_svg, harmless=harmless)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.render(sections=detailed(sections), title=title)
