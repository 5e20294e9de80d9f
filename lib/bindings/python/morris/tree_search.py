"""A batched Monte Carlo tree search, for which the caller evaluates the leaves."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import OutputArrays, select_outputs
from ._base import Closeable
from .batch import Batch
from .errors import IllegalError
from .rules import Rules, RulesLike, resolve_rules

Input = Literal[
    "observation", "action_mask", "side", "planes", "hash", "canonical_hash", "legal_actions"
]
#: The arrays that `inputs` selected, with a row for each leaf.
Leaves = dict[str, NDArray[Any]]
#: Returns the priors and values of the leaves, as `TreeSearch.expand_leaves` takes them.
Evaluator = Callable[[Leaves], tuple[ArrayLike | None, ArrayLike | None]]


class SearchResults(NamedTuple):
    """The statistics of each root, for its player to act. The first three have a row of actions."""

    visit_counts: NDArray[np.uint32]
    #: The visit counts, normalized to sum to 1.
    policies: NDArray[np.float32]
    #: The mean value of each action; 0 if it was not visited.
    action_values: NDArray[np.float32]
    values: NDArray[np.float32]
    #: -1 for a finished game.
    best_actions: NDArray[np.int32]


class TreeSearch(_core.MctsHandle, Closeable):
    """A PUCT search of `tree_count` positions at once, one for each slot of a `Batch`.

    `inputs` selects the arrays that describe the leaves. `exploration` is the PUCT constant.
    Dirichlet noise of concentration `noise_alpha` makes up `noise_fraction` of the root's priors.
    Virtual loss selects up to `leaves_per_tree` leaves at a time. With `logits`, the priors go
    through a softmax. `prove_values` backs up proved wins, draws and losses.
    """

    def __init__(
        self,
        rules: RulesLike,
        tree_count: int,
        *,
        compact: bool = False,
        inputs: Collection[Input] = ("planes", "action_mask"),
        seed: int | None = None,
        exploration: float = 1.5,
        noise_fraction: float = 0,
        noise_alpha: float | None = None,
        leaves_per_tree: int = 1,
        logits: bool = False,
        prove_values: bool = False,
    ) -> None:
        rules, names = resolve_rules(rules), select_outputs("inputs", inputs, get_args(Input))
        # The library would take 0 as a request for its default.
        for name, value in ("exploration", exploration), ("noise_alpha", noise_alpha):
            if value is not None and not value > 0:
                raise ValueError(f"{name} must be positive, not {value}")
        puct = exploration, noise_fraction, noise_alpha or 0, leaves_per_tree
        _core.mcts_new(self, rules, tree_count, compact, seed, *puct, logits, prove_values)
        self._tree_count, self._leaf_count = int(tree_count), 0
        self._action_count = len(rules.compact_actions) if compact else rules.action_count
        row_count = self._tree_count * int(leaves_per_tree)
        self._leaves = OutputArrays(rules, row_count, self._action_count, names)

    @property
    def rules(self) -> Rules:
        """The rules of every tree."""
        return self._rules

    @property
    def action_count(self) -> int:
        """The length of a row of priors, masks or results."""
        return self._action_count

    def run(
        self, batch: Batch, simulations: int, evaluate: Evaluator | None = None
    ) -> SearchResults:
        """Searches every slot of `batch`, which it leaves unchanged.

        Without `evaluate`, the priors are uniform and each value is a random playout's result.
        """
        self.start(batch, simulations)
        while (leaves := self.select_leaves()) is not None:
            self.expand_leaves(*(() if evaluate is None else evaluate(leaves)))
        return self.results()

    def start(self, batch: Batch, simulations: int) -> None:
        """Discards the trees, and roots one at each slot of `batch` with this many simulations."""
        _core.mcts_start_search(self, batch, simulations)
        self._leaf_count = 0

    def select_leaves(self) -> Leaves | None:
        """The positions that need evaluation, or None once the search is finished.

        The next call overwrites the arrays.
        """
        count = self._leaf_count = _core.mcts_select_leaves(self, self._leaves.buffers)
        if not count:
            return None
        return {name: array[:count] for name, array in self._leaves.arrays.items()}

    def expand_leaves(
        self, priors: ArrayLike | None = None, values: ArrayLike | None = None
    ) -> None:
        """Takes a row of `priors`, and a value from -1 to 1 for the player to act, for each leaf.

        Only the priors of legal actions are read, and they are normalized. None means uniform
        priors, or the value of one random playout.
        """
        count = self._leaf_count
        if not count:
            raise IllegalError("no leaves are pending: call select_leaves first")
        prior_data = _convert_floats("priors", priors, (count, self._action_count))
        _core.mcts_expand_leaves(self, prior_data, _convert_floats("values", values, (count,)))
        self._leaf_count = 0

    def results(self) -> SearchResults:
        """New arrays with the statistics so far."""
        shape = self._tree_count, self._action_count
        results = SearchResults(
            np.empty(shape, np.uint32),
            np.empty(shape, np.float32),
            np.empty(shape, np.float32),
            np.empty(self._tree_count, np.float32),
            np.empty(self._tree_count, np.int32),
        )
        _core.mcts_get_results(self, *(array.data for array in results))
        return results

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"{self._rules.name!r}, {self._tree_count} trees"
        return f"<{type(self).__name__} {state}>"


def _convert_floats(name: str, data: ArrayLike | None, shape: tuple[int, ...]) -> memoryview | None:
    if data is None:
        return None
    array = np.asarray(data, np.float32, order="C")
    # A network's value head usually has the shape (count, 1).
    if array.shape not in (shape, (*shape, 1)):
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    return array.data
