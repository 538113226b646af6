"""No output harms a file."""
import json
import os
import resource
import signal
import subprocess

import pytest
from conftest import PROGRAM


@pytest.fixture
def library(project):
    project.write({"ops/a.hpp": '#include "size.inc"\nclass A { public: A(Size a); };',
                   "ops/size.inc": "using Size = int;", "list.txt": "ops", "skip.txt": "",
                   "opextract.yaml": "quiet: true", "flags.rsp": "-DA",
                   "compile_commands.json": json.dumps(
                       [{"directory": ".", "file": "a.cpp", "command": "g++ @flags.rsp"}])})
    project.run("ops", "--out", "a.json")
    project.run("ops", "--out", "b.json")
    project.run("lint", "a.json", "--registry", "ids.json", "--update")
    (project / "link.json").symlink_to("a.json")
    return project


def contents(project):
    return {path: path.read_bytes() for path in project.folder.rglob("*") if path.is_file()}


def test_an_output_never_replaces_an_input(library):
    before = contents(library)
    for line in ["diff a.json b.json --out a.json", "diff a.json b.json --out ops/../b.json",
                 "audit a.json --out link.json", "audit - --out a.json",
                 "lint a.json --registry ids.json --out ids.json",
                 "lint a.json --registry new.json --update --out ./new.json",
                 "ops --out ops/a.hpp", "ops --out ops/size.inc", "@list.txt --out list.txt",
                 "ops --exceptions skip.txt --out skip.txt", "ops --out opextract.yaml",
                 "ops -p . --out compile_commands.json", "ops -p . --out flags.rsp",
                 "ops --out new.json --depfile ops/size.inc", "ops --out new --depfile new"]:
        with open(library / "a.json", "rb") as document:
            assert "would overwrite" in library.run(*line.split(), stdin=document, status=2).stderr
        assert contents(library) == before, line


def test_merge_may_add_to_its_input(library):
    library.write({"more.hpp": "class B { public: B(); };"})
    library.run("more.hpp", "--out", "b.json")
    library.run("merge", "a.json", "b.json", "--out", "a.json")
    assert len(json.loads((library / "a.json").read_text())) == 2


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_descriptor_is_written_to(library, name):
    with open(library / "log", "wb", buffering=0) as log:
        log.write(b"earlier\n")
        library.run("ops", "--out", name, stdout=log)
        log.write(b"later\n")
    assert (library / "log").read_text() == f"earlier\n{(library / 'a.json').read_text()}later\n"


def test_links_and_modes_are_kept(library):
    (library / "ops/dangling").symlink_to("../new/real.json")
    library.run("ops", "--out", "ops/dangling", umask=0o027)
    assert (library / "ops/dangling").is_symlink()
    assert (library / "new/real.json").stat().st_mode & 0o777 == 0o640
    (library / "a.json").chmod(0o664)
    library.run("ops", "--minimal", "--out", "a.json", umask=0o077)
    assert (library / "a.json").stat().st_mode & 0o777 == 0o664
    (library / "loop").symlink_to("loop")
    assert "cannot write loop" in library.run("ops", "--out", "loop", status=2).stderr


def test_closed_standard_streams(library):
    library.run("ops", "--out", "new.json", preexec_fn=lambda: os.closerange(0, 3))
    assert (library / "new.json").read_text() == (library / "a.json").read_text()
    said = library.run("ops", preexec_fn=lambda: os.close(1), status=2).stderr
    assert "cannot write standard output" in said


def test_generated_files_change_together(library):
    library.write({"ops/z.hpp": "class Z { public: Z(); };"})
    library.run("generate", "markdown", "ops", "--out-dir", "gen")
    library.write({"ops/size.inc": "#define Size long",
                   "ops/z.hpp": f"/// {'long ' * 2000}\nclass Z {{ public: Z(); }};"})
    library.run("ops", "--out", "a.json")
    before = contents(library)
    library.run("generate", "markdown", "a.json", "--out-dir", "gen", status=2,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    assert contents(library) == before


def test_an_interrupt_leaves_no_temporary_file(project):
    project.write({"a.hpp": "".join(f"class A{i} {{ public: A{i}(int); }};" for i in range(2000))})
    (project / "out").mkdir()
    run = subprocess.Popen([PROGRAM, "a.hpp", "-q", "--out", "out/a.json"], cwd=project.folder)
    while run.poll() is None and not os.listdir(project / "out"):
        pass
    run.terminate()
    assert run.wait() in (0, -signal.SIGTERM)
    assert os.listdir(project / "out") == ["a.json"]
