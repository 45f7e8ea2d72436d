from dataclasses import replace

import pytest

from tests.support import sites
from tests.support.games import collection, records
from tests.support.server import Reply

DUMP = sites.pzstd(collection(600).encode())


def drop_after(server, size, times):
    server.tamper = lambda _, reply: replace(reply, cut_at=size) if len(server.log) <= times else reply


def test_dropped_connections_are_picked_up_by_range(chessq, server):
    server.routes["/dump.pgn.zst"] = sites.static_file(DUMP)
    drop_after(server, 5000, times=8)
    assert "Read 600 games: 600 new" in chessq("import", f"{server.url}/dump.pgn.zst").err
    assert [request.headers.get("Range") for request in server.log[1:]] == [
        f"bytes={5000 * n}-" for n in range(1, 9)
    ]


@pytest.mark.parametrize(
    "route", [sites.static_file(DUMP, ranges=False), Reply(DUMP)], ids=["no ranges", "no version"]
)
def test_a_server_that_cannot_resume(chessq, server, route):
    server.routes["/dump"] = route
    drop_after(server, 20_000, times=2)
    assert "Read 600 games: 600 new" in chessq("import", f"{server.url}/dump").err


def test_a_changed_file_is_started_over(chessq, server):
    versions = [sites.static_file(DUMP), sites.static_file(sites.pzstd(collection(700, seed=1).encode()))]
    server.routes["/dump"] = lambda request: versions[len(server.log) > 1](request)
    drop_after(server, 20_000, times=1)
    assert "starting over" in chessq("import", f"{server.url}/dump").err
    assert chessq.count() == 700


def test_an_unchanged_file_is_not_downloaded_again(chessq, server):
    server.routes["/dump"] = sites.static_file(DUMP)
    chessq("import", f"{server.url}/dump")
    assert "unchanged" in chessq("import", f"{server.url}/dump").err
    assert server.log[1].status == 304


def test_a_limit_ends_the_download(chessq, server):
    server.routes["/dump"] = Reply(DUMP, repeats=10**6)
    chessq("import", f"{server.url}/dump", "--limit", 250)
    assert chessq.count() == 250


def test_secrets_in_an_address_are_neither_shown_nor_stored(chessq, server):
    server.routes["/dump"] = Reply(DUMP)
    start = server.url.replace("//", "//me:SECRET@")
    shown = chessq("import", f"{start}/dump?key=SECRET", f"{start}/gone?key=SECRET", status=1).err
    assert "404" in shown
    assert "SECRET" not in shown + str(chessq.rows("from sources"))
    assert chessq.count() == 600


def test_a_web_page_gets_advice(chessq, server):
    server.routes["/"] = Reply(b"<html>Games</html>")
    assert "download the PGN file that it links to" in chessq("import", server.url, status=1).err


@pytest.mark.parametrize(("site", "default"), [("broadcasts", 3), ("twic", 4)])
def test_the_latest_files_come_first(chessq, server, site, default):
    sites.SITES[site][0](server, list(records(120)), files=12)
    chessq("crawl", site, *server.options)
    assert chessq.rows("select count(*), min(year) from games") == [(10 * default, 2012 - default)]
    chessq("crawl", site, "--latest", 5, *server.options)
    assert chessq.count() == 50


def test_a_listed_file_that_arrives_cut_is_not_marked_finished(chessq, server):
    sites.broadcasts(server, list(records(600)), files=1)
    server.tamper = lambda request, reply: Reply(reply.body[:-900]) if "zst" in request.path else reply
    assert "cut off" in chessq("crawl", "broadcasts", *server.options, status=1).err
    server.tamper = lambda _, reply: reply
    chessq("crawl", "broadcasts", *server.options)
    assert chessq.count() == 600
    assert "CC BY-SA 4.0" in chessq("report").out
