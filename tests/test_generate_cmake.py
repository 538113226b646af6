"""opextract_generate(), from an installed copy, with real Ninja and Make."""
import re
import shutil
import subprocess
import sys

import pytest
from conftest import REPOSITORY

BUILD_TOOLS = ["Ninja", "Unix Makefiles"]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True,
                            stderr=subprocess.STDOUT, check=False, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


def configure(source, installed, tool):
    run("cmake", "-S", source, "-B", source / "build", "-G", tool,
        f"-DCMAKE_PREFIX_PATH={installed}", f"-DPython_EXECUTABLE={sys.executable}",
        "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0")


def build(source):
    """The sources that were compiled, and whether a generator ran."""
    log = run("cmake", "--build", source / "build")
    return set(re.findall(r"Building CXX object .*/(.*)\.o", log)), "Generating" in log


@pytest.mark.heavy
@pytest.mark.parametrize("tool", BUILD_TOOLS)
def test_the_example_goes_from_headers_to_import(project, installed, tool):
    source = shutil.copytree(REPOSITORY / "examples/python", project / "an example")
    configure(source, installed, tool)
    build(source)
    demo = [sys.executable, source / "demo.py"]
    assert run(*demo, env={"PYTHONPATH": source / "build"}).splitlines() == [
        "blur by 2", "resize to 640x480, linear", "resize to 32x32, nearest"]
    stub = (source / "build/imaging/__init__.pyi").read_text()
    assert "class Resize(imaging.Op):" in stub and "inverse" not in stub
    assert build(source) == (set(), False)

    header = source / "include/imaging/blur.hpp"
    header.write_text(header.read_text().replace("radius = 2", "radius = 7"))
    assert build(source) == ({"include.imaging.blur.hpp.cpp"}, True)
    assert run(*demo, env={"PYTHONPATH": source / "build"}).startswith("blur by 7\n")
    assert build(source) == (set(), False)


@pytest.mark.parametrize("tool", BUILD_TOOLS)
def test_a_table_in_another_directory_follows_its_registry(project, installed, tool):
    registry = '{"format_version": 1, "ops": {"OP%04d": [{"qualified_name": "n::A"}]}}'
    project.write({
        "a/op.hpp": "namespace n { class A { public: A(); }; }",
        "a.op.hpp": "",
        "ids.json": registry % 3,
        "app/main.cpp": """
            #include "op_table.hpp"
            #include <cstdio>
            int main() { std::printf("%d", int(ids::OpId::A)); }
        """,
        "app/CMakeLists.txt": "add_executable(app main.cpp)",
        "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.20)
            project(table CXX)
            find_package(opextract REQUIRED)
            add_library(ops INTERFACE)
            add_subdirectory(app)
            opextract_add_metadata(metadata TARGET ops OUTPUT ops.json HEADERS a/op.hpp a.op.hpp
                                   OPTIONS --root a)
            opextract_generate(table GENERATOR cpp METADATA metadata ADD_TO app REGISTRY ids.json
                               OPTIONS --namespace ids)
            opextract_generate(pages GENERATOR markdown METADATA metadata)
            opextract_generate(bindings GENERATOR pybind11 METADATA metadata MODULE n)
            file(GENERATE OUTPUT expected.txt
                 CONTENT "$<TARGET_PROPERTY:bindings,OPEXTRACT_SOURCES>")
        """})
    configure(project.folder, installed, tool)
    build(project.folder)
    assert run(project / "build/app/app") == "3"
    assert "n::A" in (project / "build/pages/index.md").read_text()
    assert (set((project / "build/expected.txt").read_text().split(";"))
            == set(map(str, (project / "build/bindings").iterdir())))

    project.write({"ids.json": registry % 4})
    assert build(project.folder) == ({"main.cpp"}, True)
    assert run(project / "build/app/app") == "4"


@pytest.mark.parametrize("arguments, settings, count", [
    ("UNITS 3 PYTHON_NAMESPACE n HOLDER n::Ptr", "", 3),
    ("OPTIONS --units=1 --python-namespace n --holder n::Ptr", "generate: {units: 5}", 1),
    ("", "# units: 9\ngenerate:\n  units: 2  # or so\n  python-namespace: n\n  holder: n::Ptr", 2),
])
def test_units_are_known_in_advance(project, installed, arguments, settings, count):
    project.write({
        "ops/a.hpp": "namespace n { template <class T> struct Ptr {};"
                     "namespace v1 { class A { public: A(Ptr<A>); }; } }",
        "opextract.yaml": f"headers: [ops]\n{settings}\n",
        "CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.20)
            project(units CXX)
            find_package(opextract REQUIRED)
            add_library(ops INTERFACE)
            opextract_add_metadata(metadata TARGET ops OUTPUT ops.json)
            opextract_generate(bindings GENERATOR pybind11 METADATA metadata {arguments})
            file(GENERATE OUTPUT expected.txt
                 CONTENT "$<TARGET_PROPERTY:bindings,OPEXTRACT_SOURCES>")
        """})
    configure(project.folder, installed, "Ninja")
    build(project.folder)
    files = list((project / "build/bindings").iterdir())
    assert set((project / "build/expected.txt").read_text().split(";")) == set(map(str, files))
    assert len(files) == count + 4
    text = "".join(path.read_text() for path in files)
    assert '"v1/A"' in text and "is_holder(Tag<::n::Ptr<T>>)" in text
