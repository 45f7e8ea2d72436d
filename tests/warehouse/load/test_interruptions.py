import signal
import sys
import time

import pytest

from tests import soak
from tests.support import sites
from tests.support.games import records
from tests.support.product import spawn

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")]


@pytest.mark.parametrize("job", soak.JOBS)
def test_a_killed_run_loses_nothing(job):
    assert soak.soak(job, kills=2, seed=1).total() == 2


def test_ctrl_c_keeps_what_was_fetched_and_says_how_to_go_on(chessq, server):
    sites.twic(server, list(records(100)), files=10)
    with spawn("crawl", "twic", "--all", *server.options, "--delay", 0.5) as crawl:
        while len(server.requests(".zip")) < 3 and crawl.poll() is None:
            time.sleep(0.01)
        crawl.send_signal(signal.SIGINT)
        _, message = crawl.communicate()
    assert (crawl.returncode, "run the same command again" in message) == (1, True)
    assert 20 <= chessq.count() < 100
