"""Opens the database, commits batches and runs the views."""

from typing import Any

Row = dict[str, Any]
