"""Times batch steps and the tree search from Python, in CPU time: the best of three runs.

Usage: python_learning.py [GAME]
"""

import sys
import time
from collections.abc import Callable

import numpy as np

import morris

RULES = morris.Rules(sys.argv[1] if len(sys.argv) > 1 else "nine-mens-morris")
SIMULATION_COUNT = 200


def report_rate(label: str, run: Callable[[], int]) -> None:
    """`run` returns the number of operations that it performed."""
    rates = []
    for _ in range(3):
        start = time.process_time()
        rates.append(run() / (time.process_time() - start))
    print(f"{label}: {max(rates) / 1e6:.1f} million/s")


def time_steps(compact: bool) -> None:
    """Replays random games in a batch of 1,024, with observations and masks."""
    batch, script = morris.Batch(RULES, 1024, seed=1, compact=compact), []
    for _ in range(1000):
        script.append(batch.random_actions())
        batch.step(script[-1])

    def replay() -> int:
        batch.reset()
        for actions in script:
            batch.step(actions)
        return len(script) * len(batch)

    report_rate(f"steps, {'compact' if compact else 'full'} numbering", replay)


def time_search(tree_count: int) -> None:
    """Searches the positions of random games with a constant evaluator."""
    batch = morris.Batch(RULES, tree_count, seed=1, random_steps=200)
    search = morris.TreeSearch(RULES, tree_count, inputs=("observation", "action_mask"))
    priors = np.ones((tree_count, RULES.action_count), np.float32)
    values = np.zeros(tree_count, np.float32)

    def run_searches() -> int:
        search_count = 4096 // tree_count
        for _ in range(search_count):
            search.start(batch, SIMULATION_COUNT)
            while (leaves := search.select_leaves()) is not None:
                leaf_count = len(leaves["observation"])
                search.expand_leaves(priors[:leaf_count], values[:leaf_count])
            search.results()
            batch.step(batch.random_actions())
        return search_count * tree_count * SIMULATION_COUNT

    report_rate(f"simulations, {tree_count} trees", run_searches)


if __name__ == "__main__":
    time_steps(compact=False)
    time_steps(compact=True)
    time_search(256)
    time_search(1024)
