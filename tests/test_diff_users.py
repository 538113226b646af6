"""diff on what users do besides plain calls: they derive, copy, pass literals and use names. Each
case is a namespace of one header, and g++ judges the witnesses."""
import json

import pytest
from conftest import Project, commit
from test_diff_against import SILENT, compare, rejected

PRELUDE = """
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>
struct Op { virtual ~Op() = default; };
struct Tensor {};
struct Graph {};
struct Value { Value(Tensor *); Value(std::shared_ptr<Tensor>); };
"""


def op(old, new, *rules):
    return f"struct A : Op {{ {old} }};", f"struct A : Op {{ {new} }};", list(rules)


def edit(text, old, new, *rules):
    return text.replace("@", old), text.replace("@", new), list(rules)


# The old text, the new text, and the rules of the breaks.
CASES = {
    # Subclasses
    "optional": op("virtual int f(int x);", "virtual int f(int x, int y = 0);", "override-broken"),
    "required": op("virtual int f(int x);", "virtual int f(int x, int y);", "argument-added"),
    "private": op("private: virtual void f(int);", "private: virtual void f(long);",
                  "override-broken"),
    "throws": op("virtual void f();", "virtual void f() noexcept;", "override-broken"),
    "may_throw": op("virtual void f() noexcept;", "virtual void f();"),
    "not_virtual": op("virtual operator int() const;", "operator int() const;", "override-broken"),
    "covariant": op("virtual A *f(); virtual Op *g();", "virtual A *f(); virtual A *g();",
                    "override-broken"),
    "access": op("private: virtual void f();", "virtual void f();"),
    "once": edit("struct B : Op { virtual void f(@); }; struct A : B { void f(@) override; };",
                 "int", "long", "override-broken"),
    "left_to_base": edit("struct B : Op { virtual void f(); }; struct A : B { @ };",
                         "void f() override;", ""),
    "sealed": edit("struct B : Op { virtual void f(); }; struct A : B { @ };",
                   "", "void f() final;", "final-added"),
    "final": edit("struct A @ : Op { virtual void f(); };", "", "final", "final-added"),
    "destructor": edit("struct B { @ ~B(); }; struct D : B {};", "virtual", "", "override-broken"),
    "pure": edit("struct B : Op { virtual void f() = 0; @ }; struct D : B {};",
                 "", "private: virtual void g() const = 0;", "pure-virtual-added"),
    "first_pure": op("protected: A(); virtual void f();", "protected: A(); virtual void f() = 0;",
                     "pure-virtual-added"),
    "pure_changed": op("virtual void f(int) = 0;", "virtual void f(long) = 0;", "override-broken"),
    "constructor": op("protected: A(int a);", "protected: A(int a, int b);", "protected-changed"),
    "virtual_base": edit("struct A : virtual Op { protected: A(@); A(Graph); };",
                         "int a", "int a, int b = 0"),
    "abstract": op("A(int a); virtual void f() = 0;", "A(Tensor a); virtual void f() = 0;",
                   "protected-changed"),
    "never_built": edit("struct B : Op { B(int); }; struct A : B { virtual void f() = 0; @ };",
                        "", "int g();"),
    "helper": op("protected: int f() const; int g(); long size;",
                 "int g(); protected: int f(); private: long size;", *["protected-changed"] * 2),
    "helper_moved": edit("struct B : Op { protected: @ }; struct A : B { protected: int f(); };",
                         "", "int f();"),
    # Objects
    "copy": op("private: int *p;", "private: std::unique_ptr<int> p;", "special-member-removed"),
    "assign": op("", "private: const int size = 0;", "special-member-removed"),
    "destroy": op("", "protected: ~A();", "special-member-removed"),
    "gains_copy": op("A(); A(A &&);", "A();"),
    # Calls
    "number": op("A(long axis);", "A(long axis); A(double scale);", "literal-call-broken"),
    "braces": edit("struct A : Op { void f(std::vector<int>); @ };", "",
                   "void f(std::vector<long>);", "literal-call-broken"),
    "null": edit("int f(Tensor *t); @", "", "int f(Graph *g);", "literal-call-broken"),
    "smart_null": edit("int f(std::shared_ptr<Tensor>); @", "", "int f(std::shared_ptr<Graph>);",
                       "literal-call-broken"),
    "far_fetched": op("A(std::shared_ptr<Tensor> t);", "A(Value t);"),
    "builder": op("static void build(long);", "static void build(long); static void build(float);",
                  "literal-call-broken"),
    "ordinary": op("A(int a); void f(const Tensor &t) const;",
                   "A(int a); A(std::string s); void f(const Tensor &t) const; void f(Tensor &&);"),
    "deleted": op("A(int a); A(long b);", "A(int a) = delete; A(long b);", "constructor-removed"),
    "clash": op("void f(int a = 0);", "void f(int a = 0); void f();", "call-broken"),
    "always_clashed": op("void f(int a = 0); void f();", "void f(int a = 0); void f(); void g();"),
    "temporary": op("A &f(int);", "A &f(int) &;", "temporary-call-broken"),
    "redirected": op("A(long axis);", "A(long axis); A(int count);", "call-redirected"),
    "same_meaning": op("A(long axis);", "A(long axis); A(int axis);"),
    "other_result": op("int f(long a);", "int f(long a); Tensor f(int a);", "call-redirected"),
    "ambiguous": edit("struct L { int id(); }; struct R { @ }; struct A : Op, L, R {};"
                      "struct Z : A {};", "", "private: int id();", "name-hidden"),
    "hidden": edit("struct B : Op { int id(); }; struct A : B { @ }; struct Z : A {};",
                   "", "private: int id;", "name-hidden"),
    "designated": edit("struct S { @ int a; };", "", "S(int a = 0);", "designators-broken"),
    "bits": edit("struct S { unsigned a : @; };", "8", "4", "bit-field-narrowed"),
    "first_bits": edit("struct S { unsigned a @; };", "", ": 4", "bit-field-narrowed"),
    "more_bits": edit("struct S { unsigned a : @; };", "4", "8"),
    # Names
    "template": edit("@", "template <class T> struct L : Op {};", "", "class-removed"),
    "parameter": edit("template <class T @> struct L : Op {};", "", ", int N", "template-changed"),
    "defaulted": edit("template <class T @> struct L : Op {};", "", ", int N = 1"),
    "instance": edit("template <class T> struct L : Op { virtual void f(@) = 0; };"
                     "using A = L<float>;", "T", "T, int = 0", "override-broken"),
    "generic": op("A(); template <class T> A(const T *p);", "A();", "template-changed"),
    "member": op("template <class T> T as();", "template <class T> T as(int);", "template-changed"),
    "function": edit("template <class T> void f(@);", "T", "T, T", "template-changed"),
    "enum": op("enum E { P }; enum class F { Q, R };", "enum class F { Q };",
               *["enum-changed"] * 2),
    "free_enum": edit("@", "enum Pad { Same };", "", "enum-changed"),
    "typedef": op("using Index = int; using Size = int;", "using Size = long;", "alias-removed"),
    "retargeted": edit("using Id = @;", "int", "const char *", "alias-retargeted"),
    "alias_template": edit("@", "template <class T> using Row = std::vector<T>;", "",
                           "alias-removed"),
    # Defaults
    "constant": edit("class A : public Op { static constexpr int k = @;"
                     "public: A(std::vector<int> v = {k, 1}); };", "2", "3", "default-changed"),
    "zero": edit("struct extent_t { int rank = 4; }; struct A : Op { A(extent_t e = @); };",
                 "{}", "{0}", "default-changed"),
    # These break nothing, and it takes the compiler to know.
    "view": op("A(const std::string &s);", "A(std::string_view s);"),
    "string": op("A(const char *s);", "A(const std::string &s);"),
    "callback": op("A(int (*f)(int));", "A(std::function<int(int)> f);"),
    "shared": op("A(std::unique_ptr<Tensor> t);", "A(std::shared_ptr<const Tensor> t);"),
    "converts": op("A(Tensor *t, int a); A(Graph g);", "A(Value t, long a); A(Graph g);"),
    "result": op("std::string f();", "const char *f();"),
}
# These take the headers, and the last the old ones too.
COMPILED = {
    "variable": edit("@", "extern int level;", "", "constant-removed"),
    "mutable": op("void f() const;", "void f() const; private: void f();", "call-broken"),
    "private_base": edit("struct L { int id(); }; struct R { int id(); }; struct A : Op, L @ {};",
                         "", ", private R", "name-hidden"),
    "constrained": op("template <class T> void f(T);",
                      "template <class T, class = typename T::type> void f(T);",
                      "template-changed"),
}
OPTIONS = ["ops.hpp", "--base=Op", "--api=n", "--builder=build"]


def header(side):
    return PRELUDE + "".join(f"namespace n::{name}_ {{ {case[side]} }}\n"
                             for name, case in {**CASES, **COMPILED}.items())


@pytest.fixture(scope="module")
def breaks(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("users").resolve())
    commit(project, {"ops.hpp": header(0)})
    project.run(*OPTIONS, "--out=old.json")
    project.write({"ops.hpp": header(1)})
    project.run(*OPTIONS, "--out=new.json")
    found = {against: compare(project, against, *OPTIONS, "--no-python")
             for against in ("HEAD", "old.json")}
    found["documents"] = json.loads(project.run("diff", "old.json", "new.json", "--no-python",
                                                "--format=json", status=1).stdout)
    return {way: [c for c in changes if c["severity"] != "note"] for way, changes in found.items()}


@pytest.mark.parametrize("way, unseen", [("HEAD", []), ("old.json", ["constrained"]),
                                         ("documents", COMPILED)], ids=["git", "stored", "two"])
def test_verdicts(breaks, way, unseen):
    cases = {**CASES, **COMPILED}
    found = {name: sorted(c["change"] for c in breaks[way]
                          if c["breaks"] and c["op"].startswith(f"n::{name}_::")) for name in cases}
    assert {name: rules for name, rules in found.items()
            if rules != ([] if name in unseen else cases[name][2])} == {}
    assert ("n::same_meaning_::A", "call-redirected", "warning") in [
        (c["op"], c["change"], c["severity"]) for c in breaks[way]]


def test_each_break_has_a_witness_that_gxx_confirms(breaks):
    found = [c for c in breaks["HEAD"] + breaks["old.json"] if c["breaks"]]
    assert {c["change"] for c in found if "witness" not in c} <= SILENT
    witnesses = sorted({c["witness"] for c in found if "witness" in c})
    assert rejected(header(0), witnesses) == set()
    assert rejected(header(1), witnesses) == set(witnesses)


def test_a_base_that_can_no_longer_be_copied_is_one_cause(project):
    text = ("#include <memory>\n#include <vector>\n"
            "struct Op { %s }; struct A : Op {}; struct B : A {};")
    commit(project, {"ops.hpp": text % ""})
    project.write({"ops.hpp": text % "private: std::vector<std::unique_ptr<int>> parts;"})
    found = compare(project, "HEAD", "ops.hpp", "--base=Op", "--members", "--no-python")
    assert [(c["op"], c["cause"]) for c in found] == [
        (name, "Op has lost a special member function") for name in ("A", "B", "Op")]


def test_a_class_below_the_base_must_stay_even_without_members(project):
    text = "struct Op {}; struct A : Op {}; %s"
    others = "struct Custom : Op { virtual void f() = 0; }; struct Aside {};"
    commit(project, {"ops.hpp": text % others})
    project.write({"ops.hpp": text % ""})
    change, = compare(project, "HEAD", "ops.hpp", "--base=Op")
    assert (change["change"], change["witness"]) == ("class-removed", "using use = Custom;")


def test_a_header_must_go_on_providing_its_classes(project):
    classes = {name: f"#pragma once\nclass {name} {{ public: {name}(); }};" for name in "ABCD"}
    commit(project, {f"ops/{name}.hpp": text for name, text in classes.items()})
    project.write({f"ops/new/{name}.hpp": text for name, text in classes.items()})
    project.write({"ops/A.hpp": '#include "new/A.hpp"', "ops/B.hpp": "",
                   "ops/C.hpp": '#include "new/C.hpp"'})
    (project / "ops/D.hpp").unlink()
    options = "ops", "--no-python"
    assert [(c["op"], c["severity"], c["message"]) for c in compare(project, "HEAD", *options)] == [
        (op, "warning", f"{op}: ops/{op}.hpp no longer provides it; include ops/new/{op}.hpp")
        for op in "BD"]
    project.run("diff", "--against=HEAD", *options, "--fail-on=header-changed", status=1)


def test_python_gets_a_str_before_and_after(project):
    text = "#include <string>\nclass A { public: A(); %s name() const; %s size() const; };"
    commit(project, {"ops.hpp": text % ("const char *", "int")})
    project.write({"ops.hpp": text % ("std::string", "std::string")})
    assert [c["breaks"] for c in compare(project, "HEAD", "ops.hpp", "--members")] == [
        ["cpp"], ["cpp", "python"]]


@pytest.mark.parametrize("added, broken", [("A(T<7> t, long b = 0);", True),
                                           ("A(T<7> t, long b);", False)])
def test_one_new_overload_among_many(project, added, broken):
    text = ("template <int> struct T {}; class A { public: %s"
            + "".join(f"A(T<{i}> t);" for i in range(100)) + "};")
    commit(project, {"ops.hpp": text % ""})
    project.run("ops.hpp", "--out=old.json")
    project.write({"ops.hpp": text % added})
    project.run("ops.hpp", "--out=new.json")
    project.run("diff", "old.json", "new.json", "--no-python", status=broken)
    change, = compare(project, "HEAD", "ops.hpp", "--no-python")
    assert ("T<7>" in change.get("witness", "")) == broken


@pytest.mark.parametrize("second, broken", [
    ("long a", False), ("long a); A(const T<0> &, long long", True), ("T<99> a", True)])
def test_one_changed_overload_among_many(project, second, broken):
    """Its calls go to the overload that continues it, to two, or to none."""
    others = "".join(f"A(T<{i}> t, int a);" for i in range(1, 100))
    for version, argument in ("old", "int a"), ("new", second):
        project.write({"ops.hpp": "template <int> struct T {};"
                                  f"class A {{ public: A(T<0> t, {argument}); {others} }};"})
        project.run("ops.hpp", f"--out={version}.json")
    project.run("diff", "old.json", "new.json", "--no-python", status=broken)


@pytest.mark.parametrize("old, new, change", [
    ("enum E { X, Y };", "enum E { X };", "enum-changed"),
    ("struct E { int a; };", "struct E { int a; E(E &&); };", "binding-removed")])
def test_a_class_with_the_same_text_may_change_through_a_type(project, old, new, change):
    for version, text in ("old", old), ("new", new):
        project.write({"ops.hpp": "#include <vector>\n" + text
                       + "class A { public: A(); void f(const std::vector<E> &); };"})
        project.run("ops.hpp", "--members", f"--out={version}.json")
    result = project.run("diff", "old.json", "new.json", "--format=json", status=1)
    assert [c["change"] for c in json.loads(result.stdout) if c["op"] == "A"] == [change]
