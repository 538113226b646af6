"""Small random libraries, random edits to them, and the code of their users. That code is written
from the library's description, as a person would write it, and owes nothing to diff's queries."""
import copy
from dataclasses import dataclass, field, replace

PRELUDE = """
#include <memory>
#include <string>
#include <string_view>
#include <vector>
struct Op { virtual ~Op() = default; };
struct Tensor {};
struct Graph {};
struct Value { Value(); Value(const Tensor &); };
struct Shape { Shape(); Shape(std::initializer_list<long>); };
enum class Mode { Max, Sum };
template <class T> T some();
"""

# An argument's type, and the literal that callers pass for it.
LITERALS = {
    "int": "2", "long": "2", "unsigned": "2", "float": "1.5", "double": "1.5", "bool": None,
    "const std::string &": '"name"', "std::string_view": '"name"', "const char *": '"name"',
    "const std::vector<int> &": "{4, 5, 6}", "std::vector<long>": "{4, 5, 6}",
    "const Shape &": "{4, 5, 6}", "Tensor *": "nullptr", "Graph *": "nullptr",
    "const Tensor &": None, "Tensor &": None, "Value": None, "Mode": None,
}
TYPES = list(LITERALS)
RESULTS = ["void", "int", "long", "std::string", "const char *", "Tensor", "Value", "Tensor *"]
FIELDS = ["int", "long", "std::string", "Tensor", "Value"]
ACCESSES = ["public", "protected", "private"]


def value_type(kind):
    return kind.removeprefix("const ").removesuffix(" &") if kind.endswith("&") else kind


@dataclass
class Function:
    """A constructor has no name. A free function is in no class."""
    name: str
    types: list
    required: int
    result: str = "void"
    access: str = "public"
    words: frozenset = frozenset()

    def has(self, *words):
        return bool(self.words & set(words))

    def head(self, name, with_defaults=True):
        arguments = ", ".join(
            f"{kind} a{i}" + (f" = some<{kind}>()" if with_defaults and i >= self.required else "")
            for i, kind in enumerate(self.types))
        tail = "".join(f" {word}" for word in ("const", "&", "noexcept") if self.has(word))
        return f"{self.result if self.name else ''} {name}({arguments}){tail}"

    def text(self, owner=""):
        front = "".join(f"{word} " for word in ("static", "virtual", "explicit") if self.has(word))
        back = "".join(f" {word}" for word in ("final", "= 0", "= delete") if self.has(word))
        return f"{front}{self.head(self.name or owner)}{back};"


@dataclass
class Class:
    name: str
    bases: list
    functions: list = field(default_factory=list)
    fields: list = field(default_factory=list)  # (access, type, name)
    lines: list = field(default_factory=list)  # any other members
    is_final: bool = False

    def text(self, overrides=()):
        members = [f"{f.access}: {f.text(self.name)}" for f in [*self.functions, *overrides]]
        members += [f"{access}: {kind} {name};" for access, kind, name in self.fields]
        members += [f"public: {line}" for line in self.lines]
        bases = " : " + ", ".join(self.bases) if self.bases else ""
        return f"struct {self.name}{' final' * self.is_final}{bases} {{ {' '.join(members)} }};"


@dataclass
class Library:
    attrs: Class
    mixin: Class
    base: Class
    leaf: Class
    functions: list
    lines: list

    @property
    def classes(self):
        return self.mixin, self.base, self.leaf

    def pure(self):
        return [f for f in self.base.functions if f.has("= 0")]

    def overrides(self):
        return [replace(f, words=f.words - {"= 0"}) for f in self.pure()]

    def text(self):
        return " ".join([self.attrs.text(), self.mixin.text(), self.base.text(),
                         self.leaf.text(self.overrides()),
                         *(f.text() for f in self.functions), *self.lines])


# What a library may have besides functions and fields, and how it is used.
MEMBER_USES = {
    "enum Input { Data, Bias };": ["int u = @::Data + @::Bias;", "@::Input u;"],
    "enum Input { Data };": ["int u = @::Data;", "@::Input u;"],
    "using Index = int;": ["@::Index u = 1;"],
    "static constexpr int kRank = 4;": ["int u = @::kRank;"],
    "template <class T> T as() const;": ["int u(@ &o) { return o.as<int>(); }"],
    "template <class T> T as(int axis) const;": ["int u(@ &o) { return o.as<int>(1); }"],
    "template <class T> @(const T *, Mode, Mode, Mode);": [
        "void u(const int *p, Mode m) { new @(p, m, m, m); }"],
}
NAMESPACE_USES = {
    "template <class T> struct Typed : Op {};": ["Typed<float> *u;"],
    "template <class T, class U> struct Typed : Op {};": ["Typed<float, int> *u;"],
    "struct Custom : Op { virtual void apply() = 0; };": ["Custom *u;"],
    "template <class T> T cast(int);": ["long u = cast<long>(1);"],
    "enum Pad { Valid, Same };": ["Pad u = Same;"],
    "using Size = unsigned;": ["Size u;"],
}


def random_function(rng, name, access="public", words=()):
    types = rng.choices(TYPES, k=rng.choice([0, 1, 1, 1, 2, 2]))
    required = rng.choice([len(types), rng.randint(0, len(types))])
    words = {*words, *(["const"] if name and rng.random() < 0.3 else [])}
    return Function(name, types, required, rng.choice(RESULTS), access, frozenset(words))


def random_library(rng):
    def some(name, access="public", words=()):
        functions = (random_function(rng, name, access, words) for _ in range(rng.randint(1, 2)))
        return list({tuple(f.types): f for f in functions}.values())

    def one_of_each(lines):
        return list({line.split("(")[0].split("{")[0].split()[-1]: line
                     for line in rng.sample(lines, 4)}.values())

    members = [line.replace("@", "Leaf") for line in one_of_each(list(MEMBER_USES))]
    return Library(
        Class("Attrs", [], fields=[("public", rng.choice(FIELDS), name) for name in "xy"]),
        Class("Mixin", [], some("id"), [("public", "int", "tag")]),
        Class("Base", ["Op"],
              [*some("", "protected"), *some("size"), *some("help", "protected"),
               random_function(rng, "run", rng.choice(ACCESSES), ["virtual", "= 0"]),
               random_function(rng, "cost", rng.choice(ACCESSES), ["virtual"])],
              [("protected", rng.choice(FIELDS), "state")]),
        Class("Leaf", ["Base", "Mixin"], [*some(""), *some("set")],
              [("public", rng.choice(FIELDS), "label")], members),
        [replace(f, words=frozenset()) for f in some("make")],
        one_of_each(list(NAMESPACE_USES)))


# Edits. One may leave the library as it was, or make it invalid.

def pick(rng, library):
    """A function, and the list that it is in."""
    lists = [library.functions, *(owner.functions for owner in library.classes)]
    return rng.choice([(f, functions) for functions in lists for f in functions])


def add_overload(rng, library):
    function, functions = pick(rng, library)
    types = list(function.types) or ["int"]
    types[rng.randrange(len(types))] = rng.choice(TYPES)
    words = function.words - {"virtual", "= 0"}
    access = function.access
    if functions is not library.functions and rng.random() < 0.3:
        access = rng.choice(ACCESSES)
        words ^= {"const"} if function.name else set()
    functions.append(replace(function, types=types, access=access,
                             required=rng.choice([len(types), len(types) - 1]),
                             words=words | ({"= delete"} if rng.random() < 0.1 else set())))


def remove_function(rng, library):
    function, functions = pick(rng, library)
    functions.remove(function)


def change_arguments(rng, library):
    function, _ = pick(rng, library)
    way = rng.choice(["retype", "retype", "append", "drop", "default"])
    if way == "append" or not function.types:
        function.types.append(rng.choice(TYPES))
        function.required = rng.choice([function.required, len(function.types)])
    elif way == "retype":
        function.types[rng.randrange(len(function.types))] = rng.choice(TYPES)
    elif way == "drop":
        function.types.pop()
        function.required = min(function.required, len(function.types))
    else:
        function.required = rng.randint(0, len(function.types))


def change_result(rng, library):
    pick(rng, library)[0].result = rng.choice(RESULTS)


def toggle_word(rng, library):
    function = rng.choice([f for owner in library.classes for f in owner.functions])
    words = ["const", "noexcept", "&", "static", "virtual"] if function.name else ["explicit"]
    function.words ^= {rng.choice(words)}


def change_virtual(rng, library):
    function = rng.choice([f for f in library.base.functions if f.has("virtual")])
    way = rng.choice(["final", "= 0", "noexcept", "const", "virtual", "new", "new pure", "leaf"])
    if way.startswith("new"):
        words = ["virtual", "= 0"] if "pure" in way else ["virtual"]
        library.base.functions.append(random_function(rng, "plan", rng.choice(ACCESSES), words))
    elif way == "leaf":
        library.leaf.functions.append(replace(
            function, words=function.words | {rng.choice(["final", "noexcept", "virtual"])}))
    else:
        function.words ^= {way}


def change_access(rng, library):
    rng.choice(rng.choice(library.classes).functions).access = rng.choice(ACCESSES)


def move_function(rng, library):
    source, target = rng.sample(library.classes, 2)
    function = rng.choice([f for f in source.functions if f.name])
    source.functions.remove(function)
    target.functions.append(function)


def add_namesake(rng, library):
    owner = rng.choice(library.classes)
    name = rng.choice(["id", "size", "tag", "help", "fresh"])
    if rng.random() < 0.3:
        owner.fields.append((rng.choice(ACCESSES), "Graph", name))
    else:
        owner.functions.append(random_function(rng, name, rng.choice(ACCESSES)))


def change_object(rng, library):
    owner = rng.choice(library.classes)
    member = rng.choice([
        "std::unique_ptr<int> held;", "const int fixed = 0;", "int plain;", "Tensor &borrowed;",
        "@(const @ &) = delete;", "@(@ &&);", "@(const @ &);", "@ &operator=(const @ &) = delete;",
        "protected: ~@();", "public: ~@();"])
    access = "private: " if "@" not in member else ""
    owner.lines.append(access + member.replace("@", owner.name))


def make_final(rng, library):
    rng.choice([library.leaf, library.attrs]).is_final = True


def change_field(rng, library):
    fields = rng.choice([library.attrs, *library.classes]).fields
    index = rng.randrange(len(fields))
    access, kind, name = fields[index]
    fields[index:index + 1] = rng.choice([
        [], [(access, rng.choice(FIELDS), name)], [(rng.choice(ACCESSES), kind, name)],
        [(access, kind, name), (access, "Graph", "extra")]])


def change_attrs(rng, library):
    types = ", ".join(kind for _, kind, _ in library.attrs.fields)
    library.attrs.lines.append(rng.choice([
        f"Attrs(); Attrs({types});", "Attrs();", "virtual void f();", "void f();",
        "private: int secret;"]))


def change_names(rng, library):
    lines, choices = rng.choice([(library.lines, NAMESPACE_USES),
                                 (library.leaf.lines, MEMBER_USES)])
    index = rng.randrange(len(lines))
    similar = [line for line in choices if line[:16] == lines[index][:16] and "@" not in line]
    lines[index:index + 1] = rng.choice([[], *([line] for line in similar)])


EDITS = [*[add_overload, change_arguments] * 3, *[change_virtual, toggle_word] * 2, remove_function,
         change_result, change_access, move_function, add_namesake, change_object, make_final,
         change_field, change_attrs, change_names]


def edited(rng, library):
    while True:
        result = copy.deepcopy(library)
        rng.choice(EDITS)(rng, result)
        if result.text() != library.text():
            return result


# Users

def argument_lists(function):
    """Each as the parameters of a caller, and what it passes."""
    for count in range(function.required, len(function.types) + 1):
        types = function.types[:count]
        variables = [f"a{i}" for i in range(count)]
        mutable = [f"{value_type(kind)} a{i}" for i, kind in enumerate(types)]
        constant = [f"{value_type(kind)}{' const' * (kind != 'Tensor &')} a{i}"
                    for i, kind in enumerate(types)]
        temporaries = [name if kind == "Tensor &" else f"std::move({name})"
                       for kind, name in zip(types, variables)]
        yield from [(mutable, variables), (constant, variables), (mutable, temporaries)]
        for starts in "12", '"', "{", "n", '12"{':
            yield constant, [literal if (literal := LITERALS[kind]) and literal[0] in starts
                             else name for kind, name in zip(types, variables)]


def calls(function, pattern, first=()):
    """`pattern` has a place for the caller's parameters, and one for the arguments."""
    for parameters, values in argument_lists(function):
        yield pattern.replace("PARAMETERS", ", ".join([*first, *parameters])).replace(
            "VALUES", ", ".join(values))


def statement(function, callee):
    keep = "" if function.result == "void" else f"{function.result} r = "
    return f"{keep}{callee}(VALUES);"


def callers_of_method(owner, method):
    call = statement(method, f"o.{method.name}")
    yield from calls(method, f"void u(PARAMETERS) {{ {call} }}", [f"{owner} &o"])
    if method.has("const"):
        yield from calls(method, f"void u(PARAMETERS) {{ {call} }}", [f"const {owner} &o"])
    for count in range(method.required, len(method.types) + 1):
        values = ", ".join(f"some<{kind}>()" for kind in method.types[:count])
        yield f"void u() {{ some<{owner} &&>().{method.name}({values}); }}"


def users_of_field(owner, kind, name):
    yield f"{kind} u({owner} &o) {{ return o.{name}; }}"
    yield f"void u({owner} &o, {kind} value) {{ o.{name} = std::move(value); }}"


def users_of_objects(owner):
    yield f"void u(const {owner} &o) {{ new {owner}(o); }}"
    yield f"void u({owner} &o) {{ new {owner}(std::move(o)); }}"
    yield f"void u({owner} &o, const {owner} &other) {{ o = other; }}"
    yield f"void u({owner} &o, {owner} &other) {{ o = std::move(other); }}"
    yield f"void u({owner} *o) {{ delete o; }}"
    yield f"struct U : {owner} {{}};"


def subclasses(library, owner, members):
    name = owner.name
    for function in members:
        if function.has("virtual"):
            yield f"struct U : {name} {{ {function.head(function.name, False)} override; }};"
        if function.access == "protected":
            body = statement(function, function.name)
            for word in {"", " const" * function.has("const")}:
                yield from calls(function,
                                 f"struct U : {name} {{ void u(PARAMETERS){word} {{ {body} }} }};")
    for constructor in owner.functions:
        if not constructor.name and constructor.access == "protected":
            yield from calls(constructor,
                             f"struct U : {name} {{ U(PARAMETERS) : {name}(VALUES) {{}} }};")
    if owner is library.base:
        overrides = " ".join(f"{f.head(f.name, False)} override;" for f in library.pure())
        yield f"struct U : Base {{ U(); {overrides} }}; void u() {{ new U; }}"
        yield "struct U : Base { U(const U &other) : Base(other) {} };"


def users_of_class(library, owner):
    name = owner.name
    owners = library.classes if owner is library.leaf else [owner]
    members = [f for each in owners for f in each.functions if f.name]
    for constructor in owner.functions:
        if not constructor.name and constructor.access == "public":
            yield from calls(constructor, f"void u(PARAMETERS) {{ new {name}(VALUES); }}")
            count = max(constructor.required, min(1, len(constructor.types)))
            values = ", ".join(f"some<{kind}>()" for kind in constructor.types[:count])
            yield f"{name} u() {{ return {values if count == 1 else '{' + values + '}'}; }}"
    for method in members:
        if method.access == "public":
            yield from callers_of_method(name, method)
    for access, kind, member in (each for holder in owners for each in holder.fields):
        if access == "public":
            yield from users_of_field(name, kind, member)
        else:
            yield (f"struct U : {name} {{ {kind} u({kind} value) {{ "
                   f"{member} = std::move(value); return {member}; }} }};")
    yield from users_of_objects(name)
    yield from subclasses(library, owner, members)


def users(library):
    """Lines of code, each whole in itself. Some may not compile even before the edit."""
    lines = ["void u() { new Mixin(); new Attrs(); }", "Mixin u{1};", "Mixin u{.tag = 1};",
             *users_of_objects("Attrs")]
    for owner in library.classes:
        lines += users_of_class(library, owner)
    for function in library.functions:
        lines += calls(function, f"void u(PARAMETERS) {{ {statement(function, 'make')} }}")
    (_, x, _), (_, y, _) = library.attrs.fields
    lines += [*users_of_field("Attrs", x, "x"), *users_of_field("Attrs", y, "y"),
              f"Attrs u({x} x, {y} y) {{ return {{x, y}}; }}",
              f"Attrs u({x} x, {y} y) {{ return {{.x = x, .y = y}}; }}"]
    uses = {**NAMESPACE_USES, **{line.replace("@", "Leaf"): MEMBER_USES[line]
                                 for line in MEMBER_USES}}
    lines += [use.replace("@", "Leaf") for line in library.lines + library.leaf.lines
              for use in uses[line]]
    return list(dict.fromkeys(lines))
