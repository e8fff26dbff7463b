"""Teaches a table of action values the Towers of Hanoi, and plots it between random play and the solver.

Usage: python train.py [PICTURE]. It needs `parlor-games` and `matplotlib`.
"""

import sys
from collections.abc import Callable

import numpy as np
import parlor
from matplotlib.figure import Figure
from numpy.typing import NDArray

DISKS, GAMES, STEPS, PATIENCE = 6, 256, 1500, 30_000
# An action looks as good as a win until it has been tried, which makes the agent explore.
values = np.ones((3**DISKS, 9))
rng = np.random.default_rng(0)


def states(observations: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Reads each disk's peg as a digit in base 3."""
    return np.asarray(observations[:, 0].argmax(axis=1) @ 3 ** np.arange(DISKS))


def best(observations: NDArray[np.uint8], masks: NDArray[np.int8]) -> NDArray[np.int64]:
    """The legal action of the highest value, with ties broken by chance."""
    scores = values[states(observations)] + 1e-12 * rng.random(masks.shape)
    return np.asarray(np.where(masks, scores, -1).argmax(axis=1))


def moves_needed(choose: Callable[[parlor.Game], object]) -> int:
    game = parlor.Game("hanoi", disks=DISKS)
    for moves in range(PATIENCE):
        if game.is_over():
            return moves
        choose(game)
    return PATIENCE


def learnt_move(game: parlor.Game) -> None:
    game.play_action(best(game.observation()[None], game.action_mask()[None])[0])


batch = parlor.Batch("hanoi", GAMES, disks=DISKS, max_steps=PATIENCE, seed=0)
(observations, info), ended, curve = batch.reset(), np.zeros(GAMES, bool), {}
for step in range(STEPS + 1):
    if step % 100 == 0:
        curve[step * GAMES] = moves_needed(learnt_move)
    actions = np.where(rng.random(GAMES) < 0.2, batch.random_actions(), best(observations, info["action_mask"]))
    before = states(observations)
    observations, rewards, terminated, truncated, info = batch.step(actions)
    prospects = np.where(info["action_mask"], values[states(observations)], 0).max(axis=1)
    targets = rewards + 0.95 * prospects
    # A game that ended in the last step has only been dealt again in this one.
    values[before[~ended], actions[~ended]] = targets[~ended]
    ended = terminated | truncated

at_random = np.mean([moves_needed(lambda game: game.play_action(rng.choice(game.legal_actions()))) for _ in range(20)])
by_solver = moves_needed(lambda game: game.play(game.hint()["move"]))
print(f"Moves to solve it: {at_random:.0f} at random, {curve[STEPS * GAMES]:.0f} learnt, {by_solver} by the solver.")

figure = Figure(figsize=(7, 4), layout="constrained")
axes = figure.add_subplot(xlabel="steps of training", ylabel="moves to solve it", yscale="log")
axes.axhline(float(at_random), color="grey", linestyle=":", label="random play")
axes.plot(list(curve), list(curve.values()), marker="o", label="the agent")
axes.axhline(by_solver, color="green", linestyle="--", label="the solver")
axes.legend(title=f"{DISKS} disks")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "learning.png")
