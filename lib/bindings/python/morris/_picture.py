"""The members of `Game` that draw it."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from . import _core
from .enums import BLACK, WHITE, SideLike, parse_side
from .rules import Point

#: The parts of a picture whose color can be set.
ColorKey = Literal["white", "black", "board", "frame", "highlight", "last_turn", "line"]
#: A turn, or a turn and the color of its arrow.
Arrow = str | tuple[str, str]

_COLOR_KEYS: tuple[ColorKey, ...] = get_args(ColorKey)


class Pictures(_core.GameHandle):
    """A base class of `Game`."""

    def svg(
        self,
        *,
        highlights: Iterable[Point] = (),
        arrows: Iterable[Arrow] = (),
        caption: str | None = None,
        names: Mapping[SideLike, str] | None = None,
        colors: Mapping[ColorKey, str] | None = None,
        width: int | None = None,
        flip: bool = False,
        straight_edges: bool = False,
        coordinates: bool = True,
        hands: bool = True,
        last_turn: bool = True,
        lines: bool = True,
    ) -> str:
        """The position as an `<svg>` element, `width` pixels wide.

        `highlights` are points to ring, and `arrows` turns to point out. `names` label the sides.
        A color is "#rrggbb" or "#rgb". `flip` shows the board from the opposite side, and
        `straight_edges` draws a round board as a polygon. The last four options hide a feature.
        """
        points = highlights.split() if isinstance(highlights, str) else highlights
        indices = array("i", sorted(set(map(self._rules.point_index, points))))
        pairs = [
            (arrow, None) if isinstance(arrow, str) else arrow
            for arrow in (arrows.split() if isinstance(arrows, str) else arrows)
        ]
        labels = {parse_side(side): name for side, name in (names or {}).items()}
        picture = _core.game_svg(
            self,
            width,
            coordinates,
            flip,
            straight_edges,
            hands,
            last_turn,
            lines,
            len(indices),
            indices,
            tuple(turn for turn, _ in pairs),
            tuple(_validate_color(turn, color) for turn, color in pairs),
            caption,
            labels.get(WHITE),
            labels.get(BLACK),
            *_list_colors(colors or {}),
        )
        if not picture:
            raise ValueError("the picture cannot be drawn with these options")
        return picture

    def diagram(
        self,
        *,
        last_turn: bool = False,
        lines: bool = False,
        color: bool = False,
        flip: bool = False,
    ) -> str:
        """The board as text. It can mark the last turn and complete lines, and use ANSI colors."""
        return _core.game_draw_diagram(self, last_turn, lines, color, flip).rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return _core.game_diagram(self).rstrip("\n")


def _list_colors(colors: Mapping[ColorKey, str]) -> list[str | None]:
    for key in colors:
        if key not in _COLOR_KEYS:
            raise ValueError(f"colors has the key {key!r}; the keys are {', '.join(_COLOR_KEYS)}")
    return [_validate_color(key, colors.get(key)) for key in _COLOR_KEYS]


def _validate_color(name: str, color: str | None) -> str | None:
    """The library rejects a malformed color without saying which."""
    if color is not None and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", color):
        raise ValueError(f'the color of {name} must be "#rrggbb" or "#rgb", not {color!r}')
    return color
