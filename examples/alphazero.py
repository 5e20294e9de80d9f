"""AlphaZero for Six Men's Morris in NumPy, measured against the exact solution.

Usage: alphazero.py [ITERATIONS]
"""

import sys
import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import morris
from morris.tree_search import Leaves

Floats = NDArray[np.float32]

RULES = morris.Rules("six-mens-morris")
POINT_COUNT = len(RULES.points)
ACTION_COUNT = len(RULES.compact_actions)
# For each symmetry of the board, the permutations of the points and of the actions.
SYMMETRIES = [
    (RULES.observation_symmetry(index)[:POINT_COUNT], RULES.action_symmetry(index, compact=True))
    for index in range(len(RULES.symmetries))
]
LAYER_SIZES = RULES.plane_count * POINT_COUNT, 384, 384, ACTION_COUNT + 1
GAME_COUNT = 256  # In each iteration.
STEP_COUNT = 16  # In each of those games.
SIMULATION_COUNT = 32  # For each step.
TD_LAMBDA = 0.6  # The weight of later steps in a value target. 1 would use the result alone.
REPLAY_ITERATIONS = 3
MINIBATCH_SIZE = 256
LEARNING_RATE = 2e-3


class Examples(NamedTuple):
    """Positions with their training targets, which are for the player to act."""

    planes: Floats
    policies: Floats
    values: Floats


def concatenate_examples(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


class Network:
    """A multilayer perceptron whose outputs are a logit for each action, and then the value."""

    def __init__(self, rng: np.random.Generator) -> None:
        # A matrix for each layer. Its last row is the bias.
        self.layers = [
            rng.standard_normal((input_count + 1, output_count), np.float32) / input_count**0.5
            for input_count, output_count in pairwise(LAYER_SIZES)
        ]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]
        self.seconds = 0.0  # Spent in `evaluate` and `train`.

    def compute_activations(self, planes: Floats) -> list[Floats]:
        activations = [planes.reshape(len(planes), -1)]
        for layer in self.layers:
            outputs = activations[-1] @ layer[:-1] + layer[-1]
            activations.append(outputs if layer is self.layers[-1] else np.maximum(outputs, 0))
        return activations

    def evaluate(self, leaves: Leaves) -> tuple[Floats, Floats]:
        """Returns the logits and the value of each of the tree search's leaves."""
        start = time.perf_counter()
        outputs = self.compute_activations(leaves["planes"])[-1]
        evaluation = outputs[:, :-1].copy(), np.tanh(outputs[:, -1])
        self.seconds += time.perf_counter() - start
        return evaluation

    def train(self, examples: Examples) -> None:
        """Takes one Adam step on the policy's cross entropy plus the value's squared error."""
        start = time.perf_counter()
        *inputs, outputs = self.compute_activations(examples.planes)
        logits, values = outputs[:, :-1], np.tanh(outputs[:, -1])
        policies = np.exp(logits - logits.max(1, keepdims=True))
        policies /= policies.sum(1, keepdims=True)
        value_errors = 2 * (values - examples.values) * (1 - values**2)
        errors = np.column_stack([policies - examples.policies, value_errors]) / len(values)
        for index in reversed(range(len(self.layers))):
            layer, (mean, variance) = self.layers[index], self.moments[index]
            gradient = np.vstack([inputs[index].T @ errors, errors.sum(0)])
            errors = errors @ layer[:-1].T * (inputs[index] > 0)
            mean += 0.1 * (gradient - mean)
            # The constant keeps the variance of a dead unit from becoming subnormal, which is slow.
            variance += 0.01 * (gradient**2 + 1e-16 - variance)
            layer -= LEARNING_RATE * mean / np.sqrt(variance)
        self.seconds += time.perf_counter() - start


def generate_examples(network: Network, seed: int, game_count: int = GAME_COUNT) -> Examples:
    """Plays `game_count` games of self-play at once, each from a random opening."""
    rng = np.random.default_rng(seed)
    batch = morris.Batch(
        RULES, game_count, seed=seed, random_steps=60, compact=True, extras=["planes"]
    )
    search = morris.TreeSearch(
        RULES,
        game_count,
        seed=seed,
        compact=True,
        inputs=["planes"],
        logits=True,
        noise_fraction=0.25,
        exploration=0.7,
    )
    _, info = batch.reset()
    steps, transitions = [], []
    for _ in range(STEP_COUNT):
        results = search.run(batch, SIMULATION_COUNT, network.evaluate)
        steps.append(Examples(info["planes"].copy(), results.policies, results.values))
        sides = info["side"].copy()
        # Sample each action in proportion to its visits.
        thresholds = rng.integers(SIMULATION_COUNT, size=(game_count, 1))
        actions = (results.visit_counts.cumsum(1) > thresholds).argmax(1)
        _, rewards, terminated, _, info = batch.step(actions)
        # The same player acts again after closing a mill, so a value is not always negated.
        signs = np.where(info["side"] == sides, 1, -1)
        transitions.append((rewards.copy(), np.where(terminated, 0, signs)))

    # TD(lambda), backward from the search's values of the positions at which play stopped.
    next_values = search.run(batch, SIMULATION_COUNT, network.evaluate).values
    for step, (rewards, signs) in zip(steps[::-1], transitions[::-1], strict=True):
        step.values[:] += TD_LAMBDA * (rewards + signs * next_values - step.values)
        next_values = step.values
    return concatenate_examples(steps)


def train_network(network: Network, examples: Examples, rng: np.random.Generator) -> None:
    """Trains on random minibatches of `examples`, each under a random symmetry of the board."""
    for _ in range(3 * GAME_COUNT * STEP_COUNT // MINIBATCH_SIZE):
        rows = rng.integers(len(examples.values), size=MINIBATCH_SIZE)
        points, actions = SYMMETRIES[rng.integers(len(SYMMETRIES))]
        planes, policies = examples.planes[rows][:, :, points], examples.policies[rows][:, actions]
        network.train(Examples(planes, policies, examples.values[rows]))


class ExactEvaluator:
    """Scores actions against the exact solution, in random positions that allow a mistake."""

    def __init__(self, position_count: int = 2000) -> None:
        tables = morris.solve(RULES)
        self.batch = morris.Batch(RULES, position_count, seed=0, random_steps=40, compact=True)
        action_values, _ = self.batch.probe_actions(tables)
        is_legal = action_values != morris.Value.UNKNOWN
        self.is_mistake = is_legal & (action_values != self.batch.probe(tables)[0][:, None])
        self.rows = np.flatnonzero(self.is_mistake.any(1))

    def compute_mistake_rate(self, actions: NDArray[np.int32]) -> float:
        """The share of `actions` that give away a win or a draw."""
        return float(self.is_mistake[self.rows, actions[self.rows]].mean())

    def measure_network(self, network: Network, simulation_count: int) -> float:
        """The mistake rate of the search. After one simulation, it is that of the policy alone."""
        search = morris.TreeSearch(
            RULES, len(self.batch), compact=True, inputs=["planes"], logits=True
        )
        results = search.run(self.batch, simulation_count, network.evaluate)
        return self.compute_mistake_rate(results.best_actions)


def run_training(iteration_count: int, generate: Callable[[Network, int], Examples]) -> Network:
    """Alternates training with self-play, which `generate` runs from a network and a seed."""
    rng = np.random.default_rng(0)
    network, evaluator = Network(rng), ExactEvaluator()
    random_rate = evaluator.compute_mistake_rate(evaluator.batch.random_actions())
    print(f"random actions: {random_rate:.1%} mistakes")
    replay_buffer: list[Examples] = []
    for iteration in range(1, iteration_count + 1):
        replay_buffer = [generate(network, iteration), *replay_buffer][:REPLAY_ITERATIONS]
        train_network(network, concatenate_examples(replay_buffer), rng)
        if iteration % 10 == 0 or iteration == iteration_count:
            policy_rate = evaluator.measure_network(network, 1)
            search_rate = evaluator.measure_network(network, SIMULATION_COUNT)
            print(f"iteration {iteration}: policy {policy_rate:.1%}, search {search_rate:.1%}")
    return network


def main() -> None:
    start = time.perf_counter()
    network = run_training(int(sys.argv[1]) if len(sys.argv) > 1 else 50, generate_examples)
    seconds = time.perf_counter() - start
    print(f"{seconds:.0f} s, of which {1 - network.seconds / seconds:.1%} outside the network")


if __name__ == "__main__":
    main()
