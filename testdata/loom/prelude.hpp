// The build includes this before every header. It has no guard.
namespace loom {
struct Thread {
  int gauge = 2;
};
} // namespace loom
