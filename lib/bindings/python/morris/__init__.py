"""Nine Men's Morris, Achi and any alignment game defined as a graph.

>>> import morris
>>> game = morris.Game("achi")
>>> game.play("a3 a1 b3 b1 c3")
>>> print(game.outcome.winner)
white
"""

from typing import TYPE_CHECKING

from . import _library  # noqa: F401

# isort: split
from . import _core
from .engine import Analysis, Candidate, Engine, Stop
from .enums import BLACK, WHITE, Ending, Kind, Mark, Phase, Refusal, Side, Value
from .errors import (
    ArgumentError,
    CancelledError,
    ClosedError,
    CorruptError,
    DefinitionError,
    FileError,
    IllegalError,
    LimitError,
    MismatchError,
    MorrisError,
    NotationError,
    NotFoundError,
    OutOfMemoryError,
    UnsupportedError,
)
from .game import Game, Objection, Outcome, PlayoutTotals
from .node import Node
from .reader import Reader
from .record import Entry, Record, TimePeriod
from .rules import Rules, shipped_games
from .solver import Estimate, estimate, solve
from .tables import Exact, Sector, Tables
from .turn import Turn, Turns

#: The version of the C library in use.
__version__ = _core.version()

__all__ = [
    "BLACK",
    "WHITE",
    "Analysis",
    "ArgumentError",
    "CancelledError",
    "Candidate",
    "ClosedError",
    "CorruptError",
    "DefinitionError",
    "Ending",
    "Engine",
    "Entry",
    "Estimate",
    "Exact",
    "FileError",
    "Game",
    "IllegalError",
    "Kind",
    "LimitError",
    "Mark",
    "MismatchError",
    "MorrisError",
    "Node",
    "NotFoundError",
    "NotationError",
    "Objection",
    "OutOfMemoryError",
    "Outcome",
    "Phase",
    "PlayoutTotals",
    "Reader",
    "Record",
    "Refusal",
    "Rules",
    "Sector",
    "Side",
    "Stop",
    "Tables",
    "TimePeriod",
    "Turn",
    "Turns",
    "UnsupportedError",
    "Value",
    "estimate",
    "shipped_games",
    "solve",
]

if TYPE_CHECKING:
    from .batch import Batch as Batch
    from .tree_search import SearchResults as SearchResults
    from .tree_search import TreeSearch as TreeSearch
else:

    def __getattr__(name: str) -> object:
        # Only these need NumPy, so they are imported on first use.
        if name == "Batch":
            from .batch import Batch

            return Batch
        if name in ("SearchResults", "TreeSearch"):
            from . import tree_search

            return getattr(tree_search, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
