"""The CMake package, depfiles and compilation databases, with real CMake, Ninja and Make."""
import json
import os
import shutil
import subprocess

import pytest
from conftest import PROGRAM, REPOSITORY, Project, make, ops_of

GENERATORS = ["Ninja", "Unix Makefiles"]

LIBRARY = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(lib C CXX)
        add_library(base INTERFACE)
        target_include_directories(base INTERFACE "base dir")
        target_compile_definitions(base INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:WIDTH=4>")
        target_compile_features(base INTERFACE cxx_std_20)
        add_library(lib EXCLUDE_FROM_ALL src/ops.cpp)
        target_include_directories(lib PUBLIC include)
        target_compile_definitions(lib PRIVATE [[LABEL="a 'b' &c"]])
        target_compile_options(lib PRIVATE -fconserve-stack -Werror -Wlogical-op)
        target_link_libraries(lib PRIVATE base)
        target_precompile_headers(lib PRIVATE src/precompiled.hpp)
        add_library(tool EXCLUDE_FROM_ALL tool/main.cpp tool/ops.cpp include/helper.c)
        target_compile_definitions(tool PRIVATE WIDTH=9)

        find_package(opextract 1 REQUIRED)
        opextract_add_metadata(metadata TARGET lib HEADERS include/ops.hpp OUTPUT out/ops.json
                               BASE Op EXCEPTIONS skip.txt OPTIONS --minimal)
        add_custom_command(OUTPUT copy.json
                           COMMAND ${CMAKE_COMMAND} -E copy out/ops.json copy.json
                           DEPENDS metadata ${CMAKE_BINARY_DIR}/out/ops.json COMMENT Downstream)
        add_custom_target(downstream ALL DEPENDS copy.json)
        """,
    "base dir/op.hpp": '#pragma once\n#include "deep.hpp"\nstruct Op {};\n',
    "base dir/deep.hpp": "#define ARGUMENT int size\n",
    "include/ops.hpp": """
        #include <op.hpp>
        #ifdef PRECOMPILED
        #error the project's precompiled header was kept
        #endif
        consteval int needs_cxx20() { return 1; }
        struct A : Op { A(ARGUMENT, int (&row)[WIDTH], const char (&label)[sizeof(LABEL)]); };
        struct B : Op {};
        """,
    "src/precompiled.hpp": "#define PRECOMPILED\n",
    "skip.txt": "B\n",
    **dict.fromkeys(["src/ops.cpp", "tool/main.cpp", "tool/ops.cpp", "include/helper.c"], ""),
}


def run(*command, **options):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=False,
                            stderr=subprocess.STDOUT, encoding="utf-8", env=environment, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture
def spaced(project):
    return Project(project / "my library")


def configure(source, build, generator, installed, *options):
    run("cmake", "-S", source, "-B", build, "-G", generator, f"-DCMAKE_PREFIX_PATH={installed}",
        *options)


@pytest.mark.parametrize("generator", GENERATORS)
def test_cmake_rebuilds_exactly_what_it_must(spaced, installed, generator):
    spaced.write(LIBRARY)
    build = spaced / "build dir"
    configure(spaced.folder, build, generator, installed)

    def steps():
        output = run("cmake", "--build", build)
        return [step for step in ("Extracting", "Downstream") if step in output]

    def signatures():
        record, = json.loads((build / "copy.json").read_text())
        return [op["display_name"] for op in record["ops"]]

    assert steps() == ["Extracting", "Downstream"]
    assert signatures() == ["A(int, int (&)[4], const char (&)[9])"]
    assert steps() == []

    spaced.write({"base dir/deep.hpp": "#define ARGUMENT long size\n"})
    assert steps() == ["Extracting", "Downstream"]
    assert signatures()[0].startswith("A(long,")

    spaced.write({"base dir/deep.hpp": "#define ARGUMENT long size // a comment\n"})
    assert steps() == ["Extracting"]
    assert steps() == []

    spaced.write({"skip.txt": ""})
    assert steps() == ["Extracting", "Downstream"]
    assert signatures()[1] == "B()"

    spaced.write({"base dir/op.hpp": "#define ARGUMENT long size\nstruct Op {};\n"})
    (spaced / "base dir/deep.hpp").unlink()
    assert steps() == ["Extracting"]
    assert steps() == []

    (build / "out/ops.json").unlink()
    assert steps() == ["Extracting", "Downstream"]
    assert steps() == []


@pytest.mark.parametrize("generator", GENERATORS)
def test_flags_from_a_database_that_cmake_wrote(spaced, installed, generator):
    spaced.write({**LIBRARY, "tool/local.hpp": "class L { public: L(int (&row)[WIDTH]); };"})
    configure(spaced.folder, spaced / "build", generator, installed,
              "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
    headers = "include/ops.hpp", "tool/local.hpp"
    ops = ops_of(spaced.extract("-p", "build", *headers, "--base", "Op"))
    assert ops["A"]["display_name"] == "A(int, int (&)[4], const char (&)[9])"
    ops = ops_of(spaced.extract("-p", "build/compile_commands.json", *headers))
    assert ops["L"]["display_name"] == "L(int (&)[9])"
    ops = ops_of(spaced.extract("-p", "build", *headers, "-UWIDTH", "-DWIDTH=2"))
    assert ops["L"]["display_name"] == "L(int (&)[2])"


def test_database_paths_are_relative_to_the_entry(project):
    command = "ccache g++ -I../inc -include first.hpp -MD -MF -Dx.d -o -DOOPS -c ../src/a.cpp"
    project.write({
        "out/compile_commands.json": json.dumps(
            [{"directory": str(project / "out"), "command": command, "file": "../src/a.cpp"}]),
        "inc/first.hpp": "using Size = long;",
        "src/a.hpp": "#ifndef OOPS\nclass A { public: A(Size); };\n#endif"})
    assert list(ops_of(project.extract("-p", "out", "src/a.hpp"))) == ["A"]
    assert sorted(os.listdir(project / "out")) == ["compile_commands.json"]


@pytest.mark.parametrize("text", ["", "[]", "{}", '[{"file": "a.cpp"}]', '[{"directory": "/'])
def test_bad_database(project, text):
    project.write({"compile_commands.json": text, "a.hpp": "class A { public: A(int); };"})
    assert "compile_commands.json: " in project.run("-p", ".", "a.hpp", status=2).stderr


@pytest.mark.parametrize("generator", GENERATORS)
def test_cmake_example(project, installed, generator):
    configure(REPOSITORY / "examples/cmake", project.folder, generator, installed)
    run("cmake", "--build", project.folder)
    assert "net::DepthwiseConv" in (project / "ops.csv").read_text()


def test_make_example(spaced):
    for folder in "examples/make", "testdata/headers":
        shutil.copytree(REPOSITORY / folder, spaced / folder, ignore=lambda *_: ["build"])

    def steps():
        output = make(f"OPEXTRACT='{PROGRAM}'", cwd=spaced / "examples/make")
        return [step for step in ("--base", "audit") if step in output]

    def append(name, text):
        with open(spaced / "testdata/headers/net" / name, "a", encoding="utf-8") as file:
            file.write(text)

    assert steps() == ["--base", "audit"]
    assert steps() == []
    append("op.hpp", "// a comment\n")
    assert steps() == ["--base"]
    assert steps() == []
    append("ops/new.hpp", '#include "net/ops/cast.hpp"\nstruct New : net::Identity {};\n')
    assert steps() == ["--base", "audit"]


@pytest.mark.parametrize("name", ["a b", "a#b", "a$b", "a:b", "a=b", "a|b", "a%b", "a*b", "a(b)c",
                                  "a'b&c", "$(shell touch x)", "卷积"])
def test_make_reads_any_path_in_a_depfile(project, name):
    project.write({f"{name}/a.hpp": "class A { public: A(int); };",
                   "Makefile": "out.json:\n\t@echo stale\n-include out.d\n"})
    project.run(f"{name}/a.hpp", "--out", "out.json", "--depfile", "out.d")
    assert "stale" not in make(cwd=project.folder)
    os.utime(project / "out.json", (1, 1))
    assert "stale" in make(cwd=project.folder)
    (project / "out.json").touch()
    shutil.rmtree(project / name)
    assert "stale" in make(cwd=project.folder)
    assert not (project / "x").exists()


def test_a_path_that_no_depfile_can_hold_is_refused(project):
    project.write({"a;b/a.hpp": "class A { public: A(int); };"})
    result = project.run("a;b/a.hpp", "--out", "out.json", "--depfile", "out.d", status=2)
    assert "a;b/a.hpp" in result.stderr
    assert not (project / "out.json").exists()
