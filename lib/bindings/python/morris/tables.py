"""Exact values, read from solved tables."""

from __future__ import annotations

import functools
import math
import os
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _core
from ._base import Closeable, FilePath, Progress
from .enums import Side, Value
from .game import Game
from .record import Record
from .rules import Rules, RulesLike, resolve_rules
from .turn import Turn

_WORST_TO_BEST = (
    Value.LOSS,
    Value.UNSURE_LOSS,
    Value.UNKNOWN,
    Value.DRAW,
    Value.UNSURE_WIN,
    Value.WIN,
)


class Exact(NamedTuple):
    """A value for the side to move, and the turns to the end if it is won or lost and known.

    It prints as "win 11", "draw" or "unknown". Greater is better for that side, so `max` selects
    the fastest win or else the slowest loss. The order is loss, unsure loss, unknown, draw, unsure
    win, win. A missing distance counts as longer than any other.
    """

    value: Value
    distance: int | None

    def __str__(self) -> str:
        return _core.value_text(self.value, -1 if self.distance is None else self.distance)

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return _get_sort_key(self) < _get_sort_key(other)

    def __le__(self, other: tuple[Any, ...]) -> bool:
        return _get_sort_key(self) <= _get_sort_key(other)

    def __gt__(self, other: tuple[Any, ...]) -> bool:
        return _get_sort_key(self) > _get_sort_key(other)

    def __ge__(self, other: tuple[Any, ...]) -> bool:
        return _get_sort_key(self) >= _get_sort_key(other)


def _get_sort_key(exact: tuple[Any, ...]) -> tuple[int, float]:
    if not isinstance(exact, tuple) or len(exact) != 2 or exact[0] not in _WORST_TO_BEST:
        raise TypeError(f"cannot order an Exact and {exact!r}")
    value, distance = exact
    length = math.inf if distance is None else distance
    is_win = value in (Value.WIN, Value.UNSURE_WIN)
    return _WORST_TO_BEST.index(value), -length if is_win else length


@functools.lru_cache(maxsize=4096)
def get_exact(value: int, distance: int) -> Exact:
    """Converts the library's value and distance."""
    return Exact(Value(value), distance if distance >= 0 else None)


@dataclass(frozen=True)
class Sector:
    """All the positions with given numbers of men, symmetric ones counted separately.

    `side` is None if it serves for both sides to move. The counts are 0 unless it is `solved`.
    """

    mover_men: int
    other_men: int
    mover_hand: int
    other_hand: int
    side: Side | None
    ban_plies: int
    solved: bool
    longest_win: int | None
    longest_loss: int | None
    wins: int
    draws: int
    losses: int
    bytes: int


class Tables(_core.TablesHandle, Closeable):
    """The tables that `solve` wrote into the directory `folder`.

    At most `cache_mib` MiB of them are kept decompressed. They pickle as the directory's path.
    """

    _directory: str | None = None
    _cache_mib: int | None = None

    def __init__(self, rules: RulesLike, folder: FilePath, cache_mib: int | None = None) -> None:
        # Absolute, because files are opened later, when the working directory may have changed.
        directory = os.path.abspath(folder)
        _core.tables_open(self, resolve_rules(rules), directory, cache_mib)
        self._directory, self._cache_mib = directory, cache_mib

    @property
    def rules(self) -> Rules:
        """The rules that they were opened or solved with."""
        return self._rules

    @property
    def has_distances(self) -> bool:
        """Whether they hold distances as well as values."""
        return _core.tables_has_distances(self)

    def probe(self, game: Game) -> Exact:
        """The value of the game's position; `Value.UNKNOWN` if the tables lack it."""
        return get_exact(*_core.tables_probe(self, game))

    def probe_turns(self, game: Game) -> dict[Turn, Exact]:
        """The value of each legal turn for the side that plays it. Distances include the turn."""
        results = _core.tables_probe_turns(game, self)
        return {turn: get_exact(value, distance) for turn, value, distance in results}

    def sectors(self) -> list[Sector]:
        """The game's sectors, solved or not."""
        count = _core.tables_sector_count(self)
        return [Sector(*_core.tables_sector(self, index)) for index in range(count)]

    def puzzles(
        self,
        count: int,
        *,
        distance: int = 3,
        allow_slower_wins: bool = False,
        max_defenses: int | None = None,
        seed: int | None = None,
        progress: Progress | None = None,
    ) -> list[Record]:
        """Draws up to `count` positions with a win in `distance` turns and a unique first turn.

        Each record has the solution as its main line, and up to `max_defenses` other defenses as
        variations. With `allow_slower_wins`, other first turns may win more slowly.
        """
        options = distance, allow_slower_wins, max_defenses, seed, progress
        return _core.tables_generate_puzzles(self, Record, count, *options)

    def verify(
        self,
        *,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> int:
        """Checks all stored values, or `samples` in each sector, against the move generator.

        Returns the number checked, and raises `CorruptError` if one is wrong.
        """
        return _core.tables_verify(self, samples, seed, threads, progress)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._directory is None:
            raise TypeError("cannot copy or pickle tables in memory: pass a folder to solve()")
        return Tables, (self._rules, self._directory, self._cache_mib)

    def __repr__(self) -> str:
        location = "memory" if self._directory is None else repr(self._directory)
        return f"<Tables for {self._rules.name!r} in {location}>"
