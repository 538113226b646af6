"""Each hint about a Python module works as it is printed."""
import re
import shlex

import pytest

HEADERS = {"ext.hpp": """
    namespace ext {
    struct Graph {};
    struct Shape {};
    enum class Mode { fast };
    template <class T> struct View {};
    template <class T> struct Ptr { Ptr(T * = 0); T *get() const; };
    }""", "a.hpp": """
    #include <cstddef>
    #include <vector>
    #include "ext.hpp"
    namespace net {
    struct Time { long count() const; };
    struct Pool {
      Pool(const float *weights, int stride, int count);
      Pool(char, int *status);
      Pool(long, bool &is_valid);
      Pool(std::vector<int> &log, int *low, int *high);
      void range(int *low);
      void range(int *low, int *high);
      void get_matrix3x3(double *result), name(char *text), define(double *variable);
      bool measure(const char *data, std::size_t size, std::size_t *result);
      ext::Shape mix(const ext::Graph &graph, int *low);
      ext::Ptr<Pool> shared();
      char *title(), *lookup(int key, std::size_t *size), *label;
      void open(char *path), finish(unsigned char *digest), add(long n, const float *x);
      void paint(float *data, int width, int height);
      const float *values() const, *values(), *set_rows(int *num_rows);
      void read(float *rows, int stride, int count) const, read(float *rows, int stride, int count);
      int DigestSize() const, size() const, dim;
      static void *operator new(std::size_t size);
      void fill(Time *at), fill(const Time *at), fill_Time();
      bool operator&&(int *other) const;
      Pool &operator>>(int *value);
      void get_blob(unsigned char **values, std::size_t *size), get_handle(void **handle);
      void minimize(double (*f)(unsigned n, const double *x, double *slope, void *), void *data);
      std::vector<int> *sizes();
      const char *const *labels() const;
      const char16_t *wide() const;
      explicit operator Time() const;
      template <class T> T as() const { static_assert(sizeof(T) == 8, ""); return 1; }
      template <class T> int at(const T &key) { return key; }
      template <class T> int at(const T &key) const { return key; }
      template <class D> long ticks(D time) { return time.count(); }
      template <class T> ext::View<T> view(ext::Mode mode, int *low, int ***table = nullptr);
      template <class T> ext::Mode mode_of() { return {}; }
      Pool &operator+=(long);
      template <class T> Pool &operator+=(const T &) { return *this; }
    };
    template <class T> ext::View<T> Pool::view(ext::Mode, int *, int ***) { return {}; }
    template <class T> T twice(T x) { return 2 * x; }
    template <class T = Time> long start() { return T().count(), 0; }
    template <class T, int N> struct Row { T values[N]; };
    }
    inline int outside() { return 1; }
    inline void bounds(int *low) { *low = 1; }"""}
GENERATE = "generate", "pyi", "a.hpp", "--api=net", "--module=m", "--out-dir=out"


def hints(report):
    """What is left out -> the first line of its hint, or ""."""
    return dict(re.findall(r"note: (.*) is left out: .*\n(?: .*\n)*(?:hint: (.*))?", report))


def as_project_file(words):
    lines = {}
    for option, value in zip(words[::2], words[1::2]):
        is_rule = option == "--python-rules"
        lines.setdefault(option[2:], []).append(value if is_rule else f"'{value}'")
    text = {key: f"{key}: [{', '.join(dict.fromkeys(values))}]\n" for key, values in lines.items()}
    return "generate:\n  " + "  ".join(text.values())


@pytest.mark.parametrize("into_file", [False, True])
def test_all_the_hints_pasted_bring_in_all_the_members(project, into_file):
    project.write(HEADERS)
    found = hints(project.run(*GENERATE, "--verbose").stderr)
    assert all(hint.endswith(" would bring it in") for hint in found.values()), found
    words = shlex.split(" ".join(found.values()).replace(" would bring it in", ""))
    if into_file:
        project.write({"opextract.yaml": as_project_file(words)})
    report = project.run(*GENERATE, "--verbose", *([] if into_file else words)).stderr
    assert all("template's instances" in line for line in re.findall(".*left out.*", report))
    stub = "".join(path.read_text() for path in (project / "out").rglob("*.pyi"))
    for name in ["as_double", "at_int", "ticks_Time", "twice_int", "Row_int_1", "outside",
                 "fill_Time_", "operator_and_int", "to_Time", "view_int", "mode_of_int",
                 "start", "bounds", "operator_right_int", "get_blob", "minimize", "sizes",
                 "labels"]:
        assert re.search(rf"(def|class) {name}\b", stub), name


def test_templates_that_fail_for_one_cause_each_get_a_hint(project):
    """The compiler tells of that cause once in a parse."""
    getters = "".join(f"template <class T> T get{i}() {{ return wide<T>(); }}\n" for i in range(8))
    project.write({"a.hpp": "namespace net { template <class T> T wide() { "
                            f'static_assert(sizeof(T) == 8, ""); return 1; }}\n{getters}}}'})
    found = hints(project.run(*GENERATE, "--verbose").stderr)
    assert [found[f"net::get{i}"].split()[1] for i in range(8)] == [
        f"'net::get{i}<double>'" for i in range(8)]


def test_an_allocator_is_not_missed(project):
    project.write(HEADERS)
    assert "operator new" not in project.run(*GENERATE, "--verbose").stderr


def test_a_rule_has_the_likeliest_values_and_says_what_to_check(project):
    project.write(HEADERS)
    report = project.run(*GENERATE, "--verbose").stderr
    for part, check in [("array: {weights: count}", "it never goes past count items of 'weights'"),
                        ("array: {result: 9}", "it never goes past 9 items of 'result'"),
                        ("array: {variable: 1}", "it never goes past 1 item of 'variable'"),
                        ("array: {digest: DigestSize}",
                         "it never goes past DigestSize items of 'digest'"),
                        ("array: {x: n * dim}", "it never goes past n * dim items of 'x'"),
                        ("array: {data: width * height}",
                         "it never goes past width * height items of 'data'"),
                        ("text: [path]", "'path' is text that ends with a null character"),
                        ("array: {f.x: n, f.slope: n}", "'f' is called with that many items"),
                        ("out: [values], array: {values: size}",
                         "the call sets 'values' and never reads it, and that 'values' has size "
                         "items, and that the caller doesn't own it (else add gives-ownership)"),
                        ("out: [result]", "'result' points at just one value")]:
        assert f"{part}}}' would bring it in\n      check that {check}\n" in report


def test_each_hint_of_the_summary_brings_in_as_many_as_it_says(project):
    def missing(report):
        return sum(int(all) - int(bound) for bound, all in re.findall(r"(\d+) of (\d+)", report))

    project.write(HEADERS)
    summary = project.run(*GENERATE).stderr
    found = re.findall(r"hint: (\d+) members? waits? for (.*)", summary)
    assert len(found) == 3
    for count, options in found:
        assert missing(project.run(*GENERATE, *shlex.split(options)).stderr) == (
            missing(summary) - int(count)), options


def test_a_rule_for_one_overload_leaves_the_others(project):
    project.write(HEADERS)
    rule = '--python-rules={match: "net::Pool::range(int *)", out: [low], name: least}'
    found = hints(project.run(*GENERATE, "--verbose", rule).stderr)
    assert "out: [low, high]" in found["net::Pool::range(int *, int *)"]


def test_nothing_is_offered_that_would_not_help(project):
    project.write({"a.hpp": """
        namespace net {
        struct Hidden;
        template <class T> struct OddPtr { T *held; };
        struct Pool {
          void hide(Hidden *hidden), scan(int *low, int ***table);
          void adopt(char *memory, int size);
          int *operator->();
          OddPtr<Pool> odd();
          inline void lost(int *low);
          template <class T> void never() { typename T::no_such_type value; }
          template <class T> T **data() { return 0; }
        };
        }
        extern "C" void net_close(net::Hidden *hidden), net_scan(int ***table);"""})
    report = project.run(*GENERATE, "--verbose").stderr
    found = {name.removeprefix("net::Pool::"): hint for name, hint in hints(report).items()}
    assert found["hide(net::Hidden *)"].startswith("add the header that defines net::Hidden")
    assert found["adopt(char *, int)"].startswith("an 'array' rule is safe only if")
    assert found["odd()"] == ""
    assert found["lost(int *)"].startswith("add the --library or the header")
    assert found["never"].endswith("none that was tried is sure to work")
    assert "data<int> would be left out too: Python can't take its result" in found["data"]
    assert found["net_close"].startswith("add the header that defines net::Hidden")
    assert found["net_scan"] == ""
    assert re.search("can't pass 'table'.*; no option or rule changes that", report)
    assert re.search(r"operator->\(\) is left out: .*its result.*; no option or rule", report)


def test_an_option_that_comes_too_late_gets_a_warning(project):
    project.write({"a.hpp": "namespace net { struct Pool {}; }"})
    project.run("a.hpp", "--api=net", "--out=a.json")
    assert "--class has no effect on a document" in project.run(
        "generate", "pyi", "a.json", "--out-dir=out", "--class=net::Pool").stderr


def test_the_summary_names_what_may_leak(project):
    project.write({"a.hpp": """
        #include <string>
        namespace net {
        struct Cursor {};
        struct Body {};
        struct Arena {};
        struct RefCounted {};
        struct Image : RefCounted {};
        class Node { ~Node(); };
        struct Store {
          static bool Open(const char *path, Store **result);
          Cursor *NewCursor(), *cursor(), *GetNewCursor(), *NewCursorIn(Arena &arena);
          /// The caller must delete it.
          Cursor *scan();
          static Store *Default();
          Node *NewNode();
          Image *NewImage();
          std::string *release_name(), *mutable_name();
          Body *CreateBody();
          void DestroyBody(Body *body);
        };
        }"""})
    summary = project.run(*GENERATE).stderr
    assert re.findall(r'match: "net::Store::(\w+)', summary) == [
        "NewCursor", "scan", "release_name", "Open"]
    rules = re.findall("--python-rules .*", summary)
    rules[0] = rules[0].replace("true", "false")
    assert "hint" not in project.run("generate", "pybind11", *GENERATE[2:],
                                     *shlex.split(" ".join(rules))).stderr
    assert sum(path.read_text().count("gives_ownership")
               for path in (project / "out").glob("*.cpp")) == 3


def test_the_summary_says_when_most_omissions_are_another_library_s(project):
    methods = "".join(f"void get{i}(int ***);" for i in range(12))
    project.write({"ext.hpp": f"namespace ext {{ struct Matrix {{ {methods} }}; }}",
                   "a.hpp": '#include "ext.hpp"\n'
                            "namespace net { struct Pool { ext::Matrix m; void f(int ***); }; }"})
    assert "ext, which the requested headers only use, has 12 of those left out" in project.run(
        *GENERATE, "--class=ext::Matrix").stderr
    assert "only use" not in project.run(*GENERATE, "ext.hpp", "--api=ext").stderr
