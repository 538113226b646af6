"""--cache-dir must never be stale, whatever happens to the sources or to the cache."""
import os
import random
import re
import shutil
import subprocess
import time

import pytest
from conftest import PROGRAM

HEADERS = [f"ops/op{i}.hpp" for i in range(4)]
FLAGS = [*HEADERS, "-Ifirst", "-Iinc", "-isystem", "system"]


@pytest.fixture
def library(project):
    (project / "first").mkdir()
    project.write({
        "system/sys.hpp": "#pragma once\nusing Size = int;\n",
        "inc/base.hpp": """
            #pragma once
            #include <cstddef>
            #include <sys.hpp>
            #if __has_include(<extra/wide.hpp>)
            using Real = double;
            #else
            using Real = float;
            #endif
            void unrelated(Missing, int);
            """,
        **{name: f'#include "base.hpp"\nclass Op{i} {{ public: Op{i}(Size, Real r = 1); }};\n'
           for i, name in enumerate(HEADERS)}})
    cached(project)
    return project


def without_times(text):
    return [line for line in text.splitlines() if not line.startswith("opextract: ")
            or re.match(r"opextract: (warning|error)", line)]


def cached(project, *options):
    """Runs with the cache, checks the result against a fresh run, and returns what was said."""
    fresh = project.run(*FLAGS, *options, "--no-share", status=None)
    result = project.run(*FLAGS, *options, "--cache-dir", "cache", "--stats", "--verbose",
                         status=fresh.returncode)
    assert result.stdout == fresh.stdout
    assert without_times(result.stderr) == without_times(fresh.stderr)
    return result.stderr


def edit_in_secret(path, old, new):
    """An edit that keeps the size and the mtime."""
    before = path.stat()
    assert len(old) == len(new) and old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def cache_files(project, pattern="*"):
    return sorted((project / "cache/opextract-cache").glob(pattern))


def test_nothing_changed_and_the_warning_is_replayed(library):
    said = cached(library)
    assert "4 hits, 0 misses" in said and "warning: ignored 1 error" in said


def test_touched_file_costs_nothing(library):
    os.utime(library / "inc/base.hpp", (1, 1))
    assert "4 hits" in cached(library)
    edit_in_secret(library / "ops/op1.hpp", "r = 1", "r = 2")
    said = cached(library)
    assert "3 hits" in said and "0 built, 1 reused" in said and "1 shared, 0 alone" in said


def test_one_edit_reuses_the_precompiled_header(library):
    edit_in_secret(library / "ops/op1.hpp", "r = 1", "r = 2")
    said = cached(library)
    assert "3 hits, 1 misses" in said and "0 built, 1 reused" in said
    assert "op1.hpp has changed" in said and "1 shared, 0 alone" in said


def test_old_file_is_known_by_its_identity_until_it_is_edited(library):
    time.sleep(5.1)  # until the files have settled
    shutil.rmtree(library / "cache")
    cached(library)
    assert "4 hits" in cached(library)
    edit_in_secret(library / "ops/op1.hpp", "r = 1", "r = 2")
    assert "op1.hpp has changed" in cached(library)


def test_new_folder_shadows_a_header(library):
    library.write({"system/deep/er.hpp": "using Size = int;",
                   "ops/op0.hpp": "#include <deep/er.hpp>\nSize x;"})
    cached(library)
    library.write({"first/deep/er.hpp": ""})
    assert "first/deep/ has appeared" in cached(library)


def test_changed_system_header(library):
    edit_in_secret(library / "system/sys.hpp", "= int", "=long")
    assert "sys.hpp has changed" in cached(library)


@pytest.mark.parametrize("shadow", ["first/sys.hpp", "first/base.hpp", "ops/base.hpp"])
def test_new_header_shadows_an_old_one(library, shadow):
    library.write({shadow: "#pragma once\nusing Size = char;\n#define Real short\n"})
    assert f"{shadow} has appeared" in cached(library)
    (library / shadow).unlink()
    assert "is gone" in cached(library)


def test_include_folder_that_appears(library):
    (library / "first").rmdir()
    cached(library)
    library.write({"first/sys.hpp": "using Size = char;"})
    assert "0 hits" in cached(library)


def test_changed_answer_of_has_include(library):
    library.write({"system/extra/wide.hpp": ""})
    assert "wide.hpp has appeared" in cached(library)
    (library / "system/extra/wide.hpp").unlink()
    assert "wide.hpp is gone" in cached(library)


def test_link_that_points_elsewhere(library):
    library.write({"a.hpp": "using Size = char;", "b.hpp": "using Size = long;"})
    for target in "a.hpp", "b.hpp":
        (library / "first/sys.hpp").unlink(missing_ok=True)
        (library / "first/sys.hpp").symlink_to(library / target)
        assert "0 hits" in cached(library)


@pytest.mark.parametrize("text", ["#define NAME <x.h>\n#if __has_include(NAME)\n#endif",
                                  '#define HERE __has_include("x.h")',
                                  "const char *const built = __TIME__;"])
def test_what_cannot_be_tracked_is_not_cached(library, text):
    library.write({"ops/op0.hpp": text})
    assert "op0.hpp is not cached" in cached(library)
    assert "3 hits, 1 misses" in cached(library)


@pytest.mark.parametrize("options", [["-DMissing=int"], ["--std", "c++20"], ["--strict"],
                                     ["--base", "Op0", "--allow-empty"], ["--max-depth", "1"],
                                     ["--members"], ["--class", "Op0"]])
def test_other_options_miss(library, options):
    assert "0 hits" in cached(library, *options)


def test_selection_needs_no_parse(library):
    library.write({"skip.txt": "Op1"})
    assert "4 hits" in cached(library, "--exceptions", "skip.txt", "--arg-name", "Size=n",
                              "--root", "ops")


def test_folder_from_the_environment(library):
    said = library.run(*FLAGS, "--stats", env={"OPEXTRACT_CACHE_DIR": "cache"}).stderr
    assert "4 hits" in said


def test_cached_run_writes_the_same_depfile(library):
    library.write({"skip.txt": "", "list.txt": HEADERS[0]})
    texts = set()
    for options in ["--no-share"], [], ["--cache-dir", "new"], ["--cache-dir", "new"]:
        (library / "out.d").unlink(missing_ok=True)
        library.run(*FLAGS, "@list.txt", "--exceptions", "skip.txt", "--out", "out.json",
                    "--depfile", "out.d", *options)
        texts.add((library / "out.d").read_text())
    text, = texts
    assert text.startswith("out.json: ")
    for name in "list.txt", "skip.txt", "inc/base.hpp", "system/sys.hpp", "ops/op3.hpp":
        assert f"  {library / name}" in text
    assert "/cstddef" in text


@pytest.mark.parametrize("kind", ["header", "inputs", "facts", "pch", "run", "search"])
@pytest.mark.parametrize("damage", [lambda data: data[:len(data) // 2], lambda data: b"",
                                    lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]])
def test_damage_is_a_miss(library, kind, damage):
    assert cache_files(library, f"*.{kind}")
    for path in cache_files(library, f"*.{kind}"):
        path.write_bytes(damage(path.read_bytes()))
    edit_in_secret(library / "ops/op1.hpp", "r = 1", "r = 2")
    assert kind in ("run", "search") or "damaged" in cached(library)
    cached(library)
    assert "4 hits" in cached(library)


def test_damaged_class_is_a_miss(library):
    library.write({"system/sys.hpp": "#pragma once\nstruct Size { int count = 1; };\n"})
    cached(library, "--members")
    assert "4 hits" in cached(library, "--members")
    for path in cache_files(library, "*.excerpt"):
        path.write_bytes(path.read_bytes()[:-1])
    assert "damaged" in cached(library, "--members")
    assert "4 hits" in cached(library, "--members")


def test_size_is_bounded_and_other_files_are_left_alone(library):
    library.write({"cache/notes.txt": "mine"})
    count = len(cache_files(library))
    for i in range(4):
        library.write({"system/sys.hpp": f"#pragma once\nusing Size = char[{i + 1}];\n",
                       f"inc/more{i}.hpp": "#pragma once\n"})
        for name in HEADERS:
            text = (library / name).read_text()
            library.write({name: f'#include "more{i}.hpp"\n{text}'})
        cached(library)
    assert len(cache_files(library)) <= count + 2
    assert len(cache_files(library, "*.pch")) == 1
    assert (library / "cache/notes.txt").exists()


def test_concurrent_and_killed_runs(library):
    for round_number in range(4):
        library.write({"system/sys.hpp": f"using Size = char[{round_number + 1}];\n"})
        runs = [subprocess.Popen([PROGRAM, *FLAGS, "--cache-dir", "cache", "-q"],
                                 cwd=library.folder, stdout=subprocess.PIPE, encoding="utf-8")
                for _ in range(3)]
        time.sleep(0.03 * (round_number + 1))
        runs[0].kill()
        outputs = [run.communicate()[0] for run in runs]
        assert outputs[1] == outputs[2] == library.run(*FLAGS, "--no-share").stdout
        cached(library)


def run_with_pause(project, action, header="ops/op0.hpp"):
    """The compiler waits at a pipe, having read the header, while `action` changes the files."""
    gate = project / "system/gate"
    os.mkfifo(gate)
    with open(project / header, "a", encoding="utf-8") as file:
        file.write("\n#if 1\n#include <gate>\n#endif\n")
    run = subprocess.Popen([PROGRAM, *FLAGS, "--cache-dir", "cache", "-q"], cwd=project.folder,
                           stdout=subprocess.PIPE, encoding="utf-8")
    with open(gate, "w", encoding="utf-8"):
        action()
        gate.unlink()
        gate.touch()
    return run.communicate()[0]


def test_edit_during_the_run(library):
    output = run_with_pause(
        library, lambda: edit_in_secret(library / "ops/op0.hpp", "Real r", "Real q"))
    assert '"name": "q"' not in output
    assert "op0.hpp has changed" in cached(library)


def rewrite(path, text):
    with open(path, "r+", encoding="utf-8") as file:
        file.write(text)


def repoint(link, target):
    link.unlink()
    link.symlink_to(target)


PADDING = "// A large system header is mapped into memory, not copied.\n" * 1000


@pytest.mark.parametrize("is_precompiled", [False, True])
@pytest.mark.parametrize("change", [
    lambda sdk: rewrite(sdk / "v1/index.hpp", "#pragma once\nusing Index = char;"),
    lambda sdk: (sdk / "v2/index.hpp").replace(sdk / "v1/index.hpp"),
    lambda sdk: repoint(sdk / "current", "v2"),
    lambda sdk: [(sdk / "v1").rename(sdk / "v0"), (sdk / "v2").rename(sdk / "v1")],
    lambda sdk: (sdk / "v1/wide.hpp").touch(),
], ids=["in place", "replaced", "link", "folder", "probe"])
def test_change_during_the_run_is_not_stored(library, change, is_precompiled):
    sdk = library / "system"
    text = '\n#if __has_include("wide.hpp")\n#define Index short\n#endif\n' + PADDING
    library.write({"system/v1/index.hpp": f"#pragma once\nusing Index = long;{text}",
                   "system/v2/index.hpp": f"#pragma once\nusing Index = char;{text}",
                   "ops/op0.hpp": "#include <current/index.hpp>\nclass A { public: A(Index); };"})
    (sdk / "current").symlink_to("v1")
    shutil.rmtree(library / "cache")
    if is_precompiled:
        cached(library)
    run_with_pause(library, lambda: change(sdk))
    said = cached(library)  # which compares the output with a fresh run's
    # On a precompiled header, the run may see the change, parse again, and store the new result.
    if not is_precompiled:
        assert "4 hits" not in said


def test_renamed_folder_behind_a_link(library):
    library.write({"v1/base.hpp": "struct Base { Base(int); };",
                   "ops/op0.hpp": "#include <sdk/base.hpp>\nclass A : Base { using Base::Base; };"})
    (library / "inc/sdk").symlink_to("../v1")
    cached(library)
    (library / "v1").rename(library / "v2")
    repoint(library / "inc/sdk", "../v2")
    assert "base.hpp has changed" in cached(library)


def test_second_name_of_a_file_is_tracked(library):
    library.write({"inc/one.hpp": "#pragma once\n", "inc/other.hpp": "#define int char\n",
                   "ops/op0.hpp": '#include "link.hpp"\n#include "one.hpp"\n'
                                  "class A { public: A(int); };"})
    (library / "inc/link.hpp").symlink_to("one.hpp")
    cached(library)
    repoint(library / "inc/link.hpp", "other.hpp")
    assert "link.hpp has changed" in cached(library, "--keep-going")


def test_alias_of_has_include(library):
    library.write({"ops/op0.hpp": "#define HAVE __has_include\n#if HAVE(<new.hpp>)\n#endif\n"})
    cached(library)
    library.write({"inc/new.hpp": ""})
    assert "new.hpp has appeared" in cached(library)


def test_search_path_from_the_environment(library):
    library.write({"ops/op0.hpp": "#include <n.hpp>\nclass A { public: A(N); };",
                   "a/n.hpp": "using N = char;", "b/n.hpp": "using N = long;"})
    for folder, kind in ("a", "char"), ("b", "long"):
        document = library.extract(*FLAGS, "--cache-dir", "cache", env={"CPATH": folder})
        assert document[0]["ops"][0]["constructors"][0]["args"][0]["canonical_type"] == kind


def random_edit(rng, project):
    kind = rng.choice(["int", "long", "char", "short"])
    name = rng.choice(HEADERS)
    number = HEADERS.index(name)
    prefix = rng.choice(["", "", "#define Size long\n", '#include "op0.hpp"\n', "using X = int;\n"])
    include = rng.choice(['#include "base.hpp"\n'] * 4 + ["#include <sys.hpp>\n"])
    body = f"class Op{number} {{ public: Op{number}(Size, Real r = {rng.randrange(9)}); }};\n"
    name, text = rng.choice([
        (name, f"#pragma once\n{prefix}{include}{body}"),
        (name, f'#pragma once\n#include "base.hpp"\n{body}'),
        ("system/sys.hpp", f"#pragma once\n#ifndef Size\nusing Size = {kind};\n#endif\n"),
        ("first/sys.hpp", f"#pragma once\ntypedef {rng.choice([kind, kind, 'Gone'])} Size;\n"),
        (rng.choice(["inc", "system"]) + "/extra/wide.hpp", "")])
    if name.startswith(("first", "inc", "system/extra")) and (project / name).exists():
        (project / name).unlink()
    else:
        project.write({name: text})
        os.utime(project / name, (1, 1))


@pytest.mark.parametrize("seed", range(3))
def test_random_edits(library, seed):
    rng = random.Random(seed)
    said = ""
    for _ in range(15):
        random_edit(rng, library)
        said += cached(library, "--keep-going")
    assert re.search(r"[1-3] hits", said) and "1 reused" in said
