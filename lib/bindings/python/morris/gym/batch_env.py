"""A `Batch` as a vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._environment import (
    Encoding,
    IllegalPolicy,
    ObservationType,
    RenderMode,
    create_metadata,
    draw_seed,
    render_game,
    validate_choice,
)
from ..batch import Batch

Mask = NDArray[np.bool_]
Info = dict[str, Any]

_NO_ACTION = -1


class BatchEnv(VectorEnv[Any, Any, Any]):
    """The agent plays both sides of the games in `batch`. Every returned array is new.

    By default it has the batch's own conventions: same-step autoreset, or none with
    `keep_finished`, and an illegal action changes nothing. So that random play still ends episodes,
    `action_space.sample()` draws legal actions. Gymnasium's observation wrappers reject same-step
    autoreset: pass `autoreset_mode=AutoresetMode.NEXT_STEP` for them.
    """

    metadata = create_metadata()

    def __init__(
        self,
        batch: Batch,
        *,
        autoreset_mode: AutoresetMode | str | None = None,
        observation: ObservationType = "bytes",
        on_illegal: IllegalPolicy = "ignore",
        render_mode: RenderMode | None = None,
    ) -> None:
        validate_choice("on_illegal", on_illegal, IllegalPolicy)
        if render_mode is not None:
            validate_choice("render_mode", render_mode, RenderMode)
        default_mode = AutoresetMode.DISABLED if batch.keep_finished else AutoresetMode.SAME_STEP
        self.autoreset_mode = AutoresetMode(autoreset_mode or default_mode)
        self.metadata = create_metadata(autoreset_mode=self.autoreset_mode)
        self.batch, self.num_envs, self.render_mode = batch, len(batch), render_mode
        self._encoding = Encoding(batch.rules, observation, batch.compact)
        self._on_illegal = on_illegal

        # The batch's own arrays, which each of its calls updates in place.
        observations, info = batch.observe()
        self._arrays: Info = {"obs": observations, **info}
        if self._encoding.has_planes and "planes" not in info:
            raise ValueError('observation="planes" needs a batch with extras=["planes"]')
        # An episode that has ended keeps its flag, and takes no actions, until it is restarted.
        self._terminated, self._truncated = np.zeros((2, self.num_envs), np.bool_)
        # The episodes that this class ended, whose games the batch regards as unfinished.
        self._is_cut_short = np.zeros(self.num_envs, np.bool_)

        self.single_observation_space = self._encoding.create_observation_space()
        self.single_action_space = spaces.Discrete(batch.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _LegalActionSpace(info["action_mask"])

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[Any], Info]:
        """Starts new episodes: all, or those that `options["reset_mask"]` selects."""
        if unknown_keys := set(options or ()) - {"reset_mask"}:
            raise ValueError(f"options may only have reset_mask, but has {unknown_keys}")
        mask = np.array((options or {}).get("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} Booleans, not {mask!r}")
        if isinstance(seed, Sequence):
            seeds = [item for item in seed if item is not None]
            seed = draw_seed(np.random.default_rng(seeds)) if seeds else None
        super().reset(seed=seed)
        if mask.all():
            self.batch.reset(seed=seed)
        else:
            self.batch.reset_slots(mask)
        self._start_episodes(mask)
        observations, info = self._observe(np.zeros(self.num_envs, np.int32))
        return observations, _add_presence_masks(info)

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], NDArray[Any], Mask, Mask, Info]:
        """Plays an action in each game. The rewards are for the players who acted."""
        actions = self._convert_actions(actions)
        self._notice_replaced_games()
        had_ended = self._get_ended()
        rewards, refusals = self._play_agent(actions, ~had_ended)
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            refusals[had_ended] = 0
            self._restart(had_ended)
        terminated, truncated = self._terminated.copy(), self._truncated.copy()
        observations, info = self._observe(refusals)

        if self.autoreset_mode != AutoresetMode.NEXT_STEP:
            final_observations, final_info, has_ended = observations, info, terminated | truncated
            if self.autoreset_mode == AutoresetMode.SAME_STEP:
                self._restart(has_ended)
            observations, info = self._observe(refusals)
            info = _add_presence_masks(info)
            info["final_obs"], info["_final_obs"] = final_observations, has_ended
            info["final_info"] = _add_presence_masks(final_info, has_ended)
            info["final_action_mask"] = final_info["action_mask"]
            info["_final_info"] = info["_final_action_mask"] = has_ended
        else:
            info = _add_presence_masks(info)
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Draws each board in `render_mode`."""
        frames = tuple(render_game(self.batch[i], self.render_mode) for i in range(self.num_envs))
        return frames if self.render_mode in ("ansi", "rgb_array") else None

    def _convert_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape {(self.num_envs,)}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        return array.astype(np.int64)

    def _get_ended(self) -> Mask:
        return self._terminated | self._truncated

    def _notice_replaced_games(self) -> None:
        """With `keep_finished`, the caller may restart an episode by setting its slot."""
        if self.batch.keep_finished and (finished := self._get_ended() & ~self._is_cut_short).any():
            self.batch.observe()
            finished[finished] = self._arrays["action_mask"][finished].any(axis=1)
            self._terminated[finished] = self._truncated[finished] = False

    def _play_agent(self, actions: NDArray[Any], slots: Mask) -> tuple[NDArray[Any], NDArray[Any]]:
        """Plays `actions` in `slots` and applies `on_illegal`. Returns the rewards and refusals."""
        rewards = self._play(actions, slots)
        refusals = self._arrays["refusal"].copy()
        is_illegal = slots & (refusals != 0)
        if self._on_illegal == "lose":
            rewards[is_illegal] = -1
            self._terminated |= is_illegal
            self._is_cut_short |= is_illegal
        elif self._on_illegal == "random" and is_illegal.any():
            rewards += self._play(self.batch.random_actions(), is_illegal)
        return rewards, refusals

    def _play(self, actions: NDArray[Any], slots: Mask) -> NDArray[np.float32]:
        """Steps only `slots`. Returns the rewards of the players who acted."""
        _, rewards, terminated, truncated, _ = self.batch.step(np.where(slots, actions, _NO_ACTION))
        self._terminated |= terminated & slots
        self._truncated |= truncated & slots
        return np.where(slots, rewards, np.float32(0))

    def _restart(self, slots: Mask) -> None:
        if slots.any():
            # Without keep_finished, the batch has already replaced the games that it ended.
            self.batch.reset_slots(
                slots if self.batch.keep_finished else slots & self._is_cut_short
            )
            self._start_episodes(slots)

    def _start_episodes(self, slots: Mask) -> None:
        """Called once `slots` hold new games."""
        self._terminated[slots] = self._truncated[slots] = self._is_cut_short[slots] = False
        self.batch.observe()

    def _observe(self, refusals: NDArray[Any]) -> tuple[NDArray[Any], Info]:
        """Copies the batch's arrays. An episode that has ended shows its final position."""
        arrays = self._arrays
        info = {key: array.copy() for key, array in arrays.items() if "final_" not in key}
        if not self.batch.keep_finished:
            replaced = np.flatnonzero(self._get_ended() & ~self._is_cut_short)
            for key in info.keys() & {"obs", "action_mask", "planes"}:
                info[key][replaced] = arrays[f"final_{key}"][replaced]
            info["side"][replaced] = info["obs"][replaced, 2 * len(self.batch.rules.points)]
        info["action_mask"][self._terminated] = False
        info["refusal"] = refusals.copy()
        observations = info.pop("obs")
        return info.pop("planes") if self._encoding.has_planes else observations, info


def _add_presence_masks(info: Info, slots: Mask | None = None) -> Info:
    """Gymnasium pairs each key with a `_key` that says which environments have a value."""
    return info | {
        f"_{key}": np.ones(len(array), np.bool_) if slots is None else slots
        for key, array in info.items()
    }


class _LegalActionSpace(spaces.MultiDiscrete):
    """Samples, by default, among the actions that `masks`, the batch's own array, allows."""

    def __init__(self, masks: Mask) -> None:
        super().__init__(np.full(len(masks), masks.shape[1]))
        self._masks = masks

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        cumulative_counts = self._masks.cumsum(axis=1, dtype=np.int32)
        ranks = self.np_random.random(len(self._masks)) * cumulative_counts[:, -1]
        return np.asarray((cumulative_counts > ranks[:, None]).argmax(axis=1), self.dtype)
