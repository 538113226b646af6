"""diff on what is no class with constructors: functions, builders, plain structs, instances and
constants. Each case is a namespace of one header, and g++ judges the witnesses."""
import json

import pytest
from conftest import Project, commit
from test_diff_against import compare, rejected

PRELUDE = """
#include <string>
struct Tensor {};
struct State {};
template <class T> struct Layer {};
"""
# The old text, the new text, and the changes with whether they break C++.
OPS = {
    "same": ("int f(int a); int f(Tensor t);", "int f(Tensor t);\n/// Docs.\nint f(int a);", []),
    "added": ("", "int come(char (&added)[1]);", [("op-added", False)]),
    "removed": ("int go(char (&removed)[2]);", "", [("op-removed", True)]),
    "deleted": ("int f(int a);", "int f(int a) = delete;", [("op-removed", True)]),
    "renamed": ("int before(State s);", "int after(State s);", [("op-renamed", True)]),
    "moved": ("int move(int a);", "namespace v0 { int move(int a); }", [("op-renamed", True)]),
    "versioned": ("inline namespace v1 { struct S {}; S f(S s); }",
                  "inline namespace v2 { struct S {}; S f(S s); }", [("op-moved", False)] * 2),
    "required": ("int f(int a);", "int f(int a, int b);", [("argument-added", True)]),
    "optional": ("int f(int a);", "int f(int a, int b = 0);", [("argument-added", False)]),
    "keyword": ("int f(int a);", "int f(int b);", [("argument-renamed", False)]),
    "swapped": ("int f(int a, int b);", "int f(int b, int a);", [("arguments-reordered", True)]),
    "narrowed": ("int f(long a);", "int f(int a);", [("type-narrowed", True)]),
    "value": ("const int k = 1; int f(int a = k);", "const int k = 2; int f(int a = k);",
              [("default-changed", True)]),
    "result": ("int f();", "Tensor f();", [("function-changed", True)]),
    "enumerator": ("enum E { P, Q }; int f(E e);", "enum E { P }; int f(E e);",
                   [("enum-changed", True)]),
    "overload": ("int f(int a); int f(Tensor t);", "int f(int a);", [("function-removed", True)]),
    "matched": ("int f(int a); int f(Tensor t);", "int f(Tensor t, int b = 0); int f(int a);",
                [("argument-added", False)]),
    "ambiguous": ("int f(int a);", "int f(int a); int f(int a, int b = 0);",
                  [("function-added", True)]),
    "advised": ("int f();", "[[deprecated]] int f();", [("deprecated", False)]),
    "field_added": ("struct A { int a = 1; };", "struct A { int a = 1, b = 2; };",
                    [("field-added", False)]),
    "field_removed": ("struct A { int a, b; };", "struct A { int b; };", [("field-removed", True)]),
    "last_field": ("struct A { int a; };", "struct A {};", [("field-removed", True)]),
    "field_retyped": ("struct A { int a; };", "struct A { Tensor a; };", [("field-changed", True)]),
    "field_default": ("struct A { int a = 1; };", "struct A { int a = 2; };",
                      [("default-changed", True)]),
    "fields_swapped": ("struct A { int a, b; };", "struct A { int b, a; };",
                       [("fields-reordered", True)]),
    "base_field": ("struct B { int b = 1; }; struct A : B { int a; };",
                   "struct B { int b = 2; }; struct A : B { int a; };",
                   [("default-changed", True)]),
    "constructed": ("struct A { int a; };", "struct A { A(); int a; };",
                    [("constructor-removed", True)]),
    "instance": ("template <class T> struct L : Layer<T> { L(T a); }; using A = L<float>;",
                 "template <class T> struct L : Layer<T> { L(T a, T b); }; using A = L<float>;",
                 [("argument-added", True)]),
}
# Only the compiler sees through these.
COMPILED_OPS = {
    "used": ("int use(int a = 1);", "namespace v0 { int use(int a = 2); } using v0::use;",
             [("default-changed", True), ("op-moved", False)]),
    "generic": ("int f(int a);", "template <class T> int f(T a);", [("op-removed", False)]),
    "captured": ("int f(std::string s);", "int f(std::string s); int f(bool b);",
                 [("function-added", False), ("type-narrowed", True)]),
    "after_base": ("struct A : State { int a, b; };", "struct A : State { int b, a; };",
                   [("fields-reordered", True)]),
    "to_base": ("struct B { int b; }; struct A : B { int a = 1, c; };",
                "struct B { int b, c; }; struct A : B { int a = 1; };",
                [("constructor-removed", True), ("field-added", False)]),
    "no_aggregate": ("struct V { virtual ~V(); }; struct A : V { int a, b; };",
                     "struct V { virtual ~V(); }; struct A : V { int b, a; };", []),
}
API = {
    "builder": ("struct A : Layer<float> { static void build(State &s, int a); };",
                "struct A : Layer<float> { static void build(State &s, int a, int b); };",
                [("argument-added", True)]),
    "builders": ("struct A : Layer<float> { void build(int a); void build(Tensor t); };",
                 "struct A : Layer<float> { void build(int a); };",
                 [("constructor-removed", True)]),
    "rebuilt": ("struct A : Layer<float> { void build(int a); }; struct Z : Layer<float> {};",
                "struct B : Layer<float> { void build(int a); };"
                "struct C : Layer<float> { void build(char c); }; struct Z : Layer<float> {};",
                [("op-added", False), ("op-renamed", True)]),
    "helper": ("int f(int a);", "int f(Tensor a);", [("type-changed", True)]),
    "helper_gone": ("int f(char (&gone)[3]);", "", [("function-removed", True)]),
    "helper_new": ("", "int g(char (&added)[4]);", [("function-added", False)]),
    "sign": ("struct T {}; T operator-(T a); T operator-(T a, T b);",
             "struct T {}; T operator-(T a, T b);", [("function-removed", True)]),
    "other_sign": ("struct T {}; bool operator<(T a, T b);",
                   "struct T {}; bool operator>(T a, T b);",
                   [("function-added", False), ("function-removed", True)]),
    "hidden": ("struct T { friend bool operator==(T a, T b) { return true; } };", "struct T {};",
               [("function-removed", True)]),
    "befriended": ("struct T {}; bool operator==(T a, T b);",
                   "struct T { friend bool operator==(T a, T b) { return true; } };", []),
    "constant_gone": ("const int k = 1;", "", [("constant-removed", True)]),
    "variable_const": ("extern int k;", "extern const int k;", [("constant-changed", True)]),
    "variable_freed": ("extern const int k;", "extern int k;", []),
    "variable_text": ("extern std::string k;", "extern const char *k;",
                      [("constant-changed", True)]),
    "variable_type": ("extern int k;", "extern Tensor k;", [("constant-changed", True)]),
    "constant_new": ("", "enum { k };", [("constant-added", False)]),
    "constant_value": ('const char k[] = "1.9";', 'const char k[] = "1.10";',
                       [("constant-changed", False)]),
    "constant_type": ("const int k = 1;", "const Tensor k{};",
                      [("constant-changed", False), ("constant-changed", True)]),
    "constant_form": ("enum { k }; struct T { enum { j = 1 }; };",
                      "enum E { k }; struct T { static const int j = 1; };",
                      [("field-added", False)]),
    "constant_version": ("inline namespace v1 { const int k = 1; }",
                         "inline namespace v2 { const int k = 1; }", []),
    "as": ("struct T { template <class R> R as() const; }; template <class R> R make(int a);",
           "struct T { template <class R> R as(int a) const; }; template <class R> R make();",
           [("argument-added", True), ("argument-removed", True)]),
}
COMPILED_API = {
    "to_method": ("struct T {}; bool operator==(const T &a, bool b);",
                  "struct T { bool operator==(bool b) const; };",
                  [("function-removed", False), ("method-added", False)]),
}
BY_OP = ["--op=n::*", "--base=Layer<float>"]
LIBRARIES = {
    "ops": (OPS, COMPILED_OPS, BY_OP),
    "ops with members": (OPS, COMPILED_OPS, [*BY_OP, "--members"]),
    "api": (API, COMPILED_API, ["--api=n", "--base=Layer<float>", "--builder=build",
                                "--template=n::as_::T::as<int>", "--template=n::as_::make<int>"]),
}


def header(cases, side):
    return PRELUDE + "".join(f"namespace n::{name}_ {{ {case[side]} }}\n"
                             for name, case in cases.items())


@pytest.mark.parametrize("library", LIBRARIES)
def test_verdicts(tmp_path, library):
    plain, compiled, options = LIBRARIES[library]
    cases = {**plain, **compiled}
    project = Project(tmp_path.resolve())
    commit(project, {"ops.hpp": header(cases, 0)})
    project.run("ops.hpp", *options, "--out=old.json")
    project.write({"ops.hpp": header(cases, 1)})
    project.run("ops.hpp", *options, "--out=new.json")
    found = {against: compare(project, against, "ops.hpp", *options, "--no-python")
             for against in ("HEAD", "old.json")}
    found["documents"] = json.loads(project.run("diff", "old.json", "new.json", "--no-python",
                                                "--format=json", status=1).stdout)
    for way, changes in found.items():
        expected = plain if way == "documents" else cases
        assert {name: sorted((c["change"], bool(c["breaks"])) for c in changes
                             if c["op"].startswith(f"n::{name}_::")) for name in expected} == {
            name: case[2] for name, case in expected.items()}, way

    breaks = [c for c in found["HEAD"] + found["old.json"] if c["breaks"]]
    assert {c["change"] for c in breaks if "witness" not in c} <= {
        "default-changed", "arguments-reordered", "type-narrowed", "fields-reordered"}
    witnesses = sorted({c["witness"] for c in breaks if "witness" in c})
    assert rejected(header(cases, 0), witnesses) == set()
    assert rejected(header(cases, 1), witnesses) == set(witnesses)


def between(project, old, new):
    """The changes between the documents of two (header, options...)."""
    for name, (text, *options) in {"old.json": old, "new.json": new}.items():
        project.write({"ops.hpp": text})
        project.run("ops.hpp", *options, "--out", name)
    result = project.run("diff", "old.json", "new.json", "--format=json", status=None)
    return [(c["op"], c["change"], c["breaks"]) for c in json.loads(result.stdout)]


def test_a_function_or_a_constant_that_was_bound_has_python_callers(project):
    both = ["cpp", "python"]
    text = "namespace n { int f(int %s); %s }"
    assert between(project,
                   [text % ("a, int b = 1", "int g(); void u(int **); int old(long);"
                            "int m(bool); const int k = 1;"), "--api=n"],
                   [text % ("x, int b = 2", "int fresh(long); namespace v0 { int m(bool); }"),
                    "--api=n"]) == [
        ("n::f", "argument-renamed", ["python"]), ("n::f", "default-changed", both),
        ("n::fresh", "op-renamed", both), ("n::g", "function-removed", both),
        ("n::k", "constant-removed", both), ("n::u", "function-removed", ["cpp"]),
        ("n::v0::m", "op-renamed", both)]


def test_a_variable_that_python_loses_is_a_break(project):
    assert between(project, ["namespace n { extern int level; }", "--api=n"],
                   ["namespace n { static int level; }", "--api=n"]) == [
        ("n::level", "constant-changed", ["python"])]


def test_what_only_one_side_was_asked_to_record_is_no_change(project):
    text = """namespace n { int helper(); template <class T> T make();
        class A { public: A(); template <class T> T as(); }; }"""
    less = [text, "--op=n::A", "--members"]
    more = [*less, "--api=n", "--template=n::make<int>", "--template=n::A::as<int>"]
    assert between(project, less, more) == between(project, more, less) == []


def test_operators_and_constants_come_and_go_with_their_class(project):
    project.write({"lib.hpp": "struct S { enum { k }; }; bool operator==(S, S);"})
    text = '#include "lib.hpp"\nclass A { public: A(); %s };'
    with_it, without = ([text % method, "--members"] for method in ("S f();", ""))
    assert between(project, without, with_it) == [("A", "method-added", [])]
    assert between(project, with_it, without) == [
        ("A", "method-removed", ["cpp", "python"]), ("S", "class-removed", ["python"])]


def test_a_document_of_the_first_release_differs_in_nothing(project):
    project.write({"lib.hpp": "struct S { int a; };", "ops.hpp": """#include "lib.hpp"
        class A { public: A(); S f(); enum { k }; }; bool operator==(const A &, const A &);"""})
    own, reached = project.extract("ops.hpp", "--members")
    project.write({"new.json": json.dumps([own, reached])})
    assert own.pop("functions") and own.pop("constants") and reached["classes"]
    project.write({"first.json": json.dumps([own])})
    for documents in ("first.json", "new.json"), ("new.json", "first.json"):
        assert "no changes" in project.run("diff", *documents).stderr


@pytest.mark.parametrize("against", ["HEAD", "old.json"])
def test_callers_include_the_header_and_not_its_fragment(project, against):
    files = {f"{name}.hpp": f'struct Clash {{ {body} }};\n#include "{name}.inc"\n'
             for name, body in {"a": "", "b": "int b;"}.items()}
    commit(project, {**files, "a.inc": "int f(char c); class A { public: A(); };",
                     "b.inc": "int g(Clash c); class B { public: B(int a); };"})
    options = ("a.hpp", "b.hpp", *(f"--op={name}" for name in "fgAB"))
    project.run(*options, "--out=old.json")
    project.write({"a.hpp": "struct Clash {};",
                   "b.inc": "int g(Clash c, int d); class B { public: B(long a); };"})
    found = compare(project, against, *options, "--no-python")
    assert [(c["op"], c["location"]["file"], "witness" in c) for c in found] == [
        ("A", "a.inc", True), ("B", "b.inc", False), ("f", "a.inc", True), ("g", "b.inc", True)]


@pytest.mark.parametrize("against", ["HEAD", "old.json"])
@pytest.mark.parametrize("option, typo", [
    ("--class=Attrs", "--class=Atrs"), ("--api=n", "--api=m"),
    ("--template=n::make<int>", "--template=n::mak<int>")])
def test_an_option_must_match_in_some_version(project, against, option, typo):
    op = "class A { public: A(); };"
    commit(project, {"ops.hpp": op + "struct Attrs {}; namespace n { template <class T> T make();"
                                     "int f(); }"})
    options = "ops.hpp", "--op=A", option
    project.run(*options, "--out=old.json")
    project.write({"ops.hpp": op})
    project.run("diff", "--against", against, *options, status=1)
    assert typo.split("=")[1] in project.run("diff", "--against", against, *options, typo,
                                             status=2).stderr
    project.run("diff", "--against", against, *options, typo, "--allow-empty", status=1)


def test_a_comparison_of_nothing_is_no_pass(project):
    commit(project, {"ops.hpp": "int f();", "empty.json": "[]"})
    for operands in ["--against=HEAD", "ops.hpp"], ["empty.json", "empty.json"]:
        assert "--allow-empty" in project.run("diff", *operands, status=2).stderr
        project.run("diff", *operands, "--allow-empty")
