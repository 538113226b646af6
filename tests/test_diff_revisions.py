"""diff --against REVISION: how the old headers are found, and what is left behind."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, Project, commit, git

CORE = "#pragma once\nstruct Op {}; enum class Mode { Max, Mean };"
SHRUNK = CORE.replace(", Mean", "")
POOL = "struct Pool : Op { Pool(Mode mode); };"
LOST_ENUMERATOR = [("Pool", "enum-changed")]


def breaks(project, *options, against="HEAD", **run_options):
    result = project.run("diff", "--against", against, "--base=Op", "--format=json", *options,
                         status=None, **run_options)
    assert result.returncode in (0, 1), result.stderr
    return [(c["op"], c["change"]) for c in json.loads(result.stdout) if c["breaks"]]


def refusal(project, *options, against="HEAD", **run_options):
    return project.run("diff", "--against", against, "--base=Op", *options, status=2,
                       **run_options).stderr


def op(name, arguments="int a"):
    return f'#include <core.h>\nstruct {name} : Op {{ {name}({arguments}); }};\n'


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in folder.rglob("*")}


def test_nothing_is_touched_or_left_behind(project, tmp_path):
    commit(project, {"a b/ядро.h": CORE, "a b/ops/pool.h": '#include "ядро.h"\n' + POOL,
                     ".gitattributes": "*.h export-ignore"})
    project.write({"a b/ядро.h": SHRUNK})
    (tmp_path / "tmp").mkdir()
    before = snapshot(project.folder)
    assert breaks(project, "a b/ops", "-Ia b", env={"TMPDIR": tmp_path / "tmp"}) == LOST_ENUMERATOR
    assert snapshot(project.folder) == before and not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize("ending", ["timeout", signal.SIGINT, signal.SIGKILL])
def test_the_export_goes_however_the_run_ends(project, tmp_path, ending):
    os.mkfifo(tmp_path / "pipe")
    commit(project, {"op.h": f'#include "{tmp_path}/pipe"\n'})
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    process = subprocess.Popen(
        [PROGRAM, "diff", "--against=HEAD", "op.h", "--no-share",
         f"--timeout={0.3 if ending == 'timeout' else 60}"],
        cwd=project.folder, env={**os.environ, "TMPDIR": str(scratch)}, stderr=subprocess.PIPE)
    if ending != "timeout":
        while not list(scratch.rglob("op.h")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(ending)
    process.communicate()
    assert process.returncode != 0 and not list(scratch.iterdir())


@pytest.mark.parametrize("flags", [
    ["-Iinclude", "-Ibuild"], ["--", "-Iinclude", "-isystem", "build"], ["-p", "build"],
    ["--include-directories=include;build"]])
def test_tracked_include_folders_are_the_revisions_and_others_stay(project, flags):
    commit(project, {"include/core.h": CORE,
                     "include/ops/pool.h": '#include <core.h>\n#include <made.h>\n' + POOL})
    command = {"directory": str(project / "build"), "file": "../a.cpp",
               "command": f"c++ -I../include -I{project / 'build'} -c ../a.cpp"}
    project.write({"include/core.h": SHRUNK, "build/made.h": "",
                   "build/compile_commands.json": json.dumps([command])})
    assert breaks(project, "include/ops", *flags) == LOST_ENUMERATOR


def test_includes_are_followed_out_of_the_folders(project):
    commit(project, {"common/core.txt": CORE,
                     "ops/pool.h": '#include "../common/core.txt"\n#include "config.h"\n' + POOL})
    project.write({"common/core.txt": SHRUNK, "ops/config.h": "// generated"})
    assert breaks(project, "ops") == LOST_ENUMERATOR


def test_a_tracked_link_leads_to_the_revisions_file(project):
    project.write({"src/core.h": CORE, "ops/pool.h": "#include <net/core.h>\n" + POOL})
    (project / "include").mkdir()
    (project / "include/net").symlink_to("../src")
    commit(project, {})
    project.write({"src/core.h": SHRUNK})
    assert breaks(project, "ops", "-Iinclude") == LOST_ENUMERATOR


@pytest.mark.parametrize("folder", ["build", "../outside"])
def test_an_untracked_link_leads_to_the_revisions_file(project, folder):
    commit(project, {"src/core.h": CORE, "ops/pool.h": "#include <net/core.h>\n" + POOL})
    (project / folder).mkdir()
    (project / folder / "net").symlink_to(project / "src")
    project.write({"src/core.h": SHRUNK})
    assert breaks(project, "ops", f"-I{folder}") == LOST_ENUMERATOR


@pytest.mark.parametrize("include, flags", [
    ("#include <core.h>", []), ("#include <made.h>", ["-Ibuild"]), ("", ["-include", "core.h"]),
    ("", ["-include", "build/made.h"]), ("#define NAME <core.h>\n#include NAME", [])])
def test_a_large_include_folder_is_written_only_as_far_as_it_is_included(project, include, flags):
    git(project, "init")
    git(project, "config", "filter.tell.smudge", "touch written; cat")
    commit(project, {"include/core.h": CORE, "ops/pool.h": f"{include}\n{POOL}",
                     ".gitattributes": "0.h filter=tell",
                     **{f"include/{i}.h": "" for i in range(500)}})
    project.write({"include/core.h": SHRUNK, "build/made.h": "#include <core.h>"})
    assert breaks(project, "ops", "-Iinclude", *flags) == LOST_ENUMERATOR
    assert (project / "written").exists() == ("NAME" in include)


def test_an_untracked_link_for_each_header(project):
    commit(project, {"a/core.h": CORE, "b/all.h": '#include "core.h"',
                     "ops/pool.h": "#include <net/all.h>\n" + POOL})
    (project / "build/net").mkdir(parents=True)
    for name in "a/core.h", "b/all.h":
        (project / "build/net" / Path(name).name).symlink_to(project / name)
    project.write({"a/core.h": SHRUNK})
    assert breaks(project, "ops", "-Ibuild") == LOST_ENUMERATOR


def test_an_include_folder_above_the_repository(project):
    commit(project, {"src/core.h": CORE, "ops/pool.h": "#include <project/src/core.h>\n" + POOL})
    project.write({"src/core.h": SHRUNK})
    assert breaks(project, "ops", "-I..") == LOST_ENUMERATOR


def test_an_absolute_include_is_refused_once_its_file_has_changed(project):
    commit(project, {"core.h": CORE, "ops/pool.h": f'#include "{project / "core.h"}"\n' + POOL})
    assert breaks(project, "ops") == []
    project.write({"core.h": SHRUNK})
    assert "core.h has changed since HEAD" in refusal(project, "ops")


@pytest.mark.parametrize("link, target, arguments", [
    ("ops", "{}", ["ops", "-Iops"]), ("ops", "{}", ["ops/pool.h", "-Iops"]),
    ("ops", "{}", ["ops/*.h", "-Iops"]), ("core.h", "{}/core.h", ["v1/pool.h", "-I."]),
    ("net/api", "../{}", ["v1/pool.h", "-Inet/api"])])
def test_a_link_that_was_repointed(project, link, target, arguments):
    pool = "#include <core.h>\n" + POOL
    project.write({"v1/core.h": CORE, "v1/pool.h": pool, "v2/core.h": SHRUNK, "v2/pool.h": pool,
                   "net/README": ""})
    (project / link).symlink_to(target.format("v1"))
    (project / "v1/loop").symlink_to("loop")
    commit(project, {})
    (project / link).unlink()
    (project / link).symlink_to(target.format("v2"))
    assert breaks(project, *arguments) == LOST_ENUMERATOR


def test_a_submodule_is_read_at_its_old_commit(project):
    inner = Project(project / "third")
    commit(inner, {"include/core.h": CORE})
    commit(project, {"ops/pool.h": "#include <core.h>\n" + POOL})
    commit(inner, {"include/core.h": SHRUNK})
    assert breaks(project, "ops", "-Ithird/include") == LOST_ENUMERATOR
    assert breaks(project, "ops", "-Ithird/include", env={
        "GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"}) == LOST_ENUMERATOR
    shutil.rmtree(inner / ".git")
    commit(inner, {})
    assert "third, which lacks its commit of HEAD" in refusal(project, "ops", "-Ithird/include")
    assert "third lacks its commit of HEAD" in refusal(project, ".", "-Ithird/include")


@pytest.mark.parametrize("fate, folder", [("moved", "new"), ("vendored", "old"),
                                          ("vendored", "new")])
def test_a_submodule_that_moved_or_became_a_folder(project, tmp_path, fate, folder):
    files = {"core.h": CORE, "ops/pool.h": "#include <core.h>\n" + POOL}
    commit(Project(tmp_path / "library"), files)
    git(project, "init")
    git(project, "-c", "protocol.file.allow=always", "submodule", "add", "../library", "old")
    commit(project, {})
    git(project, *(["mv", "old", "new"] if fate == "moved" else ["rm", "old"]))
    Project(project / folder).write({**files, "core.h": SHRUNK})
    assert breaks(project, f"{folder}/ops", f"-I{folder}") == LOST_ENUMERATOR


@pytest.mark.parametrize("start, variables", [
    (".", {"GIT_DIR": "{}", "GIT_INDEX_FILE": "{}/index"}), ("lib", {"GIT_DIR": "{}"}),
    ("lib", {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index", "GIT_WORK_TREE": "."}),
    ("lib", {"GIT_DIR": "{}", "GIT_WORK_TREE": "."})])
def test_the_variables_that_hooks_get(project, start, variables):
    commit(project, {"lib/op.h": CORE + POOL, "lib/opextract.yaml": "headers: op.h"})
    git(project, "worktree", "add", "linked")
    project.write({"linked/lib/op.h": SHRUNK + POOL})
    git_dir = project / ".git/worktrees/linked"
    before = snapshot(project / ".git")
    assert breaks(project, "--config", project / "linked/lib/opextract.yaml",
                  cwd=project / "linked" / start,
                  env={k: v.format(git_dir) for k, v in variables.items()}) == LOST_ENUMERATOR
    assert snapshot(project / ".git") == before


def test_a_repository_that_only_the_environment_names(project, tmp_path):
    commit(project, {"ops/op.h": CORE + POOL})
    (project / ".git").rename(tmp_path / "apart")
    commit(Project(tmp_path), {".gitignore": "*/"})
    project.write({"ops/op.h": SHRUNK + POOL})
    assert breaks(project, "op.h", cwd=project / "ops", env={
        "GIT_DIR": "../../apart", "GIT_WORK_TREE": ".."}) == LOST_ENUMERATOR


def test_files_are_written_by_the_revisions_attributes(project):
    git(project, "init")
    for direction in "clean", "smudge":
        git(project, "config", f"filter.turn.{direction}", "sh tools/turn")
    git(project, "config", "filter.turn.required", "true")
    commit(project, {"tools/turn": "tr a-zA-Z n-za-mN-ZA-M", "ops/.gitattributes": "*.h eol=crlf",
                     ".gitattributes": "/core.h filter=turn", "core.h": CORE,
                     "ops/pool.h": b'#include <core.h>\r\nstruct Pool : Op { Pool(Mode mode,'
                                   b'const char *text = R"(a\r\nb)"); };'})
    assert project.run("diff", "--against=HEAD", "ops", "-I.", "--base=Op").stdout == ""
    project.write({"core.h": SHRUNK, ".gitattributes": ""})
    assert breaks(project, "ops", "-I.") == LOST_ENUMERATOR
    project.write({"tools/turn": "echo No key. >&2; exit 1"})
    assert "core.h at HEAD: No key" in refusal(project, "ops", "-I.")


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout(project, index):
    commit(project, {"core.h": CORE, "ops/near/a.h": op("A"), "ops/far/b.h": op("B", "char")})
    commit(project, {"ops/far/b.h": op("B", "char, int")})
    git(project, "sparse-checkout", "set", "--cone", index, "ops/near")
    assert breaks(project, "ops", "-I.") == breaks(project, "ops/near/a.h", "-I.") == []
    assert "ops/far/b.h has changed since HEAD^" in refusal(project, "ops", "-I.", against="HEAD^")
    project.write({"ops/near/a.h": op("A", "int a, int b")})
    assert breaks(project, "ops", "-I.") == [("A", "argument-added")]


def test_any_revision_that_git_accepts(project):
    commit(project, {"op.h": CORE + POOL})
    git(project, "tag", "--annotate", "--message=First", "op")
    git(project, "commit", "--allow-empty", "--message=Harmless")
    commit(project, {"op.h": SHRUNK + POOL})
    for revision in ":/Harmless", "op", "@{1}", "@~", "HEAD^^{tree}", "op:", "op...", "@...op":
        assert breaks(project, "op.h", against=revision) == LOST_ENUMERATOR
    assert "has no revision" in refusal(project, "op.h", against="HEAD:op.h")


LICENSE = "".join(f"// Clause {i} of the licence.\n" for i in range(20))


@pytest.mark.parametrize("old, new, preamble", [
    ("ops/a.h", "ops/add.h", ""), ("ops/a.h", "ops/math/a.h", ""),
    ("ops/a.h", "math/add.h", LICENSE)])
def test_a_named_header_that_was_renamed(project, old, new, preamble):
    commit(project, {"core.h": CORE, old: preamble + op("A"), "ops/b.h": op("B", "char"),
                     "ops/unnamed.h": op("C")})
    (project / old).unlink()
    project.write({new: preamble + op("A", "int a, int b")})
    assert breaks(project, new, "ops/b.h", "-I.") == [("A", "argument-added")]


@pytest.mark.parametrize("new, headers", [("ops/add.h", "ops/add.h"), ("new/a.h", "new")])
def test_a_header_that_moved_and_left_an_include_behind(project, new, headers):
    commit(project, {"core.h": CORE, "ops/a.h": op("A"), "ops/all.h": "#include <missing.h>"})
    project.write({"ops/a.h": f"/* Old name. */\n#pragma once\n#include <{new}> // new name",
                   new: op("A", "int a, int b")})
    assert breaks(project, headers, "-I.") == [("A", "argument-added")]


@pytest.mark.parametrize("headers", ["src/new/ops", "src/new/ops/*.h", "src/new/ops/a.h"])
def test_a_library_that_moved(project, headers):
    commit(project, {"old/include/core.h": CORE, "old/ops/a.h": op("A", "Mode"),
                     "old/ops/b.h": op("B", "char")})
    (project / "src").mkdir()
    (project / "old").rename(project / "src/new")
    (project / "src/new/ops/b.h").unlink()
    project.write({"src/new/include/core.h": SHRUNK})
    assert breaks(project, headers, "-Isrc/new/include") == [("A", "enum-changed"),
                                                             ("B", "op-removed")]


@pytest.mark.parametrize("headers", [
    ["ops"], ["ops/*/*.h"], ["--headers=ops/**/*.h"], ["ops/*"], ["ops/nn/a.h"], ["ops/*/*.cuda"]])
def test_a_whole_folder_that_is_gone(project, headers):
    commit(project, {"core.h": CORE, **{f"ops/{name}.{extension}": op(*declaration)
                                        for name, declaration in [("nn/a", ["A"]),
                                                                  ("math/b", ["B", "char"])]
                                        for extension in ("h", "cuda")}})
    shutil.rmtree(project / "ops/math")
    assert breaks(project, *headers, "-I.") == [("B", "op-removed")]


@pytest.mark.parametrize("headers", ["ops", "ops/*.h", "@list.txt"])
def test_a_deleted_header_that_was_never_named_is_no_break(project, headers):
    commit(project, {"core.h": CORE, "ops/a.h": op("A"), "tests/mock.h": LICENSE + op("Mock"),
                     "list.txt": "ops/a.h"})
    shutil.rmtree(project / "tests")
    project.write({"ops/b.h": LICENSE + op("B", "char"), "list.txt": "ops/a.h\nops/b.h"})
    assert breaks(project, headers, "-I.") == []


def test_the_revision_has_its_own_file_of_flags(project):
    commit(project, {"core.h": CORE, "a.h": op("A", "ARGUMENT"), "flags": "-I. -DARGUMENT=Mode"})
    project.write({"flags": "-I. -DARGUMENT=Op"})
    assert breaks(project, "a.h", "--", "@flags") != []


def test_an_absolute_exclusion_holds_for_the_revision(project):
    commit(project, {"core.h": CORE, "ops/a.h": op("A"), "ops/b.h": op("B", "char")})
    assert breaks(project, "ops", "-I.", "--exclude", project / "ops/b.h") == []


def test_the_revisions_project_file_says_what_its_ops_were(project):
    commit(project, {"op.h": "namespace a { struct Add { int a; }; }",
                     "opextract.yaml": "headers: op.h\nop: a::*"})
    project.write({"op.h": "namespace b { struct Sum { char c; }; }",
                   "opextract.yaml": "headers: op.h\nop: b::*"})
    result = project.run("diff", "--against=HEAD", status=1)
    assert "a::Add" in result.stdout


# What the tracked header has, what the generated file has, and the name that the refusal gives.
GENERATED = {
    "class": ('#include "made.h.inc"', "struct Add : Op { Add(int); };", "Add"),
    "function": ('#include "made.h.inc"', "int add(int);", "add"),
    "overload": ('int add(char);\n#include "made.h.inc"', "int add(int);", "add"),
    "constructor": ('struct Add : Op {\n#include "made.h.inc"\n};', "Add(int);", "Add"),
    "enum": ('#include "made.h"\nstruct Add : Op { Add(Kind); };', "enum Kind { A };", "Kind"),
    "enumerators": ('enum Kind {\n#include "made.h.inc"\n};\nint add(Kind);', "A, B", "Kind"),
    "typedef": ('#include "made.h"\nint add(Size);', "using Size = int;", "Size"),
    "result": ('#include "made.h"\nSize add(int);', "using Size = int;", "Size"),
    "struct": ('#include "made.h"\ntemplate <class> struct List {}; using All = List<Shape>;'
               "struct Add : Op { Add(const All &); };", "struct Shape {};", "Shape"),
    "base": ('#include "made.h"\nstruct Add : Unary { using Unary::Unary; };',
             "struct Unary : Op { Unary(int); };", "Unary"),
    "constant": ('#include "made.h"\nint add(int a = kSize);', "const int kSize = 1;", "kSize"),
    "macro": ('#include "made.h"\nOPS', "#define OPS struct Add : Op { Add(int); };", "Add"),
}


@pytest.mark.parametrize("kind, folder", [
    *((kind, "ops") for kind in GENERATED),
    *((kind, folder) for kind in ("class", "enum") for folder in ("build", "../build"))])
def test_a_generated_file_is_not_compared_with_itself(project, kind, folder):
    tracked, generated, name = GENERATED[kind]
    commit(project, {"ops/op.h": f"struct Op {{}};\n{tracked}\n"})
    project.write({f"{folder}/made.h": generated, f"{folder}/made.h.inc": generated})
    message = refusal(project, "ops/op.h", f"-I{folder}", "--op=add")
    assert re.search(f"'{name}' is declared in .*/made.h.*, which HEAD lacks", message)
    assert "opextract diff --against old.json" in message


@pytest.mark.parametrize("header, ignored, included", [
    ("ops/made.h", True, False), ("ops/made.h", False, True), ("build/made.h", True, False),
    ("build/made.h", False, True), ("../build/made.h", False, False)])
def test_a_generated_header_matters_only_if_it_has_ops(project, header, ignored, included):
    commit(project, {"core.h": CORE, ".gitignore": "made.h" * ignored,
                     "ops/a.h": '#include "made.h"\n' * included + op("A")})
    arguments = "ops", header, "-I.", "-Ibuild"
    project.write({header: "#define API"})
    assert breaks(project, *arguments) == []
    project.write({header: op("Made")})
    assert "'Made' is declared in" in refusal(project, *arguments)


def test_what_no_caller_sees_may_be_generated(project):
    commit(project, {"op.h": """
        #include "config.h"
        struct Op { void save(Record &); };
        class API Add : public Op { Record record; Add(Record); public: Add(int) { Record r; } };
        void log(Record);"""})
    project.write({"config.h": "#define API\nstruct Record {};"})
    assert breaks(project, "op.h") == []
    assert "'Record' is declared in" in refusal(project, "op.h", "--members")


@pytest.mark.parametrize("flag, folder, namespace, is_other_library", [
    ("-I", "../host", "other", True), ("-isystem", "../host", "net", True),
    ("-isystem", "deps", "other", True), ("-I", "../build", "net", False),
    ("-isystem", "build", "net", False), ("-I", "build", "proto", False)])
def test_another_librarys_types_need_no_history(project, flag, folder, namespace, is_other_library):
    commit(project, {"op.h": "#include <shape.h>\nstruct Op {}; namespace net {"
                             f"struct Add : Op {{ Add({namespace}::Shape); }}; }}"})
    project.write({f"{folder}/shape.h": f"namespace {namespace} {{ struct Shape {{}}; }}"})
    project.run("diff", "--against=HEAD", "op.h", "--base=Op", flag, folder,
                status=0 if is_other_library else 2)


def test_a_revision_whose_ops_had_another_base_proves_nothing(project):
    commit(project, {"op.h": "struct Node {}; struct Add : Node { Add(int); };"})
    project.write({"op.h": "struct Op {}; struct Add : Op { Add(int, int); };"})
    assert "HEAD has no ops in these headers, though it has 'Add'" in refusal(project, "op.h")
    assert breaks(project, "op.h", "--allow-empty") == []
    assert ("Add", "argument-added") in breaks(project, "op.h", "--base=Node")


def test_a_revision_without_these_headers_proves_nothing_if_it_had_others(project):
    commit(project, {"old/a.h": CORE + POOL})
    project.write({"new/b.h": "struct Op {};\nstruct Pool : Op {};"})
    assert "git doesn't track" in refusal(project, "new")
    git(project, "rm", "old/a.h")
    git(project, "add", "new")
    assert "others that are gone" in refusal(project, "new")


@pytest.mark.parametrize("command, files", [
    (["diff", "--against=HEAD", "--accept=../ok.yaml"], {"a%20b/ops/op.h", "a%20b/ok.yaml"}),
    (["audit", "--exceptions=../skip"], {"a%20b/ops/op.h", "a%20b/skip"}),
    (["lint", "--registry=ids.json"], {"a%20b/ops/op.h"})])
@pytest.mark.parametrize("options", [[], ["--no-config", "op.h", "--base=Op"]])
def test_sarif_paths_start_at_the_top_of_the_repository(project, command, files, options):
    commit(project, {"a b/ops/op.h": CORE + POOL + "struct Gone : Op { Gone(char); };",
                     "a b/opextract.yaml": "headers: ops\nbase: Op", "a b/skip": "Unmatched",
                     "a b/ok.yaml": "- {change: op-removed, op: Pool, reason: Stale}"})
    project.write({"a b/ops/op.h": SHRUNK + POOL})
    report = project.run(*command, *options, "--format=sarif", cwd=project / "a b/ops", status=None)
    assert set(re.findall('"uri": "(.*)"', report.stdout)) == files


def test_a_missing_blob_matters_only_if_it_is_included(project):
    commit(project, {"core.h": CORE, "junk.h": "// junk",
                     "ops/pool.h": "#include <core.h>\n" + POOL})

    def lose(name):
        blob = git(project, "rev-parse", f"HEAD:{name}")
        (project / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    lose("junk.h")
    assert breaks(project, "ops", "-I.") == []
    lose("core.h")
    assert re.search("git cannot check out .*core.h at HEAD", refusal(project, "ops", "-I."))


@pytest.mark.parametrize("headers", [["ops"], ["ops/a.h", "ops/c.h"], ["@list.txt"]])
def test_deleted_and_new_headers(project, headers):
    commit(project, {"core.h": CORE, "ops/a.h": op("A", "int"),
                     "ops/b.h": op("B", "char"), "list.txt": "ops/a.h\nops/b.h"})
    (project / "ops/b.h").unlink()
    project.write({"ops/c.h": op("C", "long"), "list.txt": "ops/a.h\nops/c.h"})
    assert breaks(project, *headers, "-I.") == [("B", "op-removed")]


def test_the_revision_has_its_own_project_file(project):
    pool = "#include <core.h>\n" + POOL
    commit(project, {"old/core.h": CORE, "old/ops/pool.h": pool,
                     "opextract.yaml": "headers: old/ops\ninclude-directories: old"})
    git(project, "mv", "old", "new")
    project.write({"new/core.h": SHRUNK,
                   "opextract.yaml": "headers: new/ops\ninclude-directories: new"})
    assert breaks(project, cwd=project / "new/ops") == LOST_ENUMERATOR


def test_the_first_and_the_last_op(project):
    commit(project, {"README": ""})
    commit(project, {"op.h": CORE + POOL})
    assert breaks(project, "op.h", against="HEAD^") == []
    project.write({"op.h": CORE})
    result = project.run("diff", "--against=HEAD", "op.h", "--base=Op", status=1)
    assert "Pool: op removed" in result.stdout and POOL in result.stdout


def test_a_header_that_failed_at_the_revision(project):
    commit(project, {"ops/a.h": "class A { public: A(Missing); };\nnamespace unclosed {",
                     "ops/b.h": CORE + POOL})
    project.write({"ops/a.h": "", "ops/b.h": SHRUNK + POOL})
    result = project.run("diff", "--against=HEAD", "ops", status=2)
    assert "HEAD:ops/a.h:1:21: error" in result.stderr
    assert "1 header failed at HEAD" in result.stderr
    assert breaks(project, "ops", "--keep-going") == LOST_ENUMERATOR


def test_what_cannot_be_compared_is_status_2(project, tmp_path):
    def error(*arguments, **options):
        return project.run("diff", *arguments, status=2, **options).stderr
    project.write({"op.h": CORE + POOL, "old.json": "[]"})
    assert "git finds no working tree" in error("--against=HEAD", "op.h",
                                                env={"GIT_CEILING_DIRECTORIES": tmp_path})
    commit(project, {})
    commit(project, {"README": ""})
    assert "has no revision 'nowhere'\n" in error("--against=nowhere", "op.h")
    assert "has no revision '--all'" in error("--against=--all", "op.h")
    assert "cannot read absent.json" in error("--against=absent.json", "op.h")
    assert "would overwrite" in error("--against=old.json", "op.h", "--out=old.json")
    assert "needs --against" in error("old.json", "old.json", "--members")
    assert "for two documents" in error("--against=HEAD", "old.json")
    git(project, "clone", "--depth=1", f"file://{project.folder}", tmp_path / "shallow")
    assert "shallow clone" in error("--against=HEAD^", "op.h", cwd=tmp_path / "shallow")
    project.write({"op.h": "class A { public: A(Missing); };"})
    assert "1 of 1 header failed" in error("--against=HEAD", "op.h", "--base=Op")


def test_the_manuals_recipe_fails_a_breaking_pull_request(project):
    recipe = re.search("- run: (.*)", (REPOSITORY / "docs/diff.md").read_text())[1]
    environment = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}",
                   "GITHUB_STEP_SUMMARY": str(project / "summary.md")}
    commit(project, {"op.h": CORE + POOL, "opextract.yaml": "headers: op.h\nbase: Op"})
    for edit, status in [("Mode mode = Mode::Max", 0), ("Mode how = Mode::Max", 1)]:
        commit(project, {"op.h": CORE + POOL.replace("Mode mode", edit)})
        assert subprocess.run(recipe, shell=True, cwd=project.folder, env=environment,
                              check=False).returncode == status
    assert "| Python | **argument-renamed** in `Pool`" in (project / "summary.md").read_text()
