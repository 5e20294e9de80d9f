"""What the Gymnasium and PettingZoo environments have in common."""

from __future__ import annotations

import operator
from typing import Any, Literal, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _core
from ._raster import draw_frame
from .enums import Side
from .errors import IllegalError
from .game import Game
from .rules import Rules

ObservationType = Literal["bytes", "planes"]
#: An illegal action loses the game, is replaced by a random legal one, or changes nothing.
IllegalPolicy = Literal["lose", "random", "ignore"]
RenderMode = Literal["ansi", "human", "rgb_array"]
Frame = str | NDArray[np.uint8] | None

MAX_EPISODE_STEPS = 10_000
_SIDE_PLANE = 2


def create_metadata(**items: object) -> dict[str, Any]:
    return {"render_modes": list(get_args(RenderMode)), "render_fps": 2, **items}


def validate_choice(name: str, value: object, literal_type: Any) -> None:
    if value not in get_args(literal_type):
        raise ValueError(f"{name} must be one of {get_args(literal_type)}, not {value!r}")


class Encoding:
    """The form of an environment's observations and actions."""

    def __init__(self, rules: Rules, observation: ObservationType, compact: bool) -> None:
        validate_choice("observation", observation, ObservationType)
        self.rules, self.has_planes, self.compact = rules, observation == "planes", compact
        self.action_count = len(rules.compact_actions) if compact else rules.action_count
        self._side_swap = np.array(_core.rules_list_side_swap(rules, self.has_planes))

    def create_observation_space(self) -> spaces.Box:
        if self.has_planes:
            return spaces.Box(0, 1, (self.rules.plane_count, len(self.rules.points)), np.float32)
        return spaces.Box(0, 255, (self.rules.observation_size,), np.uint8)

    def encode_position(self, game: Game, side: Side) -> NDArray[Any]:
        """A new array with the position from the point of view of `side`."""
        observation: NDArray[Any]
        if self.has_planes:
            observation = np.array(game.planes(), np.float32).reshape(self.rules.plane_count, -1)
        else:
            observation = np.array(game.observation(), np.uint8)
        return observation if side is game.side else self.swap_sides(observation[None])[0]

    def swap_sides(self, rows: NDArray[Any]) -> NDArray[Any]:
        """The observations in `rows` from the point of view of the other side."""
        swapped = rows[:, self._side_swap]
        side_index = _SIDE_PLANE if self.has_planes else 2 * len(self.rules.points)
        swapped[:, side_index] = 1 - swapped[:, side_index]
        return swapped

    def encode_mask(self, game: Game) -> NDArray[np.int8]:
        """A new array, of the type that `Discrete.sample` takes."""
        return np.frombuffer(game.action_mask(compact=self.compact), np.int8)

    def play_action(
        self, game: Game, action: Any, on_illegal: IllegalPolicy, rng: np.random.Generator
    ) -> bool:
        """Plays `action`, or applies `on_illegal`. Returns whether the action was illegal."""
        number = operator.index(action)
        if game.is_over:
            raise IllegalError("the episode has ended: call reset() before step()")
        try:
            game.play_action(number if abs(number) < 2**31 else -1, compact=self.compact)
        except IllegalError:
            if on_illegal == "lose":
                game.resign()
            elif on_illegal == "random":
                game.play(game.random_step(draw_seed(rng)))
            return True
        return False


def draw_seed(rng: np.random.Generator) -> int:
    """A nonzero seed for the library: an engine takes 0 as a request not to vary its play."""
    return int(rng.integers(1, 2**63))


def get_reward(game: Game, side: Side) -> float:
    outcome = game.outcome
    if outcome is None or outcome.winner is None:
        return 0.0
    return 1.0 if outcome.winner is side else -1.0


def restart_game(game: Game, options: dict[str, Any] | None) -> Game:
    """A new game under the same rules, from `options["position"]` if there is one."""
    new_game = Game(game.rules, (options or {}).get("position"))
    if new_game.is_over:
        raise IllegalError(f"the game is already over in the position {new_game.position!r}")
    return new_game


def render_game(game: Game, mode: str | None) -> Frame:
    if mode == "rgb_array":
        return draw_frame(game)
    if mode == "human":
        print(game.diagram(last_turn=True))
    return str(game) if mode == "ansi" else None
