"""diff's file of accepted breaks."""
import json
import textwrap

import pytest

ENTRY = "- change: argument-renamed\n  ops: [A, B]\n  reason: Clearer\n"


def declare(project, name, **ops):
    project.write({"ops.hpp": "".join(f"class {op} {{ public: {op}({arguments}); }};"
                                      for op, arguments in ops.items())})
    project.run("ops.hpp", "--out", name)


@pytest.fixture
def project(project):
    declare(project, "old.json", A="int a", B="int a", C="char c")
    declare(project, "new.json", A="int b", B="int b", C="char c")
    return project


def diff(project, *options, status=0):
    return project.run("diff", "old.json", "new.json", "--accept=ok.yaml", *options, status=status)


def test_an_update_writes_each_cause_once(project):
    diff(project, status=1)
    assert not (project / "ok.yaml").exists()
    diff(project, "--update-accepted", "--reason", "Clearer: see #12")
    assert (project / "ok.yaml").read_text().split("\n\n")[1] == (
        "- change: argument-renamed\n  cause: \"argument 'a' is renamed to 'b'\"\n"
        "  reason: 'Clearer: see #12'\n  ops:\n  - A\n  - B\n")
    result = diff(project)
    assert "note: A: argument 'a' is renamed to 'b' (breaks Python; accepted: Clearer: see #12)" \
        in result.stdout
    assert "2 changes, 2 accepted, no other breaking" in result.stderr


def test_another_break_of_the_same_op_still_fails(project):
    diff(project, "--update-accepted")
    declare(project, "new.json", A="int z", B="int b", C="char c")
    assert "error: A: argument 'a' is renamed to 'z'" in diff(project, status=1).stdout


def test_a_placeholder_for_a_reason_is_a_warning(project):
    assert "ok.yaml:3: warning: A: the accepted argument-renamed needs a reason" in diff(
        project, "--update-accepted").stdout
    diff(project, "--fail-on=unexplained-acceptance", status=1)


def test_stale_entries_are_reported_and_then_dropped(project):
    project.write({"ok.yaml": f"# Ours.\n\n- {{change: op-removed, op: A, reason: Old}}\n"
                              f"# Agreed.\n{ENTRY}"})
    declare(project, "new.json", A="int b", B="int a")
    result = diff(project, status=1)
    assert "ok.yaml:3: warning: A: the accepted op-removed is not among" in result.stdout
    assert "ok.yaml:5: warning: B: " in result.stdout
    diff(project, "--disable=op-removed")
    diff(project, "--disable=op-removed", "--fail-on=stale-acceptance", status=1)
    assert "warning" not in diff(project, "--update-accepted", "--reason=null").stdout
    assert (project / "ok.yaml").read_text() == (
        "# Ours.\n\n# Agreed.\n- change: argument-renamed\n  ops: [A]\n  reason: Clearer\n\n"
        "- change: op-removed\n  cause: op removed\n  reason: \"null\"\n  ops:\n  - C\n")


def test_an_update_leaves_the_other_entries_as_they_were_written(project):
    entry = ("- change: argument-renamed  # agreed\n  ops: [A, '::B']\n  # by the Python team\n"
             "  reason: >\n    Clearer,\n\n    and shorter\n")
    project.write({"ok.yaml": f"# Ours.\n\n{entry}"})
    declare(project, "new.json", A="int b", B="int b")
    diff(project, "--update-accepted", "--reason=Unused")
    assert (project / "ok.yaml").read_text() == (
        f"# Ours.\n\n{entry}\n"
        "- change: op-removed\n  cause: op removed\n  reason: Unused\n  ops:\n  - C\n")


KEPT = "- {change: argument-renamed, op: A, reason: Kept}\n"
NEW = "- change: op-removed\n  cause: op removed\n  reason: New\n  ops:\n  - C\n"
HEAD = "- change: argument-renamed  # é\n  reason: 'Was #1'\n"
REPRINTED = "- change: argument-renamed\n  reason: {}\n  ops:\n  - A\n"
# A file before and after an update in which A is renamed, B is as it was, and C is gone.
EDITS = {
    "a line": (HEAD + "  ops:\n    - B  # goes\n    # stays\n    - A  # too\n",
               HEAD + "  ops:\n    # stays\n    - A  # too\n"),
    "first in brackets": (HEAD + "  ops: [B, A]  # ☃\n", HEAD + "  ops: [A]  # ☃\n"),
    "last in brackets": (HEAD + "  ops: [A, B, '::B']\n", HEAD + "  ops: [A]\n"),
    "a line in brackets": (HEAD + "  ops: [\n    B,  # goes\n    A,  # stays\n  ]\n",
                           HEAD + "  ops: [\n    A,  # stays\n  ]\n"),
    "an entry": ("# 1.0\n\n-\n  change: op-removed\n  op: B\n  reason: |\n    Old\n\n"
                 "# 2.0\n" + KEPT, "# 1.0\n\n# 2.0\n" + KEPT),
    "the last entry": (KEPT + "\n" + HEAD + "  ops: B", KEPT),
    "a closing comment": ("---\n" + KEPT + "# End\n", "---\n" + KEPT + "# End\n"),
    "a list in brackets": ("# Ours\n[{change: argument-renamed, op: A, reason: R}]  # all\n",
                           "# Ours\n# all\n\n" + REPRINTED.format("R")),
    "an alias": ("- {change: argument-renamed, ops: [B, A], reason: &why R}\n"
                 "- {change: op-removed, op: Z, reason: *why}\n",
                 "- {change: argument-renamed, ops: [A], reason: &why R}\n"
                 "- {change: op-removed, op: Z, reason: *why}\n"),
    "an anchor": ("- &old {change: argument-renamed, op: B, reason: R}\n"
                  "- <<: *old  # '1'\n  op: A\n", "# '1'\n" + REPRINTED.format("R")),
    "an anchored list": ("- {change: op-removed, ops: &both [A, B], reason: R}\n"
                         "- {change: argument-renamed, ops: *both, reason: 'No #1'}\n",
                         REPRINTED.format("'No #1'")),
}


@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize("edit", EDITS)
def test_an_update_cuts_out_only_what_is_stale(project, edit, start, newline):
    before, after = EDITS[edit]
    project.write({"ok.yaml": (start + before.replace("\n", newline)).encode()})
    declare(project, "new.json", A="int b", B="int a")
    diff(project, "--update-accepted", "--reason=New", "--fail-on=warning")
    assert (project / "ok.yaml").read_bytes().decode() == start + f"{after}\n{NEW}".replace(
        "\n", newline)


@pytest.mark.parametrize("before, after", [
    (f"  {KEPT}...\n".encode(), f"  {KEPT}\n{textwrap.indent(NEW, '  ')}...\n"),
    (f"# é\n{KEPT}".encode("utf-16"), f"# é\n{KEPT}\n{NEW}"),
    (f"# é\n{KEPT}".strip().encode(), f"# é\n{KEPT}\n{NEW}")])
def test_new_entries_fit_the_file(project, before, after):
    project.write({"ok.yaml": before})
    declare(project, "new.json", A="int b", B="int a")
    diff(project, "--update-accepted", "--reason=New")
    assert (project / "ok.yaml").read_bytes().decode() == after


def test_an_update_keeps_what_the_run_could_not_see(project):
    text = ENTRY + "".join(f"- {{change: {rule}, op: {op}, reason: R}}\n" for rule, op in [
        ("op-removed", "Elsewhere"), ("method-removed", "A"), ("call-broken", "A")])
    project.write({"ok.yaml": text})
    diff(project, "--update-accepted", "--no-python", "--fail-on=warning")
    assert (project / "ok.yaml").read_text() == text


def test_only_the_whole_library_shows_that_an_op_is_gone(project):
    text = ENTRY + "- {change: op-removed, op: Z, reason: Merged}\n"
    project.write({"ok.yaml": text, "opextract.yaml": "headers: ops.hpp"})
    update = "diff", "--against=old.json", "--accept=ok.yaml", "--update-accepted"
    for options in ["ops.hpp"], ["--exclude=z.hpp"], []:
        project.run(*update, *options)
        assert (project / "ok.yaml").read_text() == (text if options else ENTRY)


def test_a_file_as_windows_saves_it_reads_the_same_and_keeps_its_bytes(project):
    saved = b"\xef\xbb\xbf" + f"# Ours.\n\n{ENTRY}\n".replace("\n", "\r\n").encode()
    project.write({"ok.yaml": saved})
    diff(project, "--update-accepted", "--fail-on=warning")
    assert (project / "ok.yaml").read_bytes() == saved


def test_every_format_shows_the_reason(project):
    project.write({"ok.yaml": ENTRY})
    change = json.loads(diff(project, "--format=json").stdout)[0]
    assert (change["breaks"], change["severity"], change["accepted"]) == (
        ["python"], "note", "Clearer")
    result = json.loads(diff(project, "--format=sarif").stdout)["runs"][0]["results"][0]
    assert result["suppressions"] == [{"kind": "external", "justification": "Clearer"}]
    assert "Reason: `Clearer`" in diff(project, "--format=markdown").stdout.split(
        "<summary>2 accepted breaks</summary>")[1]


def test_the_project_file_names_it(project):
    project.write({"opextract.yaml": "headers: ops.hpp\ndiff:\n  accept: ci/ok.yaml\n"
                                     "  against: old.json", "sub/empty": ""})
    project.run("diff", cwd=project / "sub", status=1)
    result = project.run("diff", "--update-accepted", cwd=project / "sub")
    assert "\nci/ok.yaml:3: warning" in result.stdout
    project.run("diff", "old.json", "new.json")


@pytest.mark.parametrize("text, message", [
    ("change: op-removed", "1: expected a list"),
    ("- op-removed", "1: expected an entry"),
    (ENTRY + "- change: op-removed\n  ops: A", "4: the entry has no 'reason'"),
    (ENTRY.replace("Clearer", ""), "3: 'reason' needs a value"),
    (ENTRY.replace("reason", "why"), "3: unknown key 'why'"),
    (ENTRY.replace("renamed", "named"), "1: diff has no rule 'argument-named'"),
    (ENTRY.replace("[A, B]", "[[A]]"), "2: 'ops' takes text"),
    (ENTRY + "  reason: Twice", "4: the key 'reason' is given twice"),
    (ENTRY + "<<<<<<< HEAD\n- a\n", "5: not valid YAML"),
])
def test_a_malformed_file_is_refused_and_kept(project, text, message):
    project.write({"ok.yaml": text})
    assert f"ok.yaml:{message}" in diff(project, "--update-accepted", status=2).stderr
    assert (project / "ok.yaml").read_text() == text


@pytest.mark.parametrize("options, message", [
    (["--update-accepted"], "needs a file"),
    (["--accept=ok.yaml", "--reason=Why"], "goes with --update-accepted"),
    (["--accept=ok.yaml", "--update-accepted", "--reason= "], "needs some words"),
    (["--accept=ok.yaml", "--out=ok.yaml"], "would overwrite"),
])
def test_wrong_options(project, options, message):
    assert message in project.run("diff", "old.json", "new.json", *options, status=2).stderr
