# A whole library for Python, whose declarations don't say all that there is to know.
headers: [include/values.hpp, include/objects.hpp, include/calls.hpp, include/subclasses.hpp]
I: [include]
include: [prelude.hpp]
api: [loom]
template: ['loom::Cell::as<int>', 'loom::Cell::as<std::string>', 'loom::Cell::operator[]<int>']
generate:
  python-rules:
    - {match: loom::Arrays::bounds, name: limits, out: [low, high]}
    - {match: loom::Arrays::dot, array: {left: rank, right: rank}}
    - {match: loom::Arrays::corner, array: {point: 3}}
    - {match: loom::Lists::mix, array: {input: frames, output: frames}}
    - {match: loom::Wires::operator>>, name: read_int}
    - {match: loom::Gauge::define, array: {variable: 1}}
    - {match: loom::Cord::open, gives-ownership: true}
    - {match: loom::Hooks::new_cursor, gives-ownership: true}
    - {match: loom::Rack::adopt, takes-ownership: [bobbin]}
    - {match: loom::Rack::spin, gives-ownership: true}
    - {match: loom::Latch::wait, release-gil: true}
    - {match: loom::Snag, message: reason}
