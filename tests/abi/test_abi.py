"""usage: test_abi.py SHARED_LIBRARY STATIC_LIBRARY"""

import platform
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import abi

import headers

SHARED, STATIC = sys.argv[1:3]


def list_symbols(*nm_arguments):
    """Pairs of a symbol's kind and name."""
    return re.findall(
        r"^\w+ (\w) (\S+)$", abi.run_command("nm", "--defined-only", *nm_arguments), re.M
    )


class Library(unittest.TestCase):
    def test_exports_are_exactly_the_declared_functions(self):
        exports = {name for kind, name in list_symbols("-D", SHARED) if kind != "A"}
        self.assertEqual(
            {name.split("@")[0] for name in exports},
            {function.name for function in headers.parse_functions()},
        )
        self.assertEqual({name for name in exports if "@@MORRIS_1." not in name}, set())

    def test_the_archive_defines_only_our_prefixes(self):
        names = [name for _, name in list_symbols("--extern-only", STATIC)]
        self.assertIn("morris_version", names)
        self.assertEqual([n for n in names if not n.startswith(("morris_", "mrs_", "__"))], [])

    def test_it_never_prints_or_exits(self):
        imports = set(re.findall(r" U (\w+)", abi.run_command("nm", "-D", SHARED)))
        self.assertIn("malloc", imports)
        self.assertEqual(imports & {"stdout", "stderr", "printf", "puts", "perror", "exit"}, set())

    def test_it_has_no_writable_globals(self):
        table = abi.run_command("objdump", "--syms", STATIC)
        self.assertEqual(re.findall(r" O \.t?(?:bss|data)(?!\.rel\.ro)\S*\s+\w+ (.*)", table), [])

    def test_structs_have_no_hidden_padding(self):
        widths = ["-m64", "-m32"] if platform.machine() == "x86_64" else ["-O0"]
        for width in widths:
            abi.run_command(
                "gcc",
                width,
                "-ffreestanding",
                "-Werror=padded",
                "-fsyntax-only",
                "-xc",
                "-I",
                headers.INCLUDE,
                headers.INCLUDE / "morris/morris.h",
            )

    @unittest.skipUnless(sys.maxsize > 2**32, "the baseline is for 64 bits")
    def test_headers_are_compatible_with_the_baseline(self):
        report = abi.find_incompatibilities(headers.INCLUDE, abi.BASELINE)
        self.assertFalse(report, "\n" + report)


class IncompatibilityDetection(unittest.TestCase):
    def find_incompatibilities_after(self, header, old, new):
        with tempfile.TemporaryDirectory() as name:
            work_directory = Path(name)
            abi.write_description(headers.INCLUDE, work_directory / "before")
            path = shutil.copytree(headers.INCLUDE, work_directory / "include") / "morris" / header
            self.assertIn(old, path.read_text())
            path.write_text(path.read_text().replace(old, new))
            return abi.find_incompatibilities(work_directory / "include", work_directory / "before")

    def test_it_catches_a_changed_parameter(self):
        self.assertIn(
            "morris_game_perft",
            self.find_incompatibilities_after("explore.h", "uint32_t depth", "uint64_t depth"),
        )

    def test_it_catches_a_removed_function(self):
        self.assertIn(
            "morris_game_reset",
            self.find_incompatibilities_after("game.h", "morris_game_reset(", "morris_game_clear("),
        )

    def test_it_catches_a_moved_field(self):
        self.assertIn(
            "white_wins",
            self.find_incompatibilities_after(
                "explore.h", "uint64_t white_wins;", "uint64_t games, white_wins;"
            ),
        )

    def test_it_catches_a_changed_callback(self):
        self.assertIn(
            "morris_progress_fn",
            self.find_incompatibilities_after("base.h", "uint64_t done", "uint32_t done"),
        )

    def test_it_catches_a_changed_constant(self):
        self.assertIn(
            "MORRIS_E_IO 6",
            self.find_incompatibilities_after("base.h", "MORRIS_E_IO = 6", "MORRIS_E_IO = 60"),
        )

    def test_it_allows_a_trailing_field(self):
        old = "} morris_perft_options;"
        self.assertEqual(
            self.find_incompatibilities_after("explore.h", old, "uint64_t added;\n" + old), ""
        )

    def test_it_allows_additions(self):
        old = "typedef int32_t morris_status;"
        new = old + "\nenum {\n    MORRIS_NEW = 1\n};\nMORRIS_API void morris_new(void);"
        self.assertEqual(self.find_incompatibilities_after("base.h", old, new), "")


unittest.main(argv=sys.argv[:1])
