"""QuantLib's instruments: real headers with deep hierarchies and rich defaults."""
from pathlib import Path

import pytest
from conftest import ops_of
from judge import assert_compiles

INSTRUMENTS = Path("/usr/include/ql/instruments")
BASE = "--base", "QuantLib::Instrument"
pytestmark = pytest.mark.heavy


def test_every_constructor_compiles(project):
    document = project.extract(INSTRUMENTS, *BASE)
    ops = ops_of(document)
    assert len(ops) > 60 and "QuantLib::Option" not in ops
    assert ops["QuantLib::EuropeanOption"]["base_class"] == "QuantLib::VanillaOption"
    assert all("qualified_default" in argument for op in ops.values()
               for constructor in op["constructors"] for argument in constructor["args"]
               if argument["has_default"])
    assert_compiles(document)


def test_sharing_changes_nothing(project):
    arguments = *sorted(INSTRUMENTS.glob("*option.hpp")), *BASE
    shared = project.run(*arguments, "--stats")
    assert "parsed: 0 shared" not in shared.stderr
    assert shared.stdout == project.run(*arguments, "--no-share").stdout
