"""The failures of the database."""

from ..crawler.errors import ChessqError


class WarehouseError(ChessqError):
    """The database cannot be opened or written."""
