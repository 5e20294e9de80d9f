"""A game in progress."""

from __future__ import annotations

import operator
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._base import Closeable, Progress, create_handle
from ._picture import Pictures
from ._position import PositionQueries
from .enums import WHITE, Ending, Refusal, Side, SideLike, parse_side
from .errors import IllegalError
from .rules import DEFAULT_GAME, Rules, RulesLike, Setting, resolve_rules
from .turn import Turn, Turns

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None for a draw, and `str()` gives the English `text`."""

    winner: Side | None
    ending: Ending
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Objection:
    """Why a turn is not legal: a code, the point concerned and a sentence in English."""

    refusal: Refusal
    point: str | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class PlayoutTotals:
    """The totals of many random games."""

    white_wins: int
    black_wins: int
    draws: int
    unfinished: int
    turns: int
    steps: int


class Game(PositionQueries, Pictures, Closeable):
    """A game and its history.

    `Game("achi")` starts a shipped game. It also takes a definition file or `Rules`, a `position`
    to start from or the side to move `first`, and keywords that override options of the rules.
    Games are equal if their rules, histories and outcomes are.
    """

    def __init__(
        self,
        rules: RulesLike = DEFAULT_GAME,
        position: str | None = None,
        *,
        first: SideLike | None = None,
        **overrides: Setting,
    ) -> None:
        rules = resolve_rules(rules, **overrides)
        if position is None:
            _core.game_new(self, rules, WHITE if first is None else first)
        elif first is None:
            _core.game_from_position(self, rules, position)
        else:
            raise ValueError(f"first={first!r} conflicts with position, which has a side to move")

    @property
    def legal_steps(self) -> Turns:
        """The legal steps. A removal is a step of its own, after the move that earns it."""
        return _core.game_legal_steps(self)

    def play_action(self, action: int, *, compact: bool = False) -> None:
        """Plays the step that has the number `action`, or raises `IllegalError`."""
        _core.game_play_action(self, compact, action)

    def check_turn(self, turn: str) -> Objection | None:
        """Why `turn` is not a whole legal turn, or None if it is one."""
        return _create_objection(_core.game_check(self, turn, False))

    def check_step(self, step: str) -> Objection | None:
        """Why `step` is not a legal step, or None if it is one."""
        return _create_objection(_core.game_check(self, step, True))

    def normalize_turn(self, turn: str) -> Turn | None:
        """`turn` as `legal_moves` lists it, or None if it is not legal."""
        return _core.game_normalize_turn(self, turn)

    def resign(self, side: SideLike | None = None) -> None:
        """Ends the game as a loss for `side`, by default the side to move."""
        self._require_unfinished()
        _core.game_resign(self, self.side if side is None else side)

    def forfeit_on_time(self, side: SideLike | None = None) -> None:
        """Ends the game as a loss on time for `side`, by default the side to move."""
        self._require_unfinished()
        _core.game_forfeit_on_time(self, self.side if side is None else side)

    def agree_draw(self) -> None:
        """Ends the game as a draw."""
        self._require_unfinished()
        _core.game_agree_draw(self)

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise IllegalError("the game is already over")

    def reset(self) -> None:
        """Undoes every turn."""
        _core.game_reset(self)

    def set_position(self, position: str) -> None:
        """Restarts from `position`, and discards the history."""
        _core.game_set_position(self, position)

    def transformed(self, symmetry: int) -> Self:
        """The whole game's image under one of `Rules.symmetries`."""
        image = self.copy()
        _core.game_transform(image, symmetry)
        return image

    @property
    def first_position(self) -> str:
        """The position that the game started from."""
        return _core.game_first_position(self)

    @property
    def played_turns(self) -> Turns:
        """The finished turns, in order."""
        return _core.game_played_turns(self)

    @property
    def played_steps(self) -> Turns:
        """The steps played, including those of an unfinished turn."""
        return _core.game_played_steps(self)

    @property
    def occurrences(self) -> int:
        """How often the position has occurred in this game, this time included."""
        return _core.game_occurrences(self)

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why; None if the game is not over."""
        fields = _core.game_outcome(self)
        return None if fields is None else Outcome(fields[0], Ending(fields[1]), fields[2])

    def play_random(self, *, seed: int | None = None, max_turns: int = 10_000) -> None:
        """Plays random steps to the end of the game, or for `max_turns` turns."""
        remaining = operator.index(max_turns)
        if not 0 <= remaining < 2**32:
            raise ValueError(f"max_turns must be from 0 to {2**32 - 1}, not {max_turns}")
        # In chunks, between which signal handlers and other threads can run.
        while remaining and not self.is_over:
            chunk_size = min(remaining, 100_000)
            seed = _core.game_play_random(self, seed, chunk_size)
            remaining -= chunk_size

    def playouts(
        self,
        count: int,
        *,
        seed: int | None = None,
        max_turns: int = 10_000,
        progress: Progress | None = None,
    ) -> PlayoutTotals:
        """Plays `count` copies of the game to the end at random, and sums the results."""
        return PlayoutTotals(*_core.game_playouts(self, count, seed, max_turns, progress))

    def perft(
        self, depth: int, *, play_leaves: bool = False, progress: Progress | None = None
    ) -> int:
        """Counts the sequences of `depth` turns, ignoring the draw rules."""
        return _core.game_perft(self, depth, play_leaves, progress)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        game = memo[id(self)] = self.copy()
        vars(game).update(deepcopy(vars(self).copy(), memo))
        return game

    def _serialize(self) -> tuple[Rules, str, str, str]:
        """The arguments of `_restore`, as text that every version reads."""
        game = create_handle(Game, _core.game_copy, self)  # Another thread may be playing `self`.
        outcome, ended_by = game.outcome, ""
        if outcome and outcome.ending in (Ending.RESIGNATION, Ending.AGREEMENT):
            ended_by = str(outcome.winner.other) if outcome.winner else "both"
        elif outcome and outcome.winner and outcome.ending is Ending.TIME_FORFEIT:
            ended_by = f"{outcome.winner.other} on time"
        return game._rules, game.first_position, str(game.played_steps), ended_by

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), *self._serialize()), vars(self).copy() or None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return _core.game_equals(self, other) and (
            self._rules is other._rules or _identify(self._rules) == _identify(other._rules)
        )

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"{self._rules.name!r} {self.position!r}"
        return f"<{type(self).__name__} {state}>"


_core.specialize_game_methods(Game)


def _identify(rules: Rules) -> tuple[object, ...]:
    """Omits the aliases and the description, which may change after a game has been pickled."""
    return rules.name, rules.points, rules.fingerprint


def _create_objection(fields: tuple[int, str | None, str] | None) -> Objection | None:
    return None if fields is None else Objection(Refusal(fields[0]), fields[1], fields[2])


# Stored pickles refer to this function by name.
def _restore(cls: type[Game], rules: Rules, first_position: str, steps: str, ended_by: str) -> Game:
    """`ended_by` is the side that resigned, "<side> on time", "both" for an agreed draw, or ""."""
    game = create_handle(cls, _core.game_from_position, rules, first_position)
    # A subclass may override the methods, and its attributes are not restored yet.
    if steps:
        _core.game_play(game, steps)
    if ended_by == "both":
        _core.game_agree_draw(game)
    elif ended_by.endswith(" on time"):
        _core.game_forfeit_on_time(game, parse_side(ended_by.removesuffix(" on time")))
    elif ended_by:
        _core.game_resign(game, parse_side(ended_by))
    return game
