# A whole library for Python, whose declarations don't say all that there is to know.
headers: [include/values.hpp, include/objects.hpp, include/calls.hpp, include/pointers.hpp,
          include/state.hpp, include/subclasses.hpp]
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
    - {match: loom::Skein::add, array: {x: n * d, weights: n}}
    - {match: loom::Skein::finish, array: {digest: DigestSize()}}
    - {match: loom::Skein::pack, array: {room: room_size}}
    - {match: loom::Skein::values, array: {return: count * d}}
    - {match: loom::Skein::raw, array: {return: size}}
    - {match: loom::Skein::ramp, array: {return: n}, gives-ownership: true}
    - {match: loom::Skein::skip, array: {return: 1}}
    - {match: loom::Ticket::copy, text: [return], gives-ownership: malloc}
    - {match: loom::Ticket::shout, text: [word]}
    - {match: loom::Ticket::echo, text: [text, return]}
    - {match: loom::Ticket::data, text: [return]}
    - {match: loom::Ticket::all, array: {return: 2}}
    - {match: loom::Ticket::name, text: [name]}
    - {match: loom::Ticket::cells, array: {cells: rows * cols}}
    - {match: loom::Scroll::follow, keeps-alive: [text]}
    - {match: loom::Pouch::show, takes-ownership: []}
    - {match: loom::Descent::aim, array: {objective.x: n, objective.gradient: n}}
    - {match: loom::Descent::paint, array: {fill.arg1: arg2 * arg3 * 3}}
    - {match: loom::Feed::each_name, text: [show.arg1]}
    - {match: loom::Parcel::store, out: [data], array: {data: size}, gives-ownership: true}
    - {match: loom::Parcel::peek, out: [values], array: {values: count}}
    - {match: loom::Parcel::explain, out: [message], text: [message], gives-ownership: malloc}
    - {match: loom::Parcel::handle, out: [out]}
    - {match: loom::Parcel::release_name, gives-ownership: true}
    - {match: loom::Parcel::select, out: [return], gives-ownership: true}
    - {match: loom::Parcel::weights, out: [return]}
    - {match: loom::Wires::operator&, name: exchange}
    - {match: loom::Gauge::define, array: {variable: 1}}
    - {match: loom::Cord::open, gives-ownership: true}
    - {match: loom::Hooks::new_cursor, gives-ownership: true}
    - {match: loom::Rack::adopt, takes-ownership: [bobbin]}
    - {match: loom::Rack::spin, gives-ownership: true}
    - {match: loom::Latch::wait, release-gil: true}
    - {match: loom::Snag, message: reason}
    - {match: 'loom::Tieup::Tieup(int, int *)', out: [treadles], name: with_shafts}
    - {match: 'loom::Tieup::Tieup(long long)', name: reversed}
    - {match: loom::Logbook::Logbook, out: [text]}
    - {match: loom::Monitor::read, array: {read.ptr: count}}
