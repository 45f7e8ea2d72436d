"""Reads a file from the web as it arrives, with no copy on disk, and picks up a dropped connection."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import aclosing

import httpx

from ..batch import START, Batch
from ..errors import DoubtfulError, FileError, NotFoundError, PassingError, SiteError
from ..files.reader import FileReader, is_web_page
from ..files.streams import stream_of
from .client import Client

_CHUNKS_AHEAD = 256


class _ChangedError(DoubtfulError):
    """What was read so far cannot be continued."""


def source_name(url: httpx.URL) -> str:
    """The address without what may be secret: a password is dropped, and a query becomes a short digest."""
    bare = str(url.copy_with(userinfo=b"", query=None, fragment=None))
    return f"{bare}?{hashlib.sha256(url.query).hexdigest()[:8]}" if url.query else bare


class _Download:
    def __init__(self, client: Client, link: str, is_listed: bool) -> None:
        self._client, self._link, self._is_listed = client, link, is_listed
        self._received = 0
        self.version: str | None = None

    async def chunks(self, known_version: str | None) -> AsyncGenerator[bytes, None]:
        """The file's bytes, each once. There are none if the server says that it is still `known_version`."""
        failures = 0
        self.version = known_version
        while True:
            before = self._received
            try:
                async with self._client.open(self._link, self._headers()) as response:
                    async for chunk in self._unseen(response):
                        yield chunk
                return
            except _ChangedError:
                raise
            except PassingError as error:
                failures = 1 if self._received > before else failures + 1
                self._client.back_off(error, failures)

    def _headers(self) -> dict[str, str]:
        headers = {"Accept-Encoding": "identity"}
        if self._received and self.version:
            headers["Range"] = f"bytes={self._received}-"
            if not self.version.startswith("W/"):
                headers["If-Range"] = self.version
        elif self.version:
            headers["If-None-Match" if '"' in self.version else "If-Modified-Since"] = self.version
        return headers

    async def _unseen(self, response: httpx.Response) -> AsyncIterator[bytes]:
        if response.status_code == httpx.codes.NOT_MODIFIED:
            return
        version = response.headers.get("ETag") or response.headers.get("Last-Modified")
        version = version if version and version.isascii() else None
        offset = self._received if response.status_code == httpx.codes.PARTIAL_CONTENT else 0
        if offset and not response.headers.get("Content-Range", "").startswith(f"bytes {offset}-"):
            raise _ChangedError("The server sent another part of the file than was asked for")
        length = response.headers.get("Content-Length", "")
        total = offset + int(length) if length.isdecimal() else None
        async for chunk in response.aiter_bytes():
            if offset == 0 and (self._is_listed or self._received) and is_web_page(chunk):
                with self._client.parsing(chunk):
                    raise ValueError("a file of games was expected")
            if self._received and (version != self.version or (version is None and offset == 0)):
                raise _ChangedError("The file may have changed while it was downloaded")
            self.version = version
            unseen = chunk[max(self._received - offset, 0) :]
            offset += len(chunk)
            self._received += len(unseen)
            if not self._is_listed:
                self._client.watcher.progress("bytes", self._received, total)
            if unseen:
                yield unseen


async def read_url(
    client: Client, link: str, reader: FileReader, is_listed: bool = False
) -> AsyncIterator[Batch]:
    """A file's games. One that a site lists must arrive whole, and is fetched again if it does not."""
    name = source_name(httpx.URL(link))
    failures = 0
    while True:
        try:
            async with aclosing(
                _read_once(_Download(client, link, is_listed), name, reader, is_listed)
            ) as batches:
                async for batch in batches:
                    yield batch
            return
        except _ChangedError as error:
            client.back_off(error, failures := failures + 1)
            client.watcher.say(f"{error}; starting over.")
        except FileError as error:
            if not is_listed:
                raise FileError(f"{name} {error}.") from error
            client.back_off(DoubtfulError(f"{name} {error}"), failures := failures + 1)


async def _read_once(
    download: _Download, name: str, reader: FileReader, must_be_whole: bool
) -> AsyncGenerator[Batch, None]:
    """The download runs ahead on the event loop while a thread unpacks and scans."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[bytes | Exception] = asyncio.Queue(_CHUNKS_AHEAD)

    async def receive() -> None:
        try:
            async with aclosing(download.chunks(reader.finished_version(name))) as chunks:
                async for chunk in chunks:
                    await arrived.put(chunk)
            await arrived.put(b"")
        except Exception as error:
            await arrived.put(error)

    def take() -> bytes:
        chunk = asyncio.run_coroutine_threadsafe(arrived.get(), loop).result()
        if isinstance(chunk, Exception):
            raise chunk
        return chunk

    def scan() -> Iterator[Batch]:
        stream = stream_of(iter(take, b""))
        if reader.is_done(name, download.version):
            reader.watcher.say(f"{name} is unchanged since the last import, and was not read again.")
        else:
            yield from reader.read(name, stream, download.version, must_be_whole)

    receiving = asyncio.create_task(receive())
    batches = scan()
    try:
        while (batch := await asyncio.to_thread(next, batches, None)) is not None:
            yield batch
    finally:
        receiving.cancel()
        while not arrived.empty():
            arrived.get_nowait()
        arrived.put_nowait(SiteError("The download was stopped."))  # frees the thread, if it is waiting
        await asyncio.wait([receiving])


async def read_listed(client: Client, links: Sequence[str], reader: FileReader) -> AsyncIterator[Batch]:
    """The files that a site lists, but for those already stored."""
    wanted = [
        link for link in links if not reader.positions.get(source_name(httpx.URL(link)), START).finished
    ]
    for done, link in enumerate(wanted):
        client.watcher.progress("files", done, len(wanted))
        try:
            async for batch in read_url(client, link, reader, is_listed=True):
                yield batch
        except NotFoundError as error:
            client.watcher.fail(str(error))
    client.watcher.progress("files", len(wanted), len(wanted))
