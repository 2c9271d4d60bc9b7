"""Finds mutable global, static and thread-local variables in the simulation. Part of ./dev lint.

Many worlds run in one process, so what one of them wrote to such a variable would reach the others. This reads
formatted source, in which whatever is declared at namespace scope begins in the first column.
"""

import re
from collections.abc import Iterator
from pathlib import Path

SERVER = Path(__file__).resolve().parent.parent / "server"
MODULES = {"core", "space", "rules", "model", "perception", "memory", "mind", "steering", "world", "motion", "actions",
           "sim"}
ALLOWED = {
    "dispatch_index": "a fact about the processor; every instruction set gives the same bits",
    "uses_avx2": "the same",
    "task_types_by_name": "filled before main, and only read from then on",
}

NOT_CODE = re.compile(r'R"\(.*?\)"|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'|\[\[.*?\]\]', re.S)
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>;]*>")
# A type and a name, followed by anything but the parameters of a function.
VARIABLE = re.compile(r"^(?:(?=[a-zA-Z])| +(?=(?:inline |constinit )?static ))"
                      r"(?P<type>[\w:*& ]+[ *&])(?P<name>[\w:]+)(?:\[\w*\])? ?(?:[;{]|=(?!=))", re.M)
OTHER_DECLARATION = re.compile(r"\b(namespace|using|struct|class|enum|union|template|concept|constexpr)\b")
CONSTANT = re.compile(r"\bconst\b[^*]*$")


def mutable_globals(source: str) -> Iterator[tuple[int, str]]:
    """The line and the name of each."""
    def line_breaks(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    code = NOT_CODE.sub(line_breaks, source)
    while TEMPLATE_ARGUMENTS.search(code):
        code = TEMPLATE_ARGUMENTS.sub(line_breaks, code)
    for match in re.finditer(r"\bthread_local\b", code):
        yield code.count("\n", 0, match.start()) + 1, "thread_local"
    for match in VARIABLE.finditer(code):
        if not OTHER_DECLARATION.search(match["type"]) and not CONSTANT.search(match["type"]) \
                and match["name"].rpartition(":")[2] != "operator":
            yield code.count("\n", 0, match.start()) + 1, match["name"]


def passes(files: list[Path]) -> bool:
    faults = [f"{file.relative_to(SERVER.parent)}:{line}: '{name}' is mutable state outside any world; "
              "keep it in SimState, or in WorkerScratch if it is only a buffer"
              for file in files if file.is_relative_to(SERVER) and file.relative_to(SERVER).parts[0] in MODULES
              for line, name in mutable_globals(file.read_text()) if name not in ALLOWED]
    for fault in faults:
        print(fault)
    return not faults
