"""A module generated from a document with members: compiled, imported, and held to its stubs."""
import re

import pytest
from conftest import REPOSITORY
from python_module import COMPILE, SANITIZED, Module, check

HEADERS = REPOSITORY / "testdata/members"


@pytest.fixture(scope="module")
def kiln_sources(tmp_path_factory):
    return Module(tmp_path_factory.mktemp("kiln"), "kiln", HEADERS, extract=["--members"],
                  python=["--holder", "kiln::Ref", "--python-exclude", "*::unwanted"],
                  generate=["--function", "bind_kiln", "--units", "3", "--verbose"], extra="""
        #include <cstdlib>

        PYBIND11_MODULE(kiln, module) {
            if (std::getenv("FOREIGN_HOLDER"))
                pybind11::class_<kiln::Watcher>(module, "Watcher");
            bind_kiln(module);
        }
    """)


@pytest.fixture(scope="module", params=SANITIZED)
def kiln(kiln_sources, request):
    return kiln_sources.build(request.param)


# Each of these is also given to mypy.
VALUES = {
    "Gain.create().run(4), Gain.create(by=3).run(x=4), Gain.unique().run(4)": (8, 12, 4),
    "[Gain.create().pick(1), Gain.create().pick(1.5), Gain.create().pick(True)]":
        ["int", "double", "bool"],
    "Gain.create().pick(Leaf(3)), Gain.pick_(1, 2)": ("leaf 3", "static"),
    "Gain.create().add(2), Gain.create().add(2, 3), Gain.create().lambda_()": (42, 5, 9),
    "Gain.create()._hidden()": 6,
    "Gain.limit, Gain.undefined, Gain.label, Amplifier is Gain": (9, 4, "gain", True),
    "Flat().watching(), Flat().watched(), Flat().kind()": (1, 2, "leaf 0"),
    "isinstance(Flat(), Op), isinstance(Flat(), Lazy)": (True, True),
    "Box(Attrs(sizes=[2, 3])).attrs().sizes, Box(Attrs()).attrs().step": ([2, 3], 1.5),
    "MoreAttrs(y=2, clip=True).y, Frozen(4).name, Box(Attrs(), frozen=Frozen(id=3)).id":
        (2, "none", 3),
    "Reshape(Leaf(2), [3, 4]).kind()": "reshape of leaf 2",
    "list(Reshape(Leaf(), (3, 4)).shape), Shape([3, 4])[-1], len(Shape([]))": ([3, 4], 4, 0),
    "Shape([1]) == [1], Shape([1]) == Shape([2]), Axes({2, 1}) == {1, 2}": (True, False, True),
    "[pad(1) for pad in Reshape(Leaf(), [], pads=[5, Length(6)]).pads]": [5, 6],
    "Handle_Op(Leaf(1)).get() is not None, Vec_int_3().cross()": (True, 3),
    "Length(2) == 2, Length(2) != Length(3), Length(2) < 3, Length(2) == 'x'":
        (True, True, True, False),
    "(Length(2) + 3)(2, plus=1), Length(42)[1], bool(Length(0))": (11, 4, False),
    "Reshape.x_of(Length(7)), len({Length(1), Length(1)})": (7, 1),
    "Echo.fuse(Fuse.Bias | Fuse.Pool), bool(Fuse.Bias & Fuse.Relu), int(~Fuse.Bias)": (5, False, 6),
    "Echo.twice(datetime.timedelta(seconds=2)).seconds": 4,
    "Echo.parent('a/b').name, Echo.parent(pathlib.Path('c/d')).name": ("a", "c"),
    "Echo.index(1), Echo.index(True), Echo.index(1.0), Echo.points()['a'].y": (0, 1, 2, 2),
    "[page.title.text for page in Book(Page(Note('a')))], len(Book())": (["a"], 1),
    "repr(Attrs(tag='abc', pair=(1, 2), bits=5))":
        "Attrs(step=1.5, sizes=[], origin=Point(x=0, y=0), bits=5, tag='abc', pair=[1, 2])",
    "repr(Shape([2, 3])), repr(Length(2)), str(Fuse.Bias | Fuse.Relu)":
        ("Shape([2, 3])", "<Length: 2 m>", "Fuse.Bias|Relu"),
}
IMPORTS = "import datetime, pathlib\nfrom kiln import *\n"


def test_values(kiln):
    lines = kiln.run(IMPORTS + "".join(f"print(repr(({each})))\n" for each in VALUES)).splitlines()
    assert dict(zip(VALUES, lines)) == {code: repr(value) for code, value in VALUES.items()}


@pytest.mark.heavy
def test_the_stubs_accept_right_uses_and_reject_wrong_ones(kiln_sources):
    wrong = ["Gain.create().run('4')", "Counted(1)", "Box(Attrs()).id = 2", "Attrs(stride=1)",
             "Reshape(Leaf(), [], axes={1})", "Gain.create().accept"]
    report = kiln_sources.mypy(IMPORTS + "\n".join([*wrong, *VALUES]), status=1)
    assert set(re.findall(r"^(\S+):(\d+): error", report, re.M)) == {
        ("calls.py", str(line + 3)) for line in range(len(wrong))}, report


def test_stubtest_agrees(kiln):
    assert kiln.stubtest() == set()


def test_changes_reach_cpp(kiln):
    kiln.run("""
        box = Box(Attrs())
        box.edit().origin.x = 4
        box.edit().sizes = [1]
        assert (box.attrs().origin.x, box.attrs().sizes) == (4, [1])
        length = same = Length(1)
        length += 2
        assert length is same and length == 3
        shape = Shape([1, 2])
        shape[-1] = 5
        Gain.label = "new"
        assert shape == [1, 5] and Gain.create().label == "new"
    """)


def test_misuse_raises(kiln):
    kiln.run("""
        for wrong in [Op, Gain, lambda: Attrs(step="x"), lambda: Reshape(Leaf(), [], axes={1}),
                      lambda: Mode.Max | Mode.Sum, lambda: iter(Length(1)), lambda: Op.kind(3),
                      lambda: Leaf.__new__(Leaf).kind(), lambda: Reshape(None, []),
                      lambda: setattr(Book().fixed(), "value", 1),
                      lambda: Book.reset(Book().fixed())]:
            pytest.raises(TypeError, wrong)
        pytest.raises(IndexError, lambda: Book()[1])
        pytest.raises(IndexError, lambda: Shape([1])[-2])
        pytest.raises(ValueError, Attrs, tag="four")
        pytest.raises(AttributeError, setattr, Frozen(1), "id", 2)
    """)


def test_docstrings_and_deprecation(kiln):
    kiln.run("""
        assert Op.__doc__ == "Anything that can be fired."
        assert "Scales it.\\\\n\\\\nArgs:\\\\n    x: What to scale." in repr(Gain.run.__doc__)
        assert Gain.create.__doc__.startswith("create(by: int = 2) -> kiln.Gain")
        assert Attrs.step.__doc__ == "Between boxes."
        with pytest.warns(DeprecationWarning, match="Gain::old is deprecated: use run"):
            Gain.create().old()
        with pytest.warns(DeprecationWarning, match="Attrs::legacy"):
            Attrs().legacy
    """)


def test_a_reference_keeps_its_owner_alive(kiln):
    kiln.run("""
        leaf = Book().leaf()
        assert Op.living == 2 and leaf.kind() == "leaf 7"
        del leaf
        item = Sink(Batch()).batch.items[0]
        assert item.kind() == "leaf 1"
        del item
        assert Op.living == 0
    """)


def test_an_element_outlasts_its_container(kiln):
    kiln.run("""
        book = Book(Page(Note("a" * 40)))
        front, page, title = book.front(), book[0], book[0].title
        page.title.text = "b" * 40
        assert book[0].title.text == "b" * 40
        book.clear()
        assert (front.title.text, page.title.text) == ("a" * 40, "b" * 40)
        pytest.raises(TypeError, setattr, page, "title", Note())
        pytest.raises(ReferenceError, lambda: title.text)
    """)


def test_what_cpp_points_at_stays_valid(kiln):
    kiln.run("""
        ops = [Leaf(3)]
        viewer = Viewer("".join(["ab"] * 40), ops, [4, 5])
        viewer.watch({1: "".join(["cd"] * 40)})
        ops.clear()
        filler = [str(i % 10) * 80 for i in range(1000)]
        assert viewer.kind() == "ab" * 40 + "leaf 35" + "cd" * 40

        viewer.relabel("ef" * 40)
        assert viewer.kind().startswith("ef" * 40)
        buffer = Buffer()
        assert Reader(buffer).buffer is buffer and Reader(Buffer()).buffer.first() == 7

        user = Reshape(viewer, [])
        del viewer
        assert "leaf 35" in user.kind()
        del user
        assert Op.living == 0
    """)


def test_a_callback_gets_the_object_itself(kiln):
    kiln.run("""
        kept = []
        Book.visit(lambda op, note: kept.extend([type(op), op.kind(), op, note]))
        assert kept[:2] == [Leaf, "leaf 5"] and kept[3].text == "n" * 40
        pytest.raises(ReferenceError, kept[2].kind)
        pytest.raises(ZeroDivisionError, Book.visit, lambda op, note: 1 / 0)
        assert Book.adder(2)(3) == 5
    """)


def test_what_is_moved_into_cpp_is_gone(kiln):
    kiln.run("""
        batch = Batch()
        assert len(Sink(batch).batch.items) == 1
        pytest.raises(ValueError, Sink, batch)
    """)


def test_shared_pointers_count_together(kiln):
    kiln.run("""
        layer = Layer()
        layer.borrow()
        assert layer.kind() == "leaf 0" and type(Material(Bitmap()).texture) is Bitmap
        del layer
        texture = Texture(4)
        material = Material(texture)
        assert material.texture is texture
        del texture
        assert material.texture and material.texture.kind() == "leaf 4"
        material.texture = None
        assert Op.living == 1 and material.texture is None
        assert type(Material(Leaf(), Echo()).shared) is Leaf
    """)


def test_a_base_with_another_holder_is_refused(kiln):
    report = kiln.python("-c", "import kiln", env={"FOREIGN_HOLDER": "1"}, status=1)
    assert re.search(r"ImportError: .*Watcher is a base of \w+, so .* std::shared_ptr", report)


@pytest.mark.parametrize("member, reason, remedy", [
    ("Gain::accept(kiln::Visitor &)", "without defining it", None),
    ("Gain::unrecorded()", "the module lacks the class", "--class other::Unrecorded"),
    ("Gain::print(std::wostream &)", "the module lacks the class", None),
    ("Gain::split(int *)", "behind the pointer",
     """--python-rules '{match: "kiln::Gain::split(int *)", array: {parts: 1}}'"""),
    ("Gain::format(const char *, ...)", "variadic", None),
    ("Gain::unwanted()", "--python-exclude", None),
    ("Vec<kiln::Point, 2>::cross", "C++ refuses", None),
    ("Vec<kiln::Point, 2>::same(const kiln::Vec<kiln::Point, 2> &)", "doesn't compile", None),
    ("Vec<kiln::Point, 2>::differs(const kiln::Vec<kiln::Point, 2> &)", "doesn't compile", None),
])
def test_verbose_names_what_is_left_out(kiln_sources, member, reason, remedy):
    found = re.search(rf"note: kiln::{re.escape(member)} is left out: (.*)"
                      r"\n(?: .*\n)*(hint: --.*)?", kiln_sources.warnings)
    assert found and reason in found[1], kiln_sources.warnings
    assert found[2] == (remedy and f"hint: {remedy} would bring it in")


@pytest.mark.heavy
@pytest.mark.parametrize("source", ["src/bindings_1.cpp", "all.cpp"])
def test_gxx_compiles_it_as_cpp20(kiln_sources, source):
    check(*COMPILE, "-std=c++20", "-I", HEADERS, "-fsyntax-only", source, cwd=kiln_sources.folder)
