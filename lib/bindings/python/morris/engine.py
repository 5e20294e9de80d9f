"""A computer opponent and analyst."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from . import _core
from ._base import Closeable, Progress, create_handle, to_milliseconds
from .enums import Value
from .errors import CorruptError, FileError
from .game import Game
from .record import Record
from .rules import DEFAULT_GAME, Rules, RulesLike, resolve_rules
from .tables import Exact, Tables, get_exact
from .turn import Turn, Turns

LOWEST_LEVEL, HIGHEST_LEVEL = 1, 10
#: No estimated score exceeds the first in magnitude. A win scores the second minus its distance.
SCORE_ESTIMATE_LIMIT, SCORE_WIN = 5000, 30_000

#: The level, milliseconds, depth, nodes and seed of a search, as the extension takes them.
SearchLimits = tuple[int, int, int | None, int | None, int]


@dataclass(frozen=True)
class Candidate:
    """A turn, scored for the side that plays it, and the principal variation that starts with it.

    `exact` is None where `score` is only an estimate, in which 100 is about a man.
    """

    turn: Turn
    score: int
    exact: Exact | None
    variation: Turns


@dataclass(frozen=True)
class Analysis:
    """What a search found, the best candidate first. `time` is in seconds."""

    candidates: tuple[Candidate, ...]
    depth: int
    nodes: int
    time: float

    @property
    def best(self) -> Candidate:
        """The engine's choice."""
        return self.candidates[0]


class Stop(_core.StopHandle):
    """Lets any thread end one search as if its time limit had passed."""

    def __init__(self) -> None:
        _core.stop_new(self)

    def request(self) -> None:
        """Ends the search that was given this object, or that will be."""
        _core.stop_request(self)


class Engine(_core.EngineHandle, Closeable):
    """An engine for one set of rules. It runs one search at a time, so give each thread its own.

    A game that can be solved in about 50 ms is solved now, unless `solve` is False.
    `general_evaluation` selects the handcrafted evaluation even if the game has a trained one.
    """

    _tables: Tables | None = None

    def __init__(
        self,
        rules: RulesLike = DEFAULT_GAME,
        tables: Tables | None = None,
        *,
        hash_mib: int | None = None,
        solve: bool = True,
        general_evaluation: bool = False,
    ) -> None:
        _core.engine_new(self, resolve_rules(rules), hash_mib, solve, general_evaluation)
        self._settings: dict[str, Any] = {
            "hash_mib": hash_mib,
            "solve": solve,
            "general_evaluation": general_evaluation,
        }
        self.tables = tables

    @property
    def rules(self) -> Rules:
        """The engine's rules."""
        return self._rules

    @property
    def tables(self) -> Tables | None:
        """The tables that it plays from at the highest level. They may be partial."""
        return self._tables

    @tables.setter
    def tables(self, tables: Tables | None) -> None:
        _core.engine_set_tables(self._get_handle(), tables)
        self._tables = tables
        # The caller may close `tables`, which the engine continues to use.
        self._retained_tables = tables and create_handle(Tables, _core.tables_retain, tables)

    def _get_handle(self) -> Engine:
        """Returns `self`, recreated if another thread was searching when this process forked."""
        if self._is_abandoned:
            _core.engine_new(self, self._rules, *self._settings.values())
            _core.engine_set_tables(self, self._retained_tables)
        return self

    def best_turn(
        self,
        game: Game,
        *,
        level: int = HIGHEST_LEVEL,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        seed: int = 0,
        stop: Stop | None = None,
        turns: Iterable[str] | None = None,
    ) -> Turn:
        """Chooses a turn, among `turns` if given, at a `level` from 1 to 10.

        The search ends at the first limit that it meets: `time` in seconds, `depth` in turns or
        `nodes`; with none, at 500,000 nodes. Without `time`, one `seed` always gives one answer.

        Damaged tables raise a `CorruptError` or `FileError` whose `turn` is still playable.
        """
        limits = pack_limits(level, time, depth, nodes, seed)
        arguments = _list_root_turns(turns), 1, stop, None, *limits
        try:
            return _core.engine_analyse(game, self._get_handle(), *arguments)[0][0][0]
        except (CorruptError, FileError) as error:
            with Engine(self._rules, **self._settings) as engine:
                error.turn = _core.engine_analyse(game, engine, *arguments)[0][0][0]
            raise

    def analyse(
        self,
        game: Game,
        candidates: int | None = 1,
        *,
        level: int = HIGHEST_LEVEL,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        seed: int = 0,
        stop: Stop | None = None,
        turns: Iterable[str] | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Scores the best `candidates` turns, or all if None. The options are as in `best_turn`.

        `progress` receives the analysis so far, and ends the search by returning False.
        """
        limits = pack_limits(level, time, depth, nodes, seed)
        report = None if progress is None else lambda *fields: progress(_create_analysis(*fields))
        arguments = _list_root_turns(turns), candidates, stop, report, *limits
        return _create_analysis(*_core.engine_analyse(game, self._get_handle(), *arguments))

    def review(
        self,
        record: Record,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        evaluations: bool = False,
        progress: Progress | None = None,
    ) -> Record:
        """A copy of `record` in which each mistake has a mark and a comment with the better turn.

        The limits apply to each turn, and `progress` counts turns. With `evaluations`, every node
        of the main line also gets its `evaluation`, which `Record.evaluation_svg` plots.
        """
        limits = pack_limits(HIGHEST_LEVEL, time, depth, nodes, 0)
        arguments = record, self._get_handle(), evaluations, progress, *limits
        return create_handle(Record, _core.record_review, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Engine, **self._settings), (self._rules, self._tables)

    def __repr__(self) -> str:
        return f"<Engine for {self._rules.name!r}>"


def pack_limits(
    level: int, time: float | None, depth: int | None, nodes: int | None, seed: int
) -> SearchLimits:
    # The library takes 0 ms as no limit.
    time_ms = 0 if time is None else max(1, to_milliseconds("time", time, 2**32 - 1))
    return level, time_ms, depth, nodes, seed


def _list_root_turns(turns: Iterable[str] | None) -> tuple[str, ...]:
    """The library takes an empty list as all legal turns."""
    if turns is None:
        return ()
    if root_turns := tuple(turns.split() if isinstance(turns, str) else turns):
        return root_turns
    raise ValueError("turns must not be empty; pass None to search every legal turn")


def _create_analysis(
    rows: list[tuple[Turn, int, int, int, Turns]], depth: int, nodes: int, time_ms: int
) -> Analysis:
    candidates = tuple(
        Candidate(turn, score, None if value == Value.UNKNOWN else get_exact(value, distance), line)
        for turn, score, value, distance, line in rows
    )
    return Analysis(candidates, depth, nodes, time_ms / 1000)
