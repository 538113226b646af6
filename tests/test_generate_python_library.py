"""A whole library as a Python module: its values, calls, objects and subclasses."""
import re

import pytest
from conftest import REPOSITORY
from python_module import TOOLCHAINS, Module, check

LOOM = REPOSITORY / "testdata/loom"
IMPORTS = "import array, copy, datetime, io, pathlib, pickle\nimport numpy\nfrom loom import *\n"


@pytest.fixture(scope="module")
def loom_sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loom")
    check("g++", "-std=c++17", "-shared", "-fPIC", "-I", LOOM / "include", LOOM / "src/loom.cpp",
          "-o", "libloom.so", cwd=folder)
    config = "--config", LOOM / "opextract.yaml"
    return Module(folder, "loom", None, extract=config, prelude=IMPORTS,
                  python=[*config, "--library", "libloom.so"],
                  generate=["--module", "loom", "--verbose"],
                  link=["-L.", "-lloom", f"-Wl,-rpath,{folder}"])


@pytest.fixture(scope="module", params=TOOLCHAINS)
def loom(loom_sources, request):
    return loom_sources.build(request.param)


# Each of these is also given to mypy.
VALUES = {
    # Functions and constants
    "kTension, kMaker, kMaxShafts, Tools.kCount, Tools.name()": (.5, "jacquard", 8, 3, "tools"),
    "gauge(), gauge(Thread(gauge=5)), units.to_cm(inches=2)": (2, 5, 5.),
    "Cell(2.5).as_int(), Cell(2.5).as_string(), Cell(1)[-3].as_int()": (2, "2", -2),
    # Operators and protocols
    "bool(Slot(1)), bool(Slot(0))": (True, False),
    "Width(2) == Width(2), Width(2) != Width(3), 1 < Width(2)": (True, True, True),
    "(1.5 * Width(4)).threads, (-Width(4)).threads": (6, -4),
    "Unknown() + 1, 7 - Unknown(), Unknown() - Positive(), -Positive(), Positive() + 1":
        (6, 2, 0, -5, -1),
    "Numeral() - 1, Numeral() + 1": (-2, 1),
    "pair_of(1) == pair_of(1), pair_of(1) == pair_of(2)": (True, False),
    "str('a' + Motto(words='b'))": "ab!",
    "hash(Colour(code=7)), len({Width(1), Width(1)})": (7, 1),
    "Ports()[10], Ports()[-1], len(Ports()), list(Squares())": (1, 2, 2, [0, 1, 4]),
    "WholeDay(number=1) + 2 - WholeDay(), PartDay(number=.5) + 2 - PartDay()": (3, 2.5),
    "IntPoint(x=3).width, IntPoint().stitch.x": (3, 0),
    # Conversions
    "Pick.time(1.5), Pick.time(datetime.timedelta(seconds=2)), Pick.real(.1)": (1, 0, 1),
    "Pick.text('a'), Pick.text(pathlib.Path('a'))": (2, 0),
    "Pick.is_packed(Pick.pack()), Pick.is_packed(b'\\xff\\0\\x80')": (True, True),
    "Pick.shapes(), Pick.groups(), Pick.total(range(32))": ({(2, 3): 1}, {frozenset({4})}, 496),
    "Pick.count(None), Pick.count(5), Pick.first([7, 8])": (0, 1, 7),
    "len(Tree([Tree(), Tree([Tree()])]).branches()[1].branches())": 1,
    # Out-arguments and buffers
    "Outs.split(2.5), Outs.mark('a'), Outs.mark(), Outs.extend([1], 2)":
        ((True, 2, .5), "a!", "!", [1, 2]),
    "Arrays.limits(), Arrays.sum([1, 2]), Arrays.sum(array.array('i', [1, 2, 3]), 2)":
        ((1, 9), 3, 3),
    "Arrays.checksum('ab'), Arrays.checksum('ab', 1), Arrays.checksum(b'\\xff')": (195, 97, 255),
    "Arrays.bytes(numpy.zeros(3)), Arrays.open('a', 1000), Arrays.second([1, 2])": (24, 1097, 2),
    "Arrays.dot([1, 2], [3, 4]), Arrays.dot(1, [1, 2], [3, 4]), Arrays.corner([1, 2, 3])":
        (11., 3., 3.),
    "Outs.query_int('a'), Outs.query_int('', 5), Outs.query_string()":
        ((True, 97), (False, 5), "text"),
    "Arrays.last([Knot(x=1), Knot(x=2)]), Arrays.last([]), Arrays.grow(Knot(x=1), 2)": (2, -1, 3),
    "[knot.x for knot in Arrays.tie([Knot(x=1), Knot(x=2)])]": [1, 9],
    "Outs.look_up('a', 0), Outs.look_up('a', False), Outs.look_up('a', '')": (2 ** 40, True, "a"),
    "Wires().read_uint8_t()[1], Wires().read_string_()[1], Wires().exchange(1)":
        (1, "word", (True, 2)),
    "Parcel.units('a😀'), Parcel.head('a😀'), Parcel.head('abc', 2), Parcel.wide_head('a😀')":
        (3, "a😀", "ab", "a😀"),
    "Parcel.span('abc'), Parcel.width(None), Parcel.width('a'), Parcel.pick('a')": (3, 0, 16, 8),
    "[tag and tag.id for tag in Parcel().select() or []]": [1],
    "Parcel().mutable_name() == Parcel().release_name(), Parcel().weights(), Parcel().explain()":
        (True, [.5, 1.5], "why"),
    "Outs.code('€'), int(Wide())": (0x20ac, 2 ** 40),
    "int(Dial()), int(Dial(turns=0))": (-3, 7),
    "Dial().read('a', 0), Dial().read('', 0), Dial().read('a', 0.)":
        ((True, -3), (False, 0), (True, .5)),
    "Hooks.call(lambda: 1), Hooks.call(lambda x: 2 * x), Hooks.call_any()": (1, 6, -1),
    "list(NamedIndex()), NamedIndex()['a']": ([4, 5], 4),
    "Prefix().data()": "a\0b",
    "Token().ptr(), Token().GetKey(), Token().name(), Token().file()":
        ("app", None, "token", "a.txt"),
    "Swatch().data_path(), Mixer.sum(b'ab'), repr(Steps()(1))": ("a", 98, "Steps(all=[1])"),
    "Mixer().last([1, 2, 3, 4], 2), Mixer.last_y([1, 2], 1)": (4., 2.),
    "Solver().bounds(), Solver().bounds([5, 5])": ([1, 2], [5, 2]),
    "Lists.join(['a', 'é']), Lists.last(['a', 'b']), Lists.total(b'\\1\\2')": ("aé", "b", 3),
    "Lists.trace(), Lists.trace('a'), Lists.trace(None), Lists.note(), Lists.note(None)":
        ((True, "!"), (True, "a!"), (False, ""), [1], []),
    "list(Reel()), Reel()[-1], len(Reel())": ([0, 10], 10, 2),
    "Reel.load('a'), Reel.load(None), Reel.load(b'a'), Reel.load(array.array('f'))":
        ("path", "path", "memory", "numbers"),
    "(shift(1) + 2. * shift(3)).x, shift(3).__isub__(shift(1)).x": (7., 2.),
    "Wires.put(array.array('h')), Wires.put(array.array('b')), Wires.put([1])":
        ("short", "int", "int"),
    "Wires.hex(b'ab'), Wires.hex(b'ab', False), Wires.hex(b'ab', 1), Wires.initial('xy')":
        (99, 98, 98, "x"),
    "Wires.count(), Wires.count([1]), Wires.count(None), Wires.last(['a', 'b'])": (-1, 1, -1, "b"),
    "Wires().label(True), Wires().label(False), str(Wires()), Wires().read_int()[1]":
        ("wires", None, "€", 4),
    "Swatch().fibre == Swatch.kSilk, Swatch(fibre=Swatch.kWool).fibre, Swatch().side":
        (True, 0, -1),
    "Arrays.length('é', 1), Arrays.length(b'a\\0b', more=0)": (3, 3),
    "read_number(io.StringIO('42')), read_number(io.BytesIO(b'7'))": (42, 7),
    # Results and fields that point, and iterators
    "Ticket().copy(), Ticket.shout('word'), Ticket.echo('é'), Ticket.echo(), Ticket().data()":
        ("abc", 4, "é", None, "whole"),
    "Ticket().name, Ticket.kKind, Ticket.is_removal(Ticket.kRemove), Ticket.is_removal('')":
        ("abc", "woven", True, False),
    "[tag.id for tag in Ticket().all() + Tags().rbegin()], Tags().find(9)": ([1, 2, 3, 2, 1], None),
    "Cloth().warp_begin(), Cloth().weft_begin(), Cloth().dyesBegin()": ([1, 2], [], [("red", 1)]),
    "Cloth().findDye('red'), Cloth().findDye('blue')": (("red", 1), None),
    "Scratch.fill(40) == ('x' * 40,) * 2, Scratch.spell(), Scratch.cut()[0].text()":
        (True, ("abc", "abc"), "yy"),
    "(5 - Count(3)).value, str(Count(4)), str(Packed())": (2, "4", "Packed(id=0)"),
    "Scratch.add()[0].id, Scratch.add([Tag()])[0].id": (7, 7),
    "archive().size(), len(archives()), Scratch.last([1, 2])": (1, 2, 2),
    "Scratch.volume([2, 3]), Scratch.top([1, 2])": (6, 2),
    "hasattr(Scratch, 'draw'), hasattr(Scratch, 'set_allocated_name')": (False, False),
    "[(diary.set_log(), len(diary.note())) for diary in [Diary()]]": [("", 40)],
    # What would not have compiled or linked
    "Shuttle().speed(), Shuttle().weight(), make_frame(3).size": (3, 6, 3),
    "Harness().shafts(), Bits()[1], list(Bits())": (4, False, [False, False]),
    "Tieup.OpenAsCopy(), Tieup.construct(2.5)[1], Tieup.reversed(2).shafts()":
        ((1, None), "rounded", -2),
    "Recogniser().GetText(), Recogniser().report()": ("read", "fine"),
    "QuickRecogniser().report(), kPattern": ("fine", "(=("),
    "Recogniser().owned(), Recogniser().borrowed(), Recogniser().pooled()": ("kept",) * 3,
    "Recogniser().name(), Recogniser().label(), Recogniser().explain()": ("kept",) * 3,
    "len(Memo().release_title() or ''), Memo().release_cached()": (64, "cached"),
    "OnStack().value, OnStack.make().value, Guarded(1, 2).pick(1)": (5, 5, 1),
}


def test_values(loom):
    lines = loom.run("".join(f"print(repr(({each})))\n" for each in VALUES)).splitlines()
    loom.repeat("\n".join(VALUES))
    assert dict(zip(VALUES, lines)) == {code: repr(value) for code, value in VALUES.items()}


def test_the_stubs_accept_right_uses_and_reject_wrong_ones(loom):
    wrong = ["Outs.split(1.5)[1].upper()", "Arrays.scale([1.], by=2)", "kTension.upper()",
             "Tieup.construct('a').shafts()", "Shuttle().planned()", "BadRow(1).row.upper()"]
    right = ["class Twice(Gain):\n  def run(self, x: int) -> int: return 2 * super().run(x)",
             "error: RuntimeError = BadRow(1)", "Arrays.scale(Samples(1), by=2)",
             "rows: list[int] = copy.copy(Pattern()).rows"]
    report = loom.mypy(IMPORTS + "\n".join([*wrong, *right, *VALUES]), status=1)
    assert set(re.findall(r"^(\S+):(\d+): error", report, re.M)) == {
        ("calls.py", str(line + 4)) for line in range(len(wrong))}, report
    assert loom.stubtest() == set()


def test_a_numpy_number_is_never_cut(loom):
    loom.repeat("""
        assert Pick.of(numpy.float32(1.5)) == 1.5 and Pick.axis(numpy.int64(2)) == 2
        pytest.raises(TypeError, Pick.axis, numpy.float32(1.5))
        pytest.raises(TypeError, Pick.of, numpy.complex64(1j))
        pytest.raises(ValueError, Pick.total, range(33))
    """)


def test_an_integer_is_not_rounded_to_fit_another_overload(loom):
    loom.repeat("""
        assert not Big(2 ** 62 + 1).is_real and Big(2 ** 64).is_real
        pytest.raises(TypeError, Big, 2 ** 64 + 1)
    """)


def test_if_every_width_refuses_the_widest_is_heard(loom):
    loom.repeat("""
        assert pytest.raises(ValueError, int, Dial(turns=1)).match("no long")
        pytest.raises(OverflowError, int, Huge())
    """)


def test_a_change_to_a_container_field_is_never_lost(loom):
    loom.repeat("""
        pattern = Pattern(rows=[2], grid=[[1]], stitches=[Stitch()])
        first, second = pattern.rows, pattern.rows
        first.append(3)
        second.append(4)
        pattern.rows[0] += 1
        pattern.rows += [5]
        pattern.counts["a"] = 1
        pattern.tags.add(6)
        pattern.stitches[0].x = 7
        assert (pattern.rows, pattern.counts, pattern.tags) == ([3, 3, 4, 5], {"a": 1}, {6})
        pytest.raises(TypeError, pattern.grid[0].append, 2)
        pytest.raises(TypeError, pattern.rows.append, "x")
        stitch = pattern.stitches[0]
        pattern.stitches.clear()
        assert stitch.x == 7 and type(copy.deepcopy(pattern.grid)[0]) is list
        pytest.raises(TypeError, setattr, stitch, "x", 8)
    """)


def test_what_is_const_stays_so(loom):
    loom.repeat("""
        clip = Clip()
        pytest.raises(TypeError, clip.limits().lift)
        pytest.raises(TypeError, Clip.reset, clip.limits())
        assert clip.limits().top == 1
    """)


def test_a_static_in_a_header_is_the_library_s(loom):
    loom.repeat("Settings.get().level = 7; assert Settings.level_in_library() == 7")


def test_copy_and_pickle(loom):
    loom.repeat("""
        import __main__

        class Tagged(Pattern):
            def __init__(self, tag):
                super().__init__(repeat=3)
                self.tag = tag

        __main__.Tagged = Tagged
        pattern = Pattern(weave=Weave.Twill, grid=[[1]], stitches=[Stitch(x=2)])
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            objects = pattern, Label(4, "a"), Tagged(5), gauge
            copies = pickle.loads(pickle.dumps(objects, protocol))
            assert list(map(repr, copies[:2])) == [repr(pattern), "Label(id=4, text='a')"]
            assert (copies[2].tag, copies[2].repeat, copies[3]) == (5, 3, gauge)
            pytest.raises(TypeError, pickle.dumps, Cell(1), protocol)
        other = copy.deepcopy(Tagged([6]))
        assert (type(other), other.tag, copy.copy(Cell(4)).as_int()) == (Tagged, [6], 4)
        for uncopyable in Rack(), Harness(), Shed():
            pytest.raises(TypeError, copy.copy, uncopyable)
    """)


def test_a_time_is_never_cut_or_shifted(loom):
    loom.repeat("""
        import os, time
        from datetime import date, datetime, timedelta, timezone
        os.environ["TZ"] = "JST-9"
        time.tzset()
        assert Clock.seconds(datetime(1970, 1, 1, tzinfo=timezone.utc)) == 0
        assert Clock.seconds(datetime(1970, 1, 1, 8, 59, 59, 5)) == -1
        assert Clock.at(Clock.seconds(datetime(2500, 3, 22))) == datetime(2500, 3, 22)
        assert Clock.day(date(2015, 3, 22)) == datetime(2015, 3, 22)
        assert Clock.day(datetime(1960, 3, 22, 12)) == datetime(1960, 3, 22)
        assert (Clock.count(timedelta(-2)), Clock.hours(timedelta(minutes=90))) == (-2, 1.5)
        assert (Clock.kForever, Clock.at(-2 ** 62)) == (timedelta.max, datetime.min)
        assert Clock.is_limit(Clock.kForever) and Clock.ticks(Clock.kTick) == 1
        pytest.raises(ValueError, Clock.count, timedelta(hours=36))
        os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
        time.tzset()
        assert Clock.seconds(Clock.at(1699164000)) == 1699164000
    """)


def test_a_large_set_without_a_hash_warns(loom):
    loom.run("""
        with pytest.warns(RuntimeWarning, match="Width has == and no std::hash"):
            {Width(i) for i in range(200)}
    """)


def test_buffers_are_shared_and_checked(loom):
    loom.repeat("""
        data = numpy.ones(4, numpy.float32)
        Arrays.scale(data, by=2)
        Arrays.scale(data, 1, 3)
        assert list(data) == [6, 2, 2, 2]
        data.flags.writeable = False
        for wrong in [numpy.ones(4), numpy.ones(4, numpy.float32)[::2], data, [1.], bytearray(4)]:
            pytest.raises(TypeError, Arrays.scale, wrong, by=2)
        for past_the_end in [lambda: Arrays.checksum("ab", 3), lambda: Arrays.sum([1], -1),
                             lambda: Arrays.dot([1, 2], [3]), lambda: Arrays.corner([1]),
                             lambda: Arrays.last([Knot()], 2)]:
            pytest.raises(ValueError, past_the_end)

        rgb = array.array("d", [1, 2, 3])
        Scratch.rotate(rgb)
        assert list(rgb) == [3, 2, 1]
        pytest.raises(ValueError, Scratch.rotate, rgb * 2)
        pytest.raises(TypeError, Mixer().last, [1, 2])
        pytest.raises(TypeError, Mixer.last_y, [1, 2])

        mixed = numpy.zeros((1, 2), numpy.float32)
        Lists.mix([[1, 2], array.array("f", [3, 4, 5])], mixed)
        assert mixed.tolist() == [[4, 6]]
        pytest.raises(ValueError, Lists.mix, [[1, 2, 3]] * 2, mixed)

        samples = Samples(2)
        view = numpy.asarray(samples)
        samples.fill(3)
        view[0] += 1
        assert (view.dtype, list(view), samples.first()) == (numpy.float32, [4, 3], 4)
        pytest.raises(BufferError, samples.grow)
        del view
        samples.grow()
    """)


def test_a_rule_gives_a_length_from_arguments_and_members(loom):
    loom.repeat("""
        skein, digest = Skein(2), bytearray(2)
        skein.add(2, [1, 2, 3, 4])
        skein.add(1, [1, 2], [10])
        skein.finish(digest)
        assert (skein.values().tolist(), digest) == ([1, 2, 3, 4, 10, 20], b"\\1\\2")
        assert (Skein.pack(digest, 2), digest) == (1, b"\\1z")
        for past_the_end in [lambda: skein.add(2, [1, 2, 3]), lambda: skein.add(-1, [1, 2]),
                             lambda: skein.add(2 ** 62, [1, 2]), lambda: skein.add(1, [1, 2], []),
                             lambda: skein.finish(bytearray(1)), lambda: Skein.pack(digest, 3)]:
            pytest.raises(ValueError, past_the_end)
    """)


def test_an_array_that_is_given_is_a_view(loom):
    loom.repeat("""
        skein = Skein(1)
        assert skein.values() is None
        skein.add(1, [1])
        values, (raw, size) = skein.values(), skein.raw()
        skein.values()[0] = 2
        assert (values[0], bytes(raw), raw.readonly) == (2, array.array("f", [2]).tobytes(), True)
        pytest.raises(BufferError, skein.add, 1, [1])
        del raw
        values.release()
        skein.add(1, [3])
        values, source = numpy.asarray(skein.values()), weakref.ref(skein)
        del skein
        assert source() and list(values) == [2, 3]
        del values
        assert not source() and Skein.ramp(3).tolist() == [1, 2, 0]
        assert bytes(Skein.skip(bytearray(b"ab"))) == b"b"

        label = Ticket()
        label.cells[1] = ord("x")
        assert (len(label.cells), label.name) == (2, "axc")
        pytest.raises(AttributeError, setattr, label, "rows", 9)

        class Cached(Ticket):
            pass
        label = Cached()
        label.own, source = label.cells, weakref.ref(label)
        del label
        gc.collect()
        assert not source()
    """)


def test_an_element_stands_for_its_iterator(loom):
    loom.repeat("""
        tags = Tags()
        assert second_of(tags).id == 2
        first = tags.find(1)
        tags.find(2).id = 5
        assert tags.erase(first).id == 5 and second_of(tags) is None
        pytest.raises(ValueError, tags.erase, first)
        pytest.raises(ValueError, tags.erase, Tags().find(3))
        pytest.raises(TypeError, tags.erase, None)
        tags.insert(tags.insert(None, 7), 6)
        assert [tag.id for tag in tags] == [5, 3, 6, 7]
        assert tags.erase(tags.find(3), None) is None and [tag.id for tag in tags] == [5]
        tags = Tags()
        pytest.raises(ValueError, tags.erase, tags.find(3), tags.find(1))
        tags.erase(second_of(tags), tags.find(3))
        tags.drop(Tag(id=1))
        assert [tag.id for tag in tags] == [3]
        assert not hasattr(Cloth, "warp_end") and not hasattr(Tags, "index_of")
    """)


def test_a_change_to_what_a_map_has_found_is_not_lost(loom):
    loom.repeat("""
        index = TagIndex()
        name, tag = index.find("a")
        tag.id = 5
        assert (name, index.find("a")[1].id, index.find("b")) == ("a", 5, None)
        index.clear()
        assert tag.id == 5
    """)


def test_a_pointer_comes_out_as_a_result_would(loom):
    loom.repeat("""
        parcel = Parcel()
        size, data = parcel.store()
        assert (size, data.tolist()) == (2, [4, 5])
        is_found, values, count = parcel.peek()
        assert (is_found, values.tolist(), values.readonly, count) == (True, [.5, 1.5], True, 2)
        pytest.raises(BufferError, parcel.grow)
        source = weakref.ref(parcel)
        del parcel
        assert source() and values[1] == 1.5
    """)


def test_a_void_pointer_field_is_a_capsule(loom):
    loom.repeat("""
        parcel = Parcel()
        assert parcel.tag is None
        parcel.tag = parcel.handle()
        assert parcel.is_tagged() and parcel.tag is not None
        pytest.raises(TypeError, setattr, parcel, "tag", Knot())
    """)


def test_wide_text_is_checked_against_its_count(loom):
    loom.run("""
        pytest.raises(ValueError, Parcel.head, "ab", 3)
        pytest.raises(ValueError, Parcel.wide_head, "ab", 3)
    """)


def test_a_class_that_nothing_defines_is_a_capsule(loom):
    loom.repeat("""
        spindle, (_, whorl) = make_spindle(3), open_whorl()
        assert (turns_of(spindle), turns_of(whorl), make_spindle(0)) == (3, -1, None)
        assert turns_of(Wheel(spindles=[spindle]).spindles[0]) == 3
        for wrong in whorl, Hooks().handle(), Knot(), 1:
            pytest.raises(TypeError, drop, wrong)
        drop(spindle)
    """)


def test_a_file_is_a_c_stream(loom):
    loom.repeat("""
        import gzip, os, tempfile
        for mode, text in ("w+", str), ("w+b", str.encode):
            with tempfile.TemporaryFile(mode) as file:
                file.write(text("a "))
                write_word(file)
                file.write(text("!"))
                file.seek(0)
                assert (file.read(2), read_letter(file), file.read()) == (
                    text("a "), ord("w"), text("ord!"))
        ends = os.pipe()
        with open(ends[0], "rb") as source, open(ends[1], "wb") as sink:
            log_to(sink)
            log_to()
            sink.close()
            assert [read_letter(source) for _ in range(3)] == [ord("."), ord("."), -1]
            for wrong in io.StringIO(), gzip.open(source):
                pytest.raises(TypeError, read_letter, wrong)
    """)


def test_a_file_is_a_stream(loom):
    loom.repeat("""
        text, binary = io.StringIO(), io.BytesIO()
        greet(text, "!"), greet(binary, "!")
        assert (text.getvalue(), binary.getvalue()) == ("hé!", "hé!".encode())
        sign(text)
        assert text.getvalue() == "hé!."
        text.close()
        pytest.raises(ValueError, greet, text, "")
    """)


def test_exceptions_keep_their_class_and_members(loom):
    loom.repeat("""
        with pytest.raises(BadRow, match="^bad row$") as caught:
            fail(5)
        error = caught.value
        assert (error.row, error.doubled(), row_of(error), row_of(BadRow(6))) == (5, 10, 5, 6)
        assert BadRow.__mro__[1:3] == (Error, RuntimeError) and issubclass(OffLoom, IndexError)
        assert str(pickle.loads(pickle.dumps(error))) == str(BadRow(1)) == "bad row"
        pytest.raises(OffLoom, fail, 0)
        with pytest.raises(Snag, match="^snagged$"):
            fail(1)
        with pytest.raises(DraftError, match="^bad pattern$"):
            fail(2)
    """)


def test_an_object_keeps_only_what_it_could_point_at(loom):
    loom.repeat("""
        bobbin, piece = Bobbin(), Piece()
        bobbin.push(Force(1))
        bobbin.link(Bobbin(8))
        Piece.head("".join(["a"] * 80), piece)
        Piece.head("".join(["b"] * 80), Piece())
        first, piece = weakref.ref(piece), piece.rest().rest()
        assert (Force.living, bobbin.next_length(), piece.text(), first()) == (0, 8, "a" * 78, None)
    """)


def test_an_object_comes_out_through_a_pointer(loom):
    loom.repeat("""
        is_open, cord = Cord.open(Knot(x=4))
        gc.collect()
        assert (is_open, Knot(x=5).x, cord.knot.x) == (True, 5, 4)
    """)


def test_an_array_that_comes_back_keeps_what_it_points_at(loom):
    loom.repeat("""
        word, = Word.split("".join(["a"] * 80), [Word()])
        Word.split("".join(["b"] * 80), [Word()])
        assert word.text == "a" * 79
    """)


def test_a_tree_of_values(loom):
    loom.repeat("""
        chart = Chart("a\\0b")
        part = chart["a"]
        assert (chart.text(), "a" in chart, "b" in chart) == ("a\\0b", True, False)
        assert repr(chart) == "Chart([<Chart: part>])"
        chart.clear()
        pytest.raises(ReferenceError, part.text)
    """)


def test_a_stored_pointer_to_a_number_keeps_its_buffer(loom):
    loom.repeat("""
        meter, variable = Gauge(), array.array("d", [1])
        meter.define(variable)
        variable[0] = 2
        variable = weakref.ref(variable)
        assert variable() and meter.read() == 2
    """)


def test_a_void_pointer_can_only_be_handed_back(loom):
    loom.repeat("""
        hooks = Hooks()
        handle, source = hooks.handle(), weakref.ref(hooks)
        pytest.raises(TypeError, Hooks.poke, hooks.view(), 1)
        del hooks
        Hooks.poke(handle, 7)
        assert source() and (Hooks.peek(handle), Hooks.peek(None), Hooks.peek()) == (7, -1, -1)
        for wrong in 1, bytearray(4), Knot():
            pytest.raises(TypeError, Hooks.peek, wrong)
    """)


def test_a_plain_function_pointer_lasts_as_long_as_it_may_be_called(loom):
    loom.run("""
        assert [Hooks.call(lambda x: i) for i in range(200)] == list(range(200))
        pytest.raises(ZeroDivisionError, Hooks.call, lambda x: 1 / 0)
        assert Hooks.call(lambda x=5: x) == 3
        hooks = Hooks()
        hooks.choose(lambda x: x + 1)
        hooks = copy.copy(hooks)
        Hooks.enable(lambda x: 2 * x)
        Hooks.listen(lambda: 4)
        gc.collect()
        assert (Hooks.call(lambda x: 0), hooks.run(1), Hooks.fire()) == (0, 2, 8)
        for _ in range(200):
            hooks.choose(abs)
        with pytest.raises(RuntimeError, match="already has 64"):
            for i in range(200):
                hooks.choose(lambda x: i)
    """)


def test_a_callback_s_void_pointer_is_a_capsule_unless_it_has_a_length(loom):
    loom.repeat("""
        monitor, seen = Monitor(), []
        monitor.each(lambda *values: seen.append(values))
        assert seen == [(b"ab", 2, None)]
    """)
    loom.run("assert Monitor().passes_through(lambda pointer: pointer)")


def test_a_function_pointer_can_be_read_set_and_handed_back(loom):
    loom.run("""
        monitor = Monitor()
        assert monitor.cancel is None
        monitor.cancel = lambda this, words, test=monitor.is_self: test(this) and words == 3
        def read(room, count, user):
            room[:2] = b"ok"
            return 2
        monitor.read = read
        gc.collect()
        assert (monitor.is_cancelled(), monitor.text(), monitor.read) == (True, "ok", read)

        own, monitor.tune = monitor.tune, abs
        monitor = copy.copy(monitor)
        assert monitor.tuned(-4) == 4
        monitor.tune = own
        assert monitor.tuned(-4) == -8
        pytest.raises(TypeError, setattr, monitor, "cancel", own)
        for name in "cost", "log", "fatal", "loader":
            assert getattr(monitor, name) is None
            pytest.raises(AttributeError, setattr, monitor, name, abs)
        pytest.raises(TypeError, pickle.dumps, monitor)

        set_tuning(abs)
        assert get_tuning() is abs
        set_tuning(own)
        monitor.tune = get_tuning()
        assert monitor.tuned(1) == 2
    """)


def test_no_override_gives_text_that_cpp_would_free(loom):
    loom.run("""
        class Custom(Recogniser):
            def report(self):
                return "Python's"
        pytest.raises(TypeError, Custom)
    """)


def test_a_variable_is_the_library_s_own(loom):
    loom.run("""
        import loom
        assert (loom.verbosity, loom.role, loom.current, own_name) == (1, "weaver", None, "own")
        loom.verbosity, loom.role, loom.current = -20, "dyer".upper(), Tieup(300.)
        loom.tuning, loom.units.unit = abs, "mm"
        loom.widths.append(7)
        gc.collect()
        assert (describe_state(), loom.verbosity, loom.widths) == ("DYER321mm", -19, [7])
        assert {loom.verbosity for _ in range(1000)} == {-19} and "verbosity" in dir(loom)
        pytest.raises(AttributeError, setattr, loom, "own_name", "other")
        pytest.raises(TypeError, setattr, loom, "verbosity", "high")
        with pytest.raises(AttributeError, match="module 'loom' has no attribute 'own_count'"):
            loom.own_count
    """)


def test_a_constructor_gives_its_new_values_through_a_static_method(loom):
    loom.repeat("""
        draft, verdict = Tieup.construct("abc")
        assert (draft.shafts(), verdict, Tieup.construct("")[1]) == (3, kSound, kFlawed)
        assert (Tieup(2.5).shafts(), Tieup(2).shafts(), Tieup.with_shafts(4)[1]) == (2, 2, 6)

        proof, verdict = Proof.construct_(draft)
        source = weakref.ref(draft)
        del draft
        assert source() and (proof.shafts(), verdict, Proof.construct()) == (3, kFlawed, 1)

        diary, text = Logbook.construct()
        assert (text, diary.write()) == ("dear", 104)
    """)


def test_a_callback_gets_as_many_items_as_it_is_told_of(loom):
    loom.repeat("""
        calls = []
        def note(items, count):
            calls.append((items if isinstance(items, (str, bytes)) else items.tolist(), count))
        for each in Feed.each_text, Feed.each_line, Feed.each_url, Feed.each_block, Feed.each_byte:
            each(note)
        Feed(on_text=note).flush()
        assert calls == [("a\\0b", 3), ("f", 1000), ("u", 1 << 30), ([1, 2], 2), (b"a", 1),
                         ("ab", 2)]
        Parcel.each_word(note)
        assert calls[-1] == ("ab", 2)
        Feed.each_name(note)
        assert calls[-1] == ("name", 1) and not hasattr(Feed, "each_frame")
    """)


def test_a_rule_gives_the_lengths_of_a_callback_s_arrays(loom):
    loom.repeat("""
        def objective(n, x, gradient):
            assert x.readonly and len(x) == n
            if gradient:
                gradient[1] = 2 * x[1]
            return sum(x)
        descent = Descent()
        descent.aim(objective)
        assert (descent.step(True), descent.step(False)) == ([3, 7, 4], [3, 7, 7])
        kept = []
        def fill(pixels, width, height):
            kept.append(pixels[:])
            with pixels:
                pixels[:] = b"abcdef"
        assert Descent.paint(fill) == "abcdef!" and bytes(kept[0]) == b"abcdef"
        Descent.each_reader([lambda items, count: kept.append(items.tolist())])
        assert kept[1] == [1, 2]
    """)


def test_a_callback_can_change_a_container(loom):
    loom.repeat("""
        def square(x, gradient):
            gradient[0] = 2 * x
            return x * x

        assert Solver.slope(square) == 15
        pytest.raises(TypeError, Solver.slope, lambda x, gradient: gradient.append("a") or 0)
    """)


def test_an_item_takes_what_its_own_assignment_does(loom):
    loom.repeat("""
        ledger = Ledger()
        for value, text in ("a", "a"), (1, "integer"), (1.5, "real"), (Entry(text="b"), "b"):
            ledger["key"] = value
            assert ledger["key"].text == text
    """)


def test_a_call_that_gives_a_place_serves_as_an_index(loom):
    loom.repeat("""
        lattice = Lattice()
        lattice[1, -2], lattice[0] = 5, 1
        assert (lattice(1, 1), lattice[-1, 1], lattice[0]) == (5, 5, 1)
        pytest.raises(TypeError, iter, lattice)
        for outside in (2, 0), (0, 3), 6:
            pytest.raises(IndexError, lattice.__setitem__, outside, 0)
    """)


def test_a_field_that_another_counts_is_a_list(loom):
    loom.repeat("""
        fabric = Fabric()
        fabric.mKnots[1].x = 5
        knots = fabric.mKnots
        pytest.raises(AttributeError, setattr, fabric, "mKnots", Knot())
        pytest.raises(AttributeError, setattr, fabric, "mNumKnots", 9)
        assert (fabric.weights, fabric.loop.x) == ([], 1)
        del fabric
        assert [knot.x for knot in knots] == [1, 5]
    """)


def test_repr_ends_though_each_part_has_the_whole(loom):
    loom.run("""
        text = repr(Places())
        assert text.startswith("Places([Place(all=Places([") and len(text) < 50_000
    """)


def test_a_chain_of_handles_keeps_only_their_context(loom):
    loom.repeat("""
        terms = Terms()
        term = Sum(terms).simplify().simplify()
        terms = weakref.ref(terms)
        assert terms().living == 1

        bolt = Bolt()
        view, bolt = bolt.view(), weakref.ref(bolt)
        assert bolt() and view.first() == 7
    """)


def test_smart_pointers_come_out(loom):
    loom.repeat("""
        is_spun, bobbin = Spool.spin(5)
        assert (is_spun, bobbin.length) == (True, 5)
        assert (Spool.share().length, Spool.share(bobbin).length) == (1, 2)
        pytest.raises(TypeError, Spool.set)
        assert not hasattr(Wires, "fill")
        assert (Spool.old(3).length, Spool.unwind(Spool.old(4)), Spool.unwind(bobbin)) == (3, 4, 5)
        del bobbin
        gc.collect()
        assert Bobbin.living == 0
    """)


def test_what_hidden_data_may_rest_on_is_kept(loom):
    loom.repeat("""
        query = Query()
        query.bind_no_copy("a" * 80)
        Query().bind_no_copy("b" * 80)
        row, query = query.row(), weakref.ref(query)
        assert query().text() == "a" * 80
        reader, data = Reader(), array.array("B", b"ab")
        reader.open(data)
        data = weakref.ref(data)
        assert data() and reader.last() == "b"
        del row
        assert not query()
    """)


def test_a_doc_or_a_rule_says_that_a_buffer_is_stored(loom):
    loom.repeat("""
        scroll, kept = Scroll(), []
        for method in scroll.process, scroll.follow, scroll.digest:
            text = array.array("b", b"ab")
            method(text)
            kept.append(weakref.ref(text))
            del text
        assert [each() is not None for each in kept] == [True, True, False]
    """)


def test_a_name_says_that_an_object_is_adopted_and_a_rule_that_it_is_not(loom):
    loom.repeat("""
        pouch, shown = Pouch(), Tag(id=1)
        pouch.adoptTag(Tag(id=2))
        pouch.show(shown)
        pouch.can_adopt(shown)
        source = weakref.ref(pouch)
        del pouch
        assert not source() and shown.id == 1
    """)


def test_a_plain_comment_says_that_an_object_is_adopted(loom):
    loom.repeat("""
        model = Tag(id=3)
        Pouch().pin(Tag(id=1))
        Pouch().sew(Tag(id=1))
        Pouch().clip(Tag(id=2), model)
        gc.collect()
        assert model.id == 3 and "ownership" not in Pouch.pin.__doc__
    """)


def test_a_comment_that_only_mentions_ownership_gives_none_away(loom):
    assert loom.run("""
        a, b, c = Pouch(), Pouch(), Pouch()
        a.farewell, b.farewell, c.farewell = "xxx"
        Pouch().peek(a), Pouch().skim(b), Pouch().mark(c, None)
    """) == "xxx"


def test_a_flag_says_whether_an_object_is_adopted(loom):
    assert loom.run("""
        for farewell, flag in ("a", []), ("b", [False]), ("c", [True]):
            pouch = Pouch()
            pouch.farewell = farewell
            Pouch().hang(pouch, *flag)
            del pouch
            gc.collect()
    """) == "abc"


def test_what_is_kept_is_destroyed_at_exit(loom):
    assert loom.run("a, b = Pouch(), Pouch()\na.farewell, b.farewell = 'ab'\na.tie(b)") == "ab"


def test_a_bit_can_be_set(loom):
    loom.repeat("bits = Bits(); bits[-1] = True; assert bits == [False, True]")


def test_an_owned_result_keeps_its_maker(loom):
    loom.repeat("""
        hooks = Hooks()
        cursor, source = hooks.new_cursor(), weakref.ref(hooks)
        del hooks
        assert source() and cursor.read() == 5
        del cursor
        assert not source()
    """)


def test_the_collector_frees_cycles(loom):
    loom.repeat("""
        def tangle():
            a, b, c = Bobbin(), Bobbin(), Bobbin()
            a.link(b), b.link(a)
            c.on_wind(lambda: c.length)
            gc.collect()
            assert c.notify() == 4

            class Knot(Watcher):
                pass

            bobbin = Bobbin(12)
            bobbin.link(Bobbin())
            knot = Knot(bobbin)
            knot.itself = knot

        tangle()
        gc.collect()
        assert (Bobbin.living, Watcher.last_length) == (0, 12)
    """)


def test_objects_change_hands(loom):
    loom.repeat("""
        rack, bobbin = Rack(), Bobbin(5)
        pytest.raises(TypeError, rack.add, bobbin, 1)
        assert rack.add(bobbin, "now") == -5
        pytest.raises(ValueError, lambda: bobbin.length)
        pytest.raises(ValueError, rack.add, bobbin)
        assert rack.add(rack.take()) == 5
        rack.add_all([Bobbin(1), Rack.spin()])
        assert (rack.wind(), Bobbin.living) == (9, 2)

        seen = Bobbin()
        rack.hang(Bobbin()), rack.look_at(seen), rack.set_parent(seen)
        del seen
        assert Bobbin.living == 3

        adopted = Bobbin(6)
        rack.adopt(adopted)
        del rack
        assert adopted.length == 6
        del adopted
        gc.collect()
        assert Bobbin.living == 0
    """)


def test_a_pointer_with_a_deleter_of_its_own_can_be_handed_back(loom):
    loom.repeat("""
        shop, plan, shared = Workshop(), Plan.Create(3), Plan.Create(4)
        pytest.raises(ValueError, Plan.Destroy, plan)
        assert (shop.load(0, None), shop.load(0, plan)) == ((-1, 7), (3, 7))
        pytest.raises(ValueError, lambda: plan.steps)
        pytest.raises(TypeError, Workshop().load, 0, shop.plan())
        assert (Workshop.pick(shop.copy()), Workshop.pick(Plan.Create(1))) == (2, 1)
        shop.share(shared)
        pytest.raises(ValueError, shop.load, 0, shared)
        del plan, shared
        assert Plan.living == 2
        del shop
        gc.collect()
        assert Plan.living == 0
    """)


STEP = """
        class Double(Step):
            def __init__(self):
                super().__init__("plain")
            def run(self, x):
                return 2 * x
            def secret(self):
                return 10

        chain = Chain()
"""


def test_cpp_calls_overrides(loom):
    loom.repeat(STEP + """
        class More(Double):
            def before(self):
                return super().before() + 1000
            def name(self):
                return super().name().upper() * 9
            def stretch(self, yarn):
                yarn.length = 7
            def write(self, data):
                self.written = data
            def clone(self):
                return More()

        class Twice(Gain):
            def run(self, x):
                return 2 * super().run(x)

        chain.add(More())
        gc.collect()
        assert (chain.run(4), chain.run_beside(4), chain.run_clone(3)) == (1118, 8, 6)
        chain.write()
        assert (chain.names(), chain.stretched()) == ("PLAIN" * 18, 7)
        assert chain.step().written == b"a\\0b"
        assert (Chain.gain(Twice(), 2), Chain.gain(copy.copy(Twice()), 1)) == (6, 2)
        ended = Step.ended
        del chain
        gc.collect()
        assert Step.ended == ended + 1
    """)


def test_an_override_gets_an_array_of_objects_as_copies(loom):
    loom.run("""
        class Keeper(Pen):
            def draw(self, yarns):
                self.yarns = yarns
                return 7

            def letter(self, text):
                return len(text)

        pen = Keeper()
        assert pen.letter_two() == 2
        assert (pen.draw_two(), [yarn.length for yarn in pen.yarns]) == (7, [2, 3])
    """)


def test_a_subclass_lives_in_a_unique_pointer(loom):
    loom.repeat("""
        class Long(Bobbin):
            def wind(self):
                return self.length * self.by

        rack, bobbin = Rack(), Long(2)
        bobbin.by = 10
        rack.add(bobbin)
        del bobbin
        gc.collect()
        bobbin = rack.take()
        assert rack.add(bobbin) == 20
        rack.clear()
        pytest.raises(ReferenceError, bobbin.wind)
        assert Bobbin.living == 0
    """)


def test_an_override_that_goes_wrong_raises(loom):
    loom.repeat(STEP + """
        pytest.raises(TypeError, Step, "abstract")
        for name in ["hidden", "measure"]:
            with pytest.raises(TypeError, match=f"{name} can't override"):
                type("Sealed", (Double,), {name: lambda self: 0})()
        for members, error, call in [
                ({"run": lambda self, x: "text"}, TypeError, chain.run),
                ({"secret": None}, TypeError, chain.run),
                ({"run": lambda self, x: 1 / 0}, ZeroDivisionError, chain.run_beside),
                ({"safe": lambda self: 1 / 0}, ZeroDivisionError, lambda _: chain.safe())]:
            chain.add(type("Wrong", (Double,), members)())
            pytest.raises(error, call, 1)
    """)


def test_threads(loom):
    loom.repeat("""
        latch = Latch()
        timer = threading.Timer(.01, latch.open)
        timer.start()
        latch.wait()
        timer.join()

        runner, bell = Runner(), Bell()
        runner.set(lambda: gauge() + 5)
        bell.set_handler(lambda times: times * runner.run())
        assert bell.ring(2) == 14

        threads = [threading.Thread(target=lambda: [runner.note(i) for i in range(5000)])
                   for _ in range(4)]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
        assert runner.notes() == 20000
    """)


@pytest.mark.parametrize("member, reason, remedy", [
    ("Shuttle::planned()", "declared, but not defined", None),
    ("Shuttle::planned_twice()", "declared, but not defined", None),
    ("Shuttle::unset", "declared, but not defined", None),
    ("undefined_level", "declared, but not defined", None),
    ("own_count", "each source file has its own", None),
    ("Tally(std::vector<int> &)", "a temporary copy",
     """--python-rules '{match: "loom::Tally::Tally(std::vector<int> &)", out: [entries]}'"""),
    ("Pair<int>::length()", "doesn't compile", None),
    ("Outs::count(int *)", "what is behind the pointer",
     """--python-rules '{match: "loom::Outs::count(int *)", array: {counts: 1}}'"""),
    ("Outs::get_float3(float *)", "what is behind the pointer",
     """--python-rules '{match: "loom::Outs::get_float3(float *)", array: {value: 3}}'"""),
    ("Cord::get_all(loom::Cord **)", "what is behind the pointer",
     """--python-rules '{match: "loom::Cord::get_all(loom::Cord **)", out: [cords]}'"""),
    ("Wires::join(int, const std::string *)", "how many are behind the pointer",
     "--python-rules '{match: \"loom::Wires::join(int, const std::string *)\", "
     "array: {parts: count}}'"),
    ("Swatch::pixel_data()", "no null character ends an image",
     """--python-rules '{match: "loom::Swatch::pixel_data()", array: {return: width * height}}'"""),
    ("Ticket::title()", "what is behind the pointer",
     """--python-rules '{match: "loom::Ticket::title()", text: [return]}'"""),
    ("Ticket::levels()", "what is behind the pointer",
     """--python-rules '{match: "loom::Ticket::levels()", array: {return: size}}'"""),
    ("Ticket::note", "what is behind the pointer",
     """--python-rules '{match: "loom::Ticket::note", text: [note]}'"""),
    ("Cloth::find_thread(int)", "the module lacks the class", None),
    ("dress(loom::Distaff *)", "declares the class without defining it", None),
    ("Arrays::attach(loom::Knot *, int)", "Python would lend it copies", None),
    ("Arrays::strided(float *, std::size_t, int)", "what is behind the pointer",
     "--python-rules '{match: \"loom::Arrays::strided(float *, std::size_t, int)\", "
     "array: {data: count}}'"),
])
def test_verbose_names_what_is_left_out(loom_sources, member, reason, remedy):
    found = re.search(rf"note: loom::{re.escape(member)} is left out: (.*)"
                      r"\n(?: .*\n)*(hint: --.*)?", loom_sources.warnings)
    assert found and reason in found[1], loom_sources.warnings
    assert found[2] == (remedy and f"hint: {remedy} would bring it in")
