"""The library's enumerations. Their numbers are stable."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, Literal


class _NamedEnum(IntEnum):
    """Prints as its name in lower case, and can be constructed from that: `Side("white")`."""

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if isinstance(value, str):
            return cls.__members__.get(value.upper().replace(" ", "_"))
        return None


class _OpenEnum(_NamedEnum):
    """Also accepts the values that a later version of the library may add."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int) or not 0 <= value < 2**31:
            return super()._missing_(value)
        member = int.__new__(cls, value)
        member._name_, member._value_ = f"VALUE_{value}", value
        return member


class Side(_NamedEnum):
    """A player. Both are truthy, so `if outcome.winner:` tests for a winner."""

    WHITE = 0
    BLACK = 1

    def __bool__(self) -> bool:
        return True

    @property
    def other(self) -> Side:
        """The opponent."""
        return Side(1 - self)


SideLike = Side | Literal["white", "black"]
WHITE, BLACK = Side.WHITE, Side.BLACK


def parse_side(side: Any) -> Side:
    """Converts a `SideLike`, which type checkers do not accept as an argument of `Side`."""
    return Side(side)


class Kind(_OpenEnum):
    """What a step does."""

    PLACE = 1
    MOVE = 2
    PASS = 3
    REMOVE = 4


class Phase(_OpenEnum):
    """How a side's men get to a point."""

    PLACING = 1
    MOVING = 2
    FLYING = 3


class Ending(_OpenEnum):
    """Why a game is over."""

    LINE = 1
    TOO_FEW_MEN = 2
    FULL_BOARD = 3
    BLOCKED = 4
    BOTH_BLOCKED = 5
    REPETITION = 6
    QUIET_LIMIT = 7
    RESIGNATION = 8
    AGREEMENT = 9
    LOSING_LINE = 10
    TIME_FORFEIT = 11


class Refusal(_OpenEnum):
    """Why a turn or step is not legal."""

    NONE = 0
    MALFORMED = 1
    GAME_OVER = 2
    OCCUPIED = 3
    EMPTY_HAND = 4
    MUST_PLACE = 5
    NOT_OWN_MAN = 6
    NOT_ADJACENT = 7
    BANNED = 8
    NO_RETURN = 9
    MUST_REMOVE = 10
    NO_REMOVAL = 11
    NOT_ENEMY_MAN = 12
    PROTECTED = 13
    PASS_FORBIDDEN = 14
    MUST_PASS = 15
    MUST_RELEASE = 16
    GRAVITY = 17
    MARKED = 18
    NOT_CAPTURED = 19
    MUST_REMOVE_OWN = 20


class Value(_OpenEnum):
    """The result of a position or turn for its player. A draw rule may cancel an unsure one.

    The numbers are not in order of preference; compare `Exact` objects instead.
    """

    UNKNOWN = 0
    WIN = 1
    DRAW = 2
    LOSS = 3
    UNSURE_WIN = 4
    UNSURE_LOSS = 5


class Mark(_OpenEnum):
    """A judgement of a turn in a record."""

    NONE = 0
    GOOD = 1
    MISTAKE = 2
    BRILLIANT = 3
    BLUNDER = 4
    INTERESTING = 5
    DUBIOUS = 6
