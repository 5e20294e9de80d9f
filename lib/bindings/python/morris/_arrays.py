"""The NumPy arrays that the library fills for a batch or a tree search."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .rules import Rules


class OutputArrays:
    """The arrays of a `morris_batch_buffers` that `names` selects, each of `row_count` rows."""

    def __init__(
        self, rules: Rules, row_count: int, action_count: int, names: Collection[str]
    ) -> None:
        observation, mask = (rules.observation_size,), (action_count,)
        planes = rules.plane_count, len(rules.points)
        # The item type and row shape of each field, in the struct's order.
        layout: dict[str, tuple[DTypeLike, tuple[int, ...]]] = {
            "observation": (np.uint8, observation),
            "action_mask": (np.bool_, mask),
            "side": (np.int32, ()),
            "reward": (np.float32, ()),
            "terminated": (np.bool_, ()),
            "truncated": (np.bool_, ()),
            "refusal": (np.int32, ()),
            "final_obs": (np.uint8, observation),
            "final_action_mask": (np.bool_, mask),
            "planes": (np.float32, planes),
            "final_planes": (np.float32, planes),
            "hash": (np.uint64, ()),
            "canonical_hash": (np.uint64, ()),
            "legal_actions": (np.int32, (rules.max_steps,)),
            "legal_action_count": (np.uint32, ()),
        }
        self.arrays: dict[str, NDArray[Any]] = {}
        buffers: dict[str, bytearray] = {}
        for name in names:
            dtype, row_shape = layout[name]
            buffers[name], self.arrays[name] = allocate_array(dtype, row_count, *row_shape)
        #: What the extension takes for the struct.
        self.buffers = tuple(map(buffers.get, layout))


def allocate_array(dtype: DTypeLike, *shape: int) -> tuple[bytearray, NDArray[Any]]:
    """Returns zeroed memory for the library to write, and an array that views it.

    The array does not own the memory, so nothing done to it can free that during a call.
    """
    memory = bytearray(math.prod(shape) * np.dtype(dtype).itemsize)
    return memory, np.frombuffer(memory, dtype).reshape(shape)


def select_outputs(parameter: str, names: Collection[str], allowed: Collection[str]) -> list[str]:
    """Validates the `names` given for `parameter`, and adds the arrays that go with them."""
    selected = [names] if isinstance(names, str) else list(names)
    for name in selected:
        if name not in allowed:
            raise ValueError(f"{parameter} has {name!r}; the choices are {', '.join(allowed)}")
    return [*selected, "legal_action_count"] if "legal_actions" in selected else selected
