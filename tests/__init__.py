"""A regular package, so that `python -m tests.NAME` finds this one and not one that a library installed."""
