"""What the batch solvers take: a list, any other iterable, or a NumPy array."""

from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


def listed(items: Iterable[T], what: str) -> list[T]:
    if isinstance(items, str | bytes):
        raise TypeError(f"expected a list of {what}, and not one text")
    if isinstance(items, np.ndarray):
        return list((items.astype(str) if items.dtype.kind == "S" else items).tolist())
    return items if isinstance(items, list) else list(items)


def like(given: object, results: list[Any]) -> Any:
    """The results as an array if the input was one."""
    return np.array(results) if isinstance(given, np.ndarray) else results
