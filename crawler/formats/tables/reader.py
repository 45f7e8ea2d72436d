"""Reads a table in any format. One that could be read in two ways is refused before any of it is stored."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import IO

import pyarrow as pa

from ...batch import START, Batch, Damage
from ...errors import FileError
from ...streams.stream import Stream
from ...streams.text import ascii_compatible, open_text
from ...tags import TAGS
from ...watcher import Watcher
from ..organisers.all_play_all import read_grids
from ..organisers.crosstables import read_crosstables
from ..organisers.pairings import with_rounds
from ..organisers.team_boards import read_team_boards
from ..organisers.tournament import Report
from ..organisers.us_chess import is_us_chess, read_us_chess
from ..pgn.reader import CUT_OFF, read_games, warm_up, with_fingerprints, with_lichess_ids
from .cells import Row, Sheet, as_reported, in_blocks, texts
from .containers import Format, binary_format, text_format
from .headings import Header, NoGamesError, printable
from .layout import read_sheet
from .refusals import found, how_to_name_ratings, page_refusal, refusal
from .spool import append, spool

NOT_A_GAME = "a record that is not a game"
_OF_ANY_CONTENT = (Format.JSON, Format.PAGE, Format.WORKBOOK)  # often about something else than games


def read_table(
    name: str,
    stream: Stream,
    kind: Format,
    chosen: Mapping[str, str],
    watcher: Watcher,
    needs_ratings: bool = True,
) -> Iterator[Batch]:
    """`chosen` has the headings that the user named. Unless `needs_ratings`, no message asks for those."""
    with spool() as held:
        batches = games = 0
        is_cut = False
        try:
            for batch in _Reading(name, kind, chosen, watcher, needs_ratings).batches(stream):
                _hold(held, batch)
                batches, games = batches + 1, games + len(batch)
        except EOFError:
            is_cut = True
        if not games and not is_cut:
            raise (NoGamesError if kind in _OF_ANY_CONTENT else FileError)("holds no games")
        pa.default_memory_pool().release_unused()
        held.seek(0)
        for _ in range(batches):
            yield _release(held)
    if is_cut or stream.cut:
        yield Batch(name, dropped={CUT_OFF: int(is_cut)}, damage=Damage.CUT_OFF)


def read_rows(name: str, stream: Stream) -> Iterator[Iterator[Row]]:
    """Each sheet's rows as text, from its very top, whatever the table holds. Read each before the next."""
    if not (kind := binary_format(name, stream.head)):
        stream = ascii_compatible(stream)
        kind = text_format(name, stream.head) or Format.CSV
    return (sheet.rows for sheet in _sheets(stream, kind, {}))


def _sheets(stream: Stream, kind: Format, chosen: Mapping[str, str]) -> Iterator[Sheet]:
    """Only this format's library is imported."""
    if kind is Format.JSON:
        from .containers.records import read_sheets
    elif kind is Format.PAGE:
        from .containers.page import read_sheets
    elif kind is Format.PARQUET:
        from .containers.parquet import read_sheets
    elif kind is Format.WORKBOOK:
        from .containers.workbook import read_sheets
    else:
        from .containers.delimited import read_sheets
    return read_sheets(stream, chosen)


@dataclass
class _Reading:
    name: str
    kind: Format
    chosen: Mapping[str, str]
    watcher: Watcher
    needs_ratings: bool

    def batches(self, stream: Stream) -> Iterator[Batch]:
        """Raises EOFError after the whole games, if one is cut off."""
        if self.kind is Format.JSON:
            yield from self._of_json(stream)
        elif self.kind is Format.TRF:
            from ..organisers.trf import read_trf

            with open_text(stream) as text:
                yield self._of_report(read_trf(text.read()))
        else:
            yield from self._of_sheets(_sheets(stream, self.kind, self.chosen))

    def _of_json(self, stream: Stream) -> Iterator[Batch]:
        from .containers.records import Records, as_pgn, as_sheet, site_of

        source = Records(stream)
        records = iter(source)
        first = next(records, None)
        if first is not None and site_of(first):
            warm_up(self.watcher.say)
            for games in in_blocks(map(as_pgn, chain([first], records)), lambda game: len(game or "")):
                batch = read_games(self.name, filter(None, games), START)
                others = Counter({NOT_A_GAME: games.count(None)})
                yield replace(batch, dropped=Counter(batch.dropped) + others)
        elif first is not None:
            yield from self._of_sheets([as_sheet(chain([first], records), self.chosen)])
        if source.is_cut:
            raise EOFError

    def _of_sheets(self, sheets: Iterable[Sheet]) -> Iterator[Batch]:
        others: list[tuple[str, Header]] = []  # the sheets that hold no games, with their names
        has_games = False
        for sheet in sheets:
            if read := _organisers_reader(sheet.header):
                yield from map(self._of_report, read(sheet.rows))
            elif sheet.header.missing:
                others.append((sheet.name, sheet.header))
                continue
            elif sheet.header.is_pairing_list:
                sheet, facts = with_rounds(sheet)
                yield from (replace(batch, facts=[facts]) for batch in self._of_sheet(sheet))
            else:
                yield from self._of_sheet(sheet)
            has_games = True
        likeliest = max((header for _, header in others), key=lambda header: len(header.places), default=None)
        if self.kind is Format.PAGE:
            if not has_games:
                raise NoGamesError(page_refusal(likeliest, self.needs_ratings))
        elif likeliest and not has_games:
            is_unrelated = self.kind in _OF_ANY_CONTENT and not likeliest.is_about_games
            raise (NoGamesError if is_unrelated else FileError)(refusal(likeliest, self.needs_ratings))
        else:
            for title, header in others:
                self._say(
                    f"passed over the sheet “{printable(title)}”, with no games. Found: {found(header)}"
                )

    def _of_sheet(self, sheet: Sheet) -> Iterator[Batch]:
        header = sheet.header
        if cause := refusal(header, self.needs_ratings):
            raise FileError(cause)
        if header.first_row:
            taken = (f"{header.places[field] + 1} for {field}" for field in header.fields)
            self._say(f"found no header, and took column {', '.join(taken)}")
        elif header.has_names_alike and not header.is_pairing_list:
            self._say(f"took the first {header.heading('white')} for White, and the second for Black")
        lacks_ratings = False
        for games, dropped in read_sheet(sheet, self._say):
            if games is not None:
                lacks_ratings |= not {"white_elo", "black_elo"} <= set(games.column_names)
                games = with_lichess_ids(games, self.watcher.say)
                games = with_fingerprints(games, self.watcher.say) if "moves" in games.column_names else games
            yield Batch(self.name, games, dropped=dropped)
        if lacks_ratings and self.needs_ratings:
            has_more = sum(map(bool, header.headings)) - len(header.places) >= 2
            self.watcher.say(
                f"{self.name} has no columns for both ratings, so the report leaves its games out. "
                "`chessq rate` uses them."
                + (f" Found: {found(header)}. {how_to_name_ratings(header)}." if has_more else "")
            )

    def _of_report(self, report: Report) -> Batch:
        games = report.games
        given = {tag for game in games for tag, value in game.items() if value}
        columns = {tag: texts(game.get(tag) or None for game in games) for tag in TAGS if tag in given}
        table = pa.table(columns | as_reported(len(games))) if games else None
        return Batch(self.name, table, dropped=report.dropped, facts=[report.facts])

    def _say(self, what: str) -> None:
        self.watcher.say(f"{self.name}: {what}.")


def _organisers_reader(header: Header) -> Callable[[Iterable[Row]], Iterator[Report]] | None:
    if header.is_grid:
        return read_grids
    if header.is_team_match:
        return read_team_boards
    if header.is_crosstable:
        return read_us_chess if is_us_chess(header.headings) else read_crosstables
    return None


def _hold(file: IO[bytes], batch: Batch) -> None:
    packed = pa.BufferOutputStream()
    if batch.games is not None:
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(packed, batch.games.schema, options=options) as writer:
            writer.write_table(batch.games)
    append(file, pickle.dumps((replace(batch, games=None), packed.getvalue().to_pybytes())))


def _release(file: IO[bytes]) -> Batch:
    batch, packed = pickle.load(file)
    return replace(batch, games=pa.ipc.open_stream(packed).read_all() if packed else None)
