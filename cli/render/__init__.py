"""How sections look: in a terminal, as data, as Markdown, on a page, as figures."""

from collections.abc import Sequence

from ..sections.model import Section


def render(sections: Sequence[Section], kind: str, title: str, for_file: bool) -> str | bytes:
    """Each renderer is imported only when it is asked for, since some are slow to load."""
    if kind in ("json", "csv"):
        from .data import as_csv, as_json

        return as_json(sections) if kind == "json" else as_csv(sections)
    if kind == "html":
        from .page import as_html

        return as_html(sections, title)
    if kind == "markdown":
        from .markdown import as_markdown

        return as_markdown(sections, title)
    from .terminal import as_text

    return as_text(sections, for_file)
