"""Updates the functions of morris/_core.pyi from the built extension.

Usage: write_stubs.py [--check]. With --check it changes nothing, and fails if they are out of date.
"""

import inspect
import subprocess
import sys
from pathlib import Path

from morris import _core

STUB_PATH = Path(__file__).parent / "morris/_core.pyi"
MARKER = "# write_stubs.py generates the rest of this file from the functions' docstrings.\n"


def main() -> None:
    current = STUB_PATH.read_text()
    functions = inspect.getmembers(_core, inspect.isbuiltin)
    lines = [f"def {name}{function.__doc__}: ...\n" for name, function in functions]
    expected = subprocess.check_output(
        [sys.executable, "-m", "ruff", "format", "--stdin-filename", STUB_PATH],
        input=current.partition(MARKER)[0] + MARKER + "".join(lines),
        text=True,
    )
    if sys.argv[1:] != ["--check"]:
        STUB_PATH.write_text(expected)
    elif current != expected:
        sys.exit(f"{STUB_PATH} is out of date: run {__file__}")


if __name__ == "__main__":
    main()
