"""Times generated bindings against hand-written ones: their calls, and their compilation.

The library is 30 small classes in one header. Each module is built with `g++ -O2`, as
pybind11_add_module builds it, and compile time is the compiler's CPU time over all its sources.
"""
import argparse
import importlib
import math
import resource
import subprocess
import sys
import sysconfig
import tempfile
import timeit
from pathlib import Path

CLASSES = 30
TURNS = 25
CALLS_A_TURN = 20_000

CLASS = """
class Item{i} {{
public:
  explicit Item{i}(int count) : count_(count) {{}}
  int count() const {{ return count_; }}
  void set_count(int count) {{ count_ = count; }}
  double mix(double a, double b) const {{ return a * weight + b; }}
  double dot(const Point &point) const {{ return point.x * origin_.x + point.y * origin_.y; }}
  Point moved() const {{ return {{origin_.x + count_, origin_.y}}; }}
  Point &origin() {{ return origin_; }}
  long sum(const std::vector<int> &values) const {{
    return std::accumulate(values.begin(), values.end(), long{{count_}});
  }}
  double weight = {i};

private:
  int count_;
  Point origin_{{1, 2}};
}};
"""

HEADER = """#pragma once
#include <numeric>
#include <vector>
namespace shop {{
struct Point {{ double x = 0, y = 0; }};
{classes}
}}
"""

BY_HAND = """
  py::class_<shop::Item{i}>(m, "Item{i}")
      .def(py::init<int>(), py::arg("count"))
      .def("count", &shop::Item{i}::count)
      .def("set_count", &shop::Item{i}::set_count, py::arg("count"))
      .def("mix", &shop::Item{i}::mix, py::arg("a"), py::arg("b"))
      .def("dot", &shop::Item{i}::dot, py::arg("point"))
      .def("moved", &shop::Item{i}::moved)
      .def("origin", &shop::Item{i}::origin, py::return_value_policy::reference_internal)
      .def("sum", &shop::Item{i}::sum, py::arg("values"))
      .def_readwrite("weight", &shop::Item{i}::weight);
"""

MODULE = """#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include "shop.hpp"
namespace py = pybind11;
PYBIND11_MODULE(by_hand, m) {{
  py::class_<shop::Point>(m, "Point")
      .def(py::init<>())
      .def_readwrite("x", &shop::Point::x)
      .def_readwrite("y", &shop::Point::y);
{classes}
}}
"""

# What makes that a module of nanobind's.
AS_NANOBIND = {
    "pybind11/stl.h": "nanobind/stl/vector.h",
    "PYBIND11_MODULE(by_hand": "NB_MODULE(with_nanobind",
    "pybind11": "nanobind",
    "def_readwrite": "def_rw",
    "return_value_policy": "rv_policy",
}

# Each must give the same in every module.
CALLS = {
    "constructor": "Item(3)",
    "getter": "item.count()",
    "setter": "item.set_count(3)",
    "two numbers": "item.mix(1.5, 2.5)",
    "object argument": "item.dot(point)",
    "result by value": "item.moved()",
    "result by reference": "item.origin()",
    "field": "item.weight",
    "list of 100": "item.sum(values)",
}


def build(folder: Path, name: str, sources: list[Path], flags: list[str]) -> float:
    """Returns the compiler's CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["g++", "-std=c++17", "-O2", "-DNDEBUG", "-fvisibility=hidden", "-shared",
                    "-fPIC", "-I", sysconfig.get_path("include"), *flags, *sources,
                    "-o", folder / f"{name}.so"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_library(folder: Path, name: str) -> Path:
    """Each module has a namespace of its own, so that one process can load them all."""
    home = folder / f"{name}_sources"
    home.mkdir()
    classes = "".join(CLASS.format(i=i) for i in range(CLASSES))
    (home / "shop.hpp").write_text(HEADER.format(classes=classes).replace("shop", name))
    return home


def build_generated(folder: Path, program: Path, flags: list[str]) -> float:
    home = write_library(folder, "generated")
    subprocess.run([program, "generate", "pybind11", home / "shop.hpp", "--api", "generated",
                    "--module", "generated", "--out-dir", home, "--no-config", "--quiet"],
                   check=True)
    return build(folder, "generated", sorted(home.glob("*.cpp")), flags)


def build_by_hand(folder: Path, name: str, changes: dict[str, str], flags: list[str]) -> float:
    home = write_library(folder, name)
    text = MODULE.format(classes="".join(BY_HAND.format(i=i) for i in range(CLASSES)))
    for old, new in {**changes, "shop::": f"{name}::"}.items():
        text = text.replace(old, new)
    (home / "module.cpp").write_text(text)
    return build(folder, name, [home / "module.cpp"], flags)


def time_calls(modules: list[str]) -> dict[str, list[float]]:
    """Nanoseconds for each call in each module: the best of several turns, taken in rotation."""
    scopes = []
    for module in map(importlib.import_module, modules):
        scopes.append({"Item": module.Item7, "item": module.Item7(3), "point": module.Point(),
                       "values": list(range(100))})
    times = {}
    for name, call in CALLS.items():
        results = [eval(call, scope) for scope in scopes]
        if isinstance(results[0], (int, float)) and len(set(results)) > 1:
            sys.exit(f"{call} gives {results}")
        timers = [timeit.Timer(call, globals=scope) for scope in scopes]
        turns = [[timer.timeit(CALLS_A_TURN) for timer in timers] for _ in range(TURNS)]
        times[name] = [min(each) / CALLS_A_TURN * 1e9 for each in zip(*turns)]
    return times


def report(seconds: dict[str, float], times: dict[str, list[float]]) -> None:
    print("| | " + " | ".join(name.replace("_", " ") for name in seconds) + " | ratio |")
    print("|---" * (len(seconds) + 2) + "|")
    for name, row in times.items():
        print(f"| {name} | " + " | ".join(f"{each:.0f} ns" for each in row)
              + f" | {row[0] / row[1]:.2f} |")
    mean = math.prod(row[0] / row[1] for row in times.values()) ** (1 / len(times))
    print("| geometric mean |" + " |" * len(seconds) + f" {mean:.2f} |")
    print("| compile | " + " | ".join(f"{each:.1f} s" for each in seconds.values())
          + f" | {seconds['generated'] / seconds['by_hand']:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--pybind11", help="its include folder, if not the system's")
    parser.add_argument("--nanobind", type=Path, help="the folder with its include/ and src/")
    options = parser.parse_args()
    flags = ["-I", options.pybind11] if options.pybind11 else []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seconds = {"generated": build_generated(folder, options.program, flags),
                   "by_hand": build_by_hand(folder, "by_hand", {}, flags)}
        if options.nanobind:
            seconds["with_nanobind"] = build_by_hand(folder, "with_nanobind", AS_NANOBIND, [
                "-fno-strict-aliasing", f"-I{options.nanobind}/include",
                f"-I{options.nanobind}/ext/robin_map/include",
                f"{options.nanobind}/src/nb_combined.cpp"])
        sys.path.insert(0, name)
        report(seconds, time_calls(list(seconds)))


if __name__ == "__main__":
    main()
