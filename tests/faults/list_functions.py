"""usage: list_functions.py OUT.c; writes the table that functions.h declares."""

import re
import sys
from pathlib import Path

import headers

HANDLES = re.findall(r"typedef struct (\w+) \1;", headers.read_declarations(headers.INCLUDE))


def format_thunk(function: headers.Function) -> str:
    arguments = ", ".join(
        f"({p.type})(uintptr_t)a[{i}]" if p.type.endswith(("*", "_fn")) else f"({p.type})a[{i}]"
        for i, p in enumerate(function.parameters)
    )
    call = f"{function.name}({arguments})"
    if function.returns == "void":
        body = f"{call}; return 0;"
    else:
        body = f"return (int64_t){'(intptr_t)' if '*' in function.returns else ''}{call};"
    return f"static int64_t call_{function.name}(const uint64_t *a) {{ (void)a; {body} }}\n"


def format_pointee_size(type_name: str) -> str:
    pointee = type_name.removeprefix("const ").removesuffix("*").strip()
    return "0" if "*" not in type_name or pointee in [*HANDLES, "void"] else f"sizeof({pointee})"


def format_table_row(function: headers.Function) -> str:
    parameters = "".join(
        f'{{"{p.type}", "{p.name}", {format_pointee_size(p.type)}}}, ' for p in function.parameters
    )
    return (
        f'{{"{function.name}", "{function.returns}", call_{function.name}, '
        f"{len(function.parameters)}, {{{parameters}{{0}}}}}},\n"
    )


FUNCTIONS = headers.parse_functions()
Path(sys.argv[1]).write_text(
    '#include "faults/functions.h"\n#include <morris/morris.h>\n'
    + "".join(map(format_thunk, FUNCTIONS))
    + "const api_function api_functions[] = {\n"
    + "".join(map(format_table_row, FUNCTIONS))
    + "{0}};\n"
)
