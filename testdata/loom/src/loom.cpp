#include "calls.hpp"
#include "frame.hpp"
#include "objects.hpp"

namespace loom {

int Settings::level_in_library() { return get().level; }
Shuttle::Shuttle() {}
int Shuttle::speed() { return 3; }
Frame make_frame(int size) { return {size}; }

struct Heddle {};
Harness::Harness() = default;
Harness::~Harness() = default;

} // namespace loom
