"""Follows the README, the tutorial and the guides as a reader would: saves their files and types
their commands. A `console` block shows what is printed, where "..." stands for any text. The
commands of an `sh` block need only succeed."""
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, SAMPLES, Project

DOCS = REPOSITORY / "docs"
README = (REPOSITORY / "README.md").read_text()
GUIDES = re.findall(r"\(docs/(\S+)\)", README.split("| Guide |")[1].split("\n\n")[0])
# A folder of programs: pyright, and a Python that has scikit-build-core and pybind11.
WHEEL_TOOLS = os.environ.get("WHEEL_TOOLS")

# A file's name is the last thing before its block.
BLOCK = re.compile(r"(?:`(?P<name>[^`\n]+)`:\n\n)?^```(?P<language>\w+)\n(?P<text>.*?)^```$",
                   re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def type_in(project, commands):
    environment = {k: v for k, v in os.environ.items()
                   if not k.startswith(("GIT_", "OPEXTRACT", "MAKE", "MFLAGS"))}
    folders = Path(PROGRAM).parent, Path(sys.executable).parent, os.environ["PATH"]
    environment.update(PATH=os.pathsep.join(map(str, folders)),
                       GIT_CONFIG_GLOBAL=str(project.folder.parent / "gitconfig"))
    # Unlike -e, this also stops at the first half of `a && b`.
    script = "".join(f"{{ {line}\n}} || exit\n" for line in re.findall(r"(?:.*\\\n)*.+", commands))
    result = subprocess.run(["bash", "-c", script], cwd=project.folder, env=environment,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                            check=False)
    assert result.returncode == 0 and "Sanitizer" not in result.stdout, commands + result.stdout
    return result.stdout


def shows(shown, printed):
    shown, printed = (re.sub(r" in [\d.]+ s\b", "", text) for text in (shown, printed))
    pieces = re.split(r"^\.\.\.\n|\.\.\.", shown, flags=re.M)
    return re.fullmatch(".*".join(map(re.escape, pieces)), printed, re.S)


def follow(project, text):
    project.write({"../gitconfig": "[user]\nname = test\nemail = test@example.org\n"})
    blocks = list(BLOCK.finditer(text))
    assert {"console", "sh"} & {block["language"] for block in blocks}
    for block in blocks:
        if block["language"] == "sh":
            type_in(project, block["text"])
        elif block["language"] == "console":
            for command, shown in COMMAND.findall(block["text"]):
                printed = type_in(project, command)
                assert shows(shown, printed), f"$ {command}\n{printed}"
        elif block["name"]:
            project.write({block["name"]: block["text"]})


@pytest.mark.heavy
def test_the_tutorial(project):
    follow(project, (DOCS / "tutorial.md").read_text())


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The sample library, as the first guide leaves it for the others."""
    project = Project(shutil.copytree(SAMPLES, tmp_path_factory.mktemp("started") / "sample"))
    project.run("init")
    return project


@pytest.mark.parametrize("guide", sorted(set(GUIDES) - {"python.md", "wheels.md"}))
def test_each_guide(project, started, installed, monkeypatch, guide):
    monkeypatch.setenv("CMAKE_PREFIX_PATH", str(installed))
    shutil.copytree(SAMPLES if guide == "init.md" else started.folder, project.folder,
                    dirs_exist_ok=True)
    follow(project, (DOCS / guide).read_text())


needs_wheel_tools = pytest.mark.skipif(not WHEEL_TOOLS, reason="WHEEL_TOOLS is not set")


@pytest.mark.heavy
@needs_wheel_tools
def test_the_python_guide(project, monkeypatch):
    follow(project, (DOCS / "python.md").read_text())
    monkeypatch.setattr(sys, "executable", f"{WHEEL_TOOLS}/python3")
    type_in(project, "pyright grind.py")


@pytest.mark.heavy
@needs_wheel_tools
def test_the_wheel_guide(project, installed, monkeypatch):
    monkeypatch.setenv("CMAKE_PREFIX_PATH", str(installed))
    monkeypatch.setattr(sys, "executable", f"{WHEEL_TOOLS}/python3")
    shutil.copytree(REPOSITORY / "examples/python", project.folder, dirs_exist_ok=True)
    follow(project, (DOCS / "wheels.md").read_text())
    type_in(project, "pyright --pythonpath fresh/bin/python demo.py")


def test_the_lintrunner_recipe_offers_the_new_registry(started):
    command = json.loads(re.search(r"^command = (.*)", (DOCS / "lint.md").read_text(), re.M)[1])
    assert "OP0009" in json.loads(started.run(*command[1:]).stdout)["replacement"]


def test_ci_starts_with_the_readmes_commands():
    commands = re.findall(r"^make (.*?) +#", README.split("\n## ")[0], re.M)
    steps = re.findall(r"^step (.*)", (REPOSITORY / ".ci/run").read_text(), re.M)
    assert len(commands) == 2 and set(commands) <= set(steps)


@pytest.mark.heavy
def test_the_readme_on_libtorch(project):
    follow(project, README[README.index("\n## "):])


def test_the_generated_reference_is_current_and_whole(project):
    subprocess.run([sys.executable, "-B", REPOSITORY / "make/reference.py", PROGRAM,
                    REPOSITORY / "schema/opextract.schema.json", project.folder], check=True)
    pages = {path.name: path.read_text() for path in project.folder.iterdir()}
    stale = [name for name, text in pages.items() if text != (DOCS / name).read_text()]
    assert len(pages) == 3 and not stale, "run `make reference`"
    table = (REPOSITORY / "include/cli/option_table.h").read_text()
    for option in re.findall(r'^OPTION\(\w+, "(.*?)"', table, re.M):
        assert option in pages["commands.md"] and option.replace("-", r"\-") in pages["opextract.1"]


def test_every_link_leads_somewhere_and_every_page_is_listed():
    def anchors(page):
        titles = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
        return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

    broken = []
    for page in [*REPOSITORY.glob("*.md"), *DOCS.glob("*.md")]:
        prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name}" not in README] == []
