"""Describes the ABI of a set of headers. Run it to record the current one as the baseline.

abidw reads a library of empty functions made from the headers. It thus sees the types just as
callers do, with the handles opaque, whatever the compiler and options of the real build.
"""

import subprocess
import tempfile
from pathlib import Path

import headers

BASELINE = Path(__file__).resolve().parent / "baseline"
SUPPRESSIONS = BASELINE.parent / "suppressions.ini"


def run_command(*command: object, cwd: Path | None = None) -> str:
    arguments = [str(argument) for argument in command]
    return subprocess.run(arguments, cwd=cwd, check=True, text=True, stdout=subprocess.PIPE).stdout


def write_types(include: Path, work_directory: Path, out: Path) -> None:
    source = ["#include <morris/morris.h>"]
    for function in headers.parse_functions(include):
        parameters = ", ".join(f"{p.type} {p.name}" for p in function.parameters) or "void"
        source.append(f"{function.returns} {function.name}({parameters}) {{}}")
    (work_directory / "morris.c").write_text("\n".join(source) + "\n")
    run_command(
        "gcc",
        "-gdwarf-4",
        "-shared",
        "-fPIC",
        "-nostdlib",
        "-I",
        include,
        "morris.c",
        "-o",
        "libmorris.so",
        cwd=work_directory,
    )
    run_command(
        "abidw",
        "--no-architecture",
        "--no-corpus-path",
        "--no-comp-dir-path",
        "--no-show-locs",
        "--type-id-style",
        "hash",
        "--out-file",
        out,
        work_directory / "libmorris.so",
    )


def write_constants(include: Path, work_directory: Path, out: Path) -> None:
    """Writes each constant's value, and each struct field's offset and size, one to a line."""
    expressions = headers.parse_constant_names(include)
    for struct, field in headers.parse_struct_fields(include):
        expressions += [f"offsetof({struct}, {field})", f"sizeof((({struct} *)0)->{field})"]
    statements = "".join(
        f'printf("{expression} %lld\\n", (long long){expression});\n' for expression in expressions
    )
    (work_directory / "constants.c").write_text(
        f"#include <morris/morris.h>\n#include <stdio.h>\nint main(void) {{\n{statements}}}\n"
    )
    run_command("gcc", "-I", include, "constants.c", "-o", "constants", cwd=work_directory)
    out.write_text(run_command(work_directory / "constants"))


def write_description(include: Path, directory: Path) -> None:
    directory.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as work_directory:
        write_types(include, Path(work_directory), directory / "libmorris.abi")
        write_constants(include, Path(work_directory), directory / "constants.txt")


def find_incompatibilities(include: Path, baseline: Path) -> str:
    """How the headers differ from the baseline, other than by additions."""
    with tempfile.TemporaryDirectory() as name:
        current = Path(name)
        write_description(include, current)
        diff = subprocess.run(
            [
                "abidiff",
                "--no-added-syms",
                "--suppressions",
                SUPPRESSIONS,
                baseline / "libmorris.abi",
                current / "libmorris.abi",
            ],
            text=True,
            capture_output=True,
            check=False,
        )
        current_constants = set((current / "constants.txt").read_text().splitlines())
    report = f"abidiff: {diff.stdout}{diff.stderr}" if diff.returncode else ""
    baseline_constants = (baseline / "constants.txt").read_text().splitlines()
    return report + "".join(
        f"changed or removed: {line}\n"
        for line in baseline_constants
        if line not in current_constants
    )


if __name__ == "__main__":
    write_description(headers.INCLUDE, BASELINE)
