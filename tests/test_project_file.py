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
    ("undefine: &a [A]\ninclude: *a", "8: aliases are not supported"),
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
