"""Renders sections as one HTML page that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from ..sections.model import COMMAND, Plot, Section, detailed
from ..text import harmless


def as_html(sections: Sequence[Section], title: str) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(svg=_svg, harmless=harmless, prose=_prose)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.render(sections=detailed(sections), title=title)


def _svg(plot: Plot) -> Markup:
    from .figures import as_inline_svg

    return Markup(as_inline_svg(plot))


def _prose(text: str) -> Markup:
    return Markup(COMMAND.sub(r"<code>\1</code>", str(escape(harmless(text)))))
