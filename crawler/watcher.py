"""How readers and crawls tell the user what is going on, without knowing how it is shown."""

from typing import Literal

Unit = Literal["bytes", "games", "files", "pages", "rounds"]


class Watcher:
    """This one shows nothing."""

    def say(self, message: str) -> None: ...

    def fail(self, message: str) -> None:
        """Something was not fetched or read. The work goes on, but the command will end with status 1."""

    def progress(self, unit: Unit, done: int, total: int | None) -> None: ...
