"""The package binds every function, constant and struct field of the public headers."""

import re
import subprocess
from pathlib import Path

import headers
import morris
from morris import _core, batch, engine, errors, node

SOURCE_DIRECTORY = Path(__file__).parents[2] / "lib/bindings/python/src"
DECLARATIONS = headers.read_declarations(headers.INCLUDE)
CONSTANTS = {
    name: int(value) for name, value in re.findall(r"MORRIS_(\w+) = (-?\d+)", DECLARATIONS)
}

#: The functions that the extension does not call, with what takes their place.
REPLACED_FUNCTIONS = {
    "morris_version_number": "morris.__version__",
    "morris_game_assign": "Game.copy",
    "morris_engine_best_turn": "morris_engine_analyse, which Ctrl-C can interrupt",
    "morris_reader_open": "morris_reader_new on a Python file",
    "morris_reader_from_text": "morris_reader_new on io.StringIO",
}

ENUMS = {
    "KIND_": morris.Kind,
    "PHASE_": morris.Phase,
    "ENDING_": morris.Ending,
    "REFUSAL_": morris.Refusal,
    "VALUE_": morris.Value,
    "MARK_": morris.Mark,
}
ERRORS = {
    "E_MEMORY": morris.OutOfMemoryError,
    "E_IO": morris.FileError,
    "E_NOT_FOUND": morris.NotFoundError,
}
OTHER_CONSTANTS = {
    "WHITE": morris.WHITE,
    "BLACK": morris.BLACK,
    "LEVEL_LOWEST": engine.LOWEST_LEVEL,
    "LEVEL_HIGHEST": engine.HIGHEST_LEVEL,
    "SCORE_ESTIMATE_LIMIT": engine.SCORE_ESTIMATE_LIMIT,
    "SCORE_WIN": engine.SCORE_WIN,
    "STARTER_WHITE": morris.WHITE,
    "STARTER_BLACK": morris.BLACK,
    "STARTER_RANDOM": batch.STARTER_RANDOM,
    "NODE_ROOT": node.ROOT_ID,
    "EVALUATION_NONE": node.NO_EVALUATION,
    "NUMBERING_FULL": False,  # The values of the keyword `compact`.
    "NUMBERING_COMPACT": True,
}
#: Success is no exception, a NONE is None, and an outcome is `Outcome.winner`.
UNNAMED_CONSTANTS = re.compile(r"OK|\w+_NONE|OUTCOME_\w+")


def test_the_extension_calls_every_function():
    symbols = subprocess.check_output(["nm", "-D", "--undefined-only", _core.__file__], text=True)
    called = set(re.findall(r"\bmorris_\w+", symbols))
    declared = {function.name for function in headers.parse_functions()}
    assert declared - called == set(REPLACED_FUNCTIONS)


def test_the_package_uses_every_function_of_the_extension():
    package = "".join(path.read_text() for path in Path(morris.__file__).parent.glob("*.py"))
    extension = "".join(path.read_text() for path in SOURCE_DIRECTORY.glob("*.c"))
    used = {
        *re.findall(r"_core\.(\w+)", package),
        *re.findall(r"\b(?:call_|CALL_FUNCTION\()(\w+)", extension),
    }
    assert {name for name in dir(_core) if name.islower() and name[0] != "_"} - used == set()


def test_the_extension_uses_every_struct_field():
    source = "".join(path.read_text() for path in SOURCE_DIRECTORY.glob("*.[ch]"))
    used = set(re.findall(r"(?:\.|_FIELD\()(\w+)", source))
    fields = headers.parse_struct_fields()
    assert [pair for pair in fields if pair[1] not in used and "reserved" not in pair[1]] == []


def test_every_constant_has_the_same_value():
    actual = dict(OTHER_CONSTANTS)
    for prefix, enum in ENUMS.items():
        actual |= {prefix + member.name: member.value for member in enum}
    for name, status in CONSTANTS.items():
        if name.startswith("E_"):
            expected_type = ERRORS.get(name) or getattr(morris, name[2:].title() + "Error")
            assert type(errors.create_error(status, b"", 0, 0, b"", 0, -1, 0)) is expected_type
            actual[name] = status
    assert actual == {
        name: value
        for name, value in CONSTANTS.items()
        if name in actual or not UNNAMED_CONSTANTS.fullmatch(name)
    }
