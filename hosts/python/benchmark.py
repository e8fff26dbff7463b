"""Times the package in turn with OpenSpiel, python-chess and the `parlor` program, on one thread.

Usage: python benchmark.py [PARLOR PUZZLES], where PUZZLES is a file with a Sudoku on each line.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import chess
import parlor
import pyspiel

ROUNDS = 5
BATCH = 1024
Work = Callable[[], int]
rng = random.Random(1)


def rate(work: Work) -> float:
    done, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < 0.5:
        done += work()
    return done / spent


def compare(title: str, ours: Work, theirs: Work) -> None:
    pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    own, other = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"| {title} | {own:,.0f} | {other:,.0f} | {statistics.median(a / b for a, b in pairs):.2f} |")


def parlor_game(name: str) -> Work:
    def play() -> int:
        game, plies = parlor.Game(name), 0
        while actions := game.legal_actions():
            game.play_action(rng.choice(actions))
            plies += 1
        return plies

    return play


def parlor_batch(name: str) -> Work:
    batch = parlor.Batch(name, BATCH, seed=1, threads=1)
    batch.reset()

    def step() -> int:
        # The step after a game's end only deals, so it is not counted.
        _, _, terminated, truncated, _ = batch.step(batch.random_actions())
        return BATCH - int((terminated | truncated).sum())

    return step


def open_spiel_game(name: str, *, observes: bool) -> Work:
    rules = pyspiel.load_game(name.replace("tictactoe", "tic_tac_toe"))

    def play() -> int:
        state, plies = rules.new_initial_state(), 0
        while actions := state.legal_actions():
            if observes:
                state.observation_tensor()
            state.apply_action(rng.choice(actions))
            plies += 1
        return plies

    return play


def python_chess_game() -> int:
    board = chess.Board()
    while (moves := list(board.legal_moves)) and board.halfmove_clock < 100 and not board.is_insufficient_material():
        board.push(rng.choice(moves))
    return len(board.move_stack)


def compare_sudoku(program: str, file: str) -> None:
    puzzles = Path(file).read_text().split()

    def command() -> int:
        subprocess.run([program, "sudoku", "solve", "--threads", "1", file], stdout=subprocess.DEVNULL, check=True)
        return len(puzzles)

    compare("sudoku.solve, against the command", lambda: len(parlor.sudoku.solve(puzzles, threads=1)), command)


def main() -> None:
    print("| a second | Parlor | the peer | ratio |\n|---|---|---|---|")
    names = ("chess", "checkers", "tictactoe")
    for name in names:
        compare(f"{name}, against OpenSpiel", parlor_game(name), open_spiel_game(name, observes=False))
    compare("chess, against python-chess", parlor_game("chess"), python_chess_game)
    for name in names:
        compare(f"{name} in a batch, with observations", parlor_batch(name), open_spiel_game(name, observes=True))
    if len(sys.argv) == 3:
        compare_sudoku(*sys.argv[1:])


if __name__ == "__main__":
    main()
