// Between a number of ticks and Python's timedelta and datetime.

namespace OPEXTRACT_NAMESPACE
{
static py::object from_datetime(const char *name)
{
    static py::handle module = py::module_::import("datetime").release();
    return module.attr(name);
}

static py::object microseconds(py::handle count)
{
    return from_datetime("timedelta")(0, 0, count);
}

static py::object divide(py::handle a, py::handle b, bool keeps_fraction)
{
    return checked((keeps_fraction ? PyNumber_TrueDivide : PyNumber_FloorDivide)(a.ptr(), b.ptr()));
}

// A datetime with no zone is in local time. But a count of days is a date, the same in every zone.
static bool is_local(const TimeUnit &unit)
{
    return unit.seconds / unit.per < 24 * 60 * 60;
}

static py::object epoch()
{
    return from_datetime("datetime")(1970, 1, 1, 0, 0, 0, 0, from_datetime("timezone").attr("utc"));
}

static py::object since_epoch(py::object moment, const TimeUnit &unit)
{
    py::object datetime = from_datetime("datetime");
    if (!py::isinstance(moment, datetime))
        moment = datetime.attr("combine")(moment, from_datetime("time")());
    if (moment.attr("utcoffset")().is_none())
        moment = is_local(unit)
                     ? moment.attr("astimezone")()
                     : moment.attr("replace")(py::arg("tzinfo") = epoch().attr("tzinfo"));
    return moment - epoch();
}

// When the clocks go back, `fold` tells the second 1:30 from the first.
static py::object without_zone(py::object moment, const TimeUnit &unit)
{
    py::object shown = is_local(unit) ? moment.attr("astimezone")() : moment;
    py::object plain = shown.attr("replace")(py::arg("tzinfo") = py::none());
    return since_epoch(plain, unit).equal(moment - epoch())
               ? plain
               : plain.attr("replace")(py::arg("fold") = 1);
}

static bool is_too_far(const py::error_already_set &error)
{
    return error.matches(PyExc_OverflowError) || error.matches(PyExc_ValueError);
}

// A point in time falls in the tick that it is within. A duration must be what some number of ticks
// would give.
static py::object ticks_of_span(py::handle span, const TimeUnit &unit)
{
    py::object count = divide(span, microseconds(py::int_(1)), false), per = py::int_(unit.per);
    py::object tick = py::int_(unit.seconds) * py::int_(1000000);
    if (unit.has_fractions || unit.kind != TimeUnit::Duration)
        return divide(count * per, tick, unit.has_fractions);
    py::object ticks = -divide(-count * per, tick, false);
    return divide(ticks * tick, per, false).equal(count) ? ticks : py::none();
}

OPEXTRACT_ONCE py::object ticks_in(py::handle source, const TimeUnit &unit, Fit fit)
{
    auto time = py::reinterpret_borrow<py::object>(source);
    bool is_calendar = unit.kind == TimeUnit::Calendar;
    if (!is_calendar && fit == Fit::Any && PyFloat_Check(source.ptr()))
        return unit.has_fractions ? divide(time * py::int_(unit.per), py::int_(unit.seconds), true)
                                  : ticks_of_span(from_datetime("timedelta")(0, time), unit);
    if (!py::isinstance(source, from_datetime(is_calendar ? "date" : "timedelta")))
        return {};
    try {
        return ticks_of_span(is_calendar ? since_epoch(time, unit) : time, unit);
    } catch (py::error_already_set &error) {
        if (!is_too_far(error))
            throw;
        return py::none();
    }
}

// A library says "for ever" with a time that Python can't reach, so that is the furthest it can.
OPEXTRACT_ONCE py::object time_of(py::handle ticks, const TimeUnit &unit)
{
    bool is_calendar = unit.kind == TimeUnit::Calendar;
    try {
        py::object span = microseconds(divide(ticks * py::int_(unit.seconds) * py::int_(1000000),
                                              py::int_(unit.per), unit.has_fractions));
        if (!is_calendar)
            return span;
        return without_zone(epoch() + span, unit);
    } catch (py::error_already_set &error) {
        if (!is_too_far(error))
            throw;
        return from_datetime(is_calendar ? "datetime" : "timedelta")
            .attr(ticks < py::int_(0) ? "min" : "max");
    }
}

} // namespace OPEXTRACT_NAMESPACE
