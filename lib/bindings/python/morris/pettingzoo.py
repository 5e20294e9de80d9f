"""A two-player PettingZoo environment, in the conventions of its classic games."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._environment import (
    MAX_EPISODE_STEPS,
    Encoding,
    Frame,
    IllegalPolicy,
    ObservationType,
    RenderMode,
    create_metadata,
    get_reward,
    render_game,
    restart_game,
    validate_choice,
)
from .enums import Side
from .game import Game
from .rules import DEFAULT_GAME, RulesLike

__all__ = ["MorrisAECEnv", "env", "raw_env"]

#: Indexed by `Side`.
_AGENTS = ("player_0", "player_1")


class MorrisAECEnv(AECEnv):
    """`player_0` is White and `player_1` Black. The winner gets 1 and the loser -1.

    An action is one step, so an agent that earns a removal acts again. An observation is a dict of
    the `observation`, from the agent's point of view, and its `action_mask`. The episode is
    truncated after `max_cycles` cycles of two actions. `game` is the game in progress.
    """

    metadata = create_metadata(name="morris_v0", is_parallelizable=False)

    def __init__(
        self,
        rules: RulesLike = DEFAULT_GAME,
        *,
        observation: ObservationType = "bytes",
        compact: bool = False,
        on_illegal: IllegalPolicy = "lose",
        max_cycles: int = MAX_EPISODE_STEPS,
        render_mode: RenderMode | None = None,
    ) -> None:
        super().__init__()
        validate_choice("on_illegal", on_illegal, IllegalPolicy)
        if render_mode is not None:
            validate_choice("render_mode", render_mode, RenderMode)
        if max_cycles < 1:
            raise ValueError(f"max_cycles must be positive, not {max_cycles}")
        self.game, self.render_mode, self.max_cycles = Game(rules), render_mode, max_cycles
        self._encoding = Encoding(self.game.rules, observation, compact)
        self._on_illegal, self._rng = on_illegal, np.random.default_rng()
        self.possible_agents = list(_AGENTS)
        action_count = self._encoding.action_count
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(action_count) for agent in _AGENTS
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._encoding.create_observation_space(),
                action_mask=spaces.Box(0, 1, (action_count,), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["position"]` if given."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.game, self._step_count = restart_game(self.game, options), 0
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._skip_agent_selection = None
        self._publish_state()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The position as `agent` sees it. The mask is empty unless that agent is to act."""
        side = Side(_AGENTS.index(agent))
        mask = self._encoding.encode_mask(self.game)
        mask *= side is self.game.side
        return {"observation": self._encoding.encode_position(self.game, side), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Plays `action` for `agent_selection`. Once the episode has ended, it must be None."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        is_illegal = self._encoding.play_action(self.game, action, self._on_illegal, self._rng)
        self._step_count += 1
        self.infos[agent] = {"illegal_action": is_illegal}
        self._publish_state()
        self._accumulate_rewards()

    def _publish_state(self) -> None:
        game = self.game
        is_truncated = not game.is_over and self._step_count >= 2 * self.max_cycles
        self.agent_selection = _AGENTS[game.side]
        self.rewards = {_AGENTS[side]: get_reward(game, side) for side in Side}
        self.terminations = dict.fromkeys(_AGENTS, game.is_over)
        self.truncations = dict.fromkeys(_AGENTS, is_truncated)
        if self.render_mode == "human":
            self.render()

    def render(self) -> Frame:
        """Draws the board in `render_mode`."""
        return render_game(self.game, self.render_mode)

    def close(self) -> None:
        """Does nothing: rendering opens no window."""


raw_env = MorrisAECEnv


def env(rules: RulesLike = DEFAULT_GAME, **options: Any) -> AECEnv:
    """A `MorrisAECEnv` in the wrapper that reports calls made in the wrong order."""
    return OrderEnforcingWrapper(MorrisAECEnv(rules, **options))
