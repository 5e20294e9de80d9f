"""A board and its rules."""

from __future__ import annotations

import functools
import json
import operator
import os
from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, SupportsIndex

from . import _core
from ._base import FilePath, cached_property, create_handle
from .enums import SideLike
from .errors import DefinitionError, NotFoundError
from .turn import Turn, Turns

DEFAULT_GAME = "nine-mens-morris"
#: The value of an option, or of `hand`: 3, True, "pass" or {"white": 5, "black": 3}.
Setting = int | str | Mapping[str, int]
#: A point's name in any case, or its index in `Rules.points`.
Point = str | int


class Rules(_core.RulesHandle):
    """A game's board and rules. Immutable, and equal if their definitions are.

    `Rules("achi")` is a shipped game and `Rules("my-game.yaml")` a definition file. Keywords
    override its options: `Rules("morris", repetition=0, hand={"white": 5, "black": 3})`.
    """

    def __init__(self, game: FilePath = DEFAULT_GAME, /, **overrides: Setting) -> None:
        load = _core.rules_load_file if isinstance(game, os.PathLike) else _core.rules_open
        load(self, game, _format_overrides(overrides))

    @staticmethod
    def shipped(name: str, /, **overrides: Setting) -> Rules:
        """A game built into the library. It never opens a file."""
        return _load_shipped(name, _format_overrides(overrides))

    @staticmethod
    def parse(definition: str | bytes, /, **overrides: Setting) -> Rules:
        """The rules that a YAML text defines."""
        return create_handle(Rules, _core.rules_parse, definition, _format_overrides(overrides))

    def replace(self, **overrides: Setting) -> Rules:
        """These rules with some options changed."""
        return Rules.parse(self.definition, **overrides) if overrides else self

    @property
    def name(self) -> str:
        """The definition's name, or ""."""
        return _core.rules_name(self)

    @property
    def title(self) -> str:
        """The definition's title, or else its name."""
        return _core.rules_title(self)

    @property
    def description(self) -> str:
        """The definition's description, or ""."""
        return _core.rules_description(self)

    @property
    def aliases(self) -> tuple[str, ...]:
        """The game's other names."""
        return tuple(_core.rules_alias(self, i) for i in range(_core.rules_alias_count(self)))

    @cached_property
    def definition(self) -> str:
        """The definition as YAML, overrides included."""
        return _core.rules_definition(self)

    @property
    def options(self) -> dict[str, int | str]:
        """Every option by its key, as `replace` takes it."""
        keys = map(_core.option_key, range(_core.option_count()))
        return {key: _parse_option(_core.rules_option(self, key)) for key in keys}

    def hand(self, side: SideLike) -> int:
        """The number of men that `side` has in hand at the start."""
        return _core.rules_hand(self, side)

    @property
    def fingerprint(self) -> int:
        """Identifies the rules, whatever their labels and layout, in every version."""
        return _core.rules_fingerprint(self)

    @property
    def value_fingerprint(self) -> int:
        """The same without the draw rules. Rules that agree in it can share tables."""
        return _core.rules_value_fingerprint(self)

    @cached_property
    def points(self) -> tuple[str, ...]:
        """The points' names, in index order."""
        return _core.rules_points(self)

    def point_index(self, point: Point) -> int:
        """The index of `point` in `points`."""
        return _core.rules_find_point(self, point)

    def coordinates(self, point: Point) -> tuple[float, float]:
        """The layout coordinates of `point`: x grows to the right and y upwards."""
        return _core.rules_point_coordinates(self, point)

    def point_at(
        self,
        x: float,
        y: float,
        *,
        width: int | None = None,
        flip: bool = False,
        straight_edges: bool = False,
        coordinates: bool = True,
    ) -> str | None:
        """The point that a click selects in a picture from `Game.svg` with these options, or None.

        `x` and `y` are in pixels from the picture's top left corner.
        """
        return _core.svg_find_point(self, x, y, width, coordinates, flip, straight_edges)

    def locate_point(
        self,
        point: Point,
        *,
        width: int | None = None,
        flip: bool = False,
        straight_edges: bool = False,
        coordinates: bool = True,
    ) -> tuple[float, float, float]:
        """The x, y and radius of a man on `point`, in the coordinates of `point_at`."""
        return _core.svg_locate_point(self, point, width, coordinates, flip, straight_edges)

    def neighbours(self, point: Point) -> tuple[str, ...]:
        """The points that an edge joins to `point`."""
        return _core.rules_neighbours(self, point)

    @cached_property
    def edges(self) -> tuple[tuple[str, str], ...]:
        """The pairs of points that men slide between, each once."""
        return tuple(_core.rules_edge(self, i) for i in range(_core.rules_edge_count(self)))

    @cached_property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The points of each line, including those that count for one side only."""
        return tuple(_core.rules_line(self, i) for i in range(_core.rules_line_count(self)))

    def lines_for(self, side: SideLike) -> tuple[tuple[str, ...], ...]:
        """The lines that `side` can complete."""
        lines = enumerate(self.lines)
        return tuple(line for i, line in lines if _core.rules_line_counts_for(self, i, side))

    @cached_property
    def losing_lines(self) -> tuple[tuple[str, ...], ...]:
        """The points of each line whose completion loses the game."""
        count = _core.rules_count_losing_lines(self)
        return tuple(_core.rules_get_losing_line(self, i) for i in range(count))

    @cached_property
    def gravity_columns(self) -> tuple[tuple[str, ...], ...]:
        """The points of each column that men drop into, from the bottom up."""
        count = _core.rules_count_gravity_columns(self)
        return tuple(_core.rules_get_gravity_column(self, i) for i in range(count))

    @cached_property
    def symmetries(self) -> tuple[tuple[str, ...], ...]:
        """For each symmetry, the images of `points`. Index 0 is the identity."""
        return tuple(_core.rules_symmetry(self, i) for i in range(_core.rules_symmetry_count(self)))

    def inverse_symmetry(self, symmetry: int) -> int:
        """The index of the symmetry that undoes `symmetry`."""
        return _core.rules_inverse_symmetry(self, symmetry)

    @property
    def max_turns(self) -> int:
        """An upper bound on the number of legal turns in a position."""
        return _core.rules_max_turns(self)

    @property
    def max_steps(self) -> int:
        """An upper bound on the number of legal steps in a position."""
        return _core.rules_max_steps(self)

    @property
    def max_removals(self) -> int:
        """An upper bound on the number of men that a turn removes."""
        return _core.rules_max_removals(self)

    @property
    def action_count(self) -> int:
        """The number of actions that a learning agent chooses among."""
        return _core.rules_action_count(self)

    @property
    def observation_size(self) -> int:
        """The number of bytes in an observation."""
        return _core.rules_observation_size(self)

    @property
    def plane_count(self) -> int:
        """The number of float planes that describe a position."""
        return _core.rules_count_planes(self)

    @cached_property
    def compact_actions(self) -> tuple[int, ...]:
        """The actions that the rules can allow, ascending. An index here is a compact action."""
        return _core.rules_list_compact_actions(self)

    def action_symmetry(self, symmetry: int, *, compact: bool = False) -> list[int]:
        """The image of each action under `symmetry`."""
        images = _core.rules_action_symmetry(self, symmetry)
        if not compact:
            return list(images)
        return [bisect_left(self.compact_actions, images[i]) for i in self.compact_actions]

    def observation_symmetry(self, symmetry: int) -> list[int]:
        """The index to which `symmetry` takes each byte of an observation."""
        return list(_core.rules_observation_symmetry(self, symmetry))

    def turn(self, text: str) -> Turn:
        """Parses a turn or step on this board, legal or not."""
        return _core.turn_parse(self, text)

    def _create_turn(self, value: int) -> Turn:
        """The extension calls this for a morris_turn that it has not cached."""
        return Turn._create(self, value)

    def __setattr__(self, name: str, value: object) -> None:
        if isinstance(getattr(Rules, name, None), cached_property):
            raise AttributeError(f"cannot set {name!r}: rules are immutable")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or self.definition == other.definition

    def __hash__(self) -> int:
        return self.fingerprint

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}, fingerprint {self.fingerprint:016x}>"

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return _restore, (self.definition,)

    def __copy__(self) -> Rules:
        return self

    def __deepcopy__(self, memo: object) -> Rules:
        return self


_core.register_types(Rules, Turns)

#: Rules, or what `Rules` takes: a shipped game's name or a definition file.
RulesLike = Rules | FilePath


def shipped_games() -> tuple[str, ...]:
    """The names of the games built into the library."""
    return tuple(map(_core.shipped_name, range(_core.shipped_count())))


def resolve_rules(rules: RulesLike, /, **overrides: Setting) -> Rules:
    """Converts any `rules` argument of the package."""
    if isinstance(rules, Rules):
        return rules.replace(**overrides) if overrides else rules
    if isinstance(rules, str):
        try:
            return _load_shipped(rules, _format_overrides(overrides))
        except NotFoundError:
            pass
    return Rules(rules, **overrides)


# Sharing the rules also shares their cached turns.
@functools.lru_cache(maxsize=64)
def _load_shipped(name: str, overrides: str | None) -> Rules:
    return create_handle(Rules, _core.rules_load, name, overrides)


# Stored pickles refer to this function by name.
@functools.lru_cache(maxsize=16)
def _restore(definition: str) -> Rules:
    return Rules.parse(definition)


def _format_overrides(overrides: Mapping[str, Setting]) -> str | None:
    """Writes the values as JSON, which is YAML in which a string cannot inject another setting."""
    if not overrides:
        return None
    for key in overrides:
        if not key.isidentifier():
            raise DefinitionError(f"{key!r} is not the name of an option")
    return ", ".join(
        f"{key}: {json.dumps(value, default=_to_json_type)}" for key, value in overrides.items()
    )


def _to_json_type(value: Any) -> object:
    """Converts NumPy's integers, and mappings other than dict."""
    return dict(value) if isinstance(value, Mapping) else operator.index(value)


def _parse_option(text: str) -> int | str:
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text, text)
