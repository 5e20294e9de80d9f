"""The members of `Game` that describe the current position."""

from __future__ import annotations

from array import array

from . import _core
from .enums import Phase, SideLike
from .rules import Rules
from .turn import Turn


class PositionQueries(_core.GameHandle):
    """A base class of `Game`."""

    @property
    def rules(self) -> Rules:
        """The game's rules."""
        return self._rules

    def men(self, side: SideLike) -> int:
        """The number of men that `side` has on the board."""
        return _core.game_men(self, side)

    def hand(self, side: SideLike) -> int:
        """The number of men that `side` has still to place."""
        return _core.game_hand(self, side)

    def phase(self, side: SideLike) -> Phase:
        """Whether `side` places, slides or flies."""
        return Phase(_core.game_phase(self, side))

    @property
    def removals_owed(self) -> int:
        """The number of removals that the side to move must still make in this turn."""
        return _core.game_removals_owed(self)

    @property
    def is_mid_turn(self) -> bool:
        """Whether the side to move has played part of its turn, and still owes a removal."""
        return _core.game_is_mid_turn(self)

    @property
    def marked_points(self) -> tuple[str, ...]:
        """The points that `placed_lines: mark` closes until placing ends."""
        return tuple(point for point in self._rules.points if _core.game_has_mark(self, point))

    def bitboard(self, side: SideLike | None) -> int:
        """The men of `side`, or for None the empty points. Bit i stands for `Rules.points[i]`."""
        bits = 0
        for word in reversed(_core.game_get_bitboard(self, side)):
            bits = bits << 64 | word
        return bits

    def hash_after(self, turn: str) -> int | None:
        """The `hash` that playing a turn or step would give, or None if it is not legal."""
        return _core.game_get_turn_hash(self, turn) or None

    def complete_lines(self, side: SideLike) -> tuple[tuple[str, ...], ...]:
        """The lines, or mills, that `side` holds."""
        return tuple(self._rules.lines[i] for i in _core.game_complete_lines(self, side))

    @property
    def position(self) -> str:
        """The position as text, such as "W...B.... w 3 3"."""
        return _core.game_position(self)

    @property
    def canonical_symmetry(self) -> int:
        """The symmetry that takes the position to the form that all its images share."""
        return _core.game_canonical_symmetry(self)

    @property
    def canonical_position(self) -> str:
        """The canonical form as text."""
        return _core.game_canonical_position(self)

    @property
    def canonical_hash(self) -> int:
        """The `hash` of the canonical form."""
        return _core.game_canonical_hash(self)

    def observation(self) -> bytearray:
        """The position as one row of a `Batch`'s observations."""
        return _core.game_observation(self)

    def planes(self) -> array[float]:
        """The position as `Rules.plane_count` planes, each with a float for every point."""
        return array("f", _core.game_get_planes(self))

    @property
    def legal_actions(self) -> tuple[int, ...]:
        """The numbers of the legal steps, in ascending order."""
        return _core.game_list_legal_actions(self, False)

    @property
    def legal_compact_actions(self) -> tuple[int, ...]:
        """As `legal_actions`, in the compact numbering."""
        return _core.game_list_legal_actions(self, True)

    def action_mask(self, *, compact: bool = False) -> bytearray:
        """1 for each legal action and 0 for the others, as one row of a `Batch`'s masks."""
        if not compact:
            return _core.game_action_mask(self)
        mask = bytearray(len(self._rules.compact_actions))
        for action in self.legal_compact_actions:
            mask[action] = 1
        return mask

    def action_step(self, action: int, *, compact: bool = False) -> Turn:
        """The step that `action` stands for in this position, legal or not."""
        if compact:
            full_actions = self._rules.compact_actions
            if not 0 <= action < len(full_actions):
                raise ValueError(f"action must be from 0 to {len(full_actions) - 1}, not {action}")
            action = full_actions[action]
        return _core.game_action_step(self, action)
