"""g++ as the judge of a document: every listed constructor, type and default must compile."""
import subprocess

from conftest import ops_of


def assert_compiles(document, *flags, extra=()):
    lines = ["#include <type_traits>", "#include <utility>"]
    lines += [f'#include "{record["filename"]}"' for record in document]
    for name, op in ops_of(document).items():
        for constructor in op["constructors"]:
            arguments = constructor["args"]
            if any("inaccessible" in argument.get("traits", []) for argument in arguments):
                continue
            values = ", ".join(f"std::declval<{argument['type']}>()" for argument in arguments)
            lines.append(f"using Call{len(lines)} = decltype(::new {name}({values}));")
            for argument in arguments:
                alias = f"Type{len(lines)}"
                lines.append(f"using {alias} = {argument['type']};")
                lines.append(f"static_assert(std::is_same<{alias}, {argument['canonical_type']}>"
                             '::value, "");')
                if "qualified_default" in argument:
                    lines.append(f"void take{alias}({alias} = {argument['qualified_default']});")
    result = subprocess.run(["g++", "-xc++", "-std=c++17", "-fsyntax-only", "-w", *flags, "-"],
                            input="\n".join([*lines, *extra]), capture_output=True,
                            encoding="utf-8", errors="replace", check=False)
    assert result.returncode == 0, result.stderr
