"""Many games against an opponent, stepped by one `Batch`."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._environment import MAX_EPISODE_STEPS, IllegalPolicy, ObservationType, RenderMode, draw_seed
from ..batch import Batch
from ..errors import IllegalError
from ..rules import DEFAULT_GAME, RulesLike
from ..turn import Turn
from .batch_env import BatchEnv, Info, Mask
from .opponents import (
    MAX_START_ATTEMPTS,
    NO_START_MESSAGE,
    Opponent,
    OpponentLike,
    SideChoice,
    parse_side_choice,
)


class MorrisVectorEnv(BatchEnv):
    """Behaves as a `SyncVectorEnv` of `num_envs` `MorrisEnv`s, and has the same options.

    An episode is truncated after `max_episode_steps` actions of the agent.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = DEFAULT_GAME,
        *,
        opponent: OpponentLike = "random",
        side: SideChoice = "white",
        observation: ObservationType = "bytes",
        compact: bool = False,
        on_illegal: IllegalPolicy = "lose",
        render_mode: RenderMode | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int = MAX_EPISODE_STEPS,
    ) -> None:
        if max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be positive, not {max_episode_steps}")
        # The batch counts the actions of both sides, so this class does the truncating.
        batch = Batch(
            rules,
            num_envs,
            max_steps=2**32 - 1,
            keep_finished=True,
            compact=compact,
            extras=["planes"] if observation == "planes" else [],
        )
        super().__init__(
            batch,
            autoreset_mode=autoreset_mode,
            observation=observation,
            on_illegal=on_illegal,
            render_mode=render_mode,
        )
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._opponent = Opponent(opponent, self._encoding)
        self._side_choice, self._max_episode_steps = parse_side_choice(side), max_episode_steps
        self._agent_sides = np.zeros(num_envs, np.int64)
        self._step_counts = np.zeros(num_envs, np.int64)

    def action_masks(self) -> Mask:
        """The legal actions, under the name that maskable policies look for."""
        masks: Mask = self._arrays["action_mask"] & ~self._terminated[:, None]
        return masks

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _start_episodes(self, slots: Mask) -> None:
        for _ in range(MAX_START_ATTEMPTS):
            super()._start_episodes(slots)
            self._step_counts[slots] = 0
            self._agent_sides[slots] = self._side_choice or self.np_random.integers(
                2, size=np.count_nonzero(slots)
            )
            self._play_opponent()
            slots = slots & self._terminated
            if not slots.any():
                return
            self.batch.reset_slots(slots)
        raise IllegalError(NO_START_MESSAGE)

    def _play_agent(self, actions: NDArray[Any], slots: Mask) -> tuple[NDArray[Any], NDArray[Any]]:
        rewards, refusals = super()._play_agent(actions, slots)
        rewards -= self._play_opponent()
        self._step_counts += slots
        is_at_limit = slots & (self._step_counts >= self._max_episode_steps)
        self._truncated |= is_at_limit
        self._is_cut_short |= is_at_limit
        return rewards, np.where(slots, refusals, 0)

    def _play_opponent(self) -> NDArray[np.float32]:
        """Plays until the agent is to act in every running episode. Returns the rewards."""
        rewards = np.zeros(self.num_envs, np.float32)
        # The remaining steps of each slot's chosen turn, the next one last.
        pending_steps: dict[int, list[Turn]] = {}
        while (slots := ~self._get_ended() & (self._arrays["side"] != self._agent_sides)).any():
            rewards += self._play(self._choose_actions(slots, pending_steps), slots)
        return rewards

    def _choose_actions(self, slots: Mask, pending_steps: dict[int, list[Turn]]) -> NDArray[Any]:
        opponent, batch = self._opponent, self.batch
        if opponent.engine is None and opponent.function is None:
            return batch.random_actions()
        actions = np.zeros(self.num_envs, np.int32)
        if opponent.engine is not None:
            seed = draw_seed(self.np_random)
            actions[slots] = batch.engine_actions(
                opponent.engine, slots, level=opponent.level, seed=seed
            )
            return actions
        for slot in map(int, np.flatnonzero(slots)):
            if not pending_steps.get(slot):
                turn = opponent.choose_turn(batch[slot], self.np_random)
                pending_steps[slot] = list(reversed(turn.steps))
            action = pending_steps[slot].pop().action
            compact_actions = batch.rules.compact_actions
            actions[slot] = bisect_left(compact_actions, action) if batch.compact else action
        return actions

    def _observe(self, refusals: NDArray[Any]) -> tuple[NDArray[Any], Info]:
        observations, info = super()._observe(refusals)
        # A game can end with the opponent as the side to move.
        if (swapped := info["side"] != self._agent_sides).any():
            observations[swapped] = self._encoding.swap_sides(observations[swapped])
        return observations, {
            "action_mask": info["action_mask"].view(np.int8),
            "side": self._agent_sides.copy(),
            "illegal_action": refusals != 0,
        }
