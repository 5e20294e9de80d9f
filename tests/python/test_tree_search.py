import numpy as np
import pytest

import morris
from morris import Batch, TreeSearch


def test_playouts_find_the_win_and_the_only_defense():
    batch = Batch("tic-tac-toe", 2, compact=True)
    batch[0], batch[1] = "WW.BB.... w 3 2", "WW..B.... b 3 3"
    results = TreeSearch("tic-tac-toe", 2, compact=True, seed=1).run(batch, 500)
    assert results.best_actions.tolist() == [2, 2]
    assert results.visit_counts.sum(axis=1).tolist() == [500, 500]
    assert results.policies.sum(axis=1) == pytest.approx(1)
    assert results.action_values[0, 2] == 1 and results.values[0] > 0.5


def test_the_evaluator_sees_the_leaves_and_its_priors_guide_the_search():
    inputs = ["observation", "action_mask", "planes", "legal_actions"]
    search, calls = TreeSearch("achi", 3, inputs=inputs, logits=True, leaves_per_tree=2), []

    def evaluate(leaves):
        calls.append({name: array.copy() for name, array in leaves.items()})
        count = len(leaves["planes"])
        logits = np.zeros((count, search.action_count))
        logits[:, 7] = 10
        return logits, np.zeros((count, 1))

    batch = Batch("achi", 3)
    assert search.run(batch, 10, evaluate).best_actions.tolist() == [7] * 3
    assert np.array_equal(calls[0]["observation"], batch.observe()[0])
    for leaves in calls:
        assert np.array_equal(leaves["action_mask"].sum(axis=1), leaves["legal_action_count"])


def test_invalid_evaluations_are_rejected_and_can_be_corrected():
    search = TreeSearch("achi", 2)
    search.start(Batch("achi", 2), 1)
    with pytest.raises(morris.IllegalError, match="select_leaves"):
        search.expand_leaves()
    search.select_leaves()
    for arguments in (np.ones((90, 2)), [0, 0]), (None, [0]), (None, [0, np.nan]), (None, [0, 2]):
        with pytest.raises(ValueError):
            search.expand_leaves(*arguments)
    search.expand_leaves(None, [0, 0])
    assert len(search.select_leaves()["planes"]) == 2


def test_mismatched_batches_and_invalid_options_are_rejected():
    search = TreeSearch("achi", 2)
    for batch in Batch("achi", 3), Batch("morris", 2), Batch("achi", 2, compact=True):
        with pytest.raises(ValueError):
            search.start(batch, 1)
    for options in {"exploration": 0}, {"noise_fraction": 2}, {"inputs": ["reward"]}:
        with pytest.raises(ValueError, match=next(iter(options))):
            TreeSearch("achi", 2, **options)


def test_the_evaluator_may_close_the_search():
    search = TreeSearch("achi", 2)
    with pytest.raises(morris.ClosedError):
        search.run(Batch("achi", 2), 5, lambda leaves: (search.close(), None))
