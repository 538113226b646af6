"""opextract diff. The cases are classes in one pair of headers, which is extracted once."""
import json
import random
import subprocess

import pytest
from conftest import Project

NOTHING, CPP, PYTHON, BOTH = [], ["cpp"], ["python"], ["cpp", "python"]

PRELUDE = """
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
namespace n {
struct Op {};
struct Middle : Op {};
struct Other : Op {};
struct Mixin {};
struct Settings { int device; };
enum class Mode { Max, Sum };
enum Pad { Valid, Same };
using Shape = std::vector<int64_t>;
constexpr int kOne = 1;
"""
OLD_PRELUDE = PRELUDE + """
#define SIZE 4
constexpr int kSize = 16;
enum class Swaps { A, B };
using Index = int;
enum class Grows { A, B };
enum class Shrinks { A, B };
enum Tightens { X };
struct Shifting : Middle {};
"""
NEW_PRELUDE = PRELUDE + """
#define SIZE 8
constexpr int kSize = 32;
enum class Swaps { B, A };
using Index = std::string;
enum class Grows { A, New, B };
enum class Shrinks { A };
enum class Tightens { X };
struct Shifting : Op {};
"""

# The old members, the new members, and the changes with whom they break. @ is the class's name.
CASES = {
    "Whitespace": ("@(const Shape&a,int b=1+2);", "@( const Shape & a,\n int b = 1 + 2 );", []),
    "OverloadOrder": ("@(int a); @(Mode m);", "@(Mode m); @(int a);", []),
    "Comments": ("@(int a = 1);", "/// Docs.\n@(int a = /* one */ 1);", []),
    "Required": ("@(int a);", "@(int a, int b);", [("argument-added", BOTH)]),
    "Appended": ("@(int a);", "@(int a, int b = 0, Mode m = {});",
                 [("argument-added", NOTHING)] * 2),
    "Inserted": ("@(int a, int c = 0);", "@(int a, int b = 0, int c = 0);",
                 [("argument-added", PYTHON), ("arguments-reordered", BOTH)]),
    "Dropped": ("@(int a, int b = 0);", "@(int a);", [("argument-removed", BOTH)]),
    "Renamed": ("@(int a, int b);", "@(int a, int c);", [("argument-renamed", PYTHON)]),
    "Keyword": ("@(int lambda);", "@(int lambda_);", [("argument-renamed", NOTHING)]),
    "Named": ("@(const Shape &);", "@(const Shape &s);", [("argument-renamed", PYTHON)]),
    "RenamedAfterNew": ("@(int a, float b);", "@(int a, Mode m, float c);",
                        [("argument-added", BOTH), ("argument-renamed", PYTHON)]),
    "Replaced": ("@(int a);", "@(Mode m);", [("argument-removed", BOTH), ("argument-added", BOTH)]),
    "Swapped": ("@(int a, int b);", "@(int b, int a);", [("arguments-reordered", BOTH)]),
    "Retyped": ("@(int a);", "@(std::string a);", [("type-changed", BOTH)]),
    "RetypedUnnamed": ("@(int);", "@(Mode);",
                       [("argument-renamed", PYTHON), ("type-changed", BOTH)]),
    "TypedefChanged": ("@(Index a);", "@(Index a);", [("type-changed", BOTH)]),
    "TypedefUsed": ("@(const std::vector<int64_t> &a);", "@(Shape const &a);",
                    [("type-changed", NOTHING)]),
    "TypeQualified": ("@(Mode a);", "@(::n::Mode a);", []),
    "OwnConst": ("@(int a);", "@(const int a);", [("type-changed", NOTHING)]),
    "ByReference": ("@(Shape a);", "@(const Shape &a);", [("type-changed", NOTHING)]),
    "Mutable": ("@(const Shape &a);", "@(Shape &a);", [("type-changed", BOTH)]),
    "MutableClass": ("@(const Op &a);", "@(Op &a);", [("type-changed", CPP)]),
    "Moved": ("@(Shape a);", "@(Shape &&a);", [("type-changed", CPP)]),
    "Copied": ("@(Shape &a);", "@(Shape a);", [("type-narrowed", CPP)]),
    "ConstPointee": ("@(Op *a);", "@(const Op *a);", [("type-changed", NOTHING)]),
    "MutablePointee": ("@(const Op *a);", "@(Op *a);", [("type-changed", CPP)]),
    "GainsDefault": ("@(int a);", "@(int a = 1);", [("default-added", NOTHING)]),
    "LosesDefault": ("@(int a = 1);", "@(int a);", [("default-removed", BOTH)]),
    "OtherDefault": ("@(int a = 1);", "@(int a = 2);", [("default-changed", BOTH)]),
    "MacroChanged": ("@(int a = SIZE);", "@(int a = SIZE);", [("default-changed", BOTH)]),
    "OtherEnumerator": ("@(Mode m = {});", "@(Mode m = Mode::Sum);", [("default-changed", BOTH)]),
    "Respelled": (
        "@(float a = 1.0f, int b = 0x10, Settings c = {}, int d = kOne, Shape e = {1},"
        "  std::optional<int> f = {}, std::string g = \"\", Pad h = Same, Mode i = {});",
        "@(float a = 1.f, int b = 16, Settings c = Settings(), int d = n::kOne, Shape e = Shape{1},"
        "  std::optional<int> f = std::nullopt, std::string g = std::string(), Pad h = Pad::Same,"
        "  Mode i = Mode::Max);",
        [("default-changed", NOTHING)] * 9),
    "ConstantChanged": ("@(int a = kSize);", "@(int a = kSize);", [("default-changed", BOTH)]),
    "SameValue": ("@(int a = kSize, int b = 2 * kOne);", "@(int a = 1 << 4, int b = 2);",
                  [("default-changed", NOTHING)] * 2),
    "OtherUnit": ("@(std::chrono::milliseconds t = std::chrono::duration<long>(5));",
                  "@(std::chrono::milliseconds t = std::chrono::duration<long, std::milli>(5));",
                  [("default-changed", BOTH)]),
    "EmptyEnumerator": ("@(Swaps s = {});", "@(Swaps s = {});",
                        [("default-changed", BOTH), ("enum-changed", NOTHING)]),
    "Renumbered": ("@(Swaps s = Swaps::A);", "@(Swaps s = Swaps::A);", [("enum-changed", NOTHING)]),
    "Widened": ("@(int a, float b, Middle *c, Mode d);",
                "@(long a, double b, Op *c, std::optional<Mode> d);",
                [("type-changed", NOTHING)] * 4),
    "WidenedBesideRival": ("@(int a); @(double b);", "@(long a); @(double b);",
                           [("call-broken", CPP), ("type-changed", NOTHING)]),
    "Narrowed": ("@(long a, double b, int c);", "@(int a, float b, unsigned c);",
                 [("type-narrowed", BOTH)] * 3),
    "NeverBound": ("@(int &a); @(Mode m);", "@(Mode m);", [("constructor-removed", CPP)]),
    "NewOverload": ("@(int a);", "@(int a); @(Mode m);", [("constructor-added", NOTHING)]),
    "LostOverload": ("@(int a); @(Mode m);", "@(int a);", [("constructor-removed", BOTH)]),
    "Private": ("@(int a); @(Mode m);", "@(int a); private: @(Mode m);",
                [("constructor-removed", BOTH)]),
    "EachOverloadGrows": ("@(int a); @(int a, int b);", "@(int a, int g); @(int a, int b, int g);",
                          [("argument-added", BOTH), ("argument-added", PYTHON),
                           ("call-redirected", CPP)]),
    "FitsByType": ("@(int x);", "@(int count); @(Mode x);",
                   [("argument-renamed", PYTHON), ("constructor-added", NOTHING)]),
    "Merged": ("@(int a); @(int a, int b);", "@(int a, int b = 0);",
               [("constructor-removed", NOTHING), ("default-added", NOTHING)]),
    "Split": ("@(int a, int b = 0);", "@(int a); @(int a, int b);",
              [("constructor-added", NOTHING), ("default-removed", NOTHING)]),
    "SplitInThree": ("@(int a = 0, int b = 0);", "@(); @(int a); @(int a, int b);",
                     [("constructor-added", NOTHING)] * 2 + [("default-removed", PYTHON)] * 2),
    "Ambiguous": ("@(int a);", "@(int a); @(int a, int b = 0);", [("constructor-added", CPP)]),
    "AmbiguousDefault": ("@(int a); @(int a, int b);", "@(int a); @(int a, int b = 0);",
                         [("default-added", CPP)]),
    "Explicit": ("@(int a);", "explicit @(int a);", [("constructor-removed", CPP)]),
    "NotVariadic": ("@(int a, ...);", "@(int a);", [("argument-removed", CPP)]),
    "Deprecated": ("@(int a);", "[[deprecated]] @(int a);", [("deprecated", NOTHING)]),
    "EnumGrows": ("@(Grows a, Grows b);", "@(Grows a, Grows b);", [("enum-changed", NOTHING)]),
    "EnumShrinks": ("@(std::vector<Shrinks> a);", "@(std::vector<Shrinks> a);",
                    [("enum-changed", BOTH)]),
    "EnumScoped": ("@(Tightens a);", "@(Tightens a);", [("enum-changed", BOTH)]),
    "Abstract": ("@(int a);", "@(int a); virtual void f() = 0;", [("op-removed", BOTH)]),
}
BASE_CASES = {
    "Deeper": ("Op", "Middle", [("base-changed", NOTHING)]),
    "Sideways": ("Middle", "Other", [("base-changed", BOTH)]),
    "Mixed": ("Op", "Mixin, Op", [("base-changed", NOTHING)]),
    "Unmixed": ("Op, Mixin", "Op, private Mixin", [("base-changed", BOTH)]),
    "BaseOrder": ("Op, Mixin", "Mixin, Op", []),
    "Grandparent": ("Shifting", "Shifting", [("base-changed", BOTH)]),
}


def extract(project, name, text, *options):
    """Writes name/ops.hpp and extracts it to name.json, as if from another checkout."""
    project.write({f"{name}/ops.hpp": text})
    project.run(f"{name}/ops.hpp", "--root", name, "--out", f"{name}.json", *options)


def diff(project, *options, status=None):
    result = project.run("diff", "old.json", "new.json", "--format", "json", *options,
                         status=status)
    changes = json.loads(result.stdout)
    assert result.returncode == any(change["breaks"] for change in changes)
    return changes


def verdicts(changes):
    return sorted((change["op"], change["change"], change["breaks"]) for change in changes)


def compare(project, old, new, *options):
    extract(project, "old", old)
    extract(project, "new", new)
    return verdicts(diff(project, *options))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("diff").resolve())
    for side, (name, prelude) in enumerate({"old": OLD_PRELUDE, "new": NEW_PRELUDE}.items()):
        classes = [f"struct {op} : Op {{ {case[side].replace('@', op)} }};"
                   for op, case in CASES.items()]
        classes += [f"struct {op} : {case[side]} {{}};" for op, case in BASE_CASES.items()]
        extract(project, name, prelude + "\n".join(classes[::1 - 2 * side]) + "}",
                "--base", "n::Op")
    return project


def changes_of(changes, op):
    return sorted((c["change"], c["breaks"]) for c in changes if c["op"] == f"n::{op}")


@pytest.fixture(scope="module")
def changes(library):
    return diff(library)


@pytest.mark.parametrize("op", [*CASES, *BASE_CASES])
def test_verdict(changes, op):
    assert changes_of(changes, op) == sorted({**CASES, **BASE_CASES}[op][2])


def test_bindings_without_defaults(library):
    changes = diff(library, "--no-python-defaults")
    assert changes_of(changes, "Appended") == [("argument-added", PYTHON)] * 2
    assert changes_of(changes, "LosesDefault") == [("default-removed", CPP)]
    assert changes_of(changes, "OtherDefault") == [("default-changed", CPP)]
    assert ("constructor-removed", PYTHON) in changes_of(changes, "Merged")


def test_no_bindings(library):
    changes = diff(library, "--no-python")
    assert changes_of(changes, "Renamed") == [("argument-renamed", NOTHING)]
    assert changes_of(changes, "Required") == [("argument-added", CPP)]


def test_a_document_equals_itself(library):
    document = (library / "new.json").read_text()
    result = library.run("diff", "new.json", "-", input="\ufeff" + document.replace("\n", "\r\n"))
    assert (result.stdout, result.stderr) == ("", "opextract: no changes\n")


def test_a_minimal_document_equals_the_full_one(library):
    library.run("merge", "new.json", "--minimal", "--out", "minimal.json")
    for sides in (["minimal.json", "new.json"], ["new.json", "minimal.json"]):
        result = library.run("diff", *sides)
        assert result.stdout == "" and "minimal.json is minimal" in result.stderr


def test_changes_from_a_minimal_document(library):
    library.run("merge", "old.json", "--minimal", "--out", "old-minimal.json")
    changes = json.loads(
        library.run("diff", "old-minimal.json", "new.json", "--format=json", status=1).stdout)
    for op in "Required Appended Renamed Retyped OtherDefault Moved Merged Whitespace".split():
        assert changes_of(changes, op) == sorted(CASES[op][2])
    assert changes_of(changes, "Deeper") == [("base-changed", NOTHING)]


def test_the_scripts_document_equals_ours(project):
    extract(project, "new", """
        namespace n {
        struct Op { struct Mode {}; };
        class A : public Op { public: A(Op::Mode mode, int a = -1); A(const A &); };
        }""")
    arguments = [{"arg_name": "mode", "arg_type": "Op::Mode&"},
                 {"arg_name": "a", "arg_type": "int&", "has_default": True, "default": "- 1"}]
    copy = [{"alt_arg_name": "a", "arg_type": "const n::A &", "ref": True}]
    op = {"name": "A", "base_class": "n::Op", "constructors": [{"args": arguments}, {"args": copy}]}
    project.write({"old.json": json.dumps([{"ops": [op]}])})
    assert diff(project) == []


def test_moving_between_files_changes_nothing(project):
    extract(project, "old", "class A { public: A(int); }; class B { public: B(); };")
    project.write({"b.hpp": "\n\nclass B { public: B(); };",
                   "x/a.hpp": "class A { public: A(int); };"})
    project.run("b.hpp", "x/a.hpp", "--out", "new.json")
    assert diff(project) == []


def test_namesakes_are_told_apart(project):
    header = "namespace v1 {class A { public: A(int a); };} namespace v2 {class A { public: %s };}"
    assert compare(project, header % "A(int a);", header % "A(int b);") == [
        ("v2::A", "argument-renamed", PYTHON)]


def test_a_rename_takes_its_nested_types_along(project):
    header = "class @ { public: enum Mode { M }; @(Mode mode = M); };"
    assert compare(project, header.replace("@", "A"), header.replace("@", "B")) == [
        ("B", "op-renamed", BOTH)]


def test_an_ambiguous_rename_is_not_guessed(project):
    assert compare(project, "class A { public: A(); };",
                   "class B { public: B(); }; class C { public: C(); };") == [
        ("A", "op-removed", BOTH), ("B", "op-added", NOTHING), ("C", "op-added", NOTHING)]


def test_aliases(project):
    def header(names):
        return ("namespace n { namespace v0 { class A { public: A(); }; }"
                f"namespace v1 {{ class A {{ public: A(); }}; }} {names} }}")
    assert compare(project, header("using v0::A; using Gone = v0::A; using Same = v1::A;"),
                   header("using v1::A; typedef v1::A Same;"), "--no-python") == [
        ("n::A", "alias-retargeted", CPP), ("n::Gone", "alias-removed", CPP)]


def test_a_document_without_aliases_or_members_says_nothing_of_them(project):
    header = """struct Op {}; struct S { int x; }; struct A : Op { A(S s); int f(); }; using B = A;
                class Made : public Op { Made(); public: static Made create(); };"""
    extract(project, "new", header, "--base=Op", "--members")
    extract(project, "old", header, "--base=Op")
    records = json.loads((project / "old.json").read_text())
    del records[0]["aliases"]
    project.write({"old.json": json.dumps(records)})
    for sides in (["old.json", "new.json"], ["new.json", "old.json"]):
        assert project.run("diff", *sides).stdout == ""


def test_a_class_that_keeps_its_name_as_an_alias_is_compared_with_its_new_self(project):
    ops = """class Base {}; class A : public Base { public: enum Mode { M, N };
             A(Mode mode = N, Base *base = nullptr, int %s = 0); };"""
    extract(project, "old", "namespace n { %s }" % (ops % "x"))
    extract(project, "new", "namespace n { namespace v0 { %s } using v0::A; using v0::Base; }"
            % (ops % "y"))
    assert [(c["op"], c["old_op"], c["change"], c["breaks"]) for c in diff(project)] == [
        ("n::v0::A", "n::A", "op-moved", NOTHING), ("n::v0::A", "n::A", "argument-renamed", PYTHON)]


def test_an_inline_namespace_is_no_part_of_a_name(project):
    header = "namespace n { inline namespace %s { enum E { X }; class A { public: A(E e); }; } }"
    assert compare(project, header % "v1", header % "v2") == [("n::v2::A", "op-moved", NOTHING)]
    assert compare(project, header % "v1", header.replace("inline", "") % "v1") == [
        ("n::v1::A", "op-renamed", CPP)]


def test_an_op_that_moves_to_a_submodule_breaks_python(project):
    old = "namespace n::nn { class A { public: A(); }; }"
    extract(project, "old", old)
    extract(project, "new", old + "namespace n::io { class B { public: B(); }; }")
    assert [(c["message"], c["breaks"]) for c in diff(project)] == [
        ("n::io::B: op added", NOTHING), ("n::nn::A: moves in Python from A to nn.A", PYTHON)]
    project.write({"opextract.yaml": "generate:\n  python-namespace: n::nn"})
    assert verdicts(diff(project)) == [("n::io::B", "op-added", NOTHING)]


def test_python_verdicts_follow_what_members_bind(project):
    start = "#include <memory>\nnamespace n { struct Op {}; struct Output { Output(Op *); };"
    extract(project, "old", start + """
        struct Takes : Op { Takes(Op *x); };
        struct Moves : Op {};
        struct Loses : Op { int f(); int a, b; void unbound(std::unique_ptr<int> p); }; }""",
            "--members", "--base=n::Op")
    extract(project, "new", start + """
        struct Takes : Op { Takes(const Output &x); };
        namespace v0 { struct Moves : Op {}; } using v0::Moves;
        struct Loses : Op {}; }""", "--members", "--base=n::Op")
    assert verdicts(diff(project, "--python-exclude=*::b")) == [
        ("n::Loses", "field-removed", CPP), ("n::Loses", "field-removed", BOTH),
        ("n::Loses", "method-removed", CPP), ("n::Loses", "method-removed", BOTH),
        ("n::Takes", "type-changed", NOTHING), ("n::v0::Moves", "op-moved", NOTHING)]


def test_rules_can_be_disabled_or_made_to_fail(project):
    header = "enum E { %s }; class A { public: A(E e, int %s); };"
    compare(project, header % ("X, Y", "a"), header % ("Y, X", "b"))
    quiet = ["diff", "old.json", "new.json", "--disable=argument-renamed"]
    assert "argument-renamed" not in project.run(*quiet).stdout
    for failing in "enum-changed", "note":
        result = project.run(*quiet, "--fail-on", failing, status=1)
        assert "error: A: E, the enum of 'e', renumbers Y, X (breaks nothing)" in result.stdout
    project.run(*quiet, "--fail-on=warning")
    assert "diff has no rule 'failed-header'" in project.run(
        *quiet, "--fail-on=failed-header", status=2).stderr


def test_one_cause_is_reported_once(project):
    def header(kind):
        return "struct T {};" + "".join(
            f"class A{i:02} {{ public: A{i:02}({kind} a{i}); }};" for i in range(40))
    assert len(compare(project, header("int"), header("T"))) == 40
    text = project.run("diff", "old.json", "new.json", status=1).stdout
    assert text.count("error:") == 1 and "likewise: A01, A02," in text and "and 31 more" in text
    assert project.run("diff", "old.json", "new.json", "-v", status=1).stdout.count("error:") == 40
    comment = project.run("diff", "old.json", "new.json", "--format=markdown", status=1).stdout
    assert comment.splitlines()[4:] == [
        "| C++ and Python | **type-changed** in `A00`, `A01`, `A02` and 37 more, at `ops.hpp:1`<br>"
        "`an argument's type changed from 'int' to 'T'`<details><summary>The others</summary>"
        + ", ".join(f"`A{i:02}`" for i in range(3, 40)) + "</details> |"]


def test_a_comment_stays_a_page_long_and_within_githubs_limit(project):
    def header(name):
        return "".join(f"class A{i} {{ public: A{i}(int {name}{i}); }};" for i in range(1000))
    compare(project, header("a"), header("b"))
    comment = project.run("diff", "old.json", "new.json", "--format=markdown", status=1).stdout
    assert comment.split("<details>")[0].count("argument-renamed") == 10
    assert "990 more breaking changes" in comment and "more rows left out" in comment
    assert len(comment) < 65536


def test_python_cares_only_for_the_values_that_it_can_pass(project):
    cases = {"Deque": ("std::vector<int>", "std::deque<int>", CPP),
             "Literal": ("std::string", "const char *", CPP),
             "Choice": ("std::vector<int>", "std::deque<std::variant<int, std::string>>", CPP),
             "NoChoice": ("std::variant<int, std::string>", "std::string", BOTH),
             "NotNone": ("std::optional<std::string>", "std::string", BOTH),
             "Elements": ("std::vector<int>", "std::vector<std::string>", BOTH)}
    includes = "".join(f"#include <{name}>\n"
                       for name in "deque optional string variant vector".split())
    headers = [includes + "".join(f"class {op} {{ public: {op}({case[side]} a); }};"
                                  for op, case in cases.items()) for side in (0, 1)]
    assert compare(project, *headers) == sorted(
        (op, "type-changed", case[2]) for op, case in cases.items())


def test_another_overload_may_serve_python_alone(project):
    header = "#include <list>\n#include <vector>\nclass A { public: A(std::vector<int> a); %s };"
    assert compare(project, header % "A(std::list<int> a);", header % "") == [
        ("A", "constructor-removed", CPP)]


def test_a_new_exception_breaks_only_python(project):
    header = "class A { public: A(); };"
    project.write({"list.txt": "A"})
    extract(project, "old", header)
    extract(project, "new", header + "class B { public: B(); };", "--exceptions", "list.txt")
    assert verdicts(diff(project)) == [("A", "op-removed", PYTHON), ("B", "op-added", NOTHING)]


def test_hundreds_of_overloads(project):
    def header(extra):
        overloads = "".join(f"A(T<{i}> a{extra});" for i in range(300))
        return f"template <int> struct T {{}}; class A {{ public: A(); {overloads} }};"
    assert compare(project, header(""), header(", int b")) == (
        [("A", "constructor-added", NOTHING)] * 300 + [("A", "constructor-removed", BOTH)] * 300)


OLD = """
    class Gone { public: Gone(char c); };
    class Conv {
    public:
      Conv(int size,
           const char *text = "a");
    };
    """
NEW = """
    class Conv {
    public:
      Conv(int size, long groups,
           const char *text = "`|<b>@you");
      Conv();
    };
    """


def test_text_has_carets_where_the_source_is_at_hand(project):
    compare(project, OLD, NEW)
    result = project.run("diff", "old.json", "new.json", status=1)
    assert ("ops.hpp:3:18: error: Conv: required argument 'groups' is inserted "
            "(breaks C++ and Python) [argument-added]\n"
            "    3 |   Conv(int size, long groups,\n"
            "      |                  ^~~~~~~~~~~\n") in result.stdout
    assert "    1 | class Gone {" in result.stdout
    assert "4 changes, 3 breaking C++ callers and 3 breaking Python callers" in result.stderr

    (project / "new").rename(project / "moved")
    project.write({"old/ops.hpp": "class Since { public: Since(); };"})
    assert " | " not in project.run("diff", "old.json", "new.json", status=1).stdout
    assert "^~~" in project.run("diff", "old.json", "new.json", "--root=moved", status=1).stdout


def test_markdown_keeps_users_text_in_code_spans(project):
    compare(project, OLD, NEW)
    project.run("diff", "old.json", "new.json", "--format=markdown", "--out=d.md", status=1)
    breaking, harmless = (project / "d.md").read_text().split("<details>")
    assert ("| C++ and Python | **default-changed** in `Conv`, at `ops.hpp:4`<br>`` the default of "
            "'text' changed from \"a\" to \"`\\|<b>@you\" `` |\n") in breaking
    assert "1 harmless change<" in harmless and "constructor-added" in harmless


def test_sarif(project):
    compare(project, OLD, NEW)
    result = project.run("diff", "old.json", "new.json", "--format=sarif", status=1)
    results = {r["ruleId"]: r for r in json.loads(result.stdout)["runs"][0]["results"]}
    assert results["constructor-added"]["level"] == "note"
    assert results["argument-added"]["level"] == "error"
    assert results["argument-added"]["locations"] == [{"physicalLocation": {
        "artifactLocation": {"uri": "ops.hpp"},
        "region": {"startLine": 3, "startColumn": 18, "endLine": 3, "endColumn": 29}}}]


@pytest.mark.parametrize("document, message", [
    ('[{"ops": [{"constructors": [{"args": 3}]}]}]', "new.json: $[0].ops[0].constructors[0].args"),
    ('[{"filename": "a.hpp", "errors": [{"message": "x"}]}]', "$[0].errors: a.hpp failed"),
    ('[{"format_version": 1, "ops": [{"name": "A"}, {"name": "A", "constructors": [{}]}]}]',
     "A: defined one way"),
    ("[", "new.json:1: $[0]: not valid JSON"),
])
def test_a_document_that_cannot_be_compared(project, document, message):
    project.write({"old.json": "[]", "new.json": document, "out.txt": "kept"})
    assert message in project.run("diff", "old.json", "new.json", "-o", "out.txt", status=2).stderr
    assert (project / "out.txt").read_text() == "kept"


def random_overloads(generator):
    """{type numbers: how many are required}"""
    lists = (tuple(generator.sample(range(3), generator.randint(0, 3))) for _ in range(2))
    return {types: generator.randint(0, len(types)) for types in lists}


def mutate(generator, overloads):
    mutated = {}
    for types, required in overloads.items():
        types = generator.choice([types, types, types + (3,), types[:-1], types[::-1]])
        mutated[types] = min(len(types), max(0, required + generator.choice([-1, 0, 0, 0, 1])))
    return {**(random_overloads(generator) if generator.random() < 0.3 else {}), **mutated}


def test_the_compiler_agrees_that_harmless_changes_break_no_call(project):
    def declare(library):
        return "template <int> struct T {};" + "\n".join(
            f"class {op} {{ public:" + "".join(
                f"{op}(" + ", ".join(f"T<{t}> a{t}" + " = {}" * (i >= required)
                                     for i, t in enumerate(types)) + ");"
                for types, required in overloads.items()) + "};"
            for op, overloads in library.items())

    generator = random.Random(5)
    old = {f"Op{i}": random_overloads(generator) for i in range(600)}
    new = {op: mutate(generator, overloads) for op, overloads in old.items()}
    found = compare(project, declare(old), declare(new))
    harmless = {op for op, _, _ in found} - {op for op, _, breaks in found if "cpp" in breaks}
    assert len(harmless) > 50
    calls = [op + "".join(f", T<{t}>" for t in types[:count])
             for op in sorted(harmless) for types, required in old[op].items()
             for count in range(required, len(types) + 1)]
    project.write({"calls.cpp": "\n".join([
        "#include <type_traits>", "template <int> struct T {};",
        *(f"namespace {name} {{ {declare(library).split(';', 1)[1]} }}"
          for name, library in {"before": old, "after": new}.items()),
        *(f'static_assert(std::is_constructible_v<before::{call}> <= '
          f'std::is_constructible_v<after::{call}>, "{call}");' for call in calls)])})
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", project / "calls.cpp"], check=True)
