"""Counting lines of play in checkers."""

from collections.abc import Iterable
from typing import Any, overload

from . import _parlor
from ._lists import like, listed


@overload
def perft(depth: int, fen: str | None = None, *, threads: int | None = None) -> int: ...  # type: ignore[overload-overlap]
@overload
def perft(depth: int, fen: Iterable[str], *, threads: int | None = None) -> list[int]: ...
def perft(depth: int, fen: Any = None, *, threads: int | None = None) -> Any:
    """The number of lines of this many plies: from the start, from a PDN FEN, or from each of several."""
    if fen is None or isinstance(fen, str):
        return _parlor.checkers_perft(depth, [fen], threads)[0]
    return like(fen, _parlor.checkers_perft(depth, listed(fen, "positions"), threads))
