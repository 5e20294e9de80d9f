"""One game against an opponent."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._environment import (
    Encoding,
    IllegalPolicy,
    ObservationType,
    RenderMode,
    create_metadata,
    get_reward,
    render_game,
    restart_game,
    validate_choice,
)
from ..enums import WHITE, Side
from ..errors import IllegalError
from ..game import Game
from ..rules import DEFAULT_GAME, RulesLike
from .opponents import (
    MAX_START_ATTEMPTS,
    NO_START_MESSAGE,
    Opponent,
    OpponentLike,
    SideChoice,
    parse_side_choice,
)


class MorrisEnv(gymnasium.Env[NDArray[Any], Any]):
    """The agent plays `side` against `opponent`, and gets 1 for a win and -1 for a loss.

    An action is one step, and the opponent replies once the agent's turn is complete. Observations
    are from the agent's point of view. `info["action_mask"]` has its legal actions, and
    `on_illegal` selects what any other action does. `game` is the game in progress.
    """

    metadata = create_metadata()

    def __init__(
        self,
        rules: RulesLike = DEFAULT_GAME,
        *,
        opponent: OpponentLike = "random",
        side: SideChoice = "white",
        observation: ObservationType = "bytes",
        compact: bool = False,
        on_illegal: IllegalPolicy = "lose",
        render_mode: RenderMode | None = None,
    ) -> None:
        validate_choice("on_illegal", on_illegal, IllegalPolicy)
        if render_mode is not None:
            validate_choice("render_mode", render_mode, RenderMode)
        self.game, self.side = Game(rules), WHITE
        self._encoding = Encoding(self.game.rules, observation, compact)
        self._opponent = Opponent(opponent, self._encoding)
        self._side_choice, self._on_illegal = parse_side_choice(side), on_illegal
        self.render_mode = render_mode
        # SyncVectorEnv writes its autoreset mode into its first environment's metadata.
        self.metadata = create_metadata()
        self.observation_space = self._encoding.create_observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._encoding.action_count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts a game, from `options["position"]` if given. The opponent may move first."""
        super().reset(seed=seed)
        for _ in range(MAX_START_ATTEMPTS):
            self.game = restart_game(self.game, options)
            self.side = self._side_choice or Side(int(self.np_random.integers(2)))
            self._play_opponent()
            if not self.game.is_over:
                return self._observe(), self._get_info(False)
        raise IllegalError(NO_START_MESSAGE)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Plays `action`, and then the opponent's reply."""
        game = self.game
        is_illegal = self._encoding.play_action(game, action, self._on_illegal, self.np_random)
        self._play_opponent()
        reward = get_reward(game, self.side)
        return self._observe(), reward, game.is_over, False, self._get_info(is_illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable policies look for."""
        return self._encoding.encode_mask(self.game).view(np.bool_)

    def render(self) -> Any:
        """Draws the board in `render_mode`."""
        return render_game(self.game, self.render_mode)

    def _play_opponent(self) -> None:
        while not self.game.is_over and self.game.side is not self.side:
            self.game.play(self._opponent.choose_turn(self.game, self.np_random))

    def _observe(self) -> NDArray[Any]:
        if self.render_mode == "human":
            self.render()
        return self._encoding.encode_position(self.game, self.side)

    def _get_info(self, is_illegal: bool) -> dict[str, Any]:
        mask = self._encoding.encode_mask(self.game)
        return {"action_mask": mask, "side": int(self.side), "illegal_action": is_illegal}
