"""Eight classic games with their solvers, and fast environments for agents that learn.

>>> import parlor
>>> game = parlor.Game("chess")
>>> game.play("e4")
>>> len(game.legal_moves())
20

The modules named after games have the batch solvers. `parlor.gymnasium` and `parlor.pettingzoo` have the environments,
and need those libraries.
"""

from . import checkers, chess, klondike, pentomino, sudoku
from ._batch import Batch
from ._parlor import GAMES, Error, Game, IllegalMove, InvalidInput, __version__, describe, load, read

__all__ = [
    "GAMES",
    "Batch",
    "Error",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "__version__",
    "checkers",
    "chess",
    "describe",
    "klondike",
    "load",
    "pentomino",
    "read",
    "sudoku",
]
