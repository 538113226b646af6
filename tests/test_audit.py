"""opextract audit: the inventory, the rules and the formats. test_audit_page.py has the HTML."""
import csv
import io
import json
import keyword
import re

import pytest
from conftest import REPOSITORY

HEADER = """
    namespace n {
    struct Op { virtual void run() = 0; };
    /// Adds.
    struct Add : Op {
      Add(int axis = 1, float lambda = 2);
      Add(const Add &);
      void run();
    };
    struct 卷积 : Add { 卷积(const Op &); };
    struct Forgot : Op { Forgot(int a); };
    struct Layer : Op { Layer(int a); };
    template <class T> struct Leaf : Layer {};
    struct Guarded : Op { protected: Guarded(); };
    struct Meant : Op { Meant(); virtual void more() = 0; };
    struct Hidden : Add {};
    struct Options {};
    }
    """
EXCEPTIONS = """
    n::Hidden
    Meant
    # A comment.
    n::Options
    n::Missing
    n::H*
    """


@pytest.fixture
def library(project):
    project.write({"ops.hpp": HEADER, "list.txt": EXCEPTIONS})
    project.run("ops.hpp", "--base=n::Op", "--exceptions=list.txt", "--out=ops.json")
    return project


def audit(project, *options, status=0):
    return project.run("audit", "ops.json", *options, status=status).stdout


def findings(project, *options, status=0):
    report = json.loads(audit(project, "--format=json", *options, status=status))
    return [(finding["rule"], finding["subject"], finding["location"]["file"],
             finding["location"]["line"]) for finding in report["findings"]]


def test_every_class_is_accounted_for(library):
    report = json.loads(audit(library, "--format=json"))
    assert [(op["qualified_name"], op["lineage"], op["constructors"]) for op in report["ops"]] == [
        ("n::Add", ["n::Op"], ["Add(int axis = 1, float lambda = 2)"]),
        ("n::卷积", ["n::Add", "n::Op"], ["卷积(const n::Op &)"])]
    assert {c["qualified_name"][3:]: c["reason"] for c in report["skipped"]} == {
        "Op": "abstract", "Forgot": "abstract", "Layer": "abstract", "Guarded": "abstract",
        "Leaf": "template", "Meant": "exception", "Hidden": "exception", "Options": "exception"}
    assert report["totals"] == {
        "headers": 1, "classes": 10, "ops": 2, "constructors": 2, "skipped": 8,
        "skipped_by_reason": {"exception": 3, "abstract": 4, "template": 1},
        "skipped_constructors": 1, "findings": 6}


def test_findings(library):
    assert findings(library, "--exceptions=list.txt") == [
        ("unmatched-exception", "n::Missing", "list.txt", 5),
        ("unneeded-exception", "Meant", "list.txt", 2),
        ("unneeded-exception", "n::Options", "list.txt", 4),
        ("accidentally-abstract", "n::Forgot", "ops.hpp", 10),
        ("keyword-argument", "n::Add", "ops.hpp", 5),
        ("unnamed-argument", "n::卷积", "ops.hpp", 9),
        ("undocumented-op", "n::卷积", "ops.hpp", 9)]


MEMBERS = """
    struct Op {};
    struct Attrs { int (*pick)(int) = nullptr; static const int rank = 4; };
    /// Made by create().
    struct Shell : Op {
      static Shell *create(const Attrs &from);
      operator bool() const;
      template <class T> void visit(T);
    };
    /// Has no empty form.
    class Closed : public Op { Closed(); public: static Closed create(); };
    /// Means its constructor.
    struct Open : Op { Open() = default; static Open create(); };
    using Old = Shell;
    """


@pytest.fixture
def members(project):
    project.write({"ops.hpp": MEMBERS})
    project.run("ops.hpp", "--base=Op", "--members", "--out=ops.json")
    return project


def test_factories_are_checked(members):
    assert findings(members) == [("implicit-constructor", "Shell", "ops.hpp", 4),
                                 ("keyword-argument", "Shell", "ops.hpp", 5)]


def test_each_format_has_the_members(members):
    methods = ["static Shell *create(const Attrs &from)", "operator bool() const"]
    fields = ["int (*pick)(int) = nullptr", "static const int rank = 4"]
    report = json.loads(audit(members, "--format=json"))
    assert (report["ops"][2]["methods"], report["classes"][0]["fields"]) == (methods, fields)
    assert [(a["qualified_name"], a["target"]) for a in report["aliases"]] == [("Old", "Shell")]
    assert [s["qualified_name"] for s in report["skipped_members"]] == ["Shell::visit"]
    assert [report["totals"][key] for key in ["other_classes", "methods", "fields"]] == [2, 4, 2]
    text = audit(members)
    assert all(f"      {member}\n" in text for member in methods + fields)
    assert "Aliases (1)\n  Old  Shell  ops.hpp:13\n" in text
    rows = {(row["kind"], row["name"]): row["message"]
            for row in csv.DictReader(io.StringIO(audit(members, "--format=csv")))}
    assert rows["method", "Shell::create"] == methods[0]
    assert rows["field", "Attrs::pick"] == fields[0]
    assert rows["skipped-method", "Shell::visit"] == "it is a template"


def test_headers_give_the_same_audit_as_their_document(library):
    direct = library.run("audit", "ops.hpp", "--base=n::Op", "--exceptions=list.txt")
    assert direct.stdout == audit(library, "--exceptions=list.txt")


def test_the_document_shows_unneeded_exceptions_without_the_list(library):
    assert [f for f in findings(library) if "exception" in f[0]] == [
        ("unneeded-exception", "n::Meant", "ops.hpp", 14),
        ("unneeded-exception", "n::Options", "ops.hpp", 16)]


def test_the_built_in_list_is_judged_on_its_own_library(project):
    project.write({"ops.hpp": """
        namespace popart {
        class LossOp { public: LossOp(); virtual void f() = 0; };
        class CallOp { public: CallOp(); };
        class AddOp { public: AddOp(); };
        }"""})
    project.run("ops.hpp", "--out=ops.json")
    rule_of = {subject: rule for rule, subject, _, _ in findings(project)}
    assert rule_of["popart::LossOp"] == "unneeded-exception"
    assert rule_of["popart::LoopOp"] == "unmatched-exception"
    assert re.search(r"<built-in>:\d+ +popart::LoopOp", audit(project))
    assert "popart::CallOp" not in rule_of


def test_every_python_keyword_is_known(project):
    args = [{"arg_name": name} for name in [*keyword.kwlist, "match", "print", "lambda_"]]
    op = {"name": "A", "constructors": [{"args": args}]}
    project.write({"ops.json": json.dumps([{"ops": [op]}])})
    assert re.findall("argument '(.*)' is a", audit(project)) == keyword.kwlist


def test_rules_can_be_turned_off_or_failed_on(library):
    options = ["--disable=unneeded-exception, undocumented-op", "--disable=unnamed-argument"]
    assert [f[0] for f in findings(library, *options)] == [
        "accidentally-abstract", "keyword-argument"]
    assert "error: An argument's name" in audit(library, "--fail-on=keyword-argument", status=1)
    assert "note: An op has no" in audit(library, "--fail-on=warning", status=1)
    assert "error: An op has no" in audit(library, "--fail-on=note", status=1)
    audit(library, "--fail-on=unmatched-exception,error")
    audit(library, "--fail-on=undocumented-op", "--disable=undocumented-op")
    for option in "--disable=op-added", "--fail-on=typo":
        assert "audit has no rule" in library.run("audit", "ops.json", option, status=2).stderr


def test_failed_headers_and_two_definitions_are_errors(project):
    project.write({"a.hpp": "class A { public: A(); };", "b.hpp": "class A { public: A(int a); };",
                   "c.hpp": "Unknown value;"})
    project.run("a.hpp", "b.hpp", "c.hpp", "--keep-going", "--out=ops.json", status=1)
    assert findings(project, "--disable=undocumented-op", status=1) == [
        ("failed-header", str(project / "c.hpp"), "c.hpp", 1),
        ("duplicate-definition", "A", "b.hpp", 1)]


def test_a_minimal_document_gets_only_the_checks_it_can_answer(library):
    library.run("merge", "ops.json", "--minimal", "--out=ops.json")
    assert "minimal" in library.run("audit", "ops.json").stderr
    assert [f[0] for f in findings(library, "--exceptions=list.txt")] == [
        "keyword-argument", "unnamed-argument"]


def test_text_is_aligned_by_terminal_cells(library):
    text = audit(library)
    assert text.startswith("Ops (2)\n"
                           "  n::Add   n::Op   ops.hpp:4\n"
                           "      Add(int axis = 1, float lambda = 2)\n"
                           "  n::卷积  n::Add  ops.hpp:9\n")
    assert "  n::Forgot   abstract   ops.hpp:10\n" in text
    assert "  n::Add::Add  copy  ops.hpp:6\n" in text


def test_csv_has_a_row_for_everything(library):
    rows = list(csv.DictReader(io.StringIO(audit(library, "--format=csv"))))
    assert [row["kind"] for row in rows] == (
        ["op"] * 2 + ["skipped-class"] * 8 + ["skipped-constructor"] + ["finding"] * 6)
    assert {key: value for key, value in rows[0].items() if value} == {
        "kind": "op", "name": "n::Add", "base": "n::Op", "file": "ops.hpp", "line": "4",
        "constructors": "Add(int axis = 1, float lambda = 2)"}


def write_op_named(project, text):
    op = {"name": text, "base_class": text, "constructors": [{}],
          "location": {"file": text, "line": 1}}
    project.write({"ops.json": json.dumps([{"format_version": 1, "ops": [op]}])})


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", ' =A("b",c)'])
def test_a_spreadsheet_runs_no_cell(project, text):
    write_op_named(project, text)
    op, finding = csv.DictReader(io.StringIO(audit(project, "--format=csv")))
    assert op["name"] == op["base"] == op["file"] == "'" + text
    assert op["constructors"][0] == finding["message"][0] == "'"


def test_a_terminal_obeys_no_name(project):
    write_op_named(project, "a\033[2J\nb")
    assert "a\ufffd[2J b" in audit(project) and "\033" not in audit(project)


def test_sarif_has_what_code_scanning_needs(project):
    write_op_named(project, "my ops/é#{0}.hpp")
    log = json.loads(audit(project, "--format=sarif"))
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["tool"]["driver"]["name"]) == ("2.1.0", "opextract")
    assert (result["ruleId"], result["level"]) == ("undocumented-op", "note")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20ops/%C3%A9%23%7B0%7D.hpp"}, "region": {"startLine": 1}}
    assert result["message"] == {"text": "my ops/é#{{0}}.hpp: no documentation comment"}


def test_a_malformed_document_overwrites_nothing(project):
    project.write({"ops.json": '[{"skipped": [{"reason": "why"}]}]', "out.csv": "kept"})
    result = project.run("audit", "ops.json", "--out=out.csv", status=2)
    assert "ops.json: $[0].skipped[0].reason" in result.stderr
    assert (project / "out.csv").read_text() == "kept"


def test_a_param_that_names_no_argument_is_reported_once(project):
    project.write({"a.hpp": """
        struct Op {};
        struct Pool : Op {
          /// @param widht How wide.
          /// @param[in] x,y The corner.
          Pool(int width, int x);
          /// Logs. @param format How. @param ... What.
          void log(const char *format, ...);
          /// \\param times Gone.
          void run();
        };
        struct Avg : Pool { using Pool::Pool; };
        /// @tparam T Any.
        /// @param axes Which.
        int sum(int axis);
        """})
    report = project.run("audit", "a.hpp", "--base=Op", "--op=sum", "--members", "--format=json")
    assert [finding["message"] for finding in json.loads(report.stdout)["findings"]
            if finding["rule"] == "unmatched-param"] == [
        "Pool: @param 'widht' names no argument of Pool(); did you mean 'width'?",
        "Pool: @param 'y' names no argument of Pool()",
        "Pool: @param 'times' names no argument of run()",
        "sum: @param 'axes' names no argument of sum(); did you mean 'axis'?"]


@pytest.mark.parametrize("command, arguments", [
    ("audit", []), ("diff", ["ops.json", "--allow-empty"]),
    ("lint", ["--registry=ids.json", "--allow-empty"])])
def test_help_and_the_manual_have_the_rules_that_sarif_has(project, command, arguments):
    project.write({"ops.json": "[]"})
    log = json.loads(project.run(command, "ops.json", *arguments, "--format=sarif").stdout)
    rules = [(rule["id"], rule["defaultConfiguration"]["level"], rule["shortDescription"]["text"],
              rule["help"]["text"]) for rule in log["runs"][0]["tool"]["driver"]["rules"]]
    help = project.run(command, "--help").stdout
    assert re.findall(r"  (\S+) \((\w+)\)\n +(.*)\.\n +(.*)", help.split("Rules:")[1]) == rules

    if command != "diff":  # the others' pages are made from --help
        return
    manual = (REPOSITORY / "docs/diff-reference.md").read_text()
    section = manual.split(f"## Rules of `{command}`\n")[1].split("\n#")[0].replace("`", "")
    assert re.findall(r"\| (\S+) \| (error|warning|note) \| (.*) \| (.*) \|", section) == rules
