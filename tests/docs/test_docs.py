"""usage: test_docs.py BUILD_DIRECTORY; checks the snippets and links of the README and docs/.

A page is followed as a reader would: in a directory of its own, with the library installed and
the files of inputs/ present. The bindings' own checks run the snippets in their languages.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1])
PAGES = [*PROJECT.glob("README.md"), *sorted(PROJECT.glob("docs/**/*.md"))]

# Commands that build, install, test or measure. Only their syntax is checked here.
NOT_RUN = re.compile(
    r"\b(sudo|cmake|cpack|ctest|git|cargo|pip|python3?|apt|bench-\w+|test_\w+)\b|\./dev\b"
)
# A comment on the line before a block keeps it from being run, and says why.
SKIP_MARKER = "<!-- not run:"

C_PRELUDE = """#include <morris/morris.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
morris_rules *rules; morris_game *game; morris_error *error; morris_engine *engine;
morris_tables *tables; morris_record *record; morris_batch *batch;
"""
CC = (
    "$CC -Wall -Werror -Wno-unused -Wno-return-type snippet.c -o snippet "
    "$(pkg-config --cflags --libs morris) -lm -pthread"
)


class Snippets(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.work_directory = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.work_directory)
        prefix = cls.work_directory / "prefix"
        subprocess.run(
            ["cmake", "--install", BUILD, "--prefix", prefix], check=True, stdout=subprocess.DEVNULL
        )
        pkgconfig = next(prefix.rglob("morris.pc")).parent
        cls.env = {
            **os.environ,
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(pkgconfig),
            "LD_LIBRARY_PATH": str(pkgconfig.parent),
            "CMAKE_PREFIX_PATH": str(prefix),
        }

    def run_shell(self, script, *options):
        process = subprocess.run(
            ["bash", "-eo", "pipefail", *options, "-c", script],
            cwd=self.directory,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        self.assertEqual(
            process.returncode, 0, f"{script}\n{process.stdout[-500:]}{process.stderr}"
        )
        return process.stdout

    def check_c(self, code, run):
        is_program = "int main(" in code
        if is_program:
            source = code
        elif re.search(r"^static .*\)\s*\{$", code, re.M):
            source = f"{C_PRELUDE}{code}int main(void) {{}}\n"
        else:
            source = f"{C_PRELUDE}int main(void) {{\n{code}}}\n"
        (self.directory / "snippet.c").write_text(source)
        self.run_shell(CC + (" && ./snippet" if is_program and run else ""))

    def check_yaml(self, code, _):
        """A definition is saved under its name, for the page's commands to use."""
        name = re.search(r"^name: (\S+)", code, re.M)
        path = self.directory / f"{name[1] if name else 'snippet'}.yaml"
        path.write_text(code)
        self.run_shell(f"morris-perft {path.name} 1")

    def check_sh(self, code, run):
        self.run_shell(code, "-n")
        if run:
            lines = code.replace("\\\n", " ").splitlines()
            self.run_shell("\n".join(line for line in lines if not NOT_RUN.search(line)))

    def check_console(self, code, run):
        """The last line shown for each command must be among those that it prints."""
        for command, expected_output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
            self.run_shell(command, "-n")
            if run and not NOT_RUN.search(command):
                output_lines = self.run_shell(command).splitlines()
                for line in expected_output.splitlines()[-1:]:
                    self.assertIn(line, [*output_lines, "..."])

    def check_cmake(self, code, _):
        start = "cmake_minimum_required(VERSION 4.4)\nproject(app C)\nadd_executable(app app.c)\n"
        (self.directory / "CMakeLists.txt").write_text(start + code)
        self.run_shell("cmake -B app-build")

    def create_page_directory(self, page):
        self.directory = self.work_directory / page.relative_to(PROJECT)
        shutil.copytree(PROJECT / "tests/docs/inputs", self.directory)
        (self.directory / "build").mkdir()
        (self.directory / "build/bin").symlink_to(BUILD / "bin")
        (self.directory / "examples").symlink_to(PROJECT / "examples")
        (self.directory / "libmorris").symlink_to(PROJECT)
        shutil.copy(PROJECT / "examples/minimal.c", self.directory / "app.c")

    def test_snippets_work(self):
        languages = set()
        for page in PAGES:
            self.create_page_directory(page)
            for before, language, code in re.findall(
                r"^(.*)\n```(\w+)\n((?s:.*?))^```$", page.read_text(), re.M
            ):
                if language not in ("text", "python", "rust", "js", "toml"):
                    languages.add(language)
                    with self.subTest(page=page.name, snippet=code.splitlines()[0]):
                        getattr(self, f"check_{language}")(code, not before.startswith(SKIP_MARKER))
        self.assertLessEqual({"c", "sh", "yaml", "cmake"}, languages)


def is_valid_link(path, anchor):
    if not anchor or not path.exists():
        return path.exists()
    headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
    return anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


class References(unittest.TestCase):
    def test_links_resolve(self):
        broken = [
            f"{page.name}: {file}#{anchor}"
            for page in PAGES
            for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text())
            if not is_valid_link(page.parent / file if file else page, anchor)
        ]
        self.assertEqual(broken, [])

    def test_the_names_mentioned_exist(self):
        api = "".join(path.read_text() for path in PROJECT.glob("include/morris/*.h"))
        unknown = [
            f"{page.name}: {name}"
            for page in PAGES
            for name in re.findall(r"`(morris_\w+)\(", page.read_text())
            if f"{name}(" not in api
        ]
        self.assertEqual(unknown, [])


unittest.main(argv=sys.argv[:1])
