"""Turns and steps."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from .enums import Kind
from .errors import NotationError

if TYPE_CHECKING:
    from .rules import Point, Rules

_KINDS = {kind.value: kind for kind in Kind}


class Turn(str):
    """A turn or a step: its text, such as "d6-d5xd7", with attributes for its parts.

    It is a string, so it compares, sorts, joins and serializes to JSON as one.
    """

    # Slots are faster to read than properties. Their values here are their docstrings.
    __slots__ = {
        "_value": "The library's morris_turn.",
        "kind": "What its first step does.",
        "rules": "The rules that name its points.",
        "source": "The point that a man moves from; None unless it is a move.",
        "target": "The point that a man is placed on or moves to; None for a pass or a removal.",
    }
    _value: int
    kind: Kind
    rules: Rules
    source: str | None
    target: str | None

    def __new__(cls, text: str, rules: Rules) -> Turn:
        """Parses a turn on the board of `rules`, in any case, legal or not."""
        return _core.turn_parse(rules, text)

    @staticmethod
    def _create(rules: Rules, value: int) -> Turn:
        text = _core.turn_text(rules, value)
        if not text:
            raise NotationError(f"the value {value:#x} is not a turn on this board")
        turn = str.__new__(Turn, text)
        kind, origin, target = _core.step_parts(rules, value)
        set_slot = functools.partial(str.__setattr__, turn)
        set_slot("_value", value)
        set_slot("kind", _KINDS[kind])
        set_slot("rules", rules)
        set_slot("source", origin if kind == Kind.MOVE else None)
        set_slot("target", target)
        return turn

    @staticmethod
    def build(
        rules: Rules, source: Point | None = None, target: Point | None = None, *removals: Point
    ) -> Turn:
        """The turn with these parts. Without `source` it places; with no part at all it passes."""
        get_index = rules.point_index
        steps = [_core.step_remove(get_index(point)) for point in removals]
        if target is None and source is not None:
            raise ValueError(f"the move from {source!r} needs a target")
        if target is not None and source is not None:
            steps.insert(0, _core.step_move(get_index(source), get_index(target)))
        elif target is not None:
            steps.insert(0, _core.step_place(get_index(target)))
        value = 0
        for step in steps or [_core.step_pass()]:
            if not (value := _core.turn_append(value, step)):
                raise ValueError(f"no game has a turn with the removals {removals}")
        return Turn._create(rules, value)

    @property
    def removals(self) -> tuple[str, ...]:
        """The points that it removes men from."""
        steps = (step for step in self.steps if step.kind is Kind.REMOVE)
        return tuple(_core.step_parts(self.rules, step._value)[1] or "" for step in steps)

    @property
    def steps(self) -> Turns:
        """Its steps in order: "d6-d5", then "xd7"."""
        return _core.turn_steps(self.rules, self._value)

    @property
    def action(self) -> int:
        """The action number of its first step."""
        return _core.rules_action(self.rules, self.steps[0]._value)

    def transformed(self, symmetry: int) -> Turn:
        """Its image under one of `Rules.symmetries`."""
        return _core.turn_transform(self.rules, self._value, symmetry)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot set {name!r}: turns are immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cannot delete {name!r}: turns are immutable")

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return Turn, (str(self), self.rules)


class Turns(tuple[Turn, ...]):
    """A tuple of turns. `in` accepts any spelling of one, and `str()` gives playable text."""

    __slots__ = ()

    def __contains__(self, turn: object) -> bool:
        if tuple.__contains__(self, turn):
            return True
        if not self or not isinstance(turn, str) or isinstance(turn, Turn):
            return False
        try:
            return tuple.__contains__(self, Turn(turn, self[0].rules))
        except ValueError:
            return False

    def __hash__(self) -> int:
        # Since Python 3.14 a tuple caches its hash, in a field that the extension cannot set up.
        return hash(tuple(self))

    def __str__(self) -> str:
        return " ".join(self)
