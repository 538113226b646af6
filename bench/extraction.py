#!/usr/bin/env python3
"""Times extraction: cold, without sharing, against a baseline, and with a warm cache.

With no arguments after "--" it generates a library. Otherwise those arguments name the headers and
flags, and a baseline command is given the same ones. Each command also gets "--out FILE".
"""
import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

FAMILY_SIZE = 20
RUNS_PER_TURN = 5
SECONDS_PER_TURN = 8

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
    prepare: Callable[[], None] = lambda: None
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
    """The variants take turns, so that all see the same machine. Ratios are to the first."""
    for _ in range(runs):
        for variant in variants:
            # A short run catches the machine at one moment, so it is repeated.
            deadline = time.perf_counter() + SECONDS_PER_TURN
            for _ in range(RUNS_PER_TURN):
                if time.perf_counter() < deadline:
                    variant.run()
    print(f"\n{title}, median of {runs} turns:")
    for variant in variants:
        ratio = variants[0].median / variant.median
        print(f"  {variant.name:<26}{variant.median:9.3f} s{ratio:9.1f}x"
              f"{variant.peak_mib:7.0f} MiB", flush=True)


def compare(options: argparse.Namespace, arguments: list[str], edited: Path | None,
            scratch: Path) -> None:
    def command(output: str, *extra: str) -> list[str]:
        return [options.program, *extra, "--out", str(scratch / output), *arguments]

    cached = command("cached.json", "--cache-dir", str(scratch / "cache"))
    Variant("filling the cache", cached).run()
    variants = [Variant("--no-share", command("alone.json", "--no-share")),
                Variant("cold", command("cold.json")),
                Variant("cached, nothing changed", cached)]
    if options.baseline:
        baseline = [*shlex.split(options.baseline), "--out", str(scratch / "baseline.json")]
        variants.insert(0, Variant("baseline", baseline + arguments))
    if not edited:
        measure("Extraction", variants, options.runs)
        return

    header, original = edited, edited.read_bytes()

    def edit() -> None:
        header.write_bytes(original + f"\n// {time.time_ns()}\n".encode())

    variants.append(Variant("cached, one header edited", cached, edit))
    try:
        measure("Extraction", variants, options.runs)
    finally:
        edited.write_bytes(original)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/opextract")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--count", type=int, default=200, help="headers to generate")
    parser.add_argument("--baseline", help="a command to compare with")
    parser.add_argument("--edit", type=Path, help="a given header to append to; it is restored")
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()
    os.environ.pop("OPEXTRACT_CACHE_DIR", None)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.arguments:
            compare(options, options.arguments, options.edit, scratch)
            return
        small = generate(scratch / "small", options.count)
        compare(options, small, scratch / "small/ops/op0.hpp", scratch)
        large = generate(scratch / "large", 10 * options.count)
        output = scratch / "scale.json"
        measure("Ten times the headers", [
            Variant(f"cold, {count} headers", [options.program, "--out", str(output), *arguments])
            for count, arguments in ((10 * options.count, large), (options.count, small))
        ], options.runs)


if __name__ == "__main__":
    main()
