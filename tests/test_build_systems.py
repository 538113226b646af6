"""The CMake package, the recipes and depfiles, with the real tools. $CMAKE picks another CMake."""
import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import PROGRAM, REPOSITORY, Project, make, ops_of

CMAKE = os.environ.get("CMAKE", "cmake")
GENERATORS = ["Ninja", "Unix Makefiles"]
EACH_GENERATOR = ["Ninja", pytest.param("Unix Makefiles", marks=pytest.mark.heavy)]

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
        #ifndef PRECOMPILED
        #error the project's precompiled header was lost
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
    run(CMAKE, "-S", source, "-B", build, "-G", generator, f"-DCMAKE_PREFIX_PATH={installed}",
        *options)


@pytest.mark.parametrize("generator", EACH_GENERATOR)
def test_cmake_rebuilds_exactly_what_it_must(spaced, installed, generator):
    spaced.write(LIBRARY)
    build = spaced / "build dir"
    configure(spaced.folder, build, generator, installed)

    def steps():
        output = run(CMAKE, "--build", build)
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


@pytest.mark.parametrize("generator", EACH_GENERATOR)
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


VARIANTS = """
    #include <cstddef>
    #ifdef NDEBUG
    class Build { public: Build(int release); };
    #else
    class Build { public: Build(int debug, bool check); };
    #endif
    #ifdef __OPTIMIZE__
    class Fast { public: Fast(const char (&text)[sizeof(TEXT)]); };
    #endif
    #if defined FROM_FLAGS && defined FROM_OPTIONS && defined FROM_DIRECTORY && !defined UNDONE
    class Flagged { public: Flagged(int flagged); };
    #endif
    #if !defined __cpp_rtti && __cplusplus == 201402 && !defined __STRICT_ANSI__
    class Dialect { public: Dialect(int dialect); };
    #endif
    #if defined __PIC__ && defined lib_EXPORTS
    class Shared { public: Shared(int shared); };
    #endif
    #ifdef __aarch64__
    class Arm { public: Arm(int neon); };
    #endif
    """

# The metadata is asked for in another directory, and `other` shares the library's source.
VARIANT_LIBRARY = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(lib CXX)
        set(CMAKE_EXPORT_COMPILE_COMMANDS ${EXPORT_ALL})
        add_library(other EXCLUDE_FROM_ALL lib/ops.cpp)
        add_subdirectory(lib)
        find_package(opextract REQUIRED)
        opextract_add_metadata(metadata TARGET net::lib OUTPUT ops.json
                               HEADERS "$<1:${CMAKE_SOURCE_DIR}/lib/all.hpp>")
        """,
    "lib/CMakeLists.txt": r"""
        string(APPEND CMAKE_CXX_FLAGS " -DFROM_FLAGS -save-temps=obj")
        add_compile_definitions(FROM_DIRECTORY UNDONE)
        add_library(lib SHARED special.cpp ops.cpp)
        set_source_files_properties(special.cpp PROPERTIES COMPILE_OPTIONS -frtti)
        add_library(net::lib ALIAS lib)
        set_target_properties(lib PROPERTIES CXX_STANDARD 14)
        target_compile_options(lib PRIVATE -DFROM_OPTIONS -UUNDONE -fno-rtti)
        target_compile_definitions(lib PUBLIC "TEXT=\"a\;$b\"")
        """,
    "lib/all.hpp": VARIANTS,
    "lib/ops.cpp": '#include "all.hpp"\n',
    "lib/special.cpp": "",
}


def constructors_listed(path):
    return {name: [argument["name"] for argument in op["constructors"][0]["args"]]
            for name, op in ops_of(json.loads(path.read_text())).items()}


def constructors_compiled(build):
    """The same, from the preprocessed source that the compiler kept as it built the library."""
    preprocessed, = build.glob("lib/**/ops*.ii")
    return {name: re.findall(r"(\w+)(?:,|$|\)\[)", arguments) for name, arguments
            in re.findall(r"class (\w+) { public: \w+\((.*)\); };", preprocessed.read_text())}


@pytest.mark.parametrize("generator", EACH_GENERATOR)
@pytest.mark.parametrize("configuration, expected", [
    ("Debug", {"Build": ["debug", "check"]}),
    ("Release", {"Build": ["release"], "Fast": ["text"]})])
def test_cmake_sees_what_the_compiler_sees(spaced, installed, generator, configuration, expected):
    spaced.write(VARIANT_LIBRARY)
    build = spaced / "build"
    configure(spaced.folder, build, generator, installed, f"-DCMAKE_BUILD_TYPE={configuration}",
              f"-DEXPORT_ALL={generator == 'Ninja'}")
    assert "warning" not in run(CMAKE, "--build", build)
    assert constructors_listed(build / "ops.json") == constructors_compiled(build) == {
        **expected, "Flagged": ["flagged"], "Dialect": ["dialect"], "Shared": ["shared"]}
    assert ("(&)[5]" in (build / "ops.json").read_text()) == ("Fast" in expected)


def test_cmake_with_several_configurations(project, installed):
    project.write(VARIANT_LIBRARY)
    configure(project.folder, project / "build", "Ninja Multi-Config", installed)
    for configuration, first in ("Release", "release"), ("Debug", "debug"):
        run(CMAKE, "--build", project / "build", "--config", configuration, "--target", "metadata")
        assert constructors_listed(project / "build/ops.json")["Build"][0] == first


@pytest.mark.heavy
def test_cmake_with_a_cross_compiler(project, installed):
    project.write(VARIANT_LIBRARY)
    build = project / "build"
    configure(project.folder, build, "Ninja", installed, "-DCMAKE_SYSTEM_NAME=Linux",
              "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++")
    assert "warning" not in run(CMAKE, "--build", build)
    assert constructors_listed(build / "ops.json") == constructors_compiled(build)
    assert "Arm" in constructors_compiled(build)


@pytest.mark.parametrize("before, after", [
    ("add_library(lib INTERFACE)", ""), ("add_library(lib INTERFACE IMPORTED)", ""),
    ("add_library(lib EXCLUDE_FROM_ALL a.c)", ""), ("add_library(lib EXCLUDE_FROM_ALL a.cpp)", ""),
    ("", "add_library(lib INTERFACE)"),
    ("", "add_library(lib EXCLUDE_FROM_ALL a.cpp)\n"
         "set_target_properties(lib PROPERTIES COMPILE_FLAGS -DLATE)")])
def test_cmake_takes_any_kind_of_library_and_a_project_file(project, installed, before, after):
    project.write({
        "opextract.yaml": "headers: ops\nexclude: '*/broken.hpp'\nout: elsewhere.json\n",
        "ops/a.hpp": "#include <size.hpp>\n#if NDEBUG && GIVEN && __cplusplus > 201703\n"
                     "class A { public: A(Size a, const char *b = TEXT); };\n#endif\n"
                     "#ifdef LATE\nclass Late { public: Late(); };\n#endif\n",
        "ops/broken.hpp": "Missing x;", "sub/inc/size.hpp": "using Size = long;",
        "sub/a.c": "", "sub/a.cpp": "",
        "sub/CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.20)
            project(lib C CXX)
            find_package(opextract REQUIRED)
            {before}
            opextract_add_metadata(metadata TARGET lib OUTPUT ops.json)
            {after}
            target_include_directories(lib INTERFACE inc)
            target_compile_definitions(lib INTERFACE "GIVEN=1" "TEXT=\\"a\\\\;b\\"")
            target_compile_features(lib INTERFACE cxx_std_20)
            """})
    build = project / "build=1%"
    configure(project / "sub", build, "Ninja", installed, "-DCMAKE_BUILD_TYPE=Release")
    run(CMAKE, "--build", build)
    ops = ops_of(json.loads((build / "ops.json").read_text()))
    assert list(ops) == ["A"] + ["Late"] * ("LATE" in after)
    assert ops["A"]["file"] == "ops/a.hpp"
    assert "Extracting" not in run(CMAKE, "--build", build)
    project.write({"opextract.yaml": "headers: ops/a.hpp\n"})
    assert "Extracting" in run(CMAKE, "--build", build)


def build_metadata(project, installed, lines, generator="Ninja", *options):
    """Builds only the target `metadata` of a project with these lines, and returns its ops."""
    project.write({"l.cpp": "", "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\n"
                   f"project(p CXX)\nfind_package(opextract REQUIRED)\n{lines}"})
    configure(project.folder, project / "build", generator, installed, *options)
    run(CMAKE, "--build", project / "build", "--target", "metadata")
    return ops_of(json.loads((project / "build/ops.json").read_text()))


METADATA = "opextract_add_metadata(metadata TARGET lib HEADERS a.hpp OUTPUT ops.json {})\n"

# Each way to generate a header makes one that a.hpp needs. Sources that must not be compiled are
# broken.
GENERATING = {
    "a.hpp": "".join(f"#include <{name}>\n" for name in (
        "listed.hpp", "sibling.h", "linked.hpp", "objects.inc", "late.hpp", "sub/below.hpp",
        "sub/target.hpp")) + "class A { public: A(Index); };",
    "text.in": "using Index = long;\n", "broken.cpp": "#error built\n", "sub/empty.cpp": "",
    "sub/CMakeLists.txt": """
        copy_to(below.hpp)
        add_library(below STATIC empty.cpp below.hpp)
        copy_to(target.hpp)
        add_custom_target(for_import DEPENDS target.hpp)
        """}
GENERATING_LINES = """
    function(copy_to name)
      add_custom_command(OUTPUT ${name} ${ARGN} DEPENDS ${CMAKE_SOURCE_DIR}/text.in
                         COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/text.in ${name}
                         COMMAND ${CMAKE_COMMAND} -E touch ${name} ${ARGN})
    endfunction()
    add_subdirectory(sub)
    add_library(far::away INTERFACE IMPORTED)
    add_dependencies(far::away for_import)
    copy_to(objects.inc)
    add_custom_target(tables DEPENDS objects.inc)
    add_library(objects OBJECT broken.cpp)
    add_dependencies(objects tables)
    copy_to(linked.hpp)
    add_library(linked STATIC broken.cpp ${CMAKE_BINARY_DIR}/linked.hpp)
    add_library(net::linked ALIAS linked)
    copy_to(listed.hpp)
    copy_to(sibling.h sibling.cpp)
    add_library(lib STATIC broken.cpp listed.hpp sibling.cpp $<TARGET_OBJECTS:objects>)
    target_include_directories(lib PUBLIC ${CMAKE_BINARY_DIR})
    target_link_libraries(lib PRIVATE $<BUILD_INTERFACE:net::linked> below far::away)
    """ + METADATA.format("") + """
    copy_to(late.hpp)
    add_custom_target(late DEPENDS late.hpp)
    add_dependencies(lib late)
    opextract_add_metadata(second TARGET lib HEADERS a.hpp OUTPUT second.json)
    opextract_generate(table GENERATOR cpp METADATA second ADD_TO lib)
    """


@pytest.mark.parametrize("generator", EACH_GENERATOR)
def test_cmake_waits_for_generated_headers(project, installed, generator):
    project.write(GENERATING)
    assert list(build_metadata(project, installed, GENERATING_LINES, generator)) == ["A"]
    again = CMAKE, "--build", project / "build", "--target", "metadata"
    assert not re.search("Extracting|Generating", run(*again))
    project.write({"text.in": "using Index = short;\n"})
    run(*again)
    assert '"short"' in (project / "build/ops.json").read_text()


@pytest.mark.parametrize("generator", EACH_GENERATOR)
def test_cmake_takes_a_pattern(project, installed, generator):
    project.write({"ops/a_op.hpp": "class A { public: A(int); };", "ops/other.hpp": "broken"})
    lines = "add_library(lib l.cpp)\n" + METADATA.format("").replace("a.hpp", "ops/*_op.hpp")
    assert list(build_metadata(project, installed, lines, generator)) == ["A"]
    project.write({"ops/b_op.hpp": "class B { public: B(int); };"})
    run(CMAKE, "--build", project / "build", "--target", "metadata")
    assert list(ops_of(json.loads((project / "build/ops.json").read_text()))) == ["A", "B"]


OWN_STEP = """
    add_custom_command(OUTPUT {0} COMMAND ${{CMAKE_COMMAND}} -E touch {0}
                       DEPENDS metadata ${{CMAKE_BINARY_DIR}}/ops.json)
    target_sources(lib PRIVATE {0})
    """


@pytest.mark.parametrize("generator", EACH_GENERATOR)
@pytest.mark.parametrize("arguments, lines", [
    ("", "opextract_generate(table GENERATOR cpp METADATA metadata ADD_TO lib)"),
    ("", OWN_STEP.format("table.cpp")), ("WAIT_FOR", OWN_STEP.format("table.hpp"))],
    ids=["generator", "source", "header"])
def test_a_library_may_hold_what_is_made_from_its_metadata(project, installed, generator, arguments,
                                                           lines):
    project.write({"a.hpp": "class A { public: A(int); };"})
    build_metadata(project, installed,
                   "add_library(lib l.cpp)\n" + METADATA.format(arguments) + lines, generator)
    run(CMAKE, "--build", project / "build")
    assert (project / "build/liblib.a").exists()


@pytest.mark.parametrize("lines", [
    "add_library(lib l.cpp)\nset_property(TARGET lib PROPERTY INTERFACE_COMPILE_DEFINITIONS -DON)",
    "add_library(lib l.cpp)\ntarget_compile_options(lib INTERFACE -DON=1 -fconserve-stack)",
    "add_library(lib STATIC IMPORTED)\nset_target_properties(lib PROPERTIES IMPORTED_CONFIGURATIONS"
    " Release IMPORTED_LOCATION_RELEASE /l.a"
    " INTERFACE_COMPILE_DEFINITIONS $<$<CONFIG:Release>:ON>)"],
    ids=["definition", "option", "imported"])
def test_cmake_gives_what_the_library_gives_its_users(project, installed, lines):
    project.write({"a.hpp": "#if ON\nclass A { public: A(int); };\n#endif\n"})
    assert list(build_metadata(project, installed, f"{lines}\n" + METADATA.format(""), "Ninja",
                               "-DCMAKE_BUILD_TYPE=Profile",
                               "-DCMAKE_MAP_IMPORTED_CONFIG_PROFILE=Release")) == ["A"]


@pytest.mark.parametrize("generator", EACH_GENERATOR)
def test_cmake_passes_names_whole_and_sees_fragments(project, installed, generator):
    project.write({"at::decoy": "", "more.inc": "namespace at { int abs(int); }", "a.hpp": """
        #include "more.inc"
        template <class, class> struct Layer {};
        // Plain words.
        struct Dense : Layer<float, const char *> { static void build(int units); };
        namespace api { struct Node { template <class T> int operator[](T); }; }
        """})
    options = ('BASE "Layer<float, const char *>" OPTIONS --op at::* --builder build --api api '
               "--template api::Node::operator[]<int> --all-comments")
    lines = "add_library(lib l.cpp)\n" + METADATA.format(options)
    assert list(build_metadata(project, installed, lines, generator)) == ["Dense"]
    document = (project / "build/ops.json").read_text()
    assert all(text in document for text in ("at::abs", "units", "operator[]<int>", "Plain words."))
    project.write({"more.inc": "namespace at { int neg(int); }"})
    run(CMAKE, "--build", project / "build", "--target", "metadata")
    assert "at::neg" in (project / "build/ops.json").read_text()


@pytest.mark.parametrize("wanted, found", [("0.1...<1.0", False), ("0.1...0.9", False),
                                           ("0.1...<99", True), ("99", False)])
def test_cmake_version_ranges(project, installed, wanted, found):
    project.write({"CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.20)
        project(p NONE)
        find_package(opextract {wanted} QUIET)
        file(WRITE found "${{opextract_FOUND}}")
        """})
    configure(project.folder, project / "build", "Ninja", installed)
    assert (project / "found").read_text() == str(int(found))


def vendor(project, how):
    shutil.copytree(REPOSITORY, project / "vendor/opextract", ignore=shutil.ignore_patterns(
        ".*", "build", "testdata", "tests"))
    project.write({"a.hpp": "class A { public: A(int a); };", "CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.20)
        project(user CXX)
        {how}
        add_library(lib INTERFACE)
        opextract_add_metadata(metadata TARGET lib HEADERS a.hpp OUTPUT ops.json)
        opextract_generate(pages GENERATOR markdown METADATA metadata)
        """})


@pytest.mark.heavy
@pytest.mark.parametrize("generator, how", [
    ("Unix Makefiles", "add_subdirectory(vendor/opextract EXCLUDE_FROM_ALL)"),
    ("Ninja", "include(FetchContent)\n"
              'FetchContent_Declare(opextract URL "${CMAKE_SOURCE_DIR}/vendor/opextract")\n'
              "FetchContent_MakeAvailable(opextract)")], ids=["add_subdirectory", "FetchContent"])
def test_cmake_builds_the_program_too(spaced, generator, how):
    vendor(spaced, how)
    build = spaced / "build dir"
    configure(spaced.folder, build, generator, "", "-DOPEXTRACT_MAKE_ARGUMENTS=--silent")
    run(CMAKE, "--build", build)
    assert constructors_listed(build / "ops.json") == {"A": ["a"]}
    assert (build / "pages/index.md").is_file()
    assert not re.search("Building|Extracting", run(CMAKE, "--build", build))
    assert not (spaced / "vendor/opextract/build").exists()


def test_meson_example(spaced, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(PROGRAM), prepend=os.pathsep)
    shutil.copytree(REPOSITORY / "examples/meson", spaced.folder)
    build = spaced / "build"
    run("meson", "setup", build, spaced.folder)
    run("ninja", "-C", build)
    assert constructors_listed(build / "ops.json") == {"net::Scale": ["factor", "check"]}
    assert "no work to do" in run("ninja", "-C", build)
    run("meson", "configure", build, "-Db_ndebug=true")
    run("ninja", "-C", build)
    assert constructors_listed(build / "ops.json") == {"net::Scale": ["factor"]}
    spaced.write({"include/net/ops/shift.hpp":
                  '#include "net/op.hpp"\nstruct Shift : net::Op { Shift(int by); };'})
    run("ninja", "-C", build)
    assert "Shift" in constructors_listed(build / "ops.json")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_meson_precompiled_header_is_read_as_text(project, monkeypatch, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    monkeypatch.setenv("CXX", compiler)
    project.write({"meson.build": "project('p', 'cpp')\n"
                                  "library('l', 'l.cpp', cpp_pch: 'pch/all.hpp')",
                   "l.cpp": "", "pch/all.hpp": "#define WIDE",
                   "a.hpp": "#ifdef WIDE\nclass A { public: A(int); };\n#endif\n"})
    run("meson", "setup", project / "build", project.folder)
    assert list(ops_of(project.extract("a.hpp", "-p", "build"))) == ["A"]


@pytest.mark.heavy
def test_pre_commit_recipe_sees_the_whole_library(project, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(PROGRAM), prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(project.folder.parent / "pre-commit"))
    manual = (REPOSITORY / "docs/build-integration.md").read_text()
    hooks = re.search(r"```yaml\n(.*?)```", manual.split("## pre-commit")[1], re.S)[1]
    settings = "headers: include/net/ops\ninclude-directories: include\nbase: net::Op\n"
    project.write({"opextract.yaml": settings, ".pre-commit-config.yaml": hooks,
                   "include/net/op.hpp": "#pragma once\nnamespace net { struct Op {}; }",
                   **{f"include/net/ops/{name}.hpp":
                      f'#include "net/op.hpp"\nstruct {name} : net::Op {{ {name}(int {name}_); }};'
                      for name in "AB"}})
    project.run("lint", "--registry=op-ids.json", "--update")

    def passes(*git_arguments):
        run("git", *git_arguments, cwd=project.folder)
        return subprocess.call(["pre-commit", "run"], cwd=project.folder) == 0

    run("git", "init", cwd=project.folder)
    assert passes("add", ".")
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Start",
        cwd=project.folder)
    (project / "include/net/ops/A.hpp").write_text(
        "// a comment\n" + (project / "include/net/ops/A.hpp").read_text())
    assert passes("add", ".")
    run("git", "reset", "--hard", cwd=project.folder)
    assert not passes("rm", "include/net/ops/B.hpp")


@pytest.mark.parametrize("generator", EACH_GENERATOR)
def test_cmake_example(project, installed, generator):
    configure(REPOSITORY / "examples/cmake", project.folder, generator, installed)
    run(CMAKE, "--build", project.folder)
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


@pytest.mark.parametrize("name, syntax", [("a b#$:%", "make"), ("a b#$:%=", "ninja")])
def test_ninja_reads_a_depfile(project, name, syntax):
    project.write({f"{name}/a.hpp": "class A { public: A(int); };", "list": f"{name}/a.hpp",
                   "build.ninja": f"""
        rule extract
          command = '{PROGRAM}' @list --out $out --depfile $out.d --depfile-syntax {syntax}
          depfile = $out.d
          restat = 1
        build out.json: extract
        """})
    run("ninja", cwd=project.folder)
    assert "no work to do" in run("ninja", cwd=project.folder)
    project.write({f"{name}/a.hpp": "class A { public: A(long); };"})
    assert "1 op" in run("ninja", cwd=project.folder)


def test_cmake_reads_the_default_depfile(project):
    project.write({"a.hpp": '#include "b.hpp"\nclass A { public: A(int); };', "b.hpp": "",
                   "CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.20)
        project(p NONE)
        set(out ${{CMAKE_BINARY_DIR}}/ops.json)
        add_custom_command(OUTPUT ${{out}} DEPFILE ${{out}}.d COMMENT Extracting COMMAND "{PROGRAM}"
                           ${{CMAKE_SOURCE_DIR}}/a.hpp --out ${{out}} --depfile ${{out}}.d)
        add_custom_target(metadata ALL DEPENDS ${{out}})
        """})
    for generator in GENERATORS:
        configure(project.folder, project / generator[0], generator, "")
        assert ["Extracting" in run(CMAKE, "--build", project / generator[0])
                for _ in range(2)] == [True, False]


def test_a_depfile_keeps_the_links_to_what_was_named(project):
    project.write({"v1/ops/a.hpp": "class A { public: A(int); };", "v1/skip.txt": ""})
    (project / "sdk").symlink_to("v1")
    project.run("sdk/ops", "--exceptions", "sdk/ops/../skip.txt", "-o", "o.json",
                "--depfile", "o.d")
    listed = set((project / "o.d").read_text().split())
    assert {str(project / name) for name in ("sdk/ops", "sdk/ops/a.hpp", "v1/skip.txt")} <= listed
