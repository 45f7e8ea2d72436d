"""A file or pipe as a stream. A file can also lend its bytes without copying them."""

import mmap
import os
import select
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO

from ..errors import FileError
from .streams import Stream

_PATIENCE_SECONDS = 0.1


class FileStream(Stream):
    """Tells `advanced` how many bytes each step took. A file that shrinks meanwhile is an error."""

    def __init__(self, file: FileIO, advanced: Callable[[int], None]) -> None:
        self._file, self._advanced = file, advanced
        status = os.fstat(file.fileno())
        self._size = status.st_size if stat.S_ISREG(status.st_mode) else 0
        self._may_stall = not stat.S_ISREG(status.st_mode) and sys.platform != "win32"
        super().__init__(self._read)

    def _read(self, buffer: memoryview) -> int:
        while self._may_stall and not select.select([self._file], [], [], _PATIENCE_SECONDS)[0]:
            if self._abandoned:
                raise EOFError
        size = self._file.readinto(buffer) or 0
        self._advanced(size)
        if not size and os.fstat(self._file.fileno()).st_size < self._size:
            raise FileError("became shorter while it was read; import it again")
        return size

    @contextmanager
    def lend(self, size: int) -> Iterator[memoryview | None]:
        if self._size < size:
            yield None
            return
        start = self._file.tell() - len(self._unread)
        with _held_still(self._file.fileno()) as is_still:
            yield _map(self._file.fileno(), start, size) if is_still else None

    def skip(self, size: int) -> None:
        beyond_head = max(size - len(self._unread), 0)
        self._unread = self._unread[size:]
        self._file.seek(beyond_head, os.SEEK_CUR)
        self._advanced(beyond_head)


@contextmanager
def _held_still(descriptor: int) -> Iterator[bool]:
    """Make any program that opens this file for writing wait, and say whether that could be done.

    Touching a mapped page that a file has lost kills the process, so only a file held still is mapped. This
    takes a lease, which Linux gives on a file of one's own that nobody has open for writing.
    """
    if sys.platform != "linux":
        yield False
        return
    import fcntl

    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # a writer sends it, and it is ignored
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError:
        yield False
        return
    try:
        yield True
    finally:
        with suppress(OSError):  # the lease has run out if this process was suspended
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)


def _map(descriptor: int, start: int, size: int) -> memoryview | None:
    """These bytes, unless the file ends among them or cannot be mapped. The map goes with its last view."""
    lead = start % mmap.ALLOCATIONGRANULARITY
    try:
        mapped = mmap.mmap(descriptor, lead + size, offset=start - lead, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        return None
    mapped.madvise(mmap.MADV_SEQUENTIAL)
    return memoryview(mapped)[lead:]
