"""The opponent of a single agent."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from typing import Literal

import numpy as np

from .._environment import Encoding, draw_seed
from ..engine import HIGHEST_LEVEL, LOWEST_LEVEL, Engine
from ..enums import Side, SideLike, parse_side
from ..game import Game
from ..turn import Turn

#: "random", an engine level, or a function from a game to a turn, a step or an action number.
OpponentLike = Literal["random"] | int | Callable[[Game], str | int]
SideChoice = SideLike | Literal["random"]

#: How many new games may end before the agent's first action until an environment gives up.
MAX_START_ATTEMPTS = 100
NO_START_MESSAGE = f"the opponent ended {MAX_START_ATTEMPTS} games in a row before the agent acted"


class Opponent:
    """At most one of `engine` and `function` is set. With neither, it plays random steps."""

    def __init__(self, opponent: OpponentLike, encoding: Encoding) -> None:
        self._encoding = encoding
        self.function = opponent if callable(opponent) else None
        self.engine, self.level = None, HIGHEST_LEVEL
        if (
            isinstance(opponent, numbers.Integral)
            and LOWEST_LEVEL <= int(opponent) <= HIGHEST_LEVEL
        ):
            self.engine, self.level = Engine(encoding.rules), int(opponent)
        elif self.function is None and opponent != "random":
            raise ValueError(
                f'opponent must be "random", a level from {LOWEST_LEVEL} to {HIGHEST_LEVEL} or a '
                f"function, not {opponent!r}"
            )

    def choose_turn(self, game: Game, rng: np.random.Generator) -> Turn:
        """A legal turn or step in `game`. Raises `IllegalError` if the function gives another."""
        if self.engine is not None:
            return self.engine.best_turn(game, level=self.level, seed=draw_seed(rng))
        if self.function is None:
            return game.random_step(draw_seed(rng))
        choice = self.function(game.copy())
        if isinstance(choice, str):
            turn = game.rules.turn(choice)
        else:
            turn = game.action_step(choice, compact=self._encoding.compact)
        game.copy().play(turn)
        return turn


def parse_side_choice(side: SideChoice) -> Side | None:
    """None stands for "random"."""
    return None if side == "random" else parse_side(side)
