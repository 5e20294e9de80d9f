"""The examples, and every block of Python in the manual, run."""

import importlib.util
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.M | re.S)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    if page.exists() and BLOCK.search(page.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_blocks_run_in_order_and_print_what_they_say(page, run_python):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    has_pettingzoo = importlib.util.find_spec("pettingzoo") is not None
    program = "\n".join(block for block in blocks if has_pettingzoo or "pettingzoo" not in block)
    printed = iter(run_python("-c", program).splitlines())
    for expected in re.findall(r"^ *print\(.*\) +# (.*)$", program, re.M):
        assert expected in printed


def test_the_ctypes_example_plays_a_game(run_python, library_path):
    assert run_python(ROOT / "examples/ctypes_ffi.py", library_path).startswith("White wins")


def test_the_short_example_plays_a_whole_game(run_python):
    assert run_python(ROOT / "examples/play.py").splitlines()[-1].startswith("Black wins")
