"""Generates a Python module and its stubs from headers, builds it, and runs code against it."""
import copy
import inspect
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
from pathlib import Path

import pytest
from conftest import Project

FLAGS = ["-Wall", "-Wextra", "-Werror", "-fvisibility=hidden",
         "-isystem", sysconfig.get_path("include")]
COMPILE = ["g++", *FLAGS]
PYBIND11_3 = os.environ.get("PYBIND11_3_INCLUDE")

# Ways to compile a module. Clang takes half as long.
PLAIN = ["g++"]
CLANG = ["clang++-14"]
ASAN = [*CLANG, "-fsanitize=address", "-shared-libasan"]
SANITIZED = [
    pytest.param(ASAN, id="asan", marks=pytest.mark.heavy),
    pytest.param([*ASAN, "-I", PYBIND11_3], id="asan-pybind11-3", marks=[
        pytest.mark.heavy,
        pytest.mark.skipif(not PYBIND11_3, reason="PYBIND11_3_INCLUDE is not set")]),
]
TOOLCHAINS = [pytest.param(PLAIN, id="plain"), *SANITIZED,
              pytest.param([*CLANG, "-O2"], id="clang-O2", marks=pytest.mark.heavy)]

# A leak makes the heap grow in nearly every round, and a cache in only some.
# LeakSanitizer would miss a reference that is never dropped, as the collector's lists still lead to
# its object.
LEAK_CHECK = """
import ctypes, sys
mallinfo = ctypes.CDLL(None).mallinfo2
mallinfo.restype = type("Info", (ctypes.Structure,), {{"_fields_": [("n", ctypes.c_size_t * 10)]}})

def heap_after(script, times):
    for _ in range(times):
        exec(script, names := dict(globals()))
        names.clear()
    sys._clear_type_cache()
    gc.collect()
    return mallinfo().n[7]

script = compile({code!r}, "script", "exec")
gc.freeze()
sizes = [heap_after(script, 10) for _ in range(12)]
rounds = sorted((after - before) / 10 for before, after in zip(sizes, sizes[1:]))
assert rounds[3] < 16, f"each run leaks; in bytes: {{rounds}}"
"""


def check(*command, cwd, status=0, env=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, encoding="utf-8", check=False,
                            env={**os.environ, **(env or {})},
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert status in (None, result.returncode), result.stdout
    return result.stdout


def asan_environment():
    """Python itself is not built with ASan, and never frees all that it has."""
    libraries = [check(*CLANG, f"-print-file-name={name}", cwd=".").strip()
                 for name in (f"libclang_rt.asan-{platform.machine()}.so", "libstdc++.so")]
    return {"LD_PRELOAD": " ".join(libraries), "PYTHONMALLOC": "malloc",
            "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=1"}


class Module:
    """`extract`, `python` and `generate` are options: for the document, for both generators, and
    for the bindings alone. `extra` is C++ to compile with them, and `prelude` starts each script.
    Without `headers`, the options say what to extract."""

    def __init__(self, folder, name, headers, *, extract=(), python=(), generate=(), extra="",
                 link=(), prelude=""):
        self.folder, self.name, self.prelude = folder, name, prelude
        self.compile = "-std=c++17", "-I", headers or ".", "-shared", "-fPIC", "all.cpp", *link
        self.environment = {}
        project = Project(folder)
        if headers:
            extract = headers, "-I", headers, "--base", f"{name}::Op", "--root", headers, *extract
        project.run("--out", "ops.json", *extract)
        self.warnings = project.run("generate", "pybind11", "ops.json", "--out-dir", "src",
                                    *python, *generate).stderr
        project.run("generate", "pyi", "ops.json", "--out-dir", ".", *python)
        # One translation unit, as each would spend seconds on pybind11's headers.
        sources = "".join(f'#include "{path}"\n' for path in sorted(folder.glob("src/*.cpp")))
        project.write({"all.cpp": sources + textwrap.dedent(extra)})

    def build(self, toolchain):
        """A copy that Python can import."""
        built = copy.copy(self)
        built.folder = Path(tempfile.mkdtemp(prefix=self.name, dir=self.folder.parent))
        built.environment = asan_environment() if "-fsanitize=address" in toolchain else {}
        shutil.copytree(self.folder, built.folder, dirs_exist_ok=True)
        check(*toolchain, *FLAGS, *self.compile, "-o", built.folder / f"{self.name}.so",
              cwd=self.folder)
        return built

    @classmethod
    def of_library(cls, project, name, extract, *, link, python=(), toolchain=CLANG):
        """For an installed library, whose headers need not be free of warnings."""
        return cls(project.folder, name, None, extract=extract, python=["--module", name, *python],
                   generate=["--units", 1], link=link).build([*toolchain, "-w"])

    def python(self, *arguments, status=0, env=None):
        return check(sys.executable, *arguments, cwd=self.folder, status=status,
                     env={**self.environment, **(env or {})})

    def run(self, code, env=None):
        prelude = f"import gc, threading, weakref, {self.name}, pytest\nfrom {self.name} import *\n"
        return self.python("-c", prelude + self.prelude + inspect.cleandoc(code), env=env)

    def repeat(self, code):
        """Runs the code many times, and fails if it leaks. ASan has a heap of its own."""
        if self.environment:
            return self.run(code)
        return self.run(LEAK_CHECK.format(code=inspect.cleandoc(code)),
                        {"PYTHONMALLOC": "malloc", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"})

    def mypy(self, code, status=0):
        (self.folder / "calls.py").write_text(inspect.cleandoc(code))
        return check(sys.executable, "-m", "mypy", "--strict", "calls.py", cwd=self.folder,
                     status=status)

    def stubtest(self):
        """The names on which the module and its stubs disagree."""
        report = self.python("-m", "mypy.stubtest", "--concise", self.name, status=None)
        assert not re.search("^error|Traceback|Sanitizer", report, re.M), report
        return {line.split()[0] for line in report.splitlines()}
