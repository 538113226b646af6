"""Installation, and the release archives."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, SAMPLES, make

PREBUILT = f"BUILD={Path(PROGRAM).parent}", "--assume-old", PROGRAM


def output_of(*command, **options):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8",
                          check=True, **options).stdout


def assert_extracts(program, project):
    shutil.copytree(SAMPLES, project / "headers")
    assert '"qualified_name": "net::v1::Pool"' in output_of(
        program, "headers", "-Iheaders", "--base", "net::Op", cwd=project.folder)


def test_install_and_uninstall(project):
    places = f"DESTDIR={project / 'stage'}", "PREFIX=/opt/x", *PREBUILT
    make("install", *places)
    for name in ("share/man/man1/opextract.1", "share/opextract/opextract.schema.json",
                 "share/bash-completion/completions/opextract"):
        assert (project / "stage/opt/x" / name).is_file()
    assert_extracts(project / "stage/opt/x/bin/opextract", project)
    make("uninstall", *places)
    assert [path for path in (project / "stage").rglob("*") if path.is_file()] == []


def test_version_names_libclang(project):
    assert re.fullmatch(r"opextract [\d.]+\nlibclang: .*version \d+\..*\n",
                        project.run("--version").stdout)


@pytest.mark.parametrize("words, expected", [
    ("au", ["audit"]), ("sh", ["show"]), ("show --ta", ["--takes"]),
    ("--cache", ["--cache-dir"]), ("diff --format m", ["markdown"]),
    ("generate py", ["pybind11", "pyi"]), ("merge --cache", []), ("a.hpp ", []),
    ("-inc", ["-include"]), ("--root cm", ["cmake"]), ("--depfile-syntax = n", ["ninja"])])
def test_completion(words, expected):
    script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _opextract;'
              'echo "${COMPREPLY[@]}"')
    assert output_of("bash", "-c", script, REPOSITORY / "completion/opextract.bash", PROGRAM,
                     *words.split(" "), cwd=REPOSITORY).split() == expected


@pytest.mark.heavy
@pytest.mark.parametrize("origin", ["tarball", "clone"])
def test_release_builds_and_runs_without_its_source(project, origin):
    if origin == "tarball":
        make("dist", f"BUILD={project.folder}")
        (project / "source").mkdir()
        output_of("tar", "xf", *project.folder.glob("*.tar.gz"), "--strip-components=1",
                  "-C", project / "source")
    elif (REPOSITORY / ".git").exists():
        output_of("git", "clone", "-q", REPOSITORY.as_uri(), project / "source")
    else:
        pytest.skip("this tree is no git checkout")
    make(f"-j{os.cpu_count()}", "install", f"PREFIX={project / 'prefix'}",
         cwd=project / "source")
    shutil.rmtree(project / "source")
    assert_extracts(project / "prefix/bin/opextract", project)


@pytest.mark.heavy
def test_debian_package(project):
    program = Path(shutil.copy(PROGRAM, project.folder))
    make("deb", f"BUILD={project.folder}", "--assume-old", program,
         f"MAKE=make --assume-old '{program}'")
    package, = project.folder.glob("opextract_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    version = re.search(r"libclang1-(\d+)", depends)[1]
    for name in f"libclang-common-{version}-dev", "libstdc++-dev", "libuv1", "libjson-c", "libyaml":
        assert name in depends
    output_of("lintian", "--fail-on", "error", package)
    output_of("dpkg-deb", "--extract", package, project / "root")
    assert_extracts(project / "root/usr/bin/opextract", project)


@pytest.mark.parametrize("version, warns", [("19.1.7", False), ("17.0.6", True)])
def test_build_warns_of_an_untested_libclang(project, capfd, version, warns):
    project.write({"llvm-config": f'[ "$1" = --version ] && echo {version} || echo .'})
    make("--dry-run", f"LLVM_CONFIG=sh {project / 'llvm-config'}", f"BUILD={project / 'build'}")
    assert ("libclang 17 is untested" in capfd.readouterr().err) == warns
