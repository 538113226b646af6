"""Runs the command-line cases in tests/cases/*.toml. A case is a table with these keys:

  files    name -> text; `header` is short for a file "a.hpp"
  args     the command line; default "a.hpp"
  status   the exit status; default 0
  stderr   texts that must appear there; one that starts with "!" must not
  ops      qualified name -> its constructors, as "type name = default => qualified, ..."
           ("=> qualified" is left out where it equals the default, and is "=> none" if absent)
  values   argument's name -> its default_value as JSON text, for all that have one
  members  each op's and recorded class's name -> its constructors as "(...)", its methods as
           "type name(...)" and its fields, with the words that apply
  functions  each of `functions`, as "type qualified_name(...)", after "op " if it is one
  constants  each of `constants`, as a field is
  options  class -> its options as fields are, after "required " if they are
  ancestors  op -> the names of its ancestors
  enums    the names of the listed enums
  docs     qualified name of a class, member or function -> its doc, for all that have one
  recorded the names of the classes in `classes`, in order
  aliases  qualified name -> target
  skipped  "name: reason" of everything skipped
  json     dotted path into the document -> value
  judge    flags for g++, which compiles what was listed; false for no judge
  shares   how many headers must get their result from a shared parse. The output and the messages
           must then be the same with -j1, -j8, a precompiled header, --no-share and merged
           shards.
  movable  files that, for a second run of the case, become mere includes of their old text,
           unless it sets `unmovable`
"""
import json
import re
import shlex
import tomllib

import pytest
from conftest import REPOSITORY, ops_of, validate
from judge import assert_compiles, classes_of, functions_of

WORDS = "op", "required", "inherited", "static", "virtual", "factory", "builder"


def load_cases():
    for path in sorted((REPOSITORY / "tests/cases").glob("*.toml")):
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        common = tables.pop("common", {})
        for name, case in tables.items():
            files = {**common.get("files", {}), **case.get("files", {})}
            yield pytest.param({**common, **case, "files": files}, id=f"{path.stem}-{name}")
            # What a neighbour in a batch declares, a file that only it includes may declare too.
            for moved in sorted(case.get("files", {}).keys() & common.get("movable", [])):
                others = {"extra.hpp": files[moved], moved: '#include "extra.hpp"'}
                if not case.get("unmovable"):
                    yield pytest.param({**common, **case, "files": {**files, **others}},
                                       id=f"{path.stem}-{name}-{moved}")


def describe(argument):
    text = f"{argument['type']} {argument['name']}".strip()
    if argument["has_default"]:
        text += f" = {argument['default']}"
        if argument.get("qualified_default") != argument["default"]:
            text += f" => {argument.get('qualified_default', 'none')}"
    return text


def describe_member(member):
    words = "".join(f"{word} " for word in WORDS if member.get(word))
    if "args" not in member:
        return words + describe(member)
    head = f"{member['return_type']} {member['name']}" if "name" in member else ""
    tail = " const" * member.get("const", False) + " = 0" * member.get("pure", False)
    tail += f" -> {json.dumps(member['value'])}" if "value" in member else ""
    return f"{words}{head}({', '.join(map(describe, member['args']))}){tail}"


def qualified(entity):
    return describe_member({**entity, "name": entity["qualified_name"]})


def docs_of(document):
    docs = {each["qualified_name"]: each["doc"]
            for each in classes_of(document) + functions_of(document)}
    for owner in classes_of(document):
        for member in owner.get("methods", []) + owner.get("fields", []):
            docs[f"{owner['qualified_name']}::{member['name']}"] = member["doc"]
    return {name: doc for name, doc in docs.items() if doc}


LISTS = {
    "functions": lambda document: list(map(qualified, functions_of(document))),
    "constants": lambda document: [qualified(each) for record in document
                                   for each in record["constants"]],
    "enums": lambda document: [each["qualified_name"] for record in document
                               for each in record["enums"]],
    "options": lambda document: {each["qualified_name"]: list(map(describe_member, each["options"]))
                                 for each in classes_of(document) if "options" in each},
    "ancestors": lambda document: {name: [each["name"] for each in op["ancestors"]]
                                   for name, op in ops_of(document).items()},
    "docs": docs_of,
}


def default_values(text):
    """Numbers keep their spelling."""
    values = {}

    def note(table):
        if "default_value" in table:
            value = table["default_value"]
            values[table["name"]] = (value.decode() if isinstance(value, bytes)
                                     else json.dumps(value, ensure_ascii=False))
        return table

    json.loads(text, object_hook=note, parse_float=str.encode)
    return values


def follow(value, path):
    for step in path.split("."):
        value = value[int(step)] if isinstance(value, list) else value.get(step, "absent")
    return value


def messages(result):
    """Less the time, and the harmless errors, whose number depends on the order of includes."""
    return re.sub(r"in \S+ s|ignored \d+ errors?", "", result.stderr)


def check_sharing(project, arguments, case, first):
    status = case.get("status", 0)
    alone = project.run("--no-share", *arguments, status=status)
    counted = project.run("-j1", "--stats", "--verbose", *arguments, status=status)
    assert f"parsed: {case['shares']} shared" in counted.stderr, counted.stderr
    assert counted.stdout == alone.stdout
    cached = [project.run(jobs, "--cache-dir", "cache", *arguments, status=status)
              for jobs in ("-j1", "-j8")]
    for shared in first, *cached:
        assert shared.stdout == alone.stdout
        assert messages(shared) == messages(alone)
    if not status and "--members" in arguments:
        headers = [word for word in arguments if word.endswith(".hpp")]
        options = [word for word in arguments if word not in headers]
        for header in headers:
            project.run(header, *options, "--allow-empty", "--out", f"{header}.json")
        assert project.run("merge", *(f"{name}.json" for name in headers)).stdout == alone.stdout


@pytest.mark.parametrize("case", load_cases())
def test_case(project, case):
    project.write(case["files"])
    if "header" in case:
        project.write({"a.hpp": case["header"]})
    arguments = shlex.split(case.get("args", "a.hpp"))
    result = project.run(*["-j8"] * ("shares" in case), *arguments, status=case.get("status", 0))
    for text in case.get("stderr", []):
        assert (text.removeprefix("!") in result.stderr) != text.startswith("!"), result.stderr
    if "shares" in case:
        check_sharing(project, arguments, case, result)
    if result.returncode and "--keep-going" not in arguments:
        assert result.stdout == ""
        return

    document = validate(json.loads(result.stdout))
    if "ops" in case:
        assert case["ops"] == {
            name: [", ".join(map(describe, each["args"])) for each in op["constructors"]]
            for name, op in ops_of(document).items()}
    if "members" in case:
        found = {each["qualified_name"]: each["constructors"] + each.get("methods", [])
                 + each.get("fields", []) for each in classes_of(document)}
        assert case["members"] == {name: list(map(describe_member, found[name]))
                                   for name in case["members"]}
    if "recorded" in case:
        assert case["recorded"] == [each["qualified_name"]
                                    for record in document for each in record["classes"]]
    for key in LISTS.keys() & case.keys():
        assert case[key] == LISTS[key](document), key
    if "aliases" in case:
        assert case["aliases"] == {each["qualified_name"]: each["target"]
                                   for record in document for each in record["aliases"]}
    if "values" in case:
        assert case["values"] == default_values(result.stdout)
    if "skipped" in case:
        assert case["skipped"] == [f"{each['qualified_name']}: {each['reason']}"
                                   for record in document for each in record["skipped"]]
    for path, value in case.get("json", {}).items():
        assert follow(document, path) == value, path
    if case.get("judge", []) is not False:
        assert_compiles(document, *case.get("judge", []))
