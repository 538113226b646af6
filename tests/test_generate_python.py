"""The generated bindings, compiled and imported, and their stubs under mypy."""
import re
import sys

import pytest
from conftest import REPOSITORY, SAMPLES
from python_module import COMPILE, PLAIN, SANITIZED, Module, check

HARD = REPOSITORY / "testdata/bindings"


@pytest.fixture(scope="module")
def net(tmp_path_factory):
    # A second module in the same file lets the tests see what C++ received.
    return Module(tmp_path_factory.mktemp("net"), "net", SAMPLES, generate=["--module", "net"],
                  extra="""
        PYBIND11_MODULE(probe, module) {
            pybind11::class_<net::Op, std::shared_ptr<net::Op>>(module, "Op");
            module.def("describe", &net::Op::describe);
        }
    """).build(PLAIN)


@pytest.fixture(scope="module")
def hard_sources(tmp_path_factory):
    return Module(tmp_path_factory.mktemp("hard"), "hard", HARD,
                  generate=["--function", "bind_hard"], extra="""
        PYBIND11_MODULE(hard, module) {
            namespace py = pybind11;
            py::class_<hard::Op, std::shared_ptr<hard::Op>>(module, "Op")
                .def("describe", &hard::Op::describe);
            py::module_ own = module.def_submodule("__own");
            py::class_<hard::Token>(own, "Token").def(py::init<int>());
            py::class_<hard::Label>(own, "Label").def(py::init<std::string>())
                .def_readonly("text", &hard::Label::text);
            py::enum_<hard::Early>(own, "Early").value("One", hard::Early::One);
            bind_hard(module);
        }
    """)


@pytest.fixture(scope="module", params=SANITIZED)
def hard(hard_sources, request):
    return hard_sources.build(request.param)


def describe_in_net(net, calls):
    (net.folder / "probe.so").unlink(missing_ok=True)
    (net.folder / "probe.so").symlink_to("net.so")
    code = "import probe, net\n" + "".join(f"print(probe.describe({call}))\n" for call in calls)
    return check(sys.executable, "-c", code, cwd=net.folder).splitlines()


NET_CALLS = {
    "net.Pool([2, 3])": "Pool 2x3 0 0",
    "net.Pool((2, 3), net.Pool.Mode.Average, True)": "Pool 2x3 1 1",
    "net.Pool(ceil=True, window=[4])": "Pool 4 0 1",
    "net.Pool(5)": "Pool 5x5 0 0",
    "net.v1.Pool()": "v1::Pool 2 0",
    "net.v1.Pool(padding=net.v1.Pool.Same)": "v1::Pool 2 1",
    "net.Conv(8)": "Conv 8 3x3 1 0 unnamed",
    "net.Conv(8, bias=0.5, groups=2)": "Conv 8 3x3 2 0.5 unnamed",
    "net.Conv(8, [1], 4, None)": "Conv 8 1 4 0 unnamed",
    "net.DepthwiseConv(channels=6)": "Conv 6 3x3 6 0 unnamed",
    "net.Cast(from_=net.DataType.Int32)": "Cast 2 0",
    "net.Identity()": "Identity",
    "net.Elu()": "Elu 1 0",
    "net.LeakyRelu(0.25, in_place=True)": "LeakyRelu 0.25 1",
    "net.Shrink(lambda_=2)": "Shrink 2 1e-05",
}


@pytest.mark.heavy
def test_cpp_receives_positions_keywords_and_defaults(net):
    assert dict(zip(NET_CALLS, describe_in_net(net, NET_CALLS))) == NET_CALLS
    assert net.warnings == ""


@pytest.mark.heavy
def test_the_module_stands_alone(net):
    net.run("""
        from net.v1 import Pool as OldPool
        assert OldPool.__module__ == "net.v1" and OldPool is not Pool
        assert isinstance(DepthwiseConv(3), Conv)
        assert Pool.__doc__ == "Reduces each window to one value."
        assert "mode: net.Pool.Mode = Mode::Max" in Pool.__init__.__doc__
        assert "mode: How a window is reduced." in Pool.__init__.__doc__
        with pytest.warns(DeprecationWarning, match="give the size as a number"):
            OldPool("small")
        for wrong in [lambda: Pool("2"), lambda: Pool([2], 1), lambda: Pool(...), Conv]:
            pytest.raises(TypeError, wrong)
    """)


@pytest.mark.heavy
def test_mypy_accepts_right_calls_and_rejects_wrong_ones(net):
    wrong = ["net.Pool('2')", "net.Pool([2], mode=1)", "net.Pool([2], net.v1.Pool.Same)",
             "net.Conv()", "net.Conv(8, kernel=[0.5])", "net.Shrink(alpha=1)", "net.v2"]
    right = ["conv: net.Conv = net.DepthwiseConv(1)", *NET_CALLS]
    report = net.mypy("\n".join(["import net", *wrong, *right]), status=1)
    assert set(re.findall(r"^(\S+):(\d+): error", report, re.M)) == {
        ("calls.py", str(line + 2)) for line in range(len(wrong))}


@pytest.mark.heavy
def test_stubs_match_the_module(net):
    assert net.stubtest() == set()


def test_stubs_differ_only_in_the_class_that_the_user_binds(hard):
    assert hard.stubtest() == {"hard.Op.describe", "hard.Op.__copy__", "hard.Op.__deepcopy__"}


HARD_CALLS = {
    # defaults.hpp
    "Unbound(last=5)": "1 7 5",
    "Literals()": '4x8 a"\\??/ = 4096 9',
    "Shadow(width=1)": "1 640",
    "[Counted(), Counted(), Counted(9), Counted()][-1]": "3",
    "Secret(1)": "1 42 3",
    "Secret(1, 2)": "1 2 3",
    "Secret(1, 2, last=4)": "1 2 4",
    "PrivateTail()": "1 2",
    "Callback(scale=3)": "6 3",
    "Detached(size=2)": "1 1 2",
    # types.hpp
    "Containers({'a': [1, 2]}, {3}, (4, 'b'), 'c', [5, 6])": "2 3 b c 6",
    "Function(lambda text, n: len(text) * n)": "6",
    "Text('x' * 40)": "x" * 40 + " view",
    "Text(None, view='v' * 40)": "null " + "v" * 40,
    "Nothing(None, ())": "2",
    "Moved([1, 2, 3], 'text')": "3 text",
    "Uses(Leaf(1), Leaf(2), Leaf(3), [Leaf(4)])": "1 2 3 4",
    "Uses(Leaf(1), None, None, [])": "1 none none 0",
    "Forward(Leaf(8), Level.High)": "1 5",
    # overloads.hpp
    "Pick(True)": "bool",
    "Pick(2 ** 40)": "long",
    "Pick(0.1)": "double",
    "Pick(Pick.Kind.A)": "kind",
    "Pick('text')": "string",
    "Pick(Leaf(1))": "leaf",
    "Pick(Twig(1))": "twig",
    "Flag(3)": "double",
    "Ambiguous(1)": "1 0",
    # classes.hpp
    "Both()": "both",
    "Second(Both())": "20",
    "Grandchild()": "child",
    "Consumer(Leaf(1), Constant(), Constant())": "1 4 4",
    "Shared()": "1",
    "Immortal()": "immortal",
    "Mortal()": "immortal",
    "Outer.Inner(Outer.Options.Depth.Deep)": "1",
    # names.hpp
    "None_(self_=1, in_=Choice.None_, größe=3, µ=4)": "1 0 3 4",
    "global_.Any(Choice.value)": "2",
    "Foreign(other.Colour.Red, Fit.Loose)": "0 0",
}


def test_hard_calls(hard):
    lines = hard.run("".join(f"print(({call}).describe())\n" for call in HARD_CALLS)).splitlines()
    assert dict(zip(HARD_CALLS, lines)) == HARD_CALLS


@pytest.mark.heavy
def test_hard_calls_pass_mypy(hard_sources):
    hard_sources.mypy("from hard import *\n" + "\n".join(HARD_CALLS))


def test_inheritance_passes_through_other_classes(hard):
    hard.run("""
        assert Both.__bases__ == (Left, Right) and Grandchild.__bases__ == (Child,)
        assert Mortal.__bases__ == (Immortal,) and Twig.__bases__ == (Leaf,)
        assert Constant.__mro__[1:4] == (Source, Node, Op)
    """)


def test_types_that_the_user_binds_are_taken(hard):
    hard.run("""
        own = hard.__own
        label = own.Label("kept")
        assert Owns(own.Token(3), label).describe() == "3 kept" and label.text == "kept"
        assert Early is own.Early and Eager(Early.One).describe() == "0"
    """)
    assert "only once you bind: hard::Label, hard::Token\n" in hard.warnings


def test_what_python_cannot_pass_raises_type_error(hard):
    hard.run("""
        for wrong in [lambda: Secret(1, last=4), lambda: Callback(abs), Unbindable,
                      lambda: Uses(None, None, None, []),
                      lambda: PrivateTail(1, 2), lambda: Tokens([hard.__own.Token(1)])]:
            pytest.raises(TypeError, wrong)
    """)


def test_docstrings_keep_the_text(hard):
    text = 'Says "hi" \\n to */ <script>alert(1)</script> ??/ """ and ends in \\ or "'
    hard.run(f"""
        import ast
        assert Quoted.__doc__ == {text!r}, Quoted.__doc__
        stub, = [node for node in ast.parse(open("hard/__init__.pyi").read()).body
                 if getattr(node, "name", "") == "Quoted"]
        assert ast.get_docstring(stub) == Quoted.__doc__
    """)


@pytest.mark.parametrize("constructor, reason", [
    ("Unbindable(const std::unique_ptr<hard::Leaf> &) is left out", "only to look at it"),
    ("Unbindable(double *) is left out", "behind the pointer"),
    ("Unbindable(int &) is left out", "refer to a temporary"),
    ("Unbindable(hard::Early &) is left out", "refer to a temporary"),
    ("Unbindable(void (*)(int, ...)) is left out", "no conversion"),
    ("Unbindable(const float (&)[3][3]) is left out", "arrays"),
    ("Unbindable(const hard::Graph &) is left out", "without defining it"),
    ("Unbindable(std::vector<std::initializer_list<int>>) is left out", "no conversion"),
    ("Unbindable(std::shared_ptr<int>) is left out", "behind the pointer"),
    ("Unbindable(hard::Unbindable::Key) is left out", "outside its class"),
    ("Ambiguous(int) is left out", "ambiguous in C++"),
    ("Pick(int) is served by a wider overload", "can't tell it from Pick(long)"),
    ("Pick(float) is served by a wider overload", "can't tell it from Pick(double)"),
    ("Callback(int (*)(int), int) always gets a default", "'pick'"),
    ("PrivateTail(int, hard::PrivateTail::Tag) is bound without its last arguments", "'tag'"),
])
def test_warnings_say_why(hard_sources, constructor, reason):
    assert re.search(rf"\.hpp:\d+:\d+: warning: hard::{re.escape(constructor)}: .*"
                     + re.escape(reason), hard_sources.warnings), hard_sources.warnings


@pytest.mark.heavy
def test_a_source_compiles_alone_as_cpp11(hard_sources):
    """Its ops name an op and an enum that their header only declares."""
    check(*COMPILE, "-std=c++11", "-pedantic", "-fsyntax-only", "src/forward.hpp.cpp",
          cwd=hard_sources.folder)


@pytest.mark.heavy
def test_gxx_compiles_the_hard_module(hard_sources):
    check(*COMPILE, "-std=c++17", "-I", HARD, "-fsyntax-only", "all.cpp", cwd=hard_sources.folder)


@pytest.mark.parametrize("major, minor, status", [(2, 9, 1), (2, 13, 0), (4, 0, 1)])
def test_the_version_of_pybind11_is_checked(hard_sources, project, major, minor, status):
    project.write({"pybind11/pybind11.h": f"""
        #pragma once
        #include_next <pybind11/pybind11.h>
        #define PYBIND11_VERSION_MAJOR {major}
        #define PYBIND11_VERSION_MINOR {minor}"""})
    output = check(*COMPILE, "-isystem", project.folder, "-E", "src/bindings.cpp",
                   "-o", project.folder / "out.ii", cwd=hard_sources.folder, status=status)
    assert ("need pybind11 2.10 or later" in output) == bool(status)
