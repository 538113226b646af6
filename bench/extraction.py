#!/usr/bin/env python3
"""Times extraction against the floor: one parse of all the headers, by bench/floor.c.

With no arguments after "--" it generates a library. Otherwise those arguments name the headers and
flags, and a baseline command is given the same ones. Each command also gets "--out FILE".
"""
import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

FAMILY_SIZE = 20
RUNS_PER_TURN = 5
SECONDS_PER_TURN = 2

BASE = """#pragma once
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
namespace lib {
using Shape = std::vector<int64_t>;
class Op {
public:
  struct Settings { std::string name; std::map<std::string, float> attributes; };
  virtual ~Op();
  virtual std::unique_ptr<Op> clone() const = 0;
};
}
"""

FAMILY = """#pragma once
#include "op.hpp"
namespace lib {{
class Family{family} : public Op {{
public:
  enum class Mode {{ Fast, Exact }};
protected:
  explicit Family{family}(const Settings &settings);
}};
}}
"""

OP = """#pragma once
#include <vector>
#include "family{family}.hpp"
namespace lib {{
/// Op number {number}.
class Op{number} : public Family{family} {{
public:
  /// @param shape The output's shape.
  Op{number}(const Shape &shape, const Settings &settings, Mode mode = Mode::Fast,
             std::optional<float> scale = std::nullopt);
  std::unique_ptr<Op> clone() const override;
}};
}}
"""


@dataclass
class Variant:
    name: str
    command: list[str]
    prepare: Callable[[], object] = lambda: None
    seconds: list[float] = field(default_factory=list)
    peak_mib: float = 0

    def run(self) -> None:
        self.prepare()
        start = time.perf_counter()
        with tempfile.TemporaryFile() as messages:
            process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=messages)
            _, status, usage = os.wait4(process.pid, 0)
            self.seconds.append(time.perf_counter() - start)
            if status:
                messages.seek(0)
                sys.exit(f"{self.name} failed:\n{messages.read().decode(errors='replace')}")
        self.peak_mib = max(self.peak_mib, usage.ru_maxrss / 1024)

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


def generate(folder: Path, count: int) -> list[str]:
    """Writes a library, and returns the arguments that extract it."""
    (folder / "ops").mkdir(parents=True)
    (folder / "op.hpp").write_text(BASE)
    for number in range(count):
        family = number // FAMILY_SIZE
        (folder / f"family{family}.hpp").write_text(FAMILY.format(family=family))
        (folder / f"ops/op{number}.hpp").write_text(OP.format(family=family, number=number))
    return [str(folder / "ops"), f"-I{folder}"]


def measure(title: str, variants: list[Variant], runs: int) -> None:
    """The variants take turns, so that all see the same machine. The first is the floor."""
    for _ in range(runs):
        for variant in variants:
            # A short run catches the machine at one moment, so it is repeated.
            deadline = time.perf_counter() + SECONDS_PER_TURN
            for _ in range(RUNS_PER_TURN):
                if time.perf_counter() < deadline:
                    variant.run()
    print(f"\n{title}, median of {runs} turns:")
    for variant in variants:
        print(f"  {variant.name:<28}{variant.median:9.3f} s"
              f"{variant.median / variants[0].median:9.3f} floors{variant.peak_mib:7.0f} MiB",
              flush=True)


def compiler_flags(arguments: list[str]) -> list[str]:
    """What opextract's arguments mean to the compiler."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for option in "-I", "-isystem", "-D", "--include-directories":
        parser.add_argument(option, action="append", default=[])
    parser.add_argument("--std", default="c++17")
    given, _ = parser.parse_known_args(arguments[:end])
    listed = [name for names in given.include_directories for name in names.split(";")]
    return [f"-std={given.std}", *(f"-I{name}" for name in given.I + listed),
            *(f"-isystem{name}" for name in given.isystem), *(f"-D{name}" for name in given.D),
            *arguments[end + 1:]]


def compare(options: argparse.Namespace, arguments: list[str], edited: list[Path],
            scratch: Path) -> None:
    def command(output: str, *extra: str) -> list[str]:
        return [options.program, *extra, "--out", str(scratch / output), *arguments]

    cached = command("cached.json", "--cache-dir", str(scratch / "cache"))
    Variant("filling the cache", cached).run()
    records = json.loads((scratch / "cached.json").read_text())
    records = [record for record in records if record.get("requested", True)]
    (scratch / "all.cpp").write_text("".join(f'#include "{r["filename"]}"\n' for r in records))

    empty = scratch / "empty"
    variants = [
        Variant("floor", [options.floor, str(scratch / "all.cpp"),
                          f"-resource-dir={options.resource_dir}", *compiler_flags(arguments)]),
        Variant("cold", command("cold.json")),
        Variant("cold, with an empty cache", command("empty.json", "--cache-dir", str(empty)),
                partial(shutil.rmtree, empty, ignore_errors=True)),
        Variant("cached, nothing changed", cached)]
    originals = {header: header.read_bytes() for header in edited}

    def edit(header: Path) -> None:
        header.write_bytes(originals[header] + f"\n// {time.time_ns()}\n".encode())

    variants += [Variant(f"cached, {header.name} edited", cached, partial(edit, header))
                 for header in edited]
    if options.cold:
        del variants[2:]
    if options.no_share:
        variants.append(Variant("--no-share", command("alone.json", "--no-share")))
    if options.baseline:
        baseline = [*shlex.split(options.baseline), "--out", str(scratch / "baseline.json")]
        variants.append(Variant("baseline", baseline + arguments))
    try:
        measure(f"{len(records)} headers", variants, options.runs)
    finally:
        for header, original in originals.items():
            header.write_bytes(original)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/opextract")
    parser.add_argument("--floor", default="build/floor")
    parser.add_argument("--resource-dir", required=True, help="of libclang, for the floor")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--count", type=int, default=200, help="headers to generate")
    parser.add_argument("--cold", action="store_true", help="time no run with a cache")
    parser.add_argument("--no-share", action="store_true", help="time that too")
    parser.add_argument("--baseline", help="a command to compare with")
    parser.add_argument("--edit", type=Path, action="append", default=[],
                        help="a given header to append to; it is restored")
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()
    os.environ.pop("OPEXTRACT_CACHE_DIR", None)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.arguments:
            compare(options, options.arguments, options.edit, scratch)
            return
        for count in options.count, 10 * options.count:
            library = scratch / f"{count}-headers"
            compare(options, generate(library, count), [library / "ops/op0.hpp"], scratch)


if __name__ == "__main__":
    main()
