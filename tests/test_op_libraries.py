"""Real libraries whose ops are no plain classes: MLIR's, which are generated into fragments and
have builders, and ATen's, which are functions."""
import re
from pathlib import Path

import pytest
from conftest import commit, ops_of
from judge import assert_compiles, functions_of

LLVM = Path("/usr/lib/llvm-14/include")
DIALECTS = [LLVM / f"mlir/Dialect/{name}/IR" for name in ("Tosa", "Arithmetic", "MemRef")]
MLIR = f"-I{LLVM}", "--base", "mlir::Op", "--builder", "build"
pytestmark = pytest.mark.heavy


def test_mlir(project):
    document = project.extract(*DIALECTS, *MLIR)
    ops = ops_of(document)
    assert (len(ops), sum(name.startswith("mlir::tosa::") for name in ops)) == (143, 70)
    assert sum("builder" in method for op in ops.values() for method in op["methods"]) == 577
    # The members of LLVM's containers need not compile for every element.
    assert_compiles(document, f"-I{LLVM}", with_bodies=False)
    alone = ops_of(project.extract(DIALECTS[2], *MLIR, "--no-share"))
    assert alone and alone.items() <= ops.items()


def test_init_then_show_on_tosa(project):
    cache = {"OPEXTRACT_CACHE_DIR": str(project / "cache")}
    project.run("init", DIALECTS[0])
    assert len(project.run("show", "*", "--names", env=cache).stdout.split()) == 70
    shown = project.run("show", "Conv2DOp", env=cache).stdout
    assert "tosa.conv2d" in shown and shown.count("static void build(") == 4


def aten_headers():
    umbrella = Path("/usr/include/ATen/Functions.h").read_text()
    names = re.findall(r"^#include <(ATen/ops/.*)>", umbrella, re.M)
    return [f"/usr/include/{name}" for name in names]


def test_aten(project):
    project.write({"headers.txt": "\n".join(aten_headers())})
    document = project.extract("@headers.txt", "--op", "at::*")
    functions = functions_of(document)
    assert (len(functions), len({each["qualified_name"] for each in functions})) == (4235, 3192)
    assert all("qualified_default" in argument for each in functions for argument in each["args"]
               if argument["has_default"])
    assert_compiles(document)

    sample = aten_headers()[::250]
    alone = project.extract(*sample, "--op", "at::*", "--no-share")
    assert alone == [record for record in document if record["filename"] in sample]


def test_diff_finds_a_changed_builder_in_a_dialect_outside_the_installed_mlir(project):
    names = "TosaOps.h", "TosaOps.h.inc"
    header, generated = ((DIALECTS[0] / name).read_text() for name in names)
    header = header.replace("mlir/Dialect/Tosa/IR/TosaOps.h.inc", names[1])
    commit(project, dict(zip(names, (header, generated))))
    project.write({names[1]: generated.replace("::mlir::Value bias, ", "", 1)})
    result = project.run("diff", "--against", "HEAD", names[0], *MLIR, status=1)
    assert "bias" in result.stdout
