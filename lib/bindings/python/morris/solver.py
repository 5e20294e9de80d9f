"""Solving a game exactly."""

from __future__ import annotations

import os
from dataclasses import dataclass

from . import _core
from ._base import FilePath, Progress, create_handle
from .rules import RulesLike, resolve_rules
from .tables import Tables


@dataclass(frozen=True)
class Estimate:
    """The size of a solve: its minimum memory, and the approximate size of its files."""

    sectors: int
    positions: float
    memory_bytes: float
    disk_bytes: float


def estimate(
    rules: RulesLike,
    *,
    values_only: bool = False,
    max_men: int | None = None,
    threads: int | None = None,
) -> Estimate:
    """Estimates the size of a `solve` into a directory, without starting it."""
    return Estimate(*_core.solve_estimate(resolve_rules(rules), values_only, max_men, threads))


def solve(
    rules: RulesLike,
    folder: FilePath | None = None,
    *,
    values_only: bool = False,
    max_men: int | None = None,
    threads: int | None = None,
    memory_mib: int | None = None,
    progress: Progress | None = None,
) -> Tables:
    """Solves a game into the directory `folder`, where the same call resumes it, or into memory.

    `values_only` omits distances, and `max_men` solves only the endgames with empty hands and
    at most that many men. By default it uses every processor and up to half the machine's memory.
    A damaged file in the directory is solved again, with a `RuntimeWarning`.
    """
    directory = None if folder is None else os.path.abspath(folder)
    options = values_only, max_men, threads, memory_mib, progress
    tables = create_handle(Tables, _core.solve, resolve_rules(rules), directory, *options)
    tables._directory = directory
    return tables
