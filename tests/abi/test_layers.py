"""Dependencies within lib/ run one way, and only base/os/ calls the operating system."""

import re
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]

# Each directory may include those named here, and whatever they may include.
DEPENDENCIES = {
    "base": [],
    "rules": ["base"],
    "definition": ["rules"],
    "position": ["rules"],
    "game": ["position"],
    "batch": ["game"],
    "mcts": ["batch"],
    "picture": ["game"],
    "record": ["game", "definition"],
    "tables": ["game"],
    "solver": ["tables"],
    "puzzle": ["solver", "record"],
    "engine": ["game", "tables"],
    "review": ["engine", "record"],
    "training": ["engine"],
}
# Files with one more dependency, which the rest of their directory links without.
FILE_DEPENDENCIES = {
    "engine/engine.c": "solver",
    "picture/evaluation_plot.c": "record",
    "batch/probe.c": "tables",
    "batch/sample.c": "tables",
    "batch/search_turns.c": "engine",
}
# The lowest directory that may include a public header, if not the one of the same name.
# game.h has the constants for phases and endings.
PUBLIC_HEADER_LAYERS = {"turn": "position", "game": "position", "explore": "game", "node": "record"}
PORTABLE_HEADERS = re.compile(
    r"assert|ctype|errno|float|inttypes|limits|math|std(align|arg|atomic|bool|ckdint|def|int|io|lib)"
    r"|string|yaml|zstd|zstd_errors|xxhash|immintrin|arm_neon|wasm_simd128"
)


def get_transitive_dependencies(directory):
    return {directory}.union(
        *(get_transitive_dependencies(dependency) for dependency in DEPENDENCIES[directory])
    )


def find_violations(name, text):
    """The includes that the file lib/`name` must not have."""
    allowed = get_transitive_dependencies(name.split("/")[0]) | get_transitive_dependencies(
        FILE_DEPENDENCIES.get(name, "base")
    )
    violations = []
    for bracket, header in re.findall(r'^\s*#\s*include ([<"])(.+?)\.\w+[>"]', text, re.M):
        directory, _, rest = header.partition("/")
        if directory == "morris":
            is_allowed = PUBLIC_HEADER_LAYERS.get(rest, rest) in allowed
        elif bracket == '"':
            is_allowed = directory in allowed and ".." not in rest
        else:
            is_allowed = PORTABLE_HEADERS.fullmatch(header) or name.startswith("base/os/")
        if not is_allowed:
            violations.append(f"{name} includes {header}")
    return violations


class Layers(unittest.TestCase):
    def test_each_directory_includes_only_its_dependencies(self):
        lib = PROJECT / "lib"
        names = [path.relative_to(lib).as_posix() for path in lib.rglob("*.[ch]")]
        names = [name for name in names if not name.startswith("bindings/")]
        self.assertEqual({name.split("/")[0] for name in names}, set(DEPENDENCIES))
        self.assertEqual([v for n in names for v in find_violations(n, (lib / n).read_text())], [])

    def test_the_check_can_fail(self):
        for line in ['#include "game/game.h"', "#include <morris/batch.h>", "#include <unistd.h>"]:
            self.assertEqual(len(find_violations("rules/a.c", line)), 1)
        self.assertEqual(find_violations("game/a.c", '#include "base/error.h"'), [])


unittest.main()
