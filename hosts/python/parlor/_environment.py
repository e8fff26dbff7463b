"""What the Gymnasium and PettingZoo environments share. Both libraries use Gymnasium's spaces."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._parlor import GAMES, Game, describe

if TYPE_CHECKING:
    from ._parlor import _Space

RENDERING: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}


def games(*, for_two: bool) -> list[str]:
    return [name for name in GAMES if bool(describe(name)["sides"]) == for_two]


def planes(space: "_Space") -> spaces.Space[Any]:
    return spaces.Box(0, space["highest"], space["shape"], np.uint8)


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDERING["render_modes"]):
        raise ValueError(f"render_mode: expected one of {', '.join(RENDERING['render_modes'])}, not {mode!r}")
    return mode


def rendered(game: Game, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "human":
        print(game, end="\n\n")
    return str(game) if mode == "ansi" else game.pixels() if mode == "rgb_array" else None
