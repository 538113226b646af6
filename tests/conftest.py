"""The `project` fixture: a scratch folder to write headers in and run opextract from."""
import json
import os
import subprocess
import textwrap
from pathlib import Path

import jsonschema
import pytest

REPOSITORY = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("OPEXTRACT", str(REPOSITORY / "build/opextract"))
SAMPLES = REPOSITORY / "testdata/headers"


def validate(document):
    schema = json.loads((REPOSITORY / "schema/opextract.schema.json").read_text())
    jsonschema.Draft202012Validator(schema).validate(document)
    return document


def ops_of(document):
    return {op["qualified_name"]: op for record in document for op in record["ops"]}


class Project:
    def __init__(self, folder):
        self.folder = folder

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        """Writes {name: text or bytes}. Text is dedented."""
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).lstrip("\n").encode()
            path.write_bytes(content)

    def run(self, *arguments, status=0, env=None, **options):
        """Runs opextract and checks its exit status, unless `status` is None."""
        environment = {k: v for k, v in os.environ.items() if k != "OPEXTRACT_CACHE_DIR"}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder,
                   "encoding": "utf-8", **options}
        result = subprocess.run([PROGRAM, *map(str, arguments)],
                                env={**environment, **(env or {})}, check=False, **options)
        assert "Sanitizer" not in (result.stderr or ""), result.stderr
        assert status in (None, result.returncode), result.stderr
        return result

    def extract(self, *arguments, **options):
        """The document, checked against the schema."""
        return validate(json.loads(self.run(*arguments, **options).stdout))


@pytest.fixture
def project(tmp_path):
    folder = tmp_path.resolve() / "project"
    folder.mkdir()
    return Project(folder)


def git(project, *arguments):
    """Runs git apart from the user's settings, and from any repository that runs the tests."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_SYSTEM=os.devnull)
    return subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.org",
                           *map(str, arguments)], cwd=project.folder, env=environment, check=True,
                          capture_output=True, encoding="utf-8").stdout.strip()


def commit(project, files):
    """Writes the files, and commits all that is in the folder."""
    project.write(files)
    git(project, "init")
    git(project, "add", "--all")
    git(project, "commit", "--message=Change")


def make(*arguments, cwd=REPOSITORY):
    """Runs make, apart from any make that runs the tests."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    return subprocess.run(["make", *map(str, arguments)], cwd=cwd, env=environment, check=True,
                          stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A prefix that the program under test is installed in."""
    prefix = tmp_path_factory.mktemp("installed") / "a prefix"
    make("install", f"PREFIX={prefix}", f"BUILD={Path(PROGRAM).parent}", "--assume-old", PROGRAM)
    return prefix
