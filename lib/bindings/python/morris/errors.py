"""Exceptions, one for each status of the library. Each extends the matching built-in."""

from __future__ import annotations

from .enums import Refusal


class MorrisError(Exception):
    """A failure in the library, with its message."""

    #: The location of the error in the input, counted from 1, and the token there; or None.
    line: int | None = None
    column: int | None = None
    token: str | None = None
    #: From a `Reader`: the number of the invalid game, counted from 1.
    game_number: int | None = None
    #: From `Engine.best_turn` with damaged tables: a legal turn, chosen without them.
    turn: str | None = None


class ArgumentError(MorrisError, ValueError):
    """An argument is out of range."""


class OutOfMemoryError(MorrisError, MemoryError):
    """An allocation failed."""


class DefinitionError(MorrisError, ValueError):
    """A definition or an override describes no valid game."""


class UnsupportedError(MorrisError, NotImplementedError):
    """The request is valid but unsupported in this version."""


class NotFoundError(MorrisError, FileNotFoundError):
    """There is no such game, file or directory."""


class FileError(MorrisError, OSError):
    """Reading or writing a file failed."""


class NotationError(MorrisError, ValueError):
    """The text is not a valid turn, position or record."""


class IllegalError(MorrisError, ValueError):
    """The rules or the state of the game do not allow it."""

    #: For an illegal turn: the reason, and the index in `Rules.points` of the point concerned.
    refusal: Refusal = Refusal.NONE
    point_index: int | None = None


class LimitError(MorrisError, ValueError):
    """The input or the job exceeds a stated limit."""


class CancelledError(MorrisError):
    """A progress callback returned False."""


class CorruptError(MorrisError):
    """A stored file is damaged or is not one of the library's."""


class MismatchError(MorrisError, ValueError):
    """Two objects must have the same rules, but do not."""


class ClosedError(MorrisError, ValueError):
    """The object has been closed."""


#: In the order of their statuses, from 1.
_ERROR_TYPES = (
    ArgumentError,
    OutOfMemoryError,
    DefinitionError,
    UnsupportedError,
    NotFoundError,
    FileError,
    NotationError,
    IllegalError,
    LimitError,
    CancelledError,
    CorruptError,
    MismatchError,
)


def create_error(
    status: int,
    message: bytes,
    line: int,
    column: int,
    token: bytes,
    refusal: int,
    point: int,
    game_number: int,
) -> MorrisError:
    """Converts the fields of a `morris_error`. The extension calls this."""
    error_type = _ERROR_TYPES[status - 1] if 1 <= status <= len(_ERROR_TYPES) else MorrisError
    error = error_type(message.decode(errors="surrogateescape"))
    error.line, error.column = line or None, column or None
    error.game_number = game_number or None
    error.token = token.decode(errors="surrogateescape") or None
    if isinstance(error, IllegalError):
        error.refusal, error.point_index = Refusal(refusal), point if point >= 0 else None
    return error
