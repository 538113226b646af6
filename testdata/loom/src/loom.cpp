#include "pointers.hpp"
#include "calls.hpp"
#include "frame.hpp"
#include "objects.hpp"
#include "state.hpp"

namespace loom {

int Settings::level_in_library() { return get().level; }
Shuttle::Shuttle() {}
int Shuttle::speed() { return 3; }
Frame make_frame(int size) { return {size}; }

struct Heddle {};
Harness::Harness() = default;
Harness::~Harness() = default;

} // namespace loom

namespace loom {
struct Spindle { int turns; };
struct Whorl {};
struct Distaff {};
const char Ticket::kKind[] = "woven";
Spindle *make_spindle(int turns) { return turns ? new Spindle{turns} : nullptr; }
bool open_whorl(Whorl **result) { static Whorl only; return *result = &only; }
int turns_of(const Spindle *spindle) { return spindle ? spindle->turns : 0; }
int turns_of(Whorl *) { return -1; }
void drop(Spindle *spindle) { delete spindle; }
void dress(Distaff *) {}
void Scroll::process(const char *, std::size_t) {}
void Scroll::follow(const char *, std::size_t) {}
void Scroll::digest(const char *, std::size_t) {}
const std::vector<Archive> &archives() { static std::vector<Archive> all(2); return all; }
Archive &archive() { static Archive only; return only; }

int verbosity = 1;
const char *role = "weaver";
std::vector<int> widths;
Tieup *current;
Tuning tuning = doubled;
std::string units::unit = "cm";
Tuning get_tuning() { return tuning; }
void set_tuning(Tuning next) { tuning = next; }
std::string describe_state() {
  return role + std::to_string(tuning(verbosity++) + widths.size() + current->shafts()) + units::unit;
}
}
