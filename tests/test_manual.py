"""Follows docs/tutorial.md as a reader would: saves its files and types its commands."""
import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import PROGRAM, REPOSITORY

# A file's name is the last thing before its block.
BLOCK = re.compile(r"(?:`(?P<name>[^`\n]+)`:\n\n)?^```(?P<language>\w+)\n(?P<text>.*?)^```$",
                   re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def type_in(project, command):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "OPEXTRACT"))}
    folders = Path(PROGRAM).parent, Path(sys.executable).parent, os.environ["PATH"]
    environment.update(PATH=os.pathsep.join(map(str, folders)),
                       GIT_CONFIG_GLOBAL=str(project.folder.parent / "gitconfig"))
    result = subprocess.run(["bash", "-c", command], cwd=project.folder, env=environment,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                            check=False)
    assert result.returncode == 0, result.stdout
    return result.stdout


def without_times(text):
    return re.sub(r" in [\d.]+ s\b", "", text)


def test_each_command_prints_what_the_tutorial_shows(project):
    project.write({"../gitconfig": "[user]\nname = test\nemail = test@example.org\n"})
    typed = []
    for block in BLOCK.finditer((REPOSITORY / "docs/tutorial.md").read_text()):
        if block["language"] != "console":
            project.write({block["name"]: block["text"]})
            continue
        for command, shown in COMMAND.findall(block["text"]):
            assert without_times(type_in(project, command)) == without_times(shown), command
            typed.append(command)
    assert typed[-1] == "python3 play.py"
