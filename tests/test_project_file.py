"""opextract.yaml, and how it combines with the command line."""
import json

import pytest
from conftest import ops_of

SETTINGS = """\
# The op library
headers: [include/ops]
exclude: ["*/detail/*"]
include-directories: [include]
define: [API=]
base: net::Op
"""


@pytest.fixture
def library(project):
    def op(name, argument="int size"):
        return f'#include "op.hpp"\nclass API {name} : public net::Op {{ public: ' \
               f'{name}({argument}); }};'

    project.write({
        "opextract.yaml": SETTINGS,
        "include/op.hpp": "#pragma once\nnamespace net { struct Op {}; }",
        "include/ops/a.hpp": op("A"), "include/ops/b.hpp": op("B"),
        "include/ops/detail/c.hpp": op("C", "Size size"),
        "include/size.hpp": "using Size = long;", "deep/down/.keep": ""})
    return project


def extend(library, text):
    library.write({"opextract.yaml": SETTINGS + text})


def names(library, *arguments, **options):
    return list(ops_of(library.extract(*arguments, **options)))


def test_every_command_works_bare_from_any_folder(library):
    extend(library, "out: build/ops.json\ndepfile: build/ops.d\naudit: {format: json}\n"
                    "lint:\n  registry: ids.json\n"
                    "generate:\n  generator: markdown\n  out-dir: gen\n  module: net\n")
    below = {"cwd": library / "deep/down"}
    library.run(**below)
    document = (library / "build/ops.json").read_text()
    assert ops_of(json.loads(document))["A"]["file"] == "include/ops/a.hpp"
    assert f"{library / 'opextract.yaml'} " in (library / "build/ops.d").read_text()
    library.run()
    assert json.loads(library.run("audit", **below).stdout)["totals"]["ops"] == 2
    assert "class API A" in library.run("lint", status=1, **below).stdout
    library.run("lint", "--update", **below)
    library.run("lint")
    library.run("generate", **below)
    library.run("generate", "pyi", "../../build/ops.json", **below)
    assert (library / "gen/index.md").is_file() and (library / "gen/net/__init__.pyi").is_file()
    assert (library / "build/ops.json").read_text() == document
    assert [path.name for path in (library / "deep/down").iterdir()] == [".keep"]


def test_the_command_line_wins(library):
    extend(library, "exceptions: skip.txt\nminimal: true\nstd: c++99\n")
    library.write({"skip.txt": "B", "other.hpp": "struct Base {}; struct API D : Base {};"})
    options = "--std=c++17", "--minimal=false"
    assert names(library, *options) == ["A"]
    assert names(library, *options, "--no-exceptions") == ["A", "B"]
    assert names(library, *options, "--no-exceptions", "--exclude", "*a.hpp") == ["B"]
    assert names(library, *options, "other.hpp", "include/ops", "--base", "Base") == ["D", "A"]
    assert names(library, *options, "--headers", "other.hpp", "--base", "Base") == ["D"]


def test_a_section_wins_over_the_top_and_the_environment_over_both(library):
    extend(library, "cache-dir: top\naudit:\n  cache-dir: own\n  headers: include/ops/b.hpp\n")
    said = library.run("audit", "--verbose", env={"OPEXTRACT_CACHE_DIR": "outer"}).stderr
    assert "1 op from 1 header" in said
    assert "opextract.yaml:6 sets --base to net::Op" in said
    assert "$OPEXTRACT_CACHE_DIR sets --cache-dir to outer" in said
    assert not (library / "own").exists()
    library.run("audit")
    assert (library / "own").is_dir() and not (library / "top").exists()


def test_every_kind_of_path_starts_at_the_file(library):
    library.write({
        "opextract.yaml": "nonsense", "list.txt": "include/ops/detail/c.hpp", "api.rsp": "-DAPI=",
        "first.hpp": "#include <size.hpp>",
        "other.yaml": "headers: '@list.txt'\ninclude: first.hpp\n"
                      "clang-flags: [-I, include, '@api.rsp']\n"})
    document = library.extract("--config", "../other.yaml", cwd=library / "deep")
    assert ops_of(document)["C"]["file"] == "include/ops/detail/c.hpp"
    assert "no headers" in library.run("--no-config", status=2).stderr
    assert "gone.yaml" in library.run("--config", "gone.yaml", status=2).stderr
    assert "--config FILE" in library.run("--help").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saved_on_windows(library, encoding):
    expected = library.run().stdout
    text = "\n---\n" + SETTINGS.replace("\n", "  # größe\n\n") + "lint:\narg-name:\n"
    library.write({"opextract.yaml": text.replace("\n", "\r\n").encode(encoding)})
    assert library.run().stdout == expected


@pytest.mark.parametrize("text, message", [
    ("exlude: x", "7: unknown key 'exlude'; the nearest known key is 'exclude'"),
    ("generate:\n  modul: x", "8: unknown key 'modul'; the nearest known key is 'module'"),
    ("registry: x", "7: unknown key 'registry' here; it belongs in the section 'lint' or"),
    ("help: true", "7: unknown key 'help'"),
    ("base: B", "7: the key 'base' is given twice"),
    ("jobs: many", "7: jobs takes a whole number from 1 to 1024, not 'many'"),
    ("strict: perhaps", "7: strict takes true or false"),
    ("diff:\n  format: pdf", "8: format takes text|json|markdown|sarif, not 'pdf'"),
    ("std: [a, b]", "7: std takes one value"),
    ("undefine: {A: 1}", "7: undefine takes one value, or a list"),
    ("std: 17", "7: std takes a standard that libclang has"),
    ("clang-flags:\n- -O2\n- -fno-such", "9: libclang rejects"),
    ("std:", "7: std needs a value"),
    ('std: "a\\0"', "7: a value can't hold a NUL"),
    ("audit: csv", "7: expected lines of 'key: value' in the section audit"),
    ("root: gone", "7: --root: there is no folder gone"),
    ("arg-name: [a=b,\n  nonsense]", "8: --arg-name takes TYPE=NAME"),
    ("extract: {headers: gone.hpp}", "7: cannot read header gone.hpp"),
    ("undefine: */detail/*", "put quotes around"),
    ("undefine: *a", "7: no value before this one has the anchor '&a'"),
    ("undefine: &a [*a]", "7: no value before this one has the anchor '&a'"),
    ("audit: {<<: [csv]}", "7: '<<' takes a mapping"),
    ("audit: {<<: {}, <<: {}}", "7: the key '<<' is given twice"),
    ("audit: {<<: " + "[" * 200000, "7: values are nested more than 32 deep"),
    ("audit: {<<: [&a0 {}, " + "".join(f"&a{i + 1} {{x: *a{i}, y: *a{i}}}, " for i in range(60)),
     "7: the aliases stand for more than 4 MiB"),
    ("undefine: " + "[" * 200000, "7: undefine takes one value"),
    ("audit:\n\tformat: csv", "8: not valid YAML"),
    ("std: 'open", "from line 7"),
    ("---\nstd: c++17", "7: a second document"),
    ("std: \udce9x", "7: not valid YAML"),
    ("#" * (1 << 20), "larger than the limit of 1 MiB"),
], ids=lambda value: ascii(value[:20]))
def test_a_bad_file_is_refused_with_its_line(library, text, message):
    library.write({"opextract.yaml": (SETTINGS + text + "\n").encode(errors="surrogateescape")})
    said = library.run(status=2).stderr
    assert "error: opextract.yaml:" in said and message in said


def test_anchors_aliases_and_merge_keys(project):
    project.write({"ops/a.hpp": "#include <b.hpp>\nclass A { public: A(); };", "ops/b.hpp": "",
                   "opextract.yaml": """
                       headers: &folders [ops]
                       include-directories: *folders
                       lint: &first {out: &file report, format: sarif}
                       diff: &second {out: other, format: json}
                       audit:
                         format: csv
                         <<: [*first, *second]
                       show: {out: *file}"""})
    project.run("audit")
    assert (project / "report").read_text().startswith("kind,")
    project.run("show", "A", "--names")
    assert (project / "report").read_text() == "A\n"


@pytest.mark.parametrize("pattern, names", [
    ("ops/*.h", "A"), ("ops/*/*.h", "B D"), ("ops/**/*.h", "A B C D"), ("ops/n?", "B C"),
    ("**/[cd].h", "C D"), ("ops/*", "A B C D"), ("ops/*.cuh", "E"), ("ops/[x]", "D"),
    ("*/nn/../a.h", "A")])
def test_headers_may_be_patterns(project, pattern, names):
    files = {"a.h": "A", "nn/b.h": "B", "nn/deep/c.h": "C", "[x]/d.h": "D", "e.cuh": "E",
             ".hidden/f.h": "F", "g.cpp": "G"}
    project.write({f"[1]/ops/{path}": f"class {op} {{ public: {op}(); }};"
                   for path, op in files.items()})
    project.write({"[1]/opextract.yaml": f"headers: '{pattern}'"})
    (project / "[1]/ops/nn/loop").symlink_to(".")
    found = project.run("show", "*", "--names", "--config=[1]/opextract.yaml").stdout
    assert found.split() == names.split()


def test_a_pattern_must_match_and_its_folders_are_dependencies(project):
    project.write({"ops/nn/a.h": "class A { public: A(); };", "ops/math/README": ""})
    assert "no header matches 'ops/*.h'" in project.run("--headers=ops/*.h", status=2).stderr
    project.run("--headers=ops/*/*.h", "--out=ops.json", "--depfile=ops.d")
    assert str(project / "ops/math") in (project / "ops.d").read_text()
