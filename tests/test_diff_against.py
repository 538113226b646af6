"""diff --against: the compiler's verdicts. The cases are classes in one header, and g++ judges the
witnesses."""
import json
import random
import re
import subprocess

import pytest
from conftest import Project, commit

NOTHING, CPP, PYTHON, BOTH = [], ["cpp"], ["python"], ["cpp", "python"]
SILENT = {"default-changed", "arguments-reordered", "type-narrowed", "alias-retargeted",
          "fields-reordered", "call-redirected", "bit-field-narrowed"}

PRELUDE = """
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
namespace n {
struct Op {};
struct Left : Op {};
struct Right : Op {};
struct Value { template <class T> Value(std::shared_ptr<T>); };
struct Strict { explicit Strict(int); };
struct Name { Name(const std::string &); };
struct Count { Count(int); };
struct Handle { Handle(); Handle(Handle &&); };
struct Later;
constexpr int kThree = 3;
using Text = const std::string &;
"""
OLD_PRELUDE = PRELUDE + """
using Index = int;
constexpr int kWidth = 3;
const Count kCount = 1, kSame = 5;
struct Buffer {};
using Cursor = std::vector<Left>::iterator;
enum class Shrinks { A, B };
struct Sized : Op { int size() const; int rank; };
"""
NEW_PRELUDE = PRELUDE + """
using Index = std::string;
constexpr int kWidth = 4;
const Count kCount(2), kSame = Count(5);
struct Buffer { Buffer(); Buffer(Buffer &&); };
using Cursor = std::vector<Right>::iterator;
enum class Shrinks { A };
struct Sized : Op { int size() const; int rank; int area() const; int depth; };
"""

# The old members, the new members, and the changes with whether they break C++. @ is the class.
CASES = {
    "Converts": ("@(std::shared_ptr<Op> x);", "@(const Value &x);", [("type-changed", False)]),
    "Constructs": ("@(int x);", "@(const Count &x);", [("type-changed", False)]),
    "TwoConversions": ("@(std::string x);", "@(Name x);", [("type-changed", True)]),
    "ConvertsExplicitly": ("@(int x);", "@(Strict x);", [("type-changed", True)]),
    "OnlyTheCulprit": ("@(std::shared_ptr<Op> x, int y);", "@(Value x, Strict y);",
                       [("type-changed", False), ("type-changed", True)]),
    "ConvertsAndRenamed": ("@(std::shared_ptr<Op> x);", "@(Value v);",
                           [("argument-removed", False), ("argument-added", False)]),
    "ServedByAnother": ("@(Value v); @(std::shared_ptr<Op> x);", "@(Value v);",
                        [("constructor-removed", False)]),
    "NoLvalues": ("@(std::string s);", "@(std::string &&s);", [("type-changed", True)]),
    "NoTemporaries": ("@(const Left &x);", "@(const Left &x); @(Left &&) = delete;",
                      [("call-broken", True)]),
    "NoLiterals": ("@(std::string s);", "@(std::string s); @(std::string_view v);",
                   [("constructor-added", True)]),
    "LiteralBecomesBool": ("@(const std::string &s);", "@(const std::string &s); @(bool b);",
                           [("constructor-added", False), ("type-narrowed", True)]),
    "OneArity": ("@(int a, int b = 0, int c = 0);", "@(int a, int b, int c = 0);",
                 [("default-removed", True)]),
    "Shifted": ("@(int a, int c = 0);", "@(int a, int b = 0, int c = 0);",
                [("argument-added", False), ("arguments-reordered", True)]),
    "Swapped": ("@(int a, int b);", "@(int b, int a);", [("arguments-reordered", True)]),
    "Widened": ("@(int a);", "@(long a);", [("type-changed", False)]),
    "WidenedToAmbiguity": ("@(int a); @(double b);", "@(long a); @(double b);",
                           [("call-broken", True), ("type-changed", False)]),
    "Narrowed": ("@(long a, std::optional<double> b);", "@(int a, std::optional<float> b);",
                 [("type-narrowed", True)] * 2),
    "NarrowerOverload": ("@(int a); @(double b);", "@(int a);",
                         [("constructor-removed", False), ("type-narrowed", True)]),
    "NarrowedOnTheWay": ("@(double a, int b);", "@(Count a, Count b);",
                         [("type-narrowed", True), ("type-changed", False)]),
    "Sliced": ("@(const Left &x);", "@(Op x);", [("type-narrowed", True)]),
    "Copied": ("@(Left &x);", "@(Left x);", [("type-narrowed", True)]),
    "TypedefChanged": ("@(Index i);", "@(Index i);", [("type-changed", True)]),
    "Explicit": ("@(int a);", "explicit @(int a);", [("constructor-removed", True)]),
    "ExplicitPair": ("@(int a, int b);", "explicit @(int a, int b);",
                     [("constructor-removed", True)]),
    "NotVariadic": ("@(int a, ...);", "@(int a);", [("argument-removed", True)]),
    "NowATemplate": ("@(int a); @(Left l);", "template <class T> @(T a); @(Left l);",
                     [("constructor-removed", False)]),
    "Abstract": ("@();", "@(); virtual void f() = 0;", [("op-removed", True)]),
    "Enumerator": ("@(Shrinks s);", "@(Shrinks s);", [("enum-changed", True)]),
    "EnumeratorKept": ("enum E { P, Q }; @(E e);", "enum E { P, R, Q = R }; @(E e);",
                       [("enum-changed", False)]),
    "NamedConstant": ("@(std::vector<int> v = {3, 1});",
                      "@(std::vector<int> v = {kThree, 1});",
                      [("default-changed", False)]),
    "SameConstant": ("@(Count c = kSame);",) * 2 + ([],),
    "Synonym": ("enum E { P, Q, Usual = Q }; @(std::optional<E> e = std::optional<E>(Q));",
                "enum E { P, Q, Usual = Q }; @(std::optional<E> e = Usual);",
                [("default-changed", False)]),
    "ConstantInBraces": ("@(std::vector<int> v = {kWidth});",) * 2 + ([("default-changed", True)],),
    "ConstantObject": ("@(Count c = kCount);",) * 2 + ([("default-changed", True)],),
    "PrivateRival": ("@(std::string s);", "@(std::string s); private: @(const char *);",
                     [("call-broken", True)]),
    # These calls never compiled, so they have not broken.
    "AlwaysAmbiguous": ("@(int a); @(int a, int b = 0); @(std::string s); @(std::string_view v);",
                        "@(int a); @(int a, int b = 0); @(std::string s); @(std::string_view v);"
                        "@(Left l);", [("constructor-added", False)]),
    "NeverCopied": ("@(Handle h, int a);", "@(Handle h, long a);", [("type-changed", False)]),
    "NeverTemporary": ("@(const Left &l, int a); @(Left &&, int) = delete;",
                       "@(const Left &l, int b); @(Left &&, int) = delete;",
                       [("argument-renamed", False)]),
    "Awkward": ("@(Later l); @(int (*f)(int), const int a[2], Text t, Later *p); private:"
                "struct Own {}; public: @(Own o);",) * 2 + ([],),
    # Members.
    "MethodGone": ("int f();", "", [("method-removed", True)]),
    "MethodNew": ("", "int f();", [("method-added", False)]),
    "MethodArgument": ("void f(int a);", "void f(int a, int b);", [("argument-added", True)]),
    "NotConst": ("int f() const;", "int f();", [("method-changed", True)]),
    "NowConst": ("int f();", "int f() const;", []),
    "NotStatic": ("static int f();", "int f();", [("method-changed", True)]),
    "OtherResult": ("int f();", "std::string f();", [("method-changed", True)]),
    "ResultByReference": ("std::string f();", "const std::string &f();",
                          [("method-changed", False)]),
    "ReadOnlyResult": ("int &f();", "const int &f();", [("method-changed", True)]),
    "ResultEnum": ("Shrinks f();", "Shrinks f();", [("enum-changed", True)]),
    "ExplicitOperator": ("operator int() const;", "explicit operator int() const;",
                         [("method-changed", True)]),
    "RespelledConversion": ("virtual operator Text() const;",
                            "virtual operator const std::string &() const;", []),
    "RespelledProtected": ("protected: operator Text() const;",
                           "protected: operator const std::string &() const;", []),
    "UnlistedRival": ("int f(); int f(long a = 0);", "int f(Op o = Op()); int f(long a = 0);",
                      [("method-added", False)]),
    "NewlyAmbiguous": ("int f(); int f(long a = 0); int f(Strict, int a = 0);",
                       "int f(); int f(long a = 0); int f(Strict, int a = 0); "
                       "int f(Strict, char c = 0);", [("method-added", True)]),
    "FreeOperator": ("bool operator==(const @ &) const;",
                     "friend bool operator==(const @ &, const @ &);", [("method-removed", False)]),
    "FieldGone": ("int a, b;", "int b;", [("field-removed", True)]),
    "FieldConst": ("int a = 0;", "const int a = 0;", [("field-changed", True)]),
    "FieldRetyped": ("int a;", "std::string a;", [("field-changed", True)]),
    "FieldWidened": ("int a;", "long a;", [("field-changed", False)]),
    "FieldNarrowed": ("double a;", "float a;", [("type-narrowed", True)]),
    "FieldDefault": ("int a = 1; static const int k = 1;", "int a = 2; static const int k = 2;",
                     [("default-changed", False), ("default-changed", True)]),
    "FieldDefaultGone": ("int a = 1; std::string b{};", "int a; std::string b;",
                         [("default-removed", True)]),
    "FieldDefaultNew": ("int a; std::string b;", 'int a = 1; std::string b = "x";',
                        [("default-added", False), ("default-added", True)]),
    "FieldSetByConstructor": ("@(); int a = 1;", "@(); int a;", []),
}
# These are written whole.
DECLARATIONS = {
    "Sideways": ("struct @ : Left {};", "struct @ : Right {};", [("base-changed", True)]),
    "TwoWays": ("struct @ : Left {};", "struct @ : Left, Right {};", [("base-changed", True)]),
    "AlwaysTwoWays": ("struct @ : Left, Right {};",) * 2 + ([],),
    "MovedToBase": ("struct @ : Sized { int area() const; int depth; };", "struct @ : Sized {};",
                    []),
    "HidesBase": ("struct @ : Sized {};", "struct @ : Sized { int size(int axis) const; };",
                  [("argument-added", True)]),
    "Directive": ("struct @ : Op { @(int a); };",
                  "namespace v0 { struct @ : Op { @(int a); }; } using namespace v0;",
                  [("op-moved", False)]),
    "Gone": ("struct @ : Op { @(char); };", "", [("op-removed", True)]),
    "AliasGone": ("using @ = Left;", "", [("alias-removed", True)]),
    "AliasRetargeted": ("using @ = Left;", "using @ = Right;", [("alias-retargeted", True)]),
    "EnumMoved": ("struct @ : Op { enum E { P }; @(E e); };",
                  "enum Moved { P }; struct @ : Op { using E = Moved; @(E e); };",
                  [("enum-changed", True)]),
    "EnumMovedWithNames": ("enum Kept { K }; struct @ : Op { @(Kept e); };",
                           "namespace v1 { enum Kept { K }; } using v1::Kept; using v1::K;"
                           "struct @ : Op { @(Kept e); };", [("enum-changed", False)]),
    "ResultTypedef": ("struct @ : Op { Cursor f(); };",) * 2 + ([("method-changed", False)],),
    "Unrecorded": ("struct @ { int f(); }; struct Uses@ : Op { Uses@(@ *a); };",
                   "struct @ {}; struct Uses@ : Op { Uses@(void *a); };",
                   [("class-removed", True)]),
    "NoAggregate": ("struct @ { int a; }; struct Uses@ : Op { Uses@(@ f); };",
                    "struct @ { @(); int a; }; struct Uses@ : Op { Uses@(@ f); };",
                    [("call-broken", True)]),
    "Fields": ("struct @ { int a, b; }; struct Uses@ : Op { Uses@(@ f); };",
               "struct @ { int b, a; }; struct Uses@ : Op { Uses@(@ f); };",
               [("fields-reordered", True)]),
}
# Only the old headers show what these were.
REVISION_CASES = {
    "NoLongerCopied": ("@(Buffer b);", "@(Buffer b);", [("call-broken", True)]),
}
OPTIONS = ["ops.hpp", "--base=n::Op", "--members", "--no-python"]


def header(side):
    classes = {op: f"struct @ : Op {{ {case[side]} }};"
               for op, case in {**CASES, **REVISION_CASES}.items()}
    classes.update({op: case[side] for op, case in DECLARATIONS.items()})
    return ([OLD_PRELUDE, NEW_PRELUDE][side]
            + "\n".join(text.replace("@", op) for op, text in classes.items()) + "}\n")


def compare(project, against, *options):
    result = project.run("diff", "--against", against, *options, "--format=json", status=None)
    changes = json.loads(result.stdout)
    assert result.returncode == any(change["breaks"] for change in changes)
    return changes


def rejected(text, lines):
    """Those of the lines that g++ refuses after the text."""
    source = "\n".join([text, "#include <utility>", '#line 1 "use"', *(
        f"namespace use{i} {{ {line} }}" for i, line in enumerate(lines))])
    errors = subprocess.run(["g++", "-xc++", "-std=c++17", "-fsyntax-only", "-w", "-"],
                            input=source, capture_output=True, text=True, check=False).stderr
    return {lines[int(number) - 1] for number in re.findall(r"^use:(\d+):\d+: error", errors, re.M)}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("against").resolve())
    commit(project, {"ops.hpp": header(0)})
    project.run(*OPTIONS[:-1], "--out=old.json")
    project.write({"ops.hpp": header(1)})
    return project


@pytest.fixture(scope="module")
def changes(library):
    return {against: compare(library, against, *OPTIONS) for against in ("HEAD", "old.json")}


def changes_of(changes, op):
    return sorted((c["change"], c["breaks"] == CPP) for c in changes
                  if c.get("old_op", c["op"]) == f"n::{op}")


@pytest.mark.parametrize("op", [*CASES, *DECLARATIONS, *REVISION_CASES])
def test_verdict(changes, op):
    expected = sorted({**CASES, **DECLARATIONS, **REVISION_CASES}[op][2])
    assert changes_of(changes["HEAD"], op) == expected
    assert changes_of(changes["old.json"], op) == ([] if op in REVISION_CASES else expected)


def test_each_break_has_a_witness_that_gxx_confirms(changes):
    breaks = [c for found in changes.values() for c in found if c["breaks"]]
    assert [c["message"] for c in breaks if "witness" not in c and c["change"] not in SILENT
            and not c["op"].startswith("n::FieldDefault")] == []
    witnesses = sorted({c["witness"] for c in breaks if "witness" in c})
    assert rejected(header(0), witnesses) == set()
    assert rejected(header(1), witnesses) == set(witnesses)


def test_two_documents_agree(library, changes):
    """But for what no document shows: a template's or a private overload's signature, what a
    using-directive or a typedef of a library's insides does, and whether a base is shared."""
    library.run(*OPTIONS[:-1], "--out=new.json")
    found = json.loads(library.run("diff", "old.json", "new.json", "--no-python", "--format=json",
                                   status=1).stdout)
    assert [op for op in {**CASES, **DECLARATIONS}
            if changes_of(found, op) != changes_of(changes["HEAD"], op)] == [
        "Converts", "OnlyTheCulprit", "ConvertsAndRenamed", "ServedByAnother", "NoTemporaries",
        "NowATemplate", "PrivateRival", "TwoWays", "Directive", "EnumMovedWithNames",
        "ResultTypedef", "Unrecorded", "NoAggregate"]


def test_members_that_go_uncompared_get_a_warning(library):
    warning = "the members in old.json are not compared"
    arguments = "diff", "--against=old.json", "ops.hpp", "--base=n::Op"
    assert warning in library.run(*arguments, status=1).stderr
    assert warning not in library.run(*arguments, "--members", status=1).stderr


def test_the_headers_equal_their_own_document(library):
    library.run(*OPTIONS[:-1], "--out=new.json")
    assert compare(library, "new.json", "ops.hpp", "--base=n::Op") == []


def test_reports_show_the_witness(project):
    commit(project, {"ops.hpp": "class A { public: A(int a); };"})
    project.write({"ops.hpp": "class A { public: A(int a, int b); };"})
    witness = "using use = decltype(::new A(std::declval<int>()));"
    for form, text in [("text", f"= no longer compiles: {witness}\n      = the compiler says: no "),
                       ("markdown", f"<br>No longer compiles: `{witness}`"), ("sarif", witness)]:
        assert text in project.run("diff", "--against=HEAD", "ops.hpp", "--format", form,
                                   status=1).stdout


def test_a_class_that_is_no_longer_included_is_not_removed(project):
    commit(project, {"kept.hpp": "struct Kept { using Self = Kept; int a; };",
                     "gone.hpp": "struct Gone { int a; };",
                     "ops.hpp": '#include "kept.hpp"\n#include "gone.hpp"\n'
                                "class A { public: A(Kept *k, Gone *g); };"})
    project.write({"ops.hpp": "class A { public: A(); };", "gone.hpp": ""})
    found = compare(project, "HEAD", "ops.hpp", "--members", "--no-python")
    assert {c["op"] for c in found if c["breaks"]} == {"A", "Gone"}


def test_headers_that_clash_or_have_other_flags_are_tried_apart(project):
    files = {f"{name}/op.hpp": f"struct Helper {{ {body} }};"
                               f"class {name} {{ public: {name}(Helper h, NUMBER n); }};"
             for name, body in {"A": "", "B": "Helper(int);", "C": ""}.items()}
    commands = [{"directory": str(project.folder), "file": f"{name}/op.cpp",
                 "command": f"c++ -DNUMBER={number} -c {name}/op.cpp"}
                for name, number in {"A": "int", "B": "int", "C": "long"}.items()]
    commit(project, {**files, "compile_commands.json": json.dumps(commands)})
    project.write({name: text.replace("Helper h", "int h") for name, text in files.items()
                   if name < "B"})
    project.write({"B/op.hpp": files["B/op.hpp"].replace("NUMBER n", "Helper n"),
                   "C/op.hpp": files["C/op.hpp"].replace("NUMBER n", "Helper n")})
    found = compare(project, "HEAD", "A", "B", "C", "-p.", "--no-python")
    assert [(c["op"], "witness" in c) for c in found] == [("A", True), ("B", False), ("C", True)]


@pytest.mark.parametrize("text", [
    'int>());\n#include "/dev/zero"\n', "int /*", "int>()", "int{", 'int"', "_Pragma(\"x\") int"])
def test_a_documents_text_stays_in_its_own_question(project, text):
    project.write({"ops.hpp": "class A { public: A(char); }; class B { public: B(int); };"})
    records = project.extract("ops.hpp")
    records[0]["ops"][0]["constructors"][0]["args"][0]["type"] = text
    project.write({"old.json": json.dumps(records),
                   "ops.hpp": "class A { public: A(char); }; class B { public: B(long); };"})
    found = compare(project, "old.json", "ops.hpp", "--no-python", "--timeout=20")
    assert [(c["change"], c["breaks"]) for c in found if c["op"] == "B" and "type" in c["change"]
            ] == [("type-changed", NOTHING)]


def test_flags_about_warnings_change_no_verdict(project):
    commit(project, {"ops.hpp": "class A { public: A(int a); }; class B { public: B(); };"})
    project.write({"ops.hpp": "class A { public: A(); }; class [[deprecated]] B { public: B(); };"})
    result = project.run("diff", "--against=HEAD", "ops.hpp", "--format=json", "--",
                         "-Werror", "-Wfatal-errors", status=1)
    assert [(c["op"], "witness" in c) for c in json.loads(result.stdout)] == [
        ("A", True), ("B", False)]


def test_before_cxx11_the_rules_judge_alone(project):
    commit(project, {"ops.hpp": "class A { public: A(int a); }; class B { public: B(); };"})
    project.write({"ops.hpp": "class A { public: A(int a, int b); }; class B { public: B(); };"})
    result = project.run("diff", "--against=HEAD", "ops.hpp", "--std=c++03", status=1)
    assert "the documents alone judge" in result.stderr and "1 change, 1 breaking" in result.stderr


def test_gxx_agrees_on_random_overloads(project):
    types = ["T<0>", "T<1>", "const T<2> &", "Any", "int", "long"]
    prelude = "template <int> struct T {}; struct Any { Any(); template <int n> Any(T<n>); };\n"
    generator = random.Random(12)

    def overloads():
        lists = (tuple(generator.choices(types, k=generator.randint(0, 3))) for _ in range(2))
        return {arguments: generator.randint(0, len(arguments)) for arguments in lists}

    def declare(library):
        return prelude + "\n".join(f"class {op} {{ public:" + "".join(
            f"{op}(" + ", ".join(f"{t} a{i}" + " = {}" * (i >= required)
                                 for i, t in enumerate(arguments)) + ");"
            for arguments, required in each.items()) + "};" for op, each in library.items())

    old = {f"Op{i}": overloads() for i in range(300)}
    new = {op: {**(overloads() if generator.random() < 0.4 else {}),
                **{tuple(generator.choice([t, t, t, "Any"]) for t in arguments): required
                   for arguments, required in each.items()}} for op, each in old.items()}
    calls = {f"using use = decltype(new {op}("
             + ", ".join(f"std::declval<{t}>()" for t in arguments[:count]) + "));": op
             for op, each in old.items() for arguments, required in each.items()
             for count in range(required, len(arguments) + 1)}
    broken = {calls[line] for line in
              rejected(declare(new), list(calls)) - rejected(declare(old), list(calls))}
    assert 50 < len(broken) < 250

    commit(project, {"ops.hpp": declare(old)})
    project.run("ops.hpp", "--out=old.json")
    project.write({"ops.hpp": declare(new)})
    for against in "HEAD", "old.json":
        found = compare(project, against, "ops.hpp", "--no-python")
        assert {c["op"] for c in found if "witness" in c} == broken
