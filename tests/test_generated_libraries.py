"""Seeded random libraries. g++ judges what is listed, and sharing must change nothing.

SEEDS=N in the environment tries more of the tangled ones.
"""
import os
import random

import pytest
from conftest import ops_of
from judge import assert_compiles

BASE = """
#pragma once
#include <array>
#include <cstdint>
#define LIB_KIB(n) ((n) * 1024)
namespace lib {
struct Op { virtual ~Op(); enum Kind { Fast, Slow }; static constexpr int kBase = 3; };
struct Extent { int rows, columns; };
template <class T> struct Box { T value; };
template <class T> using Pair = std::array<T, 2>;
using Index = std::int64_t;
constexpr int kLimit = 7;
}
"""

# A type as written inside an op, what it is at global scope, and constant defaults with values.
TYPES = [
    ("int", "int", [("kLimit + 1", "8"), ("LIB_KIB(kBase)", "3072"), ("-kOwn", "-5"),
                    ("sizeof(Extent)", "8"), ("(1 < 2) ? 4 : 5", "4")]),
    ("const Index", "const long", [("Index(kBase)", "3"), ("{}", None)]),
    ("float", "float", [("1e-5f", "1e-5f"), ("kLimit / 2.f", "3.5f")]),
    ("Kind", "lib::Op::Kind", [("Slow", "1"), ("Kind::Fast", "0")]),
    ("Own", "{op}::Own", [("Own::B", "{op}::Own::B")]),
    ("const Extent &", "const lib::Extent &", [("{1, kOwn}", None), ("Extent()", None)]),
    ("Box<Own> &&", "lib::Box<{op}::Own> &&", [("Box<Own>{Own::A}", None)]),
    ("Pair<Box<Index>> *", "std::array<lib::Box<long>, 2> *", [("nullptr", "nullptr")]),
    ("std::array<char, kLimit>", "std::array<char, 7>", [("{{'a', ','}}", None)]),
    ("Real", "Real", [("Real(2)", "2")]),
]

# Each changes, or depends on, what `Real` is.
INCLUDES = ['#include "wide.hpp"', '#include "plain.hpp"', "#define WIDE", "#undef WIDE",
            "#include <cstddef>"]


def make_op(rng, scope, name, parent, expected, checks):
    qualified = f"{scope}::{name}"
    constructors = []
    for count in rng.sample(range(1, 6), rng.randint(1, 2)):
        # The tag keeps overloads apart.
        written, wanted = [f"Box<char[{count}]> tag"], [(None, None)]
        first_default = rng.randint(0, count)
        for i, (spelling, meaning, defaults) in enumerate(rng.choices(TYPES, k=count)):
            default, value = rng.choice(defaults) if i >= first_default else ("", None)
            declared = f"{spelling} {rng.choice(['', f'a{i}'])}"
            written.append(declared + (default and f" = {default}"))
            wanted.append((meaning.replace("{op}", qualified), default,
                           value and value.replace("{op}", qualified)))
        constructors.append(f"{name}({', '.join(written)});")
        checks.append((qualified, len(constructors) - 1, wanted[1:]))
    expected[qualified] = len(constructors)
    return f"""namespace {scope} {{
        {rng.choice(['class', 'struct'])} {name} : public {parent} {{
        public:
          enum class Own {{ A, B }};
          static constexpr int kOwn = 5;
          {' '.join(constructors)}
        }};
        struct {name}Heir : {name} {{ using {name}::{name}; }};
        }}\n"""


def make_library(rng, project):
    project.write({
        "base.hpp": BASE, "wide.hpp": "#pragma once\n#define WIDE\n", "plain.hpp": "#pragma once\n",
        "real.hpp": "#pragma once\n#ifdef WIDE\nusing Real = double;\n#else\n"
                    "using Real = float;\n#endif\n"})
    expected, checks, parents = {}, [], []
    for i in range(8):
        lines = ['#include "base.hpp"', '#include "real.hpp"', *rng.sample(INCLUDES, 2)]
        rng.shuffle(lines)
        parent, header = rng.choice([("Op", "base.hpp"), *parents])
        scope = rng.choice(["lib", "lib::v1", "lib::v1::detail"])
        text = make_op(rng, scope, f"Op{i}", parent, expected, checks)
        project.write({f"ops/op{i}.hpp": "\n".join(
            ["#pragma once", *lines, f'#include "{header}"', text])})
        parents.append((f"::{scope}::Op{i}", f"ops/op{i}.hpp"))
    return expected, checks


@pytest.mark.parametrize("seed", range(8))
def test_generated_library(project, seed):
    expected, checks = make_library(random.Random(seed), project)
    arguments = "ops", "-I.", "--base", "lib::Op"
    shared = project.run(*arguments, "--stats")
    assert shared.stdout == project.run(*arguments, "--no-share").stdout
    assert "parsed: 0 shared" not in shared.stderr

    document = project.extract("merge", "-", input=shared.stdout)
    ops = ops_of(document)
    assert {name: len(op["constructors"]) for name, op in ops.items()} == {
        name + suffix: count for name, count in expected.items() for suffix in ("", "Heir")}
    extra = []
    for name, index, wanted in checks:
        for suffix in "", "Heir":
            listed = ops[name + suffix]["constructors"][index]["args"][1:]
            for argument, (meaning, default, value) in zip(listed, wanted, strict=True):
                assert argument["default"] == default
                assert ("qualified_default" in argument) == bool(default)
                extra.append(f"static_assert(std::is_same_v<{argument['type']}, {meaning}>);")
                if value:
                    extra.append(f"static_assert(({argument['qualified_default']}) == {value});")
    # What `Real` is depends on the header, so one translation unit can't check it for all.
    for op in ops.values():
        for constructor in op["constructors"]:
            for argument in constructor["args"]:
                if argument["type"] == "Real":
                    argument["canonical_type"] = "Real"
    assert_compiles(document, f"-I{project.folder}", extra=extra)


def expand(text):
    return f'\n#define LAYER(name) {text}\n#include "layers.def"\n'


def outside(text):
    return f"}}\n{text}\nnamespace lib {{"


# Libraries whose headers include too little, or in any order. Each part is a file, with the parts
# that it needs, which it may forget to include.
PARTS = {
    "forward": ([], "class Graph; struct Edge; enum class Mode : int;"),
    "graph": ([],
              "class Graph { public: using Id = long; class Builder; enum class Kind : int; };"),
    "builder": (["graph"], "class Graph::Builder {}; enum class Graph::Kind : int { K = 3 };"),
    "edge": ([], "struct Edge { Edge(int weight = 1); char c; int i; };"),
    "mode": ([], "enum class Mode : int { Fast, Slow };"),
    "elaborated": ([], "void visit(class Graph &, struct Edge *);"),
    "friendly": ([], "class Visitor { friend class Graph; };"),
    "traits": ([], "template <class T> struct Traits { using type = float; enum { n = 1 }; };"
                   "template <class T> using TypeOf = typename Traits<T>::type;"
                   "template <class T> constexpr int rank = 1;"),
    "special": (["traits"], "template <> struct Traits<int> { using type = char; enum { n = 2 }; };"
                            "template <> constexpr int rank<int> = 4;"),
    "partial": (["traits"], "template <class T> struct Traits<T *> { using type = short; };"),
    "resolved": (["traits"], "using Resolved = Traits<int *>::type;"),
    "vector": ([], "template <class T, int N> struct Vector {}; int pick(int);"),
    "vector_default": ([], "template <class T, int N = 2> struct Vector; int pick(int = 7);"),
    "overload": ([], "long pick(char);"),
    "other": ([], "namespace other { using Index = unsigned; struct Tag {}; }"),
    "using": (["other"], "using other::Index;"),
    "directive": (["other"], "using namespace other;"),
    "outer": ([], "} using Index = int; namespace lib {"),
    "inner": ([], "namespace v1 { using Index = long long; }"),
    "wide": ([], "\n#define WIDE 1\n"),
    "narrow": ([], "\n#undef WIDE\n"),
    "real": ([], "\n#if WIDE\nusing Real = double;\n#else\nusing Real = float;\n#endif\n"),
    "mixin": (["edge"],
              "template <class T> struct Mixin : Op { Mixin(T *t = nullptr); Edge edge; };"),
    "pure": (["forward"], "struct Pure : Op { virtual void run(Graph &) = 0; };"),
    "layers": ([], expand("struct name;")),
    "layer_classes": ([], expand("struct name { int size; };")),
    "layer_kinds": ([], f"enum class Layer {{ {expand('name,')} Last = Pad }};"),
    "old": ([], "class [[deprecated]] Op1;"),
    "attrs": (["traits", "real", "forward"],
              "struct Attrs { Traits<int>::type size; Real scale = 1; Mode mode; Edge edge(); };"
              "using Settings = Attrs;"),
    "tuple": ([], outside("#include <tuple>")),
    "array": ([], outside("#include <array>")),
    "leaning": (["array"], "struct Window { std::array<int, 2> size; };"),
    "flag": ([], "enum Flag { Left = 1, Right = 2 };"),
    "flag_or": (["flag"], "constexpr int operator|(Flag, Flag) { return 9; }"),
    "both": (["flag"], "enum Sides { Both = Left | Right };"),
    "key": ([], outside("#include <optional>") +
            "struct Key {}; template <class T> struct Hashed { std::hash<T> hash; };"),
    "hash": (["key"], outside("template <> struct std::hash<lib::Key> {};")),
    "weighed": (["key"], "template <class T, class = int> struct Weighed { enum { n = 1 }; };"
                         "template <class T> struct Weighed<T, decltype(weigh(T()))> {"
                         "  enum { n = 2 }; };"),
    "weigh": (["key"], "int weigh(Key);"),
    "units": ([], "namespace units { constexpr int operator\"\"_k(unsigned long long) { return 1; }"
                  "  namespace si { struct Metre; } }"),
    "all_units": (["units"], "using namespace units;"),
    "macros": ([], "\n#define OPEN inline namespace v2 {\n#define CLOSE }\n"
                   "#define RUNS void run(Graph &) override;\n"),
    "opened": (["macros"], "\nOPEN\nstruct First; struct Tile {};\nCLOSE\nint last();"),
    "runner": (["macros", "pure"], "struct Runner : Pure { RUNS };"),
    "options": (["traits"],
                "template <class T> struct Options { TypeOf<T> value() const; T *t; };"),
}

# What a header may write, by the parts that make it valid. "{}" is the name of its op.
ARGUMENTS = [
    (["forward"], "Graph &"), (["graph"], "const Graph *"), ([], "class Graph &"),
    (["elaborated"], "Edge *"), (["graph"], "Graph::Id"), (["graph"], "Graph::Builder &"),
    (["graph"], "Graph::Kind"), (["forward"], "Mode"), (["mode"], "Mode = Mode::Slow"),
    (["edge"], "Edge = Edge()"), (["edge"], "Box<char[sizeof(Edge)]> *"),
    (["forward"], "Box<Edge> &"), (["traits"], "Traits<int>::type"), (["traits"], "TypeOf<int>"),
    (["traits"], "TypeOf<{} *>"), (["traits"], "Box<char[rank<int>]> *"),
    (["traits"], "const Traits<int> &"), (["resolved"], "Resolved"),
    (["vector"], "Vector<int, 2>"), (["vector", "vector_default"], "Vector<int> *"),
    (["vector"], "decltype(pick('c'))"), (["vector_default"], "int = pick()"),
    (["using"], "Index"), (["outer"], "Index"), (["directive"], "Tag"), (["real"], "Real"),
    (["wide"], "int = WIDE"), (["attrs"], "const Attrs &"), (["options"], "Options<int> *"),
    (["options", "forward"], "const Options<Edge *> &"), (["layers"], "const Dense &"),
    (["layer_classes"], "Dense *"), (["layer_kinds"], "Layer = Layer::Last"),
    (["forward"], "const Edge & = {{}}"), (["tuple"], "std::array<int, 2> = {{1, 2}}"),
    (["leaning"], "Window = {{}}"), (["flag"], "int = Left | Right"), (["both"], "int = Both"),
    (["weighed"], "int = Weighed<Key>::n"), (["units"], "int = 1_k"), (["units"], "si::Metre *"),
    (["traits"], "Traits<int *>::type"), (["opened"], "const Tile &"),
    (["forward"], "bool = __is_empty(Edge)"),
]
MEMBERS = [
    ([], ""), ([], ""), (["edge"], "Edge edge;"), (["forward"], "Box<Edge *> pointer;"),
    (["forward"], "void run(Graph &);"), (["forward"], "Box<Edge> held;"),
    (["key"], "Hashed<Key> hashed;"), (["forward"], "friend void link(Edge *);"),
]
INCLUDED_OPS = 5
BASES = [([], "Op"), ([], "Op"), (["mixin"], "Mixin<{}>"), (["pure"], "Pure"),
         (["runner"], "Runner")]


def includes(rng, names, care):
    return "".join(f'#include "{name}.hpp"\n' for name in names if rng.random() < care)


def write_parts(rng, project):
    project.write({"op.hpp": "#pragma once\nnamespace lib { struct Op { virtual ~Op(); };\n"
                             "template <class T> struct Box { T value; };\n"
                             "template <class T> struct Unit { virtual ~Unit(); }; }\n",
                   "layers.def": "#ifndef LAYER\n#define LAYER(name)\n#endif\n"
                                 "LAYER(Dense)\nLAYER(Pad)\n#undef LAYER\n"})
    for name, (needs, text) in PARTS.items():
        head = f'#include "op.hpp"\n{includes(rng, needs, 0.9)}namespace lib {{ {text} }}\n'
        project.write({f"{name}.hpp": rng.choice(
            [f"#pragma once\n{head}", f"#ifndef {name}_H\n#define {name}_H\n{head}#endif\n"])})


def write_header(rng, project, index, needs, in_play, text):
    names = needs + rng.sample(in_play, 2)
    names += [f"ops/op{rng.randrange(INCLUDED_OPS)}"] * (rng.random() < 0.15)
    rng.shuffle(names)
    project.write({f"ops/op{index}.hpp": f"""#pragma once
        #include "op.hpp"
        {includes(rng, names, 0.9)}
        namespace {rng.choice(["lib", "lib", "lib::v1"])} {{
        {text}
        }}
        """})


def choose_parts(rng, arguments):
    """Some at random, and those that bear on what the headers use, so that they do meet."""
    used = {part for needs, _ in arguments for part in needs}
    related = [name for name, (needs, _) in PARTS.items() if used & set(needs)]
    return rng.sample(sorted(PARTS), 4) + related + ["edge", "array"]


def make_class(rng, name, pool):
    """Its text, and the parts that it needs."""
    arguments = rng.sample(pool, 2)
    member, base = rng.choice(MEMBERS), rng.choice(BASES)
    parent = base[1].format(name)
    inherited = f"using {parent}::Mixin;" if "Mixin" in parent else ""
    constructors = " ".join(f"{name}(char (&)[{n + 1}], {text.format(name)});"
                            for n, (_, text) in enumerate(arguments))
    if rng.random() < 0.2:
        constructors = ""
    return (f"class {name} : public {parent} {{ public: {constructors} {inherited} {member[1]} }};",
            [part for needs, _ in (*arguments, member, base) for part in needs])


def make_tangled_library(rng, project):
    write_parts(rng, project)
    pool = rng.sample(ARGUMENTS, 8)
    in_play = choose_parts(rng, pool)
    for i in range(10):
        text, needs = make_class(rng, f"Op{i}", pool)
        write_header(rng, project, i, needs, in_play, text)


def assert_exact(project, *arguments):
    """Sharing and the cache change nothing, also once some of the neighbours are gone."""
    arguments = [*arguments, "-I.", "--keep-going", "--allow-empty"]
    alone = project.run("ops", *arguments, "--no-share", status=None)
    assert alone.stdout, alone.stderr
    for options in [], ["-j1", "--cache-dir", "cache"], ["--cache-dir", "cache"]:
        shared = project.run("ops", *arguments, *options, status=alone.returncode)
        assert shared.stdout == alone.stdout
    rest = [f"ops/op{i}.hpp" for i in range(INCLUDED_OPS, 10)]
    alone = project.run(*rest, *arguments, "--no-share", status=None)
    cached = project.run(*rest, *arguments, "--cache-dir", "cache", status=alone.returncode)
    assert cached.stdout == alone.stdout


SEEDS = range(int(os.environ.get("SEEDS", 5)))


@pytest.mark.parametrize("seed", SEEDS)
def test_tangled_library(project, seed):
    make_tangled_library(random.Random(seed), project)
    assert_exact(project, "--base", "lib::Op", *["--members"] * (seed % 2))


# The other shapes of op. Each gives a header's text, and the parts that it needs.

def make_functions(rng, project, index, pool):
    """Headers declare the same few functions, constants and operators in different ways."""
    needs, argument = rng.choice(pool)
    name = rng.choice(["add", "pad"])
    others = [
        ([], f"int {name}(int size);"), ([], f"int {name}(int size = {index});"),
        ([], f"[[deprecated]] int {name}(int);"), ([], f"int {name}(int, char = 0);"),
        ([], f"/// Doc.\ninline int {name}(long) {{ return 1; }}"), ([], f"int {name}(long);"),
        ([], f"struct Friend{index} {{ friend int {name}(int); }};"),
        ([], "extern const int kRank;"), ([], f"extern const int kRank = {index};"),
        (["key"], "int operator+(Key, Key);"),
        (["key"], "int operator+(const Key &, const Key &);"),
        (["forward"], f"inline void take{index}(Edge) {{}}"),
        (["traits"], "template <class T> TypeOf<T> get();"),
        ([], "template <class T> T cast(int);"),
        ([], "template <class T> T cast(int); template <> int cast<int>(int) = delete;"),
    ]
    chosen = rng.sample(others, 2)
    return ("\n".join([f"int op{index}({argument.format('Op')});", *(text for _, text in chosen)]),
            needs + [part for parts, _ in chosen for part in parts])


def make_fragment(rng, project, index, pool):
    """A generated file in sections, of which a header may take any, and from a neighbour's too."""
    text, needs = make_class(rng, f"Op{index}", [*pool, ([], f"Attrs{index} *")])
    sections = {"DECLARE": f"struct Attrs{index};", "DEFINE": f"struct Attrs{index} {{}};",
                "OPS": f"{text} struct Holder{index} : Op {{ Attrs{index} {rng.choice('* ')}a; }};"}
    project.write({f"op{index}.h.inc": "".join(
        f"#ifdef {name}\n#undef {name}\n{body}\n#endif\n" for name, body in sections.items())})
    wanted = [(name, index) for name in sections if rng.random() < 0.85]
    if rng.random() < 0.2:
        rng.shuffle(wanted)
    wanted.insert(0, (rng.choice(["DECLARE", "DEFINE"]), rng.randrange(10)))
    lines = [f'#define {name}\n#include "../op{i}.h.inc"' for name, i in wanted[rng.randint(0, 1):]]
    return "\n".join(lines), needs


def make_instances(rng, project, index, pool):
    """Templates that are ops for the base's arguments or by an alias. Others specialise them."""
    needs, argument = rng.choice([*pool, (["traits"], "TypeOf<T>"), (["key"], "Hashed<T> = {{}}")])
    member = rng.choice([([], ""), ([], "T value;"), (["key"], "Hashed<T> hashed;")])
    own, other = f"Op{index}", f"Op{rng.randrange(10)}"
    constructor = rng.choice([f"{own}({argument.format('Op')});"] * 3 + [""])
    extra = rng.choice([
        "", "", f"using Alias{index} = {own}<int>;",
        f"template <class T> struct {other}; using Alias{index} = {other}<int>;",
        f"template <class T> struct {other}; template <> struct {other}<int> {{}};",
        f"template <class T> struct {other}; template <> struct {other}<Key>;"])
    return (f"template <class T> struct {own} : Unit<T> {{ {constructor} {member[1]} }}; {extra}",
            needs + member[0] + ["key"])


SHAPES = [
    (make_functions, ["--op", "lib::*"]),
    (make_functions, ["--api", "lib"]),
    (make_fragment, ["--base", "lib::Op"]),
    (make_fragment, ["--base", "lib::Op", "--members"]),
    (make_instances, ["--base", "lib::Unit<int>"]),
    (make_instances, ["--base", "lib::Unit<lib::Key>", "--base", "lib::Unit", "--members"]),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_tangled_shapes(project, seed):
    rng = random.Random(seed)
    make, options = SHAPES[seed % len(SHAPES)]
    write_parts(rng, project)
    pool = rng.sample(ARGUMENTS, 6)
    in_play = choose_parts(rng, pool)
    for i in range(10):
        text, needs = make(rng, project, i, pool)
        write_header(rng, project, i, needs, in_play, text)
    if "--api" in options:
        # So that each --template matches, whichever headers fail.
        project.write({"ops/op9.hpp": '#include "traits.hpp"\nnamespace lib {\n'
                       "template <class T> TypeOf<T> get(); template <class T> T cast(int); }"})
        options = [*options, "--template", "lib::get<int>", "--template", "lib::cast<int>"]
    assert_exact(project, *options)
