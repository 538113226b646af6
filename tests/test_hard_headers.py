"""The headers in testdata/hard_headers, against the model-labelled answers in its expected.json."""
import json

import pytest
from conftest import REPOSITORY, ops_of
from judge import assert_compiles

FOLDER = REPOSITORY / "testdata/hard_headers"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_header(project, name):
    expected = EXPECTED[name]
    arguments = FOLDER / name, "--base", "loom::Op"
    if "error_names" in expected:
        assert expected["error_names"] in project.run(*arguments, status=1).stderr
        return
    document = project.extract(*arguments)
    assert expected["ops"] == {
        name: [[{"name": a["name"], "type": a["type"], "default": a["default"] or None}
                for a in constructor["args"]] for constructor in op["constructors"]]
        for name, op in ops_of(document).items()}
    assert_compiles(document)
