"""The scalar macros of statistics."""

import pytest
from scipy import stats

from tests.support.statistics import from_results


def test_the_normal_tail(ask):
    tails = ask(from_results([(0, 1)]), "select range / 4 as z, normal_tail(z) as tail from range(-24, 25)")
    assert [row["tail"] for row in tails] == pytest.approx(
        stats.norm.sf([row["z"] for row in tails]), abs=1e-7
    )
