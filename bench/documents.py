"""Measures audit, diff and lint on made-up libraries of growing size.

Prints a Markdown table of CPU time and peak memory. The ops are shaped like PopART's: four
arguments on average, and a second constructor for one op in eight. Between the two versions one op
in ten changes, and one in fifty is renamed.
"""
import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

OPS_PER_HEADER = 50
COMMON_HEADER = """#pragma once
namespace bench {
struct Op {};
struct Settings {};
struct Identifier {};
enum class Mode { Sum, Max };
template <class T> struct List {};
using Shape = List<long>;
}
"""
EXTRA_ARGUMENTS = ["const Shape &", "Mode mode = Mode::Sum", "float alpha = 1e-5f", "int in = 0"]

# The arguments of each command, and the exit status that it must give.
COMMANDS = {
    "audit old.json": 0,
    "audit old.json --format json": 0,
    "audit old.json --format csv": 0,
    "audit old.json --format html": 0,
    "audit old.json --format sarif": 0,
    "diff old.json new.json": 1,
    "diff old.json new.json --format sarif": 1,
    "lint old.json --registry fresh.json --update": 0,
    "lint new.json --registry ids.json": 1,
    "lint new.json --registry ids.json --format lintrunner": 0,
}


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def declare_op(number: int, changed: bool) -> str:
    renamed = number % 50 == 1
    name = f"Renamed{number}Op" if renamed and changed else f"Made{number}Op"
    arguments = ["const Identifier &opid", "const Settings &settings"]
    if renamed:
        arguments.append(f"int unique{number}")
    if changed and number % 10 == 0:
        arguments.append("long groups")
    arguments += EXTRA_ARGUMENTS[:number % 5]
    second = f"{name}(const Op &forward, long axis);" if number % 8 == 0 else ""
    comment = "/// Does something to a tensor.\n" if number % 2 else ""
    return f"{comment}struct {name} : Op {{\n  {name}({', '.join(arguments)});\n  {second}\n}};\n"


def extract_library(program: Path, folder: Path, version: str, size: int) -> None:
    headers = folder / version
    headers.mkdir()
    (headers / "common.hpp").write_text(COMMON_HEADER)
    for first in range(0, size, OPS_PER_HEADER):
        numbers = range(first, min(size, first + OPS_PER_HEADER))
        ops = "".join(declare_op(number, version == "new") for number in numbers)
        text = f'#include "common.hpp"\nnamespace bench {{\n{ops}}}\n'
        (headers / f"ops{first}.hpp").write_text(text)
    subprocess.run([program, version, "--base=bench::Op", f"--out={version}.json", "--quiet"],
                   cwd=folder, check=True)


def measure(program: Path, folder: Path, command: str) -> Cost:
    (folder / "fresh.json").unlink(missing_ok=True)
    with subprocess.Popen([program, *command.split()], cwd=folder, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != COMMANDS[command]:
        sys.exit(f"opextract {command}: exit status {os.waitstatus_to_exitcode(status)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_size(program: Path, size: int, runs: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for version in "old", "new":
            extract_library(program, folder, version, size)
        subprocess.run([program, "lint", "old.json", "--registry=ids.json", "--update", "--quiet"],
                       cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return [min(measure(program, folder, command) for _ in range(runs)) for command in COMMANDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 5000, 20000], metavar="OPS")
    parser.add_argument("--runs", type=int, default=3, help="the quickest of these is shown")
    options = parser.parse_args()

    columns = [measure_size(options.program.resolve(), size, options.runs)
               for size in options.sizes]
    print("| Command |", " | ".join(f"{size:,} ops" for size in options.sizes), "|")
    print("|---" * (1 + len(columns)) + "|")
    for command, costs in zip(COMMANDS, zip(*columns)):
        cells = (f"{cost.seconds:.2f} s, {cost.mebibytes:.0f} MiB" for cost in costs)
        print(f"| `{command}` |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
