import gzip
from dataclasses import replace

import pytest

from chessq.crawler.errors import FileError, SiteError
from tests.support import sites
from tests.support.games import as_pgn, collection, records
from tests.support.server import Reply

TEXT = collection(600).encode()
DUMP = sites.pzstd(TEXT)


def drop_after(server, size, times):
    server.tamper = lambda _, reply: replace(reply, cut_at=size) if len(server.log) <= times else reply


def ranges(server):
    return [request.headers.get("Range") for request in server.log[1:]]


def test_dropped_connections_are_picked_up_by_range(crawler, server):
    server.routes["/dump.pgn.zst"] = sites.static_file(DUMP)
    drop_after(server, 5000, times=8)
    assert crawler.download("/dump.pgn.zst") == 600
    assert ranges(server) == [f"bytes={5000 * n}-" for n in range(1, 9)]


@pytest.mark.parametrize(
    "route", [sites.static_file(DUMP, ranges=False), Reply(DUMP)], ids=["no ranges", "no version"]
)
def test_a_server_that_cannot_resume(crawler, server, route):
    server.routes["/dump"] = route
    drop_after(server, 20_000, times=2)
    assert crawler.download("/dump") == 600


def test_a_download_that_never_gets_further_gives_up(crawler, server):
    server.routes["/dump"] = sites.static_file(DUMP, ranges=False)
    drop_after(server, 20_000, times=99)
    with pytest.raises(SiteError, match="gave up after 6 tries"):
        crawler.download("/dump")
    assert len(server.log) == 6


@pytest.mark.parametrize("cut_at", [5000, 60_000])
def test_a_server_that_compresses_regardless_is_not_asked_for_a_range(crawler, server, cut_at):
    server.routes["/dump"] = sites.static_file(gzip.compress(TEXT), **{"Content-Encoding": "gzip"})
    drop_after(server, cut_at, times=1)
    assert crawler.download("/dump") == 600
    assert ranges(server) == [None]


@pytest.mark.parametrize(
    "refusal", [Reply(status=416), Reply(gzip.compress(b"x"), 206, {"Content-Encoding": "gzip"})]
)
def test_a_range_that_cannot_be_had_is_followed_by_the_whole_file(crawler, server, refusal):
    whole = sites.static_file(DUMP)
    server.routes["/dump"] = lambda request: refusal if "Range" in request.headers else whole(request)
    drop_after(server, 5000, times=1)
    assert crawler.download("/dump") == 600
    assert ranges(server) == ["bytes=5000-", None]


def test_a_changed_file_is_started_over(crawler, server):
    versions = [sites.static_file(DUMP), sites.static_file(sites.pzstd(collection(700, seed=1).encode()))]
    server.routes["/dump"] = lambda request: versions[len(server.log) > 1](request)
    drop_after(server, 20_000, times=1)
    crawler.download("/dump")
    assert "starting over" in crawler.said[0]
    assert len(crawler.games) == 700


def test_an_unchanged_file_is_not_downloaded_again(crawler, server):
    server.routes["/dump"] = sites.static_file(DUMP)
    assert [crawler.download("/dump"), crawler.download("/dump")] == [600, 0]
    assert "unchanged" in crawler.said[0]
    assert server.log[1].status == 304


def test_a_limit_ends_the_download(crawler, server):
    server.routes["/dump"] = Reply(DUMP, repeats=10**6)
    assert crawler.download("/dump", limit=250) == 250


def test_secrets_in_an_address_are_neither_shown_nor_stored(chessq, server):
    server.routes["/dump"] = Reply(DUMP)
    start = server.url.replace("//", "//me:SECRET@")
    shown = chessq("import", f"{start}/dump?key=SECRET", f"{start}/gone?key=SECRET", status=1).err
    assert "404" in shown
    assert "Read 600 games: 600 new" in shown
    assert "SECRET" not in shown + str(chessq.rows("from sources"))
    assert chessq.count() == 600


def test_a_web_page_gets_advice(crawler, server):
    server.routes["/"] = Reply(b"<html>Games</html>")
    with pytest.raises(FileError, match="download the PGN file that it links to"):
        crawler.download("/")


@pytest.mark.parametrize(("site", "default"), [("broadcasts", 3), ("twic", 4)])
@pytest.mark.slow
def test_the_latest_files_come_first(chessq, crawler, server, site, default):
    sites.SITES[site][0](server, list(records(120)), files=12)
    chessq("crawl", site, *server.options)
    assert chessq.rows("select count(*), min(year) from games") == [(10 * default, 2012 - default)]
    assert [crawler(site, latest=default), crawler(site, latest=5)] == [10 * default, 50 - 10 * default]


def test_a_listed_file_that_arrives_cut_is_not_marked_finished(crawler, server):
    sites.broadcasts(server, list(records(600)), files=1)
    server.tamper = lambda request, reply: Reply(reply.body[:-900]) if "zst" in request.path else reply
    with pytest.raises(SiteError, match=r"cut off.*4 tries"):
        crawler("broadcasts", latest=3)
    server.tamper = lambda _, reply: reply
    crawler("broadcasts", latest=3)
    assert len(crawler.games) == 600


def test_a_broadcast_month_that_was_written_again_is_read_again(crawler, server):
    games = list(records(33))
    sites.broadcasts(server, games[:30])
    crawler("broadcasts", latest=3)
    oldest = min(path for path in server.routes if "2020" in path)
    server.routes[oldest] = sites.static_file(sites.pzstd(as_pgn(games[:10] + games[30:]).encode()))
    server.log.clear()
    assert crawler("broadcasts", latest=3) == 13
    assert [request.status for request in server.requests(".zst")] == [304, 304, 200]
    assert len(crawler.games) == 33


@pytest.mark.slow
def test_a_report_credits_the_broadcasts(chessq, server):
    sites.broadcasts(server, list(records(30)))
    chessq("crawl", "broadcasts", *server.options)
    assert "CC BY-SA 4.0" in chessq("report").prose
