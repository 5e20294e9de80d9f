"""A game with its tags and annotations, to save and to load."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple

from . import _core
from ._base import Closeable, create_handle
from .enums import Mark
from .errors import MorrisError
from .game import Game
from .node import ROOT_ID, Node
from .rules import DEFAULT_GAME, Rules, RulesLike, resolve_rules
from .turn import Turn, Turns


class TimePeriod(NamedTuple):
    """A period of a time control. The times are each player's, in seconds."""

    #: The number of each player's turns in the period; None for the rest of the game.
    moves: int | None
    base: float
    increment: float


class Record(_core.RecordHandle, Closeable):
    """A copy of a game, with tags, marks, comments and variations. `str()` gives its PGN.

    Indexing or iterating gives an `Entry` for each turn of the main line. `root` is the start of
    the whole tree of turns.
    """

    def __init__(self, game: Game, tags: Mapping[str, str] | None = None) -> None:
        _core.record_new(self, game)
        self.tags.update(tags or {})

    @staticmethod
    def parse(text: str | bytes, rules: RulesLike | None = DEFAULT_GAME) -> Record:
        """Parses one game: PGN, a pasted move list or PlayOK's form.

        `rules` apply if the record names none. With None, such a record is rejected.
        """
        default_rules = None if rules is None else resolve_rules(rules)
        return create_handle(Record, _core.record_parse, default_rules, text)

    @property
    def rules(self) -> Rules:
        """The game's rules."""
        return self._rules

    @property
    def game(self) -> Game:
        """A copy of the game after its last turn.

        Setting it keeps the tags, and the annotations up to where the two games diverge.
        """
        return create_handle(Game, _core.record_game, self)

    @game.setter
    def game(self, game: Game) -> None:
        _core.record_set_game(game, self)

    @property
    def root(self) -> Node:
        """The node of the first position."""
        return Node(self, ROOT_ID)

    def end(self) -> Node:
        """The last node of the main line."""
        return Node(self, _core.record_get_node(self, len(self)))

    def game_at(self, turns: int) -> Game:
        """The game after its first `turns` turns."""
        return create_handle(Game, _core.record_game_at, self, turns)

    @property
    def turns(self) -> Turns:
        """The main line."""
        return _core.record_turns(self)

    @property
    def result(self) -> str:
        """The result in PGN's notation: "1-0", "0-1", "1/2-1/2" or "*"."""
        return _core.record_result(self)

    @property
    def tags(self) -> MutableMapping[str, str]:
        """The tags, by names in any case. Those that describe the game itself cannot be set."""
        return _Tags(self)

    @property
    def intro(self) -> str:
        """The text before the first turn."""
        return _core.record_intro(self)

    @intro.setter
    def intro(self, comment: str) -> None:
        _core.record_set_intro(self, comment)

    @property
    def time_control(self) -> tuple[TimePeriod, ...]:
        """The periods of the `TimeControl` tag; none if it is missing or unknown."""
        periods: list[TimePeriod] = []
        while fields := _core.record_get_time_control(self, len(periods)):
            periods.append(TimePeriod(fields[0] or None, fields[1] / 1000, fields[2] / 1000))
        return tuple(periods)

    @property
    def warnings(self) -> tuple[MorrisError, ...]:
        """The errors that parsing tolerated, such as an illegal variation that it kept as text."""
        warnings: list[MorrisError] = []
        while (warning := _core.record_get_warning(self, len(warnings))) is not None:
            warnings.append(warning)
        return tuple(warnings)

    def pgn(self) -> str:
        """The record as PGN, rules included. Concatenating such texts makes a valid file."""
        return _core.record_pgn(self)

    def evaluation_svg(
        self, *, width: int | None = None, height: int | None = None, current: Node | None = None
    ) -> str:
        """The main line's evaluations as an `<svg>` graph, with a vertical line at `current`."""
        if current is not None and current.record is not self:
            raise ValueError(f"current is {current!r}, which belongs to another record")
        picture = _core.record_plot_evaluations(self, width, height, current._id if current else 0)
        if not picture:
            raise ValueError(f"cannot plot with {width=}, {height=} and {current=}")
        return picture

    def copy(self) -> Record:
        """An independent record."""
        return create_handle(Record, _core.record_copy, self)

    def __len__(self) -> int:
        return _core.record_turn_count(self)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: int) -> Entry:
        return Entry(self, range(len(self))[operator.index(index)])

    def __iter__(self) -> Iterator[Entry]:
        return (Entry(self, index) for index in range(len(self)))

    __str__ = pgn
    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Record:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Record.parse, (self.pgn(), None)

    def __repr__(self) -> str:
        if self.closed:
            return "<Record closed>"
        return f"<Record {self.rules.name!r}, {len(self)} turns, {self.result}>"


class Entry:
    """One turn of a record. Setting its `mark` or `comment` changes the record."""

    __slots__ = ("_index", "_record")

    def __init__(self, record: Record, index: int) -> None:
        self._record, self._index = record, index

    @property
    def turn(self) -> Turn:
        """What was played."""
        return _core.record_turn(self._record, self._index)

    @property
    def node(self) -> Node:
        """Its node in the record's tree."""
        return Node(self._record, _core.record_get_node(self._record, self._index + 1))

    @property
    def mark(self) -> Mark:
        """The judgement of the turn."""
        return Mark(_core.record_mark(self._record, self._index))

    @mark.setter
    def mark(self, mark: Mark) -> None:
        _core.record_set_mark(self._record, self._index, Mark(mark))

    @property
    def comment(self) -> str:
        """The comment after it, or ""."""
        return _core.record_comment(self._record, self._index)

    @comment.setter
    def comment(self, comment: str) -> None:
        _core.record_set_comment(self._record, self._index, comment)

    @property
    def variations(self) -> str:
        """The alternatives to it as text: "(2. b4 f6) (2. g4)"."""
        return _core.record_variations(self._record, self._index)

    def __str__(self) -> str:
        return self.turn + _core.mark_text(self.mark)

    def __repr__(self) -> str:
        return f"<Entry {self._index}: {self}>"


class _Tags(MutableMapping[str, str]):
    def __init__(self, record: Record) -> None:
        self._record = record

    def __getitem__(self, name: str) -> str:
        value = _core.record_tag(self._record, name)
        if not value and name.lower() not in map(str.lower, self):
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: str) -> None:
        _core.record_set_tag(self._record, name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        _core.record_set_tag(self._record, name, None)

    def __iter__(self) -> Iterator[str]:
        return iter([_core.record_tag_name(self._record, i) for i in range(len(self))])

    def __len__(self) -> int:
        return _core.record_tag_count(self._record)

    def __repr__(self) -> str:
        return repr(dict(self))
