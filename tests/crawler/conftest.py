import pytest

from tests.support.crawling import Crawler


@pytest.fixture
def crawler(server, monkeypatch):
    monkeypatch.setenv("CHESSQ_CONTACT", "me@example.com")
    return Crawler(server)
