"""Draws a position as an RGB array, for video recording, with no graphics library."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .enums import BLACK, WHITE
from .game import Game
from .rules import Rules

_FRAME_SIZE = 320
_BOARD_COLOR, _INK_COLOR = (222, 184, 125), (70, 50, 30)
_MAN_COLORS = {WHITE: (250, 250, 245), BLACK: (30, 30, 35)}


def draw_frame(game: Game) -> NDArray[np.uint8]:
    """A new array of shape (height, width, 3)."""
    background, centers, radius = _draw_board(game.rules)
    image = background.copy()
    for center, owner in zip(centers, game.board.values(), strict=True):
        if owner is not None:
            _draw_segment(image, center, center, radius, _INK_COLOR)
            _draw_segment(image, center, center, radius - 1.5, _MAN_COLORS[owner])
    return image


@functools.lru_cache(maxsize=8)
def _draw_board(rules: Rules) -> tuple[NDArray[np.uint8], list[complex], float]:
    """Returns the empty board, the center of each point as x + yj, and the radius of a man."""
    points = np.array([complex(x, -y) for x, y in map(rules.coordinates, rules.points)])
    distances = np.abs(points[:, None] - points)
    spacing = distances[distances > 0].min() if distances.any() else 1.0
    low = complex(points.real.min(), points.imag.min())
    high = complex(points.real.max(), points.imag.max())
    scale = _FRAME_SIZE / (max((high - low).real, (high - low).imag) + 1.2 * spacing)
    centers = (points - (low + high) / 2) * scale + _FRAME_SIZE * (0.5 + 0.5j)
    radius = max(3.0, 0.38 * spacing * scale)

    image = np.full((_FRAME_SIZE, _FRAME_SIZE, 3), _BOARD_COLOR, np.uint8)
    for edge in rules.edges:
        start, end = (centers[rules.point_index(point)] for point in edge)
        _draw_segment(image, start, end, 1, _INK_COLOR)
    for center in centers:
        _draw_segment(image, center, center, radius / 4, _INK_COLOR)
    return image, list(centers), radius


def _draw_segment(
    image: NDArray[Any], start: complex, end: complex, radius: float, color: tuple[int, int, int]
) -> None:
    """Paints, antialiased, the pixels within `radius` of a line segment. A disc has length 0."""
    rows, columns = (
        slice(max(0, int(min(a, b) - radius - 1)), min(_FRAME_SIZE, int(max(a, b) + radius + 2)))
        for a, b in ((start.imag, end.imag), (start.real, end.real))
    )
    y, x = np.mgrid[rows, columns]
    offsets, direction = x + 1j * y - start, end - start
    projection = np.clip((offsets / direction).real, 0, 1) * direction if direction else 0
    opacity = np.clip(radius + 0.5 - np.abs(offsets - projection), 0, 1)[..., None]
    image[rows, columns] = np.rint(image[rows, columns] * (1 - opacity) + opacity * color)
