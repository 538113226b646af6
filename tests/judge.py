"""g++ as the judge of a document: every listed member, type, default and alias must compile."""
import subprocess


def classes_of(document):
    return [each for record in document for each in record["ops"] + record.get("classes", [])]


def values_for(function):
    return ", ".join(f"value<{argument['type']}>()" for argument in function["args"])


def lacks(trait, variables):
    return not any(trait in variable.get("traits", []) for variable in variables)


class Source:
    def __init__(self):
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

    def members(self, recorded):
        name = recorded["qualified_name"]
        for base in recorded["bases"]:
            self.lines.append(f'static_assert(std::is_base_of<{base["name"]}, {name}>::value, "");')
        for constructor in recorded["constructors"]:
            if lacks("inaccessible", constructor["args"]):
                self.name(f"decltype(::new {name}({values_for(constructor)}))")
                for argument in constructor["args"]:
                    self.variable(argument)
        for method in recorded.get("methods", []):
            owner = f"value<{'const ' * method['const']}{name} &>()."
            call = f"{name + '::' if method['static'] else owner}{method['name']}"
            result = self.name(f"decltype({call}({values_for(method)}))")
            self.lines.append(f"void call{result}() {{ {call}({values_for(method)}); }}")
            self.resolves(method["return_type"], method["canonical_return_type"])
            self.same(f"const {result}", f"const {self.name(method['return_type'])}")
            for argument in method["args"]:
                self.variable(argument)
        for field in recorded.get("fields", []):
            self.same(f"decltype({name}::{field['name']})", field["type"])
            self.variable(field)


def assert_compiles(document, *flags, extra=()):
    source = Source()
    source.lines += ["#include <type_traits>", "#include <utility>",
                     "template <class T> T &&value();",
                     "template <int, class A, class B> struct Same {",
                     '    static_assert(std::is_same<A, B>::value, ""); };']
    source.lines += [f'#include "{record["filename"]}"' for record in document
                     if record.get("requested", True)]
    for recorded in classes_of(document):
        source.members(recorded)
    for record in document:
        for alias in record.get("aliases", []):
            source.same(alias["qualified_name"], alias["target"])
    result = subprocess.run(["g++", "-xc++", "-std=c++17", "-fsyntax-only", "-w", *flags, "-"],
                            input="\n".join([*source.lines, *extra]), capture_output=True,
                            encoding="utf-8", errors="replace", check=False)
    assert result.returncode == 0, result.stderr
