"""Reading the games of a file one at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import BinaryIO, Protocol

from . import _core
from ._base import Closeable, FilePath
from .errors import MorrisError
from .record import Record
from .rules import DEFAULT_GAME, RulesLike, resolve_rules


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


class Reader(_core.ReaderHandle, Closeable):
    """Iterates over the records in a file, open or given by its path, holding one at a time.

    `rules` apply to games that name none, or with `force_rules` to all. An invalid game raises an
    error with its `game_number`, `line`, `column` and `token`, and iterating again continues after
    it. If there is an `on_error`, it receives those errors instead.
    """

    def __init__(
        self,
        source: FilePath | Readable,
        rules: RulesLike | None = DEFAULT_GAME,
        *,
        force_rules: bool = False,
        on_error: Callable[[MorrisError], object] | None = None,
    ) -> None:
        _core.reader_new(self, None if rules is None else resolve_rules(rules))
        if force_rules:
            _core.reader_force_rules(self)
        self._input, self._on_error = _Input(source), on_error

    def close(self) -> None:
        """Closes the file, if the reader opened it. Later use raises `ClosedError`."""
        super().close()
        self._input.close()

    def __iter__(self) -> Reader:
        return self

    def __next__(self) -> Record:
        if (record := self._read_record(tags_only=False)) is None:
            raise StopIteration
        return record

    def read_tags(self) -> Mapping[str, str] | None:
        """The tags of the next game, or None at the end of the input.

        `next(reader)` then reads that game, and another `read_tags` skips it without checking it.
        """
        record = self._read_record(tags_only=True)
        return None if record is None else record.tags

    def _read_record(self, *, tags_only: bool) -> Record | None:
        while True:
            record = Record.__new__(Record)
            try:
                _core.reader_next(self, record, self._input.read, tags_only)
            except MorrisError as error:
                if self._on_error is None or error.game_number is None:
                    raise
                self._on_error(error)
            else:
                return None if record.closed else record

    @property
    def game_number(self) -> int:
        """The number, from 1, of the game last read or found invalid."""
        return _core.reader_game_number(self)


class _Input:
    """Adapts a path, a binary file or a text file to reads of at most a given number of bytes."""

    _owned_file: BinaryIO | None = None

    def __init__(self, source: FilePath | Readable) -> None:
        if isinstance(source, str | os.PathLike):
            source = self._owned_file = open(source, "rb")  # noqa: SIM115
        # With read1, a pipe's games arrive as they are written.
        self._read = getattr(source, "read1", None) or source.read
        self._excess = b""  # Encoding text can give more bytes than were requested.

    def read(self, size: int) -> bytes:
        data = self._excess or self._read(size)
        if isinstance(data, str):
            data = data.encode(errors="surrogateescape")
        self._excess = data[size:]
        return data[:size]

    def close(self) -> None:
        if self._owned_file is not None:
            self._owned_file.close()

    __del__ = close
