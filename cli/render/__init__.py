"""How sections look: in a terminal, as JSON, on a page, as figures."""

from collections.abc import Sequence

from ..sections.model import Section


def render(sections: Sequence[Section], kind: str, for_file: bool) -> str:
    """Each renderer is imported only when it is asked for, since some are slow to load."""
    if kind == "json":
        from .data import as_json

        return as_json(sections)
    if kind == "html":
        from .page import as_html

        return as_html(sections)
    from .terminal import as_text

    return as_text(sections, for_file)
