"""Many games at once, as NumPy arrays."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import OutputArrays, allocate_array, select_outputs
from ._base import Closeable, Progress, create_handle
from .engine import HIGHEST_LEVEL, Engine, pack_limits
from .enums import SideLike, parse_side
from .game import Game
from .rules import DEFAULT_GAME, Rules, RulesLike, resolve_rules
from .tables import Tables
from .turn import Turn

if TYPE_CHECKING:
    from typing_extensions import Unpack

STARTER_RANDOM = 2
_STEP_RESULTS = ("observation", "reward", "terminated", "truncated")
_INFO_KEYS = ("action_mask", "side", "refusal", "final_obs", "final_action_mask")
_INT32 = np.dtype(np.int32)


Extra = Literal["planes", "hash", "canonical_hash", "legal_actions"]
#: A NumPy index that selects slots: integers, a Boolean mask or a slice. None selects all.
Slots = ArrayLike | slice | None


class _Extras(TypedDict, total=False):
    planes: NDArray[np.float32]
    final_planes: NDArray[np.float32]
    hash: NDArray[np.uint64]
    canonical_hash: NDArray[np.uint64]
    #: Each row has the legal actions in ascending order, then -1.
    legal_actions: NDArray[np.int32]
    legal_action_count: NDArray[np.uint32]


class Info(_Extras):
    """The last item that `Batch.step` returns. `Batch.reset` gives the same arrays."""

    #: For the games now in the slots: the legal actions, and the `Side` to act.
    action_mask: NDArray[np.bool_]
    side: NDArray[np.int32]
    #: The `Refusal` of each illegal action, and 0 for the others.
    refusal: NDArray[np.int32]
    #: In the rows where `_final_obs` is true: where the game terminated or was truncated.
    final_obs: NDArray[np.uint8]
    final_action_mask: NDArray[np.bool_]
    _final_obs: NDArray[np.bool_]


Step = tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]


class SearchOptions(TypedDict, total=False):
    """The keywords of `Batch.engine_actions` and `Batch.engine_turns`."""

    level: int
    time: float | None
    depth: int | None
    nodes: int | None
    seed: int
    progress: Progress | None


class Batch(_core.BatchHandle, Closeable):
    """`num_envs` games stepped together, in the conventions of Gymnasium's vector environments.

    Each action is that of the player to act in its game, and so is its reward. `reset` and `step`
    always return the same arrays, which the next call overwrites: copy what you keep.

    A game is truncated after `max_steps` actions. One that finishes is replaced by a new one in the
    same step, unless `keep_finished`. A new game opens with from 0 to `random_steps` random steps.

    `compact` selects the compact numbering of actions, and `extras` further arrays of the `Info`.
    """

    def __init__(
        self,
        rules: RulesLike = DEFAULT_GAME,
        num_envs: int = 1,
        *,
        seed: int | None = None,
        max_steps: int = 10_000,
        first: SideLike | Literal["random"] = "white",
        random_steps: int = 0,
        keep_finished: bool = False,
        compact: bool = False,
        extras: Collection[Extra] = (),
    ) -> None:
        rules = resolve_rules(rules)
        starter = STARTER_RANDOM if first == "random" else parse_side(first)
        names = [*_STEP_RESULTS, *_INFO_KEYS, *select_outputs("extras", extras, get_args(Extra))]
        if "planes" in names:
            names.append("final_planes")
        options = seed, max_steps, starter, random_steps, keep_finished, compact
        _core.batch_new(self, rules, num_envs, *options)
        self._size, self._keep_finished = len(self), bool(keep_finished)
        self._compact = bool(compact)
        self._action_count = len(rules.compact_actions) if compact else rules.action_count
        self._all_slots = np.arange(self._size, dtype=np.uintp)
        outputs = OutputArrays(rules, self._size, self._action_count, names)
        self._buffers = outputs.buffers
        self._results: tuple[Any, ...] = tuple(map(outputs.arrays.pop, _STEP_RESULTS))
        self._finished, outputs.arrays["_final_obs"] = allocate_array(np.bool_, self._size)
        self._info = cast(Info, outputs.arrays)
        self.observe()

    @property
    def keep_finished(self) -> bool:
        """Whether finished games stay in their slots."""
        return self._keep_finished

    @property
    def compact(self) -> bool:
        """Whether actions have the compact numbering."""
        return self._compact

    @property
    def action_count(self) -> int:
        """The number of actions in the batch's numbering, which is the length of a mask."""
        return self._action_count

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    @property
    def num_envs(self) -> int:
        """The number of slots."""
        return len(self)

    def __len__(self) -> int:
        return _core.batch_size(self)

    def reset(
        self, *, seed: int | None = None, options: None = None
    ) -> tuple[NDArray[np.uint8], Info]:
        """Starts a new game in every slot. Returns the observations and the `Info`."""
        if options:
            raise ValueError(f"a batch has no options for reset, but options is {options!r}")
        _core.batch_reset(self, seed is not None, 0 if seed is None else seed)
        self._info["refusal"][:] = self._info["_final_obs"][:] = 0
        return self.observe()

    def observe(self) -> tuple[NDArray[np.uint8], Info]:
        """Updates the observations, masks and sides, as is needed after setting slots."""
        _core.batch_observe(self, self._buffers)
        return self._results[0], self._info.copy()

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game. Returns observations, rewards, terminated, truncated, info.

        An illegal action leaves its game unchanged, and is reported in `info["refusal"]`.
        """
        array = np.asarray(actions, order="C")
        if array.shape != (self._size,):
            raise ValueError(f"actions must have the shape {(self._size,)}, not {array.shape}")
        is_int64 = array.dtype is not _INT32
        if is_int64:
            if array.dtype.kind not in "iu":
                raise TypeError(f"actions must be integers, not {array.dtype}")
            array = array.astype(np.int64, copy=False)
        _core.batch_step(self, array.data, is_int64, self._buffers, self._finished)
        return (*self._results, self._info.copy())

    def random_actions(self) -> NDArray[np.int32]:
        """A new array with a legal action for each game, or -1 where there is none."""
        actions = np.empty(self._size, np.int32)
        _core.batch_random_actions(self, actions.data)
        return actions

    def __getitem__(self, slot: int) -> Game:
        """A copy of the game in a slot, with its history."""
        return create_handle(Game, _core.batch_game, self, slot)

    def __setitem__(self, slot: int, game: Game | str) -> None:
        """Puts a copy of a game, or a position given as text, in a slot. See `observe`."""
        _core.batch_set_game(self, slot, Game(self._rules, game) if isinstance(game, str) else game)

    def copy_slot(self, slot: int, source_slot: int, source: Batch | None = None) -> None:
        """Makes a slot a copy of another, of this batch or of `source`. See `observe`."""
        _core.batch_copy_slot(self, slot, self if source is None else source, source_slot)

    def copy_slots(self, slots: Slots, source_slots: Slots, source: Batch | None = None) -> None:
        """Does `self[slots] = source[source_slots]`, reading every source first. See `observe`."""
        source = self if source is None else source
        if not isinstance(source, Batch):
            raise TypeError(f"source must be a Batch, not {type(source).__name__}")
        targets, sources = self._select_slots(slots), source._select_slots(source_slots)
        if len(sources) == 1:
            sources = sources.repeat(len(targets))
        if len(sources) != len(targets):
            raise ValueError(f"slots selects {len(targets)} slots, but source_slots {len(sources)}")
        _core.batch_copy_slots(self, source, len(targets), targets.data, sources.data)

    def reset_slots(self, slots: Slots) -> None:
        """Starts a new game in each of `slots`. See `observe`."""
        indices = self._select_slots(slots)
        _core.batch_reset_slots(self, len(indices), indices.data)

    def load_slots(self, slots: Slots, observations: ArrayLike) -> None:
        """Starts each of `slots` from its row of `observations`, with no history. See `observe`."""
        indices, rows = self._select_slots(slots), np.atleast_2d(observations)
        shape = len(indices), self._rules.observation_size
        if rows.shape != shape:
            raise ValueError(f"observations must have the shape {shape}, not {rows.shape}")
        row_bytes = rows.astype(np.uint8, order="C")
        if rows.dtype != np.uint8 and not np.array_equal(row_bytes, rows):
            raise ValueError("observations must be integers from 0 to 255")
        _core.batch_load_slots(self, len(indices), indices.data, row_bytes.reshape(-1).data)

    def _select_slots(self, slots: Slots) -> NDArray[np.uintp]:
        """Returns indices that the caller cannot change while the library uses them."""
        if slots is None:
            return self._all_slots
        index: Any = list(slots) if isinstance(slots, tuple) else slots
        return np.ravel(self._all_slots[index])

    def playouts(
        self,
        count: int,
        *,
        seed: int | None = None,
        max_turns: int = 10_000,
        progress: Progress | None = None,
    ) -> NDArray[np.float32]:
        """The mean result, from -1 to 1 for the player to act, of `count` random games a slot."""
        values = np.empty(self._size, np.float32)
        _core.batch_run_playouts(self, count, seed, max_turns, progress, values.data)
        return values

    def engine_actions(
        self, engine: Engine, slots: Slots = None, **options: Unpack[SearchOptions]
    ) -> NDArray[np.int32]:
        """The first action of `engine`'s turn in each of `slots`, or -1 if the game is finished.

        The limits apply to each slot, as in `Engine.best_turn`, and `progress` counts slots.
        """
        return self._search(engine, slots, **options)[0]

    def engine_turns(
        self, engine: Engine, slots: Slots = None, **options: Unpack[SearchOptions]
    ) -> list[Turn | None]:
        """As `engine_actions`, but whole turns, or None if the game is finished."""
        return list(self._search(engine, slots, **options)[1])

    def _search(
        self,
        engine: Engine,
        slots: Slots,
        *,
        level: int = HIGHEST_LEVEL,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> tuple[NDArray[np.int32], Iterable[Turn | None]]:
        if not isinstance(engine, Engine):
            raise TypeError(f"engine must be an Engine, not {type(engine).__name__}")
        indices, limits = self._select_slots(slots), pack_limits(level, time, depth, nodes, seed)
        actions = np.empty(len(indices), np.int32)
        arguments = engine._get_handle(), len(indices), indices.data, actions.data, progress
        return actions, _core.batch_search_turns(self, *arguments, *limits)

    def sample_tables(
        self, tables: Tables, sectors: Iterable[int] | None = None
    ) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Puts a uniformly random position of `tables` in every slot, and returns their `probe`.

        `sectors` are indices into `tables.sectors()`; by default, all solved ones. See `observe`.
        """
        indices = None if sectors is None else np.array(list(map(operator.index, sectors)), np.intp)
        if indices is not None and (not indices.size or indices.min() < 0):
            raise ValueError(f"sectors must be one or more non-negative indices, not {indices}")
        count, data = (0, None) if indices is None else (len(indices), indices.data)
        values, distances = np.empty((2, self._size), np.int32)
        _core.batch_sample_tables(self, tables, count, data, values.data, distances.data)
        return values, distances

    def probe(self, tables: Tables) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """New arrays of each game's `Value` for the player to act, and its distance or -1."""
        values, distances = np.empty((2, self._size), np.int32)
        _core.batch_probe(self, tables, values.data, distances.data)
        return values, distances

    def probe_actions(self, tables: Tables) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """As `probe`, with a row of all the actions for each game. Illegal ones are unknown."""
        values, distances = np.empty((2, self._size, self._action_count), np.int32)
        _core.batch_probe_actions(self, tables, values.data, distances.data)
        return values, distances

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"{self._rules.name!r}, {self._size} games"
        return f"<{type(self).__name__} {state}>"
