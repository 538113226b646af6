"""Flags from a compilation database. Where g++ can run the command, it gives the right answer."""
import json
import os
import shlex
import shutil
import subprocess

import pytest
from conftest import ops_of

CHOICE = "#if {}\nclass Yes {{ public: Yes(); }};\n#else\nclass No {{ public: No(); }};\n#endif\n"


def write(project, command, condition="defined WIDE", files=None):
    entry = {"directory": str(project.folder), "file": "a.cpp", "command": f"{command} -c a.cpp"}
    project.write({"compile_commands.json": json.dumps([entry]), "a.hpp": CHOICE.format(condition),
                   **(files or {})})


def choose(project, *options):
    """The class that was listed, and the messages."""
    result = project.run("a.hpp", "-p", ".", *options)
    name, = ops_of(json.loads(result.stdout))
    return name, result.stderr


x86 = pytest.mark.skipif(os.uname().machine != "x86_64", reason="the flags are for x86")


@pytest.mark.parametrize("flags, condition, expected", [
    pytest.param("-march=haswell", "defined __AVX2__", "Yes", marks=x86),
    pytest.param("-mavx2 -mno-avx2", "defined __AVX2__", "No", marks=x86),
    ("-fopenmp -fno-openmp", "defined _OPENMP", "No"),
    ("-funsigned-char -Ofast", "defined __CHAR_UNSIGNED__ && defined __FAST_MATH__", "Yes"),
    ("-fno-threadsafe-statics", "defined __cpp_threadsafe_static_init", "No"),
    ("-std=c++23", "__cplusplus > 202002", "Yes"),
    ("--define-macro WIDE -Wp,-DA,-DB -Xpreprocessor -UB", "WIDE && A && !defined B", "Yes"),
    ("-imacros wide.h", "defined WIDE", "Yes"),
    ("@outer.rsp", "WIDE == 2", "Yes"),
    ("--sysroot=root -I=/sys", "__has_include(<inside.h>)", "Yes"),
    ("-idirafter '$SYSROOT/sys' --sysroot root", "__has_include(<inside.h>)", "Yes"),
    ("-fsanitize=address", "defined __SANITIZE_ADDRESS__", "Yes"),
    ("", "defined __clang__ || defined __llvm__ || __GNUG__ < 5", "No"),
    ("-Wall -Werror -g3 -flto=auto -fno-tree-vrp --param x=1 -pipe", "0", "No"),
])
def test_flags_mean_what_they_do_to_gcc(project, flags, condition, expected):
    write(project, f"g++ {flags}", condition, {
        "wide.h": "#define WIDE", "outer.rsp": "@inner.rsp", "inner.rsp": "'-DWIDE=1 + 1'",
        "root/sys/inside.h": ""})
    words = shlex.split(flags.replace("--param x=1", ""))
    assert f"class {expected}" in subprocess.check_output(
        ["g++", *words, "-E", "a.hpp"], cwd=project.folder, encoding="utf-8")
    name, said = choose(project)
    assert name == expected and "warning" not in said


@pytest.mark.parametrize("command, condition", [
    ("clang-cl /nologo /DWIDE /std:c++20", "WIDE && __cplusplus == 202002"),
    ("nvcc --options-file wide.rsp", "WIDE"),
    ("ccache /opt/bin/aarch64-linux-gnu-g++-12", "defined __aarch64__"),
    ("clang++ -mfpu=neon -target armv7a-none-eabihf", "defined __ARM_NEON"),
    ("clang++ -target x86_64-linux-gnu -Xclang -target-feature -Xclang +avx2", "defined __AVX2__"),
    ("clang++ -Xclang -include-pch -Xclang x.pch -Xclang -include -Xclang wide.h", "WIDE"),
    ("g++ -std=gnu++26", "__cplusplus > 202002"),
])
def test_other_compilers(project, command, condition):
    write(project, command, condition, {
        "wide.rsp": "\ufeff\r\n-DWIDE\r\n".encode(), "wide.h": "#define WIDE 1",
        "wide.h.gch": "junk", "compile_flags.txt": "-Wall"})
    assert choose(project)[0] == "Yes"


def test_what_is_dropped_is_said_once(project):
    entries = [{"directory": ".", "file": f"{name}.cpp", "arguments": [
        "g++", "-march=future", "-fnew-idea", "--odd", "@gone.rsp", "-fno-rtti", f"-D{name}"]}
        for name in "ab"]
    project.write({"db.json": json.dumps(entries), "a.hpp": CHOICE.format("!__cpp_rtti"),
                   "b.hpp": ""})
    for _ in "cold", "cached":
        result = project.run("a.hpp", "b.hpp", "-p", "db.json", "--cache-dir", "cache")
        assert list(ops_of(json.loads(result.stdout))) == ["Yes"]
        unasked, warning = (line for line in result.stderr.splitlines() if "warning" in line)
        assert "could not ask g++" in unasked and "future" in unasked
        assert warning.endswith(": --odd @gone.rsp -march=future -fnew-idea")


def test_a_precompiled_header_without_its_text_is_dropped(project):
    write(project, "g++ -Iprivate -include all.hpp", files={"private/all.hpp.gch": "junk"})
    assert "can't use: -include all.hpp" in choose(project)[1]


def test_paths_are_relative_to_the_entry(project):
    command = "ccache g++ -I../inc -include first.hpp -MD -MF -Dx.d -o -DOOPS -c ../src/a.cpp"
    project.write({
        "out/compile_commands.json": json.dumps(
            [{"directory": str(project / "out"), "command": command, "file": "../src/a.cpp"}]),
        "inc/first.hpp": "using Size = long;",
        "src/a.hpp": "#ifndef OOPS\nclass A { public: A(Size); };\n#endif"})
    assert list(ops_of(project.extract("-p", "out", "src/a.hpp"))) == ["A"]
    assert sorted(os.listdir(project / "out")) == ["compile_commands.json"]


def test_objects_pick_the_command(project):
    entries = "".join(
        json.dumps({"directory": ".", "file": "a.cpp", "command": f"g++ {flags} -c a.cpp"}) + ",\n"
        for flags in ("-o narrow/a.o", "-DWIDE -o wide/a.o"))
    write(project, "", files={"compile_commands.json": f"[{entries}]"})
    assert choose(project)[0] == "No"
    assert choose(project, "--object", "wide/./a.o")[0] == "Yes"
    assert "no command writes b.o" in project.run("a.hpp", "-p.", "--object=b.o", status=2).stderr


def test_response_files_are_dependencies(project):
    write(project, "g++ @a.rsp", "WIDE && OWN", {"a.rsp": "-DWIDE", "own.rsp": "-DOWN"})
    name, _ = choose(project, "--depfile", "o.d", "--depfile-target", "o", "--", "@own.rsp")
    assert name == "Yes"
    assert {str(project / "a.rsp"), str(project / "own.rsp")} <= set(
        (project / "o.d").read_text().split())


@pytest.mark.parametrize("text, cause", [("@a.rsp @a.rsp", "past the limit"), ("-D'A", "quote"),
                                         ("-DA".encode("utf-16"), "UTF-16")])
def test_bad_response_file(project, text, cause):
    write(project, "g++ @a.rsp", files={"a.rsp": text})
    said = project.run("a.hpp", "-p", ".", status=2).stderr
    assert "a.rsp: " in said and cause in said


@pytest.mark.parametrize("text", ["", "[]", "{}", "[1]", '[{"file": "a.cpp"}]', '[{"directory": "/',
                                  '[{"file": "a.cpp", "directory": "."}]'])
def test_bad_database(project, text):
    write(project, "", files={"compile_commands.json": text})
    assert "compile_commands.json:" in project.run("-p", ".", "a.hpp", status=2).stderr


def test_a_compiler_off_the_path_is_run_only_if_asked_and_then_once(project):
    write(project, "./cxx -isystem user", "__cplusplus == 201103 && OWN && USER", {
        "cxx": '#!/bin/sh\necho >> runs\nexec g++ -std=c++11 -isystem "$PWD/sdk" "$@"\n',
        "sdk/own.h": "#define OWN 1", "sdk/both.h": "", "user/both.h": "#define USER 1"})
    project.write({"a.hpp": "#include <vector>\n#include <both.h>\n#if __has_include(<own.h>)\n"
                            "#include <own.h>\n#endif\n" + (project / "a.hpp").read_text()})
    (project / "cxx").chmod(0o755)
    name, said = choose(project)
    assert name == "No" and "--query-compiler" in said and not (project / "runs").exists()

    options = "--query-compiler", "--cache-dir", "cache", "--strict"
    assert choose(project, *options)[0] == "Yes"
    (project / "runs").unlink()
    assert choose(project, *options)[0] == "Yes" and not (project / "runs").exists()
    for answer in (project / "cache/opextract-compilers").iterdir():
        answer.write_text(answer.read_text()[:70])
    assert choose(project, *options)[0] == "Yes"

    project.write({"cxx": "#!/bin/sh\necho 'error: no licence' >&2; exit 1\n"})
    name, said = choose(project, *options)
    assert name == "No" and "could not ask ./cxx" in said and "no licence" in said


def script(project, name, body):
    """A program that adds a line to the file `runs`, and then does `body`."""
    project.write({name: f'#!/bin/sh\necho >> "{project.folder}/runs"\n{body}\n'})
    (project / name).chmod(0o755)


@pytest.mark.parametrize("command, options, is_run", [
    ("tools/g++-99", [], True), ("g++-99", [], True), ("link/g++-99", [], True),
    ("tools/g++-99", ["--query-compiler=false"], False), ("tools/other", [], False),
    ("here/g++", [], False), ("here-g++", [], False),
    ("g++ -Bhere/", [], False), ("g++ -specs=nano.specs", [], False),
    ("g++ -Bhere/", ["--query-compiler"], True)])
def test_what_a_database_may_run(project, monkeypatch, command, options, is_run):
    write(project, command, files={"nano.specs": ""})
    real = subprocess.check_output(["g++", "-print-prog-name=cc1plus"], encoding="utf-8")
    for name in "tools/g++-99", "tools/other", "here/g++", "here/here-g++", "here/cc1plus":
        script(project, name, f'exec {real.strip() if name.endswith("cc1plus") else "g++"} "$@"')
    (project / "link").symlink_to("tools")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{project / 'tools'}:here")
    said = choose(project, *options)[1]
    assert (project / "runs").exists() == is_run
    assert ("warning" in said) == (not is_run and not options)


@pytest.mark.parametrize("compiler", ["g++", "c++", "clang++"])
def test_a_header_sees_the_version_of_its_compiler(project, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    names = ("__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __GNUG__ __GXX_ABI_VERSION __clang__ "
             "__clang_major__ __clang_minor__ __cplusplus").split()
    values = subprocess.check_output([compiler, "-xc++", "-E", "-P", "-"], input=" ".join(names),
                                     encoding="utf-8").split()
    write(project, compiler, " && ".join(
        f"!defined {name}" if name == value else f"{name} == {value}"
        for name, value in zip(names, values)))
    assert choose(project, "--strict")[0] == "Yes"


@pytest.mark.parametrize("compiler, condition", [
    ("/gone/g++-9", "__GNUC__ == 9 && !__clang__"), ("/gone/c++", "__GNUC__ > 4 && !__clang__"),
    ("sdk/bin/g++", "__GNUC__ == 11 && __GNUC_MINOR__ == 3"), ("sdk/bin/c++", "__clang__")])
def test_a_compiler_that_is_not_run_is_known_by_its_name(project, compiler, condition):
    write(project, compiler, condition, {
        "sdk/bin/g++": "", "sdk/bin/clang-9": "", "sdk/lib/gcc/any/9.5.0/include/a.h": "",
        "sdk/lib/gcc/any/11.3.0/include/a.h": ""})
    (project / "sdk/bin/c++").symlink_to("clang-9")
    name, said = choose(project)
    assert name == "Yes" and f"could not ask {compiler}" in said


@pytest.mark.parametrize("command", ["g++ -O2 -D_FORTIFY_SOURCE=2 -fpermissive", "/gone/g++-14"])
def test_system_headers_parse_as_gcc(project, command):
    includes = "cmath complex cstdio cstdlib cwchar functional malloc.h memory dirent.h".split()
    write(project, command, "__GNUC_PREREQ(5, 0)")
    project.write({"a.hpp": "".join(f"#include <{name}>\n" for name in includes)
                   + (project / "a.hpp").read_text() + "_Float32 halve(_Float64);"})
    assert choose(project, "--strict")[0] == "Yes"


def test_another_compiler_is_a_miss_in_the_cache(project):
    headers = {f"ops/{name}.hpp": f'#include "../w.hpp"\nclass {name} {{ public: {name}(Width); }};'
               for name in "AB"}
    headers["w.hpp"] = ("#pragma once\n#include <vector>\n#if __GNUC__ > 9\nusing Width = long;\n"
                        "#else\nusing Width = int;\n#endif\n")
    for edit, (version, width) in enumerate([(9, "int"), (10, "long"), (10, "long"), (9, "int")]):
        headers["ops/A.hpp"] += f"// {edit}"
        write(project, f"/gone/g++-{version}", files=headers)
        ops = ops_of(project.extract("ops", "-p", ".", "--cache-dir", "cache"))
        assert [op["constructors"][0]["args"][0]["canonical_type"]
                for op in ops.values()] == [width, width]


SLOW = "constexpr int f(int n) { int s = 0; while (n--) { s++; s++; s++; s++; s++; } return s; }"


@pytest.mark.parametrize("command, before, members", [
    ("g++ -Wno-narrowing", "", "A(Bytes bytes = {200});"),
    ("g++", "extern int count;", "A(Bytes bytes = {count});"),
    ("g++ -Wno-register", "", "A(register int count);"),
    ("g++ -fpermissive", "", "A::A(int count);"),
    ("g++ -fpermissive", "", "static const double half = 0.5; A(double rate = half);"),
    ("g++", SLOW, "static_assert(f(200000)); A(int count);"),
    ("clang++ -Wno-c++11-narrowing", "", "A(Bytes bytes = {200});"),
    ("clang++ -Wno-error=register", "", "A(register int count);"),
    ("clang++ -fms-extensions", "", "A(__int64 count);")])
def test_what_the_build_forgives_is_no_error(project, command, before, members):
    write(project, f"{command} -std=c++17", files={"a.hpp": f"""
        struct Bytes {{ signed char first; }}; {before}
        class A {{ public: {members} }};"""})
    if command.startswith("g++"):
        subprocess.run([*command.split(), "-fsyntax-only", "-xc++", "a.hpp"], cwd=project.folder,
                       check=True)
    project.run("a.hpp", status=1)
    op, = ops_of(project.extract("a.hpp", "-p", ".", "--strict")).values()
    assert len(op["constructors"][0]["args"]) == 1


def test_callers_are_not_forgiven(project):
    write(project, "g++ -Wno-narrowing", files={"a.hpp": "struct Options { double rate; };"})
    for step in "init -q", "add .", "-c user.name=a -c user.email=a@localhost commit -qm Start":
        subprocess.run(["git", *step.split()], cwd=project.folder, check=True)
    project.write({"a.hpp": "struct Options { Options(); Options(int rate); double rate; };"})
    plain, borrowed = (project.run("diff", "--against=HEAD", "a.hpp", "--op=Options", "--no-python",
                                   "--format=json", *options, status=1).stdout
                       for options in ([], ["-p", "."]))
    assert plain == borrowed and "Options{" in plain
