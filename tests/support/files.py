"""Reads files with no warehouse behind them."""

from chessq.crawler.files.local import find_files, read_files
from chessq.crawler.files.reader import FileReader


class Listener:
    def __init__(self):
        self.said, self.failed, self.bytes = [], [], (0, None)

    def say(self, message):
        self.said.append(message)

    def fail(self, message):
        self.failed.append(message)

    def progress(self, unit, done, total):
        self.bytes = done, total


def batches(paths, listener, at_once=1):
    return read_files(find_files(list(map(str, paths)), listener), FileReader({}, listener), at_once)


def read(*paths):
    """How many games were read, and what the user was told."""
    listener = Listener()
    return sum(map(len, batches(paths, listener))), listener
