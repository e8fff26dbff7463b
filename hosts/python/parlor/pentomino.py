"""Counting pentomino tilings, on every core."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _parlor
from ._lists import like, listed


def _picture(board: Any) -> str:
    if not isinstance(board, str):
        cells = np.asarray(board)
        if cells.ndim != 2 or cells.dtype.kind not in "biu":
            raise TypeError("a board is a text, or rows of booleans")
        return "\n".join("".join("#" if cell else "." for cell in row) for row in cells)
    size = re.fullmatch(r"\s*(\d{1,2})\s*[xX×]\s*(\d{1,2})\s*", board)
    return "\n".join(["#" * int(size[2])] * int(size[1])) if size else board


def count(boards: Iterable[Any], *, all: bool = False, threads: int | None = None) -> Any:
    """For each board, the number of tilings that differ under its symmetries, or with `all` of all tilings.

    A board is a size such as "6x10", a picture with `#` for a square to fill and `.` for none, or rows of booleans.
    """
    return like(boards, _parlor.pentomino_count([_picture(it) for it in listed(boards, "boards")], all, threads))
