"""Crawls several players' own games, one after another."""

from collections.abc import AsyncIterator, Callable, Sequence

from ..batch import Batch, Positions
from ..errors import NotFoundError
from ..http.client import Client


async def crawl_each(
    crawl: Callable[[Client, Positions, str], AsyncIterator[Batch]],
    client: Client,
    positions: Positions,
    users: Sequence[str],
) -> AsyncIterator[Batch]:
    """An unknown user is reported, and the others are still fetched."""
    for user in dict.fromkeys(user.lower() for user in users):
        try:
            async for batch in crawl(client, positions, user):
                yield batch
        except NotFoundError as error:
            client.watcher.fail(str(error))
