"""Learns Achi by tabular Q-learning in self-play, and checks it against the exact solution.

Usage: learn_achi.py [STEPS]. It exits with 1 if the learned policy makes a mistake.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import morris

RULES = morris.Rules("achi", repetition=0)  # A position's value is then independent of its history.
GAME_COUNT = 4096
DISCOUNT = 0.95  # Makes a quick win better than a slow one.
EXPLORATION_RATE = 0.7

# The two boards as one number in base 3. In Achi they also determine the hands.
DIGIT_WEIGHTS = np.concatenate([3 ** np.arange(9), 2 * 3 ** np.arange(9)])


def encode_states(observations: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.asarray(observations[:, :18] @ DIGIT_WEIGHTS)


def learn_q_table(step_count: int) -> NDArray[np.float32]:
    """Both sides share the table, because an observation is relative to the player to act."""
    q_table = np.zeros((3**9, RULES.action_count), np.float32)
    rng = np.random.default_rng(1)
    batch = morris.Batch(RULES, GAME_COUNT, seed=1, max_steps=40, random_steps=12)
    observations, info = batch.reset()
    for _ in range(step_count):
        states = encode_states(observations)
        greedy_actions = np.where(info["action_mask"], q_table[states], -np.inf).argmax(1)
        explores = rng.random(GAME_COUNT) < EXPLORATION_RATE
        actions = np.where(explores, batch.random_actions(), greedy_actions)
        observations, rewards, terminated, truncated, info = batch.step(actions)

        # Bootstrap a truncated game from its final position, not from the game that replaced it.
        is_truncated = truncated[:, None]
        next_states = encode_states(np.where(is_truncated, info["final_obs"], observations))
        next_masks = np.where(is_truncated, info["final_action_mask"], info["action_mask"])
        # Achi has no removals, so the opponent always acts next.
        opponent_values = np.where(next_masks, q_table[next_states], -np.inf).max(1)
        q_table[states, actions] = np.where(terminated, rewards, -DISCOUNT * opponent_values)
    return q_table


def count_mistakes(q_table: NDArray[np.float32], tables: morris.Tables, position_count: int) -> int:
    """Counts the random positions in which the greedy action gives away a win or a draw."""
    batch = morris.Batch(RULES, position_count, seed=2, random_steps=16)
    observations, info = batch.reset()
    actions = np.where(info["action_mask"], q_table[encode_states(observations)], -np.inf).argmax(1)
    values, _ = batch.probe(tables)
    action_values, _ = batch.probe_actions(tables)
    return int(np.sum(action_values[np.arange(position_count), actions] != values))


def main() -> int:
    q_table = learn_q_table(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
    tables = morris.solve(RULES)
    start_value = q_table[0].max()
    distance = 1 + np.log(max(start_value, 1e-9)) / np.log(DISCOUNT)
    print(f"learned: {f'win {distance:.0f}' if start_value > 0 else 'no win'}")
    print(f"exact:   {tables.probe(morris.Game(RULES))}")
    mistake_count = count_mistakes(q_table, tables, 20_000)
    print(f"mistakes in 20,000 random positions: {mistake_count}")
    return 1 if mistake_count else 0


if __name__ == "__main__":
    sys.exit(main())
