"""opextract lint, and the registry file."""
import json
import random
import re
import shutil

import pytest
from conftest import REPOSITORY, SAMPLES


def declare(project, **ops):
    """Extracts ops.json from a header with these {class: arguments}."""
    classes = "".join(f"class {op} {{ public: {op}({args}); }};\n" for op, args in ops.items())
    project.write({"ops.hpp": f"namespace n {{\n{classes}}}\n"})
    project.run("ops.hpp", "--out", "ops.json", "--allow-empty")


def lint(project, *options, status=0):
    return project.run("lint", "ops.json", "--registry", "ids.json", *options, status=status)


def register(project, *options, **ops):
    declare(project, **ops)
    return lint(project, "--update", *options)


def histories(project):
    """{id: names, newest first}, with a tombstone as None."""
    registry = json.loads((project / "ids.json").read_text())
    return {id: [None if entry.get("removed") else entry["qualified_name"][3:] for entry in entries]
            for id, entries in registry["ops"].items()}


def test_ids_follow_the_names_and_the_file_holds_no_places(project):
    register(project, B="", A="const long &size = 0x10")
    assert json.loads((project / "ids.json").read_text()) == {"format_version": 1, "ops": {
        "OP0001": [{"qualified_name": "n::A", "signatures": [
            {"args": [{"name": "size", "type": "const long &", "default": "0x10"}]}]}],
        "OP0002": [{"qualified_name": "n::B", "signatures": [{"args": []}]}]}}


def test_without_update_nothing_is_written(project):
    declare(project, A="")
    assert "n::A: new, and gets OP0001 [unregistered-op]" in lint(project, status=1).stdout
    assert not (project / "ids.json").exists()
    lint(project, "--update")
    assert lint(project).stdout == ""
    declare(project, A="long a, int")
    result = lint(project, status=1)
    assert ":2:1: error: n::A: OP0001 has changed; gone: (); new: (long a, int)" in result.stdout
    assert "    2 | class A {" in result.stdout and "--update" in result.stderr
    assert histories(project) == {"OP0001": ["A"]}


@pytest.mark.parametrize("changed", ["int b = 1", "long a = 1", "int a = 2", "int a", "int a, ..."])
def test_a_change_adds_an_entry_in_front(project, changed):
    register(project, A="int a = 1")
    first = json.loads((project / "ids.json").read_text())["ops"]["OP0001"][0]
    register(project, A=changed)
    newest, oldest = json.loads((project / "ids.json").read_text())["ops"]["OP0001"]
    assert oldest == first != newest


def test_spelling_order_and_line_ends_leave_the_file_alone(project):
    register(project, A="float a = 1.0f); A(char c", B="")
    saved = b"\xef\xbb\xbf" + (project / "ids.json").read_bytes().replace(b"\n", b"\r\n")
    project.write({"ids.json": saved})
    assert "in sync" in register(project, B="", A="const char c); A(float  a=1.f").stderr
    assert (project / "ids.json").read_bytes() == saved


def test_an_id_comes_back_only_for_the_same_name_and_signatures(project):
    register(project, A="", B="int b")
    assert "ids.json:" in register(project, A="").stdout
    register(project, A="", Other="int b")
    assert "n::B: back, and gets OP0002 again" in register(project, A="", B="int b").stdout
    register(project, A="")
    register(project, A="", B="long b")
    assert histories(project) == {"OP0001": ["A"], "OP0002": [None, "B", None, "B"],
                                  "OP0003": [None, "Other"], "OP0004": ["B"]}


def test_a_lone_lookalike_is_a_rename(project):
    register(project, A="int a", Same="int a")
    assert "renamed from n::A" in register(project, B="int a", C="int c", Same="int a").stdout
    assert histories(project) == {"OP0001": ["B", "A"], "OP0002": ["Same"], "OP0003": ["C"]}


def test_a_class_that_is_only_skipped_is_not_renamed(project):
    register(project, A="")
    register(project, A="); virtual void f() = 0; void g(", B="")
    assert histories(project) == {"OP0001": [None, "A"], "OP0002": ["B"]}


@pytest.mark.parametrize("old, new, renames, expected", [
    ("A", "CD", ["n::A=n::D"], {"OP0001": ["D", "A"], "OP0002": ["C"]}),
    ("AB", "C", ["n::B=n::C"], {"OP0001": [None, "A"], "OP0002": ["C", "B"]}),
    ("AB", "CD", ["n::A=n::D"], {"OP0001": ["D", "A"], "OP0002": ["C", "B"]}),
    ("A", "CD", ["n::A="], {"OP0001": [None, "A"], "OP0002": ["C"], "OP0003": ["D"]}),
])
def test_an_ambiguous_rename_asks(project, old, new, renames, expected):
    register(project, **dict.fromkeys(old, "int a"))
    before = (project / "ids.json").read_bytes()
    declare(project, **dict.fromkeys(new, "int a"))
    assert "--rename n::A=NEW" in lint(project, "--update", status=1).stdout
    assert (project / "ids.json").read_bytes() == before
    for _ in "once", "again":
        lint(project, "--update", *(f"--rename={rename}" for rename in renames))
        assert histories(project) == expected


def test_a_rename_may_change_signatures_and_free_the_old_name(project):
    register(project, A="int a")
    register(project, "--rename", "n::A=n::Old", Old="long a", A="char c")
    assert histories(project) == {"OP0001": ["Old", "A"], "OP0002": ["A"]}


def update(project, text, *options, status=0):
    """Registers a header in which `@A(int a)` is an op."""
    classes = re.sub(r"@(\w+)(\(.*?\))", r"class \1 { public: \1\2; };", text)
    project.write({"ops.hpp": f"namespace n {{ {classes} }}"})
    project.run("ops.hpp", "--out", "ops.json")
    return lint(project, "--update", *options, status=status)


def test_an_alias_is_followed_before_a_name_or_signatures(project):
    update(project, "@A() @B() @C()")
    update(project, "namespace v0 { @A(int a) @Z(int z) } namespace v1 { @A() @B() }"
                    "using v0::A; using B = v0::Z; using C = v0::A;")
    assert histories(project) == {"OP0001": ["v0::A", "A"], "OP0002": ["v0::Z", "B"],
                                  "OP0003": [None, "C"], "OP0004": ["v1::A"], "OP0005": ["v1::B"]}


def test_a_bare_name_is_followed_before_signatures(project):
    update(project, "@A() @B()")
    update(project, "namespace v0 { @A(int a) @B() @C() } namespace v1 { @B(int b) }")
    assert histories(project) == {"OP0001": ["v0::A", "A"], "OP0002": ["v0::B", "B"],
                                  "OP0003": ["v0::C"], "OP0004": ["v1::B"]}


def test_a_wildcard_moves_a_namespace(project):
    update(project, "@A() @B() @C(int c) namespace old { @D() }")
    new = "namespace v0 { @A() @B() } namespace v1 { @A() @B() } @C(int c) @E()"
    assert "ambiguous-rename" in update(project, new, status=1).stdout
    for _ in "once", "again":
        update(project, new, "--rename=n::*=n::v0::*", "--rename=n::B=n::v1::B",
               "--rename=n::old::*=")
        assert histories(project) == {
            "OP0001": ["v0::A", "A"], "OP0002": ["v1::B", "B"], "OP0003": ["C"],
            "OP0004": [None, "old::D"], "OP0005": ["E"], "OP0006": ["v0::B"], "OP0007": ["v1::A"]}


def extract(project, text, *options):
    project.write({"ops.hpp": text})
    project.run("ops.hpp", "--out", "ops.json", *options)


def stored(project):
    return json.loads((project / "ids.json").read_text())["ops"]


def test_functions_builders_and_fields_have_signatures(project):
    header = """namespace n { using Index = long; Index f(int a = 1); void f(char c);
        struct Pad { int width = 1; };
        struct Conv { Conv(); static Conv make(); void build(%s size); }; }"""
    options = "--op=n::*", "--builder=build"
    extract(project, header % "int", *options)
    lint(project, "--update")
    assert [entries[0]["signatures"] for entries in stored(project).values()] == [
        [{"args": []}, {"builder": "build", "args": [{"name": "size", "type": "int"}]}],
        [{"args": [{"name": "width", "type": "int", "default": "1"}]}],
        [{"args": [{"name": "a", "type": "int", "default": "1"}], "return_type": "n::Index",
          "canonical_return_type": "long"},
         {"args": [{"name": "c", "type": "char"}], "return_type": "void"}]]
    extract(project, (header % "long").replace("void f", "int f").replace("Pad", "Grow"), *options)
    report = lint(project, "--update").stdout
    assert "gone: build(int size); new: build(long size)" in report
    assert "gone: (char c) -> void; new: (char c) -> int" in report
    assert histories(project) == {"OP0001": ["Conv"] * 2, "OP0002": ["Grow", "Pad"],
                                  "OP0003": ["f"] * 2}


def test_a_function_with_the_name_of_a_class_shares_its_id(project):
    extract(project, "namespace n { struct stat { int a; }; int stat(char c); }", "--op=n::*")
    lint(project, "--update")
    lint(project)
    assert [len(entries[0]["signatures"]) for entries in stored(project).values()] == [2]


def test_operators_can_be_renamed(project):
    header = "namespace n { struct T {}; bool operator%s(T, T); T operator%s(T, int); }"
    extract(project, header % ("==", "*"), "--op=n::operator*", "--op=n::operator==")
    lint(project, "--update")
    extract(project, header % ("!=", "*="), "--op=n::operator!=", "--op=n::operator*=")
    lint(project, "--update", "--rename=n::operator===", "--rename=n::operator*=n::operator*=")
    assert histories(project) == {"OP0001": ["operator*=", "operator*"],
                                  "OP0002": [None, "operator=="], "OP0003": ["operator!="]}


VERSIONED = """
namespace lib { inline namespace lts@ { struct Span {}; struct Status {}; } }
namespace n { inline namespace v@ { enum Mode { Max }; constexpr int kSize = 2;
    class A { public: A(Mode m = Max, int size = kSize); }; lib::Status f(Mode, Mode); }
class B { public: B(lib::Span s); }; }"""


def test_a_new_version_in_an_inline_namespace_changes_nothing(project):
    extract(project, VERSIONED.replace("@", "1_0"), "--op=n::*")
    lint(project, "--update")
    assert "1_0" not in (project / "ids.json").read_text()
    extract(project, VERSIONED.replace("@", "_next"), "--op=n::*")
    assert lint(project).stdout == ""
    project.run("generate", "cpp", "ops.json", "--registry=ids.json", "--out-dir=table")
    extract(project, VERSIONED.replace("@", "2").replace("f(Mode", "g(int"), "--op=n::*")
    lint(project, "--update", "--rename=n::v2::f=n::v2::g")
    assert histories(project) == {"OP0001": ["B"], "OP0002": ["A"], "OP0003": ["g", "f"]}


def test_a_registry_with_whole_names_outlives_their_version(project):
    entry = {"qualified_name": "n::v1::A",
             "signatures": [{"args": [{"name": "s", "type": "n::v1::Shape"}]}]}
    project.write({"ids.json": json.dumps({"format_version": 1, "ops": {"OP0007": [entry]}})})
    header = "namespace n { %s { struct Shape {}; class A { public: A(Shape s); }; } }"
    for version in "v1", "v2":
        extract(project, header % f"inline namespace {version}")
        assert lint(project).stdout == ""
    extract(project, header % "namespace v2")
    assert "renamed from n::v1::A, and keeps OP0007" in lint(project, status=1).stdout


@pytest.mark.parametrize("old, new, is_change", [
    ("const int k = 16; @A(int a = k)", "const int k = 32; @A(int a = k)", True),
    ("const int k = 16; @A(int a = k)", "@A(int a = 0x10)", False),
    ("@A(int a = 16)", "@A(int a = 1 << 4)", False),
    ("@A(float a = 0.1f)", "constexpr float k = 0.1; @A(float a = k)", False),
    ('constexpr auto k = "x"; @A(const char *a = k)',
     'constexpr auto k = "y"; @A(const char *a = k)', True),
    ("enum E { P, Q }; @A(E e = Q)", "enum E { Q, P }; @A(E e = Q)", False),
    ("enum E { P, Q }; @A(E e = {})", "enum E { Q, P }; @A(E e = {})", True),
    ("enum E { P, Q }; @A(E e = Q)", "enum E { P, R, Q = R }; @A(E e = R)", False),
    ("enum E { P, Q }; @A(E e = P)", "enum E { Q, P }; @A(E e = Q)", True),
])
def test_defaults_are_compared_by_value(project, old, new, is_change):
    update(project, old)
    assert bool(update(project, new).stdout) == is_change


def test_a_rename_may_respell_a_default(project):
    update(project, "@A(int a = 16)")
    update(project, "@B(int a = 1 << 4)")
    assert histories(project) == {"OP0001": ["B", "A"]}


def test_a_registry_without_values_is_in_sync_and_learns_them(project):
    update(project, "const int k = 16; @A(int a = k)")
    whole = stored(project)
    bare = json.loads((project / "ids.json").read_text())
    assert bare["ops"]["OP0001"][0]["signatures"][0]["args"][0].pop("value") == "16"
    project.write({"ids.json": json.dumps(bare)})
    assert lint(project).stdout == lint(project, "--update").stdout == ""
    assert stored(project) == whole
    assert "gone: (int a = n::k /* 16 */); new: (int a = n::k /* 32 */)" in update(
        project, "const int k = 32; @A(int a = k)").stdout


@pytest.mark.parametrize("command", [["lint", "--registry=ids.json", "--update"],
                                     ["generate", "cpp", "--out-dir=table"]])
@pytest.mark.parametrize("source", [["ops.json"], ["ops.hpp", "--class=Attrs"]])
def test_a_check_of_no_ops_is_no_pass(project, command, source):
    extract(project, "struct Attrs {};", "--class=Attrs")
    assert "there are no ops" in project.run(*command, *source, status=1).stderr
    assert not (project / "ids.json").exists() and not (project / "table").exists()
    project.run(*command, *source, "--allow-empty")


def test_retiring_most_of_the_registry_is_said_loudly(project):
    update(project, "@A() @B() @C() @D() @E()")
    assert update(project, "@A() @B() @C()", "--quiet").stderr == ""
    assert "RETIRES MOST OF THE REGISTRY: 2 of its 3 ids" in update(project, "@A()", "-q").stderr


@pytest.mark.parametrize("renames, message", [
    (["n::*=n::C"], "at the end of both names"),
    (["m::*=n::*"], "no op in the registry matches"),
    (["n::*=m::*"], "no op in the document matches"),
    (["n::A"], "takes OLD=NEW"),
    (["A=n::C"], "no live op"),
    (["n::A=n::Z"], "document has no op"),
    (["n::A=n::B"], "n::B has the id OP0002 already"),
    (["n::B="], "still has that op"),
    (["n::A=n::C", "n::B=n::C"], "another --rename"),
])
def test_a_wrong_rename(project, renames, message):
    register(project, A="", B="")
    declare(project, B="", C="")
    options = [f"--rename={rename}" for rename in renames]
    assert message in lint(project, "--update", *options, status=2).stderr
    assert histories(project) == {"OP0001": ["A"], "OP0002": ["B"]}


def test_the_findings_never_replace_the_registry(project):
    register(project, A="")
    assert "would overwrite" in lint(project, "--out=./ids.json", status=2).stderr
    assert histories(project) == {"OP0001": ["A"]}


def test_two_definitions_are_an_error_unless_they_agree(project):
    header = "namespace n { class A { public: A(%s); }; }"
    project.write({"a.hpp": header % "", "b.hpp": header % "int", "c.hpp": header % ""})
    result = project.run("lint", "a.hpp", "b.hpp", "--registry=ids.json", "--update", status=1)
    assert "n::A: defined one way in a.hpp:1 and another in b.hpp:1" in result.stdout
    assert not (project / "ids.json").exists()
    project.run("lint", "a.hpp", "c.hpp", "--registry=ids.json", "--update")
    assert histories(project) == {"OP0001": ["A"]}


def test_a_document_with_failed_headers_is_refused(project):
    register(project, A="")
    project.write({"ops.hpp": "class A { Unknown member; };"})
    project.run("ops.hpp", "--keep-going", "--out", "ops.json", status=1)
    assert "ops.hpp failed to parse" in lint(project, "--update", status=2).stderr
    assert histories(project) == {"OP0001": ["A"]}


def test_ids_survive_the_step_from_minimal_documents_to_full_ones(project):
    declare(project, A="", B="")
    project.run("merge", "ops.json", "--minimal", "--out", "minimal.json")
    project.run("lint", "minimal.json", "--registry=ids.json", "--update")
    project.run("lint", "minimal.json", "--registry=ids.json")
    lint(project, "--update")
    assert {id: names[0] for id, names in histories(project).items()} == {
        "OP0001": "A", "OP0002": "B"}
    result = project.run("lint", "minimal.json", "--registry=ids.json", "--update", status=2)
    assert "without --minimal" in result.stderr


ENTRY = '[{"qualified_name": "n::A"}]'


@pytest.mark.parametrize("ops, message", [
    ("[]", "$.ops: expected an object"),
    (f'{{"OP1": {ENTRY}}}', "$.ops.OP1: expected an id"),
    ('{"OP0001": []}', "$.ops.OP0001: expected an array"),
    ('{"OP0001": [{}]}', "$.ops.OP0001[0].qualified_name"),
    ('{"OP0001": [{"qualified_name": "A", "removed": 1}]}', "$.ops.OP0001[0].removed"),
    ('{"OP0001": [{"signatures": [{"args": [7]}]}]}', "$.ops.OP0001[0].signatures[0].args[0]"),
    (f'{{"OP0001": {ENTRY}, "OP0002": {ENTRY}}}', "n::A also has the id OP0002"),
    (f'{{"OP0001": {ENTRY},\n"OP0001": {ENTRY}}}', ":2: $.ops.OP0001: this id is on line 1"),
    ('{\n<<<<<<< HEAD\n}', "ids.json:2: $: not valid JSON"),
    ('{}, "format_version": 2', "$.format_version: version 2 is newer"),
    ('{"OP999999999": [{"qualified_name": "n::A", "removed": true}]}', "the last id"),
])
def test_a_malformed_registry_is_left_as_it_is(project, ops, message):
    text = f'{{"format_version": 1, "ops": {ops}}}'
    project.write({"ids.json": text, "ops.json": '[{"format_version": 1, "ops": [{"name": "B"}]}]'})
    assert message in lint(project, "--update", status=2).stderr
    assert (project / "ids.json").read_text() == text


def test_lintrunner_gets_the_updated_registry_as_one_patch(project):
    register(project, A="")
    assert lint(project, "--format=lintrunner").stdout == ""
    original = "\ufeff" + (project / "ids.json").read_text().replace("\n", "\r\n")
    project.write({"ids.json": original.encode()})
    declare(project, A="int a", B="")
    [line] = lint(project, "--format=lintrunner").stdout.splitlines()
    assert (project / "ids.json").read_bytes() == original.encode()
    lint(project, "--update")
    message = json.loads(line)
    assert "n::B: new" in message.pop("description")
    assert message == {"path": str(project / "ids.json"), "line": None, "char": None,
                       "code": "OPEXTRACT",
                       "severity": "error", "name": "outdated-registry", "original": original,
                       "replacement": (project / "ids.json").read_text()}


def test_lintrunner_gets_no_patch_for_an_ambiguous_rename(project):
    register(project, A="")
    declare(project, B="", C="")
    message = json.loads(lint(project, "--format=lintrunner").stdout)
    assert (message["name"], message["line"], message["replacement"]) == (
        "ambiguous-rename", 4, None)


def test_sarif_points_at_the_header_or_at_the_id(project):
    register(project, A="")
    declare(project, B="int b")
    results = json.loads(lint(project, "--format=sarif", status=1).stdout)["runs"][0]["results"]
    places = {result["ruleId"]: result["locations"][0]["physicalLocation"] for result in results}
    assert places["unrecorded-removal"] == {"artifactLocation": {"uri": "ids.json"},
                                            "region": {"startLine": 4}}
    assert places["unregistered-op"]["artifactLocation"] == {"uri": "ops.hpp"}


def test_a_registry_of_the_first_format_still_opens(project):
    """Never regenerate the stored pair: it stands for the registries that users have."""
    for name in "ids.json", "ops.json":
        shutil.copy(REPOSITORY / "testdata/registry-1" / name, project / name)
    stored = json.loads((project / "ids.json").read_text())["ops"]
    assert "in sync" in lint(project).stderr
    project.write({"ops.json": "[]"})
    lint(project, "--update", "--allow-empty")
    for id, entries in json.loads((project / "ids.json").read_text())["ops"].items():
        assert entries[0]["removed"] and entries[-len(stored[id]):] == stored[id]


def test_the_sample_library_stays_in_sync_from_another_folder(project):
    shutil.copytree(SAMPLES, project / "copy")
    project.run("lint", SAMPLES, "-I", SAMPLES, "--base=net::Op", "--registry=ids.json", "--update")
    project.run("lint", "copy", "-Icopy", "--base=net::Op", "--registry=ids.json")


def test_histories_only_grow_whatever_happens_to_the_ops(project):
    generator = random.Random(5)
    previous = {}
    for _ in range(40):
        ops = [{"name": name, "constructors": [{"args": [{"arg_name": generator.choice("abcde")}]}]}
               for name in generator.sample("ABCDEFGH", generator.randint(3, 8))]
        project.write({"ops.json": json.dumps([{"format_version": 1, "ops": ops}])})
        blocked = lint(project, "--update", status=None).returncode
        lint(project, status=blocked)
        current = json.loads((project / "ids.json").read_text())["ops"]
        assert list(current) == [f"OP{i + 1:04}" for i in range(len(current))]
        for id, entries in previous.items():
            assert current[id][-len(entries):] == entries
            if current[id] != entries:
                assert not blocked
                assert not entries[0].get("removed") or current[id][0] == entries[1]
        live = [new["qualified_name"] for new, *_ in current.values() if not new.get("removed")]
        assert blocked or sorted(live) == sorted(op["name"] for op in ops)
        previous = current
    assert len(previous) > 20
