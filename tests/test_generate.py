"""What all generators promise of their files, and the C++ table and the Jinja script."""
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import REPOSITORY, SAMPLES, ops_of

GENERATORS = ["pybind11", "pyi", "cpp", "markdown"]
SAMPLE_INPUT = ["net", "-I.", "--base", "net::Op"]


@pytest.fixture
def sample(project):
    shutil.copytree(SAMPLES / "net", project / "net")
    return project


def generate(project, generator, *options, inputs=SAMPLE_INPUT, **keywords):
    return project.run("generate", generator, *inputs, "--out-dir", "out", *options, **keywords)


def generate_all(project):
    project.run(*SAMPLE_INPUT, "--out", "ops.json")
    for generator in GENERATORS:
        generate(project, generator, inputs=["ops.json"])


def sample_ops(project):
    return list(ops_of(json.loads(project.run(*SAMPLE_INPUT).stdout)).values())


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_text()
            for path in folder.rglob("*") if path.is_file()}


def rewritten_by(project, action):
    """The files in out/ that the action wrote."""
    for path in (project / "out").rglob("*"):
        os.utime(path, (1, 1))
    action()
    return {name for name in files_in(project / "out")
            if (project / "out" / name).stat().st_mtime != 1}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def compile_and_run(project, source, standard="c++17"):
    project.write({"main.cpp": source})
    subprocess.run(["g++", f"-std={standard}", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Iout",
                    "main.cpp", "-o", "main"], cwd=project.folder, check=True)
    return subprocess.check_output([project / "main"], encoding="utf-8")


@pytest.mark.parametrize("generator", GENERATORS)
def test_output_is_bannered_tidy_and_the_same_from_a_document(sample, generator):
    generate(sample, generator)
    direct = files_in(sample / "out")
    assert direct
    for text in direct.values():
        assert "Do not edit." in text.splitlines()[0]
        assert text.endswith("\n") and not re.search(r" \n|\n\n\n|\n\n\Z", text)
    shutil.rmtree(sample / "out")
    generate(sample, generator, inputs=["-"], input=sample.run(*SAMPLE_INPUT).stdout)
    assert files_in(sample / "out") == direct


@pytest.mark.parametrize("header, old, new, expected", [
    ("pool.hpp", "namespace net {", "\n// Moves every line.\nnamespace net {", set()),
    ("pool.hpp", "ceil = false", "ceil = true",
     {"net.ops.pool.hpp.cpp", "net.ops.pool.hpp.md", "op_table.hpp"}),
    ("legacy/pool.hpp", "size", "extent",
     {"net.ops.legacy.pool.hpp.cpp", "net.ops.legacy.pool.hpp.md", "net/v1/__init__.pyi",
      "op_table.hpp"}),
    ("conv.hpp", "treats each", "takes each",
     {"net.ops.conv.hpp.cpp", "net.ops.conv.hpp.md", "net/__init__.pyi", "index.md"}),
])
def test_an_edit_rewrites_only_the_files_it_concerns(sample, header, old, new, expected):
    generate_all(sample)
    edit(sample / "net/ops" / header, old, new)
    assert rewritten_by(sample, lambda: generate_all(sample)) == expected


def test_only_our_files_go_with_a_header(sample):
    generate_all(sample)
    out = sample / "out"
    sample.write({"out/mine.cpp": "int x;\n", "out/net/v1/notes.txt": "mine\n"})
    shutil.copy(out / "net.ops.legacy.pool.hpp.cpp", out / "copy.cpp")
    shutil.copytree(out / "net", out / "backup")
    (out / "net/empty").mkdir()
    before = set(files_in(out))
    (sample / "net/ops/legacy/pool.hpp").unlink()
    generate_all(sample)
    assert set(files_in(out)) == before - {
        "net.ops.legacy.pool.hpp.cpp", "net.ops.legacy.pool.hpp.md", "net/v1/__init__.pyi"}
    assert (out / "net/empty").is_dir()


def test_a_file_of_the_users_is_not_replaced(sample):
    sample.write({"out/index.md": "# Mine\n"})
    assert "will not replace out/index.md" in generate(sample, "markdown", status=2).stderr
    assert files_in(sample / "out") == {"index.md": "# Mine\n"}


def test_nothing_is_written_through_a_link(sample):
    (sample / "out").mkdir()
    (sample / "elsewhere").mkdir()
    (sample / "out/net").symlink_to("../elsewhere")
    assert "symbolic link" in generate(sample, "pyi", status=2).stderr
    assert not files_in(sample / "elsewhere")


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_failed_header_leaves_the_old_files(sample, generator):
    generate(sample, generator)
    before = files_in(sample / "out")
    edit(sample / "net/ops/cast.hpp", "DataType from", "Unknown from")
    sample.run(*SAMPLE_INPUT, "--keep-going", "--out", "ops.json", status=1)
    result = generate(sample, generator, inputs=["ops.json"], status=1)
    assert "cast.hpp did not parse" in result.stderr
    assert files_in(sample / "out") == before


def test_headers_of_any_name_get_files_of_their_own(project):
    names = ["a/op.hpp", "b/op.hpp", "a/op.h", "a.op.h", "index", "données 卷/x y.hpp"]
    project.write({name: f"namespace n {{ class Op{i} {{ public: Op{i}(); }}; }}"
                   for i, name in enumerate(names)})
    inputs = ["--headers", ";".join(names)]
    generate(project, "markdown", inputs=inputs)
    assert set(files_in(project / "out")) == {
        "a.op.hpp.md", "b.op.hpp.md", "a.op.h.md", "a.op.h_.md", "index_.md",
        "données 卷.x y.hpp.md", "index.md"}
    generate(project, "pybind11", inputs=inputs)
    calls = re.findall(r"bind_ops_\w+(?=\(py_module)", (project / "out/bindings.cpp").read_text())
    assert len(set(calls)) == len(names)


def test_an_op_defined_twice_is_bound_once(project):
    project.write(dict.fromkeys(["a.hpp", "b.hpp"], "class Twice { public: Twice(); };"))
    result = generate(project, "pybind11", inputs=["a.hpp", "b.hpp"])
    assert "Twice is left out: a.hpp defines it too" in result.stderr
    assert "Twice" not in (project / "out/b.hpp.cpp").read_text()


def test_relative_paths_keep_the_checkout_out_of_the_sources(sample):
    generate(sample, "pybind11", "--relative-paths")
    files = files_in(sample / "out")
    assert '#include "net/ops/pool.hpp"' in files["net.ops.pool.hpp.cpp"]
    assert not any(str(sample.folder) in text for text in files.values())
    assert "PYBIND11_MODULE" not in files["bindings.cpp"]


def test_a_module_in_a_package(sample):
    generate(sample, "pybind11", "--module", "pkg._ops")
    generate(sample, "pyi", "--module", "pkg._ops")
    files = files_in(sample / "out")
    assert "PYBIND11_MODULE(_ops, " in files["bindings.cpp"]
    assert "padding: pkg._ops.v1.Pool.Padding" in files["pkg/_ops/v1/__init__.pyi"]


@pytest.mark.parametrize("generator, status", zip(GENERATORS, [2, 2, 0, 0]))
def test_a_minimal_document_gives_no_bindings(sample, generator, status):
    sample.run(*SAMPLE_INPUT, "--minimal", "--out", "ops.json")
    result = generate(sample, generator, inputs=["ops.json"], status=status)
    assert ("without --minimal" in result.stderr) == bool(status)
    assert any("Shrink" in text for text in files_in(sample / "out").values()) != bool(status)


@pytest.mark.parametrize("arguments, message", [
    ([], "takes pybind11|pyi|cpp|markdown"),
    (["rust", "ops.json", "--out-dir", "out"], "not 'rust'"),
    (["cpp", "ops.json"], "needs --out-dir"),
    (["cpp", "absent.json", "--out-dir", "out"], "absent.json"),
    (["cpp", "ops.json", "--out-dir", "ops.json", "--allow-empty"],
     "cannot write ops.json/op_table.hpp"),
    (["cpp", "ops.json", "--out-dir", "out", "--namespace", "a::"], "--namespace takes"),
    (["pyi", "ops.json", "--out-dir", "out", "--module", "../up"], "--module takes"),
    (["pyi", "ops.json", "--out-dir", "out", "--module", "lambda"], "--module takes"),
    (["pyi", "ops.json", "--out-dir", "out"], "give --module"),
])
def test_misuse_is_explained(project, arguments, message):
    project.write({"ops.json": "[]"})
    assert message in project.run("generate", *arguments, status=2).stderr
    assert not (project / "out").exists()


PRINT_TABLE = """
    #include "op_table.hpp"
    #include <cstdio>
    int main() {
        for (const op_table::OpInfo &op : op_table::ops)
            for (const auto &constructor : op.constructors) {
                std::printf("%u %s", unsigned(op_table::find(op.id)->id), op.qualified_name);
                for (const auto &argument : constructor.arguments)
                    std::printf("|%s|%s|%s", argument.name, argument.type,
                                argument.default_value ? argument.default_value : "-");
                std::puts("");
            }
    }
"""


@pytest.mark.parametrize("standard", ["c++11", "c++20"])
def test_the_table_holds_the_document(sample, standard):
    sample.write({"net/ops/text.hpp": r'''
        #include "net/op.hpp"
        struct Größe : net::Op {
          Größe(const char *text = R"(a"b\n */ ??/ é)", char quote = '\'');
          std::string describe() const override;
        };
    '''})
    generate(sample, "cpp")
    ops = sample_ops(sample)
    assert compile_and_run(sample, PRINT_TABLE, standard).splitlines() == [
        f"{index} {op['qualified_name']}" + "".join(
            f"|{a['name']}|{a['type']}|{a['default'] if a['has_default'] else '-'}"
            for a in constructor["args"])
        for index, op in enumerate(ops) for constructor in op["constructors"]]


def test_an_empty_table_compiles(project):
    project.write({"ops.json": "[]"})
    generate(project, "cpp", "--allow-empty", inputs=["ops.json"])
    assert compile_and_run(project, PRINT_TABLE) == ""
    subprocess.run(["g++", "-Werror", "-fsyntax-only", project / "out/op_table.hpp"], check=True)


def test_the_table_takes_its_ids_from_the_registry(project):
    def write_registry(entries):
        ops = {key: [{"qualified_name": name, "signatures": [], "removed": removed}]
               for key, name, removed in entries}
        project.write({"ids.json": json.dumps({"format_version": 1, "ops": ops})})

    project.write({"ops.hpp": "namespace n { class A { public: A(); };"
                              "namespace v1 { class A { public: A(); }; } }"})
    options = ["--registry", "ids.json", "--namespace", "my::table"]
    write_registry([("OP0002", "n::v1::A", False), ("OP0005", "n::A", True)])
    result = generate(project, "cpp", *options, inputs=["ops.hpp"], status=1)
    assert "n::A has no id" in result.stderr

    write_registry([("OP0002", "n::v1::A", False), ("OP0017", "n::A", False)])
    generate(project, "cpp", *options, inputs=["ops.hpp"])
    assert compile_and_run(project, """
        #include "op_table.hpp"
        #include <cstdio>
        using namespace my::table;
        static_assert(int(OpId::A) == 17 && int(OpId::v1_A) == 2 && !find(OpId(5)), "");
        int main() { std::puts(find(OpId::v1_A)->qualified_name); }
    """) == "n::v1::A\n"


def test_the_documented_jinja_script(sample):
    example = REPOSITORY / "examples/jinja"
    sample.run(*SAMPLE_INPUT, "--out", "ops.json")
    lines = subprocess.check_output(
        [sys.executable, example / "render.py", sample / "ops.json", example / "ops.txt.j2"],
        text=True).splitlines()
    assert {"net::Pool(window, mode, ceil)", "net::Pool(size)", "net::Identity()"} <= set(lines)
    manual = (REPOSITORY / "docs/generating.md").read_text()
    assert all((example / name).read_text() in manual for name in ["render.py", "ops.txt.j2"])
