"""diff --against REVISION: how the old headers are found, and what is left behind."""
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, Project, commit, git

CORE = "struct Op {}; enum class Mode { Max, Mean };"
SHRUNK = CORE.replace(", Mean", "")
POOL = "struct Pool : Op { Pool(Mode mode); };"
LOST_ENUMERATOR = [("Pool", "enum-changed")]


def breaks(project, *options, against="HEAD", **run_options):
    result = project.run("diff", "--against", against, "--base=Op", "--format=json", *options,
                         status=None, **run_options)
    assert result.returncode in (0, 1), result.stderr
    return [(c["op"], c["change"]) for c in json.loads(result.stdout) if c["breaks"]]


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


def test_an_untracked_link_back_to_the_working_tree_is_pointed_out(project):
    commit(project, {"src/core.h": CORE, "ops/pool.h": "#include <net/core.h>\n" + POOL})
    (project / "build").mkdir()
    (project / "build/net").symlink_to("../src")
    project.write({"src/core.h": SHRUNK})
    result = project.run("diff", "--against=HEAD", "ops", "-Ibuild", "--base=Op", status=None)
    assert re.search("HEAD was read with the working tree's .*core.h", result.stderr)


def test_a_submodule_is_read_at_its_old_commit(project):
    inner = Project(project / "third")
    commit(inner, {"include/core.h": CORE})
    commit(project, {"ops/pool.h": "#include <core.h>\n" + POOL})
    commit(inner, {"include/core.h": SHRUNK})
    assert breaks(project, "ops", "-Ithird/include") == LOST_ENUMERATOR


def test_a_missing_blob_matters_only_if_it_is_included(project):
    commit(project, {"core.h": CORE, "junk.h": "// junk",
                     "ops/pool.h": "#include <core.h>\n" + POOL})

    def lose(name):
        blob = git(project, "rev-parse", f"HEAD:{name}")
        (project / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    lose("junk.h")
    assert breaks(project, "ops", "-I.") == []
    lose("core.h")
    result = project.run("diff", "--against=HEAD", "ops", "-I.", "--base=Op", status=2)
    assert re.search("HEAD:core.h:1:.*missing from the repository", result.stderr)


@pytest.mark.parametrize("headers", [["ops"], ["ops/a.h", "ops/c.h"], ["@list.txt"]])
def test_deleted_and_new_headers(project, headers):
    def op(name, argument):
        return f'#include "../core.h"\nstruct {name} : Op {{ {name}({argument}); }};'
    commit(project, {"core.h": "#pragma once\n" + CORE, "ops/a.h": op("A", "int"),
                     "ops/b.h": op("B", "char"), "list.txt": "ops/a.h\nops/b.h"})
    (project / "ops/b.h").unlink()
    project.write({"ops/c.h": op("C", "long"), "list.txt": "ops/a.h\nops/c.h"})
    assert breaks(project, *headers) == [("B", "op-removed")]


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
