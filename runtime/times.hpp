// Durations and points in time. Python's integers do the arithmetic, so nothing wraps or is cut.

namespace OPEXTRACT_NAMESPACE
{
struct TimeUnit {
    enum Kind {
        Duration,
        Instant,  // of a clock whose epoch means nothing, so it is a timedelta since then
        Calendar, // a datetime
    };

    Kind kind;
    std::intmax_t seconds, per; // one tick is so many seconds per so many
    bool has_fractions;
};

// Null if it is no time. None if it is a duration that is no whole number of ticks, or is too far.
py::object ticks_in(py::handle source, const TimeUnit &unit, Fit fit);
py::object time_of(py::handle ticks, const TimeUnit &unit);

template <class Time, class Duration, TimeUnit::Kind kind> struct TimeConverter {
    using Rep = typename Duration::rep;

    static constexpr TimeUnit unit()
    {
        return {kind, Duration::period::num, Duration::period::den,
                std::is_floating_point<Rep>::value};
    }

    static bool load(py::handle source, Value &value, const Loading &loading)
    {
        Value count;
        py::object ticks = ticks_in(source, unit(), loading.fit);
        if (!ticks)
            return false;
        if (Converter<Rep>::load(ticks, count, {loading.loans, Fit::Any, Use::Copy, false, false}))
            return value.hold(Time(Duration(pass<Rep>(count))));
        for (Time limit : {Time::min(), Time::max()})
            if (source.equal(cast(limit, {Origin(), Role::Copy})))
                return value.hold(limit);
        if (loading.fit == Fit::Any)
            throw py::value_error("C++ can't hold " + std::string(py::repr(source)) +
                                  " in whole ticks of " + std::to_string(unit().seconds) + "/" +
                                  std::to_string(unit().per) + " s");
        return false;
    }

    static py::object cast(Time time, const Casting &casting)
    {
        return time_of(Converter<Rep>::cast((time - Time()).count(), casting), unit());
    }
};

template <class Rep, class Period>
struct Converter<std::chrono::duration<Rep, Period>>
    : TimeConverter<std::chrono::duration<Rep, Period>, std::chrono::duration<Rep, Period>,
                    TimeUnit::Duration> {
};

template <class Clock, class Duration>
struct Converter<std::chrono::time_point<Clock, Duration>>
    : TimeConverter<std::chrono::time_point<Clock, Duration>, Duration,
                    std::is_same<Clock, std::chrono::system_clock>::value ? TimeUnit::Calendar
                                                                          : TimeUnit::Instant> {
};

} // namespace OPEXTRACT_NAMESPACE
