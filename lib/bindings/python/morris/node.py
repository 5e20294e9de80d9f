"""The tree of turns in a record."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _core
from ._base import create_handle, to_milliseconds
from .enums import Mark
from .errors import ArgumentError, NotationError
from .game import Game
from .turn import Turn

if TYPE_CHECKING:
    from .record import Record

ROOT_ID = 1
NO_EVALUATION = -32768


class Node:
    """A turn of a record and the position after it. The root is the first position.

    A node is a view: changing it changes its `record`, and two views of one node are equal. Its
    first variation continues its line. Using a node that has been removed raises `ValueError`.
    """

    __slots__ = ("_id", "_record")

    def __init__(self, record: Record, node_id: int) -> None:
        """Not for direct use: start from `Record.root`."""
        self._record, self._id = record, node_id

    @property
    def record(self) -> Record:
        """The record that it belongs to."""
        return self._record

    @property
    def turn(self) -> Turn | None:
        """The turn that leads here; None for the root."""
        return _core.node_get_turn(self._record, self._id)

    @property
    def depth(self) -> int:
        """The number of turns from the root."""
        return _core.node_get_depth(self._record, self._id)

    def game(self) -> Game:
        """A new game in this position, with its history, ready to be played on."""
        return create_handle(Game, _core.node_create_game, self._record, self._id)

    @property
    def parent(self) -> Node | None:
        """The node before this turn; None for the root."""
        parent_id = _core.node_get_parent(self._record, self._id)
        return Node(self._record, parent_id) if parent_id else None

    @property
    def variations(self) -> tuple[Node, ...]:
        """The children: the continuation of this line, then its alternatives."""
        return tuple(Node(self._record, child_id) for child_id in self._get_child_ids())

    def next(self) -> Node | None:
        """The continuation of this line; None at its end."""
        child_ids = _core.node_get_children(self._record, self._id)
        return Node(self._record, child_ids[0]) if child_ids else None

    def end(self) -> Node:
        """The last node of this line."""
        node_id = self._id
        while child_ids := _core.node_get_children(self._record, node_id):
            node_id = child_ids[0]
        return Node(self._record, node_id)

    def mainline(self) -> Iterator[Node]:
        """Iterates over the nodes that continue this line, without this one."""
        record, node_id = self._record, self._id
        while child_ids := _core.node_get_children(record, node_id):
            node_id = child_ids[0]
            yield Node(record, node_id)

    def walk(self) -> Iterator[Node]:
        """Iterates over this node and all its descendants, depth first, without recursion."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.variations)

    @property
    def is_end(self) -> bool:
        """Whether it has no children."""
        return not self._get_child_ids()

    @property
    def is_mainline(self) -> bool:
        """Whether it is on the record's main line."""
        return _core.record_get_node(self._record, self.depth) == self._id

    @property
    def index(self) -> int:
        """Its index in its parent's `variations`; 0 for the root."""
        parent = self.parent
        return 0 if parent is None else parent._get_child_ids().index(self._id)

    def __getitem__(self, key: int | str) -> Node:
        """The child with this index in `variations`, or with this turn."""
        if not isinstance(key, str):
            return Node(self._record, self._get_child_ids()[operator.index(key)])
        turn = self._record.rules.turn(key)
        if len(turn.removals) > 1:  # They may be in another order than the stored one.
            turn = self.game().normalize_turn(turn) or turn
        for child in self.variations:
            if child.turn == turn:
                return child
        raise KeyError(key)

    def __contains__(self, turn: str) -> bool:
        """Whether a child has this turn."""
        try:
            self[turn]
        except (LookupError, NotationError):
            return False
        return True

    def add_variation(self, turn: str, *, comment: str | None = None) -> Node:
        """Returns the child with `turn`, which is added as the last if there is none.

        Raises `NotationError` or `IllegalError` unless `turn` is legal here. A turn may be added
        step by step: a removal extends the node that owes it, which is then the result.
        """
        child = Node(self._record, _core.node_add_turn(self._record, self._id, turn))
        if comment is not None:
            child.comment = comment
        return child

    def add_main_variation(self, turn: str, *, comment: str | None = None) -> Node:
        """As `add_variation`, and the child becomes the first."""
        child = self.add_variation(turn, comment=comment)
        if child != self:  # The turn may only have completed this node's own.
            child.move_to(0)
        return child

    def add_line(self, turns: str | Iterable[str]) -> Node:
        """Adds turns one after another, such as "d6 f4 d2", all or none. Returns the last node."""
        line = turns.split() if isinstance(turns, str) else list(turns)
        game = self.game()
        for turn in line:
            game.play(game.rules.turn(turn))
        node = self
        for turn in line:
            node = node.add_variation(turn)
        return node

    def promote_to_main(self) -> None:
        """Makes the line from the root to this node the start of the record's main line."""
        _core.node_promote_variation(self._record, self._id)

    def promote(self) -> None:
        """Moves this node one index up among its parent's `variations`, unless it is first."""
        self.move_to(max(self.index - 1, 0))

    def demote(self) -> None:
        """Moves this node one index down, unless it is last."""
        self.move_to(min(self.index + 1, len(self._get_sibling_ids()) - 1))

    def move_to(self, index: int) -> None:
        """Gives this node `index` among its parent's `variations`."""
        indices = range(len(self._get_sibling_ids()))
        _core.node_move_variation(self._record, self._id, indices[operator.index(index)])

    def remove(self) -> None:
        """Deletes this node and its descendants."""
        self._get_sibling_ids()
        _core.node_delete_variation(self._record, self._id)

    @property
    def mark(self) -> Mark:
        """The judgement of the turn."""
        return Mark(_core.node_get_mark(self._record, self._id))

    @mark.setter
    def mark(self, mark: Mark) -> None:
        _core.node_set_mark(self._record, self._id, Mark(mark))

    @property
    def comment(self) -> str:
        """The comment after the turn, without its clock and evaluation; or ""."""
        return _core.node_get_comment(self._record, self._id)

    @comment.setter
    def comment(self, comment: str) -> None:
        _core.node_set_comment(self._record, self._id, comment)

    @property
    def intro(self) -> str:
        """The comment before the turn, which introduces a variation; or ""."""
        return _core.node_get_intro(self._record, self._id)

    @intro.setter
    def intro(self, comment: str) -> None:
        _core.node_set_intro(self._record, self._id, comment)

    @property
    def clock(self) -> float | None:
        """The seconds that the player had left after the turn, from `[%clk]`."""
        clock_ms = _core.node_get_clock(self._record, self._id)
        return None if clock_ms < 0 else clock_ms / 1000

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        clock_ms = -1 if seconds is None else to_milliseconds("clock", seconds, 2**62)
        _core.node_set_clock(self._record, self._id, clock_ms)

    @property
    def evaluation(self) -> int | None:
        """The score for White, on the scale of `Candidate.score`, from `[%eval]`."""
        score = _core.node_get_evaluation(self._record, self._id)
        return None if score == NO_EVALUATION else score

    @evaluation.setter
    def evaluation(self, score: int | None) -> None:
        has_score = score is not None
        _core.node_set_evaluation(self._record, self._id, has_score, 0 if score is None else score)

    def _get_child_ids(self) -> tuple[int, ...]:
        return _core.node_get_children(self._record, self._id)

    def _get_sibling_ids(self) -> tuple[int, ...]:
        if (parent := self.parent) is None:
            raise ArgumentError("the root cannot be moved or removed")
        return parent._get_child_ids()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._record is other._record and self._id == other._id

    def __hash__(self) -> int:
        return hash((id(self._record), self._id))

    def __reduce__(self) -> tuple[Any, ...]:
        # A record pickles as PGN, which keeps the order of the nodes but not their ids.
        indices, node = [], self
        while (parent := node.parent) is not None:
            indices.append(node.index)
            node = parent
        return _restore, (self._record, indices[::-1])

    def __str__(self) -> str:
        """The turn with its number and mark, such as "2... d6?!"."""
        return _core.node_format_turn(self._record, self._id)

    def __repr__(self) -> str:
        try:
            return f"<Node {str(self) or 'root'}>"
        except ValueError:
            return "<Node removed>"


# Stored pickles refer to this function by name.
def _restore(record: Record, indices: Iterable[int]) -> Node:
    node = record.root
    for index in indices:
        node = node[index]
    return node
