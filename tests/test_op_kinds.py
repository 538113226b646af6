"""Each kind of op, and what --api records, in the commands that read a document."""
import csv
import json
import re
import subprocess
import textwrap

import pytest
from conftest import validate

LIBRARY = {
    "base.hpp": """
        #pragma once
        namespace std { using nullptr_t = decltype(nullptr); }
        namespace n { inline namespace v2 {
        struct Tensor {};
        struct Context { int depth = 0; };
        enum class Mode { Fast, Exact };
        template <class D> struct Pure {};
        template <class D> struct Handle : Pure<D> { Handle(); Handle(std::nullptr_t); };
        template <class D> struct Traced {};
        template <class D> struct Cheap : Traced<D> {};
        template <class T> struct Layer { virtual void run(T) = 0; };
        } }
        """,
    "gen.inc": """
        struct Cast : Handle<Cast>, Cheap<Cast> {
          using Handle::Handle;
          static constexpr const char *name() { return "n.cast"; }
          static void build(Context &context, Tensor in, Mode mode);
          static void build(Context &, Tensor in, int);
        };
        """,
    "built.hpp": """
        #pragma once
        #include "base.hpp"
        namespace n { inline namespace v2 {
        #include "gen.inc"
        struct Any : Handle<Any> { using Handle::Handle; Any() = delete; };
        } }
        """,
    "layers.hpp": """
        #include "base.hpp"
        namespace n { inline namespace v2 {
        class Options {
        public:
          Options(int size);
          Options &size(int value);
          Options &stride(int value);
          Options &append(int value);
        private:
          int size_, stride_ = 2;
        };
        template <class T> struct Relu : Layer<T> { Relu(Options options); void run(T); };
        namespace op {
        struct Common { int axis = 1; };
        struct Pad : Common { float lambda = 0; };
        }
        } }
        """,
    "sum.hpp": """
        #include "base.hpp"
        namespace n { inline namespace v2 { namespace op {
        /// Adds up.
        Tensor sum(const Tensor &x, Mode mode = Mode::Fast);
        template <class T> T sum(T a, T b);
        Tensor operator+(Tensor a, Tensor b);
        Tensor operator-(Tensor a, Tensor b);
        } int helper(int); } }
        """,
    "more.hpp": """
        #include "base.hpp"
        namespace n { inline namespace v2 { namespace op {
        Tensor sum(const Tensor &x, Mode mode);
        double sum(int);
        } } }
        """,
}
HEADERS = ["built.hpp", "layers.hpp", "sum.hpp", "more.hpp"]
CHOICE = ["--base=n::Handle", "--base=n::Layer<float>", "--op=n::op::*", "--op=operator*"]
OPS = ["n::v2::" + name for name in ["Cast", "Relu<float>", "op::Common", "op::Pad",
                                     "op::operator+", "op::operator-", "op::sum"]]

API = {
    "api.hpp": """
        namespace g {
        struct Point { Point(int x); template <class T> T as() const { return T(); } };
        /// How far.
        inline double distance(Point a, Point b) { return 0; }
        constexpr int kLimit = 4 * 2;
        extern int counter;
        }
        """,
    "units.hpp": "namespace g { enum class Unit { Metre, Foot }; }",
}


@pytest.fixture
def library(project):
    project.write(LIBRARY)
    project.run(*HEADERS, *CHOICE, "--builder=build", "--out=doc.json")
    return project


@pytest.fixture
def api(project):
    project.write(API)
    project.run(*API, "--api=g", "--template=g::Point::as<int>", "--out=doc.json")
    return project


def show(project, *arguments):
    return project.run("show", *arguments, "doc.json").stdout


def audit(project, *arguments):
    return json.loads(project.run("audit", "doc.json", "--format=json", *arguments).stdout)


def pages(project):
    project.run("generate", "markdown", "doc.json", "--out-dir=out")
    return {path.name: path.read_text() for path in (project / "out").iterdir()}


def test_the_documents_fit_the_schema(library):
    functions = [function for record in validate(json.loads((library / "doc.json").read_text()))
                 for function in record["functions"]]
    assert [function["file"] for function in functions] == ["sum.hpp"] * 3 + ["more.hpp"]


def test_show_puts_constants_and_builders_first(library):
    assert show(library, "Cast") == textwrap.dedent("""\
        n::v2::Cast
          gen.inc:1, through built.hpp
          Derives from n::v2::Handle<n::v2::Cast>, n::v2::Pure<n::v2::Cast>, \
n::v2::Cheap<n::v2::Cast>, and 1 mix-in

          Constants
            name() = "n.cast"

          Builders
            static void build(n::v2::Context &context, n::v2::Tensor in, n::v2::Mode mode)
            static void build(n::v2::Context &, n::v2::Tensor in, int)

          enum n::v2::Mode
            Fast = 0
            Exact = 1

          Methods
            static const char *name()
        """)


def test_show_joins_the_overloads_of_all_headers(library):
    assert show(library, "sum") == textwrap.dedent("""\
        n::v2::op::sum
          sum.hpp:4

          Overloads
            n::v2::Tensor sum(const n::v2::Tensor &x, n::v2::Mode mode = Mode::Fast)
              Adds up.
            double sum(int)
              more.hpp:4

          enum n::v2::Mode
            Fast = 0
            Exact = 1

          Left out
            n::v2::op::sum, line 5: it is a template
        """)


def test_show_says_why_something_is_no_op(library):
    assert "Skipped: it is no op" in show(library, "helper")
    assert "Skipped: it is only a handle" in show(library, "Any")


def test_show_spells_out_fields_and_options(library):
    assert "Built from its fields\n    int axis = 1\n    float lambda = 0\n" in show(library, "Pad")
    assert ("Options(int size)\n    .size(int) (required)\n    .stride(int) = 2\n\n"
            in show(library, "Relu"))


def test_a_document_from_before_options_shows_its_setters(library):
    document = json.loads((library / "doc.json").read_text())
    for record in document:
        del record["functions"], record["constants"]
        for each in record["classes"]:
            each.pop("options", None)
    library.write({"doc.json": json.dumps(document)})
    assert ".size(int value)\n    .stride(int value)\n" in show(library, "Relu")


def test_queries_find_each_kind_without_its_inline_namespace(library):
    expected = {
        "::n::op::sum": "op::sum", "n::Relu<float>": "Relu<float>", "operator+": "op::operator+",
        "n::op::P*": "op::Pad", "n::Mode": "Mode",
        "--takes=n::Mode": "Cast op::sum", "--takes=float": "op::Pad",
        "--derived-from=n::Traced<n::Cast>": "Cast", "--derived-from=::n::Layer": "Relu<float>",
        "--method=run": "Relu<float>", "--method=r*|--takes=float": "Relu<float>",
        "--method=run|--takes=Options": ""}
    for query, names in expected.items():
        found = library.run("show", *query.split("|"), "--names", "doc.json", status=int(not names))
        assert found.stdout.replace("n::v2::", "").split() == names.split(), query


def test_the_audit_lists_and_counts_each_kind(library):
    report = audit(library)
    ops = {op["qualified_name"]: op for op in report["ops"]}
    assert list(ops) == OPS
    assert ops["n::v2::op::Pad"]["constructors"] == ["Pad{int axis = 1, float lambda = 0}"]
    assert [ops["n::v2::op::sum"]["kind"], ops["n::v2::Cast"]["file"]] == ["function", "built.hpp"]
    assert [report["totals"][key] for key in
            ["ops", "function_ops", "constructors", "builders", "overloads"]] == [7, 3, 9, 2, 4]
    assert [(each["qualified_name"], each["reason"]) for each in report["skipped_others"]] == [
        ("n::v2::helper", "not-matched"), ("n::v2::op::sum", "template")]
    rows = csv.DictReader(library.run("audit", "doc.json", "--format=csv").stdout.splitlines(True))
    assert {row["name"]: row["constructors"].split("\n") for row in rows
            if row["kind"] == "op"} == {name: op["constructors"] for name, op in ops.items()}
    text = library.run("audit", "doc.json").stdout
    assert all(line in text for op in ops.values() for line in op["constructors"])


def test_the_audit_passes_over_handles_and_repeats(library):
    findings = audit(library, "--disable=undocumented-op")["findings"]
    assert [finding["message"].replace("n::v2::", "") for finding in findings] == [
        "Cast: argument 'in' is a Python keyword", "op::Pad: field 'lambda' is a Python keyword",
        "Cast: the unnamed 'int' is called 'int' in Python",
        "op::sum: the unnamed 'int' is called 'int' in Python"]
    library.run("built.hpp", "--base=n::Handle", "--out=doc.json")
    assert audit(library, "--disable=undocumented-op")["findings"] == []


def test_exceptions_may_name_functions_and_leave_out_inline_namespaces(library):
    library.write({"list.txt": "n::op::sum\nn::op::operator*\nn::helper\nn::gone\n"})
    library.run("sum.hpp", *CHOICE[2:], "--exceptions=list.txt", "--allow-empty", "--out=doc.json")
    assert [(finding["rule"], finding["subject"])
            for finding in audit(library, "--exceptions=list.txt")["findings"]] == [
        ("unmatched-exception", "n::gone"), ("unneeded-exception", "n::helper")]


def test_the_table_has_each_kind(library):
    library.run("generate", "cpp", "doc.json", "--out-dir=.")
    library.write({"main.cpp": r"""
        #include <cstdio>
        #include "op_table.hpp"
        using namespace op_table;
        int main() {
          for (OpId id : {OpId::Cast, OpId::Relu_float, OpId::op_Pad, OpId::op_operator_plus,
                          OpId::op_sum})
            for (const ConstructorInfo &way : find(id)->constructors)
              std::printf("%d %s %s %s %zu\n", int(way.kind), way.header, way.name ? way.name : "-",
                          way.result ? way.result : "-", way.arguments.size());
        }
        """})
    subprocess.run(["g++", "-std=c++11", "-Wall", "-Wextra", "-Werror", "-include",
                    "initializer_list", "main.cpp"], cwd=library.folder, check=True)
    assert subprocess.check_output(library / "a.out", encoding="utf-8").splitlines() == [
        "2 built.hpp build void 3", "2 built.hpp build void 3", "0 layers.hpp - - 1",
        "1 layers.hpp - - 2", "3 sum.hpp operator+ n::v2::Tensor 2",
        "3 sum.hpp sum n::v2::Tensor 2", "3 more.hpp sum double 1"]


def test_the_pages_have_each_kind(library):
    site = pages(library)
    index = site["index.md"].split("\n## ")[0]
    links = re.findall(r"\[`([^`]+)`\]\((\S+?)#(\S+?)\)", index)
    assert sorted(name for name, _, _ in links) == OPS and "| Adds up. |" in index
    assert len({link[1:] for link in links}) == len(OPS)
    assert all(f'<a id="{anchor}">' in site[page] for _, page, anchor in links)
    assert "### Builders" in site["built.hpp.md"] and "n.cast" in site["built.hpp.md"]
    assert "nullptr" not in site["built.hpp.md"]
    assert "| `size` | `int` | required |" in site["layers.hpp.md"]
    assert "| `stride` | `int` | `2` |" in site["layers.hpp.md"]
    assert "This overload is in `more.hpp`." in site["sum.hpp.md"]


@pytest.mark.parametrize("options", [[], ["--builder=build"], ["--api=n"]], ids=str)
def test_merged_shards_equal_one_run(library, options):
    library.write({"again.hpp": LIBRARY["built.hpp"], "alias.hpp": """
        #include "layers.hpp"
        using Leaky = n::Relu<float>;
        """})
    headers = ["again.hpp", "alias.hpp", *HEADERS]

    def extract(*chosen):
        return library.run(*chosen, *CHOICE, *options, "--allow-empty", "--ops-dir=.").stdout

    whole = extract(*headers)
    singles = {f"{header}.json": extract(header) for header in headers}
    library.write({**singles, "whole.json": whole})
    assert library.run("merge", *singles).stdout == whole
    assert library.run("merge", *singles, "whole.json").stdout == whole
    assert library.run("merge", "whole.json", *singles).stdout == whole


def test_minimal_says_what_it_cannot_hold(library):
    result = library.run("merge", "doc.json", "--minimal")
    assert "3 function ops" in result.stderr and "builders or fields of 3 ops" in result.stderr
    result = library.run("sum.hpp", *CHOICE[2:], "--minimal", status=2)
    assert "would leave no op" in result.stderr and not result.stdout


def test_show_and_the_audit_have_an_api_without_ops(api):
    assert show(api, "*", "--names").split() == [
        "g::Point", "g::distance", "g::kLimit", "g::Unit", "g::counter"]
    assert show(api, "--takes=Point", "--names") == "g::distance\n"
    assert "Skipped" not in show(api, "Point")
    assert show(api, "kLimit") == "g::kLimit\n  api.hpp:5\n  const int kLimit = 4 * 2\n"
    assert "Skipped: it is not a constant." in show(api, "counter")
    report = audit(api)
    assert [[each["qualified_name"] for each in report[key]]
            for key in ["classes", "functions", "constants", "skipped", "skipped_others"]] == [
        ["g::Point"], ["g::distance"], ["g::kLimit"], [], ["g::counter"]]


def test_the_pages_have_an_api_without_ops(api):
    site = pages(api)
    assert re.findall(r"\[`(\S+)`\]\(([^#)]+)", site["index.md"]) == [
        ("g::Point", "api.hpp.md"), ("g::distance", "api.hpp.md"), ("g::kLimit", "api.hpp.md"),
        ("g::counter", "api.hpp.md"), ("g::Unit", "units.hpp.md")]
    assert "## Variables\n\n| Variable |" in site["api.hpp.md"]
    assert "| `g::kLimit` | `const int` | `4 * 2` |" in site["api.hpp.md"]
    assert "| `Foot` | 1 |" in site["units.hpp.md"]


def test_a_variable_s_source_includes_what_its_callback_takes(project):
    project.write({"event.hpp": "namespace g { struct Event {}; }",
                   "hook.hpp": "namespace g { struct Event; extern void (*hook)(Event *); }"})
    project.run("generate", "pybind11", "event.hpp", "hook.hpp", "--api=g", "--out-dir=out")
    assert re.search(r'#include .*event\.hpp', (project / "out/hook.hpp.cpp").read_text())


@pytest.mark.parametrize("generator", ["pybind11", "pyi"])
def test_python_binds_functions_and_constants(library, generator):
    arguments = ["generate", generator, "doc.json", "--module=m", "--out-dir=out"]
    assert "4 of 5 functions" in library.run(*arguments).stderr
    library.write(API)
    library.run(*API, "--api=g", "--out=doc.json")
    assert "1 of 1 constants and 1 of 1 variables" in library.run(*arguments).stderr
