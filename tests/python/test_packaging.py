"""The wheel, the sdist and a git URL each install and work outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

import morris

pytest.importorskip("build")
pytest.importorskip("scikit_build_core")

ROOT = Path(__file__).parents[2]
CLEAN_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("MORRIS_", "PYTHON"))
}
BUILD_WHEEL = [sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "--no-index"]
PROGRAM = """
import importlib.metadata, morris
print(importlib.metadata.version("libmorris"), morris.solve("achi", "t").probe(morris.Game("achi")))
print(*{line.split()[-1] for line in open("/proc/self/maps") if "libmorris.so" in line})
"""


def run_command(*command, directory, status=0, **environment):
    process = subprocess.run(
        command, cwd=directory, env=CLEAN_ENVIRONMENT | environment, capture_output=True, text=True
    )
    assert process.returncode == status, process.stdout + process.stderr
    return process.stderr + process.stdout if status else process.stdout


def install_wheel(wheel, directory):
    """Returns the interpreter of a new virtual environment that has only `wheel`."""
    venv.create(directory / "env", symlinks=True)
    python = directory / "env/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    run_command(*pip, "install", "--no-index", wheel, directory=directory)
    return python


def run_program(python, directory, **environment):
    """Returns the path of the library that the program loaded."""
    output = run_command(python, "-c", PROGRAM, directory=directory, **environment)
    result, library_path = output.splitlines()
    assert result == f"{morris.__version__} win 11"
    return Path(library_path)


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sdist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--sdist"]
    run_command(*build, "--outdir", directory, ROOT, directory=directory)
    return next(directory.glob("*.tar.gz"))


def test_the_sdist_gives_a_self_contained_manylinux_wheel(sdist, tmp_path, library_path):
    # Unoptimized, which compiles several times faster.
    run_command(*BUILD_WHEEL, "-Ccmake.define.CMAKE_C_FLAGS_RELEASE=-O0", sdist, directory=tmp_path)
    repair = [sys.executable, "-m", "auditwheel", "repair", *tmp_path.glob("*.whl")]
    run_command(*repair, directory=tmp_path)
    [wheel] = tmp_path.glob("wheelhouse/*-manylinux_*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if not name.endswith("/")}
        notices = {Path(name).stem: archive.read(name) for name in names if "/licenses/" in name}
    others = {name for name in names if not re.search(r"\.pyi?$|dist-info|/_core\.", name)}
    assert others == {"morris/libmorris.so.1", "morris/py.typed"}
    assert set(notices) == {"libyaml", "xxhash", "zstd"}
    assert all(b"AS IS" in notice for notice in notices.values())

    python = install_wheel(wheel, tmp_path)
    bundled_path = run_program(python, tmp_path, LD_LIBRARY_PATH=str(library_path.parent))
    assert bundled_path.is_relative_to(tmp_path / "env")
    symbols = run_command("nm", "-D", bundled_path, directory=tmp_path)
    assert "morris_game_new" in symbols and not re.search(r" [TU] (ZSTD|yaml)", symbols)
    assert run_program(python, tmp_path, MORRIS_LIBRARY=str(library_path)) == library_path


@pytest.mark.skipif("CMAKE_PREFIX_PATH" not in os.environ, reason="needs an installed library")
def test_a_git_url_builds_against_the_system_library(sdist, tmp_path, library_path):
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path, filter="data")
    [repository] = tmp_path.iterdir()
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Test"]:
        run_command(*git, *arguments, directory=repository)
    url = f"git+{repository.as_uri()}"
    run_command(*BUILD_WHEEL, url, directory=tmp_path, MORRIS_SYSTEM_LIBRARY="1")
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "libmorris.so" in name]
    python = install_wheel(wheel, tmp_path)
    assert run_program(python, tmp_path, LD_LIBRARY_PATH=str(library_path.parent)) == library_path


def test_a_source_build_says_what_to_install(sdist, tmp_path):
    pc_directory = subprocess.check_output(["pkg-config", "--variable=pcfiledir", "libzstd"])
    shutil.copy(Path(os.fsdecode(pc_directory.strip()), "libzstd.pc"), tmp_path)
    output = run_command(
        *BUILD_WHEEL, sdist, directory=tmp_path, status=1, PKG_CONFIG_LIBDIR=str(tmp_path)
    )
    assert "sudo apt install libyaml-dev libxxhash-dev\n" in output


@pytest.mark.parametrize("path", ["/no/such/libmorris.so", "libm.so.6"])
def test_a_wrong_library_is_an_import_error(path, run_python):
    program = "try: import morris\nexcept ImportError as error: print(error)"
    assert f"MORRIS_LIBRARY={path}" in run_python("-c", program, MORRIS_LIBRARY=path)
