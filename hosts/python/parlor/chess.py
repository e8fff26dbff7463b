"""Counting lines of play in chess, and reading PGN."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import TextIOBase
from os import PathLike
from typing import IO, Any, overload

from . import _parlor
from ._lists import like, listed


@overload
def perft(  # type: ignore[overload-overlap]
    depth: int, fen: str | None = None, *, chess960: bool = False, piece: str = "", threads: int | None = None
) -> int: ...
@overload
def perft(
    depth: int, fen: Iterable[str], *, chess960: bool = False, piece: str = "", threads: int | None = None
) -> list[int]: ...
def perft(depth: int, fen: Any = None, *, chess960: bool = False, piece: str = "", threads: int | None = None) -> Any:
    """The number of lines of this many plies: from the start, from a FEN, or from each of several.

    `piece` adds pieces in Betza notation, such as "M=BN,C=RN".
    """
    if fen is None or isinstance(fen, str):
        return _parlor.chess_perft(depth, [fen], chess960, piece, threads)[0]
    return like(fen, _parlor.chess_perft(depth, listed(fen, "positions"), chess960, piece, threads))


@dataclass(frozen=True, slots=True)
class Record:
    """One game of a PGN file. One that could not be read has only its `line` and its `error`."""

    line: int
    error: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    start: str = ""
    fen: str = ""
    result: str = ""
    ending: str | None = None
    warnings: list[str] = field(default_factory=list)
    text: str = field(default="", repr=False)
    language: str = field(default="auto", repr=False)

    def game(self) -> _parlor.Game:
        """The game at its end, with its comments and variations."""
        if self.error:
            raise _refusal(self.error)
        return _parlor.load(self.text, "chess", language=self.language)


def _refusal(words: str) -> _parlor.InvalidInput:
    error = _parlor.InvalidInput(words)
    error.cause = "unreadable_file"
    return error


def read_pgn(
    source: str | PathLike[str] | IO[bytes], *, strict: bool = True, language: str = "auto", threads: int | None = None
) -> Iterator[Record]:
    """Reads the games of a path, or of a file that is open for bytes, in little memory and on every core.

    `moves` is the main line, as in "e2e4", `start` and `fen` are the first and last positions, and `ending` is that of
    `parlor chess replay`. A game that cannot be read raises InvalidInput, which names its line. With `strict=False` it
    comes as a record with an `error`, and the rest go on.
    """
    if isinstance(source, TextIOBase):
        raise TypeError('open the file with "rb", so that Parlor can tell its encoding')
    return _records(_parlor.PgnReader(source, language, threads), strict, language)


def _records(reader: _parlor.PgnReader, strict: bool, language: str) -> Iterator[Record]:
    while stretch := reader.read():
        for line, fields, error in stretch:
            if fields:
                tags, moves, (start, fen, result), ending, warnings, text = fields
                yield Record(line, None, dict(tags), moves, start, fen, result, ending, warnings, text, language)
            elif strict:
                raise _refusal(str(error))
            else:
                yield Record(line, error)
