"""Real libraries as Python modules, with no C++, rules or exclusions."""
import re
from pathlib import Path

import pytest
from python_module import PLAIN, Module, check

INCLUDE = Path("/usr/include")
TORCH = ["-ltorch_cpu", "-lc10", "-lglog"]
pytestmark = pytest.mark.heavy


def library(name):
    return "--library", check("g++", f"-print-file-name=lib{name}.so", cwd=".").strip()


def test_pugixml(project):
    pugi = Module.of_library(project, "pugi", [INCLUDE / "pugixml.hpp", "--api", "pugi"],
                             python=library("pugixml"), link=["-lpugixml"], toolchain=PLAIN)
    script = """
        from pugi import *
        doc = xml_document()
        doc.load_string("<a><b n='2'/><b n='3'/></a>")
        print([b.attribute("n").as_int() for b in doc.child("a").children("b")])
        print(bool(doc.child("z")))
    """
    assert pugi.run(script) == "[2, 3]\nFalse\n"
    pugi.mypy(script)
    assert pugi.stubtest() == set()
    bound, public = re.search(r"(\d+) of (\d+) methods", pugi.warnings).groups()
    assert int(bound) >= .9 * int(public)


def test_aten_convolves(project):
    headers = [INCLUDE / f"ATen/ops/{name}.h" for name in ("add", "ones", "conv2d")]
    at = Module.of_library(project, "at", [*headers, "--op", "at::*", "--members"],
                           python=[*library("torch_cpu"), *library("c10")], link=TORCH)
    assert at.run("""
        image = conv2d(ones([1, 1, 4, 4]), ones([1, 1, 3, 3]))
        print(image.sum().item().toDouble(), add(image, image).sum().item().toDouble())
    """) == "36.0 72.0\n"
