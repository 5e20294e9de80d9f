"""Gymnasium environments. Importing this module registers `Morris-v0`.

`gymnasium.make("morris.gym:Morris-v0", rules="achi")` gives a `MorrisEnv`, and `make_vec` a
`MorrisVectorEnv`. In a `BatchEnv` the agent plays both sides.
"""

import gymnasium

from .._environment import MAX_EPISODE_STEPS
from .batch_env import BatchEnv
from .single_env import MorrisEnv
from .vector_env import MorrisVectorEnv

__all__ = ["BatchEnv", "MorrisEnv", "MorrisVectorEnv"]

gymnasium.register(
    "Morris-v0",
    entry_point="morris.gym:MorrisEnv",
    vector_entry_point="morris.gym:MorrisVectorEnv",
    max_episode_steps=MAX_EPISODE_STEPS,
)
