"""Reading, merging and the stored formats."""
import json
import shutil

import pytest
from conftest import REPOSITORY, SAMPLES, validate

STORED = REPOSITORY / "testdata/document-1.json"
FLAGS = "-I.", "--base", "net::Op"


@pytest.fixture
def samples(project):
    shutil.copytree(SAMPLES, project.folder, dirs_exist_ok=True)
    return project


@pytest.mark.parametrize("options", [[], ["--minimal"], ["--relative-paths"]])
def test_round_trip_and_conversion(samples, options):
    whole = samples.run("net", *FLAGS).stdout
    wanted = samples.run("net", *FLAGS, *options).stdout
    validate(json.loads(wanted))
    assert samples.run("merge", "-", input=wanted).stdout == wanted
    assert samples.run("merge", "-", *options, input=whole).stdout == wanted


def test_merged_shards_equal_one_run(samples):
    headers = sorted(str(path) for path in (samples / "net").rglob("*.hpp"))
    for name, shard in ("a.json", headers[:1]), ("b.json", headers[1:4]), ("c.json", headers[3:]):
        samples.run(*shard, *FLAGS, "--allow-empty", "--out", name)
    merged = samples.run("merge", "a.json", "b.json", "c.json")
    assert merged.stdout == samples.run("net", *FLAGS).stdout


def test_shards_that_disagree_are_refused(project):
    project.write({"a.json": '[{"filename": "x.hpp"}]',
                   "b.json": '[{"filename": "x.hpp", "namespaces": ["n"]}]'})
    result = project.run("merge", "a.json", "b.json", status=2)
    assert "b.json: $[0]: x.hpp differs" in result.stderr


def test_relative_paths_are_the_same_in_any_checkout(samples):
    shutil.copytree(SAMPLES, samples / "deep/er")
    arguments = "net", *FLAGS, "--relative-paths"
    assert samples.run(*arguments).stdout == samples.run(*arguments, cwd=samples / "deep/er").stdout


def test_minimal_output_ignores_comments(project):
    outputs = set()
    for comment in "", "\n/// Doc.\n":
        project.write({"a.hpp": comment + "class A { public: A(int); };"})
        outputs.add(project.run("a.hpp", "--minimal").stdout)
    assert len(outputs) == 1


@pytest.mark.parametrize("stored", [STORED, STORED.with_name("document-1-members.json")],
                         ids=lambda path: path.name)
def test_stored_document_opens_whole(project, stored):
    assert project.run("merge", stored).stdout == stored.read_text()


def test_hard_headers_give_the_stored_document(project):
    """Every libclang must give these values."""
    headers = sorted(path.name for path in (REPOSITORY / "testdata/hard_headers").glob("*.hpp"))
    result = project.run(*headers, "--base", "loom::Op", "--relative-paths", "--keep-going",
                         cwd=REPOSITORY / "testdata/hard_headers", status=1)
    # The folder had another name when the document was stored.
    stored = json.loads(STORED.read_text().replace('"cases"', '"hard_headers"'))
    later_keys = {"aliases", "api", "default_constants", "default_value", "example",
                  "inline_namespaces"}
    current = json.loads(result.stdout, object_hook=lambda value: {
        key: value[key] for key in value.keys() - later_keys})
    record, = (each for each in current if each["filename"] == "template_base.hpp")
    assert record["ops"].pop()["qualified_name"] == "loom::FillBase<short>"  # named by an alias
    assert stored == current


def test_absent_keys_are_empty_and_unknown_ones_ignored(project):
    text = '\ufeff[{"later": 1, "ops": [{"name": "A", "constructors": [{"args": [{}]}]}]}]\r\n'
    record, = json.loads(project.run("merge", "-", input=text).stdout)
    assert record["namespaces"] == [] and "later" not in record
    assert record["ops"][0]["constructors"][0]["args"][0]["has_default"] is False


def test_all_64_bits_of_an_enumerator_survive(project):
    project.write({"a.hpp": "enum E : unsigned long { Top = ~0UL }; class A { public: A(E); };"})
    record, = project.extract("merge", "-", input=project.run("a.hpp").stdout)
    assert record["enums"][0]["values"] == [{"name": "Top", "value": 2 ** 64 - 1}]


@pytest.mark.parametrize("text, message", [
    ("", "$: expected a JSON array"),
    ("{}", "$: expected a JSON array"),
    ("[] []", "text after the end"),
    ('[{},\n{"ops": [', "doc.json:2: $[1]: not valid JSON"),
    ("[{},]", "$[1]: not valid JSON"),
    ("[null]", "$[0]: expected object, found null"),
    ('[{"format_version": 2, "ops": 7}]', "$[0].format_version: version 2 is newer"),
    ('[{}, {"ops": [{"constructors": [{"args": [{}, {"const": 1}]}]}]}]',
     "$[1].ops[0].constructors[0].args[1].const: expected boolean, found int"),
    ('[{"ops": [{"hash": -1}]}]', "$[0].ops[0].hash: expected a number from 0"),
    ('[{"skipped": [{"reason": "odd"}]}]', "$[0].skipped[0].reason: expected one of"),
    ('[{"filename": "a\\u0000"}]', "$[0].filename: expected UTF-8"),
    ("[" * 100000, "too deep"),
], ids=lambda value: value[:30])
def test_malformed_document(project, text, message):
    project.write({"doc.json": text, "out.json": "old"})
    assert message in project.run("merge", "doc.json", "--out", "out.json", status=2).stderr
    assert (project / "out.json").read_text() == "old"
