"""QuantLib's instruments: real headers with deep hierarchies and rich defaults."""
import sys
import sysconfig
from pathlib import Path

import pytest
from conftest import ops_of
from judge import assert_compiles
from python_module import check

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


PRICING_HEADERS = """
    instruments/vanillaoption instruments/payoffs exercise time/date time/calendars/target
    time/daycounters/actual365fixed quotes/simplequote processes/blackscholesprocess
    termstructures/yield/flatforward termstructures/volatility/equityfx/blackconstantvol
    pricingengines/vanilla/analyticeuropeanengine""".split()

PRICING_SCRIPT = """
    from ql import *

    day, count = Date(15, Month.May, 2090), Actual365Fixed()

    def curve(rate: float) -> Handle_YieldTermStructure:
        return Handle_YieldTermStructure(FlatForward(day, rate, count))

    spot = SimpleQuote(100.)
    volatility = Handle_BlackVolTermStructure(BlackConstantVol(day, TARGET(), .2, count))
    process = BlackScholesMertonProcess(Handle_Quote(spot), curve(0.), curve(.05), volatility)
    option = VanillaOption(PlainVanillaPayoff(Option.Type.Call, 100.),
                           EuropeanExercise(Date(15, Month.May, 2091)))
    option.setPricingEngine(AnalyticEuropeanEngine(process))
    print(round(option.NPV(), 4))
    spot.setValue(110.)
    print(round(option.NPV(), 4), day)
"""


def test_a_generated_module_prices_an_option(project):
    """The values are the Black-Scholes formula's, for one year."""
    project.run(*(INSTRUMENTS.parent / f"{name}.hpp" for name in PRICING_HEADERS), "--members",
                "--out", "ql.json")
    project.run("generate", "pybind11", "ql.json", "--out-dir", "src", "--module", "ql",
                "--units", 1)
    project.run("generate", "pyi", "ql.json", "--out-dir", ".", "--module", "ql")
    project.write({"price.py": PRICING_SCRIPT})
    check("g++", "-O0", "-shared", "-fPIC", "-isystem", sysconfig.get_path("include"),
          *(project / "src").glob("*.cpp"), "-lQuantLib", "-o", "ql.so", cwd=project.folder)
    output = check(sys.executable, "price.py", cwd=project.folder)
    assert output.splitlines() == ["10.4506", "17.663 May 15th, 2090"]
    check(sys.executable, "-m", "mypy", "--strict", "price.py", cwd=project.folder)
    check(sys.executable, "-m", "mypy.stubtest", "ql", cwd=project.folder)
