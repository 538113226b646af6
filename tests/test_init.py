"""opextract init, on a small project of each kind."""
import json
import os
import re

import pytest

NAMES = ["Add", "Mul", "Pool"]
OPS = [f"net::{name}" for name in NAMES]
BASE = "#pragma once\nnamespace net { struct Op { virtual ~Op(); virtual void run() = 0; }; }\n"


def headers(text, folder="include/net/ops", names=NAMES):
    """One header for each name, which takes the place of NAME in the text."""
    return {f"{folder}/{name.lower()}.hpp": f"#pragma once\n{text}\n".replace("NAME", name)
            for name in names}


def subclasses(folder="include/net/ops", names=NAMES, before="", argument="int"):
    return headers(f'#include "net/op.hpp"\n{before}\n'
                   f"namespace net {{ struct NAME : Op {{ NAME({argument}); void run(); }}; }}",
                   folder, names)


@pytest.fixture
def library(project):
    project.write({"include/net/op.hpp": BASE, **subclasses()})
    return project


def init(project, *arguments):
    """The file's lines, less comments and indentation, as {key: [value]}."""
    printed = project.run("init", *arguments).stdout
    assert printed == (project / "opextract.yaml").read_text()
    keys = {}
    for key, value in re.findall(r"^ *(?:([\w-]+):|-) ?(.*)", printed, re.M):
        values = keys.setdefault(key, []) if key else list(keys.values())[-1]
        values += [value] * bool(value)
    return keys


def listed(project):
    return sorted(project.run("show", "*", "--names").stdout.split())


def refusal(project, *arguments, status=1):
    said = project.run("init", *arguments, status=status).stderr
    assert not (project / "opextract.yaml").exists()
    return said


@pytest.mark.parametrize("folder", ["tests/ops", "third_party/x/ops", ".cache/ops", "build/ops",
                                    "release/ops", "include/net/ops/tests"])
def test_only_the_projects_own_headers_count(library, folder):
    library.write({"release/CMakeCache.txt": "", **subclasses(folder, list("ABCDEFGH"))})
    assert init(library)["headers"] == ["include/net/ops"]
    assert listed(library) == OPS


def test_a_family_needs_no_telling_names(project):
    project.write({"lib/fx/effect.hpp": "#pragma once\nstruct Effect { virtual ~Effect(); };",
                   **headers('#include "fx/effect.hpp"\nstruct NAME : Effect {};', "lib/fx/stock")})
    keys = init(project)
    assert (keys["headers"], keys["base"]) == (["lib/fx/stock"], ["Effect"])
    assert keys["python-namespace"] == ["'::'"]


def test_the_runners_up_are_named(library):
    library.write(subclasses("src/backend/ops", ["Fast"]))
    assert "\n# headers: src/backend/ops  # " in library.run("init").stdout


def test_a_telling_base_beats_a_slightly_wider_one(project):
    project.write({"include/net/op.hpp": """
        #pragma once
        namespace net { struct Counted {}; struct Op : Counted {}; }""", **subclasses(),
                   "include/net/ops/cache.hpp": """
        #include "net/op.hpp"
        namespace net { struct Cache : Counted {}; }"""})
    assert init(project)["base"] == ["net::Op"]


def test_plain_structs_in_an_inline_namespace(project):
    project.write(headers("namespace net { inline namespace v2 { namespace op {\n"
                          "struct NAME { int axis = 0; }; } } }"))
    keys = init(project)
    assert (keys["op"], keys["python-namespace"]) == (["net::op::*"], ["net::op"])
    assert len(listed(project)) == 3


def test_functions_without_their_companions(project):
    names = list("ABCDEFGH")
    project.write(headers("namespace net { int NAME(int); }", names=names))
    project.write(headers("namespace net { namespace native { int NAME(int); } }",
                          names=[f"{name}_native" for name in [*names, "X", "Y"]]))
    project.write(headers("namespace net {}", names=["X", "Y"]))
    keys = init(project)
    assert (keys["op"], keys["exclude"]) == (["net::*"], ["include/net/ops/*_native.hpp"])
    assert listed(project) == [f"net::{name}" for name in names]


def test_an_op_that_ends_like_the_companions_stays(project):
    names = [*"ABCDEFGHIJ", "Go_native"]
    project.write(headers("namespace net { int NAME(int); }", names=names))
    project.write(headers("namespace net { namespace native { int NAME(int); } }",
                          names=[f"{name}_native" for name in names]))
    init(project)
    assert listed(project) == sorted(f"net::{name}" for name in names)


def test_subclasses_for_a_platform_are_left_out(library):
    for name in NAMES:
        library.write({f"include/net/ops/arm/{name.lower()}_arm.hpp": f"""
            #include "net/ops/{name.lower()}.hpp"
            namespace net {{ struct {name}Arm : {name} {{ {name}Arm(); }}; }}"""})
    assert init(library)["exclude"] == ["include/net/ops/arm"]


def test_class_templates(project):
    project.write({"net/layer.hpp": "#pragma once\ntemplate <class T> struct Layer {};",
                   **headers('#include "net/layer.hpp"\n'
                             "template <class T> struct NAME : Layer<T> { NAME(T); };",
                             "net/layers")})
    assert init(project)["base"] == ["Layer<float>"]
    assert listed(project) == [f"{name}<float>" for name in NAMES]


@pytest.mark.parametrize("members, builder", [
    ("static void build(int NAME_size); void print(int);", ["build"]),
    ("NAME(); void configure(int NAME_size); void run(int NAME_size);", ["configure"]),
    ("NAME(); void wire(int NAME_size);", ["wire"]),
    ("NAME(int NAME_size); void configure(int NAME_size);", None),
    ("NAME(); void forward(int NAME_size); void load(int);", None)])
def test_builders(project, members, builder):
    project.write({"ops/all.hpp": 'template <class T> struct Op {};\n#include "all.h.inc"\n',
                   "ops/all.h.inc": "".join(f"struct NAME : Op<NAME> {{ {members} }};\n"
                                            .replace("NAME", name) for name in NAMES)})
    keys = init(project)
    assert (keys["base"], keys.get("builder")) == (["Op"], builder)


def test_generated_ops_among_headers_of_utilities(project):
    ops = "".join(f"struct Op{number} : Op {{}};" for number in range(12))
    project.write({"dialect/all.hpp": f"namespace net {{ struct Op {{}}; {ops} }}",
                   **headers("namespace net { void useNAME(); }", "dialect/utilities")})
    assert init(project, "dialect")["base"] == ["net::Op"]


def test_a_plain_library(project):
    project.write({"include/xml/node/node.hpp": "namespace xml { class Node {}; Node parse(); }",
                   "include/xml/text.hpp": "namespace xml { class Text {}; class Name {}; }",
                   "src/scanner.hpp": "namespace xml { class Scanner {}; }"})
    keys = init(project)
    assert (keys["headers"], keys["api"]) == (["include/xml"], ["xml"])
    assert {entry["name"] for record in project.extract() for entry in record["classes"]} == {
        "Node", "Text", "Name"}


def test_a_generated_header_in_a_build_folder(library):
    library.write({"src/export.h.in": "", "tests/net/export.h": "#error not this one",
                   **subclasses(before="#include <net/export.h>")})
    assert "src/export.h.in" in refusal(library)
    library.write({"build/gen/net/export.h": ""})
    assert init(library)["include-directories"] == ["include", "build/gen"]


def test_the_compiler_picks_among_namesakes(library):
    library.write({"a/dep.hpp": "", "b/dep.hpp": "", "c/dep.hpp": "#define DEP 1",
                   **subclasses(before='#include <dep.hpp>\n#if !DEP\n#error old\n#endif')})
    assert init(library)["include-directories"] == ["include", "c"]


def test_an_installed_copy_does_not_stand_in_for_the_project(library):
    library.write({"../installed/net/op.hpp": BASE})
    printed = library.run("init", env={"CPLUS_INCLUDE_PATH": str(library / "../installed")}).stdout
    assert "\ninclude-directories: include\n" in printed


@pytest.mark.parametrize("before, argument, key, value", [
    ("#ifndef CPU_ONLY\n#include <no_gpu_here.h>\n#endif", "int", "define", "CPU_ONLY"),
    ("#if defined(LEAN)\n#else\n#include <no_gpu_here.h>\n#endif", "int", "define", "LEAN"),
    ("class NET_API NAMEHelper { public: int a; };", "int", "define", "NET_API="),
    ("", "NET_INDEX", "define", "NET_INDEX=long"),
    ("", "Shape", "include", "net/shape.hpp"),
    ("", "std::size_t", "include", "cstddef"),
    ("template <class T> concept NAMEish = true;", "int", "std", "c++20"),
    ("void NAME_check() throw(int);", "int", "std", "c++14")])
def test_what_the_headers_lack_is_supplied(library, before, argument, key, value):
    library.write({"include/net/shape.hpp": "#pragma once\nnamespace net { struct Shape {}; }",
                   "CMakeLists.txt": "add_compile_definitions(NET_INDEX=long)\n",
                   **subclasses(before=before, argument=argument)})
    assert init(library)[key] == [value]
    assert listed(library) == OPS


def test_a_header_that_nothing_cures_is_excluded(library):
    library.write({"include/net/shape.hpp": "#pragma once\nstruct Shape {};",
                   "include/net/ops/b[a]d.hpp": "struct Bad { Bad(Shape, Nowhere); };"})
    keys = init(library)
    assert keys["exclude"] == [r"include/net/ops/b\[a]d.hpp"] and "include" not in keys
    assert listed(library) == OPS


def test_a_cure_that_breaks_the_others_is_withdrawn(library):
    library.write({"include/net/shape.hpp": "#pragma once\nstruct Shape {};\n#define run 1",
                   "include/net/ops/odd.hpp": "struct Odd { Odd(Shape); };"})
    keys = init(library)
    assert keys["exclude"] == ["include/net/ops/odd.hpp"] and "include" not in keys


def test_it_fails_if_most_headers_do(library):
    library.write({**subclasses(names=list("BCDEF"), before="#include <absent/dep.hpp>"),
                   **subclasses("src/backend/ops", ["Fast"])})
    said = refusal(library)
    assert "'absent/dep.hpp' file not found" in said and "init 'src/backend/ops'" in said
    library.write({"../elsewhere/absent/dep.hpp": ""})
    assert init(library, "-I../elsewhere")["include-directories"] == ["../elsewhere", "include"]


def test_a_compilation_database(library):
    library.write({**subclasses(argument="INDEX"), "build/compile_commands.json": json.dumps([
        {"directory": str(library.folder), "file": "a.cpp",
         "command": "c++ -Iinclude -DINDEX=int -c a.cpp"}])})
    keys = init(library)
    assert keys["compile-commands"] == ["build/compile_commands.json"]
    assert "include-directories" not in keys and "std" not in keys
    assert listed(library) == OPS


def test_a_broken_database_is_passed_over(library):
    library.write({"compile_commands.json": "[{"})
    assert "compile-commands" not in init(library)


def test_a_folder_outside_the_working_directory(project):
    project.write({"../lib/include/net/op.hpp": BASE, **subclasses("../lib/include/net/ops")})
    keys = init(project, "../lib/include/net/ops/")
    assert keys["include-directories"] == [str(project.folder.parent / "lib/include")]
    assert listed(project) == OPS


def test_given_options_stand(library):
    keys = init(library, "--op", "net::P*", "--std", "c++14", "-DA=b: #c", "-j1")
    assert (keys["op"], keys["std"], keys["define"]) == (["net::P*"], ["c++14"], ["'A=b: #c'"])
    assert "base" not in keys and "jobs" not in keys
    assert listed(library) == ["net::Pool"]


@pytest.mark.parametrize("top", ["a b #c: d", "运算 é", "@list", "-", "*[x]", "it's", "null",
                                 "a\u2028base: b"])
def test_any_path_stays_text(project, top):
    project.write({f"{top}/net/op.hpp": BASE, f"{top}/net/ops/bad.hpp": "Nowhere x;",
                   **subclasses(f"{top}/net/ops")})
    project.run("init")
    assert listed(project) == OPS


def test_it_never_replaces_a_file(library):
    library.write({"opextract.yaml": "not: [even yaml"})
    assert "never replaces" in library.run("init", status=2).stderr
    assert (library / "opextract.yaml").read_text() == "not: [even yaml"
    (library / "opextract.yaml").unlink()
    (library / "opextract.yaml").symlink_to("absent")
    library.run("init", status=2)
    assert not (library / "absent").exists()


def test_a_project_file_above_is_not_read(library):
    library.write({"../opextract.yaml": "unknown: key"})
    assert init(library)["base"] == ["net::Op"]


def test_loops_and_pipes_do_not_hold_it_up(library):
    (library / "include/loop").symlink_to("..")
    os.mkfifo(library / "include/pipe.hpp")
    assert init(library)["headers"] == ["include/net/ops"]


def test_no_answer(project):
    assert "no C++ header" in refusal(project)
    assert "there is no folder ops" in refusal(project, "ops", status=2)
    project.write({"ops/a.hpp": "#define A 1"})
    assert "no header in ops declares" in refusal(project, "ops")
    project.write({"ops/a.hpp": "struct A {};"})
    assert "the given options find nothing" in refusal(project, "ops", "--base", "B")


def test_a_sample_that_misleads_is_overruled(project):
    names = [f"N{i:02}" for i in range(99)]
    project.write({"include/net/op.hpp": "#pragma once\nnamespace net { struct Node {}; "
                                         "struct Op : Node {}; }", **subclasses(names=names),
                   "include/net/ops/a.hpp": '#include "net/op.hpp"\nstruct A : net::Node {};'})
    assert init(project)["base"] == ["net::Node"]
    assert len(listed(project)) == 100
