"""Klondike's verdicts, on every core."""

from collections.abc import Iterable
from typing import NamedTuple

from . import _parlor
from ._lists import listed


class Verdict(NamedTuple):
    """The result is "win", "loss" (proved), "unknown" (out of time or memory) or "invalid". A win has its moves."""

    result: str
    moves: list[str]


def solve(
    deals: Iterable[str | int],
    *,
    draw: int = 3,
    passes: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Verdict]:
    """Whether each deal can be won by a player who knows every card.

    A deal is a text in any form that `parlor klondike solve` reads, or the number of `Game("klondike", deal=number)`.
    `timeout` is in seconds for each deal.
    """
    return [Verdict(*found) for found in _parlor.klondike_solve(listed(deals, "deals"), draw, passes, timeout, threads)]
