"""Reads the functions and constants that the public headers declare."""

import re
from pathlib import Path
from typing import NamedTuple

INCLUDE = Path(__file__).resolve().parents[2] / "include"


class Parameter(NamedTuple):
    type: str
    name: str


class Function(NamedTuple):
    returns: str
    name: str
    parameters: list[Parameter]


def read_declarations(include: Path) -> str:
    text = "".join(path.read_text() for path in sorted(include.glob("morris/*.h")))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def split_declaration(declaration: str) -> Parameter:
    match = re.fullmatch(r"(.*[ *])(\w+)", " ".join(declaration.split()))
    assert match, declaration
    return Parameter(match[1].strip(), match[2])


def parse_functions(include: Path = INCLUDE) -> list[Function]:
    parsed = []
    for head, rest in re.findall(
        r"^MORRIS_API\s([^(;]+)\(([^;]*)\);", read_declarations(include), re.M
    ):
        parameters = [] if rest == "void" else [split_declaration(p) for p in rest.split(",")]
        parsed.append(Function(*split_declaration(head), parameters))
    return parsed


def parse_constant_names(include: Path = INCLUDE) -> list[str]:
    """Enumerators and macros with a value, but for the version, which is meant to change."""
    names = re.findall(r"^(?:#define| +) ?(MORRIS_\w+) +[=(\d-]", read_declarations(include), re.M)
    return sorted(name for name in names if not name.startswith("MORRIS_VERSION_"))


def parse_struct_fields(include: Path = INCLUDE) -> list[tuple[str, str]]:
    """Pairs of a struct's name and the name of one of its fields."""
    return [
        (struct, field)
        for struct, body in re.findall(r"struct (\w+) \{(.*?)\}", read_declarations(include), re.S)
        for field in re.findall(r"(\w+)(?:\[\w+\])?[,;]", body)
    ]
