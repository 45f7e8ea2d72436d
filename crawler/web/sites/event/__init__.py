"""One Lichess broadcast: its rounds, its games, and its results as they come."""

from .boards import SOURCES
from .crawling import SITE, crawl

__all__ = ["SITE", "SOURCES", "crawl"]
