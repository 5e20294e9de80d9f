import os
import subprocess
import sys
from pathlib import Path

import pytest

import morris


@pytest.fixture(scope="session")
def achi_tables():
    return morris.solve("achi")


@pytest.fixture(scope="session")
def library_path():
    """The libmorris.so that the package under test has loaded."""
    lines = Path("/proc/self/maps").read_text().splitlines()
    return next(Path(line.split(maxsplit=5)[5]) for line in lines if "/libmorris.so" in line)


@pytest.fixture
def run_python(tmp_path):
    """Runs Python on the package under test, in an empty directory, and returns its output."""

    def run(*arguments, status=0, **environment):
        paths = [str(Path(morris.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
        path = os.pathsep.join(filter(None, paths))
        process = subprocess.run(
            [sys.executable, "-X", "faulthandler", *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": path, **environment},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (process.returncode, process.stderr) == (status, "")
        return process.stdout

    return run
