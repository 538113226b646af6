"""g++ as the judge of a document: every listed member, function, type, default, value and
alias must compile."""
import subprocess


def classes_of(document):
    return [each for record in document for each in record["ops"] + record.get("classes", [])]


def functions_of(document):
    return [each for record in document for each in record.get("functions", [])]


def values_for(function):
    return ", ".join(f"value<{argument['type']}>()" for argument in function["args"])


def lacks(trait, variables):
    return not any(trait in variable.get("traits", []) for variable in variables)


class Source:
    def __init__(self, with_bodies):
        self.with_bodies = with_bodies
        self.lines = []

    def name(self, spelling):
        alias = f"Type{len(self.lines)}"
        self.lines.append(f"using {alias} = {spelling};")
        return alias

    def same(self, first, second):
        self.lines.append(f'static_assert(std::is_same<{first}, {second}>::value, "");')

    def resolves(self, spelling, canonical):
        """The canonical type may be private, which an explicit instantiation overlooks."""
        self.lines.append(f"template struct Same<{len(self.lines)}, {spelling}, {canonical}>;")

    def variable(self, variable):
        alias = self.name(variable["type"])
        self.resolves(alias, variable["canonical_type"])
        default = variable.get("qualified_default")
        if default and "static" in variable and variable["canonical_type"].endswith("]"):
            self.lines.append(f"void fill{alias}() {{ {alias} x = {default}; }}")
        elif default:
            self.lines.append(f"void take{alias}({alias} = {default});")

    def derives(self, name, base):
        self.lines.append(f'static_assert(std::is_base_of<{base}, {name}>::value, "");')

    def signature(self, function):
        self.resolves(function["return_type"], function["canonical_return_type"])
        for argument in function["args"]:
            self.variable(argument)

    def call(self, callee, function):
        call = f"{callee}({values_for(function)})"
        result = self.name(f"decltype({call})")
        if self.with_bodies:
            self.lines.append(f"void call{result}() {{ {call}; }}")
        self.same(f"const {result}", f"const {self.name(function['return_type'])}")
        self.signature(function)

    def function(self, function):
        """An op need not be callable with its own argument types, but it must have them."""
        if function.get("hidden_friend"):
            self.call(function["name"], function)
        elif lacks("inaccessible", [function, *function["args"]]):
            types = [each["type"] for each in function["args"]] + ["..."] * ("variadic" in function)
            pointer = self.name(f"auto (*)({', '.join(types)}) -> {function['return_type']}")
            self.name(f"decltype(static_cast<{pointer}>(&::{function['qualified_name']}))")
            self.signature(function)

    def constant(self, constant):
        name, value = constant["qualified_name"], constant.get("default_value")
        self.variable(constant)
        if isinstance(value, int):
            self.lines.append(f'static_assert((long double){name} == {int(value)}.0L, "");')
        else:
            self.same(f"decltype({name})", constant["type"])

    def members(self, recorded):
        name = recorded["qualified_name"]
        for base in recorded["bases"]:
            self.derives(name, base["name"])
        for ancestor in recorded.get("ancestors", []):
            self.derives(ancestor["base_of"], ancestor["name"])
        for option in recorded.get("options", []):
            self.variable(option)
        for constructor in recorded["constructors"]:
            if lacks("inaccessible", constructor["args"]):
                self.name(f"decltype(::new {name}({values_for(constructor)}))")
                for argument in constructor["args"]:
                    self.variable(argument)
        for method in recorded.get("methods", []):
            owner = f"value<{'const ' * method['const']}{name} &>()."
            self.call(f"{name + '::' if method['static'] else owner}{method['name']}", method)
        for field in recorded.get("fields", []):
            self.same(f"decltype({name}::{field['name']})", field["type"])
            self.variable(field)


def assert_compiles(document, *flags, extra=(), with_bodies=True):
    source = Source(with_bodies)
    source.lines += ["#include <type_traits>", "#include <utility>",
                     "template <class T> T &&value();",
                     "template <int, class A, class B> struct Same {",
                     '    static_assert(std::is_same<A, B>::value, ""); };']
    source.lines += [f'#include "{record["filename"]}"' for record in document
                     if record.get("requested", True)]
    for recorded in classes_of(document):
        source.members(recorded)
    for function in functions_of(document):
        source.function(function)
    for record in document:
        for constant in record.get("constants", []):
            source.constant(constant)
        for alias in record.get("aliases", []):
            source.same(alias["qualified_name"], alias["target"])
    result = subprocess.run(["g++", "-xc++", "-std=c++17", "-fsyntax-only", "-w", *flags, "-"],
                            input="\n".join([*source.lines, *extra]), capture_output=True,
                            encoding="utf-8", errors="replace", check=False)
    assert result.returncode == 0, result.stderr
