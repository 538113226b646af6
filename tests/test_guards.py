"""Runaway input, failing output, interrupts, and files as users save them."""
import json
import os
import pty
import resource
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM, ops_of

GOOD = "class A { public: A(int); };\n"
EXPLODING = (f"#define M0{' x' * 1000}\n"
             + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(50)))


def hidden(path):
    """An include that only the compiler follows, so that the watchdog has to stop it."""
    return f'#if 1\n#include "{path}"\n#endif\n'


@pytest.mark.parametrize("text, options, cause", [
    ("template <class> struct T; " + "T<" * 50000 + "int" + ">" * 50000 + " x;", [], "crashed"),
    ("bool b = " + "!" * 500000 + "true;", [], "crashed"),
    (EXPLODING + "#define SAME(x) x\nSAME(M50)", ["--max-memory", "700"], "--max-memory 700"),
    (hidden("pipe"), ["--timeout", "0.5"], "--timeout 0.5"),
    (hidden("/dev/zero"), ["--max-memory", "700"], "memory"),
    ('#include "pipe"', [], "is a pipe or a device"),
    ('#include "/dev/zero"', [], "is a pipe or a device"),
    ('#include "bad.hpp"', [], "nested too deeply"),
    (b"\x7fELF\x02\x01\x01\x00\x00", [], "binary or UTF-16"),
    (GOOD.encode("utf-16"), [], "binary or UTF-16"),
    (GOOD.encode("utf-16-le"), [], "binary or UTF-16"),
    (hidden("blob"), [], "binary or UTF-16"),
    ('#include "noisy.hpp"', [], "limit of 1000 errors"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "")
def test_runaway_header(project, text, options, cause):
    project.write({"good.hpp": GOOD, "bad.hpp": text, "out.json": "old", "blob": b"\0\0",
                   "noisy.hpp": "".join(f"Missing x{i};\n" for i in range(1100))})
    os.mkfifo(project / "pipe")
    result = project.run("good.hpp", "bad.hpp", "--out", "out.json", *options, status=1)
    assert "bad.hpp" in result.stderr and cause in result.stderr
    assert (project / "out.json").read_text() == "old"


def test_requested_pipe_and_oversized_header(project):
    os.mkfifo(project / "pipe.hpp")
    with open(project / "huge.hpp", "wb") as file:
        file.truncate(65 << 20)
    said = project.run("pipe.hpp", "huge.hpp", status=1).stderr
    assert "pipe.hpp: error: this header is a pipe" in said
    assert "huge.hpp: error: this header is larger than the limit of 64 MiB" in said


def write_many_headers(project):
    """Too many for one parse, so their includes are precompiled."""
    project.write({f"a{i}.hpp": f"#include <cstddef>\nclass A{i} {{ public: A{i}(int); }};"
                   for i in range(600)})


@pytest.mark.parametrize("ending, status", [(signal.SIGINT, -2), (signal.SIGTERM, -15),
                                            ("timeout", 1), ("success", 0)])
def test_no_temporary_file_is_left(project, ending, status):
    scratch = project / "tmp"
    scratch.mkdir()
    os.mkfifo(project / "pipe")
    write_many_headers(project)
    project.write({"last.hpp": hidden("pipe")})
    options = ["--timeout", "3"] if ending == "timeout" else []
    run = subprocess.Popen([PROGRAM, ".", "-q", "-j1", "--out", "out.json", *options],
                           cwd=project.folder, env={**os.environ, "TMPDIR": str(scratch)},
                           stderr=subprocess.DEVNULL)
    with open(project / "pipe", "w", encoding="utf-8") as pipe:
        assert list(scratch.glob("*/*.pch"))
        if ending == "success":
            pipe.close()
        elif ending != "timeout":
            run.send_signal(ending)
        assert run.wait() == status
    assert list(scratch.iterdir()) == []
    assert (project / "out.json").exists() == (ending == "success")


def test_unusable_temporary_folder_only_warns(project):
    write_many_headers(project)
    result = project.run(".", "-j1", env={"TMPDIR": str(project / "gone")})
    assert "nothing is precompiled" in result.stderr
    assert len(ops_of(json.loads(result.stdout))) == 600


def test_absent_builtin_headers(project):
    project.write({"a.hpp": GOOD})
    result = project.run("a.hpp", env={"OPEXTRACT_RESOURCE_DIR": "."}, status=2)
    assert "builtin headers are absent" in result.stderr and "libclang-common" in result.stderr


def test_output_is_written_only_on_change(project):
    project.write({"a.hpp": GOOD})
    output = project / "new/folder/out.json"
    project.run("a.hpp", "--out", output)
    output.chmod(0o640)
    os.utime(output, (1, 1))
    (project / "link.json").symlink_to(output)
    project.run("a.hpp", "--out", "link.json")
    assert output.stat().st_mtime == 1
    project.write({"a.hpp": GOOD.replace("int", "long")})
    project.run("a.hpp", "--out", "link.json")
    assert "long" in output.read_text() and output.stat().st_mode & 0o777 == 0o640
    assert os.listdir(output.parent) == ["out.json"]


def test_failed_writes(project):
    project.write({"a.hpp": GOOD, "out/old.json": "old"})
    assert "a.hpp/x.json" in project.run("a.hpp", "--out", "a.hpp/x.json", status=2).stderr
    assert "Is a directory" in project.run("a.hpp", "--out", "out", status=2).stderr
    with open("/dev/full", "w", encoding="utf-8") as full:
        assert "No space left" in project.run("a.hpp", stdout=full, status=2).stderr
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in project.run("a.hpp", stdout=writer, status=2).stderr
    os.close(writer)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    said = project.run("a.hpp", "--out", "out/old.json", preexec_fn=fill_disk, status=2).stderr
    assert "cannot write out/old.json" in said
    assert os.listdir(project / "out") == ["old.json"]
    assert (project / "out/old.json").read_text() == "old"


def test_bom_and_crlf_change_nothing(project):
    files = {
        "über op.hpp": 'class A { public: A(int a); };\n/// One\n/// two\nclass B {\npublic:\n'
                       '  /** @param s Text,\n   * more. */\n  B(int n = 1 + // x\n 2, const char '
                       '*s = R"(a\nb)");\n};\nclass C { public: C(int); };\n',
        "list.txt": "über op.hpp\n\n", "skip.txt": "C\n\n"}
    results = set()
    for bom, newline in ("", "\n"), ("\ufeff", "\r\n"):
        project.write({name: (bom + text.replace("\n", newline)).encode()
                       for name, text in files.items()})
        results.add(project.run("@list.txt", "--exceptions", "skip.txt").stdout)
    result, = results
    assert list(ops_of(json.loads(result))) == ["A", "B"]
    project.write({"cr.hpp": b"/// One\r/// two\rclass A { public: A(int a ///< Three\r); };\r"})
    op = ops_of(project.extract("cr.hpp"))["A"]
    assert (op["doc"], op["constructors"][0]["args"][0]["doc"]) == ("One\ntwo", "Three")


def test_utf16_list_is_refused(project):
    project.write({"a.hpp": GOOD, "list.txt": "a.hpp\n".encode("utf-16")})
    assert "list.txt: holds NUL bytes" in project.run("@list.txt", status=2).stderr


def test_latin1_keeps_a_strings_value(project):
    text = '/// 5 °C\nclass A { public: A(const char *s = "°1"); };'
    project.write({"a.hpp": text.encode("latin-1")})
    op = ops_of(project.extract("a.hpp"))["A"]
    assert op["doc"] == "5 \ufffdC"
    assert op["constructors"][0]["args"][0]["qualified_default"] == '"\\2601"'


@pytest.mark.parametrize("no_color", ["", "1"])
def test_terminal_shows_progress_and_colour(project, no_color):
    project.write({"a.hpp": GOOD, "b.hpp": "Missing x;"})
    screen, terminal = pty.openpty()
    project.run("a.hpp", "b.hpp", stderr=terminal, env={"TERM": "xterm", "NO_COLOR": no_color},
                status=1)
    time.sleep(0.1)  # the terminal hands its output over a moment later
    shown = os.read(screen, 1 << 16).decode()
    assert "1/2 headers" in shown
    assert ("\033[1;31m" in shown) == (not no_color)


def test_one_summary_line_without_a_terminal(project):
    project.write({"a.hpp": GOOD})
    line, = project.run("a.hpp").stderr.splitlines()
    assert line.startswith("opextract: 1 op from 1 header in ")
    assert project.run("a.hpp", "--quiet").stderr == ""


def test_hard_linked_headers_each_get_a_record(project):
    project.write({"a.hpp": f"#pragma once\n{GOOD}"})
    os.link(project / "a.hpp", project / "b.hpp")
    assert [len(record["ops"]) for record in project.extract("a.hpp", "b.hpp")] == [1, 1]


def test_function_bodies_are_not_read(project):
    project.write({"a.hpp": "#define BODY void g() { missing(); }\n"
                            "class A { public: A(int) { absent(); } BODY };"})
    assert "error" not in project.run("a.hpp").stderr


def test_many_failed_questions_are_not_errors(project):
    """Each default is private at global scope, which the compiler says with an error."""
    project.write({"a.hpp": "template <class T> struct Base { Base(int n = T::k); };\n" + "".join(
        f"class A{i} : public Base<A{i}> {{ friend Base; enum {{ k }}; using Base::Base; }};\n"
        for i in range(1100))})
    assert len(json.loads(project.run("a.hpp").stdout)[0]["ops"]) == 1100


def test_long_line_has_the_right_columns(project):
    classes = [f"/* é */ class A{i} {{ public: A{i}(int); }}; " for i in range(100)]
    project.write({"a.hpp": "".join(classes)})
    location = ops_of(project.extract("a.hpp"))["A99"]["location"]
    assert location["column"] == len("".join(classes[:99])) + len("/* é */ ") + 1
