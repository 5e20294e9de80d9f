"""What the package's classes have in common."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _core

if TYPE_CHECKING:
    from typing_extensions import Self

_Value = TypeVar("_Value")
_Handle = TypeVar("_Handle", bound=_core.Handle)

FilePath = str | os.PathLike[str]
#: Called with the work done and the total work. Returning False cancels the call.
Progress = Callable[[int, int], object]


class Closeable(_core.Handle):
    """Owns memory of the library, which `close` frees without waiting for garbage collection."""

    def close(self) -> None:
        """Frees the object, once any running call on it returns. Later use raises `ClosedError`."""
        self._close()

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return self._is_closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"cannot copy or pickle this {type(self).__name__}")


class cached_property(Generic[_Value]):
    """As in functools, where before Python 3.12 it takes a lock that a forked child can inherit."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value: _Value = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value


def create_handle(cls: type[_Handle], initialize: Callable[..., None], *arguments: Any) -> _Handle:
    """Creates a `cls` with a constructor of the extension, without calling `cls.__init__`."""
    handle = cls.__new__(cls)
    initialize(handle, *arguments)
    return handle


def to_milliseconds(name: str, seconds: float, maximum: int) -> int:
    """Rounds the parameter `name` to the nearest millisecond, and clamps it to `maximum`."""
    if not seconds >= 0:
        raise ValueError(f"{name} must be a non-negative number of seconds, not {seconds}")
    return math.floor(min(seconds * 1000 + 0.5, maximum))
