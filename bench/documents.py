"""Measures audit, diff and lint on made-up libraries of growing size.

Prints a Markdown table of elapsed time, CPU time and peak memory. The ops are shaped like
PopART's: four arguments on average, and a second constructor for one op in eight. Between the two
versions one op in ten changes, and one in fifty is renamed. A second table shows how the CPU time
grows with the overloads of one op, and with the ops below a base that has as many methods.
Its first column is the floor, as the compiler's own parse of the overloads is quadratic.
"""
import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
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
GROWN = "ops.hpp --base Op --members"
GROWTH_COMMANDS = [GROWN, "diff old.json new.json", f"diff --against old.json {GROWN}"]
GROWTH_SIZES = 400, 4000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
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


def measure(program: Path, folder: Path, command: str, expected_status: int) -> Cost:
    (folder / "fresh.json").unlink(missing_ok=True)
    start = time.monotonic()
    with subprocess.Popen([program, *command.split()], cwd=folder, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected_status:
        sys.exit(f"{program.name} {command}: exit status {os.waitstatus_to_exitcode(status)}")
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_size(program: Path, size: int, runs: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for version in "old", "new":
            extract_library(program, folder, version, size)
        subprocess.run([program, "lint", "old.json", "--registry=ids.json", "--update", "--quiet"],
                       cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return [min(measure(program, folder, command, status) for _ in range(runs))
                for command, status in COMMANDS.items()]


def many_overloads(size: int, changed: bool) -> str:
    types = "".join(f"struct T{i} {{}};\n" for i in range(size))
    overloads = "".join(f"A(T{i} t, {'long' if changed and not i else 'int'} axis);\n"
                        for i in range(size))
    return f"{types}struct A : Op {{ {overloads} }};"


def many_methods(size: int, changed: bool) -> str:
    methods = "".join(f"int m{i}({'long' if changed and not i else 'int'} a);\n"
                      for i in range(size))
    ops = "".join(f"struct A{i} : Base {{ A{i}(int k); }};\n" for i in range(size))
    return f"struct Base : Op {{ {methods} }};\n{ops}"


def measure_growth(program: Path, floor: Path, declare: Callable[[int, bool], str], size: int,
                   runs: int) -> list[float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for version in "old", "new":
            (folder / "ops.hpp").write_text("struct Op {};\n" + declare(size, version == "new"))
            measure(program, folder, f"{GROWN} --out {version}.json", 0)
        timed = [(floor, "ops.hpp"), *((program, command) for command in GROWTH_COMMANDS)]
        return [min(measure(each, folder, command, 0).cpu_seconds for _ in range(runs))
                for each, command in timed]


def print_growth(program: Path, floor: Path, runs: int) -> None:
    print("\n| Library | Floor |", " | ".join(f"`{each}`" for each in GROWTH_COMMANDS), "|")
    print("|---" * (2 + len(GROWTH_COMMANDS)) + "|")
    for what, declare in ("overloads", many_overloads), ("ops and methods", many_methods):
        for size in GROWTH_SIZES:
            costs = measure_growth(program, floor, declare, size, runs)
            print(f"| {size:,} {what} |", " | ".join(f"{cost:.2f} s" for cost in costs), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--floor", type=Path, required=True)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 5000, 20000], metavar="OPS")
    parser.add_argument("--runs", type=int, default=3, help="the quickest of these is shown")
    options = parser.parse_args()

    columns = [measure_size(options.program.resolve(), size, options.runs)
               for size in options.sizes]
    print("| Command |", " | ".join(f"{size:,} ops" for size in options.sizes), "|")
    print("|---" * (1 + len(columns)) + "|")
    for command, costs in zip(COMMANDS, zip(*columns)):
        cells = (f"{cost.seconds:.2f} s ({cost.cpu_seconds:.2f} s of CPU), {cost.mebibytes:.0f} MiB"
                 for cost in costs)
        print(f"| `{command}` |", " | ".join(cells), "|")
    print_growth(options.program.resolve(), options.floor.resolve(), options.runs)


if __name__ == "__main__":
    main()
