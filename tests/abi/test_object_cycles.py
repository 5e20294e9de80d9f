"""usage: test_object_cycles.py STATIC_LIBRARY; no two object files depend on each other."""

import graphlib
import re
import sys
import unittest

import abi


def find_cycle(symbol_listing):
    """A cycle among the archive members in the output of nm, or an empty list."""
    # Members of different directories and CPU levels can share a name, so they are numbered.
    members = re.findall(r"^(\S+):\n((?:.+\n)*)", symbol_listing, re.M)
    definitions = {
        symbol: (index, name)
        for index, (name, symbols) in enumerate(members)
        for symbol in re.findall(r"^\w+ \w (\S+)", symbols, re.M)
    }
    graph = {
        (index, name): {
            definitions[symbol]
            for symbol in re.findall(r" U (\S+)", symbols)
            if symbol in definitions
        }
        for index, (name, symbols) in enumerate(members)
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return [name for _, name in error.args[1]]
    return []


class ObjectFiles(unittest.TestCase):
    def test_dependencies_have_no_cycle(self):
        self.assertEqual(find_cycle(abi.run_command("nm", "--extern-only", sys.argv[1])), [])

    def test_a_cycle_is_detected(self):
        listing = "a.o:\n00 T f\n   U g\n\nb.o:\n00 T g\n   U f\n"
        self.assertEqual(set(find_cycle(listing)), {"a.o", "b.o"})


unittest.main(argv=sys.argv[:1])
