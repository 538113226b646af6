"""QuantLib's instruments: real headers with deep hierarchies and rich defaults."""
from pathlib import Path

import pytest
from conftest import ops_of
from judge import assert_compiles
from python_module import Module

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

    class Rising(Quote):
        def value(self) -> float:
            return 110.

        def isValid(self) -> bool:
            return True

    day, count = Date(15, Month.May, 2090), Actual365Fixed()

    def curve(rate: float) -> Handle_YieldTermStructure:
        return Handle_YieldTermStructure(FlatForward(day, rate, count))

    def call(spot: Quote) -> VanillaOption:
        volatility = Handle_BlackVolTermStructure(BlackConstantVol(day, TARGET(), .2, count))
        process = BlackScholesMertonProcess(Handle_Quote(spot), curve(0.), curve(.05), volatility)
        option = VanillaOption(PlainVanillaPayoff(Option.Type.Call, 100.),
                               EuropeanExercise(Date(15, Month.May, 2091)))
        option.setPricingEngine(AnalyticEuropeanEngine(process))
        return option

    spot = SimpleQuote(100.)
    option = call(spot)
    print(round(option.NPV(), 4))
    spot.setValue(110.)
    print(round(option.NPV(), 4), round(call(Rising()).NPV(), 4), day)
"""


def test_a_generated_module_prices_an_option(project):
    """The values are the Black-Scholes formula's, for one year."""
    headers = [INSTRUMENTS.parent / f"{name}.hpp" for name in PRICING_HEADERS]
    ql = Module.of_library(project, "ql", [*headers, "--members"], link=["-lQuantLib"])
    assert ql.run(PRICING_SCRIPT).splitlines() == ["10.4506", "17.663 17.663 May 15th, 2090"]
    ql.mypy(PRICING_SCRIPT)
    assert ql.stubtest() == set()
