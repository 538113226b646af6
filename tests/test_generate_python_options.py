"""What the Python generators name, and how they divide and report their work."""
import ast
import json
import re

import pytest
from python_module import check

OP = "namespace net { struct Op { virtual ~Op(); }; }\n"
EXTRACT = "--base", "net::Op", "--members"


def names_in(body, prefix):
    for node in body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield prefix + node.name
            yield from names_in(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Assign) and not node.targets[0].id.startswith("_"):
            yield f"{prefix}{node.targets[0].id} = {ast.unparse(node.value)}"


def paths(project, *options):
    """The classes, enums and aliases in the stubs."""
    project.run("generate", "pyi", "a.hpp", "--out-dir", "out", "--module", "m", *options)
    return {name for stub in (project / "out/m").rglob("*.pyi")
            for name in names_in(ast.parse(stub.read_text()).body, "".join(
                f"{part}." for part in stub.relative_to(project / "out/m").parts[:-1]))}


def test_a_fixed_namespace_keeps_a_new_op_from_moving_the_others(project):
    old = OP + "namespace net::ops { struct Pool : Op { Pool(); }; }\n"
    new = old + "namespace other::deep { struct Pool : net::Op { Pool(); }; struct Add : Pool {}; }"
    fixed = "--python-namespace", "net::ops"
    project.write({"a.hpp": old})
    assert paths(project, *EXTRACT) == paths(project, *EXTRACT, *fixed) == {"Pool", "Op"}
    project.run("a.hpp", *EXTRACT, "--out", "old.json")
    project.write({"a.hpp": new})
    assert "net.ops.Pool" in paths(project, *EXTRACT)
    assert paths(project, *EXTRACT, *fixed) == {"Pool", "Op", "other_deep_Pool", "Add"}

    project.run("a.hpp", *EXTRACT, "--out", "new.json")
    assert "op-moved" in project.run("diff", "old.json", "new.json", status=1).stdout
    project.write({"opextract.yaml": "generate:\n  python-namespace: net::ops\n"})
    assert "op-moved" not in project.run("diff", "old.json", "new.json").stdout


def test_instances_and_aliases(project):
    project.write({"a.hpp": "#include <string>\n" + OP + """
        namespace net {
        template <class T> struct Handle { enum Kind { Weak }; Kind kind; };
        template <class T, int N> struct Row {};
        struct Quote {};
        namespace v1 { struct Quote {}; }
        struct Price : Op {
          using Input = Handle<Quote>;
          Price(Input, Handle<v1::Quote>, Row<std::string, 2>);
        };
        namespace v1 { using net::Price; }
        using Missing = Handle<int>;
        }"""})
    assert {name for name in paths(project, *EXTRACT) if "Kind" not in name} == {
        "Op", "Price", "Quote", "v1.Quote", "Handle_Quote", "Handle_net_v1_Quote",
        "Row_string_2", "Price.Input = m.Handle_Quote", "v1.Price = m.Price"}
    assert paths(project, "--base", "net::Op") == {"Price"}


def test_bases_are_found_through_templates_that_derive_from_templates(project):
    project.write({"a.hpp": OP + """
        namespace net {
        template <class T> struct Cloneable : virtual Op {};
        template <int N, class T> struct ConvNd : Cloneable<T> { int options; };
        struct Conv : ConvNd<2, Conv> { Conv(); };
        }"""})
    paths(project, *EXTRACT)
    assert "class Conv(m.ConvNd_2_Conv):" in (project / "out/m/__init__.pyi").read_text()


def test_a_module_of_classes_alone_stands_for_their_namespace(project):
    project.write({"a.hpp": "namespace geo::flat { struct Point { int x; }; }"})
    assert paths(project, "--class", "Point") == {"Point"}


def test_a_class_that_one_header_only_declares_is_found_where_it_is_defined(project):
    project.write({
        "op.hpp": "#pragma once\n" + OP,
        "graph.hpp": "#pragma once\nnamespace net { struct Graph {}; }",
        "a.hpp": '#include "op.hpp"\n'
                 "namespace net { struct Graph; struct A : Op { A(const Graph &); }; }",
        "b.hpp": '#include "op.hpp"\n#include "graph.hpp"\n'
                 "namespace net { struct B : Op { B(Graph); }; }"})
    result = project.run("generate", "pybind11", "a.hpp", "b.hpp", *EXTRACT, "--out-dir", "out")
    source = (project / "out/a.hpp.cpp").read_text()
    assert "init<const net::Graph &>" in source and 'b.hpp"' in source
    assert "warning" not in result.stderr


@pytest.mark.parametrize("units", [1, 3, 40])
def test_units_hold_each_class_once(project, units):
    project.write({"a.hpp": OP + "".join(f"struct A{i} : net::Op {{}};\n" for i in range(12))})
    arguments = "generate", "pybind11", "a.hpp", "--base", "net::Op", "--out-dir", "out"
    project.run(*arguments)
    project.run(*arguments, "--units", units)
    classes = {path.name: re.findall(r"add_class<(\w+)", path.read_text())
               for path in (project / "out").glob("*.cpp")}
    assert classes.pop("bindings.cpp") == []
    assert set(classes) == {f"bindings_{i + 1}.cpp" for i in range(units)}
    assert sorted(sum(classes.values(), [])) == sorted(f"A{i}" for i in range(12))
    assert max(map(len, classes.values())) == -(-12 // units)


def test_the_summary_counts_and_says_what_would_help(project):
    project.write({"a.hpp": OP + """
        namespace ext { struct Graph {}; }
        namespace net {
        using ext::Graph;
        template <class T> struct Ptr { Ptr(T * = 0); T *get() const; };
        struct A : Op {
          A(int);
          template <class T> A(T, T);
          int size() const;
          Graph graph() const;
          void set(const Graph &);
          static Ptr<A> create();
          int count, **counts;
        };
        }"""})
    arguments = "generate", "pyi", "a.hpp", *EXTRACT, "--out-dir", "out"
    assert project.run(*arguments).stderr.splitlines()[1:] == [
        "opextract: bound 2 of 3 classes, 2 of 2 constructors, 1 of 4 methods and 1 of 2 fields, "
        "besides 2 templates; --verbose names the rest",
        "hint: 3 members wait for --class ext::Graph", "hint: 1 member waits for --holder net::Ptr"]
    assert "4 of 4 methods" in project.run(*arguments, "--class", "ext::Graph",
                                           "--holder", "net::Ptr").stderr
    assert project.run(*arguments, "--verbose").stderr.count(" is left out: ") == 7
    assert project.run(*arguments, "--quiet").stderr == ""


def test_exclusions_name_classes_members_and_overloads(project):
    project.write({"a.hpp": OP + """
        namespace net {
        struct A : Op { A(int kept); A(int gone, bool); void run(); int field; };
        struct Hidden : Op {};
        }"""})
    globs = ["net::Hidden", "net::A::A(int, bool)", "*::run", "net::A::field"]
    assert paths(project, *EXTRACT, *(f"--python-exclude={glob}" for glob in globs)) == {"Op", "A"}
    stub = (project / "out/m/__init__.pyi").read_text()
    assert re.findall("kept|gone|run|field", stub) == ["kept"]


@pytest.mark.parametrize("options, message", [
    (["--python-exclude", "net::B"], "--python-exclude 'net::B' matches nothing"),
    (["--holder", "net::Ptr"], "--holder 'net::Ptr' is in no signature"),
    (["--python-namespace", "nett"], "--python-namespace 'nett' holds no class"),
    (["--units", "2", "--every-header"], "--units has no effect"),
])
def test_an_option_without_effect_gets_a_warning(project, options, message):
    project.write({"a.hpp": OP + "namespace net { struct A : Op {}; }"})
    assert message in project.run("generate", "pybind11", "a.hpp", *EXTRACT, "--out-dir", "out",
                                  *options).stderr


@pytest.mark.parametrize("option, value, message", [
    ("--python-rules", "{match: net::B, name: C}", "the rule for 'net::B' matches nothing"),
    ("--python-rules", "{match: net::A::get, out: [lo]}", "a reference to a value called 'lo'"),
    ("--python-rules", "{match: net::A::get, array: {low: n}}", "field or getter called 'n'"),
    ("--python-rules", "{match: net::A::get, array: {low: 2 * n}}", "field or getter called 'n'"),
    ("--python-rules", "{match: net::A::get, array: {low: 2 + 1}}", "a product of those"),
    ("--python-rules", "{match: net::A::get, array: {low: 010}}", "a product of those"),
    ("--python-rules", "{match: net::A::get, array: {return: 1}}", "objects called 'return'"),
    ("--python-rules", "{match: net::A::get, keeps-alive: [lo]}", "an argument called 'lo'"),
    ("--python-rules", "{match: net::A::get, text: [low]}", "a pointer to bytes called 'low'"),
    ("--python-rules", "{match: net::A::get, gives-ownership: malloc}", "needs a result"),
    ("--python-rules", "{match: net::A::get, gives-ownership: new}", "true, false or malloc"),
    ("--python-rules", "{match: net::A::get, takes-ownership: [low]}", "an object called 'low'"),
    ("--python-rules", "{match: net::A, message: text}", "a getter of text called 'text'"),
    ("--python-rules", "{match: net::A, nme: B}", "unknown key 'nme'"),
    ("--python-rules", "{match: net::A, name: 1a}", "a rule's 'name' takes"),
    ("--python-rules", "{name: B}", "a rule needs a 'match'"),
    ("--python-rules", "net::A", "a rule is a mapping"),
    ("--library", "libnet.so", "there is no file libnet.so"),
    ("--library", "a.hpp", "a.hpp is no library or object file"),
])
def test_a_wrong_rule_or_library_writes_nothing(project, option, value, message):
    project.write({"a.hpp": OP + "namespace net { struct A : Op { void get(int *low); }; }"})
    assert message in project.run("generate", "pybind11", "a.hpp", *EXTRACT, "--out-dir", "out",
                                  option, value, status=2).stderr
    assert not (project / "out").exists()


def test_what_a_library_does_not_export_is_left_out(project):
    project.write({"a.hpp": """
        struct Page { struct Part { int size() const; }; int number() const; };
        struct Shape { virtual ~Shape(); };
        template <int> struct Polygon : Shape {};
        struct Sheet { Sheet(const Polygon<3> &) {} };""", "a.cpp": """
        #include "a.hpp"
        int Page::number() const { return 1; }
        Shape::~Shape() {}"""})
    check("g++", "-c", "-fno-rtti", "a.cpp", cwd=project / ".")
    report = project.run("generate", "pyi", "a.hpp", "--api=::", "--module=m", "--out-dir=out",
                         "--library=a.o", "--verbose").stderr
    assert re.findall(r"note: (\S+) is left out", report) == [
        "Shape", "Polygon<3>", "Polygon", "Page::Part::size()"]
    assert "hint: 2 polymorphic classes are left out" in report and "-fno-rtti" in report


def test_the_summary_counts_only_what_is_public(project):
    project.write({"a.hpp": """
        #include <cstdio>
        namespace net {
        template <class T> struct Row { struct Item {}; };
        template <> struct Row<void> {};
        class Pool {
          struct Slot { struct Part {}; };
          template <class T> struct Cache {};
        public:
          union { int size; float share; };
          void print(FILE *file), set_user_data(void *data), name(char *text), fill(double f[]);
        };
        }"""})
    summary = project.run("generate", "pyi", "a.hpp", "--api", "net", "--out-dir", "out").stderr
    assert "1 of 1 classes" in summary and "besides 1 template;" in summary
    assert "hint" not in summary


def test_an_anonymous_union_hides_only_its_own_members(project):
    project.write({"a.hpp": """
        namespace net {
        struct Part {};
        template <class T> struct Cell {
          Part before;
          union { int size; Part *inside; struct { Part *deeper; }; };
          struct { Part *after; };
        };
        struct Nest { struct { union { int size; Part *nested; }; }; Cell<int> cell; };
        }"""})
    project.run("generate", "pyi", "a.hpp", "--api", "net", "--out-dir", "out")
    stub = (project / "out/net/__init__.pyi").read_text()
    assert set(re.findall(r"^    (\w+): ", stub, re.M)) == {"before", "size", "after", "cell"}


PLAIN_TEXT = {
    r"Gives \e x, @c y and (\a z) for \p n.": "Gives x, y and (z) for n.",
    "&phi; &le; 90&deg;, &Delta;&#x3bb; &unknown; a && b;": "φ ≤ 90°, Δλ &unknown; a && b;",
    "<b>An <i>x</i><sup>2</sup></b> of Pair<a> &lt;b&gt;b&lt;/b&gt;": "An x^2 of Pair<a> <b>b</b>",
    r'See <a href="a.html">this</a>, \ref b "that" and %Pool.': "See this, that and Pool.",
    r"@return \f$ \pi \f$ or `\c x`, 5 %d, a@b c\n": r"Returns: \pi or `\c x`, 5 %d, a@b c\n",
    r"As in \code f(&amp; <b>x</b>) \endcode": "As in f(&amp; <b>x</b>)",
}


def test_docstrings_are_plain_text(project):
    header = "".join(f"/// {doc}\nvoid f{i}();\n" for i, doc in enumerate(PLAIN_TEXT))
    project.write({"a.hpp": header + "/// Go.\n/// @param x Not \\c null\nvoid g(int x);"})
    project.run("generate", "pyi", "a.hpp", "--api=::", "--module=m", "--out-dir=out")
    stub = ast.parse((project / "out/m/__init__.pyi").read_text())
    assert [ast.get_docstring(each) for each in stub.body if isinstance(each, ast.FunctionDef)] == [
        *PLAIN_TEXT.values(), "Go.\n\nArgs:\n    x: Not null"]


def test_an_inline_function_needs_what_it_calls_in_the_global_namespace(project):
    project.write({"a.cpp": "void present() {}", "a.hpp": """
        #include <cstdio>
        void present(), absent();
        inline void good() { present(), std::puts(""); }
        inline void bad() { absent(); }"""})
    check("g++", "-c", "a.cpp", cwd=project / ".")
    project.run("generate", "pyi", "a.hpp", "--api", "::", "--library", "a.o", "--module", "m",
                "--out-dir", "out")
    stub = (project / "out/m/__init__.pyi").read_text()
    assert set(re.findall(r"^def (\w+)", stub, re.M)) == {"good", "present"}


INSTANCES = OP + """
    namespace net {
    template <class T> struct Copier { static T copy(const T &value) { return value; } };
    template <class T, int N> struct Vec {
      Vec() : value{} { static_assert(N > 2, "too short"); }
      Vec(int) {}
      Vec(const Vec &other) : value(Copier<T>::copy(other.value)) {}
      T get() const { return Copier<T>::copy(value); }
      T again() const { return Copier<T>::copy(value); }
      void cross() { if (N == 3) { } static_assert(N == 3 && sizeof(T), ""); }
      void local() { int x = 0; static_assert(sizeof(x) > 1, ""); }
      void undefined();
      void special();
      T value;
    };
    template <> inline void Vec<int, 3>::special() {}
    struct Token { Token() = default; Token(Token &&); };
    struct A : Op { A(const Vec<int, 3> &, const Vec<Token, 2> &); };
    }"""


@pytest.mark.parametrize("option, of_int, of_token, traits", [
    ("--members", "get again cross local undefined special", "get again local undefined special",
     None),
    ("--instantiate", "get again cross local special", "local", ["uncopyable", "instantiated"]),
])
def test_members_that_an_instance_lacks_are_skipped(project, option, of_int, of_token, traits):
    project.write({"a.hpp": INSTANCES})
    arguments = "a.hpp", "--base", "net::Op", option
    record, = project.extract(*arguments)
    found = {each["name"]: each for each in record["classes"]}
    for name, methods, constructors in [("Vec<int, 3>", of_int, 2),
                                        ("Vec<net::Token, 2>", of_token, 1)]:
        assert [method["name"] for method in found[name]["methods"]] == methods.split()
        assert len(found[name]["constructors"]) == constructors
    assert found["Vec<net::Token, 2>"].get("traits") == traits
    reasons = {each["reason"] for each in record["skipped"] if each["kind"] == "method"}
    assert reasons == {"uncallable"}
    project.run("generate", "pyi", "-", "--out-dir", "out", input=json.dumps([record]))
    stub = (project / "out/net/__init__.pyi").read_text()
    assert re.findall("def (get|again|cross)", stub) == ["get", "again", "cross"]
    assert json.loads(project.run("merge", "-", input=json.dumps([record])).stdout) == [record]
