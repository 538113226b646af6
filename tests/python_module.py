"""Builds a Python module and its stubs from a folder of headers, and runs code against them."""
import inspect
import os
import re
import subprocess
import sys
import sysconfig
import textwrap

import pytest
from conftest import Project

COMPILE = ["g++", "-O0", "-Wall", "-Wextra", "-Werror", "-fvisibility=hidden",
           "-isystem", sysconfig.get_path("include")]
PYBIND11_3 = os.environ.get("PYBIND11_3_INCLUDE")

# Compiler flags: for the system's pybind11 as it is, then under ASan for that and for version 3.
ASAN = ["-fsanitize=address"]
TOOLCHAINS = [
    pytest.param([], id="plain"),
    pytest.param(ASAN, id="asan", marks=pytest.mark.heavy),
    pytest.param([*ASAN, "-I", PYBIND11_3], id="asan-pybind11-3", marks=[
        pytest.mark.heavy,
        pytest.mark.skipif(not PYBIND11_3, reason="PYBIND11_3_INCLUDE is not set")]),
]


def check(*command, cwd, status=0, env=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, encoding="utf-8", check=False,
                            env={**os.environ, **(env or {})},
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert status in (None, result.returncode), result.stdout
    return result.stdout


def asan_environment():
    """Python itself is not built with ASan, and never frees all that it has."""
    libraries = [check("g++", f"-print-file-name={name}", cwd=".").strip()
                 for name in ("libasan.so", "libstdc++.so")]
    return {"LD_PRELOAD": " ".join(libraries), "PYTHONMALLOC": "malloc",
            "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=1"}


class Module:
    """`extract`, `python` and `generate` are options: for the document, for both generators, and
    for the bindings alone. `extra` is C++ to compile with them."""

    def __init__(self, folder, name, headers, *, extract=(), python=(), generate=(), extra="",
                 toolchain=()):
        self.folder, self.name = folder, name
        self.environment = asan_environment() if toolchain else {}
        project = Project(folder)
        project.run(headers, "-I", headers, "--base", f"{name}::Op", "--root", headers,
                    "--out", "ops.json", *extract)
        self.warnings = project.run("generate", "pybind11", "ops.json", "--out-dir", "src",
                                    *python, *generate).stderr
        project.run("generate", "pyi", "ops.json", "--out-dir", ".", *python)
        # One translation unit, as each would spend seconds on pybind11's headers.
        sources = "".join(f'#include "{path}"\n' for path in sorted(folder.glob("src/*.cpp")))
        project.write({"all.cpp": sources + textwrap.dedent(extra)})
        check(*COMPILE, *toolchain, "-std=c++17", "-I", headers, "-shared", "-fPIC", "all.cpp",
              "-o", f"{name}.so", cwd=folder)

    def python(self, *arguments, status=0, env=None):
        return check(sys.executable, *arguments, cwd=self.folder, status=status,
                     env={**self.environment, **(env or {})})

    def run(self, code):
        prelude = f"import gc, {self.name}, pytest\nfrom {self.name} import *\n"
        return self.python("-c", prelude + inspect.cleandoc(code))

    def mypy(self, code, status=0):
        (self.folder / "calls.py").write_text(inspect.cleandoc(code))
        return check(sys.executable, "-m", "mypy", "--strict", "calls.py", cwd=self.folder,
                     status=status)

    def stubtest(self):
        """The names on which the module and its stubs disagree."""
        report = self.python("-m", "mypy.stubtest", "--concise", self.name, status=None)
        assert not re.search("^error|Traceback|Sanitizer", report, re.M), report
        return {line.split()[0] for line in report.splitlines()}
