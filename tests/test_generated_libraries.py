"""Seeded random libraries. g++ judges what is listed, and sharing must change nothing."""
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
